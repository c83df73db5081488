//! Throws, bounces and pose keys.

use egui::{RichText, Slider, Ui};
use egui_phosphor::regular as icons;
use kinedeck::Ticks;
use kinedeck::edit::view::{self, EffectView};
use kinedeck::edit::{Command, EffectCommand, InstrumentCommand, Selection, ShapeCommand, Start, Toward};
use kinedeck::model::instrument::{Bounce, Cycle, Fulcrum, Instrument, Keys, PoseKey, Spring, Throw};
use kinedeck::model::timing::NodeId;

use super::color;
use super::form::{Form, Several, explained, scope, section};
use super::subject::Subject;
use crate::edit::fields::{self, Number, Shown};
use crate::edit::theme::Colors;
use crate::edit::viewport::actions::{BOUNCE, SET_KEY, THROW};
use crate::edit::{timeline, widgets};

/// Seconds. The playhead is on a key that is nearer than this.
const ON_KEY: f64 = 0.005;
/// Seconds between keys, at least.
const KEY_GAP: f64 = 0.002;

/// What the author has chosen among the keys.
pub struct KeyTools {
    key: usize,
    toward: Toward,
    /// The slider springs back when it is let go.
    tween: f64,
}

impl Default for KeyTools {
    fn default() -> Self {
        Self { key: 0, toward: Toward::Average, tween: 0.0 }
    }
}

/// Each starts as a motion that shows, towards the roomier side of the slide.
pub fn add(ui: &mut Ui, form: &mut Form, subject: &Subject) {
    let width = subject.deck.width.points();
    let aside = |(x, y): (f64, f64)| Some((x + if x <= width / 2.0 { width / 3.0 } else { -width / 3.0 }, y));
    let kinds = [(THROW.icon, "Throw"), (BOUNCE.icon, "Bounce"), (SET_KEY.icon, "Keys")];
    fields::cells(ui, kinds.len(), |ui, index| {
        if !fields::button(ui, kinds[index].0, kinds[index].1).clicked() {
            return;
        }
        let (mut commands, mut effects) = (Vec::new(), Vec::new());
        for shape in subject.ids() {
            let (id, center) = (NodeId(form.fresh_id()), subject.center(shape));
            let key = |time, center| PoseKey { time, center, ..PoseKey::default() };
            let instrument = match index {
                0 => Instrument::Throw(Throw { to: aside(center), apex: Some(120.0), ..Throw::default() }),
                1 => Instrument::Bounce(Bounce::default()),
                _ => Instrument::Keys(Keys {
                    keys: vec![key(0.0, Some(center)), key(1.0, aside(center))],
                    ..Keys::default()
                }),
            };
            let start = if effects.is_empty() { Start::OnClick } else { Start::WithPrevious };
            let command = ShapeCommand::AddInstrument { id, instrument, start, trigger: None, duration: None };
            commands.push(Command::Shape(subject.slide.id, shape, command));
            effects.push(id);
        }
        form.change(["Throw a shape", "Bounce a shape in", "Add pose keys"][index], commands);
        form.workspace.document.select(Selection { effects, ..subject.selection.clone() });
    });
}

pub fn show(ui: &mut Ui, form: &mut Form, subject: &Subject, chosen: &[&EffectView], tools: &mut KeyTools) {
    let instruments: Option<Vec<_>> = chosen.iter().map(|effect| effect.instrument.clone()).collect();
    let Some(mut all) = instruments.map(Several::new) else { return };
    let center = chosen[0].shape.map(|shape| subject.center(shape)).unwrap_or_default();
    all.part(
        |own| if let Instrument::Throw(throw) = own { Some(throw) } else { None },
        |throws| section(ui, "Throw", |ui| throw(ui, throws, center)),
    );
    all.part(
        |own| if let Instrument::Bounce(bounce) = own { Some(bounce) } else { None },
        |bounces| section(ui, "Bounce", |ui| bounce(ui, bounces)),
    );
    all.part(
        |own| if let Instrument::Keys(keys) = own { Some(keys) } else { None },
        |keys| {
            if let [effect] = chosen {
                section(ui, "Pose keys", |ui| pose_keys(ui, form, subject, effect, keys, tools));
            }
            section(ui, "Between the keys", |ui| between_keys(ui, keys));
        },
    );
    if let Some(name) = all.changed {
        form.set_effects(
            name,
            chosen,
            all.values.into_iter().map(|own| EffectCommand::Instrument(InstrumentCommand::Set(own))),
        );
    }
}

