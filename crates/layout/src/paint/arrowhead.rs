use kinedeck_model::{ArrowKind, Arrowhead};
use kinedeck_picture::kurbo::{Affine, BezPath, Circle, ParamCurve, ParamCurveArclen, PathSeg, Point, Shape, Stroke};
use kinedeck_picture::{Item, Paint};

use super::filled;
use crate::style::Line;

/// PowerPoint sizes the heads of thinner lines as for this width, in points.
const LEAST_UNIT: f64 = 2.0;
const ACCURACY: f64 = 0.01;

/// Draws the heads at both ends of `path`, and shortens it so that it ends inside them.
pub fn attach(line: &Line, path: &mut BezPath, paint: &Paint) -> Vec<Item> {
    let mut segments: Vec<PathSeg> = path.segments().collect();
    let mut items = Vec::new();
    for arrowhead in [&line.start, &line.end] {
        if let (Some(head), Some(first)) = (Head::new(arrowhead, line.width), segments.first()) {
            let tip = first.start();
            let back = (point_at(&segments, head.length) - tip).normalize();
            let placed = Affine::new([back.y, -back.x, back.x, back.y, tip.x, tip.y]) * head.path;
            items.push(if head.is_stroked {
                Item::Stroke { path: placed, stroke: Stroke::new(line.width), paint: paint.clone() }
            } else {
                filled(placed, paint.clone())
            });
            cut_start(&mut segments, head.hidden);
        }
        // Brings the other end to the front; the second time restores the order.
        segments = segments.iter().rev().map(PathSeg::reverse).collect();
    }
    *path = BezPath::from_path_segments(segments.into_iter());
    items
}

/// A head for a line that ends at the origin and comes from below.
struct Head {
    path: BezPath,
    is_stroked: bool,
    /// The head points along the chord over this much of the line.
    length: f64,
    /// How much of the line is left undrawn.
    hidden: f64,
}

impl Head {
    fn new(arrowhead: &Arrowhead, line_width: f64) -> Option<Self> {
        match *arrowhead {
            Arrowhead::None => None,
            Arrowhead::Preset { kind, width, length } => {
                let unit = line_width.max(LEAST_UNIT);
                let (width, length) = (width * unit, length * unit);
                let (path, hidden) = match kind {
                    ArrowKind::Triangle => (polyline(&[(-0.5, 1.0), (0.0, 0.0), (0.5, 1.0)]), 0.8 * length),
                    ArrowKind::Stealth => {
                        (polyline(&[(-0.5, 1.0), (0.0, 0.0), (0.5, 1.0), (0.0, 0.66)]), 0.55 * length)
                    }
                    ArrowKind::Diamond => (polyline(&[(-0.5, 0.0), (0.0, -0.5), (0.5, 0.0), (0.0, 0.5)]), 0.0),
                    ArrowKind::Oval => (Circle::new(Point::ZERO, 0.5).to_path(1e-3), 0.0),
                    ArrowKind::Open => (polyline(&[(-0.5, 0.9), (0.0, 0.0), (0.5, 0.9)]), line_width),
                };
                let is_stroked = kind == ArrowKind::Open;
                let setback = Affine::translate((0.0, if is_stroked { line_width } else { 0.0 }));
                let path = setback * Affine::scale_non_uniform(width, length) * path;
                Some(Self { path, is_stroked, length, hidden })
            }
            Arrowhead::Outline { ref path, width, centered } => {
                let path = BezPath::from_svg(path).ok()?;
                let extent = path.bounding_box();
                let scale = Some(width.points() / extent.width()).filter(|scale| scale.is_finite() && *scale > 0.0)?;
                let anchor = Point::new(extent.center().x, if centered { extent.center().y } else { extent.y0 });
                let length = (extent.y1 - anchor.y) * scale;
                let path = Affine::scale(scale) * Affine::translate(-anchor.to_vec2()) * path;
                // The line runs on until it meets the head, which a notched or open head's base does not tell.
                let on_axis = |step: &u8| path.winding(Point::new(0.0, length * f64::from(*step) / 16.0)) % 2 != 0;
                let hidden = length * f64::from((0..16).rev().find(on_axis).unwrap_or(15)) / 16.0;
                Some(Self { path, is_stroked: false, length, hidden })
            }
        }
    }
}

fn polyline(points: &[(f64, f64)]) -> BezPath {
    super::polyline(points.iter().copied().map(Point::from))
}

/// The segment and parameter at `distance` along the path; `None` past its end.
fn locate(segments: &[PathSeg], mut distance: f64) -> Option<(usize, f64)> {
    segments.iter().enumerate().find_map(|(index, segment)| {
        let length = segment.arclen(ACCURACY);
        distance -= length;
        (distance < 0.0).then(|| (index, segment.inv_arclen(distance + length, ACCURACY)))
    })
}

/// Stops at a corner, so that the head of an elbow connector stays square to its shape.
fn point_at(segments: &[PathSeg], distance: f64) -> Point {
    let is_leg = |segment: &PathSeg| matches!(segment, PathSeg::Line(line) if line.length() > distance / 4.0);
    let reach = &segments[..segments.iter().position(is_leg).map_or(segments.len(), |index| index + 1)];
    let (index, parameter) = locate(reach, distance).unwrap_or((reach.len() - 1, 1.0));
    reach[index].eval(parameter)
}

fn cut_start(segments: &mut Vec<PathSeg>, distance: f64) {
    if let Some((index, parameter)) = locate(segments, distance) {
        segments.drain(..index);
        segments[0] = segments[0].subsegment(parameter..1.0);
    }
}
