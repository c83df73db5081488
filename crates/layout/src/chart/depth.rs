//! Plots in three dimensions: the view of their box, its walls, and bars, ribbons and areas as shaded solids.
//!
//! Space is the flat plot's, with `z` going away from the viewer.

use kinedeck_model::Style;
use kinedeck_model::chart::{BarSolid, Chart, Depth, LabelPlace, PlotKind, Stacking};
use kinedeck_picture::kurbo::{Affine, BezPath, Point, Rect, Shape as _, Stroke, Vec2};
use kinedeck_picture::{Color, Item, Paint};

use super::bars::lane;
use super::canvas::{Canvas, GROUND, Key, painted, stroked};
use super::data::{Plotted, Span};
use super::grid::Plane;
use super::lettering::{Lettering, UNWRAPPED};
use super::point_label::PointLabel;
use crate::frame::{direction, onto, turn};
use crate::paint::color::mix;
use crate::paint::{fill_of, line_of, polygon, polyline};

/// With more marks than this, a plot is drawn flat: they would be too thin to show their sides.
pub const MOST_SOLIDS: usize = 5000;
const CYLINDER_FACES: u32 = 32;
/// Points.
const RIBBON_THICKNESS: f64 = 2.0;

type Spot = [f64; 3];

#[derive(Clone, Copy)]
pub struct Viewer<'a> {
    pub depth: &'a Depth,
    front: Rect,
    /// From the front to the back wall.
    length: f64,
    rows: usize,
    /// Brings the whole box back into `front`.
    fitting: Affine,
}

impl<'a> Viewer<'a> {
    pub fn new(depth: &'a Depth, plotted: &Plotted, front: Rect, is_sideways: bool) -> Self {
        let breadth = if is_sideways { front.height() } else { front.width() };
        let rows = if depth.has_rows { plotted.plot.series.len().max(1) } else { 1 };
        let bar = breadth / plotted.count.max(1) as f64 * bar_lane(depth, plotted, 0).1;
        let length = (rows as f64 * bar * depth.thickness * (1.0 + depth.gap)).clamp(0.02 * breadth, 1.5 * breadth);
        let mut viewer = Self { depth, front, length, rows, fitting: Affine::IDENTITY };
        let corners = [0.0, length].into_iter().flat_map(|z| corners(front).map(|corner| viewer.sees(corner, z)));
        viewer.fitting = onto(front) * onto(polygon(corners).bounding_box()).inverse();
        viewer
    }

    /// From the middle of the box, in perspective.
    fn distance(&self, field_of_view: f64) -> f64 {
        let radius = Vec2::new(self.front.size().to_vec2().length(), self.length).length() / 2.0;
        radius / libm::sin(field_of_view.clamp(1.0, 100.0).to_radians() / 2.0)
    }

    pub fn sees(&self, point: Point, z: f64) -> Point {
        let (offset, Depth { tilt, turn: swing, field_of_view, .. }) = (point - self.front.center(), self.depth);
        let seen = match field_of_view {
            None => offset + Vec2::new(direction(*swing).y, -direction(*tilt).y) * z,
            Some(angle) => {
                let Point { x, y: z } = turn(-swing) * Point::new(offset.x, z - self.length / 2.0);
                let Point { x: y, y: z } = turn(*tilt) * Point::new(offset.y, z);
                Vec2::new(x, y) / (1.0 + z / self.distance(*angle))
            }
        };
        self.fitting * seen.to_point()
    }

    fn eye(&self) -> Spot {
        let (swing, tilt, center) = (direction(self.depth.turn), direction(self.depth.tilt), self.front.center());
        let (way, distance) = match self.depth.field_of_view {
            None => ([swing.y, -tilt.y, -1.0], 1e7),
            Some(angle) => ([swing.y * tilt.x, -tilt.y, -swing.x * tilt.x], self.distance(angle)),
        };
        [center.x + way[0] * distance, center.y + way[1] * distance, self.length / 2.0 + way[2] * distance]
    }

