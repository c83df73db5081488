//! Predicts and codes luma one 4x4 block at a time (8.3.1), which is what text needs.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use fearless_simd_macros::simd;

use crate::intra::{Around, mean};
use crate::residual::Residual;
use crate::tile::{Row, Tile, average, block, distance};
use crate::transform::Quantizer;

pub const MEAN_MODE: u8 = 2;

/// The mode of each block, and the mode that its neighbours suggest.
#[derive(Clone, Copy, Default)]
pub struct Modes {
    pub chosen: [u8; 16],
    pub expected: [u8; 16],
}

pub struct Trial<'a> {
    pub around: &'a Around<'a>,
    /// The modes of the macroblocks to the left and above.
    pub left_modes: &'a [u8; 16],
    pub above_modes: &'a [u8; 16],
    pub quantizer: &'a Quantizer,
    /// The distance that one bit is worth.
    pub bit_cost: u32,
    /// The trial is given up at this cost.
    pub budget: u32,
}

// A block's edge is one vector: its left column from the bottom up in places 1 to 4, the corner in 5, and eight
// samples above in 6 to 13. The ends repeat. Each directional mode then only picks from the edge itself (vertical and
// horizontal), or from its means of two (0 to 15) and of three (16 to 31).
const fn pick(mode: usize, x: u8, y: u8) -> u8 {
    const THREE: u8 = 16;
    match mode {
        0 => 6 + x,
        1 => 4 - y,
        3 => THREE + 7 + x + y,
        4 => THREE + 5 + x - y,
        5 if 2 * x + 1 < y => THREE + 6 - y,
        5 => THREE * (y % 2) + 5 + x - y / 2,
        6 if 2 * y + 1 < x => THREE + 4 + x,
        6 => (THREE + 1) * (x % 2) + 4 + x / 2 - y,
        7 => (THREE + 1) * (y % 2) + 6 + x + y / 2,
        8 if x + 2 * y <= 5 => THREE * (x % 2) + 3 - y - x / 2,
        _ => 0,
    }
}

const PICKS: [Row; 9] = {
    let (mut picks, mut at) = ([[0; 16]; 9], 0);
    while at < 9 * 16 {
        picks[at / 16][at % 16] = pick(at / 16, at as u8 % 4, at as u8 / 4 % 4);
        at += 1;
    }
    picks
};

/// A bit for each mode that needs the left edge, and the one above.
const NEED_LEFT: u32 = 0b1_0111_0010;
const NEED_ABOVE: u32 = 0b0_1111_1001;
/// A bit for each block whose neighbour above and to the right comes later in the stream.
const NO_ABOVE_RIGHT: u32 = 0b1010_1000_1010_0000;

#[inline(always)]
fn predictions<S: Simd>(edge: u8x16<S>, mean: u8) -> [Row; 9] {
    let simd = edge.token();
    let (before, after) = (edge.slide::<15>(edge), edge.slide::<1>(edge));
    let twos = average(edge, after);
    let threes = average((before & after) + ((before ^ after) >> 1), edge);
    let mut all = [[mean; 16]; 9];
    for mode in [0, 1] {
        all[mode] = *edge.swizzle_dyn(u8x16::load_array(simd, PICKS[mode]));
    }
    for mode in 3..9 {
        all[mode] = *twos.concat_swizzle_dyn(threes, u8x16::load_array(simd, PICKS[mode]));
    }
    all
}

/// Codes the luma of `source` into `residual` and `shown`. If that goes over budget, only `residual` is spoilt.
#[simd]
pub fn code<S: Simd>(
    simd: S,
    trial: &Trial,
    source: &Tile,
    residual: &mut Residual,
    shown: &mut Tile,
) -> Option<Modes> {
    let around = trial.around;
    let quads = |row: &Row| bytemuck::cast::<_, [[u8; 4]; 4]>(*row).map(u32::from_le_bytes);
    // The last row of the blocks above, with one more block to the right.
    let mut above_rows = [0; 5];
    above_rows[..4].copy_from_slice(&around.above.map_or([0; 4], |tile| quads(&tile[15])));
    above_rows[4] = around.above_right.map_or(0, |tile| quads(&tile[15])[0]);
    let no_above_right = NO_ABOVE_RIGHT | u32::from(around.above_right.is_none()) << 3;

    let (mut modes, mut blocks, mut cost) = (Modes::default(), [[0; 16]; 16], 0);
    let mut left_corner = around.above_left.map_or(0, |tile| tile[15][15]);
    for y in 0..4 {
        let mut left = around.left.map_or([0; 4], |tile| std::array::from_fn(|row| tile[4 * y + row][15]));
        let mut corner = std::mem::replace(&mut left_corner, left[3]);
        for x in 0..4 {
            let index = 4 * y + x;
            let (has_left, has_above) = (x > 0 || around.left.is_some(), y > 0 || around.above.is_some());
            let above = above_rows[x].to_le_bytes();
            let further =
                if no_above_right >> index & 1 == 1 { [above[3]; 4] } else { above_rows[x + 1].to_le_bytes() };
            let low = u64::from_le_bytes([left[3], left[3], left[2], left[1], left[0], corner, 0, 0]);
            let top = u64::from(above_rows[x]) | u64::from(u32::from_le_bytes(further)) << 32;
            let high = top >> 16 | (u64::from(further[3]) * 0x0101) << 48;
            let edge = fearless_simd::u64x2::load_array(simd, [low | top << 48, high]).bitcast();
            let sum = |samples: [u8; 4]| samples.into_iter().map(u32::from).sum();
            let all = predictions(edge, mean(has_left.then(|| sum(left)), has_above.then(|| sum(above)), 4));

            let left_mode = if x > 0 { modes.chosen[index - 1] } else { trial.left_modes[index + 3] };
            let above_mode = if y > 0 { modes.chosen[index - 4] } else { trial.above_modes[index + 12] };
            let expected = if has_left && has_above { left_mode.min(above_mode) } else { MEAN_MODE };
            let barred = if has_left { 0 } else { NEED_LEFT } | if has_above { 0 } else { NEED_ABOVE };

            let samples = block(source, index);
            let (mut mode, mut decoded) = (expected, all[usize::from(expected)]);
            if decoded == samples {
                residual.blocks[index].mask = 0;
            } else {
                let mut best = u32::MAX;
                for (mode, prediction) in (0..).zip(&all) {
                    let surprise = if mode == u32::from(expected) { 0 } else { 3 * trial.bit_cost };
                    let cost = distance(&[samples], &[*prediction]) + surprise + ((barred >> mode & 1) << 20);
                    best = best.min(cost << 4 | mode);
                }
                cost += best >> 4;
                if cost >= trial.budget {
                    return None;
                }
                mode = best as u8 % 16;
                decoded = all[usize::from(mode)];
                residual.code_block(simd, trial.quantizer, index, &samples, &mut decoded);
            }
            (modes.chosen[index], modes.expected[index], blocks[index]) = (mode, expected, decoded);
            (left, corner) = ([decoded[3], decoded[7], decoded[11], decoded[15]], above[3]);
            above_rows[x] = quads(&decoded)[3];
        }
    }
    for (index, decoded) in blocks.into_iter().enumerate() {
        crate::tile::set_block(shown, index, decoded);
    }
    Some(modes)
}
