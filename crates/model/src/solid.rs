//! Shapes and text in three dimensions.

use crate::{Color, Emu};

/// Sparse: `None` inherits.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solid {
    pub view: Option<View>,
    pub relief: Option<Relief>,
}

/// How a shape is seen and lit. Angles are degrees. The default looks straight at it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    /// Applied first: turns its face to the left.
    pub longitude: f64,
    /// Then tips its face down.
    pub latitude: f64,
    /// Then turns it anticlockwise on the slide.
    pub revolution: f64,
    /// Zero for no perspective.
    pub field_of_view: f64,
    /// In an oblique view, how far the back is shifted for each unit of depth.
    pub slant: (f64, f64),
    /// Where the light comes from, clockwise from the top.
    pub light: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Relief {
    /// The width and height of the rim around its face.
    pub bevel: Option<(Emu, Emu)>,
    pub depth: Emu,
    /// Of its sides; without one they take after the line or the fill.
    pub depth_color: Option<Color>,
    /// A line around the whole solid.
    pub contour: Option<(Emu, Color)>,
}
