//! The controls above the ruler.

use egui::{Align, Button, Layout, RichText, Ui};
use egui_phosphor::regular as icons;

use super::{Chart, Timeline, actions};
use crate::edit::Workspace;
use crate::edit::widgets::{action_button, icon_button};

const ZOOM_STEP: f32 = 1.5;

impl Timeline {
    pub(super) fn show_toolbar(&mut self, ui: &mut Ui, workspace: &mut Workspace, chart: &Chart) {
        let add = ui.add_enabled((actions::ADD.is_enabled)(workspace), Button::new((actions::ADD.icon, "Add effect")));
        let add =
            add.on_hover_text(actions::ADD.shortcut_text(ui.ctx())).on_disabled_hover_text("Select a shape first");
        if add.clicked() {
            workspace.request(&actions::ADD);
        }
        action_button(ui, workspace, &crate::edit::viewport::actions::SET_KEY, false);
        ui.separator();
        let selected = &workspace.document.selection().effects;
        let starts: Vec<_> = selected.iter().filter_map(|id| Some(chart.bar(*id)?.effect.start)).collect();
        for (start, action) in actions::STARTS {
            action_button(ui, workspace, action, !starts.is_empty() && starts.iter().all(|own| *own == start));
        }
        ui.separator();

        let playhead = workspace.playhead;
        action_button(ui, workspace, &actions::PREVIOUS_CLICK, false);
        action_button(ui, workspace, &actions::PREVIOUS_FRAME, false);
        let (icon, name) = if playhead.is_playing { (icons::PAUSE, "Pause") } else { (icons::PLAY, "Play") };
        if icon_button(ui, icon, name).on_hover_text(actions::PLAY.shortcut_text(ui.ctx())).clicked() {
            workspace.request(&actions::PLAY);
        }
        action_button(ui, workspace, &actions::NEXT_FRAME, false);
        action_button(ui, workspace, &actions::NEXT_CLICK, false);
        action_button(ui, workspace, &actions::STOP, false);
        action_button(ui, workspace, &actions::LOOP, playhead.is_looping);

        if self.keys.is_some() {
            ui.separator();
            self.show_tween(ui, workspace);
        }
        // In a narrow panel the wheel still zooms.
        if ui.available_width() < 130.0 {
            return;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if icon_button(ui, icons::ARROWS_OUT_LINE_HORIZONTAL, "Fit the whole slide").clicked() {
                self.axis.fit(&self.reach(chart), true);
                self.is_zoomed = false;
            }
            let buttons = [
                (icons::MAGNIFYING_GLASS_PLUS, "Zoom into time", ZOOM_STEP),
                (icons::MAGNIFYING_GLASS_MINUS, "Zoom out of time", 1.0 / ZOOM_STEP),
            ];
            for (icon, name, factor) in buttons {
                if icon_button(ui, icon, name).clicked() {
                    let at_playhead = playhead.time.map(|time| self.axis.x(time.seconds()));
                    self.axis.zoom(factor, self.axis.area.clamp(at_playhead.unwrap_or(self.axis.area.min)));
                    self.is_zoomed = true;
                }
            }
            ui.separator();
            let curves = Button::selectable(self.shows_curves, (RichText::new(actions::CURVES.icon), "Curves"));
            if ui.add(curves).on_hover_text(actions::CURVES.shortcut_text(ui.ctx())).clicked() {
                workspace.request(&actions::CURVES);
            }
        });
    }
}
