//! Paths whose coordinates are formulas.

use std::collections::HashMap;
use std::f64::consts::{FRAC_PI_2, PI, TAU};

use crate::formula::Formula;
use crate::{CoordinateSpace, CustomGeometry, Emu, FormulaPoint, Segment};
use kurbo::{Affine, BezPath, PathEl, Point, Rect, Size, Vec2};

use super::{Figure, FigurePath};

pub fn evaluate(geometry: &CustomGeometry, size: Size) -> Result<Figure, String> {
    let guides = Guides::new(geometry, size);
    let mut paths = Vec::new();
    for source in &geometry.paths {
        let mut pen = Pen::default();
        for segment in &source.segments {
            pen.draw(segment, &guides)?;
        }
        let path = guides.to_points(&source.space, size)? * pen.path;
        paths.push(FigurePath { path, fill: source.fill, stroked: source.stroked });
    }
    let text_area = geometry.text_area.as_ref().and_then(|(sides, space)| {
        let [left, top, right, bottom] =
            [&sides.left, &sides.top, &sides.right, &sides.bottom].map(|side| guides.value(side).ok());
        Some(guides.to_points(space, size).ok()?.transform_rect_bbox(Rect::new(left?, top?, right?, bottom?)))
    });
    Ok(Figure { paths, text_area: text_area.unwrap_or(size.to_rect()) })
}

/// The value of every name.
struct Guides<'a>(HashMap<&'a str, f64>);

impl<'a> Guides<'a> {
    /// Evaluates each guide once, after those that it names. A guide in a cycle reads the others as zero.
    fn new(geometry: &'a CustomGeometry, size: Size) -> Self {
        let mut waiting: HashMap<&str, &Formula> =
            geometry.guides.iter().map(|(name, formula)| (name.as_str(), formula)).collect();
        let mut guides = Self(HashMap::from([("w", size.width * Emu::PER_POINT), ("h", size.height * Emu::PER_POINT)]));
        // An explicit stack, since a file decides how long a chain of guides is.
        let mut stack: Vec<(&str, Option<&Formula>)> =
            geometry.guides.iter().rev().map(|(name, _)| (name.as_str(), None)).collect();
        while let Some((name, ready)) = stack.pop() {
            if let Some(formula) = ready {
                let value = guides.value(formula).unwrap_or(0.0);
                guides.0.insert(name, value);
            } else if let Some(formula) = waiting.remove(name) {
                guides.0.entry(name).or_insert(0.0);
                stack.push((name, Some(formula)));
                for_each_name(formula, &mut |needed| stack.push((needed, None)));
            }
        }
        guides
    }

    fn value(&self, formula: &Formula) -> Result<f64, String> {
        let value = formula.evaluate(&mut |name| self.0.get(name).copied()).map_err(|error| error.to_string())?;
        Ok(if value.is_finite() { value } else { 0.0 })
    }

    fn point(&self, (x, y): &FormulaPoint) -> Result<Point, String> {
        Ok(Point::new(self.value(x)?, self.value(y)?))
    }

    fn to_points(&self, space: &CoordinateSpace, size: Size) -> Result<Affine, String> {
        let scale = |points: f64, span: f64| if span == 0.0 { 1.0 / Emu::PER_POINT } else { points / span };
        let (x, y) = (scale(size.width, self.value(&space.width)?), scale(size.height, self.value(&space.height)?));
        Ok(Affine::scale_non_uniform(x, y) * Affine::translate((-self.value(&space.left)?, -self.value(&space.top)?)))
    }
}

fn for_each_name<'a>(formula: &'a Formula, visit: &mut dyn FnMut(&'a str)) {
    match formula {
        Formula::Number(_) => {}
        Formula::Name(name) => visit(name),
        Formula::Call(_, arguments) => arguments.iter().for_each(|argument| for_each_name(argument, visit)),
    }
}

#[derive(Default)]
pub struct Pen {
    pub path: BezPath,
    at: Point,
    subpath_start: Point,
    is_down: bool,
}

