//! What can be asked of slides by name.

use egui::Key;
use egui_phosphor::regular as icons;
use kinedeck::edit::SlideCommand;

use super::layouts::{self, LayoutPicker};
use super::transitions::TransitionPicker;
use crate::edit::actions::{Action, command, has_slide, plain, shift};
use crate::edit::{Panel, Studio, Tone, Verb, Workspace};

pub const MENU: &[&[&Action]] = &[
    &[&NEW, &NEW_FROM_LAYOUT, &DUPLICATE, &HIDE, &DELETE],
    &[&TRANSITION, &NO_TRANSITION],
    &[&PREVIOUS, &NEXT, &FIRST, &LAST],
];

pub static NEW: Action = Action::new(icons::PLUS, "New slide", |studio| {
    let layout = layouts::usual(&studio.workspace.document);
    layouts::add_slide(&mut studio.workspace.document, layout);
})
.keys(&[command(Key::M)]);

pub static NEW_FROM_LAYOUT: Action = Action::new(icons::LAYOUT, "New slide from a layout…", |studio| {
    studio.panels.slides.layout_picker = LayoutPicker::new(&studio.workspace.document);
    if studio.panels.slides.layout_picker.is_none() {
        studio.workspace.notices.tell(Tone::Warning, "This deck has no layouts. Duplicate a slide instead.");
    }
});

pub static DUPLICATE: Action = Action::new(icons::COPY_SIMPLE, "Duplicate the slide", |studio| {
    studio.panels.slides.obey(&Verb::Duplicate, &mut studio.workspace);
})
.when(has_slide);

pub static DELETE: Action = Action::new(icons::TRASH, "Delete the slide", |studio| {
    studio.panels.slides.obey(&Verb::Delete, &mut studio.workspace);
})
.when(has_slide);

fn is_hidden(workspace: &Workspace) -> bool {
    workspace.document.slide().is_some_and(|slide| slide.hidden)
}

pub static HIDE: Action = Action::new(icons::EYE_SLASH, "Hide the slide", |studio| {
    let hides = !is_hidden(&studio.workspace);
    let name = if hides { "Hide slides" } else { "Show slides" };
    studio.panels.slides.change(&mut studio.workspace.document, name, &SlideCommand::SetHidden(hides));
})
.when(has_slide)
.ticked(|studio| is_hidden(&studio.workspace));

pub static TRANSITION: Action = Action::new(icons::CUBE, "Transition…", |studio| {
    let slides = studio.panels.slides.selected(&studio.workspace.document);
    studio.panels.slides.transition_picker = TransitionPicker::new(&mut studio.workspace, slides);
})
.keys(&[shift(Key::T)])
.when(has_slide);

pub static NO_TRANSITION: Action = Action::new(icons::PROHIBIT, "Remove the transition", |studio| {
    let command = SlideCommand::SetTransition { name: None, duration: None };
    studio.panels.slides.change(&mut studio.workspace.document, "Remove a transition", &command);
})
.when(|workspace| workspace.document.slide().is_some_and(|slide| slide.transition.is_some()));

pub static PREVIOUS: Action = Action::new(icons::CARET_UP, "Previous slide", |studio| turn(studio, -1))
    .keys(&[plain(Key::PageUp)])
    .when(has_slide);

pub static NEXT: Action = Action::new(icons::CARET_DOWN, "Next slide", |studio| turn(studio, 1))
    .keys(&[plain(Key::PageDown)])
    .when(has_slide);

pub static FIRST: Action = Action::new(icons::CARET_LINE_UP, "First slide", |studio| turn(studio, isize::MIN))
    .keys(&[plain(Key::Home)])
    .when(has_slide);

pub static LAST: Action = Action::new(icons::CARET_LINE_DOWN, "Last slide", |studio| turn(studio, isize::MAX))
    .keys(&[plain(Key::End)])
    .when(has_slide);

fn turn(studio: &mut Studio, by: isize) {
    studio.panels.slides.turn(&mut studio.workspace.document, by, false);
}
