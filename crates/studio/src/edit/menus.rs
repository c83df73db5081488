//! The menu bar and the status bar.

use egui::{Align, Frame, Label, Layout, Margin, MenuBar, RichText, Ui};

use super::actions::{Action, MENUS, REDO, UNDO};
use super::theme::Colors;
use super::{Studio, palette, widgets};

fn bar(ui: &Ui, height_margin: i8) -> Frame {
    Frame::new().fill(Colors::of(ui).chrome).inner_margin(Margin::symmetric(8, height_margin))
}

impl Studio {
    pub(super) fn show_menu_bar(&mut self, ui: &mut Ui) {
        egui::Panel::top("menus").frame(bar(ui, 4)).show(ui, |ui| {
            MenuBar::new().ui(ui, |ui| {
                (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.x) = (8.0, 2.0);
                for (title, groups) in MENUS {
                    ui.menu_button(*title, |ui| self.show_menu(ui, groups));
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    for action in [&palette::OPEN, &REDO, &UNDO] {
                        widgets::action_button(ui, &mut self.workspace, action, false);
                    }
                });
            });
        });
    }

    fn show_menu(&mut self, ui: &mut Ui, groups: &[&[&'static Action]]) {
        ui.set_min_width(240.0);
        (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.y) = (8.0, 0.0);
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for action in *group {
                let is_on = (action.is_on)(self);
                widgets::menu_item(ui, &mut self.workspace, action, is_on);
            }
        }
    }

    pub(super) fn show_status_bar(&mut self, ui: &mut Ui) {
        egui::Panel::bottom("status").frame(bar(ui, 0)).show(ui, |ui| {
            ui.horizontal(|ui| {
                let document = &self.workspace.document;
                if let Some(index) = document.slide_index() {
                    ui.label(RichText::new(format!("Slide {} of {}", index + 1, document.deck().slides.len())).small());
                }
                ui.add_space(8.0);
                ui.add(Label::new(RichText::new(&self.workspace.hint).small().weak()).truncate());
            });
        });
    }
}
