//! Strokes: dashes, compound lines, and room for arrowheads.

use kinedeck_model::{Arrowhead, CompoundLine, LineCap, LineJoin, LineMeasure};
use kinedeck_picture::kurbo::{self, BezPath, Cap, Join, PathEl, Point, Shape, Stroke, Vec2};
use kinedeck_picture::{Item, Paint};

use super::{arrowhead, faded, fill};
use crate::context::Context;
use crate::frame::Frame;
use crate::style::Line;

/// A path with more dashes than this is drawn solid.
const MOST_DASHES: f64 = 20_000.0;

/// Strokes `path`, which is on the slide. `frame` is the box that a gradient spans.
pub fn draw(line: &Line, mut path: BezPath, frame: &Frame, context: Context) -> Vec<Item> {
    let Some(mut paint) = fill::paint(&line.fill, frame, context) else { return Vec::new() };
    let is_open = !matches!(path.elements().last(), Some(PathEl::ClosePath) | None);
    let has_heads = is_open && (line.start != Arrowhead::None || line.end != Arrowhead::None);
    let mut opacity = 1.0;
    let mut items = Vec::new();
    if has_heads {
        // A head overlaps its line, so the two fade as one.
        if let Paint::Solid(color) = &mut paint {
            opacity = std::mem::replace(&mut color.components[3], 1.0);
        }
        items = arrowhead::attach(line, &mut path, &paint);
    }
    let whole = stroke(line, &path);
    // Each strand's middle and width, in line widths.
    let strands: &[(f64, f64)] = match line.compound {
        CompoundLine::Single => &[(0.0, 1.0)],
        CompoundLine::Double => &[(-1.0 / 3.0, 1.0 / 3.0), (1.0 / 3.0, 1.0 / 3.0)],
        CompoundLine::ThickThin => &[(-0.2, 0.6), (0.4, 0.2)],
        CompoundLine::ThinThick => &[(-0.4, 0.2), (0.2, 0.6)],
        CompoundLine::Triple => &[(-5.0 / 12.0, 1.0 / 6.0), (0.0, 1.0 / 3.0), (5.0 / 12.0, 1.0 / 6.0)],
    };
    items.extend(strands.iter().map(|&(middle, width)| Item::Stroke {
        path: if middle == 0.0 { path.clone() } else { offset(&path, middle * line.width) },
        stroke: Stroke { width: width * line.width, ..whole.clone() },
        paint: paint.clone(),
    }));
    faded(items, opacity)
}

pub fn stroke(line: &Line, path: &BezPath) -> Stroke {
    let cap = match line.cap {
        LineCap::Flat => Cap::Butt,
        LineCap::Round => Cap::Round,
        LineCap::Square => Cap::Square,
    };
    let join = match line.join {
        LineJoin::Miter => Join::Miter,
        LineJoin::Round => Join::Round,
        LineJoin::Bevel => Join::Bevel,
    };
    let solid = Stroke::new(line.width).with_caps(cap).with_join(join).with_miter_limit(8.0);
    let points = |measure: &LineMeasure| match *measure {
        LineMeasure::Widths(count) => (count * line.width.max(0.75)).max(0.0),
        LineMeasure::Length(length) => length.points().max(0.0),
    };
    // A dash's length includes its caps.
    let caps = if cap == Cap::Butt { 0.0 } else { line.width };
    let lengths = line.dashes.as_chunks::<2>().0.iter().flat_map(|[dash, gap]| {
        let drawn = (points(dash) - caps).max(0.01);
        [drawn, (points(dash) + points(gap) - drawn).max(0.01)]
    });
    let lengths: Vec<f64> = lengths.collect();
    let mean = lengths.iter().sum::<f64>() / lengths.len() as f64;
    let is_dashed = !lengths.is_empty() && mean.is_finite() && path.perimeter(1.0) / mean < MOST_DASHES;
    if is_dashed { solid.with_dashes(0.0, lengths) } else { solid }
}

/// A polyline `distance` to the right of `path`, with mitred corners.
fn offset(path: &BezPath, distance: f64) -> BezPath {
    let mut subpaths: Vec<(Vec<Point>, bool)> = Vec::new();
    let tolerance = (path.control_box().size().max_side() * 1e-5).max(0.02);
    kurbo::flatten(path, tolerance, |element| match (element, subpaths.last_mut()) {
        (PathEl::MoveTo(point), _) => subpaths.push((vec![point], false)),
        (PathEl::LineTo(point), Some((points, _))) => points.push(point),
        (PathEl::ClosePath, Some((_, closed))) => *closed = true,
        _ => {}
    });
    let mut result = BezPath::new();
    for (mut points, closed) in subpaths {
        points.dedup_by(|a, b| a.distance_squared(*b) < 1e-9);
        if closed && points.len() > 1 && points[0].distance_squared(points[points.len() - 1]) < 1e-9 {
            points.pop();
        }
        let count = points.len();
        if count < 2 {
            continue;
        }
        let normal = |edge: usize| -> Vec2 {
            let edge = if closed { edge % count } else { edge.min(count - 2) };
            (points[(edge + 1) % count] - points[edge]).normalize().turn_90()
        };
        for (index, point) in points.iter().enumerate() {
            let (before, after) =
                (normal(if closed { index + count - 1 } else { index.saturating_sub(1) }), normal(index));
            let moved = *point + (before + after) * distance / (1.0 + before.dot(after)).max(0.1);
            result.push(if index == 0 { PathEl::MoveTo(moved) } else { PathEl::LineTo(moved) });
        }
        if closed {
            result.close_path();
        }
    }
    result
}
