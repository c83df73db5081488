//! Fades. While one picture turns into another, each sample moves along a line, so the next frame lies on the line
//! from the anchor through the frame before, a little further on. One weight then predicts the whole frame, whatever
//! is fading into whatever else, and no frame has to be decoded ahead of its time.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::headers::WEIGHT_BITS;
use crate::history::History;
use crate::tile::{Tile, narrow, squared_error, widen};

const ONE: i16 = 1 << WEIGHT_BITS;
/// How many macroblocks are looked at to find the weight.
const SAMPLES: usize = 160;

#[inline(always)]
pub fn predict<S: Simd>(simd: S, previous: &Tile, anchor: &Tile, weight: i16) -> Tile {
    let mut tile = [[0; 16]; 24];
    for (row, (previous, anchor)) in tile.iter_mut().zip(previous.iter().zip(anchor)) {
        let sum = widen(simd, previous) * weight + widen(simd, anchor) * (ONE - weight);
        *row = narrow((sum + ONE / 2) >> WEIGHT_BITS);
    }
    tile
}

/// Squared distances between three frames, from which a least-squares line follows.
#[derive(Default)]
struct Triangle {
    anchor_to_previous: f64,
    anchor_to_current: f64,
    previous_to_current: f64,
}

impl Triangle {
    #[inline(always)]
    fn add(&mut self, past: &History, index: usize, current: &Tile) {
        self.anchor_to_previous += f64::from(squared_error(past.anchor(index), past.previous(index)));
        self.anchor_to_current += f64::from(squared_error(past.anchor(index), current));
        self.previous_to_current += f64::from(squared_error(past.previous(index), current));
    }

    fn weight(&self) -> f64 {
        (self.anchor_to_previous + self.anchor_to_current - self.previous_to_current)
            / (2.0 * self.anchor_to_previous.max(1.0))
    }

    /// What the line leaves unexplained.
    fn error(&self) -> f64 {
        self.anchor_to_current - self.weight() * self.weight() * self.anchor_to_previous
    }
}

/// The weight of the frame before, if the frame in the making goes on with a fade.
#[simd]
pub fn detect<S: Simd>(_simd: S, sources: &History, decoded: &History, count: usize) -> Option<i16> {
    let involved: Vec<_> =
        (0..count).filter(|&index| sources.is_new(index) || sources.has_left_anchor(index)).collect();
    // The clean sources tell whether it is a fade; the weight must suit what the decoder has.
    let (mut clean, mut coded, mut samples) = (Triangle::default(), Triangle::default(), 0.0);
    for &index in involved.iter().step_by((involved.len() / SAMPLES) | 1) {
        clean.add(sources, index, sources.current(index));
        coded.add(decoded, index, sources.current(index));
        samples += size_of::<Tile>() as f64;
    }
    let rounding_noise = (0.3 * samples).min(0.02 * clean.anchor_to_previous);
    let is_fade = clean.weight() > 1.0 && clean.error() < 0.3 * clean.previous_to_current + rounding_noise;
    is_fade.then(|| ((coded.weight() * f64::from(ONE)).round() as i16).clamp(ONE, 2 * ONE - 1))
}
