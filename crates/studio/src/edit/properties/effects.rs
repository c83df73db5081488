//! The effects of the selected shapes: their list, timing and options.

use egui::{RichText, Ui};
use egui_phosphor::regular as icons;
use kinedeck::edit::view::{self, EffectView};
use kinedeck::edit::{Command, EffectCommand, Start};
use kinedeck::model::ShapeId;
use kinedeck::motion::catalogue::{EffectOptions, Parameter, ParameterKind, Setting};

use super::form::{Form, Several, explained, note, scope, section};
use super::instruments::{self, KeyTools};
use super::subject::Subject;
use super::{color, physics};
use crate::edit::fields::{self, Number, Shown};
use crate::edit::outliner::names;
use crate::edit::theme::Colors;
use crate::edit::{timeline, widgets};

/// With more, only those that are being edited are listed.
const MOST_LISTED: usize = 40;

pub fn show(ui: &mut Ui, form: &mut Form, subject: &Subject, tools: &mut KeyTools) {
    let selection = &subject.selection;
    let is_own = |effect: &&EffectView| {
        selection.effects.contains(&effect.id) || effect.shape.is_some_and(|shape| selection.shapes.contains(&shape))
    };
    let own: Vec<_> = subject.effects.iter().filter(is_own).collect();
    let mut chosen: Vec<_> = own.iter().copied().filter(|effect| selection.effects.contains(&effect.id)).collect();
    if chosen.is_empty() {
        let last_of = |shape: ShapeId| own.iter().copied().rfind(|effect| effect.shape == Some(shape));
        chosen = subject.ids().filter_map(last_of).collect();
    }
    section(ui, "Effects", |ui| {
        if own.is_empty() {
            note(ui, "Nothing moves it yet. Add an effect, or say where it should end and let the motion be solved.");
        }
        list(
            ui,
            form,
            subject,
            if own.len() > MOST_LISTED { &chosen[..chosen.len().min(MOST_LISTED)] } else { &own },
            &chosen,
        );
        if subject.shapes.is_empty() {
            return;
        }
        if fields::button(ui, icons::PLUS, "Add an effect").clicked() {
            form.workspace.request(&timeline::actions::ADD);
        }
        instruments::add(ui, form, subject);
    });
    if chosen.is_empty() {
        return;
    }
    scope(ui, chosen[0].id, |ui| {
        section(ui, "Timing", |ui| timing(ui, form, subject, &chosen));
        instruments::show(ui, form, subject, &chosen, tools);
        physics::of_effects(ui, form, &chosen);
        section(ui, "Options", |ui| options(ui, form, subject, &chosen));
    });
}

impl Form<'_> {
    pub fn set_effects(
        &mut self,
        field: &str,
        effects: &[&EffectView],
        commands: impl IntoIterator<Item = EffectCommand>,
    ) {
        let slide = self.slide.id;
        self.set(
            field,
            effects.iter().zip(commands).map(|(effect, command)| Command::Effect(slide, effect.id, command)),
        );
    }
}

fn list(ui: &mut Ui, form: &mut Form, subject: &Subject, listed: &[&EffectView], chosen: &[&EffectView]) {
    let colors = Colors::of(ui);
    for effect in listed {
        let icon = match effect.class {
            "entrance" => icons::SIGN_IN,
            "exit" => icons::SIGN_OUT,
            "path" => icons::PATH,
            _ => icons::SPARKLE,
        };
        let color = timeline::tint(&colors, effect.class, effect.physics.is_some(), effect.instrument.is_some());
        let detail = match (effect.paragraph, effect.shape.filter(|_| subject.shapes.len() > 1)) {
            (_, Some(shape)) => names::label_of(&subject.slide, shape),
            (Some(paragraph), _) => format!("paragraph {}", paragraph + 1),
            _ => format!("{} s", fields::spelled(effect.duration, 2)),
        };
        let (name, is_chosen) = (widgets::title(&effect.name), chosen.iter().any(|other| other.id == effect.id));
        ui.horizontal(|ui| {
            let face = (RichText::new(icon).color(color), name.as_str(), RichText::new(detail).small().weak());
            let row = fields::before_buttons(ui, 1, |ui| widgets::list_row(ui, is_chosen, face));
            row.widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Button, true, is_chosen, &name));
            if row.clicked() {
                let adds = ui.input(|input| input.modifiers.command || input.modifiers.shift);
                let kept = chosen.iter().map(|other| other.id).filter(|other| adds && *other != effect.id);
                let effects = kept.chain((!(adds && is_chosen)).then_some(effect.id)).collect();
                form.workspace.document.select(kinedeck::edit::Selection { effects, ..subject.selection.clone() });
            }
            if widgets::icon_button(ui, icons::X, &format!("Remove “{name}”")).clicked() {
                timeline::remove_effects(form.workspace, &[effect.id]);
            }
        });
    }
}

