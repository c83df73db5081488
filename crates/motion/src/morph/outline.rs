//! A geometry between two others.

use std::sync::Arc;

use kinedeck_model::formula::Formula;
use kinedeck_model::resolve::Figure;
use kinedeck_model::{CoordinateSpace, CustomGeometry, Emu, Geometry, GeometryPath, PathFill, Segment};
use kinedeck_picture::kurbo::{self, BezPath, PathEl, Point, Size};

use super::mix;

/// Points that each contour is traced with.
const POINTS: usize = 192;
/// Beyond this, a figure is a drawing, which is better faded.
const MOST_CONTOURS: usize = 16;

/// `None` if they are the same, or cannot be blended.
pub fn between(from: &Geometry, to: &Geometry, size: Size, t: f64) -> Option<Geometry> {
    if from == to {
        return None;
    }
    if let (Geometry::Preset { name, adjustments: old }, Geometry::Preset { name: other, adjustments: new }) =
        (from, to)
        && name == other
        && old.iter().map(|(name, _)| name).eq(new.iter().map(|(name, _)| name))
    {
        let adjustments =
            old.iter().zip(new).map(|((name, old), (_, new))| (name.clone(), mix(*old, *new, t))).collect();
        return Some(Geometry::Preset { name: name.clone(), adjustments });
    }
    let [old, new] = [Figure::evaluate(from, size).ok()?, Figure::evaluate(to, size).ok()?];
    let paths = if old.paths.len() == new.paths.len() {
        let pairs = old.paths.iter().zip(&new.paths);
        pairs
            .map(|(old, new)| {
                blend(&old.path, &new.path, t, [old.fill, new.fill][super::nearer(t)], old.stroked || new.stroked)
            })
            .collect()
    } else {
        blend(&old.outline(), &new.outline(), t, PathFill::Normal, true).map(|path| vec![path])
    };
    Some(Geometry::Custom(Arc::new(CustomGeometry { paths: paths?, ..CustomGeometry::default() })))
}

fn blend(old: &BezPath, new: &BezPath, t: f64, fill: PathFill, stroked: bool) -> Option<GeometryPath> {
    let (old, new) = (contours(old)?, contours(new)?);
    let mut segments = Vec::new();
    for index in 0..old.len().max(new.len()) {
        // A contour without a partner shrinks to its middle.
        let shrunk = |other: &Contour| Contour {
            points: vec![other.points[0].midpoint(other.points[POINTS / 2]); POINTS],
            ..*other
        };
        let from = old.get(index).cloned().unwrap_or_else(|| shrunk(&new[index]));
        let mut to = new.get(index).cloned().unwrap_or_else(|| shrunk(&from));
        to.align_with(&from);
        let points = from.points.iter().zip(&to.points).map(|(from, to)| from.lerp(*to, t));
        let mut points =
            points.map(|point| (Formula::Number(point.x * Emu::PER_POINT), Formula::Number(point.y * Emu::PER_POINT)));
        segments.extend(points.next().map(Segment::Move));
        segments.extend(
            points.map(Segment::Line).chain([from.closed, to.closed][super::nearer(t)].then_some(Segment::Close)),
        );
    }
    Some(GeometryPath { space: CoordinateSpace::default(), segments, fill, stroked })
}

#[derive(Clone)]
struct Contour {
    /// [`POINTS`] of them, evenly spaced.
    points: Vec<Point>,
    closed: bool,
}

fn contours(path: &BezPath) -> Option<Vec<Contour>> {
    let mut lines: Vec<Vec<Point>> = Vec::new();
    kurbo::flatten(path, 0.1, |element| match (element, lines.last_mut()) {
        (PathEl::MoveTo(point), _) => lines.push(vec![point]),
        (PathEl::LineTo(point), Some(line)) => line.push(point),
        (PathEl::ClosePath, Some(line)) => line.push(line[0]),
        _ => {}
    });
    lines.retain(|line| line.len() > 1);
    (lines.len() <= MOST_CONTOURS && path.is_finite()).then(|| lines.iter().map(|line| Contour::along(line)).collect())
}

impl Contour {
    fn along(line: &[Point]) -> Self {
        let closed = line.first() == line.last();
        let mut marks = vec![0.0];
        line.windows(2).for_each(|pair| marks.push(marks[marks.len() - 1] + pair[0].distance(pair[1])));
        let step = marks[marks.len() - 1] / (POINTS - usize::from(!closed)) as f64;
        let point = |index: usize| {
            let distance = index as f64 * step;
            let end = marks.partition_point(|mark| *mark <= distance).clamp(1, line.len() - 1);
            line[end - 1].lerp(line[end], (distance - marks[end - 1]) / (marks[end] - marks[end - 1]).max(1e-9))
        };
        Self { points: (0..POINTS).map(point).collect(), closed }
    }

    /// Starts and runs so that its points are as close as can be to those of `other`.
    fn align_with(&mut self, other: &Self) {
        let at = |(start, stride): (usize, usize), index: usize| self.points[(start + index * stride) % POINTS];
        let cost = |way: &(usize, usize)| -> f64 {
            (0..POINTS).step_by(8).map(|index| at(*way, index).distance_squared(other.points[index])).sum()
        };
        let ways = (0..POINTS).flat_map(|start| [(start, 1), (start, POINTS - 1)]);
        let ways = ways.filter(|way| self.closed || [(0, 1), (POINTS - 1, POINTS - 1)].contains(way));
        let best = ways.map(|way| (cost(&way), way)).min_by(|a, b| a.0.total_cmp(&b.0)).map_or((0, 1), |(_, way)| way);
        self.points = (0..POINTS).map(|index| at(best, index)).collect();
    }
}
