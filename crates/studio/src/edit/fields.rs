//! Controls for one value, of one thing or of several. Each returns the new value when the user has changed it.
//!
//! A control fills the width that it is given. Its name is what screen readers and tests call it.

use std::cell::Cell;

use egui::{
    Align, Align2, Button, Color32, DragValue, FontId, Key, Label, Layout, Margin, Popup, PopupCloseBehavior, Rect,
    Response, RichText, ScrollArea, Sense, TextEdit, Ui, UiBuilder, WidgetInfo, WidgetType, pos2, vec2,
};
use egui_phosphor::regular as icons;

use super::theme::{Colors, RADIUS, ROW_HEIGHT};
use super::widgets;

pub const MIXED: &str = "Mixed";
/// A list with more items than this has a search field.
const SHORT_LIST: usize = 12;
const GAP: f32 = 4.0;

/// The value that several things have.
#[derive(Clone, Debug, PartialEq)]
pub struct Shown<T> {
    /// That of the first. `None` if it is of a kind that the control cannot show.
    pub first: Option<T>,
    pub is_mixed: bool,
}

impl<T: PartialEq> Shown<T> {
    pub fn of(values: impl IntoIterator<Item = T>) -> Self {
        Self::of_known(values.into_iter().map(Some))
    }

    pub fn of_known(values: impl IntoIterator<Item = Option<T>>) -> Self {
        let mut values = values.into_iter();
        let first = values.next().flatten();
        Self { is_mixed: values.any(|other| other != first), first }
    }

    pub fn one(value: T) -> Self {
        Self { first: Some(value), is_mixed: false }
    }

    /// `None` unless all have it.
    pub fn common(&self) -> Option<&T> {
        self.first.as_ref().filter(|_| !self.is_mixed)
    }

    /// What to write in place of a value.
    pub fn absence(&self) -> &'static str {
        if self.is_mixed { MIXED } else { "–" }
    }
}

/// A number that is dragged, or clicked and typed.
#[derive(Clone, Copy)]
pub struct Number {
    pub name: &'static str,
    /// A letter or an icon in the field.
    mark: &'static str,
    unit: &'static str,
    /// It is shown multiplied by this.
    factor: f64,
    range: (f64, f64),
    /// Of the value as shown, for each point that the pointer moves.
    speed: f64,
    decimals: usize,
}

impl Number {
    pub const fn new(name: &'static str, least: f64, most: f64, speed: f64) -> Self {
        Self { name, mark: "", unit: "", factor: 1.0, range: (least, most), speed, decimals: 3 }
    }

    pub const fn whole(name: &'static str, least: f64, most: f64) -> Self {
        Self { decimals: 0, ..Self::new(name, least, most, 0.1) }
    }

    pub const fn position(name: &'static str) -> Self {
        Self { decimals: 2, ..Self::new(name, -80_000.0, 80_000.0, 1.0) }
    }

    pub const fn length(name: &'static str) -> Self {
        Self { unit: " pt", decimals: 2, ..Self::new(name, 0.0, 80_000.0, 1.0) }
    }

    pub const fn degrees(name: &'static str) -> Self {
        Self { unit: "°", decimals: 2, ..Self::new(name, -36_000.0, 36_000.0, 1.0) }
    }

    pub const fn seconds(name: &'static str, least: f64) -> Self {
        Self { unit: " s", ..Self::new(name, least, 600.0, 0.01) }
    }

    /// From 0 to `most`, where 1 is 100%.
    pub const fn share(name: &'static str, most: f64) -> Self {
        Self { unit: "%", factor: 100.0, decimals: 1, ..Self::new(name, 0.0, most, 0.5) }
    }

    pub const fn marked(self, mark: &'static str) -> Self {
        Self { mark, ..self }
    }

    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub const fn within(self, least: f64, most: f64) -> Self {
        Self { range: (least, most), ..self }
    }

    pub const fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    pub fn show(&self, ui: &mut Ui, shown: Shown<f64>) -> Option<f64> {
        self.show_as(ui, self.name, shown)
    }

    pub fn show_as(&self, ui: &mut Ui, name: &str, shown: Shown<f64>) -> Option<f64> {
        let (old, entered) = (shown.first.unwrap_or_default() * self.factor, Cell::new(None));
        let spell = |value: f64| match shown.common().is_some() || value != old {
            true => spelled(value, self.decimals),
            false => shown.absence().into(),
        };
        let access = |new: Option<f64>| {
            entered.set(new.or(entered.get()));
            entered.get().unwrap_or(old)
        };
        let mut field = DragValue::from_get_set(access)
            .range(self.range.0 * self.factor..=self.range.1 * self.factor)
            .clamp_existing_to_range(false)
            .update_while_editing(false)
            .speed(self.speed)
            .max_decimals(self.decimals)
            .custom_formatter(|value, _| spell(value))
            .custom_parser(|text| calculate(text.trim().trim_end_matches(self.unit.trim())));
        if !self.mark.is_empty() {
            field = field.prefix(RichText::new(format!("{}  ", self.mark)).weak());
        }
        if shown.common().is_some() {
            field = field.suffix(RichText::new(self.unit).weak());
        }
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        let (_, rect) = ui.allocate_space(size);
        let layout = Layout::centered_and_justified(egui::Direction::LeftToRight);
        let mut ui = ui.new_child(UiBuilder::new().id(ui.id().with(name)).max_rect(rect).layout(layout));
        ui.shrink_clip_rect(rect.expand(1.0));
        (ui.spacing_mut().interact_size, ui.spacing_mut().button_padding.x) = (size, 2.0);
        let response = ui.add(field);
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(name));
        // Leaving the field sets the number as it was shown, rounded.
        let is_new =
            |new: &f64| shown.common().is_none() || spelled(*new, self.decimals) != spelled(old, self.decimals);
        let new = entered.get().filter(is_new)?;
        Some(if self.decimals == 0 { new.round() } else { new } / self.factor)
    }
}

