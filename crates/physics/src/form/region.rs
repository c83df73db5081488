//! Areas of the plane, and their division into convex pieces.

use i_triangle::float::triangulatable::Triangulatable;
use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::i_overlay::core::overlay_rule::OverlayRule;
use i_triangle::i_overlay::float::simplify::SimplifyShape;
use i_triangle::i_overlay::float::single::SingleFloatOverlay;
use kinedeck_picture::kurbo::{self, Affine, BezPath, Circle, Line, ParamCurveNearest, PathEl, Point};
use kinedeck_picture::peniko::Fill;

use super::{Piece, bounds_of, edges, is_in_reach};

/// Edges can cross each other the square of this many times, so a path with more corners is made coarser first.
const MOST_PATH_CORNERS: usize = 1000;
/// A region with more corners than this is made coarser before it is divided.
const MOST_CORNERS: usize = 2000;

type Contour = Vec<[f64; 2]>;

/// The points that these contours wind around. Outlines all wind one way and holes the other.
#[derive(Clone, Debug, Default)]
pub struct Region {
    contours: Vec<Contour>,
}

impl Region {
    /// What filling `path` covers, however it crosses itself.
    pub fn filled(path: &BezPath, rule: Fill) -> Self {
        let contours = thinned(flatten(path), 0.05, MOST_PATH_CORNERS);
        Self::from_contours(&contours, if rule == Fill::EvenOdd { FillRule::EvenOdd } else { FillRule::NonZero })
    }

    pub fn from_contours(contours: &[Contour], rule: FillRule) -> Self {
        Self { contours: contours.simplify_shape(rule).into_iter().flatten().collect() }
    }

    pub fn corner_count(&self) -> usize {
        corner_count(&self.contours)
    }

    pub fn add(&mut self, other: Self) {
        self.contours.extend(other.contours);
    }

    pub fn within(self, window: &Self) -> Self {
        let shapes = self.contours.overlay(&window.contours, OverlayRule::Intersect, FillRule::NonZero);
        Self { contours: shapes.into_iter().flatten().collect() }
    }

    pub fn transformed(mut self, transform: Affine) -> Self {
        for contour in &mut self.contours {
            for corner in contour.iter_mut() {
                let moved = transform * point(corner);
                *corner = [moved.x, moved.y];
            }
            if transform.determinant() < 0.0 {
                contour.reverse();
            }
        }
        self.contours.retain(|contour| contour.iter().flatten().all(|value| value.abs() < super::FARTHEST));
        self
    }

    /// With the corners left out that change the outline by less than `tolerance`.
    pub fn smoothed(self, tolerance: f64) -> Self {
        Self::from_contours(&coarsened(&self.contours, tolerance), FillRule::NonZero)
    }

    pub fn hull(&self) -> Option<Piece> {
        Piece::hull(self.contours.iter().flatten().map(point))
    }

    /// Discs and convex polygons that cover it, to within `tolerance` unless it is very intricate.
    pub fn pieces(&self, tolerance: f64) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut rest = Vec::new();
        for shape in self.contours.simplify_shape(FillRule::NonZero) {
            match shape.as_slice() {
                [outline] if let Some(circle) = as_circle(outline) => pieces.push(Piece::Disc(circle)),
                _ => rest.extend(shape),
            }
        }
        let rest = thinned(coarsened(&rest, tolerance), 2.0 * tolerance, MOST_CORNERS);
        let polygons = rest.triangulate().into_delaunay().to_convex_polygons();
        pieces.extend(polygons.iter().filter_map(|corners| Piece::polygon(corners.iter().map(point).collect())));
        pieces
    }
}

fn point(corner: &[f64; 2]) -> Point {
    Point::new(corner[0], corner[1])
}

fn corner_count(contours: &[Contour]) -> usize {
    contours.iter().map(Vec::len).sum()
}

fn flatten(path: &BezPath) -> Vec<Contour> {
    let bounds = path.control_box();
    let mut contours: Vec<Contour> = Vec::new();
    if path.is_finite() && is_in_reach(bounds) {
        // Rounding hides the last bit, in which platforms' mathematical functions differ.
        let corner = |point: Point| [point.x, point.y].map(|value| (value * 1024.0).round() / 1024.0);
        let tolerance = (bounds.size().max_side() / 2000.0).clamp(0.005, 1.0);
        kurbo::flatten(path, tolerance, |element| match (element, contours.last_mut()) {
            (PathEl::LineTo(to), Some(contour)) => contour.push(corner(to)),
            (PathEl::MoveTo(to), _) => contours.push(vec![corner(to)]),
            _ => {}
        });
    }
    contours
}

fn as_circle(outline: &Contour) -> Option<Circle> {
    let corners: Vec<_> = outline.iter().map(point).collect();
    let bounds = bounds_of(&corners);
    let circle = Circle::new(bounds.center(), (bounds.width() + bounds.height()) / 4.0);
    let is_near = |point: Point| (point.distance(circle.center) - circle.radius).abs() < 0.012 * circle.radius;
    let is_round = edges(&corners).all(|(from, to)| is_near(from) && is_near(from.midpoint(to)));
    is_round.then_some(circle)
}

/// With at most `most` corners. A scribble that would have to lose its shape for that becomes its hull.
fn thinned(mut contours: Vec<Contour>, mut tolerance: f64, most: usize) -> Vec<Contour> {
    while corner_count(&contours) > most {
        let corners: Vec<_> = contours.iter().flatten().map(point).collect();
        if tolerance > bounds_of(&corners).size().max_side() / 32.0 {
            let hull = Piece::hull(corners.into_iter()).into_iter();
            return hull.map(|hull| hull.corners().iter().map(|corner| [corner.x, corner.y]).collect()).collect();
        }
        contours = coarsened(&contours, tolerance);
        tolerance *= 2.0;
    }
    contours
}

/// Douglas and Peucker's simplification. Contours that shrink to nothing are left out.
fn coarsened(contours: &[Contour], tolerance: f64) -> Vec<Contour> {
    let coarsen = |contour: &Contour| {
        let at = |index: usize| point(&contour[index % contour.len()]);
        let mut kept = Vec::new();
        // Long level edges stay exactly so, or balls would roll off them.
        let is_level = |index: &usize| {
            let edge = at(index + 1) - at(*index);
            edge.y.abs() < 0.002 && edge.x.abs() > 20.0 * tolerance
        };
        let level_ends = (0..contour.len()).filter(is_level).flat_map(|index| [index, index + 1]);
        let mut fixed: Vec<_> = [0].into_iter().chain(level_ends).chain([contour.len()]).collect();
        fixed.dedup();
        let mut spans: Vec<_> = fixed.windows(2).rev().map(|ends| (ends[0], ends[1])).collect();
        while let Some((first, last)) = spans.pop() {
            let chord = Line::new(at(first), at(last));
            let errors = (first + 1..last).map(|index| (index, chord.nearest(at(index), 0.0).distance_sq));
            match errors.max_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((worst, error)) if error > tolerance * tolerance => {
                    // Splitting a long span near its end, again and again, would take quadratic time.
                    let margin = if last - first > 1024 { (last - first) / 8 } else { 0 };
                    let split = worst.clamp(first + margin, last - margin);
                    spans.extend([(split, last), (first, split)]);
                }
                _ => kept.push(contour[first]),
            }
        }
        kept
    };
    contours.iter().filter(|contour| contour.len() > 2).map(coarsen).filter(|contour| contour.len() > 2).collect()
}
