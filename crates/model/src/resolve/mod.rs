//! What the authored values come to: inherited styles, theme colours, places on the slide and outlines.
//!
//! Layout draws with these and the writers convert with them, so both see the same deck. Lengths are points.

pub mod cache;
pub mod color;
pub mod frame;
pub mod geometry;
pub mod math;
pub mod style;

pub use color::Palette;
pub use frame::{Frame, Space};
pub use geometry::Figure;
pub use style::{Chain, Line, TextBox};
