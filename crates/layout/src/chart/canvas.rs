//! Gathers what a chart draws, in its own coordinates, and sorts it into the pieces that effects move.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kinedeck_model::timing::Part;
use kinedeck_model::{LineStyle, ShapeId, Style};
use kinedeck_picture::kurbo::{Affine, BezPath, Point, Rect, Shape as _, Size};
use kinedeck_picture::{Item, Layer, Picture, peniko};

use crate::StagedPiece;
use crate::context::Context;
use crate::frame::Frame;
use crate::paint::{effects, effects_of, fill, fill_of, line, line_of, polyline};
use crate::style::Line;

/// The series and the category that an item belongs to.
pub type Key = (Option<u32>, Option<u32>);
/// The axes, the titles and the legend.
pub const GROUND: Key = (None, None);

/// Past these counts, marks have no shadows and points have no labels: nobody could tell, and each costs time.
const MOST_EFFECTS: usize = 300;
const MOST_LABELS: usize = 2000;

pub struct Canvas<'a> {
    pub size: Size,
    pub context: Context<'a>,
    animated: BTreeSet<Part>,
    items: Vec<(Key, Item)>,
    /// These go over all marks.
    labels: Vec<(Key, Vec<Item>)>,
}

/// The parts of a chart that the slide's effects aim at.
pub fn animated_parts(chart: ShapeId, context: Context) -> BTreeSet<Part> {
    let targets = context.setting.slide.timing.iter().flat_map(|root| root.leaves()).filter_map(|leaf| leaf.target);
    let parts = targets.filter(|target| target.shape == chart).map(|target| target.part);
    parts.filter(|part| matches!(part, Part::Graphic { .. })).collect()
}

/// A path with a style's fill and line.
pub fn painted(path: BezPath, style: &Style, context: Context) -> Vec<Item> {
    let frame = Frame::upright(path.bounding_box());
    let mut items = fill::draw(fill_of(style), &path, &frame, context);
    items.extend(line::draw(&line_of(style), path, &frame, context));
    items
}

pub fn stroked(path: BezPath, line: &Line, context: Context) -> Vec<Item> {
    let frame = Frame::upright(path.control_box());
    line::draw(line, path, &frame, context)
}

pub fn segments(ends: impl IntoIterator<Item = [Point; 2]>) -> BezPath {
    ends.into_iter().flat_map(polyline).collect()
}

pub fn clipped(items: Vec<Item>, area: Rect) -> Item {
    Item::Layer(Layer::new(Picture::new(items)).clipped(area.to_path(0.0), peniko::Fill::NonZero))
}

impl<'a> Canvas<'a> {
    pub fn new(size: Size, animated: BTreeSet<Part>, context: Context<'a>) -> Self {
        Self { size, context, animated, items: Vec::new(), labels: Vec::new() }
    }

    /// The room that is left around the edge and between the parts, in points.
    pub fn gap(&self) -> f64 {
        if self.context.is_impress() { 0.02 * self.size.height } else { 7.0_f64.min(0.04 * self.size.min_side()) }
    }

    /// From fractions of the chart.
    pub fn point(&self, (x, y): (f64, f64)) -> Point {
        Point::new(x * self.size.width, y * self.size.height)
    }

    /// Whether a line or an area must be cut at each category.
    pub fn builds_by_category(&self) -> bool {
        self.animated.iter().any(|part| matches!(part, Part::Graphic { category: Some(_), .. }))
    }

    pub fn extend(&mut self, key: Key, items: impl IntoIterator<Item = Item>) {
        self.items.extend(items.into_iter().map(|item| (key, item)));
    }

    pub fn shape(&mut self, key: Key, path: BezPath, style: &Style) {
        let items = self.with_effects(painted(path, style, self.context), style);
        self.extend(key, items);
    }

    pub fn with_effects(&self, items: Vec<Item>, style: &Style) -> Vec<Item> {
        let extent = || items.iter().filter_map(Item::bounds).reduce(|a, b| a.union(b));
        match effects_of(style).filter(|_| self.items.len() < MOST_EFFECTS).zip(extent()) {
            Some((own, extent)) => effects::Finish::new(own, extent, self.context).apply(items, extent),
            None => items,
        }
    }

    pub fn stroke(&mut self, key: Key, path: BezPath, line: &LineStyle) {
        self.extend(key, stroked(path, &Line::resolve([line]), self.context));
    }

    pub fn has_room_for_labels(&self) -> bool {
        self.labels.len() < MOST_LABELS
    }

    pub fn label(&mut self, key: Key, items: Vec<Item>) {
        self.labels.push((key, items));
    }

    pub fn flush_labels(&mut self) {
        for (key, items) in std::mem::take(&mut self.labels) {
            self.extend(key, items);
        }
    }

    /// The whole as one picture, or else as pieces.
    pub fn finish(self, to_slide: Affine) -> (Arc<Picture>, Vec<StagedPiece>) {
        let placed = |items| Picture::new(vec![Item::Layer(Layer::placed(Picture::new(items), to_slide))]);
        if self.animated.is_empty() {
            return (placed(self.items.into_iter().map(|(_, item)| item).collect()), Vec::new());
        }
        // Each item goes with the narrowest part that is aimed at, or with its series if none is.
        let mut sorted: BTreeMap<Part, (usize, Vec<Item>)> = BTreeMap::new();
        for (order, ((series, category), item)) in self.items.into_iter().enumerate() {
            let own = Part::Graphic { series, category: None };
            let by_category = category.map(|_| Part::Graphic { series: None, category });
            let mut parts = [Part::Graphic { series, category }, own].into_iter().chain(by_category);
            let part = parts.find(|part| self.animated.contains(part)).unwrap_or(own);
            sorted.entry(part).or_insert((if series.is_none() { 0 } else { order + 1 }, Vec::new())).1.push(item);
        }
        let mut sorted: Vec<_> = sorted.into_iter().collect();
        sorted.sort_by_key(|(_, (order, _))| *order);
        let piece = |(part, (_, items))| {
            let picture: Arc<Picture> = placed(items);
            Some(StagedPiece { part, bounds: picture.bounds()?, picture })
        };
        (Arc::default(), sorted.into_iter().filter_map(piece).collect())
    }
}