fn point(ui: &mut Ui, points: &mut Several<(f64, f64)>, names: [&'static str; 2]) {
    points.pair(ui, "", names.map(Number::position), |point| point);
}

fn throw(ui: &mut Ui, throws: &mut Several<Throw>, center: (f64, f64)) {
    throws.optional(
        ui,
        "Lands somewhere else",
        center,
        |own| &mut own.to,
        |ui, to| point(ui, to, ["Landing X", "Landing Y"]),
    );
    let from = |ui: &mut Ui, from: &mut _| point(ui, from, ["Starting X", "Starting Y"]);
    throws.optional(ui, "Starts somewhere else", center, |own| &mut own.from, from);
    throws.optional(
        ui,
        "Reaches a set height",
        120.0,
        |own| &mut own.apex,
        |ui, apex| {
            apex.number(ui, Number::length("Apex").within(0.01, 80_000.0), |apex| apex);
        },
    );
    if throws.values.iter().all(|own| own.apex.is_some()) {
        throws.switch(ui, "Gravity gives way to the duration", |own| &mut own.keeps_time);
    }
    throws.number(ui, Number::whole("Turns", -100.0, 100.0).speed(0.05), |own| &mut own.turns);
    throws.field(
        "Landing size",
        |own| &mut own.scale,
        |shown| {
            let shown = Shown { first: shown.first.map(|scale| scale.unwrap_or(1.0)), is_mixed: shown.is_mixed };
            let number = Number::share("Landing size", 100.0).within(0.01, 100.0);
            fields::row(ui, number.name, |ui| number.show(ui, shown)).map(|scale| (scale != 1.0).then_some(scale))
        },
    );
}

fn bounce(ui: &mut Ui, bounces: &mut Several<Bounce>) {
    bounces.optional(
        ui,
        "Drops from a set height",
        200.0,
        |own| &mut own.height,
        |ui, height| {
            height.number(ui, Number::length("Drop").within(0.01, 80_000.0), |height| height);
        },
    );
    bounces.number(ui, Number::position("Sideways").unit(" pt"), |own| &mut own.across);
    bounces.number(ui, Number::whole("Bounces", 0.0, 50.0).speed(0.05), |own| &mut own.bounces);
    bounces.number(ui, Number::share("Speed kept", 1.0), |own| &mut own.restitution);
    bounces.switch(ui, "Gravity gives way to the duration", |own| &mut own.keeps_time);
}

fn between_keys(ui: &mut Ui, keys: &mut Several<Keys>) {
    explained(ui, "Smooths the motion, turns airborne intervals into arcs, and holds resting corners", |ui| {
        keys.number(ui, Number::share("Make it physical", 1.0), |own| &mut own.physical);
    });
    keys.optional(
        ui,
        "Follow-through",
        Spring::default(),
        |own| &mut own.follow_through,
        |ui, springs| {
            springs.number(ui, Number::new("Frequency", 0.1, 30.0, 0.05).unit(" Hz"), |own| &mut own.frequency);
            springs.number(ui, Number::new("Damping", 0.0, 10.0, 0.01), |own| &mut own.damping);
            springs.number(ui, Number::seconds("Settles in", 0.01), |own| &mut own.settle);
        },
    );
    keys.optional(
        ui,
        "Cycle",
        Cycle::default(),
        |own| &mut own.cycle,
        |ui, cycles| {
            cycles.switch(ui, "Each lap goes on from the last", |own| &mut own.travels);
            cycles.optional(
                ui,
                "Stops before the next click",
                3,
                |own| &mut own.laps,
                |ui, laps| {
                    laps.number(ui, Number::whole("Laps", 1.0, 1000.0), |laps| laps);
                },
            );
        },
    );
}

/// One key at a time: that at the playhead, or else the one chosen last.
fn pose_keys(
    ui: &mut Ui,
    form: &mut Form,
    subject: &Subject,
    effect: &EffectView,
    all: &mut Several<Keys>,
    tools: &mut KeyTools,
) {
    let keys = all.values[0].keys.clone();
    let begin = |form: &mut Form| Some(form.workspace.scene()?.clip().effect_spans().get(&effect.id)?.begin);
    let playhead = form.workspace.playhead;
    if let Some(time) = playhead.time.filter(|_| !playhead.is_playing && !form.workspace.document.is_dragging())
        && let Some(begin) = begin(form)
    {
        let is_there = |key: &PoseKey| ((time - begin).seconds() - key.time).abs() < ON_KEY;
        tools.key = keys.iter().position(is_there).unwrap_or(tools.key);
    }
    let (count, index) = (keys.len(), tools.key.min(keys.len().saturating_sub(1)));
    let Some(key) = keys.get(index) else { return };
    let command = |command| [Command::Effect(subject.slide.id, effect.id, EffectCommand::Instrument(command))];
    let mut visit = None;
    ui.horizontal(|ui| {
        let button = |ui: &mut Ui, is_enabled, icon, name| {
            ui.add_enabled_ui(is_enabled, |ui| widgets::icon_button(ui, icon, name)).inner.clicked()
        };
        ui.spacing_mut().item_spacing.x = 2.0;
        if button(ui, index > 0, icons::CARET_LEFT, "Edit the key before") {
            visit = Some((index - 1, keys[index - 1].time));
        }
        ui.label(RichText::new(icons::DIAMOND).color(Colors::of(ui).motion));
        ui.label(format!("Key {} of {count}", index + 1));
        if button(ui, index + 1 < count, icons::CARET_RIGHT, "Edit the key after") {
            visit = Some((index + 1, keys[index + 1].time));
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if button(ui, count > 1, icons::TRASH, "Remove this key") {
                form.change("Remove a key", command(InstrumentCommand::RemoveKey { key: index }));
            }
            if button(ui, true, icons::PLUS, "Add a key after this one") {
                let time = keys.get(index + 1).map_or(key.time + 0.5, |next| f64::midpoint(key.time, next.time));
                let added = command(InstrumentCommand::SetKey(PoseKey { time, ..key.clone() }));
                // One between two others starts where the motion passes.
                let tween = InstrumentCommand::Tween { key: index + 1, toward: Toward::Interpolated, amount: 1.0 };
                form.change(
                    "Add a key",
                    added.into_iter().chain(command(tween).into_iter().filter(|_| index + 1 < count)),
                );
                visit = Some((index + 1, time));
            }
        });
    });
    if let Some((key, time)) = visit {
        tools.key = key;
        let time = begin(form).map(|begin| begin + Ticks::from_seconds(time));
        form.workspace.playhead.seek(time);
    }
    scope(ui, index, |ui| {
        let earliest =
            index.checked_sub(1).map_or(if count == 1 { KEY_GAP } else { 0.0 }, |before| keys[before].time + KEY_GAP);
        let latest = keys.get(index + 1).map_or(Instrument::LONGEST, |next| next.time - KEY_GAP).max(earliest);
        all.part(
            |own| own.keys.get_mut(index),
            |key| {
                key.number(ui, Number::seconds("Key time", 0.0).within(earliest, latest), |key| &mut key.time);
                pose(ui, subject, effect, key);
                if index + 1 < count {
                    interval(ui, key);
                }
            },
        );
        if let Some(next) = keys.get(index + 1) {
            let number = Number::seconds("Next key in", 0.01);
            if let Some(duration) = fields::row(ui, number.name, |ui| number.show(ui, Shown::one(next.time - key.time)))
            {
                form.change(
                    "Retime keys",
                    command(InstrumentCommand::Retime { first: index, last: index + 1, duration }),
                );
            }
        }
        if let Some(amount) = tween(ui, tools) {
            form.change("Tween a key", command(InstrumentCommand::Tween { key: index, toward: tools.toward, amount }));
        }
    });
}

