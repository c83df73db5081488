//! The grid of thumbnails: selecting in it, and reordering by a drag.

use egui::{
    Align2, CursorIcon, FontId, Key, PointerButton, Pos2, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    Vec2, WidgetInfo, WidgetType, pos2, vec2,
};
use egui_phosphor::regular as icons;
use kinedeck::edit::Command;
use kinedeck::model::{Deck, Slide, SlideId};

use super::{Slides, actions, ids, moved};
use crate::edit::gallery::aspect;
use crate::edit::theme::{Colors, strong_font};
use crate::edit::widgets::{menu_groups, menu_item, text_within, title};
use crate::edit::{Document, PanelKind, Workspace};

/// A panel that has room for two such cells shows a grid.
const LEAST_CELL_WIDTH: f32 = 170.0;
/// For the number and the marks.
const GUTTER: f32 = 30.0;
const MARGIN: f32 = 6.0;
const SECTION_HEIGHT: f32 = 24.0;

/// Where everything lies, from the top left of the list.
struct Plan<'a> {
    cells: Vec<Rect>,
    sections: Vec<(Rect, &'a str)>,
    columns: usize,
}

impl<'a> Plan<'a> {
    fn new(deck: &'a Deck, width: f32) -> Self {
        let columns = (width / LEAST_CELL_WIDTH).max(1.0) as usize;
        let cell_width = ((width - MARGIN) / columns as f32).floor();
        let size = vec2(cell_width, ((cell_width - GUTTER - MARGIN).max(8.0) / aspect(deck)).round() + 2.0 * MARGIN);
        let (mut plan, mut place) = (Self { cells: Vec::new(), sections: Vec::new(), columns }, pos2(0.0, 2.0));
        for id in ids(deck) {
            let section = deck.sections.iter().find(|(_, first)| *first == id).filter(|_| deck.sections.len() > 1);
            if place.x > 0.0 && (section.is_some() || place.x + size.x > width) {
                place = pos2(0.0, place.y + size.y);
            }
            if let Some((name, _)) = section {
                plan.sections.push((Rect::from_min_size(place, vec2(width, SECTION_HEIGHT)), name));
                place.y += SECTION_HEIGHT;
            }
            plan.cells.push(Rect::from_min_size(place, size));
            place.x += size.x;
        }
        plan
    }

    /// The index that slides dropped at `point` go in front of, and the line that shows it.
    fn gap_at(&self, point: Pos2) -> Option<(usize, [Pos2; 2])> {
        let cells = self.cells.iter().enumerate();
        let (index, cell) =
            cells.min_by(|a, b| a.1.distance_sq_to_pos(point).total_cmp(&b.1.distance_sq_to_pos(point)))?;
        Some(match (self.columns, point.y > cell.center().y, point.x > cell.center().x) {
            (1, false, _) => (index, [cell.left_top(), cell.right_top()]),
            (1, true, _) => (index + 1, [cell.left_bottom(), cell.right_bottom()]),
            (_, _, false) => (index, [cell.left_top(), cell.left_bottom()].map(|end| end + Vec2::X)),
            (_, _, true) => (index + 1, [cell.right_top(), cell.right_bottom()]),
        })
    }
}

impl Slides {
    /// Goes so many slides on. With `extends`, the selection grows to there.
    pub(super) fn turn(&mut self, document: &mut Document, by: isize, extends: bool) {
        if let Some(index) = document.slide_index() {
            self.go_to(document, index.saturating_add_signed(by).min(document.deck().slides.len() - 1), extends);
        }
    }

    fn go_to(&mut self, document: &mut Document, index: usize, extends: bool) {
        let order: Vec<_> = ids(document.deck()).collect();
        let is_several = document.slide_id().is_some_and(|current| self.picked.contains(&current));
        let anchor = self.picked.first().copied().filter(|_| is_several).or(document.slide_id()).filter(|_| extends);
        let from = order.iter().position(|id| Some(*id) == anchor).unwrap_or(index);
        let mut slides = order[from.min(index)..=from.max(index)].to_vec();
        if index < from {
            slides.reverse();
        }
        self.select(document, slides);
    }

