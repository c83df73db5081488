//! The samples of one macroblock, kept together so that they can be compared and copied in a few instructions.

use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u8x16};

use crate::{Area, Yuv};

pub type Row = [u8; 16];

/// Sixteen rows of luma, then eight rows that hold blue chroma on the left and red on the right.
///
/// That makes a grid of 24 blocks of 4x4 samples, which are numbered row by row.
pub type Tile = [Row; 24];

pub const LUMA_BLOCKS: usize = 16;
pub const BLOCKS: usize = 24;

/// The size of a frame in macroblocks, which are numbered row by row.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    pub fn covering(width: u32, height: u32) -> Self {
        Self { columns: width.div_ceil(16) as usize, rows: height.div_ceil(16) as usize }
    }

    pub fn count(self) -> usize {
        self.columns * self.rows
    }

    /// The column and row of each macroblock that `area` touches.
    pub fn within(self, area: Area) -> impl Iterator<Item = (usize, usize)> {
        let end = Self::covering(area.right, area.bottom);
        let columns = area.left as usize / 16..end.columns.min(self.columns);
        (area.top as usize / 16..end.rows.min(self.rows)).flat_map(move |row| columns.clone().map(move |x| (x, row)))
    }
}

/// Past the frame's edge, the last samples repeat.
#[inline(always)]
pub fn load(frame: &Yuv, column: usize, row: usize) -> Tile {
    let mut tile = [[0; 16]; 24];
    let (luma, chroma) = tile.split_at_mut(16);
    let (width, height) = (frame.width, frame.height);
    load_square::<16>(&frame.luma, (width, height), (column, row), luma, 0);
    load_square::<8>(&frame.blue, (width / 2, height / 2), (column, row), chroma, 0);
    load_square::<8>(&frame.red, (width / 2, height / 2), (column, row), chroma, 8);
    tile
}

#[inline(always)]
fn load_square<const SIDE: usize>(
    plane: &[u8],
    (width, height): (usize, usize),
    (column, row): (usize, usize),
    rows: &mut [Row],
    offset: usize,
) {
    let (left, top) = (column * SIDE, row * SIDE);
    let line = |y: usize| (top + y).min(height - 1) * width;
    if left + SIDE <= width {
        for (y, out) in rows.iter_mut().enumerate() {
            out[offset..offset + SIDE].copy_from_slice(&plane[line(y) + left..][..SIDE]);
        }
    } else {
        for (y, out) in rows.iter_mut().enumerate() {
            for x in 0..SIDE {
                out[offset + x] = plane[line(y) + (left + x).min(width - 1)];
            }
        }
    }
}

/// `frame` must hold whole macroblocks.
pub fn store(tile: &Tile, frame: &mut Yuv, column: usize, row: usize) {
    let width = frame.width;
    for (y, line) in tile[..16].iter().enumerate() {
        frame.luma[(row * 16 + y) * width + column * 16..][..16].copy_from_slice(line);
    }
    for y in 0..8 {
        let start = (row * 8 + y) * (width / 2) + column * 8;
        frame.blue[start..][..8].copy_from_slice(&tile[16 + y][..8]);
        frame.red[start..][..8].copy_from_slice(&tile[16 + y][8..]);
    }
}

#[inline(always)]
pub fn block(tile: &Tile, index: usize) -> Row {
    let quads: &[[[u8; 4]; 4]] = bytemuck::cast_slice(&tile[index & !3..][..4]);
    let column = index % 4;
    cast([quads[0][column], quads[1][column], quads[2][column], quads[3][column]])
}

#[inline(always)]
pub fn set_block(tile: &mut Tile, index: usize, samples: Row) {
    let quads: [[u8; 4]; 4] = cast(samples);
    for (row, quad) in tile[index & !3..][..4].iter_mut().zip(quads) {
        row[index % 4 * 4..][..4].copy_from_slice(&quad);
    }
}

/// The sum of absolute differences.
#[inline(always)]
pub fn distance(first: &[Row], second: &[Row]) -> u32 {
    let pairs = first.as_flattened().iter().zip(second.as_flattened());
    pairs.fold(0, |sum, (&a, &b)| sum.wrapping_add(i32::from(a).wrapping_sub(b.into()).unsigned_abs()))
}

/// The largest absolute difference.
#[inline(always)]
pub fn largest_gap(first: &Tile, second: &Tile) -> u8 {
    first.as_flattened().iter().zip(second.as_flattened()).fold(0, |most, (&a, &b)| most.max(a.abs_diff(b)))
}

#[inline(always)]
pub fn equal(first: &Tile, second: &Tile) -> bool {
    first.as_flattened().iter().zip(second.as_flattened()).fold(0, |bits, (a, b)| bits | (a ^ b)) == 0
}

/// The sum of squared differences.
#[inline(always)]
pub fn squared_error(first: &Tile, second: &Tile) -> u32 {
    first.as_flattened().iter().zip(second.as_flattened()).fold(0, |sum, (&a, &b)| {
        let gap = i32::from(a).wrapping_sub(b.into());
        sum.wrapping_add(gap.wrapping_mul(gap) as u32)
    })
}

/// The brightest luma less the darkest.
#[inline(always)]
pub fn contrast(tile: &Tile) -> u8 {
    let luma = tile[..16].as_flattened();
    luma.iter().fold(0, |most, &sample| sample.max(most)) - luma.iter().fold(255, |least, &sample| sample.min(least))
}

#[inline(always)]
pub fn widen<S: Simd>(simd: S, samples: &Row) -> i16x16<S> {
    let half = u8x16::load_array_ref(simd, samples);
    half.combine(half).widen().0.cast_signed()
}

/// Clips to the range of a sample.
#[inline(always)]
pub fn narrow<S: Simd>(values: i16x16<S>) -> Row {
    let (low, high) = values.max(0).min(255).cast_unsigned().split();
    *low.relaxed_narrow(high)
}

/// Rounds up.
#[inline(always)]
pub fn average<S: Simd>(first: u8x16<S>, second: u8x16<S>) -> u8x16<S> {
    (first | second) - ((first ^ second) >> 1)
}