fn pose(ui: &mut Ui, subject: &Subject, effect: &EffectView, key: &mut Several<PoseKey>) {
    let center = effect.shape.map(|shape| subject.center(shape)).unwrap_or_default();
    key.optional(
        ui,
        "Sets the place",
        center,
        |key| &mut key.center,
        |ui, center| point(ui, center, ["Key X", "Key Y"]),
    );
    key.optional(
        ui,
        "Sets the angle",
        0.0,
        |key| &mut key.angle,
        |ui, angle| {
            fields::row(ui, "", |ui| angle.bare_number(ui, Number::degrees("Key angle"), |angle| angle));
        },
    );
    key.optional(
        ui,
        "Sets the size",
        (1.0, 1.0),
        |key| &mut key.scale,
        |ui, scale| {
            scale.pair(ui, "", [Number::share("Key width", 100.0), Number::share("Key height", 100.0)], |scale| scale);
        },
    );
    key.optional(
        ui,
        "Sets the opacity",
        1.0,
        |key| &mut key.opacity,
        |ui, opacity| {
            fields::row(ui, "", |ui| opacity.bare_number(ui, Number::share("Key opacity", 1.0), |opacity| opacity));
        },
    );
    let rgb = |name: &str| view::rgba(&subject.slide, name).ok().map(|[red, green, blue, _]| [red, green, blue]);
    let fill = effect.shape.and_then(|shape| view::shape(&subject.deck, subject.slide.id, shape).ok()?.fill);
    key.optional(
        ui,
        "Sets the fill",
        fill.as_deref().and_then(rgb).unwrap_or([128; 3]),
        |key| &mut key.color,
        |ui, fill| {
            let [red, green, blue] = fill.values[0];
            let shown = Shown::one(color::hex([red, green, blue, u8::MAX]));
            let picked = fields::row(ui, "", |ui| color::color(ui, &subject.slide, "Key colour", shown));
            fill.field("Key colour", |fill| fill, |_| rgb(&picked?));
        },
    );
    key.switch(ui, "Pinned in physical motion", |key| &mut key.pinned);
}

