//! Motion paths, travelled by arc length.

use kinedeck_picture::kurbo::{self, BezPath, PathEl, Point, Size, Vec2};
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

/// How far the straight pieces stray from the curve, in slides.
const TOLERANCE: f64 = 2e-5;
/// Slides. No real path goes this far, and flattening one would take too long.
const MOST_REACH: f64 = 1000.0;
const MOST_POINTS: usize = 200_000;

/// In fractions of the slide.
#[derive(Clone, Debug)]
pub struct Path {
    /// Each with the distance travelled to reach it. Never empty.
    points: Vec<(f64, Point)>,
}

impl Path {
    /// Reads SVG path data.
    pub fn read(data: &str) -> Result<BezPath, String> {
        let mut curve = BezPath::new();
        for segment in SimplifyingPathParser::from(data) {
            match segment.map_err(|error| error.to_string())? {
                SimplePathSegment::MoveTo { x, y } => curve.move_to((x, y)),
                SimplePathSegment::LineTo { x, y } => curve.line_to((x, y)),
                SimplePathSegment::Quadratic { x1, y1, x, y } => curve.quad_to((x1, y1), (x, y)),
                SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => curve.curve_to((x1, y1), (x2, y2), (x, y)),
                SimplePathSegment::ClosePath => curve.close_path(),
            }
        }
        Ok(curve)
    }

    /// Distances are measured on a slide of this `size`, so that the speed is even on screen.
    pub fn new(curve: &BezPath, size: Size) -> Result<Self, String> {
        let reach = curve.control_box();
        if !curve.is_finite() || [reach.x0, reach.y0, reach.x1, reach.y1].iter().any(|side| side.abs() > MOST_REACH) {
            return Err("it reaches absurdly far".into());
        }
        let (mut points, mut start) = (Vec::<(f64, Point)>::new(), Point::ZERO);
        kurbo::flatten(curve, TOLERANCE, |element| {
            let to = element.end_point().unwrap_or(start);
            let (mut distance, from) = points.last().copied().unwrap_or((0.0, to));
            match element {
                PathEl::MoveTo(_) => start = to,
                _ => distance += Vec2::new((to.x - from.x) * size.width, (to.y - from.y) * size.height).length(),
            }
            if points.len() <= MOST_POINTS {
                points.push((distance, to));
            }
        });
        match points.len() {
            0 => Err("it is empty".into()),
            1..=MOST_POINTS => Ok(Self { points }),
            _ => Err("it is too long".into()),
        }
    }

    /// Past 1, it goes straight on.
    pub fn at(&self, share: f64) -> Point {
        let (length, end) = self.points[self.points.len() - 1];
        if length == 0.0 || share == 1.0 {
            return end;
        }
        let distance = share.max(0.0) * length;
        let next = self.points.partition_point(|point| point.0 <= distance && point.0 < length);
        let (from, to) = (self.points[next - 1], self.points[next]);
        from.1.lerp(to.1, (distance - from.0) / (to.0 - from.0))
    }
}
