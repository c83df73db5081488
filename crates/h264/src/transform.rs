//! The 4x4 transform and quantisation (8.5). A block is one vector. Coefficients lie column by column, which saves a
//! transposition each way.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x16, u8x32, u16x16, u64x2};

use crate::cavlc::Levels;
use crate::tile::{Row, narrow, widen};

/// Finer steps give levels too large for the Main profile, and coarser ones can overflow a decoder's 16 bits.
pub const QUANTIZER_RANGE: RangeInclusive<u8> = 12..=42;

/// Where each place in the zigzag scan lies.
const SCAN: [u8; 16] = [0, 4, 1, 2, 5, 8, 12, 9, 6, 3, 7, 10, 13, 14, 11, 15];

const SCAN_BYTES: [u8; 32] = {
    let (mut bytes, mut at) = ([0; 32], 0);
    while at < 32 {
        bytes[at] = SCAN[at / 2] * 2 + at as u8 % 2;
        at += 1;
    }
    bytes
};

/// By quantiser modulo 6, for coefficients with none, one and two odd coordinates (8.5.9).
const STEPS: [[i16; 3]; 6] = [[10, 13, 16], [11, 14, 18], [13, 16, 20], [14, 18, 23], [16, 20, 25], [18, 23, 29]];

/// Table 8-15, from 30 on.
const CHROMA_QUANTIZERS: [u8; 13] = [29, 30, 31, 32, 32, 33, 34, 34, 35, 35, 36, 36, 37];

pub fn chroma_quantizer(luma: u8) -> u8 {
    luma.checked_sub(30).map_or(luma, |above| CHROMA_QUANTIZERS[usize::from(above)])
}

#[derive(Clone, Copy)]
pub struct Quantizer {
    /// In 65,536ths.
    scale: [u16; 16],
    bias: [u16; 16],
    step: [i16; 16],
}

impl Quantizer {
    /// A coefficient rounds up when it is within `rounding` of a step of the next level.
    pub fn new(quantizer: u8, rounding: f32) -> Self {
        let odd = |at: usize| at % 2 + at / 4 % 2;
        let step = std::array::from_fn(|at| STEPS[usize::from(quantizer % 6)][odd(at)] << (quantizer / 6));
        // The forward transform has this gain over the inverse.
        let interval = |at: usize| f32::from(step[at]) * [16.0, 20.0, 25.0][odd(at)] / 64.0;
        let scale = std::array::from_fn(|at| (65_536.0 / interval(at)).round() as u16);
        Self { scale, bias: std::array::from_fn(|at| (interval(at) * rounding).round() as u16), step }
    }

    #[inline(always)]
    pub fn quantize<S: Simd>(&self, coefficients: i16x16<S>) -> i16x16<S> {
        let simd = coefficients.token();
        let sizes = coefficients.unsigned_abs() + u16x16::load_array(simd, self.bias);
        let mut levels = [0; 16];
        for (level, (&size, &scale)) in levels.iter_mut().zip(sizes.iter().zip(&self.scale)) {
            *level = (u32::from(size).wrapping_mul(scale.into()) >> 16) as i16;
        }
        let signs = coefficients >> 15;
        (i16x16::load_array(simd, levels) ^ signs) - signs
    }

    #[inline(always)]
    pub fn restore<S: Simd>(&self, levels: i16x16<S>) -> i16x16<S> {
        levels * i16x16::load_array(levels.token(), self.step)
    }

    /// For the second transform over DC coefficients, whose gain is `1 << gain_bits`. It rounds almost to the nearest
    /// level, which keeps flat colours true.
    #[inline(always)]
    fn quantize_dc(&self, coefficient: i32, gain_bits: u32) -> i32 {
        let scaled = coefficient.abs() * i32::from(self.scale[0]);
        ((scaled + (7 << (12 + gain_bits))) >> (16 + gain_bits)) * coefficient.signum()
    }