fn timing(ui: &mut Ui, form: &mut Form, subject: &Subject, chosen: &[&EffectView]) {
    let mut all =
        Several::new(chosen.iter().map(|effect| (effect.start, effect.delay, effect.duration, effect.trigger)));
    let starts =
        [Start::OnClick, Start::WithPrevious, Start::AfterPrevious].map(|start| (start, timeline::start_name(start)));
    all.choice(ui, "Start", &starts, |own| &mut own.0);
    all.number(ui, Number::seconds("Delay", 0.0), |own| &mut own.1);
    if chosen.iter().all(|effect| effect.duration > 0.001) {
        all.number(ui, Number::seconds("Duration", 0.01), |own| &mut own.2);
    }
    all.field(
        "Trigger",
        |own| &mut own.3,
        |shown| {
            let anywhere = || "A click anywhere".to_owned();
            let name = |trigger: &Option<ShapeId>| {
                trigger.map_or_else(anywhere, |shape| names::label_of(&subject.slide, shape))
            };
            let current = shown.common().map_or(shown.absence().into(), name);
            let shapes = names::all_shapes(&subject.slide).map(|shape| (Some(shape.id), names::described(shape)));
            let items = || std::iter::once((None, anywhere())).chain(shapes).collect();
            fields::row(ui, "Trigger", |ui| fields::list(ui, "Trigger", &current, shown.common(), items))
        },
    );
    if let Some(name) = all.changed {
        let command = |(start, delay, duration, trigger)| match name {
            "Start" => EffectCommand::SetStart(start),
            "Delay" => EffectCommand::SetDelay(delay),
            "Duration" => EffectCommand::SetDuration(duration),
            _ => EffectCommand::SetTrigger(trigger),
        };
        form.set_effects(name, chosen, all.values.into_iter().map(command));
    }
}

/// Those that all of the effects have.
fn options(ui: &mut Ui, form: &mut Form, subject: &Subject, chosen: &[&EffectView]) {
    let read = |effect: &&EffectView| view::effect_options(&subject.deck, subject.slide.id, effect.id).ok();
    let all: Vec<_> = chosen.iter().filter_map(read).collect();
    let Some((parameters, first)) = all.first() else { return };
    for parameter in parameters {
        let takes = |(own, _): &(Vec<&Parameter>, EffectOptions)| {
            own.iter().any(|own| own.name == parameter.name && own.expected() == parameter.expected())
        };
        let is_moot = match parameter.name {
            "interval" => !first.contains_key("interval"),
            "by" => subject.leaves.iter().all(|shape| names::excerpt(shape).is_empty()),
            _ => false,
        };
        if is_moot || !all.iter().all(takes) {
            continue;
        }
        let shown = Shown::of_known(all.iter().map(|(_, options)| options.get(parameter.name).cloned()));
        let name = match parameter.name {
            "by" => "Text by".into(),
            "then" => "Afterwards".into(),
            "color" => "Colour".into(),
            other => widgets::title(other),
        };
        let help = widgets::title(parameter.help);
        if let Some(setting) = explained(ui, &help, |ui| option(ui, subject, parameter, &name, shown)) {
            let command = EffectCommand::SetOptions([(parameter.name.into(), setting)].into());
            form.set_effects(&name, chosen, std::iter::repeat(command));
        }
    }
}

fn option(ui: &mut Ui, subject: &Subject, parameter: &Parameter, name: &str, shown: Shown<Setting>) -> Option<Setting> {
    let Shown { first, is_mixed } = shown.clone();
    let number = Shown { first: if let Some(Setting::Number(number)) = first { Some(number) } else { None }, is_mixed };
    let text = Shown { first: first.as_ref().map(Setting::to_string), is_mixed };
    if let ParameterKind::Flag(_) = parameter.kind {
        let shown = Shown { first: Some(first == Some(true.into())), is_mixed };
        return fields::switch(ui, name, shown).map(Setting::Flag);
    }
    fields::row(ui, name, |ui| match parameter.kind {
        ParameterKind::Number { least, most, .. } => {
            let field = match parameter.name {
                "ease-in" | "ease-out" | "opacity" | "scale" => Number::share(parameter.name, most),
                "angle" => Number::degrees(parameter.name),
                "interval" => Number::seconds(parameter.name, least).speed(0.002),
                _ => Number::length(parameter.name),
            };
            field.within(least, most).show(ui, number).map(Setting::Number)
        }
        ParameterKind::Pair(_) => {
            let mut pair = Several::new([if let Some(Setting::Pair(x, y)) = first { [x, y] } else { [0.0; 2] }]);
            let both = [Number::position("Across").marked("X"), Number::position("Down").marked("Y")];
            fields::cells(ui, 2, |ui, index| {
                let control = |own: Shown<f64>| both[index].show(ui, Shown { is_mixed, ..own });
                pair.field(both[index].name, |pair| &mut pair[index], control);
            });
            pair.changed.map(|_| Setting::Pair(pair.values[0][0], pair.values[0][1]))
        }
        ParameterKind::Choice(choices) => {
            let current = text.common().map_or(text.absence().into(), |choice| widgets::title(choice));
            let items = || choices.iter().map(|(choice, _)| (Setting::from(*choice), widgets::title(choice))).collect();
            fields::list(ui, name, &current, shown.common(), items)
        }
        ParameterKind::Color(_) => color::color(ui, &subject.slide, "Effect colour", text).map(Setting::Text),
        ParameterKind::Path(usual) => fields::text(ui, name, usual, 1, text).map(Setting::Text),
        ParameterKind::Repeat => {
            let spoken = |setting: &Setting| match setting {
                Setting::Number(count) if *count == 1.0 => "Once".into(),
                Setting::Number(count) => format!("{count} times"),
                other => widgets::title(&other.to_string()),
            };
            let current = shown.common().map_or(shown.absence().into(), spoken);
            let counts = [1.0, 2.0, 3.0, 4.0, 5.0, 10.0].map(Setting::Number).into_iter();
            let all = counts.chain(["until-click".into(), "forever".into()]);
            fields::list(ui, name, &current, shown.common(), || all.map(|own| (own.clone(), spoken(&own))).collect())
        }
        ParameterKind::Flag(_) => None,
    })
}
