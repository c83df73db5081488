//! The things that effects aim at, and how text falls into paragraphs, words and letters.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_model::timing::{Part, TextUnit};
use kinedeck_model::{Shape, ShapeId, Slide};
use unicode_segmentation::UnicodeSegmentation;

/// An index into [`super::Score::actors`].
pub type ActorId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Actor {
    pub shape: ShapeId,
    pub piece: Piece,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    Whole,
    /// All but the text.
    Body,
    Text(TextRange),
    /// A part of a chart.
    Graphic(Part),
}

/// Each end is a paragraph and the characters before it there. `end` is excluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TextRange {
    pub start: (u32, u32),
    pub end: (u32, u32),
}

impl TextRange {
    pub const ALL: Self = Self { start: (0, 0), end: (u32::MAX, 0) };

    pub fn paragraph(index: u32) -> Self {
        Self { start: (index, 0), end: (index.saturating_add(1), 0) }
    }

    pub fn contains(self, place: (u32, u32)) -> bool {
        self.start <= place && place < self.end
    }

    pub fn covers(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

impl Piece {
    pub fn of(part: Part, shape: &Shape) -> Self {
        match part {
            Part::Whole => Self::Whole,
            Part::Background => Self::Body,
            Part::Text => Self::Text(TextRange::ALL),
            Part::Paragraphs { first, last } => {
                Self::Text(TextRange { start: (first, 0), end: TextRange::paragraph(last).end })
            }
            Part::Characters { start, end } => {
                Self::Text(TextRange { start: place_of(start, shape), end: place_of(end, shape) })
            }
            _ => Self::Graphic(part),
        }
    }

    pub fn covers(self, other: Self) -> bool {
        match (self, other) {
            (Self::Text(outer), Self::Text(inner)) => outer.covers(inner),
            _ => self == Self::Whole || self == other,
        }
    }

    /// Its text in reading order, without gaps: each unit takes the spaces after it.
    pub fn units(self, shape: &Shape, unit: TextUnit) -> Vec<Self> {
        let within = match self {
            Self::Whole => TextRange::ALL,
            Self::Text(range) => range,
            Self::Body | Self::Graphic(_) => return Vec::new(),
        };
        let mut units = Vec::new();
        for (paragraph, index) in shape.text.iter().zip(0..) {
            let whole = TextRange::paragraph(index);
            if !within.overlaps(whole) {
                continue;
            }
            let starts = unit_starts(&paragraph.plain_text(), unit);
            for (at, &start) in starts.iter().enumerate() {
                let start = if at == 0 { whole.start } else { (index, start) };
                let end = starts.get(at + 1).map_or(whole.end, |&next| (index, next));
                if within.overlaps(TextRange { start, end }) {
                    units.push(Self::Text(TextRange { start: start.max(within.start), end: end.min(within.end) }));
                }
            }
        }
        units
    }
}

/// The characters before each unit. In scripts that have no spaces, each ideograph is a word.
fn unit_starts(text: &str, unit: TextUnit) -> Vec<u32> {
    let (mut starts, mut offset, mut after_gap) = (Vec::new(), 0, true);
    for letter in text.graphemes(true) {
        let is_space = letter.chars().all(char::is_whitespace);
        let is_ideograph = letter.starts_with(|first| matches!(first, '\u{3040}'..='\u{9fff}'));
        let starts_unit = match unit {
            TextUnit::Paragraph => starts.is_empty(),
            TextUnit::Word => after_gap || is_ideograph,
            TextUnit::Letter => true,
        };
        if starts_unit && !is_space {
            starts.push(offset);
        }
        after_gap = is_space;
        offset += letter.chars().count() as u32;
    }
    starts
}

fn place_of(mut offset: u32, shape: &Shape) -> (u32, u32) {
    for (paragraph, index) in shape.text.iter().zip(0..) {
        let length = paragraph.plain_text().chars().count() as u32;
        if offset <= length {
            return (index, offset);
        }
        offset -= length + 1;
    }
    (shape.text.len() as u32, 0)
}

/// The slide's shapes at every depth, each with the group that holds it.
pub struct Shapes<'a>(pub BTreeMap<ShapeId, (&'a Shape, Option<ShapeId>)>);

impl<'a> Shapes<'a> {
    pub fn of(slide: &'a Slide) -> Self {
        let mut shapes = Self(BTreeMap::new());
        shapes.add(&slide.page.shapes, None);
        shapes
    }

    pub fn get(&self, id: ShapeId) -> Option<&'a Shape> {
        self.0.get(&id).map(|(shape, _)| *shape)
    }

    /// The groups around a shape, from the inside out.
    pub fn groups_around(&self, id: ShapeId) -> impl Iterator<Item = ShapeId> {
        std::iter::successors(Some(id), |id| self.0.get(id)?.1).skip(1)
    }

    fn add(&mut self, shapes: &'a [Arc<Shape>], group: Option<ShapeId>) {
        for shape in shapes {
            self.0.entry(shape.id).or_insert((shape, group));
            self.add(shape.members(), Some(shape.id));
        }
    }
}
