//! The authored deck: one model for ODP and PPTX.
//!
//! - Lengths are integer [`Emu`] and times are integer [`Ticks`].
//! - Nothing here names a file format. Where applications differ, the reader states the rule as a value.
//! - Inheritance is kept: styles are sparse and colours stay theme references. [`resolve`] settles both.
//! - Slides, shapes and media sit behind `Arc`, so a snapshot is a pointer.

mod action;
pub mod chart;
mod color;
mod deck;
mod font;
pub mod formula;
mod geometry;
pub mod instrument;
mod limits;
mod names;
mod origin;
mod paint;
pub mod physics;
mod recording;
pub mod resolve;
pub mod rig;
mod shape;
mod sharing;
mod solid;
mod style;
mod table;
mod table_style;
mod text;
mod theme;
pub mod timing;
pub mod transition;
mod units;
mod warning;

pub use action::*;
pub use color::*;
pub use deck::*;
pub use font::*;
pub use geometry::*;
pub use limits::*;
pub use names::*;
pub use origin::*;
pub use paint::*;
pub use recording::*;
pub use shape::*;
pub use solid::*;
pub use style::*;
pub use table::*;
pub use table_style::*;
pub use text::*;
pub use theme::*;
pub use units::*;
pub use warning::*;
