//! DrawingML's properties: each file maps one kind of element to its value in the model.
//!
//! Readers take a missing element as well, and give what it means in a sparse style: inherit.

mod bullet;
pub mod color;
pub mod effects;
pub mod fill;
pub mod geometry;
pub mod line;
mod paragraph;
pub mod picture;
pub mod run;
pub mod solid;
pub mod style;
pub mod text;
pub mod text_box;