/// With no trailing zeros.
pub fn spelled(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    let text = if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0".into() } else { text.into() }
}

/// Takes sums such as `960 / 3`, and a comma for a decimal point.
fn calculate(text: &str) -> Option<f64> {
    let formula = kinedeck::model::formula::Formula::parse(&text.replace(',', ".")).ok()?;
    formula.evaluate(&mut |_| None).ok().filter(|value| value.is_finite())
}

/// A row that is parted into `count` equal cells.
pub fn cells(ui: &mut Ui, count: usize, mut cell: impl FnMut(&mut Ui, usize)) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let width = ((rect.width() + GAP) / count as f32 - GAP).max(0.0);
    for index in 0..count {
        let own = Rect::from_min_size(rect.min + vec2(index as f32 * (width + GAP), 0.0), vec2(width, ROW_HEIGHT));
        cell(&mut within(ui, own), index);
    }
}

/// A place for one control.
pub fn within(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)))
}

/// Leaves room at the right for `count` icon buttons, which the caller adds next.
pub fn before_buttons<T>(ui: &mut Ui, count: usize, control: impl FnOnce(&mut Ui) -> T) -> T {
    ui.spacing_mut().item_spacing.x = 2.0;
    let (_, rect) = ui.allocate_space(vec2((ui.available_width() - 27.0 * count as f32).max(0.0), ROW_HEIGHT));
    control(&mut within(ui, rect))
}

/// A whole row, with the name at the left.
pub fn switch(ui: &mut Ui, name: &str, shown: Shown<bool>) -> Option<bool> {
    let (colors, is_on) = (Colors::of(ui), shown.common() == Some(&true));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, ui.is_enabled(), is_on, name));
    let ink = if response.hovered() || response.has_focus() { colors.text } else { colors.weak_text };
    let painter = ui.painter().with_clip_rect(rect.with_max_x(rect.right() - 30.0));
    painter.text(rect.left_center(), Align2::LEFT_CENTER, name, FontId::proportional(13.0), ink);
    let track = Rect::from_center_size(pos2(rect.right() - 14.0, rect.center().y), vec2(28.0, 16.0));
    ui.painter().rect_filled(track, 8, if is_on { colors.accent } else { colors.faint_text.gamma_multiply(0.6) });
    if shown.is_mixed {
        ui.painter().rect_filled(Rect::from_center_size(track.center(), vec2(12.0, 3.0)), 2, Color32::WHITE);
    } else {
        ui.painter().circle_filled(track.center() + vec2(if is_on { 6.0 } else { -6.0 }, 0.0), 6.0, Color32::WHITE);
    }
    response.clicked().then_some(!is_on)
}

/// Buttons side by side, each a value with its face and its name. `is_on` says which are pressed.
pub fn segments<T: Clone>(ui: &mut Ui, items: &[(T, &str, &str)], is_on: impl Fn(&T) -> bool) -> Option<T> {
    let (colors, (_, rect)) = (Colors::of(ui), ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT)));
    ui.painter().rect_filled(rect, RADIUS, colors.control);
    let (width, mut chosen) = (rect.width() / items.len() as f32, None);
    for (index, (value, face, name)) in items.iter().enumerate() {
        let own = Rect::from_min_size(rect.min + vec2(index as f32 * width, 0.0), vec2(width, ROW_HEIGHT));
        let (response, is_on) = (ui.interact(own, ui.id().with(name), Sense::click()), is_on(value));
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), is_on, name));
        if is_on || response.hovered() || response.has_focus() {
            ui.painter().rect_filled(own.shrink(1.5), RADIUS - 1, if is_on { colors.selected } else { colors.hover });
        }
        let font = FontId::proportional(if face.is_ascii() { 12.5 } else { 15.0 });
        let ink = if is_on { colors.text } else { colors.weak_text };
        ui.painter().with_clip_rect(own).text(own.center(), Align2::CENTER_CENTER, face, font, ink);
        let response = if face == name { response } else { response.on_hover_text(*name) };
        chosen = chosen.or(response.clicked().then(|| value.clone()));
    }
    chosen
}

