//! The named steps. A click on one goes there.

use egui::{RichText, ScrollArea, Ui};
use kinedeck::edit::Event;

use super::theme::{Colors, ROW_HEIGHT};
use super::{Panel, Workspace, widgets};

#[derive(Default)]
pub struct History {
    /// The current step is to be scrolled into view.
    has_moved: bool,
}

impl Panel for History {
    fn refresh(&mut self, _event: &Event, _workspace: &Workspace) {
        self.has_moved = true;
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let (editor, mut chosen) = (workspace.document.editor(), None);
        let steps: Vec<_> = std::iter::once("As opened").chain(editor.history()).collect();
        widgets::padded(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut area = ScrollArea::vertical().auto_shrink(false);
            if std::mem::take(&mut self.has_moved) {
                let offset = editor.position() as f32 * ROW_HEIGHT - ui.available_height() / 2.0;
                area = area.vertical_scroll_offset(offset.max(0.0));
            }
            area.show_rows(ui, ROW_HEIGHT, steps.len(), |ui, rows| {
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
