//! The controls that several panels use.

use egui::{
    Button, Color32, Frame, Id, IntoAtoms, Margin, Modal, Response, RichText, TextEdit, Ui, WidgetInfo, WidgetType,
    vec2,
};
use egui_phosphor::regular as icons;

use super::Workspace;
use super::actions::Action;
use super::theme::{Colors, ROW_HEIGHT, strong_font};

/// The usual margin of a panel's content.
pub fn padded<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    Frame::new().inner_margin(8).show(ui, content).inner
}

/// A row of controls across the top of a panel.
pub fn toolbar<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new().fill(Colors::of(ui).panel).inner_margin(Margin::symmetric(6, 4));
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal(content).inner
    };
    egui::Panel::top(ui.id().with("toolbar")).frame(frame).show(ui, row).inner
}

/// `name` is its tooltip, and what screen readers and tests call it.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    icon_toggle(ui, icon, name, false)
}

pub fn icon_toggle(ui: &mut Ui, icon: &str, name: &str, is_on: bool) -> Response {
    bare_icon(ui, (icon, None), name, is_on).on_hover_text(name)
}

fn bare_icon(ui: &mut Ui, (icon, word): (&str, Option<&str>), name: &str, is_on: bool) -> Response {
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(4.0, 0.0));
    let mut content = RichText::new(icon).size(16.0).into_atoms();
    word.into_iter().for_each(|word| content.push_right(format!("{word} ")));
    let response = ui.add(Button::selectable(is_on, content).min_size(vec2(0.0, ROW_HEIGHT)));
    ui.spacing_mut().button_padding = padding;
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), is_on, name));
    response
}

/// The action's icon, with its name and shortcut as the tooltip. A click requests it.
pub fn action_button(ui: &mut Ui, workspace: &mut Workspace, action: &'static Action, is_on: bool) -> Response {
    worded_action_button(ui, workspace, action, None, is_on)
}

/// The same, with a word beside the icon.
pub fn worded_action_button(
    ui: &mut Ui,
    workspace: &mut Workspace,
    action: &'static Action,
    word: Option<&str>,
    is_on: bool,
) -> Response {
    let is_enabled = (action.is_enabled)(workspace);
    let response = ui.add_enabled_ui(is_enabled, |ui| bare_icon(ui, (action.icon, word), action.name, is_on)).inner;
    if response.clicked() {
        workspace.request(action);
    }
    let tip = format!("{}   {}", action.name, action.shortcut_text(ui.ctx()));
    response.on_hover_text(tip.trim_end()).on_disabled_hover_text(tip.trim_end())
}

/// A line of a menu.
pub fn menu_line<'a>(icon: &str, name: &'a str) -> Button<'a> {
    Button::new((RichText::new(icon).size(15.0), name)).gap(8.0)
}

/// The lines of a menu, with a rule between its groups.
pub fn menu_groups(ui: &mut Ui, groups: &[&[&'static Action]], mut line: impl FnMut(&mut Ui, &'static Action)) {
    ui.set_min_width(240.0);
    (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.y) = (8.0, 0.0);
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|action| line(ui, action));
    }
}

/// A menu of actions with no ticks.
pub fn show_menu(ui: &mut Ui, workspace: &mut Workspace, groups: &[&[&'static Action]]) {
    menu_groups(ui, groups, |ui, action| menu_item(ui, workspace, action, false));
}

/// The action as a line of a menu. A click requests it.
pub fn menu_item(ui: &mut Ui, workspace: &mut Workspace, action: &'static Action, is_on: bool) {
    let icon = if is_on { icons::CHECK } else { action.icon };
    let button = menu_line(icon, action.name).shortcut_text(action.shortcut_text(ui.ctx()));
    let response = ui.add_enabled((action.is_enabled)(workspace), button);
    call(&response, action.name);
    if response.clicked() {
        workspace.request(action);
        ui.close();
    }
}

/// The one button of a dialog that does the main thing.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    ui.add(Button::new(RichText::new(text).color(Color32::WHITE)).fill(Colors::of(ui).accent))
}

/// As wide as the list.
pub fn list_row<'a>(ui: &mut Ui, is_selected: bool, content: impl IntoAtoms<'a>) -> Response {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    ui.add(Button::selectable(is_selected, (content, egui::Atom::grow())).truncate().min_size(size))
}

/// One line, as high as a button.
pub fn text_field(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).margin(Margin::symmetric(6, 4))
}

pub fn search_field(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    let icon = RichText::new(icons::MAGNIFYING_GLASS).weak();
    ui.add(text_field(text).prefix(icon).hint_text(hint.to_owned()).desired_width(f32::INFINITY))
}

/// Whether each word of `query` is somewhere in `text`, in any letter case.
pub fn is_match(query: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    query.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// Paints one line at the left of `rect`, cut short to fit.
pub fn text_within(painter: &egui::Painter, rect: egui::Rect, text: &str, font: egui::FontId, color: Color32) {
    let mut job = egui::text::LayoutJob::simple_singleline(text.into(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width().max(0.0));
    let galley = painter.layout_job(job);
    if galley.size().x <= rect.width() + 1.0 {
        painter.galley(rect.left_center() - vec2(0.0, galley.size().y / 2.0), galley, color);
    }
}

/// `cube-outside:left` as "Cube outside: left".
pub fn title(name: &str) -> String {
    let words = if name.contains(' ') { name.into() } else { name.replace(['-', '_'], " ").replace(':', ": ") };
    words.chars().take(1).flat_map(char::to_uppercase).chain(words.chars().skip(1)).collect()
}

pub fn heading(ui: &mut Ui, text: &str) -> Response {
    ui.label(RichText::new(text).font(strong_font(12.0)))
}

/// Fills an empty panel: what it is for, and how to begin.
pub fn empty_state(ui: &mut Ui, icon: &str, text: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() / 2.0 - 40.0).clamp(8.0, 120.0));
        ui.label(RichText::new(icon).size(28.0).color(Colors::of(ui).faint_text));
        ui.weak(text);
    });
}

/// A window over the dimmed editor. Returns whether Escape or a click outside it asks to close it.
pub fn dialog(context: &egui::Context, title: &str, width: f32, content: impl FnOnce(&mut Ui)) -> bool {
    let modal = Modal::new(Id::new(title)).frame(Frame::window(&context.global_style()));
    let shown = modal.show(context, |ui| {
        ui.set_width(width.min(context.content_rect().width() - 60.0));
        ui.heading(title);
        ui.add_space(6.0);
        content(ui);
    });
    shown.should_close()
}

/// The foot of a dialog, filled from right to left.
pub fn dialog_buttons(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    ui.add_space(12.0);
    ui.spacing_mut().button_padding.x = 14.0;
    ui.horizontal(|ui| ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), buttons));
}

pub fn warning_list(ui: &mut Ui, warnings: impl IntoIterator<Item = impl ToString>) {
    egui::ScrollArea::vertical().max_height(260.0).auto_shrink([false, true]).show(ui, |ui| {
        warnings.into_iter().for_each(|warning| _ = ui.weak(warning.to_string()));
    });
}

/// Gives screen readers and tests a button's name without its icon.
pub fn call(button: &Response, name: &str) {
    button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, button.enabled(), name));
}
