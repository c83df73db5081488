//! Morph, seen in the pixels of its middle frame.

use std::sync::Arc;

use kinedeck_layout::Stage;
use kinedeck_model::resolve::Frame as Place;
use kinedeck_model::transition::{Effect, MorphUnit, Transition};
use kinedeck_model::{
    Color, Deck, Emu, Fill, Geometry, Paragraph, Run, Shape, ShapeId, Slide, SlideCell, TextSize, Ticks,
};
use kinedeck_motion::{Clip, Entrance, Pacing};
use kinedeck_picture::Frame;
use kinedeck_picture::kurbo::Rect;
use kinedeck_render::Pixels;

use crate::fixture::{FONTS, RED, WHITE, pixels};

fn shape(name: &str, area: Rect, color: [u8; 3]) -> Shape {
    let mut shape = Shape { name: name.into(), placement: Place::upright(area).placement(), ..Shape::default() };
    shape.style.fill = Some(Fill::Solid(Color::rgb(color)));
    shape
}

fn square(name: &str, x: f64) -> Shape {
    shape(name, Rect::from_center_size((x, 250.0), (100.0, 100.0)), RED)
}

fn text(name: &str, words: &str, top: f64) -> Shape {
    let mut shape = shape(name, Rect::new(0.0, top, 1000.0, top + 100.0), WHITE);
    (shape.style.fill, shape.style.paragraph.run.latin.size) = (None, Some(TextSize::Points(90.0)));
    shape.style.paragraph.run.fill = Some(Fill::Solid(Color::rgb([0; 3])));
    shape.text = vec![Paragraph { runs: vec![Run { text: words.into(), ..Run::default() }], ..Paragraph::default() }];
    shape
}

fn morph(unit: MorphUnit, slides: [Vec<Shape>; 2]) -> Entrance {
    let slide = |shapes: Vec<Shape>| {
        let mut slide = Slide {
            transition: Some(Transition { effect: Effect::Morph(unit), duration: Ticks::ZERO }),
            ..Slide::default()
        };
        slide.page.shapes =
            shapes.into_iter().zip(1..).map(|(shape, id)| Arc::new(Shape { id: ShapeId(id), ..shape })).collect();
        SlideCell::loaded(slide)
    };
    let (width, height) = (Emu::from_points(1000.0), Emu::from_points(500.0));
    let deck = Deck { width, height, slides: slides.map(slide).into(), ..Deck::default() };
    let [old, new] =
        [0, 1].map(|index| Clip::new(&deck, Arc::new(Stage::new(&deck, index, &FONTS)), &Pacing::default()));
    new.entrance(Some(&old))
}

fn at(entrance: &Entrance, progress: f64) -> Pixels {
    let Frame::Sheet(sheet) = entrance.frame(progress) else { panic!("a morph is made of layers") };
    pixels(&sheet)
}

/// Halfway, after a check that neither end jumps.
fn middle(unit: MorphUnit, slides: [Vec<Shape>; 2]) -> Pixels {
    let entrance = morph(unit, slides);
    for (end, near) in [(0.0, 0.001), (1.0, 0.999)] {
        let (end, near) = (at(&entrance, end), at(&entrance, near));
        assert!(end.bytes().iter().zip(near.bytes()).all(|(a, b)| a.abs_diff(*b) < 48));
    }
    at(&entrance, 0.5)
}

fn color(pixels: &Pixels, x: u32, y: u32) -> [u8; 3] {
    let [color @ .., _] = pixels.at(x / 5, y / 5);
    color
}

fn has_ink_across_the_middle(pixels: &Pixels) -> bool {
    (0..200).any(|x| (45..55).any(|y| pixels.at(x, y)[0] < 30))
}

#[test]
fn place_size_turn_and_colour_tween() {
    let mut grown = shape("a", Rect::from_center_size((800.0, 250.0), (300.0, 300.0)), [0, 0, 255]);
    grown.placement.rotation = 90.0;
    let half = middle(MorphUnit::Object, [vec![square("a", 200.0)], vec![grown]]);
    let [red, _, blue] = color(&half, 500, 250);
    assert!((100..200).contains(&red) && red.abs_diff(blue) < 3);
    // A square of 200 on its corner reaches 141 along the axes, and 71 along the diagonals.
    assert!(color(&half, 625, 250) != WHITE && color(&half, 650, 250) == WHITE && color(&half, 585, 335) == WHITE);
}

#[test]
fn only_a_forced_name_joins_different_geometries() {
    let disc = |name| Shape {
        geometry: Geometry::Preset { name: "ellipse".into(), adjustments: Vec::new() },
        ..square(name, 800.0)
    };
    let half = |old, new| middle(MorphUnit::Object, [vec![old], vec![new]]);
    assert_eq!(color(&half(square("a", 200.0), disc("a")), 500, 250), WHITE);
    assert_eq!(color(&half(square("!!a", 200.0), square("b", 800.0)), 500, 250), WHITE);
    let forced = half(square("!!a", 200.0), disc("!!a"));
    // Its corners are half rounded.
    assert!(color(&forced, 535, 285) == RED && color(&forced, 545, 295) != RED);
}

#[test]
fn lineage_outranks_names_and_nearness() {
    let heir = |name, x, lineage: &str| Shape { lineage: Some(lineage.into()), ..square(name, x) };
    let slides =
        [vec![heir("a", 200.0, "1"), heir("b", 800.0, "2")], vec![heir("a", 200.0, "2"), heir("b", 800.0, "1")]];
    let half = middle(MorphUnit::Object, slides);
    assert_eq!([200, 500].map(|x| color(&half, x, 250)), [WHITE, RED]);
}

#[test]
fn text_travels_by_object_word_or_letter() {
    let travels = |unit, new: &str| {
        has_ink_across_the_middle(&middle(unit, [vec![text("a", "WIND MILL", 0.0)], vec![text("b", new, 390.0)]]))
    };
    let units = [MorphUnit::Object, MorphUnit::Word, MorphUnit::Letter];
    assert_eq!(units.map(|unit| travels(unit, "WIND MILL")), [true; 3]);
    assert_eq!(units.map(|unit| travels(unit, "OAT MILL")), [false, true, true]);
    assert_eq!(units.map(|unit| travels(unit, "DIM")), [false, false, true]);
    assert_eq!(units.map(|unit| travels(unit, "OAT")), [false; 3]);
}
