//! Fills one strip of the frame: which samples each polygon covers, which are nearest, and their average.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};
use kinedeck_picture::glam::Vec2;

use super::facet::{Batch, Edge, Facet};
use super::flat::{self, Label};
use super::shade::{BLACK, Channels, Shader, Spot, over};

/// The side of a block, whose pixels are the sixteen lanes of a vector.
pub const SIDE: usize = 4;
/// The standard pattern of GPUs, from a pixel's centre.
const SAMPLES: [Vec2; 4] =
    [Vec2::new(-0.125, -0.375), Vec2::new(0.375, -0.125), Vec2::new(-0.375, 0.125), Vec2::new(0.125, 0.375)];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes<T>([T; 16]);

/// Most blocks meet no edge, so their other samples and their depths are only written when needed.
#[derive(Clone, Copy, Default)]
struct State {
    /// Otherwise the first sample stands for all four.
    split: bool,
    has_depth: bool,
}

pub struct Strip {
    width: usize,
    states: Vec<State>,
    first_samples: Vec<Lanes<u32>>,
    other_samples: Vec<[Lanes<u32>; 3]>,
    depths: Vec<[Lanes<f32>; 4]>,
    /// Those of the current polygon that reach into the strip.
    edges: Vec<Edge>,
    labels: Vec<Label>,
}

type Coverage<S> = [mask32x16<S>; 4];

impl Strip {
    pub fn new(width: usize) -> Self {
        let blocks = width.div_ceil(SIDE);
        Self {
            width,
            states: vec![State::default(); blocks],
            first_samples: vec![Lanes([0; 16]); blocks],
            other_samples: vec![[Lanes([0; 16]); 3]; blocks],
            depths: vec![[Lanes([0.0; 16]); 4]; blocks],
            edges: Vec::new(),
            labels: vec![flat::UNKNOWN; blocks],
        }
    }