impl Pen {
    fn draw(&mut self, segment: &Segment, guides: &Guides) -> Result<(), String> {
        let radii_of = |radii| guides.point(radii).map(|point| Vec2::new(point.x.abs(), point.y.abs()));
        let radians = |degrees| guides.value(degrees).map(f64::to_radians);
        match segment {
            Segment::Move(to) => self.reach(guides.point(to)?, false),
            Segment::Line(to) => self.reach(guides.point(to)?, true),
            Segment::Quadratic(control, to) => self.push(PathEl::QuadTo(guides.point(control)?, guides.point(to)?)),
            Segment::Cubic(first, second, to) => {
                self.push(PathEl::CurveTo(guides.point(first)?, guides.point(second)?, guides.point(to)?));
            }
            Segment::Arc { radii, start, sweep } => {
                self.arc_on(radii_of(radii)?, radians(start)?, radians(sweep)?);
            }
            Segment::EllipseArc { center, radii, start, sweep, connect } => {
                self.arc(guides.point(center)?, radii_of(radii)?, radians(start)?, radians(sweep)?, *connect);
            }
            Segment::BoxArc { corners, from, to, clockwise, connect } => {
                let area = Rect::from_points(guides.point(&corners[0])?, guides.point(&corners[1])?);
                let angle = |point: Point| libm::atan2(point.y - area.center().y, point.x - area.center().x);
                let (start, end) = (angle(guides.point(from)?), angle(guides.point(to)?));
                // Equal rays give the whole ellipse.
                let sweep =
                    if *clockwise { TAU - (start - end).rem_euclid(TAU) } else { (end - start).rem_euclid(TAU) - TAU };
                self.arc(area.center(), area.size().to_vec2() / 2.0, start, sweep, *connect);
            }
            Segment::Quadrant { to, horizontal } => {
                let (from, to) = (self.at, guides.point(to)?);
                let corner = if *horizontal { Point::new(to.x, from.y) } else { Point::new(from.x, to.y) };
                let handle = handle_length(FRAC_PI_2);
                self.push(PathEl::CurveTo(from.lerp(corner, handle), to.lerp(corner, handle), to));
            }
            Segment::Close => self.close(),
        }
        Ok(())
    }

    pub fn close(&mut self) {
        if self.is_down {
            self.path.close_path();
            (self.at, self.is_down) = (self.subpath_start, false);
        }
    }

    /// Goes on from the current point, which lies on the ray at `start` radians.
    pub fn arc_on(&mut self, radii: Vec2, start: f64, sweep: f64) {
        self.arc(self.at - on_ellipse(radii, parameter(radii, start)), radii, start, sweep, true);
    }

    pub fn reach(&mut self, to: Point, connect: bool) {
        if connect && !self.path.elements().is_empty() {
            self.push(PathEl::LineTo(to));
        } else {
            self.path.move_to(to);
            (self.at, self.subpath_start, self.is_down) = (to, to, true);
        }
    }

    fn push(&mut self, element: PathEl) {
        if !self.is_down {
            self.reach(self.at, false);
        }
        self.path.push(element);
        self.at = element.end_point().unwrap_or(self.at);
    }

    /// Angles are those of rays from the centre, in radians.
    fn arc(&mut self, center: Point, radii: Vec2, start: f64, sweep: f64, connect: bool) {
        let first = parameter(radii, start);
        let sweep = parameter(radii, start + sweep.clamp(-TAU, TAU)) - first;
        let from = center + on_ellipse(radii, first);
        if !connect || from.distance_squared(self.at) > 1e-6 {
            self.reach(from, connect && self.is_down);
        }
        let pieces = (sweep.abs() / FRAC_PI_2 - 1e-9).ceil().clamp(1.0, 4.0);
        let step = sweep / pieces;
        let handle = |at: f64| on_ellipse(radii, at + FRAC_PI_2) * handle_length(step);
        for piece in 0..pieces as u8 {
            let begin = first + step * f64::from(piece);
            let (from, to) = (center + on_ellipse(radii, begin), center + on_ellipse(radii, begin + step));
            self.push(PathEl::CurveTo(from + handle(begin), to - handle(begin + step), to));
        }
    }
}

/// Where a ray meets an ellipse, as the angle on the circle that the ellipse is stretched from. Keeps whole turns.
fn parameter(radii: Vec2, ray: f64) -> f64 {
    let (sine, cosine) = libm::sincos(ray);
    let within_turn = libm::atan2(radii.x * sine, radii.y * cosine);
    ray + ((within_turn - ray + PI).rem_euclid(TAU) - PI)
}

fn on_ellipse(radii: Vec2, parameter: f64) -> Vec2 {
    let (sine, cosine) = libm::sincos(parameter);
    Vec2::new(radii.x * cosine, radii.y * sine)
}

/// Of the cubic that follows `sweep` radians of a unit circle.
fn handle_length(sweep: f64) -> f64 {
    4.0 / 3.0 * libm::tan(sweep / 4.0)
}
