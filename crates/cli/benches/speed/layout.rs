//! Finding fonts, laying out a slide, and following an edit.

use std::hint::black_box;
use std::sync::Arc;

use kinedeck::Fonts;
use kinedeck::model::{Autofit, Deck, Emu, Geometry, Page, Shape, Slide, SlideCell};
use kinedeck_layout::{Stage, refit};

use crate::effects::shape;
use crate::{Bench, milliseconds, report};

pub fn run(_: &Bench) {
    let fonts = Arc::new(Fonts::system());
    measure("list the installed fonts", 1, || fonts.prepare());

    let prose = |id| shape(id, [20.0, 20.0 + 40.0 * id as f64, 900.0, 40.0], &"Quick brown foxes dozed ".repeat(4));
    let label = |id| Shape {
        geometry: Geometry::Preset { name: "roundRect".into(), adjustments: Vec::new() },
        ..shape(id, [45.0 * (id - 8) as f64, 400.0, 40.0, 20.0 + id as f64], "Step")
    };
    let mut shapes: Vec<_> = (0..8).map(prose).chain((8..28).map(label)).map(Arc::new).collect();
    let first = deck(&shapes);
    measure("the first slide, loading its font", 1, || Stage::new(&first, 0, &fonts));
    measure("a slide of 28 shapes and 850 letters", 200, || Stage::new(&first, 0, &fonts));

    let stage = Stage::new(&first, 0, &fonts);
    Arc::make_mut(&mut shapes[0]).style.text_box.autofit = Some(Autofit::GrownWhenSaved);
    let edited = deck(&shapes);
    measure("the same after one shape is edited", 1000, || stage.updated(&edited, 0));
    measure("fit a box to 96 letters", 1000, || refit(&edited, 0, &shapes[0], &fonts));
}

fn deck(shapes: &[Arc<Shape>]) -> Deck {
    let slide = Slide { page: Page { shapes: shapes.to_vec(), ..Page::default() }, ..Slide::default() };
    let (width, height) = (Emu::from_points(960.0), Emu::from_points(540.0));
    Deck { width, height, slides: vec![SlideCell::loaded(slide)], ..Deck::default() }
}

fn measure<T>(name: &str, count: usize, work: impl Fn() -> T) {
    report(name, milliseconds(count, |_| drop(black_box(work()))), "ms");
}
