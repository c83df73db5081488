//! The searchable menu of nodes to add.

use egui::{Id, Popup, PopupCloseBehavior, PopupKind, Pos2, Rect, RichText, Ui};
use kinedeck::motion::rig::{self, PortType};

use super::kinds::{KINDS, Kind};
use super::port::Port;
use crate::edit::finder::Finder;
use crate::edit::theme::Colors;
use crate::edit::widgets;

const WIDTH: f32 = 340.0;
const HEIGHT: f32 = 260.0;

pub struct Menu {
    /// What it opens beside, on the screen.
    at: Rect,
    /// Where the node goes, in the graph; `None` is any free place in view.
    pub place: Option<Pos2>,
    /// The loose wire that the node is to take, and what that carries.
    pub wire: Option<(Port, PortType)>,
    finder: Finder,
    is_new: bool,
}

pub enum Outcome {
    Open,
    Closed,
    Picked(&'static Kind),
}

impl Menu {
    pub fn new(at: Rect, place: Option<Pos2>, wire: Option<(Port, PortType)>) -> Self {
        Self { at, place, wire, finder: Finder::default(), is_new: true }
    }

    /// Titles that start with the query come first.
    fn matches(&self, query: &str, can_make: &dyn Fn(&Kind) -> bool) -> Vec<&'static Kind> {
        let takes_wire = |kind: &Kind| match self.wire {
            Some((Port::Output(_), wanted)) => {
                rig::inputs(&kind.sample()).unwrap_or_default().iter().any(|port| port.1 == wanted)
            }
            Some((Port::Input(..), wanted)) => rig::output(&kind.sample()) == Some(wanted),
            None => true,
        };
        let is_sought =
            |kind: &Kind| widgets::is_match(query, &format!("{} {} {}", kind.title, kind.help, kind.family.title()));
        let mut matches: Vec<_> =
            KINDS.iter().filter(|kind| takes_wire(kind) && is_sought(kind) && can_make(kind)).collect();
        matches.sort_by_key(|kind| !kind.title.to_lowercase().starts_with(query));
        matches
    }

    pub fn show(&mut self, ui: &Ui, can_make: &dyn Fn(&Kind) -> bool) -> Outcome {
        // The click that opens it is outside it.
        let is_new = std::mem::take(&mut self.is_new);
        let closing = if is_new { PopupCloseBehavior::IgnoreClicks } else { PopupCloseBehavior::CloseOnClickOutside };
        let popup = Popup::new(Id::new("node menu"), ui.ctx().clone(), self.at, ui.layer_id()).kind(PopupKind::Menu);
        let mut is_open = true;
        let shown = popup.open_bool(&mut is_open).close_behavior(closing).show(|ui| self.content(ui, can_make));
        match shown.and_then(|shown| shown.inner) {
            Some(kind) => Outcome::Picked(kind),
            None if is_open => Outcome::Open,
            None => Outcome::Closed,
        }
    }

    fn content(&mut self, ui: &mut Ui, can_make: &dyn Fn(&Kind) -> bool) -> Option<&'static Kind> {
        ui.set_width(WIDTH);
        let query = self.finder.show_field(ui, "Search nodes");
        // The popup keeps its size, so that it does not jump as the list shrinks.
        ui.set_min_height(HEIGHT);
        let matches = self.matches(&query, can_make);
        if matches.is_empty() {
            widgets::padded(ui, |ui| ui.weak("No node that fits here has those words."));
        }
        let taken = self.finder.show_matches(ui, HEIGHT, matches.len(), |ui, index, is_chosen| {
            let kind = matches[index];
            if query.is_empty() && (index == 0 || matches[index - 1].family != kind.family) {
                egui::Frame::new()
                    .inner_margin(egui::Margin::symmetric(8, 4))
                    .show(ui, |ui| ui.label(RichText::new(kind.family.title()).small().weak()));
            }
            let icon = RichText::new(kind.icon).size(14.0).color(kind.family.color(Colors::of(ui)));
            let row = widgets::list_row(ui, is_chosen, (icon, kind.title, RichText::new(kind.help).size(12.0).weak()));
            widgets::call(&row, &format!("{} node", kind.title));
            row
        });
        taken.map(|index| matches[index])
    }
}
