//! What the pickers share: a grid of moving tiles to search and choose from, beside a large preview.

mod miniature;

use std::collections::BTreeMap;

use egui::{
    Align, Color32, FontId, Key, Layout, Modifiers, Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    UiBuilder, Vec2, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icons;

pub use self::miniature::{Film, Miniature};
use super::theme::{Colors, strong_font};
use super::widgets::{self, text_within};

pub const WIDTH: f32 = 1000.0;
const SIDE_WIDTH: f32 = 340.0;
const LEAST_TILE_WIDTH: f32 = 112.0;
const GAP: f32 = 10.0;
const FRAMES_A_SECOND: f64 = 30.0;

pub struct Card {
    pub title: String,
    pub summary: String,
    /// Cards of one group are neighbours.
    pub group: &'static str,
    pub tint: Option<Color32>,
}

/// Which tiles move.
#[derive(Clone, Copy)]
pub enum Motion {
    None,
    /// The others show this second of their film.
    UnderPointer(f64),
    All,
}

/// How the tiles look.
pub struct Tiles<'a> {
    /// Width over height.
    pub aspect: f32,
    pub motion: Motion,
    pub make: &'a dyn Fn(usize) -> Miniature,
}

pub struct Gallery {
    pub cards: Vec<Card>,
    pub chosen: usize,
    query: String,
    group: Option<&'static str>,
    /// Only those in sight.
    tiles: BTreeMap<usize, Miniature>,
    /// The chosen tile is to be scrolled into sight.
    reveals: bool,
    /// The tile under the pointer, and since when.
    hovered: Option<(usize, f64)>,
}

/// The two sides of a picker with so many cards.
pub fn split(ui: &mut Ui, cards: usize) -> [Ui; 2] {
    let height = (ui.ctx().content_rect().height() - 150.0).clamp(240.0, if cards > 10 { 580.0 } else { 380.0 });
    let (_, whole) = ui.allocate_space(vec2(ui.available_width(), height));
    let (grid, side) = whole.split_left_right_at_x(whole.right() - SIDE_WIDTH.min(whole.width() * 0.45));
    [grid.with_max_x(grid.right() - 16.0), side].map(|rect| ui.new_child(UiBuilder::new().max_rect(rect)))
}

pub fn aspect(deck: &kinedeck::model::Deck) -> f32 {
    (deck.width.points() / deck.height.points()).clamp(0.3, 5.0) as f32
}

/// Seconds, in whole frames. Asking keeps the window repainting.
fn clock(ui: &Ui) -> f64 {
    ui.ctx().request_repaint_after_secs((1.0 / FRAMES_A_SECOND) as f32);
    (ui.input(|input| input.time) * FRAMES_A_SECOND).floor() / FRAMES_A_SECOND
}

/// The buttons at the foot of a picker's side, from the right.
pub fn footer<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    let rect = ui.max_rect().with_min_y(ui.max_rect().bottom() - super::theme::ROW_HEIGHT);
    content(&mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center))))
}

/// A picker's large preview, which starts again whenever what it shows changes.
#[derive(Default)]
pub struct Preview<T> {
    subject: Option<(T, f64)>,
    miniature: Miniature,
    is_still: bool,
}

impl<T: PartialEq> Preview<T> {
    pub fn still() -> Self {
        Self { subject: None, miniature: Miniature::default(), is_still: true }
    }

    pub fn show<F>(&mut self, ui: &mut Ui, aspect: f32, card: &Card, subject: T, film: impl FnOnce(&T) -> F)
    where
        F: FnOnce() -> Film + Send + 'static,
    {
        let now = if self.is_still { 0.0 } else { clock(ui) };
        self.subject.take_if(|(shown, _)| *shown != subject);
        let (_, since) = self.subject.get_or_insert_with(|| {
            self.miniature.replace(film(&subject));
            (subject, now)
        });
        let width = ui.available_width().min(ui.available_height() * 0.45 * aspect);
        let (_, rect) = ui.allocate_space(vec2(width, width / aspect));
        self.miniature.paint(ui, rect, now - *since);
        ui.add_space(6.0);
        ui.label(RichText::new(&card.title).font(strong_font(15.0)));
        ui.add(egui::Label::new(RichText::new(&card.summary).weak()).truncate());
        ui.add_space(8.0);
    }
}

impl Gallery {
    pub fn new(cards: Vec<Card>, chosen: usize) -> Self {
        Self { cards, chosen, query: String::new(), group: None, tiles: BTreeMap::new(), reveals: true, hovered: None }
    }

