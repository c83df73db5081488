//! Mends the arcs of preset shapes.
//!
//! DrawingML gives an arc's angles as those of rays from the centre. The library that holds the presets takes them
//! for angles on the circle that the ellipse is stretched from, which is the same only on circles and at right angles.

use kurbo::{Affine, BezPath, CubicBez, PathEl, Point, Size, Vec2};

use super::custom::Pen;

/// The presets that have such arcs. All their curves are arcs.
const AFFECTED: &str = "arc blockArc chord cloud cloudCallout curvedDownArrow curvedLeftArrow curvedRightArrow \
    curvedUpArrow flowChartMagneticTape funnel gear6 gear9 moon noSmoking pie wedgeEllipseCallout";

pub fn corrected(preset: &str, path: BezPath, size: Size) -> BezPath {
    if !AFFECTED.split(' ').any(|name| name == preset) || size.area() <= 0.0 {
        return path;
    }
    // A cloud's angles are those of its square drawing.
    let stretch =
        Affine::scale_non_uniform(1.0, if preset.starts_with("cloud") { size.height / size.width } else { 1.0 });
    let (mut pen, mut from) = (Pen::default(), Point::ZERO);
    for element in stretch.inverse() * path {
        match element {
            PathEl::MoveTo(to) => pen.reach(to, false),
            PathEl::LineTo(to) | PathEl::QuadTo(_, to) => pen.reach(to, true),
            PathEl::CurveTo(first, second, to) => {
                if let Some((radii, start, sweep)) = arc_of(CubicBez::new(from, first, second, to)) {
                    pen.arc_on(radii, start, sweep);
                }
            }
            PathEl::ClosePath => pen.close(),
        }
        from = element.end_point().unwrap_or(from);
    }
    stretch * pen.path
}

/// The radii, start and sweep that the library made this curve from. `None` if it is too short to tell.
fn arc_of(curve: CubicBez) -> Option<(Vec2, f64, f64)> {
    let (leaving, arriving, chord) = (curve.p1 - curve.p0, curve.p3 - curve.p2, curve.p3 - curve.p0);
    // With t the tangent of a quarter of the sweep, the handles add up to 2/3 (1 - t²) of the chord.
    let tangent = Some((1.0 - 1.5 * (leaving + arriving).length() / chord.length()).sqrt()).filter(|t| *t > 1e-4)?;
    let half_sweep = 2.0 * libm::atan(tangent);
    // The radius to the arc's middle, and the one a quarter turn on.
    let outward = (leaving - arriving) / (8.0 / 3.0 * tangent * libm::sin(half_sweep));
    let onward = chord / (2.0 * libm::sin(half_sweep));
    let radii = Vec2::new(libm::hypot(outward.x, onward.x), libm::hypot(outward.y, onward.y));
    let half_sweep = half_sweep.copysign(outward.cross(onward));
    Some((radii, libm::atan2(outward.y * radii.x, outward.x * radii.y) - half_sweep, 2.0 * half_sweep))
}
