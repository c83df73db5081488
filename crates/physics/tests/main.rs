//! Forms, the world and the recorder, through the crate's interface.

mod forms;
mod recorder;
mod world;

use std::sync::Arc;

use kinedeck_physics::{Form, Tracer};
use kinedeck_picture::kurbo::{Affine, Shape};
use kinedeck_picture::{Color, Item, Layer, Paint, Picture};

const INK: Paint = Paint::Solid(Color::BLACK);

fn traced(items: Vec<Item>) -> Form {
    traced_picture(Picture::new(items))
}

fn traced_picture(picture: Arc<Picture>) -> Form {
    Tracer::default().form(&[Layer::new(picture)], Affine::IDENTITY)
}

fn filled(shape: &impl Shape) -> Form {
    traced(vec![Item::fill(shape, INK)])
}
