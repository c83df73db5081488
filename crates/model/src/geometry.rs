use std::sync::Arc;

use crate::Sides;
use crate::formula::Formula;

/// A shape's outline, as a function of its size.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Geometry {
    #[default]
    Rectangle,
    /// A DrawingML preset, such as `roundRect`, with the adjustments that differ from its defaults.
    Preset {
        name: String,
        adjustments: Vec<(String, f64)>,
    },
    Custom(Arc<CustomGeometry>),
}

/// Paths whose coordinates are formulas.
///
/// Formulas may name `w` and `h` (the shape's size in EMU) and any guide, in any order. Readers spell every other
/// built-in name of their format in those terms.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CustomGeometry {
    pub guides: Vec<(String, Formula)>,
    pub paths: Vec<GeometryPath>,
    /// Where text goes; the whole box if `None`.
    pub text_area: Option<(Sides<Formula>, CoordinateSpace)>,
}

/// The coordinates that the shape's box spans. A width or height of zero means the shape's own, in EMU.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CoordinateSpace {
    pub left: Formula,
    pub top: Formula,
    pub width: Formula,
    pub height: Formula,
}

/// Subpaths filled together, by the even-odd rule.
#[derive(Clone, Debug, PartialEq)]
pub struct GeometryPath {
    pub space: CoordinateSpace,
    pub segments: Vec<Segment>,
    pub fill: PathFill,
    pub stroked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathFill {
    None,
    Normal,
    Lighten,
    LightenLess,
    Darken,
    DarkenLess,
}

pub type FormulaPoint = (Formula, Formula);

/// Angles are degrees, clockwise on the slide, of the ray from the ellipse's centre.
#[derive(Clone, Debug, PartialEq)]
pub enum Segment {
    Move(FormulaPoint),
    Line(FormulaPoint),
    Quadratic(FormulaPoint, FormulaPoint),
    Cubic(FormulaPoint, FormulaPoint, FormulaPoint),
    /// An arc that goes on from the current point, which lies at angle `start` on its ellipse.
    Arc {
        radii: FormulaPoint,
        start: Formula,
        sweep: Formula,
    },
    /// An arc of a given ellipse; joined to the current point by a line if `connect`.
    EllipseArc {
        center: FormulaPoint,
        radii: FormulaPoint,
        start: Formula,
        sweep: Formula,
        connect: bool,
    },
    /// An arc of the ellipse in a box, between the rays through two points.
    BoxArc {
        corners: [FormulaPoint; 2],
        from: FormulaPoint,
        to: FormulaPoint,
        clockwise: bool,
        connect: bool,
    },
    /// A quarter ellipse that leaves the current point horizontally, or else vertically.
    Quadrant {
        to: FormulaPoint,
        horizontal: bool,
    },
    Close,
}
