//! The transition from one slide into the next.

use std::sync::Arc;

use kinedeck_model::Ticks;
use kinedeck_model::transition::{Effect, Transition};
use kinedeck_picture::kurbo::Size;
use kinedeck_picture::{Color, Frame, Item, Layer, Paint, Picture, Sheet};
use kinedeck_transitions::{Passage, Side};

use crate::compose::BACKDROP_LAYERS;
use crate::playback::Playback;

/// On a slide's clock, before any of its effects.
pub(crate) const BEFORE_START: Ticks = Ticks(-1);

pub struct Entrance {
    passage: Passage,
}

impl Entrance {
    /// `from` is the old slide with the time at which it was left; without one, the new slide comes from black.
    pub(crate) fn new(transition: Option<&Transition>, from: Option<(&Playback, Ticks)>, to: &Playback) -> Self {
        let stage = &to.cast().stage;
        let side = |sheet| Side { sheet, backdrop_layers: BACKDROP_LAYERS };
        let old = from.map_or_else(|| black(stage.size), |(playback, time)| playback.sheet(time));
        let cut = Transition { effect: Effect::Cut, duration: Ticks::ZERO };
        let passage =
            Passage::new(transition.unwrap_or(&cut), side(old), side(to.sheet(BEFORE_START)), stage.slide.id.0);
        Self { passage }
    }

    /// `progress` is 0 to 1.
    pub fn frame(&self, progress: f64) -> Frame {
        self.passage.frame(progress)
    }
}

pub(crate) fn black(size: Size) -> Arc<Sheet> {
    let picture = Picture::new(vec![Item::fill(&size.to_rect(), Paint::Solid(Color::BLACK))]);
    Arc::new(Sheet { size, layers: vec![Layer::new(picture)] })
}
