//! The menu bar and the status bar.

use std::collections::BTreeSet;

use egui::{Align, Button, Frame, Label, Layout, Margin, MenuBar, RichText, Ui};
use egui_phosphor::regular as icons;

use super::actions::{Action, MENUS, REDO, UNDO};
use super::console::scripts;
use super::files::{self, file_name};
use super::theme::Colors;
use super::{Next, Studio, export, palette, present, widgets};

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
                    for action in [&present::FROM_START, &export::EXPORT] {
                        let name = action.name.trim_end_matches('…');
                        let button =
                            Button::new((RichText::new(action.icon).size(15.0), name)).fill(Colors::of(ui).control);
                        if ui.add(button).on_hover_text(action.shortcut_text(ui.ctx())).clicked() {
                            self.workspace.request(action);
                        }
                        ui.add_space(4.0);
                    }
                    for action in [&palette::OPEN, &REDO, &UNDO] {
                        widgets::action_button(ui, &mut self.workspace, action, false);
                    }
                });
            });
        });
    }

    fn show_menu(&mut self, ui: &mut Ui, groups: &[&[&'static Action]]) {
        widgets::menu_groups(ui, groups, |ui, action| {
            let is_on = (action.is_on)(self);
            widgets::menu_item(ui, &mut self.workspace, action, is_on);
            if std::ptr::eq(action, &files::OPEN) {
                self.show_recent_files(ui);
            } else if std::ptr::eq(action, &scripts::OPEN_FOLDER) {
                self.show_scripts(ui);
            }
        });
    }

    fn show_recent_files(&mut self, ui: &mut Ui) {
        let button = widgets::menu_line(icons::CLOCK, "Open recent").right_text(icons::CARET_RIGHT);
        ui.add_enabled_ui(!self.settings.recent_files.is_empty(), |ui| {
            let (item, _) = egui::containers::menu::SubMenuButton::from_button(button).ui(ui, |ui| {
                for path in self.settings.recent_files.clone() {
                    if ui.button(file_name(&path)).on_hover_text(path.display().to_string()).clicked() {
                        self.leave(Next::Open(path));
                    }
                }
            });
            widgets::call(&item, "Open recent");
        });
    }

    pub(super) fn show_status_bar(&mut self, ui: &mut Ui) {
        egui::Panel::bottom("status").frame(bar(ui, 0)).show(ui, |ui| {
            ui.horizontal(|ui| {
                let document = &self.workspace.document;
                if let Some(index) = document.slide_index() {
                    ui.label(RichText::new(format!("Slide {} of {}", index + 1, document.deck().slides.len())).small());
                }
                ui.add_space(8.0);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.export.show_progress(ui);
                    if self.files.is_saving() {
                        ui.label(RichText::new("Saving…").small());
                    }
                    self.show_warnings(ui);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(RichText::new(&self.workspace.hint).small().weak()).truncate());
                    });
                });
            });
        });
    }

    /// What of the current slide cannot be shown as its author meant.
    fn show_warnings(&mut self, ui: &mut Ui) {
        let Some(scene) = self.workspace.scene() else { return };
        let warnings: BTreeSet<_> = scene.stage.slide.warnings.iter().chain(&scene.stage.warnings).collect();
        if !warnings.is_empty() {
            let text = format!("{} {}", icons::WARNING, warnings.len());
            ui.label(RichText::new(text).color(Colors::of(ui).warning))
                .on_hover_ui(|ui| widgets::warning_list(ui, warnings));
        }
    }
}
