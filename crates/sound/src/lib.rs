//! Decodes, speaks, mixes and encodes the sound of a deck.
//!
//! Sound is stereo at 48 kHz, and is streamed: memory does not grow with its length. A mix is a function of time, so
//! a [`Mixer`] may start anywhere and gives the same samples there.

pub mod aac;
mod decode;
mod mix;
pub mod narration;
pub mod notes;
mod resample;
pub mod speech;

pub use decode::{Sound, SoundError};
use kinedeck_model::Ticks;
pub use mix::{Mixer, Voice};

/// Samples a second.
pub const RATE: u32 = 48_000;

/// Left and right, from -1 to 1.
pub type Sample = [f32; 2];

const SAMPLE_TICKS: i64 = Ticks::PER_SECOND / RATE as i64;

/// The sample that plays at `time`.
pub fn samples(time: Ticks) -> i64 {
    time.0.div_euclid(SAMPLE_TICKS)
}

pub fn time(samples: i64) -> Ticks {
    Ticks(samples.saturating_mul(SAMPLE_TICKS))
}
