//! Predicts a whole macroblock from the samples around it (8.3.3, 8.3.4).

use bytemuck::cast;
use fearless_simd::i16x16;
use fearless_simd::prelude::*;

use crate::tile::{Row, Tile, distance, narrow};

/// The decoded macroblocks around one; `None` outside the frame.
pub struct Around<'a> {
    pub left: Option<&'a Tile>,
    pub above: Option<&'a Tile>,
    pub above_left: Option<&'a Tile>,
    pub above_right: Option<&'a Tile>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Vertical,
    Horizontal,
    Mean,
    Plane,
}

impl Mode {
    pub fn luma_code(self) -> u32 {
        self as u32
    }

    pub fn chroma_code(self) -> u32 {
        [2, 1, 0, 3][self as usize]
    }
}

/// Keeps the best of several predictions of some rows.
struct Contest<'a> {
    source: &'a [Row],
    shown: &'a mut [Row],
    mode: Mode,
    distance: u32,
}

impl Contest<'_> {
    #[inline(always)]
    fn enter(&mut self, mode: Mode, prediction: &[Row]) {
        let distance = distance(self.source, prediction);
        if distance < self.distance {
            self.shown.copy_from_slice(prediction);
            (self.mode, self.distance) = (mode, distance);
        }
    }
}

#[inline(always)]
fn last_column<const ROWS: usize>(rows: &[Row], column: usize) -> [u8; ROWS] {
    std::array::from_fn(|y| rows[y][column])
}

#[inline(always)]
fn sum(samples: &[u8]) -> u32 {
    samples.iter().fold(0, |sum, &sample| sum.wrapping_add(sample.into()))
}

/// The mean of the edges that exist, from their sums over `count` samples each.
#[inline(always)]
pub fn mean(first: Option<u32>, second: Option<u32>, count: u32) -> u8 {
    let total = first.or(second).zip(second.or(first)).map(|(first, second)| first + second);
    total.map_or(128, |total| ((total + count) / (2 * count)) as u8)
}

/// Puts the best prediction of luma in `shown`, and returns its mode and distance.
#[inline(always)]
pub fn predict_luma<S: Simd>(simd: S, around: &Around, source: &Tile, shown: &mut Tile) -> (Mode, u32) {
    let mut best = Contest { source: &source[..16], shown: &mut shown[..16], mode: Mode::Mean, distance: u32::MAX };
    let above = around.above.map(|tile| tile[15]);
    if let Some(above) = above {
        best.enter(Mode::Vertical, &[above; 16]);
    }
    if best.distance > 0 {
        let left = around.left.map(|tile| last_column::<16>(tile, 15));
        if let Some(left) = left {
            best.enter(Mode::Horizontal, &left.map(|sample| [sample; 16]));
        }
        best.enter(Mode::Mean, &[[mean(above.map(|row| sum(&row)), left.map(|row| sum(&row)), 16); 16]; 16]);
        // A plane only ever fits smooth macroblocks.
        if let (Some(above), Some(left), Some(corner), 1..2048) = (above, left, around.above_left, best.distance) {
            best.enter(Mode::Plane, &plane(simd, &above, &left, corner[15][15]));
        }
    }
    (best.mode, best.distance)
}

#[inline(always)]
fn plane<S: Simd>(simd: S, above: &Row, left: &Row, corner: u8) -> [Row; 16] {
    let slope = |edge: &Row| {
        let inner: i32 = (1..8).map(|at| at as i32 * (i32::from(edge[7 + at]) - i32::from(edge[7 - at]))).sum();
        ((5 * (inner + 8 * (i32::from(edge[15]) - i32::from(corner))) + 32) >> 6) as i16
    };
    let offsets = i16x16::load_array(simd, std::array::from_fn(|x| x as i16 - 7));
    let (across, down) = (slope(above), slope(left));
    let mut values = offsets * across + (16 * (i16::from(above[15]) + i16::from(left[15]) + 1) - 7 * down);
    let mut rows = [[0; 16]; 16];
    for row in &mut rows {
        *row = narrow(values >> 5);
        values += down;
    }
    rows
}

/// Puts the best prediction of chroma in `shown`.
#[inline(always)]
pub fn predict_chroma(around: &Around, source: &Tile, shown: &mut Tile) -> Mode {
    let mut best = Contest { source: &source[16..], shown: &mut shown[16..], mode: Mode::Mean, distance: u32::MAX };
    let above = around.above.map(|tile| tile[23]);
    let left = around.left.map(|tile| [last_column::<8>(&tile[16..], 7), last_column::<8>(&tile[16..], 15)]);

    // Blocks on the diagonal take both edges, and the other two prefer the edge that they touch.
    let means = |y: usize| -> Row {
        cast([0, 1, 2, 3].map(|x| {
            let above = above.map(|row| sum(&row[x * 4..][..4]));
            let left = left.map(|columns| sum(&columns[x / 2][y * 4..][..4]));
            [match (x % 2, y) {
                (1, 0) => mean(above.or(left), None, 4),
                (0, 1) => mean(left.or(above), None, 4),
                _ => mean(above, left, 4),
            }; 4]
        }))
    };
    let (upper, lower) = (means(0), means(1));
    best.enter(Mode::Mean, &[upper, upper, upper, upper, lower, lower, lower, lower]);
    if best.distance > 0 {
        if let Some(above) = above {
            best.enter(Mode::Vertical, &[above; 8]);
        }
        if let Some([blue, red]) = left {
            best.enter(Mode::Horizontal, &std::array::from_fn::<Row, 8, _>(|y| cast([[blue[y]; 8], [red[y]; 8]])));
        }
    }
    best.mode
}
