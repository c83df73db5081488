//! Finds where a macroblock came from.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::reference::{Reference, Vector};
use crate::tile::{Tile, distance};

/// The best vector so far for one macroblock.
pub struct Search<'a> {
    pub reference: &'a Reference,
    pub source: &'a Tile,
    /// Holds the luma that `vector` predicts.
    pub shown: &'a mut Tile,
    /// Column and row.
    pub place: (usize, usize),
    /// Vectors are written as their difference from this one.
    pub expected: Vector,
    /// The distance that one bit is worth.
    pub bit_cost: u32,
    pub vector: Vector,
    pub cost: u32,
}

/// Roughly what it takes to write `vector`.
#[inline(always)]
pub fn vector_bits(vector: Vector, expected: Vector) -> u32 {
    let bits = |gap: u16| 2 * (2 * u32::from(gap) + 1).ilog2();
    bits(vector.x.abs_diff(expected.x)) + bits(vector.y.abs_diff(expected.y))
}

/// Tells whether `vector` is the new best.
#[simd]
pub fn probe<S: Simd>(simd: S, search: &mut Search, vector: Vector) -> bool {
    if !search.reference.allows(search.place, vector) {
        return false;
    }
    let prediction = search.reference.predict_luma(simd, search.place, vector);
    let cost = distance(&search.source[..16], &prediction) + search.bit_cost * vector_bits(vector, search.expected);
    let is_better = cost < search.cost;
    if is_better {
        (search.vector, search.cost) = (vector, cost);
        search.shown[..16].copy_from_slice(&prediction);
    }
    is_better
}

/// Tries the four vectors that lie `step` quarters from `center`, and tells whether one was better.
fn probe_cross<S: Simd>(simd: S, search: &mut Search, center: Vector, step: i16) -> bool {
    let mut either = |x: i16, y: i16| {
        [1, -1].into_iter().any(|sign| probe(simd, search, Vector { x: center.x + sign * x, y: center.y + sign * y }))
    };
    either(step, 0) | either(0, step)
}

/// Walks downhill in whole pixels, in ever shorter strides.
pub fn roam<S: Simd>(simd: S, search: &mut Search) {
    for step in [32, 16, 8, 4] {
        for _ in 0..4 {
            let whole = Vector { x: (search.vector.x + 2) & !3, y: (search.vector.y + 2) & !3 };
            if !probe_cross(simd, search, whole, step) {
                break;
            }
        }
    }
}

/// Tries half and then quarter pixels.
pub fn polish<S: Simd>(simd: S, search: &mut Search) {
    for step in [2, 1] {
        probe_cross(simd, search, search.vector, step);
    }
}
