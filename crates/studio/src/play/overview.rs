//! The grid of all slides, a page at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck::Fonts;
use kinedeck::model::{Align, Deck};
use kinedeck_layout::Stage;
use kinedeck_picture::kurbo::{Point, Rect, Size};
use kinedeck_picture::{Layer, Picture};
use rayon::prelude::*;

use crate::label::{ACCENT, DIM, Labels, PANEL, Type, fitted, miniature, onto};

const COLUMNS: usize = 4;
const PAGE: usize = COLUMNS * COLUMNS;

#[derive(Default)]
pub struct Overview {
    /// An index into the deck.
    pub chosen: usize,
    /// Of the page that shows.
    miniatures: BTreeMap<usize, Arc<Picture>>,
}

fn cell(index: usize, view: Size) -> Rect {
    let size = view / COLUMNS as f64;
    Rect::from_origin_size(((index % COLUMNS) as f64 * size.width, (index % PAGE / COLUMNS) as f64 * size.height), size)
}

impl Overview {
    pub fn at(chosen: usize) -> Self {
        Self { chosen, ..Self::default() }
    }

    fn page(&self, deck: &Deck) -> std::ops::Range<usize> {
        let first = self.chosen / PAGE * PAGE;
        first..deck.slides.len().min(first + PAGE)
    }

    pub fn step(&mut self, columns: isize, rows: isize, deck: &Deck) {
        let chosen = self.chosen.saturating_add_signed(columns.saturating_add(rows * COLUMNS as isize));
        self.chosen = chosen.min(deck.slides.len().saturating_sub(1));
    }

    pub fn turn_page(&mut self, pages: isize, deck: &Deck) {
        self.step(pages * PAGE as isize, 0, deck);
    }

    pub fn slide_at(&self, point: Point, view: Size, deck: &Deck) -> Option<usize> {
        self.page(deck).find(|index| cell(*index, view).contains(point))
    }

    pub fn layers(&mut self, view: Size, deck: &Deck, fonts: &Arc<Fonts>, labels: &mut Labels) -> Vec<Layer> {
        let (page, slide) = (self.page(deck), Size::new(deck.width.points(), deck.height.points()));
        if !self.miniatures.contains_key(&page.start) {
            self.miniatures =
                page.into_par_iter().map(|index| (index, miniature(&Stage::new(deck, index, fonts).sheet()))).collect();
        }
        let (mut layers, unit) = (vec![labels.fill(view.to_rect(), PANEL)], view.height / 100.0);
        for (&index, picture) in &self.miniatures {
            let (cell, is_chosen) = (cell(index, view), index == self.chosen);
            let area = fitted(slide, Rect { y1: cell.y1 - 2.5 * unit, ..cell }.inset(-1.5 * unit));
            layers.extend(is_chosen.then(|| labels.fill(area.inset(0.6 * unit), ACCENT)));
            let opacity = if deck.slides[index].get().hidden { 0.35 } else { 1.0 };
            layers.push(Layer { opacity, ..Layer::placed(picture.clone(), onto(slide, area)) });
            let look = Type::new(2.4 * unit, if is_chosen { ACCENT } else { DIM }).aligned(Align::Center);
            layers.push(labels.text(&(index + 1).to_string(), Rect { y0: area.y1 + 0.3 * unit, ..cell }, look));
        }
        layers
    }
}
