//! Many effects at once, and many letters.

use std::sync::Arc;

use kinedeck::model::timing::{Node, Part, Target};
use kinedeck::model::{
    Bounds, Color, Deck, Emu, Fill, Geometry, Paragraph, Run, Shape, ShapeId, Slide, SlideCell, TextSize,
};
use kinedeck::motion::Clip;
use kinedeck::motion::catalogue::{self, Setting};
use kinedeck::{Fonts, Pacing, Ticks};
use kinedeck_layout::Stage;
use kinedeck_picture::Frame;

use crate::decks::MIXED_EFFECTS;
use crate::{Bench, frame_rate, report};

const FRAMES: usize = 240;

pub fn run(_: &Bench) {
    let tile = |index: u64| {
        let mut shape = shape(
            index,
            [8.0 + 47.0 * (index % 20) as f64, 8.0 + 53.0 * (index / 20) as f64, 44.0, 44.0],
            &(index % 10).to_string(),
        );
        shape.geometry = Geometry::Preset { name: "roundRect".into(), adjustments: Vec::new() };
        shape.style.fill = Some(Fill::Solid(Color::rgb([index as u8, 140, 255 - index as u8])));
        (shape, MIXED_EFFECTS[index as usize % MIXED_EFFECTS.len()])
    };
    measure("200 effects at once", (0..200).map(tile).collect(), &[]);

    let text = shape(0, [20.0, 20.0, 920.0, 500.0], &"Quick brown foxes dozed ".repeat(25));
    let turns = [("by", "letter".into()), ("interval", 0.001.into())];
    measure("500 letters moving separately", vec![(text, "grow-and-turn")], &turns);
}

pub fn shape(id: u64, [x, y, width, height]: [f64; 4], text: &str) -> Shape {
    let [x, y, width, height] = [x, y, width, height].map(Emu::from_points);
    let mut run = Run { text: text.into(), ..Run::default() };
    run.style.latin.size = Some(TextSize::Points(32.0));
    let mut shape = Shape {
        id: ShapeId(id),
        text: vec![Paragraph { runs: vec![run], ..Paragraph::default() }],
        ..Shape::default()
    };
    shape.placement.bounds = Bounds { x, y, width, height };
    shape
}

/// Every effect runs in every frame that is timed.
fn measure(name: &str, shapes: Vec<(Shape, &str)>, options: &[(&str, Setting)]) {
    let mut deck = Deck { width: Emu::from_points(960.0), height: Emu::from_points(540.0), ..Deck::default() };
    let options =
        options.iter().cloned().chain([("duration", 5.0.into())]).map(|(name, value)| (name.into(), value)).collect();
    let effect = |(shape, name): &(Shape, &str)| {
        catalogue::effect(name, &options, Target { shape: shape.id, part: Part::Whole }, &deck).expect("a known effect")
    };
    let root = Node { children: shapes.iter().map(effect).collect(), ..Node::default() };
    let mut slide = Slide { timing: Some(Arc::new(root)), ..Slide::default() };
    slide.page.shapes = shapes.into_iter().map(|(shape, _)| Arc::new(shape)).collect();
    deck.slides.push(SlideCell::loaded(slide));
    let clip = Clip::new(&deck, Arc::new(Stage::new(&deck, 0, &Arc::new(Fonts::built_in()))), &Pacing::default());
    let sheet = |frame: usize| clip.sheet(Ticks::from_seconds(1.0 + frame as f64 / 60.0));
    report(name, frame_rate(FRAMES, |frame| Frame::Sheet(sheet(frame))), "frames/s");
}