    /// Draws the blocks from the first to the last that differs from its label in `shown`, and tells which they are.
    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        top: usize,
        facets: &[(&Batch, &Facet)],
        shown: &mut [Label],
        rows: &mut [[u8; 4]],
    ) -> Range<usize> {
        let all_cover = self.label(top, facets);
        if all_cover && let Some(blocks) = flat::cross_fade(simd, top, self.width, facets, shown, rows) {
            return blocks;
        }
        let differs = |(now, shown): (&Label, &Label)| *now == flat::UNKNOWN || now != shown;
        let Some(first) = self.labels.iter().zip(&*shown).position(differs) else { return 0..0 };
        let blocks = first..self.labels.iter().zip(&*shown).rposition(differs).unwrap_or(first) + 1;
        shown.copy_from_slice(&self.labels);
        if !(all_cover && flat::blend(simd, top * self.width, facets, rows)) {
            self.states[blocks.clone()].fill(State::default());
            self.first_samples[blocks.clone()].fill(Lanes([BLACK; 16]));
            for (batch, facet) in facets {
                self.fill(simd, top, batch, facet, &blocks);
            }
            self.resolve(simd, rows, blocks.clone());
        }
        blocks
    }

    /// Labels the blocks, and tells whether all polygons are flat and cover all of them.
    #[inline(always)]
    fn label(&mut self, top: usize, facets: &[(&Batch, &Facet)]) -> bool {
        self.labels.fill(flat::UNKNOWN);
        if facets.len() > flat::MOST_FACETS || !facets.iter().all(flat::is_flat) {
            return false;
        }
        let mut all_cover = true;
        for (batch, facet) in facets {
            let (touched, covered) = self.span(top as f32, facet, &batch.edges[facet.edges.clone()]);
            all_cover &= covered.len() == self.labels.len();
            let covered = covered.start.max(touched.start)..covered.end.min(touched.end);
            self.labels.get_mut(touched).unwrap_or_default().fill(flat::UNKNOWN);
            self.labels.get_mut(covered).unwrap_or_default().fill(flat::label(batch, facet));
        }
        all_cover
    }

    /// Picks the polygon's edges, and returns the blocks that it touches and those that it covers.
    #[inline(always)]
    fn span(&mut self, top: f32, facet: &Facet, edges: &[Edge]) -> (Range<usize>, Range<usize>) {
        let bottom = top + SIDE as f32;
        let (mut touched, mut covered) = ((f32::MAX, f32::MIN), (f32::MIN, f32::MAX));
        self.edges.clear();
        for edge in edges.iter().filter(|edge| edge.start.y < bottom && edge.bottom > top) {
            self.edges.push(*edge);
            if edge.normal.x == 0.0 {
                continue;
            }
            let upper = edge.start.x + edge.lean * (top.max(edge.start.y) - edge.start.y);
            let lower = edge.start.x + edge.lean * (bottom.min(edge.bottom) - edge.start.y);
            let (left, right) = if upper < lower { (upper, lower) } else { (lower, upper) };
            touched = (touched.0.min(left), touched.1.max(right));
            if edge.normal.x > 0.0 {
                covered.0 = covered.0.max(right);
            } else {
                covered.1 = covered.1.min(left);
            }
        }
        let down = |x: f32| ((x / SIDE as f32) as usize).min(self.states.len());
        let up = |x: f32| ((x / SIDE as f32).ceil() as usize).min(self.states.len());
        let spans_strip = facet.top <= top && facet.bottom >= bottom;
        (down(touched.0)..up(touched.1), if spans_strip { up(covered.0)..down(covered.1) } else { 0..0 })
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, top: usize, batch: &Batch, facet: &Facet, blocks: &Range<usize>) {
        let (touched, covered) = self.span(top as f32, facet, &batch.edges[facet.edges.clone()]);
        let mut shader = Shader::new(simd, batch, facet);
        for block in touched.start.max(blocks.start)..touched.end.min(blocks.end) {
            let spot = Spot::new(simd, block * SIDE, top);
            let mut whole = covered.contains(&block);
            let mut coverage = if whole { [mask32x16::splat(simd, true); 4] } else { self.coverage(simd, &spot) };
            if batch.solid {
                self.test_depth(simd, block, facet, &spot, &mut coverage);
            }
            if batch.solid || !whole {
                let [a, b, c, d] = coverage;
                if (a | b | c | d).all_false() {
                    continue;
                }
                whole = (a & b & c & d).all_true();
            }
            let color = shader.shade(&spot);
            if whole {
                self.cover(simd, block, color);
            } else {
                self.cover_partly(simd, block, color, coverage);
            }
        }
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, simd: S, spot: &Spot<S>) -> Coverage<S> {
        let mut coverage = [mask32x16::splat(simd, true); 4];
        for edge in &self.edges {
            let distance = (spot.x - edge.start.x).mul_add(edge.normal.x, (spot.y - edge.start.y) * edge.normal.y);
            for (inside, sample) in coverage.iter_mut().zip(SAMPLES) {
                *inside &= (distance + edge.normal.dot(sample)).simd_gt(edge.threshold);
            }
        }
        coverage
    }

    #[inline(always)]
    fn test_depth<S: Simd>(
        &mut self,
        simd: S,
        block: usize,
        facet: &Facet,
        spot: &Spot<S>,
        coverage: &mut Coverage<S>,
    ) {
        let nearness = spot.value(facet.nearness, facet.origin);
        let has_depth = std::mem::replace(&mut self.states[block].has_depth, true);
        for ((stored, inside), sample) in self.depths[block].iter_mut().zip(coverage).zip(SAMPLES) {
            let own = nearness + facet.nearness.slope.dot(sample);
            let before = if has_depth { f32x16::load_array_ref(simd, &stored.0) } else { f32x16::splat(simd, 0.0) };
            *inside &= own.simd_ge(before);
            inside.select(own, before).store_array(&mut stored.0);
        }
    }

    #[inline(always)]
    fn cover<S: Simd>(&mut self, simd: S, block: usize, color: u32x16<S>) {
        let first = &mut self.first_samples[block].0;
        if color.simd_ge(BLACK).all_true() {
            color.store_array(first);
            self.states[block].split = false;
            return;
        }
        over(color, u32x16::load_array_ref(simd, first)).store_array(first);
        if self.states[block].split {
            for sample in &mut self.other_samples[block] {
                over(color, u32x16::load_array_ref(simd, &sample.0)).store_array(&mut sample.0);
            }
        }
    }

    #[inline(always)]
    fn cover_partly<S: Simd>(&mut self, simd: S, block: usize, color: u32x16<S>, coverage: Coverage<S>) {
        let (first, others) = (&mut self.first_samples[block], &mut self.other_samples[block]);
        if !std::mem::replace(&mut self.states[block].split, true) {
            *others = [*first; 3];
        }
        let opaque = color.simd_ge(BLACK).all_true();
        let [second, third, fourth] = others;
        for (sample, inside) in [first, second, third, fourth].into_iter().zip(coverage) {
            let before = u32x16::load_array_ref(simd, &sample.0);
            inside.select(if opaque { color } else { over(color, before) }, before).store_array(&mut sample.0);
        }
    }

    #[inline(always)]
    fn resolve<S: Simd>(&mut self, simd: S, rows: &mut [[u8; 4]], blocks: Range<usize>) {
        let samples = &mut self.first_samples[blocks.clone()];
        let others = self.other_samples[blocks.clone()].iter().zip(&self.states[blocks.clone()]);
        for (first, (others, state)) in samples.iter_mut().zip(others) {
            if state.split {
                let mut sum = Channels::new(u32x16::load_array_ref(simd, &first.0));
                for sample in others {
                    sum = sum.plus(Channels::new(u32x16::load_array_ref(simd, &sample.0)));
                }
                sum.halved(2).packed().store_array(&mut first.0);
            }
        }
        for (index, row) in rows.chunks_exact_mut(self.width).enumerate().take(SIDE) {
            let part =
                |block: &Lanes<u32>| block.0.as_chunks::<SIDE>().0[index].map(|pixel| (pixel | BLACK).to_le_bytes());
            let (whole, rest) = row[blocks.start * SIDE..].as_chunks_mut::<SIDE>();
            for (pixels, block) in whole.iter_mut().zip(&*samples) {
                *pixels = part(block);
            }
            if let Some(block) = samples.get(whole.len()) {
                rest.copy_from_slice(&part(block)[..rest.len()]);
            }
        }
    }
}
