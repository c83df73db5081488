use std::collections::BTreeSet;
use std::sync::Arc;

use kinedeck_model::{Action, Deck, Shape, Slide, Warning};
use kinedeck_picture::kurbo::{BezPath, Point, Rect, Size};
use kinedeck_picture::{Color, Layer, Picture, Sheet};

use crate::Fonts;

/// One slide, laid out.
pub struct Stage {
    pub slide: Arc<Slide>,
    pub size: Size,
    pub background: Arc<Picture>,
    /// The shapes of the master and the layout.
    pub master: Arc<Picture>,
    /// Back to front, without hidden shapes and empty placeholders.
    pub shapes: Vec<Arc<StagedShape>>,
    /// From layout; those from reading are in `slide`.
    pub warnings: Vec<Warning>,
    /// Each family that was asked for and not found, with the one used.
    pub substitutions: BTreeSet<(String, String)>,
}

/// A shape, with every group's transform already applied.
pub struct StagedShape {
    pub shape: Arc<Shape>,
    pub center: Point,
    /// Before rotation.
    pub size: Size,
    /// Degrees clockwise.
    pub rotation: f64,
    /// All but the text and the members: shadow, fill, picture, line, or a whole table.
    pub body: Arc<Picture>,
    /// One for each paragraph of the shape's text, empty ones included.
    pub paragraphs: Vec<StagedParagraph>,
    pub members: Vec<Arc<StagedShape>>,
    /// The geometry's paths, for hit tests and colliders.
    pub outline: BezPath,
    pub fill_color: Option<Color>,
    pub line_color: Option<Color>,
    /// Areas of text that are links.
    pub links: Vec<(Rect, Action)>,
    /// The text does not fit its box.
    pub overflows: bool,
}

pub struct StagedParagraph {
    /// With its bullet.
    pub picture: Arc<Picture>,
    /// The upright box of its lines.
    pub bounds: Rect,
    /// The colour of its first run.
    pub color: Color,
}

/// One grapheme cluster that has ink, or a bullet. A paragraph's letters together draw the same as its picture.
pub struct Letter {
    pub text: String,
    /// Characters before it in its paragraph; 0 for the bullet.
    pub offset: u32,
    /// Counted within the paragraph; the bullet belongs to the first word.
    pub word: u32,
    pub picture: Arc<Picture>,
    /// The upright box of its advance and line height.
    pub bounds: Rect,
    pub color: Color,
}

/// What effects can change that needs a shape to be laid out again. `None` keeps what was authored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Restyle {
    pub fill_color: Option<Color>,
    pub filled: Option<bool>,
    pub line_color: Option<Color>,
    pub stroked: Option<bool>,
    /// Applied in order.
    pub text: Vec<(TextSpan, TextRestyle)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextSpan {
    All,
    Paragraph(u32),
    /// By [`Letter::offset`].
    Characters {
        paragraph: u32,
        range: std::ops::Range<u32>,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextRestyle {
    pub color: Option<Color>,
    pub size_factor: Option<f64>,
    pub bold: Option<bool>,
    pub italic: Option<bool>,
    pub underline: Option<bool>,
    pub family: Option<String>,
}

impl StagedParagraph {
    /// In reading order. Made on first use, and the same `Arc`s from then on.
    pub fn letters(&self) -> &[Letter] {
        &[]
    }
}

impl Stage {
    /// Lays out `deck.slides[index]`.
    pub fn new(deck: &Deck, index: usize, _fonts: &Arc<Fonts>) -> Self {
        Self {
            slide: deck.slides[index].get().clone(),
            size: Size::new(deck.width.points(), deck.height.points()),
            background: Arc::default(),
            master: Arc::default(),
            shapes: Vec::new(),
            warnings: Vec::new(),
            substitutions: BTreeSet::new(),
        }
    }

    /// Lays one shape of this stage, at any depth, out again.
    pub fn restyle(&self, shape: &Arc<StagedShape>, _changes: &Restyle) -> Arc<StagedShape> {
        shape.clone()
    }

    /// A colour from the slide's timing tree, under the slide's theme.
    pub fn color(&self, _color: &kinedeck_model::Color) -> Color {
        Color::BLACK
    }

    /// The slide as authored, with no effect applied.
    pub fn sheet(&self) -> Sheet {
        let mut layers = vec![Layer::new(self.background.clone()), Layer::new(self.master.clone())];
        for shape in &self.shapes {
            shape.push_layers(&mut layers);
        }
        Sheet { size: self.size, layers }
    }
}

impl StagedShape {
    /// Adds the body, each paragraph and the members, as they were authored.
    pub fn push_layers(&self, layers: &mut Vec<Layer>) {
        let pictures = std::iter::once(&self.body).chain(self.paragraphs.iter().map(|paragraph| &paragraph.picture));
        layers.extend(pictures.filter(|picture| picture.bounds().is_some()).cloned().map(Layer::new));
        for member in &self.members {
            member.push_layers(layers);
        }
    }
}