    /// Returns whether the chosen card was taken, by a double click or by Enter.
    pub fn show(&mut self, ui: &mut Ui, hint: &str, tiles: &Tiles) -> bool {
        let columns = ((ui.available_width() + GAP) / (LEAST_TILE_WIDTH + GAP)).max(1.0) as usize;
        self.hear_arrows(ui, columns);
        let before = (self.query.clone(), self.group);
        let search = widgets::search_field(ui, &mut self.query, hint);
        let is_entered = search.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) && !egui::Popup::is_any_open(ui.ctx()) {
            search.request_focus();
        }
        if before.0 != self.query {
            self.group = None;
        }
        self.show_groups(ui);
        let rows = self.rows(columns);
        if before != (self.query.clone(), self.group) {
            let query = self.query.trim().to_lowercase();
            let rank = |index: &usize| {
                let title = self.cards[*index].title.to_lowercase();
                (title != query, !title.starts_with(&query), !widgets::is_match(&query, &title))
            };
            self.chosen = rows.iter().flatten().copied().min_by_key(rank).unwrap_or(self.chosen);
            self.reveals = true;
        }
        if rows.is_empty() {
            widgets::empty_state(ui, icons::MAGNIFYING_GLASS, "Nothing has that name");
            return false;
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.show_rows(ui, &rows, columns, tiles)).inner
            || is_entered
    }

    fn rows(&self, columns: usize) -> Vec<Vec<usize>> {
        let fits = |card: &Card| {
            self.group.is_none_or(|group| group == card.group)
                && widgets::is_match(&self.query, &format!("{} {} {}", card.title, card.summary, card.group))
        };
        let found: Vec<_> = (0..self.cards.len()).filter(|index| fits(&self.cards[*index])).collect();
        let groups = found.chunk_by(|a, b| self.cards[*a].group == self.cards[*b].group);
        groups.flat_map(|group| group.chunks(columns)).map(<[_]>::to_vec).collect()
    }

    fn hear_arrows(&mut self, ui: &Ui, columns: usize) {
        let rows = self.rows(columns);
        let place = |(row, own): (usize, &Vec<usize>)| Some((row, own.iter().position(|own| *own == self.chosen)?));
        let Some((row, column)) = rows.iter().enumerate().find_map(place) else { return };
        let pressed = |key| isize::from(ui.ctx().input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let (down, across) =
            (pressed(Key::ArrowDown) - pressed(Key::ArrowUp), pressed(Key::ArrowRight) - pressed(Key::ArrowLeft));
        if (down, across) != (0, 0) {
            let row = row.saturating_add_signed(down).min(rows.len() - 1);
            let place = rows[..row].iter().map(Vec::len).sum::<usize>() + column.min(rows[row].len() - 1);
            self.chosen = rows.concat().get(place.saturating_add_signed(across)).copied().unwrap_or(self.chosen);
            self.reveals = true;
        }
    }

    fn show_groups(&mut self, ui: &mut Ui) {
        let mut groups: Vec<_> = self.cards.iter().map(|card| card.group).collect();
        groups.dedup();
        if groups.len() > 1 {
            ui.add_space(2.0);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.selectable_value(&mut self.group, None, "All");
                groups.into_iter().for_each(|group| _ = ui.selectable_value(&mut self.group, Some(group), group));
            });
        }
    }

    fn show_rows(&mut self, ui: &mut Ui, rows: &[Vec<usize>], columns: usize, tiles: &Tiles) -> bool {
        // The scroll bar takes the last gap, and a chosen tile's outline needs a margin.
        let width = ((ui.available_width() - 3.0) / columns as f32 - GAP).floor();
        let size = vec2(width, (width / tiles.aspect).round());
        let (mut known, mut group, mut is_taken) = (std::mem::take(&mut self.tiles), "", false);
        for row in rows {
            let card = &self.cards[row[0]];
            if std::mem::replace(&mut group, card.group) != card.group {
                ui.add_space(6.0);
                widgets::heading(ui, card.group);
                ui.add_space(2.0);
            }
            let (_, line) = ui.allocate_space(vec2(ui.available_width(), size.y + 28.0));
            if row.contains(&self.chosen) && std::mem::take(&mut self.reveals) {
                ui.scroll_to_rect(line.expand(34.0), None);
            }
            for (column, &index) in row.iter().enumerate().filter(|_| ui.is_rect_visible(line)) {
                let rect = Rect::from_min_size(line.min + vec2(3.0 + column as f32 * (width + GAP), 3.0), size);
                let mut miniature = known.remove(&index).unwrap_or_else(|| (tiles.make)(index));
                is_taken |= self.show_tile(ui, index, rect, &mut miniature, tiles.motion);
                self.tiles.insert(index, miniature);
            }
        }
        is_taken
    }

    fn show_tile(&mut self, ui: &Ui, index: usize, rect: Rect, miniature: &mut Miniature, motion: Motion) -> bool {
        let (card, colors) = (&self.cards[index], Colors::of(ui));
        let caption = Rect::from_min_size(rect.left_bottom() + vec2(1.0, 3.0), vec2(rect.width(), 18.0));
        let response = ui.interact(rect.union(caption), ui.id().with(index), Sense::CLICK);
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, self.chosen == index, &card.title));
        if response.clicked() {
            self.chosen = index;
        }
        self.hovered.take_if(|(own, _)| (*own == index) != response.hovered());
        let time = match motion {
            Motion::None => 0.0,
            Motion::UnderPointer(still) if !response.hovered() => still,
            Motion::UnderPointer(still) => still + clock(ui) - self.hovered.get_or_insert((index, clock(ui))).1,
            Motion::All => clock(ui),
        };
        miniature.paint(ui, rect, time);
        if self.chosen == index || response.hovered() {
            let color = if self.chosen == index { colors.accent } else { colors.weak_text };
            ui.painter().rect_stroke(rect.expand(1.0), 5, Stroke::new(2.0, color), StrokeKind::Outside);
        }
        let mut words = caption;
        if let Some(tint) = card.tint {
            ui.painter().circle_filled(caption.left_center() + Vec2::X * 3.0, 3.0, tint);
            words.min.x += 11.0;
        }
        let color = if self.chosen == index { colors.text } else { colors.weak_text };
        text_within(ui.painter(), words, &card.title, FontId::proportional(12.0), color);
        response.double_clicked()
    }
}
