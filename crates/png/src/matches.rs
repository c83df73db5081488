//! Filters rows, and finds what repeats in them. It works on whole pixels, and passes over flat areas in strides.

use crate::checksum::Checksum;
use crate::deflate::{Block, WINDOW};

/// PNG's filters: each byte less the one to its left, or the one above.
const LESS_LEFT: u8 = 1;
const LESS_ABOVE: u8 = 2;
const HASH_BITS: u32 = 12;
/// After so many pixels without a match, as in a photograph, ever fewer are looked up.
const PATIENCE: usize = 32;

pub fn find(pixels: &[[u8; 4]], width: usize, block: &mut Block, checksum: &mut Checksum) {
    let rows = (WINDOW / (3 * width + 1) + 2).min(pixels.len() / width).next_power_of_two();
    let mut recent =
        Recent { width, rows, filtered: vec![0; rows * width], seen: vec![Place::default(); 1 << HASH_BITS] };
    let mut above = None;
    for (number, row) in pixels.chunks_exact(width).enumerate() {
        let filtered = &mut recent.filtered[(number & (rows - 1)) * width..][..width];
        let (filter, is_flat) = match above.replace(row) {
            Some(above) => (LESS_ABOVE, subtract(row, above, filtered)),
            None => {
                filtered[0] = u32::from_le_bytes(row[0]) & 0xff_ffff;
                subtract(&row[1..], row, &mut filtered[1..]);
                (LESS_LEFT, false)
            }
        };
        block.byte(filter);
        let own = if is_flat { Checksum::of_zeros(3 * width) } else { Checksum::of_row(filtered) };
        *checksum = checksum.followed_by(Checksum::of_byte(filter)).followed_by(own);
        if is_flat { zeros(width, block) } else { recent.code_row(number, block) }
    }
}

/// Whether all differences are zero.
fn subtract(row: &[[u8; 4]], other: &[[u8; 4]], differences: &mut [u32]) -> bool {
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(differences);
    let mut any = 0;
    for ((difference, own), other) in bytes.iter_mut().zip(row.as_flattened()).zip(other.as_flattened()) {
        *difference = own.wrapping_sub(*other);
        any |= *difference;
    }
    any == 0
}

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
    filtered: Vec<u32>,
    /// Where each hash of three pixels was last seen.
    seen: Vec<Place>,
}

impl Recent {
    fn code_row(&mut self, number: usize, block: &mut Block) {
        let Self { width, rows, ref filtered, ref mut seen } = *self;
        let row_at = |number: usize| &filtered[(number & (rows - 1)) * width..][..width];
        let row = row_at(number);
        let (mut column, mut misses) = (0, 0);
        while let rest @ &[first, second, third, ..] = &row[column..] {
            if first == second && second == third {
                let length = 1 + common_length(rest, &rest[1..]);
                if first == 0 {
                    zeros(length, block);
                } else {
                    block.pixel(first);
                    block.copy(3 * (length - 1), 3);
                }
                (column, misses) = (column + length, 0);
                continue;
            }
            let key = (u64::from(first) | u64::from(second) << 24) ^ u64::from(third) << 40;
            let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS);
            let here = Place { row: number as u16, column: column as u16 };
            let earlier = std::mem::replace(&mut seen[hash as usize], here);
            let (earlier_row, earlier_column) = (usize::from(earlier.row), usize::from(earlier.column));
            let distance = (number - earlier_row) * (3 * width + 1) + 3 * column - 3 * earlier_column;
            let source = &row_at(earlier_row)[earlier_column..];
            if (1..=WINDOW).contains(&distance) && source.starts_with(&[first, second, third]) {
                let length = common_length(rest, source);
                block.copy(3 * length, distance);
                (column, misses) = (column + length, 0);
            } else {
                let length = (1 + misses / PATIENCE).min(rest.len());
                rest[..length].iter().for_each(|pixel| block.pixel(*pixel));
                (column, misses) = (column + length, misses + 1);
            }
        }
        row[column..].iter().for_each(|pixel| block.pixel(*pixel));
    }
}

/// How many pixels at their starts are the same.
#[inline]
pub fn common_length<Pixel: PartialEq>(one: &[Pixel], other: &[Pixel]) -> usize {
    const STRIDE: usize = 8;
    let strides = one.as_chunks::<STRIDE>().0.iter().zip(other.as_chunks::<STRIDE>().0);
    let start = STRIDE * strides.take_while(|(one, other)| one == other).count();
    start + one[start..].iter().zip(&other[start..]).take_while(|(one, other)| one == other).count()
}
