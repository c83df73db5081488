//! Writes the levels of one block (9.2).

use crate::bits::BitWriter;
use crate::codes::{self, Code};

/// Quantised coefficients in the order of the scan.
#[derive(Clone, Copy, Default)]
pub struct Levels {
    /// Meaningless where `mask` has no bit.
    pub values: [i16; 16],
    /// A bit for each value that is not zero.
    pub mask: u16,
}

/// Which of a block's values are written, and how many levels the blocks around it hold.
#[derive(Clone, Copy)]
pub enum Shape {
    Whole { around: u8 },
    WithoutDc { around: u8 },
    ChromaDc,
}

#[inline(always)]
fn put(bits: &mut BitWriter, code: Code) {
    bits.put(code.length.into(), code.bits.into());
}

#[inline(always)]
fn token(shape: Shape, count: usize, ones: usize) -> Code {
    let table = match shape {
        Shape::ChromaDc => &codes::CHROMA_DC_TOKENS,
        Shape::Whole { around } | Shape::WithoutDc { around } => match around {
            0..2 => &codes::SPARSE_TOKENS,
            2..4 => &codes::MEDIUM_TOKENS,
            4..8 => &codes::DENSE_TOKENS,
            _ => return Code { length: 6, bits: if count == 0 { 3 } else { ((count - 1) * 4 + ones) as u8 } },
        },
    };
    table[ones][count - ones]
}

#[inline(always)]
pub fn write(bits: &mut BitWriter, levels: &Levels, shape: Shape) {
    let mask = u32::from(levels.mask);
    if mask == 0 {
        return put(bits, token(shape, 0, 0));
    }
    let count = mask.count_ones() as usize;

    // Levels go from the last to the first. Up to three that are 1 or -1 need only their signs.
    let (mut left, mut ones, mut signs) = (mask, 0, 0);
    while left != 0 && ones < 3 {
        let at = left.ilog2();
        let value = levels.values[at as usize % 16];
        if value.unsigned_abs() != 1 {
            break;
        }
        (left, ones, signs) = (left ^ 1 << at, ones + 1, signs << 1 | u32::from(value < 0));
    }
    let token = token(shape, count, ones);
    bits.put(u32::from(token.length) + ones as u32, u32::from(token.bits) << ones | signs);

    let mut suffix = u32::from(count > 10 && ones < 3);
    // After fewer than three ones, the next level is known to be larger.
    let mut discount = if ones < 3 { 2 } else { 0 };
    while left != 0 {
        let at = left.ilog2();
        left ^= 1 << at;
        let value = levels.values[at as usize % 16];
        let size = u32::from(value.unsigned_abs());
        write_level(bits, 2 * size - 2 + u32::from(value < 0) - discount, suffix);
        discount = 0;
        suffix = suffix.max(1);
        suffix += u32::from((size > 3 << (suffix - 1)) & (suffix < 6));
    }

    let (first, room, table): (_, _, &[_]) = match shape {
        Shape::Whole { .. } => (0, 16, &codes::TOTAL_ZEROS),
        Shape::WithoutDc { .. } => (1, 15, &codes::TOTAL_ZEROS),
        Shape::ChromaDc => (0, 4, &codes::CHROMA_DC_TOTAL_ZEROS),
    };
    if count < room {
        let mut at = mask.ilog2() as usize;
        let mut zeros = at + 1 - first - count;
        put(bits, table[count - 1][zeros]);
        left = mask ^ 1 << at;
        while left != 0 && zeros > 0 {
            let next = left.ilog2() as usize;
            let run = at - next - 1;
            put(bits, codes::RUNS[zeros.min(7) - 1][run]);
            (left, at, zeros) = (left ^ 1 << next, next, zeros - run);
        }
    }
}

#[inline(always)]
fn write_level(bits: &mut BitWriter, code: u32, suffix: u32) {
    let prefix = code >> suffix;
    if prefix < 14 || (prefix == 14 && suffix > 0) {
        bits.put(prefix + 1 + suffix, 1 << suffix | code & ((1 << suffix) - 1));
    } else if suffix == 0 && code < 30 {
        bits.put(19, 1 << 4 | (code - 14));
    } else {
        // Twelve bits are enough at the finest quantiser that we allow.
        bits.put(28, 1 << 12 | (code - (15 << suffix.max(1))));
    }
}