fn interval(ui: &mut Ui, key: &mut Several<PoseKey>) {
    let intervals = timeline::INTERVALS.map(|(interval, name, _)| (interval, name));
    key.switch(ui, "Airborne until the next key", |key| &mut key.airborne);
    explained(
        ui,
        "Up to the next key. Clamped never overshoots; Bezier carries speed through, and Viscous half of it",
        |ui| {
            key.choice(ui, "Interval", &intervals, |key| &mut key.interval);
        },
    );
    let fulcrums = [
        (Fulcrum::Automatic, "A resting corner"),
        (Fulcrum::None, "None"),
        (Fulcrum::At(0.0, 1.0), "Bottom left"),
        (Fulcrum::At(1.0, 1.0), "Bottom right"),
        (Fulcrum::At(0.0, 0.0), "Top left"),
        (Fulcrum::At(0.5, 0.0), "Top middle"),
        (Fulcrum::At(1.0, 0.0), "Top right"),
    ];
    explained(ui, "The point that stays put while the shape turns", |ui| {
        key.choice(ui, "Fulcrum", &fulcrums, |key| &mut key.fulcrum);
    });
}

fn tween(ui: &mut Ui, tools: &mut KeyTools) -> Option<f64> {
    let targets = [
        (Toward::Previous, "The key before"),
        (Toward::Next, "The key after"),
        (Toward::Average, "Their average"),
        (Toward::Inertial, "Where inertia leads"),
        (Toward::Interpolated, "The path without it"),
    ];
    let toward = fields::row(ui, "Tween to", |ui| fields::choice(ui, "Tween to", &targets, Shown::one(tools.toward)));
    tools.toward = toward.unwrap_or(tools.toward);
    fields::row(ui, "", |ui| {
        (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y) = (ui.available_width(), 16.0);
        let slider = ui.add(Slider::new(&mut tools.tween, -1.0..=1.0).show_value(false).trailing_fill(false));
        ui.ctx().accesskit_node_builder(slider.id, |node| node.set_label("Tween"));
        let amount = slider.changed().then_some(tools.tween);
        if !slider.is_pointer_button_down_on() {
            tools.tween = 0.0;
        }
        slider.on_hover_text("Drag right to pull the key there, and left to push it away");
        amount
    })
}
