//! Arrows and lines between nodes that have their places.

use kinedeck_model::{CustomGeometry, Geometry, PathFill};
use kurbo::{BezPath, Point, Rect, Shape as _, Vec2};

use super::tree::{Node, Tree};
use crate::outline::geometry_path;

/// The shares of its way that an arrow leaves free at its ends, unless it says otherwise.
const USUAL_PADS: [f64; 2] = [0.22, 0.25];
/// Degrees between the points of an arc.
const ARC_STEP: f64 = 1.0;

/// Degrees clockwise from the right.
pub fn heading(degrees: f64) -> Vec2 {
    let (down, across) = libm::sincos(degrees.to_radians());
    Vec2::new(across, down)
}

fn angle_of(way: Vec2) -> f64 {
    libm::atan2(way.y, way.x).to_degrees()
}

/// The box of some points, and the outline through them.
pub fn figure_of(points: &[Point], is_closed: bool) -> (Rect, Geometry) {
    let mut path = BezPath::new();
    for point in points {
        if path.elements().is_empty() { path.move_to(*point) } else { path.line_to(*point) }
    }
    if is_closed && !points.is_empty() {
        path.close_path();
    }
    let area = path.bounding_box();
    let paths = vec![geometry_path(&path, area, if is_closed { PathFill::Normal } else { PathFill::None })];
    (area, Geometry::Custom(CustomGeometry { paths, ..CustomGeometry::default() }.into()))
}

impl Node<'_> {
    pub fn is_line(&self) -> bool {
        self.kind() == "conn" && self.parameter("dim") == Some("1D")
    }

    /// Of a connector: whether it has one at its start, and at its end.
    pub fn arrowheads(&self) -> [bool; 2] {
        [self.parameter("begSty") == Some("arr"), self.parameter("endSty") != Some("noArr")]
    }

    /// Of the sites that are listed, the nearest to `other`, and whether it lies on the top or the bottom.
    fn site(&self, listed: Option<&str>, other: Point) -> (Point, bool) {
        let (Rect { x0, y0, x1, y1 }, center) = (self.area, self.area.center());
        let site = |name| match name {
            "tCtr" => (Point::new(center.x, y0), true),
            "bCtr" => (Point::new(center.x, y1), true),
            "midL" => (Point::new(x0, center.y), false),
            "midR" => (Point::new(x1, center.y), false),
            "tL" => (Point::new(x0, y0), true),
            "tR" => (Point::new(x1, y0), true),
            "bL" => (Point::new(x0, y1), true),
            "bR" => (Point::new(x1, y1), true),
            "ctr" => (center, false),
            _ => {
                let way = heading(angle_of(other - center));
                (center + way * self.reach(way), way.y.abs() > way.x.abs())
            }
        };
        let sites = listed.unwrap_or("auto").split_whitespace().map(site);
        sites.min_by(|a, b| a.0.distance(other).total_cmp(&b.0.distance(other))).unwrap_or((center, false))
    }
}

impl<'a> Tree<'a> {
    pub fn route_connectors(&mut self) {
        for node in 0..self.nodes.len() {
            if self.nodes[node].kind() != "conn" {
                continue;
            }
            let Some((area, turn, outline)) = self.route(node) else {
                self.nodes[node].shape = None;
                continue;
            };
            let own = &mut self.nodes[node];
            (own.area, own.turn, own.outline) = (area, turn, Some(outline));
            let label = Rect::from_center_size(area.center(), area.size().max((area.width(), 6.0).into()) * 0.8);
            self.descendants(node).for_each(|part| self.nodes[part].area = label);
        }
    }

    /// The nodes that a connector leaves and reaches.
    fn ends(&self, node: usize) -> Option<[&Node<'a>; 2]> {
        let own = &self.nodes[node];
        let transition = own.shown.first().copied().unwrap_or(own.point);
        let siblings = self.data.siblings(transition);
        let place = siblings.iter().position(|point| *point == transition)?;
        let points = match self.data.points[transition].kind {
            "parTrans" => [self.data.points[transition].parent?, *siblings.get(place + 1)?],
            "sibTrans" => [siblings[place.checked_sub(1)?], siblings[(place + 2) % siblings.len()]],
            _ => [transition; 2],
        };
        self.spend(4 * self.nodes.len());
        let find = |point: usize, parameter| {
            let shows = |other: &&Node| other.point == point || other.shown.first() == Some(&point);
            let candidates = || self.nodes.iter().filter(|other| other.kind() != "conn");
            let named = || candidates().filter(|other| own.parameter(parameter) == Some(other.name));
            (named().find(shows))
                .or_else(|| named().next().filter(|_| named().count() == 1))
                .or_else(|| candidates().filter(shows).find(|other| other.is_drawn()))
                .or_else(|| candidates().filter(shows).find(|other| other.figure().is_some()))
        };
        Some([find(points[0], "srcNode")?, find(points[1], "dstNode")?])
    }

