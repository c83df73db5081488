//! Stage 3: brings all that is derived up to date, on the slides that the update changed and on no others.

mod autofit;
mod connectors;
mod instruments;
mod physics;
mod schedule;

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_model::{Deck, Shape, ShapeId, Slide, SlideCell, all_shapes};

use crate::change::touched_slides;
use crate::{FontSupply, Refusal, SlideChange};

/// The slide that is being brought up to date. `deck.slides[index]` is always its latest state.
struct Work<'a> {
    deck: &'a mut Arc<Deck>,
    index: usize,
    /// The slide before the update; for a copy, its original.
    old: &'a Slide,
    fonts: &'a FontSupply,
}

impl<'a> Work<'a> {
    fn old_shapes(&self) -> BTreeMap<ShapeId, &'a Arc<Shape>> {
        all_shapes(&self.old.page.shapes).map(|shape| (shape.id, shape)).collect()
    }

    fn slide(&self) -> Arc<Slide> {
        self.deck.slides[self.index].get().clone()
    }

    fn store(&mut self, slide: Slide) {
        Arc::make_mut(self.deck).slides[self.index] = SlideCell::loaded(slide);
    }
}

pub fn interpolate(old: &Deck, updated: &Arc<Deck>, fonts: &FontSupply) -> Result<Arc<Deck>, Refusal> {
    derive(old, updated, fonts, physics::settle)
}

/// All but the simulation, which alone can be slow. Effects that run until rest keep their durations.
pub fn sketch(old: &Deck, updated: &Arc<Deck>, fonts: &FontSupply) -> Result<Arc<Deck>, Refusal> {
    derive(old, updated, fonts, |_| {})
}

fn derive(old: &Deck, updated: &Arc<Deck>, fonts: &FontSupply, settle: fn(&mut Work)) -> Result<Arc<Deck>, Refusal> {
    let mut deck = updated.clone();
    let blank = Slide::default();
    for (before, index) in touched_slides(old, updated).0 {
        let slide = updated.slides[index].get();
        let old = before.map(|cell| cell.get()).or_else(|| original_of(slide, old)).map_or(&blank, Arc::as_ref);
        if SlideChange::between(old, slide).is_none() {
            // Sharing it again keeps it out of every later difference, and out of the save.
            Arc::make_mut(&mut deck).slides[index] = before.unwrap_or(&updated.slides[index]).clone();
            continue;
        }
        let work = &mut Work { deck: &mut deck, index, old, fonts };
        autofit::refit(work);
        instruments::keep_links(work)?;
        instruments::time_flights(work);
        schedule::reflow(work);
        settle(work);
    }
    Ok(deck)
}

fn original_of<'a>(copy: &Slide, deck: &'a Deck) -> Option<&'a Arc<Slide>> {
    copy.page.origin?;
    let mut loaded = deck.slides.iter().filter(|cell| cell.is_loaded()).map(|cell| cell.get());
    loaded.find(|slide| slide.page.origin == copy.page.origin)
}
