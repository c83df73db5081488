//! The transition from one slide into the next.

use std::sync::Arc;

use kinedeck_model::Ticks;
use kinedeck_model::transition::{Effect, Transition};
use kinedeck_picture::kurbo::Size;
use kinedeck_picture::{Color, Frame, Item, Layer, Paint, Picture, Sheet};
use kinedeck_transitions::{Passage, Side};

use crate::compose::BACKDROP_LAYERS;
use crate::morph::{self, Morph};
use crate::playback::Playback;

/// On a slide's clock, before any of its effects.
pub(crate) const BEFORE_START: Ticks = Ticks(-1);

pub struct Entrance {
    passage: Passage,
    /// Plays in place of `passage`.
    morph: Option<Morph>,
}

impl Entrance {
    /// `from` is the old slide with the time at which it was left; without one, the new slide comes from black.
    pub(crate) fn new(transition: Option<&Transition>, from: Option<(&Playback, Ticks)>, to: &Playback) -> Self {
        let stage = &to.cast().stage;
        let side = |sheet| Side { sheet, backdrop_layers: BACKDROP_LAYERS };
        let old = from.map_or_else(|| black(stage.size), |(playback, time)| playback.sheet(time));
        let cut = Transition { effect: Effect::Cut, duration: Ticks::ZERO };
        let (transition, new) = (transition.unwrap_or(&cut), to.sheet(BEFORE_START));
        let morph = if let (Effect::Morph(unit), Some((from, _))) = (&transition.effect, from) {
            let sides = [(from, &old), (to, &new)];
            Some(Morph::new(*unit, sides.map(|(own, sheet)| morph::Side::new(own.cast().stage.clone(), sheet.clone()))))
        } else {
            None
        };
        Self { passage: Passage::new(transition, side(old), side(new), stage.slide.id.0), morph }
    }

    /// `progress` is 0 to 1.
    pub fn frame(&self, progress: f64) -> Frame {
        self.morph.as_ref().map_or_else(|| self.passage.frame(progress), |morph| morph.frame(progress))
    }
}

pub(crate) fn black(size: Size) -> Arc<Sheet> {
    let picture = Picture::new(vec![Item::fill(&size.to_rect(), Paint::Solid(Color::BLACK))]);
    Arc::new(Sheet { size, layers: vec![Layer::new(picture)] })
}
