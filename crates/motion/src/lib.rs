//! Turns time into frames.
//!
//! A frame is a pure function of the deck, the slide, the input log and the time, so seeking equals playing.

mod clip;

pub use clip::*;
