//! What a body is shaped like: discs and convex polygons that cover what is drawn.

mod alpha;
mod glyph;
mod ink;
mod region;

use kinedeck_picture::kurbo::{Affine, BezPath, Circle, Point, Rect, Shape, Vec2};

use crate::world::convex_hull;
pub use ink::Tracer;

/// Coordinates beyond this many points are not on any slide, and are too coarse for the engine.
const FARTHEST: f64 = 1e6;

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Disc(Circle),
    /// Convex, and wound clockwise on the slide.
    Polygon(Vec<Point>),
}

impl Piece {
    /// From the corners of a convex polygon, wound either way. `None` if it has no area to speak of.
    fn polygon(mut corners: Vec<Point>) -> Option<Self> {
        corners.dedup_by(|a, b| a.distance_squared(*b) < 1e-6);
        let area = signed_area(&corners);
        if area < 0.0 {
            corners.reverse();
        }
        (area.abs() > 1e-3).then_some(Self::Polygon(corners))
    }

    fn hull(points: impl Iterator<Item = Point>) -> Option<Self> {
        let points: Vec<_> = points.collect();
        let is_near = points.iter().all(|point| point.x.abs() < FARTHEST && point.y.abs() < FARTHEST);
        Self::polygon(is_near.then(|| convex_hull(&points))??)
    }

    fn corners(&self) -> Vec<Point> {
        match self {
            Self::Polygon(corners) => corners.clone(),
            Self::Disc(circle) => (0..48)
                .map(|index| libm::sincos(f64::from(index) * std::f64::consts::TAU / 48.0))
                .map(|(sine, cosine)| circle.center + Vec2::new(cosine, sine) * circle.radius)
                .collect(),
        }
    }

    pub fn bounds(&self) -> Rect {
        match self {
            Self::Disc(circle) => circle.bounding_box(),
            Self::Polygon(corners) => bounds_of(corners),
        }
    }

    pub fn contains(&self, point: Point) -> bool {
        match self {
            Self::Disc(circle) => circle.center.distance(point) <= circle.radius,
            Self::Polygon(corners) => edges(corners).all(|(from, to)| (to - from).cross(point - from) >= 0.0),
        }
    }

    fn transformed(&self, transform: Affine) -> Option<Self> {
        let [a, b, c, d, ..] = transform.as_coeffs();
        let (across, down) = (Vec2::new(a, b), Vec2::new(c, d));
        let scale = across.length();
        let keeps_circles =
            (scale - down.length()).abs() < 1e-3 * scale && across.dot(down).abs() < 1e-3 * scale * scale;
        let piece = match self {
            Self::Disc(circle) if keeps_circles => Some(Circle::new(transform * circle.center, circle.radius * scale))
                .filter(|circle| circle.radius > 0.02)
                .map(Self::Disc),
            _ => Self::polygon(self.corners().into_iter().map(|corner| transform * corner).collect()),
        };
        piece.filter(|piece| is_in_reach(piece.bounds()))
    }
}

/// The shape of one body. Its pieces may overlap, and need not touch.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Form {
    pieces: Vec<Piece>,
}

impl Form {
    pub fn rectangle(area: Rect) -> Self {
        let corners = [(area.x0, area.y0), (area.x1, area.y0), (area.x1, area.y1), (area.x0, area.y1)];
        let piece = Piece::polygon(corners.map(Point::from).to_vec()).filter(|_| is_in_reach(area));
        Self { pieces: piece.into_iter().collect() }
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.pieces.iter().map(Piece::bounds).reduce(|a, b| a.union(b))
    }

    pub fn contains(&self, point: Point) -> bool {
        self.pieces.iter().any(|piece| piece.contains(point))
    }

    #[must_use]
    pub fn transformed(&self, transform: Affine) -> Self {
        Self { pieces: self.pieces.iter().filter_map(|piece| piece.transformed(transform)).collect() }
    }

    /// One convex piece around all of it.
    #[must_use]
    pub fn hull(self) -> Self {
        if self.pieces.len() < 2 {
            return self;
        }
        Self { pieces: Piece::hull(self.pieces.iter().flat_map(Piece::corners)).into_iter().collect() }
    }

    /// The corner that it would tip over: the furthest to one side among its lowest.
    pub fn foot(&self, right: bool) -> Option<Point> {
        let side = if right { 0.2 } else { -0.2 };
        let corners = self.pieces.iter().flat_map(Piece::corners);
        corners.max_by(|a, b| (a.y + a.x * side).total_cmp(&(b.y + b.x * side)))
    }

    /// Adds the pieces of `other`, but for those buried in one of its own, as the text on a card is.
    pub fn add(&mut self, other: Self) {
        // Fills come first, so the first few pieces are the ones that can bury others.
        let hosts = self.pieces.len().min(32);
        for piece in other.pieces {
            let corners = piece.corners();
            if !self.pieces[..hosts].iter().any(|host| corners.iter().all(|corner| host.contains(*corner))) {
                self.pieces.push(piece);
            }
        }
    }

    /// The outline of each piece.
    pub fn path(&self) -> BezPath {
        let mut path = BezPath::new();
        for piece in &self.pieces {
            let corners = piece.corners();
            // A spoke shows how a disc has turned.
            path.move_to(if let Piece::Disc(circle) = piece { circle.center } else { corners[0] });
            corners.iter().chain(corners.first()).for_each(|corner| path.line_to(*corner));
        }
        path
    }
}

fn is_in_reach(area: Rect) -> bool {
    [area.x0, area.y0, area.x1, area.y1].iter().all(|value| value.abs() < FARTHEST)
}

fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Positive when wound clockwise on the slide.
fn signed_area(corners: &[Point]) -> f64 {
    edges(corners).map(|(from, to)| from.to_vec2().cross(to.to_vec2())).sum::<f64>() / 2.0
}

fn bounds_of(points: &[Point]) -> Rect {
    let first = points.first().copied().unwrap_or_default();
    points.iter().fold(Rect::from_points(first, first), |bounds, point| bounds.union_pt(*point))
}