    fn face(&self, spots: &[Spot]) -> BezPath {
        polygon(spots.iter().map(|[x, y, z]| self.sees(Point::new(*x, *y), *z)))
    }

    /// The near and the far side of a series' marks.
    fn row(&self, series: usize) -> [f64; 2] {
        let (step, row) = (self.length / self.rows as f64, series.min(self.rows - 1) as f64);
        [-0.5, 0.5].map(|side| step * (row + 0.5 + side / (1.0 + self.depth.gap)))
    }

    /// Where the back wall and the side wall lie: the two that the marks are seen against.
    fn far_sides(&self) -> (f64, f64) {
        let [x, _, z] = self.eye();
        (
            if z < self.length / 2.0 { self.length } else { 0.0 },
            if x < self.front.center().x { self.front.x1 } else { self.front.x0 },
        )
    }

    pub fn draw_walls(&self, chart: &Chart, canvas: &mut Canvas) {
        let (Rect { x0, y0, x1, y1 }, (back, side), far) = (self.front, self.far_sides(), self.length);
        let walls = [
            (corners(self.front).map(|corner| [corner.x, corner.y, back]), &chart.wall),
            ([[side, y0, 0.0], [side, y0, far], [side, y1, far], [side, y1, 0.0]], &self.depth.side_wall),
            ([[x0, y1, 0.0], [x0, y1, far], [x1, y1, far], [x1, y1, 0.0]], &self.depth.floor),
        ];
        walls.into_iter().for_each(|(spots, style)| canvas.shape(GROUND, self.face(&spots), style));
    }

    /// A gridline of the flat plot, along the back wall and on along the side wall or the floor.
    pub fn gridline(&self, [from, to]: [Point; 2]) -> BezPath {
        let (back, side) = self.far_sides();
        let starts_at_wall = if from.y == to.y { (from.x - side).abs() < (to.x - side).abs() } else { from.y > to.y };
        let (corner, end) = if starts_at_wall { (from, to) } else { (to, from) };
        polyline([self.sees(corner, self.length - back), self.sees(corner, back), self.sees(end, back)])
    }

    /// Each row's name, with its centre beside the floor.
    pub fn row_names(&self, plotted: &Plotted, canvas: &Canvas) -> Vec<(Point, Lettering)> {
        let Some(style) = self.depth.row_names.as_ref().filter(|_| self.depth.has_rows) else { return Vec::new() };
        let edge = Point::new(self.front.x0 + self.front.x1 - self.far_sides().1, self.front.y1);
        let outward = (edge.x - self.front.center().x).signum();
        let mut names: Vec<(Point, Lettering)> = Vec::new();
        for (number, series) in plotted.plot.series.iter().enumerate() {
            let (name, [near, far]) =
                (Lettering::plain(&series.name, style, UNWRAPPED, canvas.context), self.row(number));
            let center =
                self.sees(edge, f64::midpoint(near, far)) + Vec2::new(outward * (name.size().width / 2.0 + 8.0), 2.0);
            if names.last().is_none_or(|(last, _)| (last.y - center.y).abs() > 0.75 * name.size().height) {
                names.push((center, name));
            }
        }
        names
    }

