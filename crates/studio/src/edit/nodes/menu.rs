//! The searchable menu of nodes to add.

use egui::{Id, Key, Modifiers, Popup, PopupCloseBehavior, PopupKind, Pos2, Rect, RichText, ScrollArea, Ui};
use kinedeck::motion::rig::{self, PortType};

use super::canvas::{Port, family_color};
use super::kinds::{KINDS, Kind};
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
    query: String,
    /// Among the matches.
    chosen: usize,
    is_new: bool,
}

pub enum Outcome {
    Open,
    Closed,
    Picked(&'static Kind),
}

impl Menu {
    pub fn new(at: Rect, place: Option<Pos2>, wire: Option<(Port, PortType)>) -> Self {
        Self { at, place, wire, query: String::new(), chosen: 0, is_new: true }
    }

    /// Titles that start with the query come first.
    fn matches(&self, can_make: &dyn Fn(&Kind) -> bool) -> Vec<&'static Kind> {
        let takes_wire = |kind: &Kind| match self.wire {
            Some((Port::Output(_), wanted)) => {
                rig::inputs(&kind.sample()).unwrap_or_default().iter().any(|port| port.1 == wanted)
            }
            Some((Port::Input(..), wanted)) => rig::output(&kind.sample()) == Some(wanted),
            None => true,
        };
        let is_sought = |kind: &Kind| {
            widgets::is_match(&self.query, &format!("{} {} {}", kind.title, kind.help, kind.family.title()))
        };
        let mut matches: Vec<_> =
            KINDS.iter().filter(|kind| takes_wire(kind) && is_sought(kind) && can_make(kind)).collect();
        matches.sort_by_key(|kind| !kind.title.to_lowercase().starts_with(&self.query.trim().to_lowercase()));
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
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (step, is_entered) =
            (isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp)), pressed(Key::Enter));
        let field = widgets::search_field(ui, &mut self.query, "Search nodes");
        field.request_focus();
        let matches = self.matches(can_make);
        let moved = self.chosen.saturating_add_signed(step).min(matches.len().saturating_sub(1));
        self.chosen = if field.changed() { 0 } else { moved };
        let (mut picked, colors) = (matches.get(self.chosen).copied().filter(|_| is_entered), Colors::of(ui));
        ScrollArea::vertical().max_height(HEIGHT).min_scrolled_height(HEIGHT).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, kind) in matches.iter().enumerate() {
                if self.query.trim().is_empty() && (index == 0 || matches[index - 1].family != kind.family) {
                    egui::Frame::new()
                        .inner_margin(egui::Margin::symmetric(8, 4))
                        .show(ui, |ui| ui.label(RichText::new(kind.family.title()).small().weak()));
                }
                let icon = RichText::new(kind.icon).size(14.0).color(family_color(colors, kind.family));
                let row = widgets::list_row(
                    ui,
                    index == self.chosen,
                    (icon, kind.title, RichText::new(kind.help).size(12.0).weak()),
                );
                row.widget_info(|| {
                    egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("{} node", kind.title))
                });
                if index == self.chosen && (step != 0 || field.changed()) {
                    row.scroll_to_me(None);
                }
                picked = picked.or(row.clicked().then_some(*kind));
            }
            if matches.is_empty() {
                widgets::padded(ui, |ui| ui.weak("No node that fits here has those words."));
            }
        });
        picked
    }
}
