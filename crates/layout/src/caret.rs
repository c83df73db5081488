//! Where a caret can stand in laid-out text, for editing it in place.
//!
//! Offsets count the characters of the plain text, with one between paragraphs, as text commands do.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use kinedeck_model::{Content, Paragraph, Shape};
use kinedeck_picture::kurbo::{Affine, Line, Point, Rect};

use crate::context::Context;
use crate::frame::Frame;
use crate::text::{Block, Text};
use crate::{Restyle, Stage, StagedShape, shape, table};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Caret {
    pub offset: usize,
    /// Where a line wraps, it stands at the end of that line rather than at the start of the next.
    pub clings: bool,
}

impl From<usize> for Caret {
    fn from(offset: usize) -> Self {
        Self { offset, clings: false }
    }
}

/// The lines of a shape's or a cell's text. There is at least one.
pub struct Carets {
    to_slide: Affine,
    lines: Vec<CaretLine>,
}

pub(crate) struct CaretLine {
    /// Without the break that ends it.
    pub range: Range<usize>,
    /// From where an empty line's caret stands.
    pub area: Rect,
    /// In the order of the text.
    pub steps: Vec<Step>,
}

/// What the caret passes in one go: a letter with its marks, a field or an equation.
pub(crate) struct Step {
    pub range: Range<usize>,
    /// Across, of the caret before it and after it.
    pub edges: [f64; 2],
}

/// A cell of a table that is not covered by another.
#[derive(Clone, Copy, Debug)]
pub struct StagedCell {
    pub row: usize,
    pub column: usize,
    /// The last ones that it covers.
    pub last_row: usize,
    pub last_column: usize,
    pub frame: Frame,
}

impl Stage {
    /// In reading order. Empty unless the shape is a table.
    pub fn cells(&self, staged: &StagedShape) -> Vec<StagedCell> {
        let Content::Table(source) = &staged.shape.content else { return Vec::new() };
        let context = Context { setting: &self.setting, report: &RefCell::default(), shape_name: "" };
        table::cells(source, &staged.frame(), context)
    }

    /// Of a shape's text, or of the cell in a row and a column. `None` if there is no place for text there.
    pub fn carets(&self, staged: &StagedShape, cell: Option<(usize, usize)>) -> Option<Carets> {
        let context = Context { setting: &self.setting, report: &RefCell::default(), shape_name: "" };
        let (blank, changes) = ([Paragraph::default()], &Restyle::default());
        let typed = |text: &[Paragraph]| if text.is_empty() { blank.to_vec() } else { text.to_vec() };
        match (&staged.shape.content, cell) {
            (Content::Table(source), Some((row, column))) => {
                let frame = self.cells(staged).iter().find(|cell| (cell.row, cell.column) == (row, column))?.frame;
                let cell = &source.rows[row].cells[column];
                let paragraphs = &typed(&cell.text);
                let placed = Block::new(&Text::plain(paragraphs, &cell.style), context).place(&frame, context);
                Carets::new(paragraphs, &placed.paragraphs, context)
            }
            (_, None) => {
                let shape = Arc::new(Shape { text: typed(&staged.shape.text), ..Shape::clone(&staged.shape) });
                Carets::new(
                    &shape.text,
                    &shape::stage(&shape, &staged.surroundings, changes, context).paragraphs,
                    context,
                )
            }
            _ => None,
        }
    }
}

impl Carets {
    fn new(sources: &[Paragraph], staged: &[crate::StagedParagraph], context: Context) -> Option<Self> {
        let mut lines: Vec<CaretLine> = Vec::new();
        for (source, paragraph) in sources.iter().zip(staged) {
            let start = lines.last().map_or(0, |line| line.range.end + 1);
            lines.extend(paragraph.source.caret_lines(source, start, context));
        }
        Some(Self { to_slide: staged.first()?.source.to_slide, lines })
    }

    /// The offset at the end of the text.
    pub fn end(&self) -> usize {
        self.lines[self.lines.len() - 1].range.end
    }

    fn line_of(&self, caret: Caret) -> usize {
        let index = self.lines.partition_point(|line| line.range.start <= caret.offset).saturating_sub(1);
        index - usize::from(caret.clings && index > 0 && self.lines[index - 1].range.end == caret.offset)
    }