    /// The faces of a convex solid that the viewer sees.
    fn paint(&self, solid: &Solid, canvas: &Canvas) -> Vec<Item> {
        let ([first, second], count, center, eye) = (&solid.ends, solid.ends[0].len(), solid.center(), self.eye());
        let side = |at: usize| vec![first[at], first[(at + 1) % count], second[(at + 1) % count], second[at]];
        let color = canvas.context.setting.palette.average(fill_of(solid.style));
        let mut items = Vec::new();
        for spots in (0..count).map(side).chain([first.clone(), second.clone()]) {
            let (middle, normal) = (mean(&spots), normal(&spots));
            let towards = |spot: Spot| (0..3).map(|axis| normal[axis] * (spot[axis] - middle[axis])).sum::<f64>();
            if towards(eye) * towards(center) >= 0.0 {
                continue;
            }
            let (path, darkness) = (self.face(&spots), 0.38 * normal[0].powi(2) + 0.22 * normal[1].powi(2));
            let Some(color) = color.filter(|_| darkness > 1e-3 || solid.is_joined) else {
                items.extend(painted(path, solid.style, canvas.context));
                continue;
            };
            let paint = Paint::Solid(mix(color, Color::BLACK.with_alpha(color.components[3]), darkness as f32));
            items.push(Item::fill(&path, paint.clone()));
            // A hairline closes the seams between neighbours.
            items.extend((color.components[3] == 1.0).then(|| Item::Stroke {
                path: path.clone(),
                stroke: Stroke::new(0.0),
                paint,
            }));
            if !solid.is_joined {
                items.extend(stroked(path, &line_of(solid.style), canvas.context));
            }
        }
        items
    }
}

fn corners(Rect { x0, y0, x1, y1 }: Rect) -> [Point; 4] {
    [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from)
}

fn mean(spots: &[Spot]) -> Spot {
    std::array::from_fn(|axis| spots.iter().map(|spot| spot[axis]).sum::<f64>() / spots.len() as f64)
}

/// Of length 1, or of none for a face with no area.
fn normal(spots: &[Spot]) -> Spot {
    let edges = || spots.iter().zip(spots.iter().cycle().skip(1));
    let [x, y, z] =
        [(1, 2), (2, 0), (0, 1)].map(|(u, v)| edges().map(|(a, b)| (a[u] - b[u]) * (a[v] + b[v])).sum::<f64>());
    [x, y, z].map(|part| part / (x * x + y * y + z * z).sqrt().max(1e-9))
}

/// What lies between two polygons of as many corners.
struct Solid<'a> {
    ends: [Vec<Spot>; 2],
    style: &'a Style,
    key: Key,
    /// Its faces run on into others, so they have no outline.
    is_joined: bool,
}

impl Solid<'_> {
    fn center(&self) -> Spot {
        mean(&self.ends.concat())
    }
}

/// In rows of their own, series do not lie side by side.
fn bar_lane(depth: &Depth, plotted: &Plotted, series: usize) -> (f64, f64) {
    match plotted.plot.kind {
        PlotKind::Bar { .. } if !depth.has_rows => lane(plotted, series),
        PlotKind::Bar { gap, .. } => (0.0, 1.0 / (1.0 + gap.clamp(0.0, 5.0))),
        _ => (0.0, 0.4),
    }
}

/// A bar's outline as seen from its end, within the square from -1 to 1.
fn section(kind: BarSolid) -> Vec<Vec2> {
    match kind {
        BarSolid::Box | BarSolid::Pyramid => corners(Rect::new(-1.0, -1.0, 1.0, 1.0)).map(Point::to_vec2).into(),
        _ => (0..CYLINDER_FACES).map(|step| direction(360.0 * f64::from(step) / f64::from(CYLINDER_FACES))).collect(),
    }
}

