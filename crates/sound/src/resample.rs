//! Brings any rate to ours, through a windowed sinc.

use std::f64::consts::PI;

use crate::{RATE, Sample};

const TAPS: usize = 32;
/// The taps before the one at the output's own time.
const BEHIND: usize = TAPS / 2 - 1;
/// The usual rates fall on these exactly, or within a thousandth of a sample.
const PHASES: u64 = 960;

pub struct Resampler {
    rate: u64,
    /// Empty if the rate is ours already.
    filters: Vec<[f32; TAPS]>,
    left: Vec<f32>,
    right: Vec<f32>,
    is_stereo: bool,
    /// Of the next output's first tap in `left`, in 48,000ths of a sample.
    position: u64,
}

impl Resampler {
    /// For output from sample `from` on. Also gives the sample of the input that must be pushed first.
    pub fn new(rate: u32, from: u64) -> (Self, u64) {
        let filters = if rate == RATE { Vec::new() } else { (0..PHASES).map(|phase| filter(rate, phase)).collect() };
        let scaled = from * u64::from(rate);
        let (own, position) = (scaled / u64::from(RATE), scaled % u64::from(RATE));
        let silence = vec![0.0; (BEHIND as u64).saturating_sub(own) as usize];
        let resampler =
            Self { rate: rate.into(), filters, left: silence.clone(), right: silence, is_stereo: false, position };
        (resampler, own.saturating_sub(BEHIND as u64))
    }

    pub fn push(&mut self, left: &[f32], right: Option<&[f32]>) {
        let used = ((self.position / u64::from(RATE)) as usize).min(self.left.len());
        self.position -= used as u64 * u64::from(RATE);
        self.is_stereo |= right.is_some();
        for (kept, new) in [(&mut self.left, left), (&mut self.right, right.unwrap_or(left))] {
            kept.drain(..used);
            // Files of floats may hold anything.
            kept.extend(new.iter().map(|value| if value.abs() < 4.0 { *value } else { 0.0 }));
        }
    }

    /// Fills the start of `out` for as long as the input lasts, and tells how far.
    pub fn fill(&mut self, out: &mut [Sample]) -> usize {
        for (made, sample) in out.iter_mut().enumerate() {
            let (first, part) = ((self.position / u64::from(RATE)) as usize, self.position % u64::from(RATE));
            let windows = [&self.left, &self.right].map(|side| side.get(first..)?.first_chunk::<TAPS>());
            let [Some(left), Some(right)] = windows else { return made };
            *sample = match self.filters.get((part * PHASES / u64::from(RATE)) as usize) {
                None => [left[BEHIND], right[BEHIND]],
                Some(filter) if self.is_stereo => [dot(filter, left), dot(filter, right)],
                Some(filter) => [dot(filter, left); 2],
            };
            self.position += self.rate;
        }
        out.len()
    }
}

/// Eight sums side by side, so that the compiler may use vectors.
#[inline(always)]
fn dot(filter: &[f32; TAPS], window: &[f32; TAPS]) -> f32 {
    let mut sums = [0.0; 8];
    for (weights, values) in filter.as_chunks::<8>().0.iter().zip(window.as_chunks::<8>().0) {
        sums = std::array::from_fn(|lane| sums[lane] + weights[lane] * values[lane]);
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

fn filter(rate: u32, phase: u64) -> [f32; TAPS] {
    // As a share of the highest frequency that the input can hold.
    let cutoff = 0.9 * (f64::from(RATE) / f64::from(rate)).min(1.0);
    let taps: [f64; TAPS] = std::array::from_fn(|tap| {
        let offset = tap as f64 - BEHIND as f64 - phase as f64 / PHASES as f64;
        let (angle, turn) = (PI * cutoff * offset, PI * offset / (TAPS / 2) as f64);
        let blackman = 0.42 + 0.5 * libm::cos(turn) + 0.08 * libm::cos(2.0 * turn);
        blackman * if angle == 0.0 { 1.0 } else { libm::sin(angle) / angle }
    });
    let sum: f64 = taps.iter().sum();
    taps.map(|tap| (tap / sum) as f32)
}