    /// From its top to its bottom, on the slide.
    pub fn bar(&self, caret: Caret) -> Line {
        let line = &self.lines[self.line_of(caret)];
        let across = line.across(caret.offset);
        self.to_slide * Line::new((across, line.area.y0), (across, line.area.y1))
    }

    pub fn nearest(&self, point: Point) -> Caret {
        let point = self.to_slide.inverse() * point;
        // The line that the point is level with wins, so that a click beyond a short line goes to its end.
        let distance = |line: &&CaretLine| {
            let outside = |value: f64, least: f64, most: f64| (least - value).max(value - most).max(0.0);
            100.0 * outside(point.y, line.area.y0, line.area.y1) + outside(point.x, line.area.x0, line.area.x1)
        };
        let nearest = self.lines.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map_or_else(Caret::default, |line| line.nearest(point.x))
    }

    /// The next place after `offset`, or before it, where a caret can stand.
    pub fn beside(&self, offset: usize, forwards: bool) -> usize {
        let mut places = self.lines.iter().flat_map(CaretLine::places);
        let found = if forwards { places.find(|at| *at > offset) } else { places.rfind(|at| *at < offset) };
        found.unwrap_or(offset.min(self.end()))
    }

    /// Whether its line starts with text that runs from right to left.
    pub fn runs_leftwards(&self, caret: Caret) -> bool {
        self.lines[self.line_of(caret)].steps.first().is_some_and(|step| step.edges[1] < step.edges[0])
    }

    /// The start and the end of its line.
    pub fn line_ends(&self, caret: Caret) -> [Caret; 2] {
        let range = &self.lines[self.line_of(caret)].range;
        [range.start.into(), Caret { offset: range.end, clings: !range.is_empty() }]
    }

    /// On the line below `caret`, or above it, and in line with `guide`. Past the last line is the end of the text.
    pub fn across_lines(&self, caret: Caret, guide: Caret, down: bool) -> Caret {
        let across = self.lines[self.line_of(guide)].across(guide.offset);
        let index = self.line_of(caret).checked_add_signed(if down { 1 } else { -1 });
        let beyond = Caret::from(if down { self.end() } else { 0 });
        index.and_then(|index| self.lines.get(index)).map_or(beyond, |line| line.nearest(across))
    }

    /// The corners, on the slide, of the boxes that cover a range. A break shows as a sliver.
    pub fn boxes(&self, range: Range<usize>) -> Vec<[Point; 4]> {
        let mut boxes = Vec::new();
        for (index, line) in self.lines.iter().enumerate() {
            let chosen = line.steps.iter().filter(|step| range.contains(&step.range.start));
            let mut spans: Vec<_> = chosen.map(|Step { edges: [a, b], .. }| (a.min(*b), a.max(*b))).collect();
            let is_broken = self.lines.get(index + 1).is_some_and(|next| next.range.start > line.range.end);
            if is_broken && range.contains(&line.range.end) {
                spans.push((line.area.x1, line.area.x1 + line.area.height() / 4.0));
            }
            spans.sort_by(|a, b| a.0.total_cmp(&b.0));
            spans.dedup_by(|next, kept| (next.0 <= kept.1 + 0.01).then(|| kept.1 = kept.1.max(next.1)).is_some());
            let Rect { y0, y1, .. } = line.area;
            let corners = |(x0, x1)| [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(|at| self.to_slide * Point::from(at));
            boxes.extend(spans.into_iter().map(corners));
        }
        boxes
    }
}

impl CaretLine {
    fn places(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.steps.iter().map(|step| step.range.start).chain([self.range.end])
    }

    fn across(&self, offset: usize) -> f64 {
        let next = self.steps.iter().find(|step| step.range.end > offset).map(|step| step.edges[0]);
        next.or(self.steps.last().map(|step| step.edges[1])).unwrap_or(self.area.x0)
    }

    fn nearest(&self, across: f64) -> Caret {
        let edges = self.steps.iter().flat_map(|step| [step.range.start, step.range.end].into_iter().zip(step.edges));
        let nearest = edges.min_by(|a, b| (a.1 - across).abs().total_cmp(&(b.1 - across).abs()));
        let offset = nearest.map_or(self.range.start, |(offset, _)| offset);
        Caret { offset, clings: offset == self.range.end && !self.range.is_empty() }
    }
}
