//! Predicts a macroblock from elsewhere in the frame before (8.4.2.2).

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u8x16};
use fearless_simd_macros::simd;

use crate::Yuv;
use crate::history::History;
use crate::tile::{self, Grid, Row, Tile, average, narrow, widen};

/// Where a macroblock is predicted from, in quarters of a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vector {
    pub x: i16,
    pub y: i16,
}

impl Vector {
    pub const ZERO: Self = Self { x: 0, y: 0 };
}

/// The frame before as planes. They are only brought up to date when something moves.
pub struct Reference {
    grid: Grid,
    frame: Yuv,
    stale: Vec<bool>,
    is_ready: bool,
}

impl Reference {
    pub fn new(grid: Grid) -> Self {
        let frame = Yuv::new(grid.columns * 16, grid.rows * 16);
        Self { grid, frame, stale: vec![true; grid.count()], is_ready: false }
    }

    /// Notes what the frame that is about to end has changed.
    pub fn advance(&mut self, decoded: &History) {
        self.stale.iter_mut().enumerate().for_each(|(index, stale)| *stale |= decoded.is_new(index));
        self.is_ready = false;
    }

    #[inline(always)]
    pub fn ready(&mut self, decoded: &History) -> &Self {
        if !self.is_ready {
            self.refresh(decoded);
        }
        self
    }

    fn refresh(&mut self, decoded: &History) {
        for (index, stale) in self.stale.iter_mut().enumerate().filter(|(_, stale)| **stale) {
            tile::store(decoded.previous(index), &mut self.frame, index % self.grid.columns, index / self.grid.columns);
            *stale = false;
        }
        self.is_ready = true;
    }

    pub fn frame(&self) -> &Yuv {
        &self.frame
    }

    /// Whether `vector` reads nothing outside the frame, and is short enough for every level from 3.1.
    #[inline(always)]
    pub fn allows(&self, (column, row): (usize, usize), vector: Vector) -> bool {
        let fits = |place: usize, offset: i16, side: usize| {
            let start = place as isize * 16 + isize::from(offset >> 2);
            let margin = if offset % 8 == 0 { 0 } else { 3 };
            start >= margin && start + 16 + margin <= side as isize
        };
        (-8191..8192).contains(&vector.x)
            && (-2047..2048).contains(&vector.y)
            && fits(column, vector.x, self.frame.width)
            && fits(row, vector.y, self.frame.height)
    }

    #[inline(always)]
    pub fn predict_luma<S: Simd>(&self, simd: S, (column, row): (usize, usize), vector: Vector) -> [Row; 16] {
        let (samples, stride) = (&self.frame.luma[..], self.frame.width);
        let left = (column * 16).wrapping_add_signed((vector.x >> 2).into());
        let top = (row * 16).wrapping_add_signed((vector.y >> 2).into());
        let window = Window { samples, stride, start: top * stride + left };
        match ((vector.x & 3) as usize, (vector.y & 3) as usize) {
            (0, 0) => window.whole(),
            (x, y) => interpolate(simd, &window, x, y),
        }
    }

    #[inline(always)]
    pub fn predict_chroma<S: Simd>(&self, simd: S, (column, row): (usize, usize), vector: Vector, shown: &mut Tile) {
        let stride = self.frame.width / 2;
        let left = (column * 8).wrapping_add_signed((vector.x >> 3).into());
        let top = (row * 8).wrapping_add_signed((vector.y >> 3).into());
        let (x, y) = (vector.x & 7, vector.y & 7);
        // A sample with no weight may lie outside the frame.
        let (right, down) = (usize::from(x != 0), usize::from(y != 0));
        for (row, out) in shown[16..].iter_mut().enumerate() {
            let upper = (top + row) * stride + left;
            let lower = upper + down * stride;
            let upper = self.chroma(simd, upper) * (8 - x) + self.chroma(simd, upper + right) * x;
            let lower = self.chroma(simd, lower) * (8 - x) + self.chroma(simd, lower + right) * x;
            *out = narrow((upper * (8 - y) + lower * y + 32) >> 6);
        }
    }