    /// Codes the DC coefficients of the sixteen luma blocks, and replaces them with what a decoder gets.
    #[inline(always)]
    pub fn code_luma_dc<S: Simd>(&self, simd: S, coefficients: &mut [i16; 16]) -> Levels {
        let levels = hadamard(coefficients.map(i32::from)).map(|value| self.quantize_dc(value, 2));
        *coefficients = hadamard(levels).map(|value| (value * i32::from(self.step[0] / 4)) as i16);
        scan(i16x16::load_array(simd, levels.map(|level| level as i16)))
    }

    /// The same for the four blocks of a chroma plane.
    #[inline(always)]
    pub fn code_chroma_dc(&self, coefficients: &mut [i16; 4]) -> Levels {
        let mix = |[a, b, c, d]: [i32; 4]| [a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d];
        let values = mix(coefficients.map(i32::from)).map(|value| self.quantize_dc(value, 1));
        *coefficients = mix(values).map(|value| (value * i32::from(self.step[0] / 2)) as i16);
        let mut levels = Levels::default();
        for (at, value) in values.into_iter().enumerate() {
            levels.values[at] = value as i16;
            levels.mask |= u16::from(value != 0) << at;
        }
        levels
    }
}

/// Transposes as well, as the block transform does.
#[inline(always)]
fn hadamard(values: [i32; 16]) -> [i32; 16] {
    let mix = |[a, b, c, d]: [i32; 4]| [a + b + c + d, a + b - c - d, a - b - c + d, a - b + c - d];
    let [a, b, c, d] = bytemuck::cast::<_, [[i32; 4]; 4]>(values).map(mix);
    bytemuck::cast([0, 1, 2, 3].map(|x| mix([a[x], b[x], c[x], d[x]])))
}

#[inline(always)]
pub fn scan<S: Simd>(levels: i16x16<S>) -> Levels {
    let values = levels.swizzle_dyn(u8x32::load_array(levels.token(), SCAN_BYTES));
    Levels { values: *values, mask: !(values.simd_eq(0).to_bitmask() as u16) }
}

/// Two rows in each half.
type Rows<S> = (i16x8<S>, i16x8<S>);

/// Turns (a b, c d) into (a c, b d).
#[inline(always)]
fn regroup<S: Simd>(first: i16x8<S>, second: i16x8<S>) -> Rows<S> {
    let (low, high) = first.bitcast::<u64x2<S>>().interleave(second.bitcast::<u64x2<S>>());
    (low.bitcast(), high.bitcast())
}

#[inline(always)]
fn transpose<S: Simd>((upper, lower): Rows<S>) -> Rows<S> {
    let (even, odd) = upper.interleave(lower);
    even.interleave(odd)
}

#[inline(always)]
fn forward_columns<S: Simd>((upper, lower): Rows<S>) -> Rows<S> {
    let mirrored = lower.slide::<4>(lower);
    let (outer, inner) = regroup(upper + mirrored, upper - mirrored);
    let doubled = i16x8::load_array(upper.token(), [1, 1, 1, 1, 2, 2, 2, 2]);
    (outer * doubled + inner, outer - inner * doubled)
}

#[inline(always)]
fn inverse_columns<S: Simd>((upper, lower): Rows<S>) -> Rows<S> {
    let second = i16x8::load_array(upper.token(), [0, 0, 0, 0, 1, 1, 1, 1]).simd_eq(1);
    let (even, odd) = regroup(upper + second.select(lower >> 1, lower), second.select(upper >> 1, upper) - lower);
    let mirrored = even - odd;
    (even + odd, mirrored.slide::<4>(mirrored))
}

/// The coefficients of what `prediction` misses.
#[inline(always)]
pub fn forward<S: Simd>(simd: S, source: &Row, prediction: &Row) -> i16x16<S> {
    let gaps = widen(simd, source) - widen(simd, prediction);
    let (left, right) = forward_columns(transpose(forward_columns(gaps.split())));
    left.combine(right)
}

/// The samples that a decoder makes of restored coefficients.
#[inline(always)]
pub fn inverse<S: Simd>(coefficients: i16x16<S>, prediction: &Row) -> Row {
    let (upper, lower) = inverse_columns(transpose(inverse_columns(coefficients.split())));
    narrow(((upper.combine(lower) + 32) >> 6) + widen(coefficients.token(), prediction))
}