    pub(super) fn show_list(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let deck = workspace.document.committed().clone();
        let plan = Plan::new(&deck, ui.available_width());
        if workspace.has_keys(PanelKind::Slides) {
            let rows = plan.columns as isize;
            let arrows = [(Key::ArrowUp, -rows), (Key::ArrowDown, rows), (Key::ArrowLeft, -1), (Key::ArrowRight, 1)];
            for (_, by) in arrows.into_iter().filter(|(key, _)| ui.input(|input| input.key_pressed(*key))) {
                self.turn(&mut workspace.document, by, ui.input(|input| input.modifiers.shift));
            }
        }
        let before = workspace.document.selection().clone();
        ScrollArea::vertical().auto_shrink(false).animated(false).show(ui, |ui| {
            let height = plan.cells.last().map_or(0.0, |last| last.bottom() + MARGIN);
            let origin = ui.allocate_space(vec2(ui.available_width(), height)).1.min.to_vec2();
            let current = workspace.document.slide_id().zip(workspace.document.slide_index());
            if let Some(cell) = current.filter(|_| self.revealed != current).and_then(|(_, at)| plan.cells.get(at)) {
                ui.scroll_to_rect(cell.translate(origin).expand(MARGIN), None);
            }
            self.revealed = current;

            for (rect, name) in &plan.sections {
                let place = rect.translate(origin + vec2(0.0, 3.0)).shrink2(vec2(10.0, 0.0));
                if ui.is_rect_visible(place) {
                    text_within(ui.painter(), place, name, strong_font(11.5), Colors::of(ui).weak_text);
                }
            }
            let selected = self.selected(&workspace.document);
            for (index, cell) in plan.cells.iter().map(|cell| cell.translate(origin)).enumerate() {
                if ui.is_rect_visible(cell) {
                    self.show_cell(ui, workspace, &deck, index, cell, selected.contains(&deck.slides[index].id()));
                }
            }
            self.follow_drag(ui, workspace, &plan, origin);
        });
        self.thumbnails.tidy(ui);
        if *workspace.document.selection() != before {
            ui.ctx().request_repaint();
        }
    }

