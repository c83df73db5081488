//! One line of the Outliner.

use std::collections::BTreeSet;

use egui::text::{CCursor, CCursorRange, LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontId, Id, Key, Margin, Rect, Response, Sense, Stroke, TextEdit, TextFormat, Ui, WidgetInfo,
    WidgetType, pos2, vec2,
};
use egui_phosphor::regular as icons;

use super::names;
use super::tree::Row;
use crate::edit::theme::{Colors, RADIUS, ROW_HEIGHT};
use kinedeck::model::ShapeId;

const INDENT: f32 = 14.0;
const BUTTON: f32 = 22.0;
/// Deeper rows indent no further, so that their names still show.
const DEEPEST: usize = 6;

pub struct Look<'a> {
    pub is_selected: bool,
    pub is_locked: bool,
    pub is_closed: bool,
    pub animated: &'a BTreeSet<ShapeId>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Toggle {
    Closed,
    Locked,
    Hidden,
}

/// Where its icon starts.
pub fn indent(depth: usize) -> f32 {
    18.0 + INDENT * depth.min(DEEPEST) as f32
}

pub fn show(ui: &mut Ui, row: &Row, look: &Look) -> (Response, Option<Toggle>) {
    let (colors, shape, name) = (Colors::of(ui), &row.shape, names::label(&row.shape));
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.interact(rect, ui.id().with(shape.id), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::selected(WidgetType::SelectableLabel, true, look.is_selected, &name));
    let is_hovered = response.contains_pointer() && ui.ctx().dragged_id().is_none();
    if look.is_selected || is_hovered {
        ui.painter().rect_filled(rect, RADIUS, if look.is_selected { colors.selected } else { colors.control });
    }
    let (text, weak) =
        if row.is_unseen { (colors.faint_text, colors.faint_text) } else { (colors.text, colors.weak_text) };
    let (left, middle) = (rect.left() + indent(row.depth), rect.center().y);
    let glyph = |x, icon: &str, size, color: Color32| {
        ui.painter().text(pos2(x, middle), Align2::CENTER_CENTER, icon, FontId::proportional(size), color);
    };
    glyph(left + 8.0, names::icon_and_kind(shape).0, 15.0, weak);

    let mut toggled = None;
    let mut button = |toggle: Toggle, x: f32, icon: &str, verb: &str, is_shown: bool| {
        let area = Rect::from_center_size(pos2(x, middle), vec2(BUTTON - 2.0, ROW_HEIGHT));
        let button = ui.interact(area, response.id.with(toggle as u8), Sense::CLICK);
        button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{verb} {name}")));
        if is_shown {
            let size = if toggle == Toggle::Closed { 11.0 } else { 14.0 };
            glyph(x, icon, size, if button.hovered() { colors.text } else { colors.weak_text });
        }
        toggled = toggled.or(button.on_hover_text(verb).clicked().then_some(toggle));
    };
    if !shape.members().is_empty() {
        let (icon, verb) =
            if look.is_closed { (icons::CARET_RIGHT, "Expand") } else { (icons::CARET_DOWN, "Collapse") };
        button(Toggle::Closed, left - 8.0, icon, verb, true);
    }
    let right = rect.right() - 6.0;
    let (icon, verb) = if shape.hidden { (icons::EYE_SLASH, "Show") } else { (icons::EYE, "Hide") };
    button(Toggle::Hidden, right - 0.5 * BUTTON, icon, verb, shape.hidden || is_hovered);
    let (icon, verb) = if look.is_locked { (icons::LOCK_SIMPLE, "Unlock") } else { (icons::LOCK_SIMPLE_OPEN, "Lock") };
    button(Toggle::Locked, right - 1.5 * BUTTON, icon, verb, look.is_locked || is_hovered);

    let buttons = if look.is_locked || is_hovered { 2.0 } else { f32::from(shape.hidden) };
    let mut job = LayoutJob::default();
    job.append(&name, 0.0, TextFormat::simple(FontId::proportional(13.0), text));
    let small = |size, color| TextFormat {
        valign: egui::Align::Center,
        ..TextFormat::simple(FontId::proportional(size), color)
    };
    if look.animated.contains(&shape.id) {
        job.append(icons::SPARKLE, 5.0, small(12.0, colors.motion));
    }
    let excerpt = names::excerpt(shape);
    if excerpt != name {
        job.append(&excerpt, 7.0, small(12.0, if look.is_selected { weak } else { colors.faint_text }));
    }
    job.wrap = TextWrapping::truncate_at_width((right - buttons * BUTTON - left - 22.0).max(0.0));
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(pos2(left + 22.0, middle - galley.size().y / 2.0), galley, text);
    (response, toggled)
}

/// A name that is being typed.
pub struct Renaming {
    pub shape: ShapeId,
    pub name: String,
    has_begun: bool,
}

impl Renaming {
    pub fn new(shape: ShapeId, name: String) -> Self {
        Self { shape, name, has_begun: false }
    }

    /// Over the row in `rect`. Once the typing has ended, says whether the name is to be kept.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, depth: usize) -> Option<bool> {
        let (id, rect) = (Id::new("outliner name"), rect.with_min_x(rect.left() + indent(depth) + 18.0));
        if !std::mem::replace(&mut self.has_begun, true) {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            let end = CCursor::new(self.name.chars().count());
            state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), end)));
            TextEdit::store_state(ui.ctx(), id, state);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = ui.place(rect, TextEdit::singleline(&mut self.name).id(id).margin(Margin::symmetric(4, 3)));
        ui.painter().rect_stroke(rect, RADIUS, Stroke::new(1.0, Colors::of(ui).accent), egui::StrokeKind::Inside);
        (!ui.memory(|memory| memory.has_focus(field.id))).then(|| !ui.input(|input| input.key_pressed(Key::Escape)))
    }
}