/// Buttons that each add something: its value, its word and its name.
pub fn additions<T: Clone>(ui: &mut Ui, items: &[(T, &str, &str)]) -> Option<T> {
    let mut chosen = None;
    cells(ui, items.len(), |ui, index| {
        let (value, word, name) = &items[index];
        let button = button(ui, if items.len() > 4 { "" } else { icons::PLUS }, word);
        widgets::call(&button, name);
        chosen = chosen.take().or(button.clicked().then(|| value.clone()));
    });
    chosen
}

/// [`segments`] of which one at most is pressed.
pub fn one_of<T: Clone + PartialEq>(ui: &mut Ui, items: &[(T, &str, &str)], shown: Shown<T>) -> Option<T> {
    segments(ui, items, |value| shown.common() == Some(value))
}

/// A short list that drops down.
pub fn choice<T: Clone + PartialEq>(ui: &mut Ui, name: &str, items: &[(T, &str)], shown: Shown<T>) -> Option<T> {
    let current = items.iter().find(|item| shown.common() == Some(&item.0)).map_or(shown.absence(), |item| item.1);
    let all = || items.iter().map(|(value, text)| (value.clone(), (*text).to_owned())).collect();
    list(ui, name, current, shown.common(), all)
}

/// A list of any length that drops down. `items` is called only while it is open.
pub fn list<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    text: &str,
    current: Option<&T>,
    items: impl FnOnce() -> Vec<(T, String)>,
) -> Option<T> {
    let caret = RichText::new(icons::CARET_DOWN).size(10.0).weak();
    let button = Button::new(text).right_text(caret).truncate().min_size(vec2(ui.available_width(), ROW_HEIGHT));
    let button = ui.add(button);
    button.widget_info(|| WidgetInfo {
        current_text_value: Some(text.into()),
        ..WidgetInfo::labeled(WidgetType::ComboBox, true, name)
    });
    let popup = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        let (mut items, mut is_entered) = (items(), false);
        let longest = items.iter().map(|item| item.1.chars().count()).max().unwrap_or_default();
        ui.set_width((30.0 + 7.0 * longest as f32).min(320.0).max(button.rect.width() - 10.0));
        let height = items.len().min(SHORT_LIST) as f32 * ROW_HEIGHT;
        if items.len() > SHORT_LIST {
            let query;
            (query, is_entered) = search(ui, &button, "Search");
            items.retain(|item| widgets::is_match(&query, &item.1));
        }
        let mut picked = (is_entered && !items.is_empty()).then_some(0);
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, items.len(), |ui, rows| {
            for index in rows {
                let (value, text) = &items[index];
                picked =
                    picked.or(widgets::list_row(ui, current == Some(value), text.as_str()).clicked().then_some(index));
            }
        });
        picked.map(|index| items.swap_remove(index).0).inspect(|_| ui.close())
    });
    shown?.inner
}

/// The search field of the popup that `opener` opens: what is typed there, and whether Enter was pressed.
fn search(ui: &mut Ui, opener: &Response, hint: &str) -> (String, bool) {
    let id = opener.id.with("query");
    let mut query = ui.data(|data| data.get_temp::<String>(id)).filter(|_| !opener.clicked()).unwrap_or_default();
    let is_entered = !opener.clicked() && ui.input(|input| input.key_pressed(Key::Enter));
    widgets::search_field(ui, &mut query, hint).request_focus();
    ui.data_mut(|data| data.insert_temp(id, query.clone()));
    (query, is_entered)
}

/// Text that is taken when the field is left, unless by Escape.
pub fn text(ui: &mut Ui, name: &str, hint: &str, lines: usize, shown: Shown<String>) -> Option<String> {
    let (id, old) = (ui.id().with(name), shown.common().cloned().unwrap_or_default());
    let is_active = ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id));
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id)).filter(|_| is_active);
    let mut text = typed.unwrap_or_else(|| old.clone());
    let field =
        if lines > 1 { TextEdit::multiline(&mut text).desired_rows(lines) } else { TextEdit::singleline(&mut text) };
    let hint = RichText::new(if shown.is_mixed { MIXED } else { hint }).color(Colors::of(ui).faint_text);
    let field = ui.add(field.id(id).hint_text(hint).margin(Margin::symmetric(8, 4)).desired_width(f32::INFINITY));
    ui.ctx().accesskit_node_builder(field.id, |node| node.set_label(name));
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (field.lost_focus() && text != old && !ui.input(|input| input.key_pressed(Key::Escape))).then_some(text)
}

/// A name at the left, and the control beside it.
pub fn row<T>(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui) -> T) -> T {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let (left, right) = rect.split_left_right_at_x(rect.left() + (rect.width() * 0.34).clamp(48.0, 110.0).round());
    within(ui, left.with_max_x(left.right() - GAP)).add(Label::new(RichText::new(name).weak()).truncate());
    control(&mut within(ui, right))
}

/// A button that fills the width.
pub fn button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    let face = (egui::Atom::grow(), RichText::new(icon).size(13.0), name, egui::Atom::grow());
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(0.0, 2.0));
    let response = ui.add(Button::new(face).gap(3.0).min_size(vec2(ui.available_width(), ROW_HEIGHT)));
    ui.spacing_mut().button_padding = padding;
    widgets::call(&response, name);
    response
}
