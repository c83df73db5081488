//! The speaker's notes of the current slide.

use egui::{Frame, ScrollArea, TextEdit, Ui, WidgetInfo, WidgetType};
use egui_phosphor::regular as icons;
use kinedeck::edit::{Command, TextCommand, TextPlace, view};

use crate::edit::viewport::words;
use crate::edit::{Panel, Workspace, widgets};

const HINT: &str = "What you will say. Write [click] where a spoken video should click.";

#[derive(Default)]
pub struct Notes;

impl Panel for Notes {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some(slide) = workspace.document.slide_id() else {
            return widgets::empty_state(ui, icons::NOTE, "Add a slide to write notes for");
        };
        let old = view::text(workspace.document.deck(), slide, TextPlace::Notes).unwrap_or_default();
        let old = old.replace('\u{b}', "\n");
        let mut new = old.clone();
        ScrollArea::vertical().id_salt(slide).auto_shrink(false).show(ui, |ui| {
            let field =
                TextEdit::multiline(&mut new).id_salt(slide).hint_text(HINT).font(egui::FontId::proportional(14.5));
            let field = field.frame(Frame::new().inner_margin(12)).desired_width(f32::INFINITY);
            let field = ui.add(field.min_size(ui.available_size()));
            field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, "The slide's notes"));
        });
        if new != old {
            workspace.document.nudge("Write notes", vec![Command::Text(slide, TextPlace::Notes, splice(&old, &new))]);
        }
    }
}

/// Only what differs, so that the rest keeps its formatting.
fn splice(old: &str, new: &str) -> TextCommand {
    let [old, new]: [Vec<char>; 2] = [old, new].map(|text| text.chars().collect());
    let [range, typed] = words::change(&old, &new);
    TextCommand::Splice { range, text: new[typed].iter().collect() }
}
