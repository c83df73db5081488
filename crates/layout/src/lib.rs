//! Resolves inheritance, geometry and text into a stage of pictures.
//!
//! Past this crate nothing knows about themes, styles or fonts' names. A stage keeps the identity of shapes,
//! paragraphs and letters, and all of its coordinates are points on the slide.

mod caret;
mod chart;
mod context;
mod fonts;
mod math;
mod paint;
mod refit;
mod restate;
mod restate_for_impress;
mod shape;
mod stage;
mod table;
mod text;

pub use caret::{Caret, Carets, StagedCell};
pub use fonts::Fonts;
use kinedeck_model::resolve::{cache, frame, geometry, style};
pub use refit::refit;
pub use restate::restate;
pub use stage::*;
