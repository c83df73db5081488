//! What the pen has drawn on each slide, and the laser's dot.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_picture::kurbo::{Affine, BezPath, Circle, Point, Size, Stroke};
use kinedeck_picture::{Color, Item, Layer, Paint, Picture};

const RED: Color = Color::from_rgb8(235, 30, 40);
/// As shares of the slide's height.
const PEN_WIDTH: f64 = 0.006;
const DOT_RADIUS: f64 = 0.009;

pub struct Ink {
    height: f64,
    /// By the slide's index: one picture for each stroke.
    strokes: BTreeMap<usize, Vec<Arc<Picture>>>,
    /// While the pen is down: its slide and its stroke so far.
    wet: Option<(usize, BezPath)>,
    dot: Arc<Picture>,
}

impl Ink {
    pub fn new(slide: Size) -> Self {
        let disc = |radii: f64, color| {
            Item::fill(&Circle::new(Point::ZERO, radii * DOT_RADIUS * slide.height), Paint::Solid(color))
        };
        let dot = Picture::new(vec![
            disc(2.0, RED.with_alpha(0.2)),
            disc(1.4, RED.with_alpha(0.4)),
            disc(1.0, RED),
            disc(0.4, Color::WHITE),
        ]);
        Self { height: slide.height, strokes: BTreeMap::new(), wet: None, dot }
    }

    pub fn put_down(&mut self, slide: usize, point: Point) {
        let mut path = BezPath::new();
        path.move_to(point);
        self.wet = Some((slide, path));
        self.strokes.entry(slide).or_default().push(Arc::default());
        // A line of no length would leave no dot.
        self.draw_to(point + (0.01, 0.0));
    }

    /// Does nothing while the pen is up.
    pub fn draw_to(&mut self, point: Point) {
        if let Some((slide, path)) = &mut self.wet
            && let Some(last) = self.strokes.get_mut(slide).and_then(|strokes| strokes.last_mut())
        {
            path.line_to(point);
            let stroke = Stroke::new(PEN_WIDTH * self.height);
            *last = Picture::new(vec![Item::Stroke { path: path.clone(), stroke, paint: Paint::Solid(RED) }]);
        }
    }

    pub fn lift(&mut self) {
        self.wet = None;
    }

    pub fn erase(&mut self, slide: usize) {
        self.strokes.remove(&slide);
    }

    pub fn layers(&self, slide: usize, laser: Option<Point>) -> impl Iterator<Item = Layer> {
        let strokes = self.strokes.get(&slide).into_iter().flatten().cloned().map(Layer::new);
        strokes.chain(laser.map(|point| Layer::placed(self.dot.clone(), Affine::translate(point.to_vec2()))))
    }
}
