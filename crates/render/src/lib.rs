//! Draws frames on the CPU.
//!
//! A [`Renderer`] keeps the last frame's pixels and repaints only what changed. A partial repaint equals a full one.

mod bands;
mod bitmaps;
mod blur;
mod canvas;
mod damage;
mod filter;
mod pixels;
mod renderer;
pub mod scene;

pub use bands::{BAND_HEIGHT, in_bands};
pub use pixels::*;
pub use renderer::*;
