//! Which element a shape is written as.

use kinedeck_model::resolve::TextBox;
use kinedeck_model::{Autofit, Content, Geometry, PathFill, Shape, TextRules};
use kurbo::PathEl;

use super::placed::Placed;
use crate::write::Xml;
use crate::xml::{Element, Walk};

pub const FRAME_ORDER: &[&str] = &[
    "text-box",
    "table",
    "object",
    "object-ole",
    "plugin",
    "image",
    "event-listeners",
    "glue-point",
    "image-map",
    "title",
    "desc",
    "contour-polygon",
    "contour-path",
];
/// Text and a group's members come between glue points and the geometry.
pub const SHAPE_ORDER: &[&str] = &[
    "title",
    "desc",
    "event-listeners",
    "glue-point",
    "p",
    "list",
    "a",
    "frame",
    "custom-shape",
    "g",
    "line",
    "connector",
    "rect",
    "ellipse",
    "circle",
    "path",
    "polygon",
    "polyline",
    "measure",
    "caption",
    "regular-polygon",
    "enhanced-geometry",
];

/// What an element does with its shape's text and flips.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    TextBox,
    Picture,
    Table,
    /// A frame around something that we only keep.
    Object,
    Custom,
    Line,
    Connector,
    Measure,
    Group,
    /// Rectangles, ellipses, paths and the like.
    Drawing,
}

impl Kind {
    pub fn of(element: Element) -> Self {
        match element.name() {
            "frame" => match element.elements().next().name() {
                _ if element.child("text-box").is_some() => Self::TextBox,
                _ if element.child("table").is_some() => Self::Table,
                "image" => Self::Picture,
                _ => Self::Object,
            },
            "custom-shape" => Self::Custom,
            "line" => Self::Line,
            "connector" => Self::Connector,
            "measure" => Self::Measure,
            "g" => Self::Group,
            _ => Self::Drawing,
        }
    }

    /// The best for a shape that has no element yet.
    pub fn wanted(placed: &Placed, rules: TextRules) -> Option<Self> {
        let shape = placed.shape;
        let is_box = shape.geometry == Geometry::Rectangle;
        let text_box = TextBox::resolve(&shape.style, rules);
        let is_segment = || matches!(&placed.figure().paths[..], [only] if only.fill == PathFill::None && only.path.elements().len() == 2);
        let is_route =
            || placed.path().iter().skip(1).all(|step| !matches!(step, PathEl::MoveTo(_) | PathEl::ClosePath));
        // Only frames grow with their text, shrink it, or can be placeholders.
        let needs_frame = match text_box.autofit {
            _ if shape.placeholder.is_some() => true,
            Autofit::Grow { .. } => true,
            Autofit::Shrink | Autofit::Shrunk { .. } => text_box.wrap && text_box.rotation == 0.0,
            _ => false,
        };
        Some(match &shape.content {
            Content::Group(_) => Self::Group,
            Content::Table(_) => Self::Table,
            Content::Chart(_) | Content::Equation(_) => Self::Object,
            _ if shape.recording.is_some() => Self::Picture,
            Content::Picture(_) if is_box => Self::Picture,
            Content::Connector { .. } if is_route() => Self::Connector,
            Content::Plain if is_box && needs_frame && shape.text_placement.is_none() => Self::TextBox,
            Content::Plain if !placed.has_text() && is_segment() => Self::Line,
            Content::Plain | Content::Picture(_) | Content::Connector { .. } => Self::Custom,
            _ => return None,
        })
    }

    pub fn element(self) -> Xml<'static> {
        match self {
            Self::TextBox => Xml::new("draw:frame").with_child(Xml::new("draw:text-box")),
            Self::Picture | Self::Table | Self::Object => Xml::new("draw:frame"),
            Self::Line => Xml::new("draw:line"),
            Self::Connector => Xml::new("draw:connector"),
            Self::Group => Xml::new("draw:g"),
            Self::Custom | Self::Measure | Self::Drawing => Xml::new("draw:custom-shape"),
        }
    }

    /// Whether the element that `old` was read from can be made to say `new`.
    pub fn can_hold(self, old: &Shape, new: &Placed, rules: TextRules) -> bool {
        let shape = new.shape;
        let fitting = |shape: &Shape| {
            let text_box = TextBox::resolve(&shape.style, rules);
            (text_box.wrap, text_box.autofit, text_box.rotation)
        };
        let ((wrap, autofit, rotation), fits_as_before) = (fitting(shape), fitting(old) == fitting(shape));
        let same_outline = old.geometry == shape.geometry;
        std::mem::discriminant(&old.content) == std::mem::discriminant(&shape.content)
            && match self {
                Self::Custom => {
                    fits_as_before || !matches!(autofit, Autofit::Grow { .. }) || shape.geometry != Geometry::Rectangle
                }
                Self::Connector | Self::Group | Self::Table | Self::Picture | Self::Measure => true,
                Self::TextBox => {
                    let grows_sideways = matches!(autofit, Autofit::Grow { width: true, .. });
                    same_outline
                        && (fits_as_before
                            || shape.placeholder.is_some()
                            || (wrap != grows_sideways && rotation == 0.0))
                }
                Self::Object => shape.content != Content::Plain || !new.has_text(),
                Self::Line => same_outline,
                Self::Drawing => same_outline && (fits_as_before || shape.content != Content::Plain),
            }
    }

    pub fn order(self) -> &'static [&'static str] {
        if matches!(self, Self::TextBox | Self::Picture | Self::Table | Self::Object) {
            FRAME_ORDER
        } else {
            SHAPE_ORDER
        }
    }
}
