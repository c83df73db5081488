//! Decks made in code, laid out with the built-in fonts.

use std::sync::{Arc, LazyLock};

use kinedeck_layout::{Fonts, Stage, StagedShape};
use kinedeck_model::*;
use kinedeck_picture::kurbo::Rect;
use kinedeck_picture::{Glyphs, Item, Picture};

pub static FONTS: LazyLock<Arc<Fonts>> = LazyLock::new(|| Arc::new(Fonts::built_in()));

pub const RED: [u8; 3] = [255, 0, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
pub const WHITE: [u8; 3] = [255; 3];

pub fn solid(rgb: [u8; 3]) -> Option<Fill> {
    Some(Fill::Solid(Color::rgb(rgb)))
}

pub fn bounds(area: [f64; 4]) -> Bounds {
    let [x, y, width, height] = area.map(Emu::from_points);
    Bounds { x, y, width, height }
}

/// Red, at x, y, width and height in points.
pub fn block(area: [f64; 4]) -> Shape {
    let style = Style { fill: solid(RED), ..Style::default() };
    Shape { placement: Placement { bounds: bounds(area), ..Placement::default() }, style, ..Shape::default() }
}

pub fn preset(name: &str, area: [f64; 4]) -> Shape {
    Shape { geometry: Geometry::Preset { name: name.into(), adjustments: Vec::new() }, ..block(area) }
}

/// `|` starts a paragraph.
pub fn paragraphs(text: &str) -> Vec<Paragraph> {
    let run = |text: &str| Run { text: text.into(), ..Run::default() };
    text.split('|').map(|text| Paragraph { runs: vec![run(text)], ..Paragraph::default() }).collect()
}

/// A box at the origin with no insets. Its 20-point Courier New letters are 12 points wide, on lines of 24.
pub fn typed(text: &str, width: f64, height: f64) -> Shape {
    let mut shape = Shape { text: paragraphs(text), ..block([0.0, 0.0, width, height]) };
    let none = Some(Emu(0));
    shape.style.fill = None;
    shape.style.text_box.insets = Sides { left: none, top: none, right: none, bottom: none };
    shape.style.paragraph.run.latin.size = Some(TextSize::Points(20.0));
    in_font(shape, "Courier New")
}

pub fn in_font(mut shape: Shape, family: &str) -> Shape {
    shape.style.paragraph.run.latin.font = Some(Font::Family(family.into()));
    shape
}

/// One slide of 200 by 200 points.
pub fn deck(shapes: impl IntoIterator<Item = impl Into<Arc<Shape>>>) -> Deck {
    let page = Page { shapes: shapes.into_iter().map(Into::into).collect(), ..Page::default() };
    let (width, height) = (Emu::from_points(200.0), Emu::from_points(200.0));
    Deck { width, height, slides: vec![SlideCell::loaded(Slide { page, ..Slide::default() })], ..Deck::default() }
}

pub fn stage(shape: Shape) -> Stage {
    Stage::new(&deck([shape]), 0, &FONTS)
}

pub fn staged(shape: Shape) -> Arc<StagedShape> {
    stage(shape).shapes[0].clone()
}

/// The letters of each line, without spaces.
pub fn lines(shape: Shape) -> Vec<String> {
    let shape = staged(shape);
    let letters: Vec<_> = shape.paragraphs.iter().flat_map(|paragraph| paragraph.letters()).collect();
    let rows = letters.chunk_by(|a, b| a.bounds.y0 == b.bounds.y0);
    rows.map(|row| row.iter().map(|letter| letter.text.as_str()).collect()).collect()
}

/// The box of the first letter that spells `text`.
pub fn place_of(shape: &StagedShape, text: &str) -> Rect {
    let mut letters = shape.paragraphs.iter().flat_map(|paragraph| paragraph.letters());
    letters.find(|letter| letter.text == text).expect("the letter is there").bounds
}

pub fn first_run(picture: &Picture) -> &Glyphs {
    let found = picture.items().iter().find_map(|item| if let Item::Glyphs(run) = item { Some(run) } else { None });
    found.expect("the picture has text")
}

/// Gives the colour at a point of the slide.
pub fn painted(shape: Shape) -> impl Fn(usize, usize) -> [u8; 3] {
    let pixels = kinedeck_render::rasterize(&stage(shape).sheet(), 200, 200, true).into_straight_alpha();
    move |x, y| std::array::from_fn(|channel| pixels[(y * 200 + x) * 4 + channel])
}

#[track_caller]
pub fn assert_near(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 0.15, "{found} is not {wanted}");
}
