//! Transitions and wipes, as functions from progress to meshes and masks.
//!
//! - Each transition is written once, and any painter can draw the scenes that it makes.
//! - A frame depends only on the two slides, the seed and the progress.
//! - Every transition starts exactly on the old slide and ends exactly on the new one.

mod canvas;
mod catalogue;
mod curves;
mod effects;
mod membrane;
mod passage;
mod shadow;
mod solids;
mod tiling;
mod wipe;

pub use catalogue::*;
pub use passage::*;
pub use wipe::mask;
