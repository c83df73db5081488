use std::ops::Range;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Join, Rect, Shape, Stroke};
use peniko::{Extend, Fill, FontData, Gradient};

use crate::{Color, Image, Layer};

/// Items drawn back to front.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    items: Vec<Item>,
    bounds: Option<Rect>,
}

impl Picture {
    /// Items with nothing to draw, or with coordinates that are not finite, are left out.
    pub fn new(mut items: Vec<Item>) -> Arc<Self> {
        let mut bounds: Option<Rect> = None;
        items.retain(|item| {
            let own = item.bounds().filter(Rect::is_finite);
            bounds = own.into_iter().chain(bounds).reduce(|a, b| a.union(b));
            own.is_some()
        });
        Arc::new(Self { items, bounds })
    }

    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Holds all the ink, and may hold more. `None` if the picture is empty.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }
}

#[derive(Clone, Debug)]
pub enum Item {
    Fill {
        path: BezPath,
        rule: Fill,
        paint: Paint,
    },
    /// Renderers never draw a stroke thinner than one pixel.
    Stroke {
        path: BezPath,
        stroke: Stroke,
        paint: Paint,
    },
    Glyphs(Glyphs),
    Layer(Layer),
}

impl Item {
    pub fn fill(shape: &impl Shape, paint: Paint) -> Self {
        Self::Fill { path: shape.to_path(0.01), rule: Fill::NonZero, paint }
    }

    /// `image`, stretched over `area`.
    pub fn image(image: Image, area: Rect) -> Self {
        let transform = Affine::new([area.width(), 0.0, 0.0, area.height(), area.x0, area.y0]);
        Self::fill(&area, Paint::Image { image, transform, extend: Extend::Pad })
    }

    pub fn bounds(&self) -> Option<Rect> {
        let extent = |path: &BezPath| (!path.is_empty() && path.is_finite()).then(|| path.control_box());
        match self {
            Self::Fill { path, .. } => extent(path),
            Self::Stroke { path, stroke, .. } => {
                // A square cap reaches the root of 2 half-widths; a mitre as far as its limit.
                let half_widths = if stroke.join == Join::Miter { stroke.miter_limit.max(1.5) } else { 1.5 };
                let reach = stroke.width / 2.0 * half_widths;
                extent(path).map(|bounds| bounds.inflate(reach, reach))
            }
            Self::Glyphs(run) => (!run.glyphs.is_empty()).then_some(run.bounds),
            Self::Layer(layer) => layer.bounds(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Paint {
    Solid(Color),
    /// `transform` takes the gradient's coordinates to the picture's.
    Gradient {
        gradient: Arc<Gradient>,
        transform: Affine,
    },
    /// `transform` takes the unit square, which the whole image fills, to the picture's coordinates.
    Image {
        image: Image,
        transform: Affine,
        extend: Extend,
    },
}

/// Shaped text in one font and paint.
#[derive(Clone, Debug)]
pub struct Glyphs {
    pub font: FontData,
    pub size: f32,
    /// Normalised coordinates (F2Dot14) of a variable font.
    pub variations: Vec<i16>,
    /// Applied to each glyph about its origin, with y down: a false italic, or a stand-in's change of width.
    pub glyph_transform: Option<Affine>,
    /// For a false bold: the width of a stroke drawn around each glyph.
    pub embolden: f32,
    pub glyphs: Vec<Glyph>,
    /// What the glyphs spell, so that a PDF can be searched.
    pub text: Arc<str>,
    pub paint: Paint,
    /// Must hold all the ink.
    pub bounds: Rect,
}

#[derive(Clone, Debug)]
pub struct Glyph {
    pub id: u32,
    /// The origin, on the baseline.
    pub x: f32,
    pub y: f32,
    /// The bytes of [`Glyphs::text`] in this glyph's cluster.
    pub text: Range<u32>,
}
