//! Codes what a prediction misses. Each method takes the prediction, and leaves in its place what a decoder will show.

use fearless_simd::i16x16;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::cavlc::Levels;
use crate::tile::{BLOCKS, LUMA_BLOCKS, Row, Tile, block, set_block};
use crate::transform::{Quantizer, forward, inverse, scan};

/// The luma blocks of each 8x8 quarter, in the order of the stream.
pub const QUARTERS: [[usize; 4]; 4] = [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]];
/// Likewise for blue and red.
pub const CHROMA_PLANES: [[usize; 4]; 2] = [[16, 17, 20, 21], [18, 19, 22, 23]];

#[derive(Default)]
pub struct Residual {
    pub blocks: [Levels; BLOCKS],
    /// Only for macroblocks that are predicted whole from their edges.
    pub luma_dc: Levels,
    pub chroma_dc: [Levels; 2],
}

impl Residual {
    pub fn clear_luma(&mut self) {
        self.blocks[..LUMA_BLOCKS].iter_mut().for_each(|levels| levels.mask = 0);
        self.luma_dc.mask = 0;
    }

    pub fn clear_chroma(&mut self) {
        self.blocks[LUMA_BLOCKS..].iter_mut().chain(&mut self.chroma_dc).for_each(|levels| levels.mask = 0);
    }

    /// `coded_block_pattern`: a bit for each luma quarter with levels, plus 16 for chroma DC alone or 32 for more.
    #[inline(always)]
    pub fn pattern(&self) -> u8 {
        let any = |blocks: &[usize]| blocks.iter().fold(0, |mask, &index| mask | self.blocks[index].mask) != 0;
        let luma = QUARTERS.iter().rev().fold(0, |pattern, quarter| pattern << 1 | u8::from(any(quarter)));
        let has_dc = self.chroma_dc[0].mask | self.chroma_dc[1].mask != 0;
        luma | if any(CHROMA_PLANES.as_flattened()) { 32 } else { 16 * u8::from(has_dc) }
    }

    #[inline(always)]
    pub fn code_block<S: Simd>(&mut self, simd: S, quantizer: &Quantizer, index: usize, source: &Row, shown: &mut Row) {
        let levels = quantizer.quantize(forward(simd, source, shown));
        self.blocks[index] = scan(levels);
        if self.blocks[index].mask != 0 {
            *shown = inverse(quantizer.restore(levels), shown);
        }
    }

    /// Drops the quarters whose levels add up to less than `least`.
    #[inline(always)]
    pub fn code_luma<S: Simd>(&mut self, simd: S, quantizer: &Quantizer, least: i16, source: &Tile, shown: &mut Tile) {
        for quarter in QUARTERS {
            let mut levels = [i16x16::splat(simd, 0); 4];
            for (levels, index) in levels.iter_mut().zip(quarter) {
                *levels = quantizer.quantize(forward(simd, &block(source, index), &block(shown, index)));
            }
            let is_kept = weight(&levels) >= least;
            for (levels, index) in levels.into_iter().zip(quarter) {
                self.blocks[index].mask = 0;
                if is_kept {
                    self.blocks[index] = scan(levels);
                    set_block(shown, index, inverse(quantizer.restore(levels), &block(shown, index)));
                }
            }
        }
    }

    #[inline(always)]
    pub fn code_luma_with_dc<S: Simd>(&mut self, simd: S, quantizer: &Quantizer, source: &Tile, shown: &mut Tile) {
        let (mut levels, mut dc) = ([i16x16::splat(simd, 0); LUMA_BLOCKS], [0; LUMA_BLOCKS]);
        for index in 0..LUMA_BLOCKS {
            (dc[index], levels[index]) = split_dc(simd, quantizer, index, source, shown);
        }
        self.luma_dc = quantizer.code_luma_dc(simd, &mut dc);
        for index in 0..LUMA_BLOCKS {
            self.join_dc(quantizer, index, dc[index], levels[index], shown);
        }
    }

    /// Keeps only the DC of a plane whose other levels add up to less than `least`.
    #[inline(always)]
    pub fn code_chroma<S: Simd>(
        &mut self,
        simd: S,
        quantizer: &Quantizer,
        least: i16,
        source: &Tile,
        shown: &mut Tile,
    ) {
        if source[16..] == shown[16..] {
            self.clear_chroma();
        } else {
            code_chroma_planes(simd, self, quantizer, least, source, shown);
        }
    }

    #[inline(always)]
    fn join_dc<S: Simd>(&mut self, quantizer: &Quantizer, index: usize, dc: i16, levels: i16x16<S>, shown: &mut Tile) {
        self.blocks[index] = scan(levels);
        if dc != 0 || self.blocks[index].mask != 0 {
            let coefficients = quantizer.restore(levels) | (dc_place(levels.token()) & dc);
            set_block(shown, index, inverse(coefficients, &block(shown, index)));
        }
    }
}

#[simd]
fn code_chroma_planes<S: Simd>(
    simd: S,
    residual: &mut Residual,
    quantizer: &Quantizer,
    least: i16,
    source: &Tile,
    shown: &mut Tile,
) {
    for (plane, blocks) in CHROMA_PLANES.into_iter().enumerate() {
        let nothing = [i16x16::splat(simd, 0); 4];
        let (mut levels, mut dc) = (nothing, [0; 4]);
        for at in 0..4 {
            (dc[at], levels[at]) = split_dc(simd, quantizer, blocks[at], source, shown);
        }
        if weight(&levels) < least {
            levels = nothing;
        }
        residual.chroma_dc[plane] = quantizer.code_chroma_dc(&mut dc);
        for at in 0..4 {
            residual.join_dc(quantizer, blocks[at], dc[at], levels[at], shown);
        }
    }
}

#[inline(always)]
fn dc_place<S: Simd>(simd: S) -> i16x16<S> {
    i16x16::load_array(simd, [-1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
}

/// A block's DC coefficient, and its other levels.
#[inline(always)]
fn split_dc<S: Simd>(simd: S, quantizer: &Quantizer, index: usize, source: &Tile, shown: &Tile) -> (i16, i16x16<S>) {
    let coefficients = forward(simd, &block(source, index), &block(shown, index));
    (coefficients[0], quantizer.quantize(coefficients) & !dc_place(simd))
}

/// How much four blocks of levels matter. A DC level counts twice: it is cheap, and its absence shows as a patch.
#[inline(always)]
fn weight<S: Simd>([a, b, c, d]: &[i16x16<S>; 4]) -> i16 {
    let sizes = (a.abs() + b.abs() + c.abs() + d.abs()).min(255);
    sizes.reduce_sum() + sizes[0]
}
