//! The slide's own properties, which show while no shape is selected.

use egui::Ui;
use egui_phosphor::regular as icons;
use kinedeck::edit::view::{self, SlideView};
use kinedeck::edit::{Command, Paint, SlideCommand};

use super::color::{self, FillChange};
use super::form::{Form, Several, section};
use super::subject::Subject;
use crate::edit::fields::{self, Number, Shown};
use crate::edit::slides::actions::TRANSITION;
use crate::edit::widgets;

/// Seconds.
const USUAL_STAY: f64 = 5.0;

pub fn show(ui: &mut Ui, form: &mut Form, subject: &Subject, slide: &SlideView) {
    let layout = if slide.layout.is_empty() { "None" } else { &slide.layout };
    fields::row(ui, "Layout", |ui| ui.add(egui::Label::new(layout).truncate()));
    let size = [subject.deck.width, subject.deck.height].map(|side| fields::spelled(side.points(), 1));
    fields::row(ui, "Size", |ui| ui.label(format!("{} × {} pt", size[0], size[1])));
    if let Some(hidden) = fields::switch(ui, "Skip in the show", Shown::one(slide.hidden)) {
        form.set_slide("Skip in the show", SlideCommand::SetHidden(hidden));
    }
    section(ui, "Background", |ui| background(ui, form, subject));
    section(ui, "Transition", |ui| {
        let name = slide.transition.as_deref().map_or("None".into(), widgets::title);
        if fields::row(ui, "Arrives by", |ui| fields::button(ui, TRANSITION.icon, &name))
            .on_hover_text("Choose a transition")
            .clicked()
        {
            form.workspace.request(&TRANSITION);
        }
        if let Some(seconds) = slide.transition_duration {
            let number = Number::seconds("Transition duration", 0.01);
            if let Some(seconds) = fields::row(ui, "Duration", |ui| number.show(ui, Shown::one(seconds))) {
                form.set_slide(number.name, SlideCommand::SetTransitionDuration(seconds));
            }
        }
        let mut advance = Several::new([slide.advance]);
        advance.optional(
            ui,
            "Moves on by itself",
            USUAL_STAY,
            |after| after,
            |ui, after| {
                after.number(ui, Number::seconds("After", 0.0).speed(0.1), |seconds| seconds);
            },
        );
        if let Some(name) = advance.changed {
            form.set_slide(name, SlideCommand::SetAdvance(advance.values[0]));
        }
    });
}

fn background(ui: &mut Ui, form: &mut Form, subject: &Subject) {
    let slide = subject.slide.id;
    let Ok((fill, is_own)) = view::background(&subject.deck, slide) else { return };
    match color::fill(ui, &subject.slide, &[fill]) {
        Some(FillChange::To(mut fills)) => form.set_slide("Background", SlideCommand::SetBackground(fills.pop())),
        Some(FillChange::WantsPicture) => form.pictures.ask("Fill with a picture", move |data| {
            vec![Command::Slide(slide, SlideCommand::SetBackground(Some(Paint::Picture(data.clone()))))]
        }),
        None => {}
    }
    if is_own && fields::button(ui, icons::ARROW_COUNTER_CLOCKWISE, "Use the layout's").clicked() {
        form.set_slide("Background", SlideCommand::SetBackground(None));
    }
}
