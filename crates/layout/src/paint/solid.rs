//! Bevels, depth and rotation in three dimensions.

use kinedeck_model::{Solid, View};
use kinedeck_picture::kurbo::{Affine, BezPath, Line, Point, Shape, Stroke, Vec2};
use kinedeck_picture::{Color, Filter, Item, Layer, Paint, Picture};

use super::color::mix;
use super::{distort, edges, filled, polygon};
use crate::context::Context;
use crate::frame::{direction, turn};

/// Points from the eye to the slide, in a field of view of 90 degrees.
const EYE_DISTANCE: f64 = 452.9;
const MOST_SIDES: usize = 20_000;
const MOST_BEVEL: f64 = 200.0;

/// Where points in front of and behind the slide are seen.
#[derive(Clone, Copy)]
pub struct Camera {
    view: View,
    /// What the shape turns about.
    center: Point,
}

impl Camera {
    pub fn new(view: View, center: Point) -> Self {
        Self { view, center }
    }

    /// Whether it shows the slide's plane as it is.
    pub fn is_straight(&self) -> bool {
        [self.view.longitude, self.view.latitude, self.view.revolution].iter().all(|degrees| degrees % 360.0 == 0.0)
    }

    pub fn sees(&self, point: Point) -> Point {
        self.sees_behind(point, 0.0).0
    }

    /// With how near to the eye the point is.
    fn sees_behind(&self, point: Point, depth: f64) -> (Point, f64) {
        let View { longitude, latitude, revolution, field_of_view, slant, .. } = self.view;
        let offset = point - self.center;
        let Point { x, y: z } = turn(longitude) * Point::new(offset.x, -depth);
        let Point { x: y, y: z } = turn(-latitude) * Point::new(offset.y, z);
        let closeness = z * libm::tan(field_of_view.clamp(0.0, 120.0).to_radians() / 2.0) / EYE_DISTANCE;
        let flat = (turn(-revolution) * Point::new(x, y)).to_vec2() / (1.0 - closeness).max(0.1);
        (self.center + flat + Vec2::from(slant) * depth, z)
    }

    /// `items`, which lie `depth` behind the slide, as they are seen.
    fn project(&self, items: Vec<Item>, depth: f64) -> Vec<Item> {
        if self.is_straight() && depth == 0.0 {
            return items;
        }
        let (picture, map) = (Picture::new(items), |point| self.sees_behind(point, depth).0);
        if self.view.field_of_view > 0.0 {
            return distort::picture(&picture, &map).items().to_vec();
        }
        let origin = map(Point::ZERO);
        let (across, down) = (map(Point::new(1.0, 0.0)) - origin, map(Point::new(0.0, 1.0)) - origin);
        vec![Item::Layer(Layer::placed(picture, Affine::new([across.x, across.y, down.x, down.y, origin.x, origin.y])))]
    }
}

/// A [`Solid`] with its colours settled. Lengths are points.
#[derive(Clone)]
pub struct Body {
    pub camera: Camera,
    bevel: Option<(f64, f64)>,
    depth: f64,
    side_color: Option<Color>,
    contour: Option<(f64, Color)>,
}

impl Body {
    /// `styles` come nearest first. The camera of a group or of the text's shape is `outer`, and wins if it is turned.
    pub fn new<'a>(
        styles: impl Iterator<Item = &'a Solid> + Clone,
        center: Point,
        outer: Option<Camera>,
        context: Context,
    ) -> Option<Self> {
        let own = styles.clone().find_map(|solid| solid.view).map(|view| Camera::new(view, center));
        let relief = styles.clone().find_map(|solid| solid.relief.clone()).unwrap_or_default();
        let body = Self {
            camera: outer.filter(|outer| !outer.is_straight()).or(own).unwrap_or(Camera::new(View::default(), center)),
            bevel: relief.bevel.map(|(width, height)| (width.points().clamp(0.1, MOST_BEVEL), height.points())),
            depth: relief.depth.points().max(0.0),
            side_color: relief.depth_color.map(|color| context.color(&color)),
            contour: relief.contour.map(|(width, color)| (width.points().min(MOST_BEVEL), context.color(&color))),
        };
        (!body.camera.is_straight() || body.bevel.is_some() || body.depth > 0.0 || body.contour.is_some())
            .then_some(body)
    }

    /// Raises `face`, whose edge is `outline`. The sides are in `color` unless they have their own.
    pub fn build(&self, mut face: Vec<Item>, outline: &BezPath, color: Color) -> Vec<Item> {
        let light = direction(self.camera.view.light - 90.0);
        if let Some((width, height)) = self.bevel {
            let light = light * 0.6 * (height / width).clamp(0.1, 1.5).sqrt();
            let filter = Some(Filter::Bevel { width, light: (light.x, light.y) });
            face = vec![Item::Layer(Layer { filter, ..Layer::new(Picture::new(face)) })];
        }
        if let Some((width, color)) = self.contour {
            face.insert(
                0,
                Item::Stroke { path: outline.clone(), stroke: Stroke::new(width), paint: Paint::Solid(color) },
            );
        }
        let nearness = |depth| self.camera.sees_behind(self.camera.center, depth).1;
        let front = if nearness(self.depth) > nearness(0.0) { self.depth } else { 0.0 };
        let mut items = self.sides(outline, self.side_color.unwrap_or(color), light);
        items.extend(self.camera.project(face, front));
        items
    }

    /// Farthest first.
    fn sides(&self, outline: &BezPath, color: Color, light: Vec2) -> Vec<Item> {
        let View { slant, field_of_view, .. } = self.camera.view;
        if self.depth == 0.0 || self.camera.is_straight() && slant == (0.0, 0.0) && field_of_view == 0.0 {
            return Vec::new();
        }
        let handedness = outline.area().signum();
        let side = |edge: Line| {
            let corners = [(edge.p0, 0.0), (edge.p0, self.depth), (edge.p1, self.depth), (edge.p1, 0.0)];
            let path = polygon(corners.map(|(point, depth)| self.camera.sees_behind(point, depth).0));
            let outward = (edge.p0 - edge.p1).normalize().turn_90() * handedness;
            let shade =
                mix(color, Color::BLACK.with_alpha(color.components[3]), (0.3 - 0.2 * outward.dot(light)) as f32);
            (path.area() * handedness > 1e-6).then(|| (self.camera.sees_behind(edge.midpoint(), 0.0).1, path, shade))
        };
        let mut sides: Vec<_> = edges(outline, 0.1).into_iter().take(MOST_SIDES).filter_map(side).collect();
        sides.sort_by(|a, b| a.0.total_cmp(&b.0));
        // The hairline closes the seams between neighbours.
        let draw = |(_, path, shade): (f64, BezPath, Color)| {
            [
                filled(path.clone(), Paint::Solid(shade)),
                Item::Stroke { path, stroke: Stroke::new(0.0), paint: Paint::Solid(shade) },
            ]
        };
        sides.into_iter().flat_map(draw).collect()
    }
}
