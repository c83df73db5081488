//! Grows and blurs one channel of a bitmap.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

/// Vectors that are worked on together, so that no sum waits for the one before.
const VECTORS: usize = 4;
const RUN: usize = 16 * VECTORS;

/// A dilation and then a Gaussian, in pixels.
pub struct Blur {
    spread: usize,
    kernel: Vec<f32>,
}

impl Blur {
    pub fn new(sigma: f64, spread: f64) -> Self {
        let radius = (2.7 * sigma).round() as i32;
        let weights = (-radius..=radius).map(|distance| (-0.5 * (f64::from(distance) / sigma).powi(2)).exp());
        let total: f64 = weights.clone().sum();
        Self { spread: spread.round() as usize, kernel: weights.map(|weight| (weight / total) as f32).collect() }
    }

    /// Levels from 0 to 255. The bitmap's empty margin lets its rows run into one another.
    pub fn apply(&self, pixels: &[[u8; 4]], width: usize, channel: usize) -> Vec<f32> {
        dispatch!(Level::new(), simd => self.apply_with(simd, pixels, width, channel))
    }

    #[inline(always)]
    fn apply_with<S: Simd>(&self, simd: S, pixels: &[[u8; 4]], width: usize, channel: usize) -> Vec<f32> {
        let margin = self.spread.max(self.kernel.len() / 2) * width;
        let inside = margin..margin + pixels.len().next_multiple_of(RUN);
        let (mut plane, mut next) = (vec![0.0; inside.end + margin], vec![0.0; inside.end + margin]);
        for (level, pixel) in plane[margin..].iter_mut().zip(pixels) {
            *level = f32::from((u32::from_le_bytes(*pixel) >> (8 * channel)) as u8);
        }
        let flat = vec![1.0; 2 * self.spread + 1];
        for (kernel, grows) in [(&flat, true), (&self.kernel, false)] {
            for stride in [1, width].into_iter().filter(|_| kernel.len() > 1) {
                let source = &plane[margin - kernel.len() / 2 * stride..];
                gather(simd, source, stride, kernel, grows, &mut next[inside.clone()]);
                std::mem::swap(&mut plane, &mut next);
            }
        }
        plane.truncate(margin + pixels.len());
        plane.drain(..margin);
        plane
    }
}

/// The weighted sum of each value's neighbours, or the greatest of them.
#[inline(always)]
fn gather<S: Simd>(simd: S, source: &[f32], stride: usize, kernel: &[f32], greatest: bool, out: &mut [f32]) {
    for (index, run) in out.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
        let mut sums = [f32x16::splat(simd, 0.0); VECTORS];
        for (tap, &weight) in kernel.iter().enumerate() {
            let values = source[index * RUN + tap * stride..][..RUN].as_chunks().0;
            for (sum, values) in sums.iter_mut().zip(values) {
                let values = f32x16::load_array_ref(simd, values);
                *sum = if greatest { values.max(*sum) } else { *sum + values * weight };
            }
        }
        for (sum, values) in sums.into_iter().zip(run.as_chunks_mut().0) {
            sum.store_array(values);
        }
    }
}

/// Of a level from 0 to 255. Adding 2^23 leaves the whole number in the lowest bits.
pub fn rounded(level: f32) -> u8 {
    (level + 8_388_608.0).to_bits() as u8
}
