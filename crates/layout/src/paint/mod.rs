//! Colours, fills, lines and effects, as items of a picture.

mod arrowhead;
pub mod effects;
pub mod fill;
mod gradient;
pub mod graphic;
pub mod line;
mod pattern;

pub use kinedeck_model::resolve::color;
use kinedeck_picture::kurbo::BezPath;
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
