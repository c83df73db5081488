//! The named steps. A click on one goes there.

use egui::{Rect, RichText, ScrollArea, Ui, vec2};
use kinedeck::edit::Event;

use super::theme::{Colors, ROW_HEIGHT};
use super::{Panel, Workspace, widgets};

#[derive(Default)]
pub struct History {
    /// The current step has been scrolled into view.
    is_revealed: bool,
}

impl Panel for History {
    fn refresh(&mut self, _event: &Event, _workspace: &Workspace) {
        self.is_revealed = false;
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let (editor, mut chosen) = (workspace.document.editor(), None);
        let steps: Vec<_> = std::iter::once("As opened").chain(editor.history()).collect();
        widgets::padded(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, steps.len(), |ui, rows| {
                if !std::mem::replace(&mut self.is_revealed, true) {
                    let top = ui.cursor().min + vec2(0.0, (editor.position() as f32 - rows.start as f32) * ROW_HEIGHT);
                    ui.scroll_to_rect(Rect::from_min_size(top, vec2(1.0, ROW_HEIGHT)), None);
                }
                for position in rows {
                    let colors = Colors::of(ui);
                    let color = if position > editor.position() { colors.faint_text } else { colors.text };
                    let name = RichText::new(steps[position]).color(color);
                    if widgets::list_row(ui, position == editor.position(), name).clicked() {
                        chosen = Some(position);
                    }
                }
            });
        });
        if let Some(position) = chosen {
            workspace.document.go_to(position);
        }
    }
}