    /// Its area, its turn and its outline.
    fn route(&self, node: usize) -> Option<(Rect, f64, Geometry)> {
        let (own, [from, to]) = (&self.nodes[node], self.ends(node)?);
        let parent = &self.nodes[own.parent?];
        let (start, leaves_upright) = from.site(own.parameter("begPts"), to.area.center());
        let (end, arrives_upright) =
            to.site(own.parameter("endPts"), if leaves_upright { start } else { from.area.center() });
        let pad = |name, usual| own.values.get(name).filter(|share| share.abs() < 0.5).unwrap_or(usual);
        let [lead, trail] = [pad("begPad", USUAL_PADS[0]), pad("endPad", USUAL_PADS[1])];
        let is_column = parent.kind() == "lin" && parent.axis() == 1;
        let thickness = if is_column { own.area.width() } else { own.area.height() };
        let points = match own.parameter("connRout") {
            Some("bend") => {
                let bend =
                    self.lineage(node).find_map(|above| above.values.get("sp")).map_or(f64::INFINITY, |gap| gap / 2.0);
                let before = |start: f64, end: f64| end - (end - start).signum() * bend.min((end - start).abs() / 2.0);
                let (x, y) = (before(start.x, end.x), before(start.y, end.y));
                let bends = match (leaves_upright, arrives_upright) {
                    (true, true) => vec![(start.x, y), (end.x, y)],
                    (false, false) => vec![(x, start.y), (x, end.y)],
                    (true, false) => vec![(start.x, end.y)],
                    (false, true) => vec![(end.x, start.y)],
                };
                [start].into_iter().chain(bends.into_iter().map(Point::from)).chain([end]).collect()
            }
            Some(course @ ("curve" | "longCurve")) => {
                let arc = match parent.ring {
                    Some(ring) => along_ring(ring, [from, to], parent.amount("spanAng").unwrap_or(1.0).signum()),
                    None => arc_between(start, end, own.values.get("diam"), course == "longCurve"),
                };
                let [lead, trail] = [lead, trail].map(|share| (share.max(0.0) * arc.len() as f64) as usize);
                arc.get(lead..arc.len() - trail).filter(|arc| arc.len() > 1)?.to_vec()
            }
            _ if own.is_line() => vec![start.lerp(end, lead), end.lerp(start, trail)],
            _ => {
                let (start, end) = (start.lerp(end, lead), end.lerp(start, trail));
                let thickness = if thickness > 0.0 { thickness } else { start.distance(end) };
                let area = Rect::from_center_size(start.midpoint(end), (start.distance(end), thickness));
                return Some((area, angle_of(end - start), block_arrow(own.arrowheads())));
            }
        };
        let stem = own.values.get("stemThick").map_or(0.6 * thickness, f64::abs);
        let is_band = !own.is_line() && stem > 0.0;
        let (area, outline) =
            figure_of(&if is_band { band(&points, stem, own.arrowheads()[1]) } else { points }, is_band);
        Some((area, 0.0, outline))
    }
}

fn block_arrow(heads: [bool; 2]) -> Geometry {
    let name = match heads {
        [false, false] => return Geometry::Rectangle,
        [true, false] => "leftArrow",
        [false, true] => "rightArrow",
        [true, true] => "leftRightArrow",
    };
    Geometry::Preset { name: name.into(), adjustments: vec![("adj1".into(), 60_000.0), ("adj2".into(), 50_000.0)] }
}

fn arc(center: Point, radius: f64, start: f64, sweep: f64) -> Vec<Point> {
    let steps = (sweep.abs() / ARC_STEP).ceil().clamp(1.0, 720.0);
    (0..=steps as u32).map(|step| center + heading(start + sweep * f64::from(step) / steps) * radius).collect()
}

/// The stretch of a cycle's circle that lies between two of its nodes, or all around from one back to itself.
fn along_ring(ring: Rect, ends: [&Node; 2], sign: f64) -> Vec<Point> {
    let [start, end] = ends.map(|end| angle_of(end.area.center() - ring.center()));
    let sweep = 360.0 - (sign * (start - end)).rem_euclid(360.0);
    let is_clear = |point: &Point| {
        ends.iter()
            .all(|end| point.distance(end.area.center()) > end.reach(heading(angle_of(*point - end.area.center()))))
    };
    arc(ring.center(), ring.width() / 2.0, start, sign * sweep).into_iter().filter(is_clear).collect()
}

/// Clockwise, unless the diameter is negative.
fn arc_between(start: Point, end: Point, diameter: Option<f64>, is_long: bool) -> Vec<Point> {
    let (half, diameter) = (start.distance(end) / 2.0, diameter.filter(|own| *own != 0.0));
    let radius = diameter.map_or(1.15 * half, |own| own.abs() / 2.0).max(half).max(1e-6);
    let short = 2.0 * libm::asin(half / radius).to_degrees();
    let sweep = diameter.unwrap_or(1.0).signum() * if is_long { 360.0 - short } else { short };
    let inward = heading(angle_of(end - start) + 90.0) * sweep.signum() * if is_long { -1.0 } else { 1.0 };
    let center = start.midpoint(end) + inward * (radius * radius - half * half).sqrt();
    arc(center, radius, angle_of(start - center), sweep)
}

/// The outline of a thick line, which may end in a point.
fn band(points: &[Point], thickness: f64, is_pointed: bool) -> Vec<Point> {
    let Some(&tip) = points.last() else { return Vec::new() };
    let stem = points.iter().rposition(|point| !is_pointed || point.distance(tip) >= thickness).unwrap_or(0);
    let side = |index: usize, distance: f64| {
        let (before, after) = (points[index.saturating_sub(1)], *points.get(index + 1).unwrap_or(&tip));
        points[index] + heading(angle_of(after - before) + 90.0) * distance
    };
    let head = [side(stem, thickness), tip, side(stem, -thickness)].into_iter().filter(|_| is_pointed);
    let outward = (0..=stem).map(|index| side(index, thickness / 2.0));
    outward.chain(head).chain((0..=stem).rev().map(|index| side(index, -thickness / 2.0))).collect()
}
