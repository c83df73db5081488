//! A search field over a list: the arrows choose among the matches, and Enter or a click takes one.

use egui::{Key, Modifiers, Response, ScrollArea, Ui};

use super::widgets;

#[derive(Default)]
pub struct Finder {
    query: String,
    /// Among the matches.
    chosen: usize,
    /// In this frame.
    has_moved: bool,
    is_entered: bool,
}

impl Finder {
    /// Returns the query.
    pub fn show_field(&mut self, ui: &mut Ui, hint: &str) -> String {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let step = isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp));
        self.is_entered = pressed(Key::Enter);
        let field = widgets::search_field(ui, &mut self.query, hint);
        field.request_focus();
        self.chosen = if field.changed() { 0 } else { self.chosen.saturating_add_signed(step) };
        self.has_moved = step != 0 || field.changed();
        self.query.trim().to_lowercase()
    }

    /// `row` shows the match with an index, and is told whether it is the chosen one. Returns the index that is taken.
    pub fn show_matches(
        &mut self,
        ui: &mut Ui,
        height: f32,
        count: usize,
        mut row: impl FnMut(&mut Ui, usize, bool) -> Response,
    ) -> Option<usize> {
        self.chosen = self.chosen.min(count.checked_sub(1)?);
        let mut taken = self.is_entered.then_some(self.chosen);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for index in 0..count {
                    let row = row(ui, index, index == self.chosen);
                    if index == self.chosen && self.has_moved {
                        row.scroll_to_me(None);
                    }
                    taken = taken.or(row.clicked().then_some(index));
                }
            },
        );
        taken
    }
}