    #[inline(always)]
    fn chroma<S: Simd>(&self, simd: S, start: usize) -> i16x16<S> {
        let mut row = [0; 16];
        row[..8].copy_from_slice(&self.frame.blue[start..][..8]);
        row[8..].copy_from_slice(&self.frame.red[start..][..8]);
        widen(simd, &row)
    }
}

#[derive(Clone, Copy)]
struct Window<'a> {
    samples: &'a [u8],
    stride: usize,
    start: usize,
}

impl Window<'_> {
    #[inline(always)]
    fn row(&self, x: isize, y: isize) -> Row {
        let mut row = [0; 16];
        row.copy_from_slice(&self.samples[self.start.wrapping_add_signed(y * self.stride as isize + x)..][..16]);
        row
    }

    #[inline(always)]
    fn whole(&self) -> [Row; 16] {
        let mut rows = [[0; 16]; 16];
        (0..).zip(&mut rows).for_each(|(y, row)| *row = self.row(0, y));
        rows
    }

    /// Thirty-two times the samples half a pixel to the right.
    #[inline(always)]
    fn between_columns<S: Simd>(&self, simd: S, y: isize) -> i16x16<S> {
        let mut taps = [i16x16::splat(simd, 0); 6];
        for (x, tap) in (-2..).zip(&mut taps) {
            *tap = widen(simd, &self.row(x, y));
        }
        filter(&taps)
    }
}

/// The six-tap filter, on the first six of `taps`.
#[inline(always)]
fn filter<S: Simd, V: SimdInt<S, Element: From<i8>>>(taps: &[V]) -> V {
    taps[0] + taps[5] - (taps[1] + taps[4]) * V::Element::from(5) + (taps[2] + taps[3]) * V::Element::from(20)
}

/// The samples at an offset of `x` and `y` half pixels, each 0 to 2.
#[simd]
fn half_samples<S: Simd>(simd: S, window: &Window, x: usize, y: usize) -> [Row; 16] {
    let window = Window { start: window.start + y / 2 * window.stride + x / 2, ..*window };
    let mut rows = [[0; 16]; 16];
    let mut taps = [i16x16::splat(simd, 0); 21];
    match (x % 2, y % 2) {
        (0, 0) => rows = window.whole(),
        (_, 0) => {
            for (y, row) in (0..).zip(&mut rows) {
                *row = narrow((window.between_columns(simd, y) + 16) >> 5);
            }
        }
        (0, _) => {
            for (y, tap) in (-2..).zip(&mut taps) {
                *tap = widen(simd, &window.row(0, y));
            }
            for (y, row) in rows.iter_mut().enumerate() {
                *row = narrow((filter(&taps[y..]) + 16) >> 5);
            }
        }
        _ => {
            let mut wide = [fearless_simd::i32x16::splat(simd, 0); 21];
            for (y, tap) in (-2..).zip(&mut wide) {
                let (left, right) = window.between_columns(simd, y).widen();
                *tap = left.combine(right);
            }
            for (y, row) in rows.iter_mut().enumerate() {
                let (left, right) = ((filter(&wide[y..]) + 512) >> 10).split();
                *row = narrow(left.relaxed_narrow(right));
            }
        }
    }
    rows
}

/// A quarter position is the mean of the two nearest half positions; on a diagonal, of the two that lie on an edge.
#[simd]
fn interpolate<S: Simd>(simd: S, window: &Window, x: usize, y: usize) -> [Row; 16] {
    let is_diagonal = x % 2 == 1 && y % 2 == 1;
    let (first, second) =
        if is_diagonal { ((1, y - 1), (x - 1, 1)) } else { ((x / 2, y / 2), (x.div_ceil(2), y.div_ceil(2))) };
    let mut rows = half_samples(simd, window, first.0, first.1);
    if second != first {
        for (row, other) in rows.iter_mut().zip(half_samples(simd, window, second.0, second.1)) {
            *row = *average(u8x16::load_array(simd, *row), u8x16::load_array(simd, other));
        }
    }
    rows
}
