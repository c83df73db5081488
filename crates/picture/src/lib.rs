//! What to draw. Nothing here knows about decks, themes or time.
//!
//! Coordinates are points, with y down. A [`Picture`] never changes once made, so renderers may compare and cache
//! pictures by pointer: keep the same `Arc` from frame to frame, and move it with a [`Layer`].

mod frame;
mod image;
mod item;
mod layer;
mod outline;
pub mod scene;

pub use frame::*;
pub use image::*;
pub use item::*;
pub use layer::*;
pub use {glam, kurbo, peniko};

/// sRGB with straight alpha.
pub type Color = peniko::Color;
