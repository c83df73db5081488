//! Two test slides, and ways to compare frames of the transitions between them.

use std::sync::Arc;

use kinedeck_model::Ticks;
use kinedeck_model::transition::{Effect, Transition};
use kinedeck_picture::kurbo::{Circle, Rect, Size};
use kinedeck_picture::{Color, Item, Layer, Paint, Picture, Sheet};
use kinedeck_render::{Pixels, Renderer};
use kinedeck_transitions::{Passage, Side};

/// A plain backdrop under scattered shapes. The old slide is red and the new one blue.
pub fn slide(new: bool) -> Side {
    let (size, mut random) = (Size::new(960.0, 540.0), fastrand::Rng::with_seed(new.into()));
    let color = |own: u8, green: u8| {
        Paint::Solid(if new { Color::from_rgb8(20, green, own) } else { Color::from_rgb8(own, green, 20) })
    };
    let shape = |index: u8| {
        let center = (960.0 * random.f64(), 540.0 * random.f64());
        match index % 2 {
            0 => Item::fill(&Circle::new(center, 45.0), color(255, random.u8(120..))),
            _ => Item::fill(&Rect::from_center_size(center, (160.0, 40.0)), color(110, random.u8(..60))),
        }
    };
    let pictures = [vec![Item::fill(&size.to_rect(), color(210, 80))], (0..40).map(shape).collect()];
    let layers = pictures.map(|items| Layer::new(Picture::new(items))).into();
    Side { sheet: Arc::new(Sheet { size, layers }), backdrop_layers: 1 }
}

pub fn passage(effect: &Effect, seed: u64) -> Passage {
    Passage::new(&Transition { effect: effect.clone(), duration: Ticks::ZERO }, slide(false), slide(true), seed)
}

pub fn frame(renderer: &mut Renderer, passage: &Passage, progress: f64) -> Pixels {
    renderer.draw(&passage.frame(progress)).unwrap();
    renderer.pixels().clone()
}

/// The mean over all colour channels, in levels of 255.
pub fn difference(a: &Pixels, b: &Pixels) -> f64 {
    let sum: u64 = a.bytes().iter().zip(b.bytes()).map(|(a, b)| u64::from(a.abs_diff(*b))).sum();
    sum as f64 / (3 * a.data.len()) as f64
}
