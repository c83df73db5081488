//! Draws frames on the CPU.
//!
//! A [`Renderer`] keeps the last frame's pixels and repaints only what changed. A partial repaint equals a full one.

mod bands;
mod bitmaps;
mod canvas;
mod damage;
mod filter;
mod pixels;
mod renderer;
pub mod scene;

pub use pixels::*;
pub use renderer::*;
