//! What a deck needs before it is written as ODP that takes fonts or drawing, which the writer has neither of.

mod fills;
mod stand_ins;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use kinedeck_export::SlideWarning;
use kinedeck_layout::Fonts;
use kinedeck_model::{Deck, Page, Slide, SlideCell, Warning};
use rayon::prelude::*;

use self::fills::Painter;
use self::stand_ins::StandIns;

/// Of a PowerPoint deck.
pub fn prepared(deck: &Deck, fonts: &Arc<Fonts>) -> Deck {
    let painter = Painter { deck, fonts: &|| fonts.clone(), painted: Mutex::default() };
    let page = |page: &Page, index: usize| {
        let (mut page, slide) = (page.clone(), deck.slides[index].get());
        let warnings = StandIns::new(deck, index, fonts).add_to(&mut page.shapes);
        let mut page = kinedeck_layout::restate(&page, deck, index, fonts);
        painter.page(&mut page, &slide.page);
        (page, warnings)
    };
    let mut layouts = HashMap::new();
    for (index, cell) in deck.slides.iter().enumerate() {
        if let Some(layout) = &cell.get().page.parent {
            layouts.entry(layout.origin).or_insert_with(|| template(layout, &|own| page(own, index).0));
        }
    }
    let slide = |(index, cell): (usize, &Arc<SlideCell>)| {
        let (mut page, warnings) = page(&cell.get().page, index);
        page.parent = page.parent.and_then(|layout| layouts.get(&layout.origin).cloned());
        let warnings = [cell.get().warnings.clone(), warnings].concat();
        SlideCell::loaded(Slide { page, warnings, ..Slide::clone(cell.get()) })
    };
    Deck { slides: deck.slides.par_iter().enumerate().map(slide).collect(), ..deck.clone() }
}

/// A layout and its master.
fn template(page: &Page, prepare: &dyn Fn(&Page) -> Page) -> Arc<Page> {
    let mut prepared = prepare(page);
    // What placeholders hand down stays as it is, so that slides differ from it no more than they did.
    for old in page.shapes.iter().filter(|old| old.placeholder.is_some()) {
        prepared.shapes.iter_mut().filter(|new| new.id == old.id).for_each(|new| new.clone_from(old));
    }
    prepared.parent = page.parent.as_ref().map(|master| template(master, prepare));
    Arc::new(prepared)
}

/// Of an edited ODP, whose slides that are still those of `saved` are left unread.
pub fn with_fills_cropped(
    deck: &Deck,
    saved: &Deck,
    fonts: &(dyn Fn() -> Arc<Fonts> + Sync),
    losses: &mut Vec<SlideWarning>,
) -> Deck {
    let (painter, mut prepared) = (Painter { deck, fonts, painted: Mutex::default() }, deck.clone());
    let untouched: HashMap<_, _> = saved.slides.iter().map(|cell| (cell.id(), cell)).collect();
    for (cell, number) in prepared.slides.iter_mut().zip(1..) {
        if untouched.get(&cell.id()).is_some_and(|old| Arc::ptr_eq(old, cell)) {
            continue;
        }
        let mut slide = Slide::clone(cell.get());
        if painter.page(&mut slide.page, &cell.get().page) {
            let message = "a picture that fills a shape is saved as it shows, without what was cropped from it";
            losses.push(SlideWarning {
                slide: Some(number),
                warning: Warning::approximated("picture-fill-crop", message),
            });
            *cell = SlideCell::loaded(slide);
        }
    }
    prepared
}
