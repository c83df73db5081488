//! Convex hulls, which the engine finds.

use kinedeck_picture::kurbo::Point;
use rapier2d::math::Vector;

/// `None` if the points lie in one line, on which the engine would assert.
pub fn convex_hull(points: &[Point]) -> Option<Vec<Point>> {
    let mut points: Vec<_> = points.iter().map(|point| Vector::new(point.x as f32, point.y as f32)).collect();
    points.dedup();
    let (first, second) = (*points.first()?, *points.get(1)?);
    let along = (second - first).normalize_or_zero();
    let has_area = points.iter().any(|point| along.perp_dot(*point - first).abs() > 0.01);
    let hull = has_area.then(|| rapier2d::parry::transformation::convex_hull(&points))?;
    Some(hull.iter().map(|point| Point::new(point.x.into(), point.y.into())).collect())
}
