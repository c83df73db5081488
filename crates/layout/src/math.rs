//! Equations: MathML, set in STIX Two Math.

use std::sync::{Arc, LazyLock};

use formulary::{LayoutOptions, MathFont};
use kinedeck_model::{Equation, Warning};
use kinedeck_picture::kurbo::{BezPath, Point, Rect};
use kinedeck_picture::peniko::{Blob, FontData};
use kinedeck_picture::{Color, Glyph, Glyphs, Item, Layer, Paint, Picture};

use crate::context::Context;
use crate::fonts::Extents;
use crate::frame::Frame;
use crate::paint::graphic;

/// Formulas are set at this size and then scaled, so that lengths in pixels count for about what they would in text.
const SIZE: f32 = 16.0;
/// The room that is left above a tall equation, in ems.
const LEADING: f64 = 0.15;
/// Stretched brackets are set twice, so work doubles with their depth.
const DEEPEST: usize = 48;

static FONT: LazyLock<Option<MathFont<'static>>> =
    LazyLock::new(|| MathFont::new(latex_rust::STIX_TWO_MATH_OTF, 0).ok());
static FONT_DATA: LazyLock<FontData> =
    LazyLock::new(|| FontData::new(Blob::new(Arc::new(latex_rust::STIX_TWO_MATH_OTF)), 0));

/// An equation, set. Lengths are ems.
pub struct Formula {
    pub width: f64,
    pub ascent: f64,
    pub descent: f64,
    items: Vec<formulary::Item>,
}

impl Formula {
    /// Warns if it cannot be set.
    pub fn new(mathml: &str, context: Context) -> Option<Self> {
        let formula = Self::set(mathml);
        if formula.is_none() {
            context.warn(Warning::dropped("broken-equation", "an equation is damaged, or nested too deeply to be set"));
        }
        formula
    }

    fn set(mathml: &str) -> Option<Self> {
        let document = roxmltree::Document::parse(mathml).ok()?;
        if document.descendants().any(|node| node.ancestors().nth(DEEPEST).is_some()) {
            return None;
        }
        let set =
            formulary::layout(&formulary::parse(mathml).ok()?, FONT.as_ref()?, &LayoutOptions { font_size: SIZE });
        let [width, ascent, descent] = [set.width, set.ascent, set.descent].map(|length| f64::from(length / SIZE));
        (width + ascent + descent).is_finite().then_some(Self {
            width: width.max(0.0),
            ascent,
            descent,
            items: set.items,
        })
    }

    /// The extents of a line that holds it at `size` points.
    pub fn widen(&self, line: Extents, size: f64) -> Extents {
        Extents {
            ascent: line.ascent.max((self.ascent + LEADING) * size),
            descent: line.descent.max((self.descent + LEADING / 2.0) * size),
        }
    }

    /// `origin` is the left end of its baseline, and `size` the font's in points.
    pub fn draw(&self, origin: Point, size: f64, paint: &Paint) -> Vec<Item> {
        let scale = size / f64::from(SIZE);
        let place = |x: f32, y: f32| origin + (scale * f64::from(x), scale * f64::from(y));
        let own = |color: formulary::Color| Paint::Solid(Color::from_rgba8(color.r, color.g, color.b, color.a));
        let item = |item: &formulary::Item| match *item {
            formulary::Item::Glyph { id, x, y, size, advance, color, .. } => {
                let (at, size) = (place(x, y), scale * f64::from(size));
                // The tallest brackets and the widest accents are a few ems long.
                let reach = Rect::new(-size, -4.0 * size, scale * f64::from(advance) + size, 3.0 * size);
                Some(Item::Glyphs(Glyphs {
                    font: FONT_DATA.clone(),
                    size: size as f32,
                    variations: Vec::new(),
                    glyph_transform: None,
                    embolden: 0.0,
                    glyphs: vec![Glyph { id: id.0.into(), x: at.x as f32, y: at.y as f32, text: 0..0 }],
                    text: "".into(),
                    paint: color.map_or_else(|| paint.clone(), own),
                    bounds: reach + at.to_vec2(),
                }))
            }
            formulary::Item::Rule { x, y, w, h, color } => Some(Item::fill(
                &Rect::from_points(place(x, y), place(x + w, y + h)),
                color.map_or_else(|| paint.clone(), own),
            )),
            formulary::Item::Background { x, y, w, h, color } => {
                Some(Item::fill(&Rect::from_points(place(x, y), place(x + w, y + h)), own(color)))
            }
            _ => None,
        };
        self.items.iter().filter_map(item).collect()
    }
}

/// An equation that is a shape of its own: its saved picture, or else the formula as large as fits.
pub fn draw(equation: &Equation, outline: &BezPath, frame: &Frame, context: Context) -> Vec<Item> {
    let quiet = Context { report: &Default::default(), ..context };
    let saved = equation.picture.as_ref().map(|saved| graphic::draw(saved, outline, frame, quiet));
    if let Some(items) = saved.filter(|items| !items.is_empty()) {
        return items;
    }
    let Some(formula) = Formula::new(&equation.mathml, context) else { return Vec::new() };
    // The frame includes a margin of about a tenth of an em.
    let height = formula.ascent + formula.descent;
    let size = (frame.size.width / (formula.width + 0.2)).min(frame.size.height / (height + 0.2).max(1.1));
    let origin = frame.own_box().center() + (-size * formula.width / 2.0, size * (formula.ascent - height / 2.0));
    let picture = Picture::new(formula.draw(origin, size, &Paint::Solid(Color::BLACK)));
    vec![Item::Layer(Layer::placed(picture, frame.transform()))]
}
