//! Filters rows, and finds what repeats in them. It works on whole pixels, sixteen at a time where they are alike.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use crate::checksum::Checksum;
use crate::deflate::{Block, WINDOW};

/// PNG's filters: each byte less the one to its left, or the one above.
const LESS_LEFT: u8 = 1;
const LESS_ABOVE: u8 = 2;
const HASH_BITS: u32 = 12;
/// Pixels. Shorter copies save little.
const SHORTEST_COPY: usize = 4;
/// After so many pixels without a match, as in a photograph, ever fewer are looked up.
const PATIENCE: usize = 16;

pub fn find(pixels: &[[u8; 4]], width: usize, block: &mut Block) -> Checksum {
    dispatch!(Level::new(), simd => find_with(simd, pixels, width, block))
}

#[inline(always)]
fn find_with<S: Simd>(simd: S, pixels: &[[u8; 4]], width: usize, block: &mut Block) -> Checksum {
    let rows = (WINDOW / (3 * width + 1) + 2).min(pixels.len() / width).next_power_of_two();
    let vectors = width.div_ceil(16) + 2;
    let (filtered, seen) = (vec![[0; 16]; rows * vectors], vec![Place::default(); 1 << HASH_BITS]);
    let mut recent = Recent { width, rows, vectors, filtered, seen };
    let (mut above, mut checksum) = (None, Checksum::default());
    for (number, row) in pixels.chunks_exact(width).enumerate() {
        let filter = if number == 0 { LESS_LEFT } else { LESS_ABOVE };
        block.byte(filter);
        checksum = checksum.followed_by(Checksum::of_byte(filter));
        let filtered = &mut recent.filtered[(number & (rows - 1)) * vectors..][..vectors];
        let differences: &mut [[u8; 4]] = bytemuck::cast_slice_mut(filtered);
        match above.replace(row) {
            Some(above) if above == row => {
                zeros(width, block);
                checksum = checksum.followed_by(Checksum::of_zeros(3 * width));
                continue;
            }
            Some(above) => subtract(row, above, differences),
            None => {
                differences[0] = row[0];
                subtract(&row[1..], row, &mut differences[1..]);
            }
        }
        checksum = checksum.followed_by(Checksum::of_row(simd, filtered, width));
        recent.code_row(simd, number, block);
    }
    checksum
}

#[inline(always)]
fn subtract(row: &[[u8; 4]], other: &[[u8; 4]], differences: &mut [[u8; 4]]) {
    let pairs = row.as_flattened().iter().zip(other.as_flattened());
    for (difference, (own, other)) in differences.as_flattened_mut().iter_mut().zip(pairs) {
        *difference = own.wrapping_sub(*other);
    }
}

#[inline(always)]
fn zeros(pixels: usize, block: &mut Block) {
    if pixels == 1 {
        return block.pixel(0);
    }
    block.byte(0);
    block.copy(3 * pixels - 1, 1);
}

#[derive(Clone, Copy, Default)]
struct Place {
    row: u16,
    column: u16,
}

/// The filtered rows that a copy can reach.
struct Recent {
    width: usize,
    /// A power of two. They are used in turn.
    rows: usize,
    /// In a row. Those past its end hold zeros, so that a vector can be read from any pixel.
    vectors: usize,
    filtered: Vec<[u32; 16]>,
    /// Where each hash of a few pixels was last seen.
    seen: Vec<Place>,
}

impl Recent {
    #[inline(always)]
    fn code_row<S: Simd>(&mut self, simd: S, number: usize, block: &mut Block) {
        let Self { width, rows, vectors, ref filtered, ref mut seen } = *self;
        let row_at = |number: usize| filtered[(number & (rows - 1)) * vectors..][..vectors].as_flattened();
        let row = row_at(number);
        let (mut column, mut misses) = (0, 0);
        while column + SHORTEST_COPY <= width {
            let (rest, room) = (&row[column..], width - column);
            let [first, second, third, fourth] = [rest[0], rest[1], rest[2], rest[3]];
            if (first ^ second) | (first ^ third) == 0 {
                let length = 1 + common_length(simd, rest, &rest[1..], room - 1);
                if first == 0 {
                    zeros(length, block);
                } else {
                    block.pixel(first);
                    block.copy(3 * (length - 1), 3);
                }
                (column, misses) = (column + length, 0);
                continue;
            }
            let key = (u64::from(first) | u64::from(second) << 32) ^ (u64::from(third) << 16 ^ u64::from(fourth) << 40);
            let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS);
            let here = Place { row: number as u16, column: column as u16 };
            let earlier = std::mem::replace(&mut seen[hash as usize], here);
            let (earlier_row, earlier_column) = (usize::from(earlier.row), usize::from(earlier.column));
            let distance = (number - earlier_row) * (3 * width + 1) + 3 * column - 3 * earlier_column;
            let source = &row_at(earlier_row)[earlier_column..];
            let most = room.min(width - earlier_column);
            if source[..SHORTEST_COPY] == rest[..SHORTEST_COPY] && (1..=WINDOW).contains(&distance) {
                let length = common_length(simd, rest, source, most);
                block.copy(3 * length, distance);
                (column, misses) = (column + length, 0);
            } else {
                let length = (1 + misses / PATIENCE).min(room);
                rest[..length].iter().for_each(|pixel| block.pixel(*pixel));
                (column, misses) = (column + length, misses + 1);
            }
        }
        row[column..width].iter().for_each(|pixel| block.pixel(*pixel));
    }
}

/// How many pixels at their starts are the same, up to `most`. Both go on for a vector beyond that.
#[inline(always)]
fn common_length<S: Simd>(simd: S, one: &[u32], other: &[u32], most: usize) -> usize {
    let mut length = 0;
    for (one, other) in one.as_chunks().0.iter().zip(other.as_chunks().0) {
        let same = u32x16::load_array_ref(simd, one).simd_eq(u32x16::load_array_ref(simd, other)).to_bitmask();
        if same != 0xffff {
            length += same.trailing_ones() as usize;
            break;
        }
        length += 16;
    }
    length.min(most)
}