pub fn draw(chart: &Chart, plotted: &Plotted, plane: &Plane, viewer: &Viewer, canvas: &mut Canvas) {
    let placed = |(index, span): (usize, Span)| {
        Some((
            index,
            plane.x.of_category(index).filter(|at| plane.x.holds(*at))?,
            [plane.height(span.base), plane.height(Some(span.top))],
        ))
    };
    let ribbons: Vec<_> = plotted
        .plot
        .series
        .iter()
        .map(|series| Style { fill: Some(line_of(&series.mark.style).fill), ..Style::default() })
        .collect();
    let mut solids = Vec::new();
    for (number, series) in plotted.plot.series.iter().enumerate() {
        let ((offset, width), [near, far]) = (bar_lane(viewer.depth, plotted, number), viewer.row(number));
        let marks: Vec<_> = plotted.marks(number).filter_map(placed).collect();
        for (place, &(index, at, [base, top])) in marks.iter().enumerate() {
            let key = plotted.key(number, Some(index));
            let extruded =
                |outline: [Point; 4]| [near, far].map(|z| outline.map(|corner| [corner.x, corner.y, z]).to_vec());
            let before = place.checked_sub(1).map(|before| marks[before]);
            match (plotted.plot.kind, before) {
                (PlotKind::Bar { .. }, _) if base != top => {
                    // A stack tapers as one.
                    let tops =
                        plotted.spans.iter().filter_map(|spans| Some(plane.height(Some((*spans.get(index)?)?.top))));
                    let peak = if plotted.plot.stacking == Stacking::None { top } else { tops.fold(top, f64::max) };
                    let end = |level: f64| {
                        let is_pointed = matches!(viewer.depth.bars, BarSolid::Cone | BarSolid::Pyramid);
                        let size =
                            if is_pointed { ((peak - level) / (peak - plane.baseline())).clamp(0.0, 1.0) } else { 1.0 };
                        let spot = |way: Vec2| {
                            let point = plane.flat(at + offset + way.x * size * width / 2.0, level);
                            [point.x, point.y, f64::midpoint(near, far) + way.y * size * (far - near) / 2.0]
                        };
                        section(viewer.depth.bars).into_iter().map(spot).collect()
                    };
                    let is_joined = matches!(viewer.depth.bars, BarSolid::Cylinder | BarSolid::Cone);
                    solids.push(Solid {
                        ends: [end(base), end(top)],
                        style: &series.mark_at(index).style,
                        key,
                        is_joined,
                    });
                }
                (PlotKind::Area, Some((_, from, [from_base, from_top]))) => {
                    let outline =
                        [(from, from_base), (from, from_top), (at, top), (at, base)].map(|(x, y)| plane.flat(x, y));
                    solids.push(Solid { ends: extruded(outline), style: &series.mark.style, key, is_joined: true });
                }
                (PlotKind::Line, Some((previous, from, [_, from_top]))) if previous + 1 == index => {
                    let (from, to, drop) =
                        (plane.flat(from, from_top), plane.flat(at, top), Vec2::new(0.0, RIBBON_THICKNESS));
                    solids.push(Solid {
                        ends: extruded([from, to, to + drop, from + drop]),
                        style: &ribbons[number],
                        key,
                        is_joined: true,
                    });
                }
                _ => {}
            }
            let Some(label) = PointLabel::new(chart, plotted, (number, index), canvas) else { continue };
            let (foot, head) = (plane.flat(at + offset, base), plane.flat(at + offset, top));
            if label.place == Some(LabelPlace::Center)
                || plotted.plot.stacking != Stacking::None
                || plotted.plot.kind == PlotKind::Area
            {
                label.draw_at(viewer.sees(foot.midpoint(head), near), canvas);
            } else {
                let outward = if foot == head { Vec2::new(0.0, -1.0) } else { (head - foot).normalize() };
                let beyond = viewer.sees(head, far) - viewer.sees(head, f64::midpoint(near, far));
                label.draw_beside(
                    viewer.sees(head, f64::midpoint(near, far)),
                    outward,
                    2.0 + beyond.dot(outward).abs(),
                    canvas,
                );
            }
        }
    }
    // Farthest first: by row, then along the categories, then along the values.
    let (eye, order) = (viewer.eye(), if plane.x.axis.vertical { [2, 1, 0] } else { [2, 0, 1] });
    solids.sort_by_cached_key(|solid| {
        order.map(|axis| -((solid.center()[axis] - eye[axis]).abs() * 100.0).round() as i64)
    });
    for solid in solids {
        canvas.extend(solid.key, viewer.paint(&solid, canvas));
    }
}
