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
use kinedeck_picture::kurbo::{self, BezPath, Line, PathEl, PathSeg, Point};
use kinedeck_picture::{Item, Layer, Paint, Picture, peniko};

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

fn polygon(corners: impl IntoIterator<Item = Point>) -> BezPath {
    let element = |(index, corner)| if index == 0 { PathEl::MoveTo(corner) } else { PathEl::LineTo(corner) };
    corners.into_iter().enumerate().map(element).chain([PathEl::ClosePath]).collect()
}

/// Straight lines that keep within `tolerance` of `path`.
fn edges(path: &BezPath, tolerance: f64) -> Vec<Line> {
    let mut flat = BezPath::new();
    kurbo::flatten(path, tolerance.max(path.control_box().size().max_side() * 1e-5).max(0.01), |element| {
        flat.push(element)
    });
    flat.segments().filter_map(|segment| if let PathSeg::Line(line) = segment { Some(line) } else { None }).collect()
}
