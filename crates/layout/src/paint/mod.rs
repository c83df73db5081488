//! Colours, fills, lines and effects, as items of a picture.

mod arrowhead;
pub mod distort;
pub mod effects;
pub mod fill;
mod gradient;
pub mod graphic;
pub mod line;
mod pattern;
pub mod solid;

pub use kinedeck_model::resolve::color;
use kinedeck_model::{Effects, Fill, Style};
use kinedeck_picture::kurbo::{self, BezPath, Line, PathSeg, Point};
use kinedeck_picture::{Item, Layer, Paint, Picture, peniko};

use crate::style;

pub fn fill_of(style: &Style) -> &Fill {
    style.chain().find_map(|style| style.fill.as_ref()).unwrap_or(&Fill::None)
}

pub fn line_of(style: &Style) -> style::Line {
    style::Line::resolve(style.chain().map(|style| &style.line))
}

pub fn effects_of(style: &Style) -> Option<&Effects> {
    style.chain().find_map(|style| style.effects.as_deref()).filter(|effects| **effects != Effects::default())
}

/// Shapes are filled by the even-odd rule in both applications.
fn filled(path: BezPath, paint: Paint) -> Item {
    Item::Fill { path, rule: peniko::Fill::EvenOdd, paint }
}

fn clipped(items: Vec<Item>, path: BezPath) -> Item {
    Item::Layer(Layer::new(Picture::new(items)).clipped(path, peniko::Fill::EvenOdd))
}

fn faded(items: Vec<Item>, opacity: f32) -> Vec<Item> {
    if opacity < 1.0 { vec![Item::Layer(Layer { opacity, ..Layer::new(Picture::new(items)) })] } else { items }
}

pub fn polyline(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = BezPath::new();
    for point in points {
        if path.elements().is_empty() { path.move_to(point) } else { path.line_to(point) }
    }
    path
}

pub fn polygon(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = polyline(points);
    if !path.elements().is_empty() {
        path.close_path();
    }
    path
}

/// Straight lines that keep within `tolerance` of `path`.
fn edges(path: &BezPath, tolerance: f64) -> Vec<Line> {
    let mut flat = BezPath::new();
    kurbo::flatten(path, tolerance.max(path.control_box().size().max_side() * 1e-5).max(0.01), |element| {
        flat.push(element)
    });
    flat.segments().filter_map(|segment| if let PathSeg::Line(line) = segment { Some(line) } else { None }).collect()
}
