//! Fills, lines, pictures and effects.

use std::fmt;
use std::sync::Arc;

use crate::{Color, Emu, Sides};

#[derive(Clone, Debug, PartialEq)]
pub enum Fill {
    None,
    Solid(Color),
    Gradient(Arc<Gradient>),
    Picture(Arc<PictureFill>),
    Pattern(Arc<Pattern>),
    Hatch(Arc<Hatch>),
    /// Whatever the slide's background shows at this place.
    SlideBackground,
    /// The enclosing group's fill.
    Group,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    pub form: GradientForm,
    /// Position 0 to 1, ascending. For the centred forms 0 is the centre.
    pub stops: Vec<(f64, Color)>,
    pub turns_with_shape: bool,
}

/// Centres are fractions of the shape's box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GradientForm {
    /// Degrees clockwise from left-to-right. `scaled` stretches the direction with the box.
    Linear {
        angle: f64,
        scaled: bool,
    },
    /// A circle that reaches the farthest corner, or, without `to_corner`, has half the diagonal as its radius.
    Circle {
        center: (f64, f64),
        to_corner: bool,
    },
    Ellipse {
        center: (f64, f64),
        angle: f64,
    },
    Rectangle {
        center: (f64, f64),
        angle: f64,
    },
    /// The shape's own outline, shrinking to the centre.
    Outline {
        center: (f64, f64),
    },
}

/// One of DrawingML's 8 x 8 patterns, such as `pct50` or `ltUpDiag`.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    pub name: String,
    pub foreground: Color,
    pub background: Color,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hatch {
    /// Degrees clockwise from horizontal, one for each set of lines.
    pub angles: Vec<f64>,
    pub spacing: Emu,
    pub color: Color,
    pub background: Option<Color>,
}

/// The bytes of an embedded file.
#[derive(Clone, PartialEq)]
pub struct Media {
    /// The part's name, for messages.
    pub name: String,
    pub bytes: Arc<[u8]>,
}

impl fmt::Debug for Media {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Media({:?}, {} bytes)", self.name, self.bytes.len())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PictureFill {
    /// The same picture in several encodings, best first. The first that decodes is shown.
    pub sources: Vec<Arc<Media>>,
    pub crop: Crop,
    pub fit: PictureFit,
    /// 0 to 1.
    pub opacity: f64,
    pub recolor: Vec<Recolor>,
}

impl PictureFill {
    /// A picture as it is, stretched over its box.
    pub fn whole(sources: Vec<Arc<Media>>) -> Self {
        let (crop, fit) = (Crop::Fractions(Sides::default()), PictureFit::Stretch(Sides::default()));
        Self { sources, crop, fit, opacity: 1.0, recolor: Vec::new() }
    }
}

/// What is cut from each side; negative values pad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Crop {
    Fractions(Sides<f64>),
    /// Measured on the picture at its natural size.
    Lengths(Sides<Emu>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PictureFit {
    /// Fills the box less these insets, as fractions of it.
    Stretch(Sides<f64>),
    /// One tile lies at `anchor` (fractions of the box, and the same point of the tile) plus `offset`.
    Tile {
        width: TileSize,
        height: TileSize,
        anchor: (f64, f64),
        offset: (Emu, Emu),
        repeat: bool,
        /// Whether every other column, and every other row, is mirrored.
        mirror: (bool, bool),
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TileSize {
    OfNatural(f64),
    OfBox(f64),
    Length(Emu),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Recolor {
    Grayscale,
    /// Black below this luminance (0 to 1), white above.
    Threshold(f64),
    /// Each -1 to 1.
    Light {
        brightness: f64,
        contrast: f64,
    },
    Duotone {
        dark: Color,
        light: Color,
    },
    Replace {
        from: Color,
        to: Color,
    },
}

/// Sparse: `None` inherits.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineStyle {
    pub fill: Option<Fill>,
    /// Zero is the thinnest visible line.
    pub width: Option<Emu>,
    /// Dash and gap lengths in turn; empty for a solid line.
    pub dashes: Option<Vec<LineMeasure>>,
    pub cap: Option<LineCap>,
    pub join: Option<LineJoin>,
    pub compound: Option<CompoundLine>,
    pub start: Option<Arrowhead>,
    pub end: Option<Arrowhead>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineMeasure {
    Widths(f64),
    Length(Emu),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineCap {
    Flat,
    Round,
    Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineJoin {
    Miter,
    Round,
    Bevel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompoundLine {
    Single,
    Double,
    ThickThin,
    ThinThick,
    Triple,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Arrowhead {
    None,
    /// Sizes in line widths: 2, 3 or 5.
    Preset {
        kind: ArrowKind,
        width: f64,
        length: f64,
    },
    /// SVG path data whose tip points up, scaled to `width`. `centered` puts its middle on the line's end.
    Outline {
        path: Arc<str>,
        width: Emu,
        centered: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrowKind {
    Triangle,
    Stealth,
    Diamond,
    Oval,
    Open,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effects {
    pub shadow: Option<Shadow>,
    pub inner_shadow: Option<Shadow>,
    pub glow: Option<(Emu, Color)>,
    pub soft_edge: Option<Emu>,
    pub reflection: Option<Reflection>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shadow {
    pub color: Color,
    pub offset: (Emu, Emu),
    /// Radius.
    pub blur: Emu,
    pub scale: (f64, f64),
    /// x grows by the first for each unit of y, and y by the second for each unit of x.
    pub skew: (f64, f64),
    /// The point that scaling leaves in place, as fractions of the box.
    pub anchor: (f64, f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reflection {
    pub gap: Emu,
    pub start_opacity: f64,
    pub end_opacity: f64,
    /// Share of the shape's height at which it reaches `end_opacity`.
    pub length: f64,
}