    fn show_cell(
        &mut self,
        ui: &Ui,
        workspace: &mut Workspace,
        deck: &Deck,
        index: usize,
        cell: Rect,
        is_selected: bool,
    ) {
        let (id, colors, painter) = (deck.slides[index].id(), Colors::of(ui), ui.painter());
        let response = ui.interact(cell, ui.id().with(id), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, true, is_selected, format!("Slide {}", index + 1))
        });
        let is_current = workspace.document.slide_id() == Some(id);
        if is_selected || (response.hovered() && !self.is_dragging) {
            let fill = if is_selected { colors.selected } else { colors.control };
            painter.rect_filled(cell.shrink2(vec2(0.0, 1.0)).with_min_x(cell.left() + 3.0), 7, fill);
        }
        let picture = cell.shrink(MARGIN).with_min_x(cell.left() + GUTTER);
        self.thumbnails.paint(ui, &workspace.document, index, picture);
        if is_current {
            painter.rect_stroke(picture, 4, Stroke::new(2.0, colors.accent), StrokeKind::Outside);
        }

        // Reading a slide is left to the thread that draws it.
        let slide = deck.slides[index].is_loaded().then(|| deck.slides[index].get());
        let is_leaving = (self.is_dragging && is_selected) || (self.copied.1 && self.copied.0.contains(&id));
        if is_leaving || slide.is_some_and(|slide| slide.hidden) {
            painter.rect_filled(picture, 4, colors.panel.gamma_multiply(0.65));
        }
        let (font, color) =
            if is_selected { (strong_font(11.5), colors.text) } else { (FontId::proportional(11.5), colors.weak_text) };
        let mut place = pos2(cell.left() + GUTTER / 2.0 + 0.5, picture.top() + 8.0);
        painter.text(place, Align2::CENTER_CENTER, index + 1, font, color);
        let marks = slide.map(|slide| marks(slide, &colors)).unwrap_or_default();
        for (icon, color, meaning) in marks {
            place.y += 16.0;
            if place.y < cell.bottom() - 6.0 {
                let rect = painter.text(place, Align2::CENTER_CENTER, icon, FontId::proportional(12.5), color);
                let mark = ui.interact(rect, ui.id().with((id, icon)), Sense::hover());
                mark.widget_info(|| {
                    WidgetInfo::labeled(WidgetType::Label, true, format!("Slide {}: {meaning}", index + 1))
                });
                mark.on_hover_text(meaning);
            }
        }
        self.hear_cell(ui, workspace, (id, index), is_selected, &response);
    }

    fn hear_cell(
        &mut self,
        ui: &Ui,
        workspace: &mut Workspace,
        slide: (SlideId, usize),
        is_selected: bool,
        cell: &Response,
    ) {
        let (document, modifiers) = (&mut workspace.document, ui.input(|input| input.modifiers));
        let is_grabbed = cell.drag_started_by(PointerButton::Primary);
        if cell.clicked() && modifiers.command {
            let mut slides = self.selected(document);
            slides.retain(|own| *own != slide.0);
            slides.extend((!is_selected || slides.is_empty()).then_some(slide.0));
            self.select(document, slides);
        } else if cell.clicked() || ((is_grabbed || cell.secondary_clicked()) && !is_selected) {
            self.go_to(document, slide.1, modifiers.shift);
        }
        self.is_dragging |= is_grabbed;
        if cell.hovered() {
            workspace.hint = "Drag to reorder · Shift-click or Ctrl-click selects several".into();
        }
        cell.context_menu(|ui| {
            let is_hidden = workspace.document.slide().is_some_and(|slide| slide.hidden);
            menu_groups(ui, &actions::MENU[..2], |ui, action| {
                menu_item(ui, workspace, action, is_hidden && std::ptr::eq(action, &actions::HIDE));
            });
        });
    }

    fn follow_drag(&mut self, ui: &Ui, workspace: &mut Workspace, plan: &Plan, origin: Vec2) {
        self.is_dragging &= !ui.input(|input| input.key_pressed(Key::Escape));
        let pointer = ui.ctx().pointer_interact_pos().filter(|_| self.is_dragging);
        self.is_dragging &= ui.input(|input| input.pointer.primary_down());
        // A drop well outside the panel is a change of mind.
        let Some(pointer) = pointer.filter(|at| ui.clip_rect().x_range().expand(60.0).contains(at.x)) else { return };
        let Some((gap, line)) = plan.gap_at(ui.clip_rect().clamp(pointer) - origin) else { return };
        let (document, colors) = (&mut workspace.document, Colors::of(ui));
        let slides = self.selected(document);
        if !self.is_dragging {
            let order: Vec<_> = ids(document.deck()).collect();
            let commands: Vec<Command> = moved(order.clone(), &slides, order.get(gap).copied());
            document.perform(if slides.len() == 1 { "Move a slide" } else { "Move slides" }, commands);
            return ui.ctx().request_repaint();
        }
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        ui.painter().line_segment(line.map(|end| end + origin), Stroke::new(3.0, colors.accent));
        let badge = Rect::from_min_size(pointer + vec2(14.0, 8.0), vec2(44.0, 22.0));
        ui.painter().rect_filled(badge, 11, colors.accent);
        let count = format!("{} {}", icons::CARDS, slides.len());
        ui.painter().text(badge.center(), Align2::CENTER_CENTER, count, strong_font(12.0), egui::Color32::WHITE);

        let beyond = pointer.y - ui.clip_rect().y_range().shrink(28.0).clamp(pointer.y);
        if beyond != 0.0 {
            ui.scroll_with_delta(vec2(0.0, -beyond * 25.0 * ui.input(|input| input.stable_dt.min(0.1))));
            ui.ctx().request_repaint();
        }
    }
}

/// Each with its colour and its meaning.
fn marks(slide: &Slide, colors: &Colors) -> Vec<(&'static str, egui::Color32, String)> {
    let lists = slide.timing.iter().flat_map(|root| &root.children);
    let name =
        |transition: &kinedeck::model::transition::Transition| kinedeck::transitions::name_of(&transition.effect);
    let marks = [
        slide.hidden.then(|| (icons::EYE_SLASH, colors.weak_text, "Hidden".into())),
        slide.transition.as_ref().map(|own| (actions::TRANSITION.icon, colors.accent, title(&name(own)))),
        (lists.flat_map(|list| &list.children).next()).map(|_| (icons::SPARKLE, colors.motion, "Has effects".into())),
        slide
            .advance
            .after
            .map(|after| (icons::TIMER, colors.weak_text, format!("Leaves after {} s", after.seconds()))),
    ];
    marks.into_iter().flatten().collect()
}
