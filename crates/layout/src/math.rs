//! Equations, in a line of text or as shapes of their own.

use std::sync::{Arc, LazyLock};

use kinedeck_model::resolve::math::{self, Formula};
use kinedeck_model::{Equation, Warning};
use kinedeck_picture::kurbo::{BezPath, Point, Rect};
use kinedeck_picture::peniko::{Blob, FontData};
use kinedeck_picture::{Color, Glyph, Glyphs, Item, Layer, Paint, Picture};

use crate::context::Context;
use crate::fonts::Extents;
use crate::frame::Frame;
use crate::paint::graphic;

/// The room that a line leaves above and below a tall equation, in ems.
const LEADING: f64 = 0.07;

static FONT: LazyLock<FontData> = LazyLock::new(|| FontData::new(Blob::new(Arc::new(math::FONT)), 0));

/// Warns if it cannot be set.
pub fn set(mathml: &str, context: Context) -> Option<Formula> {
    let formula = Formula::new(mathml);
    if formula.is_none() {
        context.warn(Warning::dropped("broken-equation", "an equation is damaged, or nested too deeply to be set"));
    }
    formula
}

/// The least that a line takes to hold it at `size` points, however close the other lines are.
pub fn extents(formula: &Formula, size: f64) -> Extents {
    Extents { ascent: (formula.ascent + LEADING) * size, descent: (formula.descent + LEADING) * size }
}

/// `origin` is the left end of its baseline, and `size` the font's in points.
pub fn items(formula: &Formula, origin: Point, size: f64, paint: &Paint) -> Vec<Item> {
    let scale = size / f64::from(math::UNITS_PER_EM);
    let place = |x: f32, y: f32| origin + (scale * f64::from(x), scale * f64::from(y));
    let paint = |own: Option<math::Color>| {
        own.map_or_else(|| paint.clone(), |own| Paint::Solid(Color::from_rgba8(own.r, own.g, own.b, own.a)))
    };
    let bar = |[x, y, width, height]: [f32; 4], color| {
        Item::fill(&Rect::from_points(place(x, y), place(x + width, y + height)), paint(color))
    };
    let item = |item: &math::Item| match *item {
        math::Item::Glyph { id, x, y, size, advance, color, .. } => {
            let (at, size) = (place(x, y), scale * f64::from(size));
            // The tallest brackets and the widest accents are a few ems long.
            let reach = Rect::new(-size, -4.0 * size, scale * f64::from(advance) + size, 3.0 * size);
            Some(Item::Glyphs(Glyphs {
                font: FONT.clone(),
                size: size as f32,
                variations: Vec::new(),
                glyph_transform: None,
                embolden: 0.0,
                glyphs: vec![Glyph { id: id.0.into(), x: at.x as f32, y: at.y as f32, text: 0..0 }],
                text: "".into(),
                paint: paint(color),
                bounds: reach + at.to_vec2(),
            }))
        }
        math::Item::Rule { x, y, w, h, color } => Some(bar([x, y, w, h], color)),
        math::Item::Background { x, y, w, h, color } => Some(bar([x, y, w, h], Some(color))),
        _ => None,
    };
    formula.items.iter().filter_map(item).collect()
}

/// An equation that is a shape of its own: its saved picture, or else the formula as large as fits.
pub fn draw(equation: &Equation, outline: &BezPath, frame: &Frame, context: Context) -> Vec<Item> {
    let quiet = Context { report: &Default::default(), ..context };
    // The picture has tall brackets as narrowed letters of Impress's own font, which come out garbled.
    let saved = equation
        .picture
        .as_ref()
        .filter(|_| !equation.mathml.contains(r#"stretchy="true""#))
        .map(|saved| graphic::draw(saved, outline, frame, quiet));
    if let Some(items) = saved.filter(|items| !items.is_empty()) {
        return items;
    }
    let Some(formula) = set(&equation.mathml, context) else { return Vec::new() };
    let size = formula.size_within(frame.size.width, frame.size.height);
    let origin =
        frame.own_box().center() + (-size * formula.width / 2.0, size * (formula.ascent - formula.descent) / 2.0);
    let picture = Picture::new(items(&formula, origin, size, &Paint::Solid(Color::BLACK)));
    vec![Item::Layer(Layer::placed(picture, frame.transform()))]
}
