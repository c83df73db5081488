//! The Slides panel, the Notes panel, and the pickers of layouts and transitions.

pub mod actions;
mod layouts;
mod list;
mod notes;
mod thumbnails;
mod transitions;

use egui::Ui;
use egui_phosphor::regular as icons;
use kinedeck::edit::{Command, Event, SlideCommand};
use kinedeck::model::{Deck, SlideId};

use self::layouts::LayoutPicker;
pub use self::notes::Notes;
use self::thumbnails::Thumbnails;
use self::transitions::TransitionPicker;
use super::{Document, Panel, Verb, Workspace, widgets};

/// What the system's clipboard holds while slides are copied.
const COPIED: &str = "kinedeck slides";

#[derive(Default)]
pub struct Slides {
    thumbnails: Thumbnails,
    /// Where several are selected, all of them. It counts only while it holds the current slide.
    picked: Vec<SlideId>,
    /// The slide that was last scrolled into sight, with its index.
    revealed: Option<(SlideId, usize)>,
    is_dragging: bool,
    /// With whether they were cut, and so move when they are pasted.
    copied: (Vec<SlideId>, bool),
    layout_picker: Option<LayoutPicker>,
    transition_picker: Option<TransitionPicker>,
}

impl Slides {
    /// In the deck's order.
    pub fn selected(&self, document: &Document) -> Vec<SlideId> {
        match document.slide_id() {
            Some(current) if self.picked.contains(&current) => {
                ids(document.deck()).filter(|id| self.picked.contains(id)).collect()
            }
            current => current.into_iter().collect(),
        }
    }

    /// How many thumbnails have been ordered, and whether any is still being drawn.
    pub fn thumbnail_work(&self) -> (usize, bool) {
        self.thumbnails.work()
    }

    /// The last becomes the current slide.
    fn select(&mut self, document: &mut Document, slides: Vec<SlideId>) {
        slides.last().inspect(|last| document.select_slide(**last));
        document.select_shapes(Vec::new());
        self.picked = slides;
    }

    fn change(&self, document: &mut Document, name: &str, command: &SlideCommand) {
        let commands = self.selected(document).into_iter().map(|slide| Command::Slide(slide, command.clone()));
        document.perform(name, commands.collect());
    }

    /// Puts copies of `slides` behind the selected ones, or with `moves` the slides themselves.
    fn insert(&mut self, document: &mut Document, name: &str, slides: &[SlideId], moves: bool) {
        let (mut order, mut commands): (Vec<_>, _) = (ids(document.deck()).collect(), Vec::new());
        let last = self.selected(document).last().and_then(|last| order.iter().position(|id| id == last));
        let before = last.and_then(|last| order.get(last + 1)).copied();
        let mut added: Vec<_> = slides.iter().copied().filter(|slide| order.contains(slide)).collect();
        for slide in added.iter_mut().filter(|_| !moves) {
            let id = SlideId(document.fresh_id());
            commands.push(Command::Slide(*slide, SlideCommand::Duplicate { id }));
            order.insert(order.iter().position(|own| own == slide).map_or(0, |index| index + 1), id);
            *slide = id;
        }
        commands.extend(moved(order, &added, before));
        if document.perform(name, commands) {
            self.select(document, added);
        }
    }
}

impl Panel for Slides {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        widgets::toolbar(ui, |ui| {
            for action in [&actions::NEW, &actions::NEW_FROM_LAYOUT, &actions::DUPLICATE, &actions::TRANSITION] {
                widgets::action_button(ui, workspace, action, false);
            }
            let is_hidden = workspace.document.slide().is_some_and(|slide| slide.hidden);
            widgets::action_button(ui, workspace, &actions::HIDE, is_hidden);
            widgets::action_button(ui, workspace, &actions::DELETE, false);
        });
        if workspace.document.deck().slides.is_empty() {
            return widgets::empty_state(ui, icons::CARDS, "No slides yet");
        }
        self.show_list(ui, workspace);
    }

    fn show_windows(&mut self, workspace: &mut Workspace) {
        self.layout_picker.take_if(|picker| !picker.show(workspace));
        self.transition_picker.take_if(|picker| !picker.show(workspace));
    }

    fn refresh(&mut self, event: &Event, _: &Workspace) {
        self.thumbnails.refresh(event);
    }

    fn obey(&mut self, verb: &Verb, workspace: &mut Workspace) -> bool {
        let document = &mut workspace.document;
        let selected = self.selected(document);
        let named = |verb: &str| format!("{verb} {}", if selected.len() == 1 { "a slide" } else { "slides" });
        match verb {
            Verb::Cut | Verb::Copy => {
                self.copied = (selected, *verb == Verb::Cut);
                workspace.context.copy_text(COPIED.into());
            }
            Verb::Paste(text) if text == COPIED => {
                let (slides, moves) = self.copied.clone();
                self.copied.1 = false;
                self.insert(document, "Paste slides", &slides, moves);
            }
            Verb::Paste(_) => return false,
            Verb::Duplicate => self.insert(document, &named("Duplicate"), &selected, false),
            Verb::Delete => self.change(document, &named("Delete"), &SlideCommand::Delete),
            Verb::SelectAll => self.picked = ids(document.deck()).collect(),
        }
        true
    }
}

fn ids(deck: &Deck) -> impl DoubleEndedIterator<Item = SlideId> {
    deck.slides.iter().map(|cell| cell.id())
}

/// Brings `slides` together in front of `before`, or at the end. `order` is the deck's.
fn moved(mut order: Vec<SlideId>, slides: &[SlideId], before: Option<SlideId>) -> Vec<Command> {
    let anchor = order.iter().copied().skip_while(|id| Some(*id) != before).find(|id| !slides.contains(id));
    let step = |slide: &SlideId| {
        order.retain(|id| id != slide);
        let to = order.iter().position(|id| Some(*id) == anchor).unwrap_or(order.len());
        order.insert(to, *slide);
        Command::Slide(*slide, SlideCommand::Move { to })
    };
    slides.iter().map(step).collect()
}
