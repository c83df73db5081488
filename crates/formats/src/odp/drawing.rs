//! The geometry of rectangles, ellipses, lines, polygons, paths, connectors, dimension lines and captions.

use std::sync::Arc;

use kinedeck_model::formula::Formula;
use kinedeck_model::{Bounds, CustomGeometry, Emu, Geometry, GeometryPath, PathFill, Placement, Segment};
use kurbo::{Affine, BezPath, Line, PathEl, Point, Rect, Shape as _, Vec2};
use svgtypes::{PathParser, PathSegment, SimplePathSegment, SimplifyingPathParser};

use super::placement::{self, point};
use super::values::{EMU_PER_HUNDREDTH_MM, Properties, Values, numbers};
use crate::outline::geometry_path;
pub use crate::outline::space;
use crate::xml::{Element, Walk};

pub fn preset(name: &str) -> Geometry {
    Geometry::Preset { name: name.into(), adjustments: Vec::new() }
}

fn custom(paths: Vec<GeometryPath>) -> Geometry {
    Geometry::Custom(Arc::new(CustomGeometry { paths, ..CustomGeometry::default() }))
}

pub fn view_box(element: Element) -> Option<Rect> {
    let [x, y, width, height] = numbers(element.text_of("viewBox")?).try_into().ok()?;
    Some(Rect::from_origin_size((x, y), (width, height)))
}

/// As much of SVG path data as can be read.
fn svg_path(data: &str) -> Option<BezPath> {
    // An arc becomes more curves the larger it is, without bound.
    let is_sane = |segment| {
        let numbers = match segment {
            PathSegment::EllipticalArc { rx, ry, x, y, .. } => [rx, ry, x, y],
            PathSegment::MoveTo { x, y, .. }
            | PathSegment::LineTo { x, y, .. }
            | PathSegment::CurveTo { x, y, .. }
            | PathSegment::SmoothCurveTo { x, y, .. }
            | PathSegment::Quadratic { x, y, .. }
            | PathSegment::SmoothQuadratic { x, y, .. } => [x, y, 0.0, 0.0],
            PathSegment::HorizontalLineTo { x: to, .. } | PathSegment::VerticalLineTo { y: to, .. } => [to; 4],
            PathSegment::ClosePath { .. } => [0.0; 4],
        };
        numbers.iter().all(|number| number.abs() < 1e9)
    };
    if !PathParser::from(data).map_while(Result::ok).all(is_sane) {
        return None;
    }
    let element = |segment| match segment {
        SimplePathSegment::MoveTo { x, y } => PathEl::MoveTo((x, y).into()),
        SimplePathSegment::LineTo { x, y } => PathEl::LineTo((x, y).into()),
        SimplePathSegment::Quadratic { x1, y1, x, y } => PathEl::QuadTo((x1, y1).into(), (x, y).into()),
        SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
            PathEl::CurveTo((x1, y1).into(), (x2, y2).into(), (x, y).into())
        }
        SimplePathSegment::ClosePath => PathEl::ClosePath,
    };
    let path: BezPath = SimplifyingPathParser::from(data).map_while(Result::ok).map(element).collect();
    (path.elements().len() > 1).then_some(path)
}

fn polyline(points: impl IntoIterator<Item = Point>) -> BezPath {
    let element = |(index, point)| if index == 0 { PathEl::MoveTo(point) } else { PathEl::LineTo(point) };
    points.into_iter().enumerate().map(element).collect()
}

/// A `draw:path`, `draw:polygon` or `draw:polyline`. Only closed ones are filled.
pub fn path(element: Element) -> Option<Geometry> {
    let mut path = match element.text_of("points") {
        Some(points) => polyline(numbers(points).chunks_exact(2).map(|pair| Point::new(pair[0], pair[1]))),
        None => svg_path(element.text_of("d")?)?,
    };
    path.elements().first()?;
    if element.name() == "polygon" {
        path.close_path();
    }
    let fill = if path.elements().contains(&PathEl::ClosePath) { PathFill::Normal } else { PathFill::None };
    Some(custom(vec![geometry_path(&path, view_box(element).unwrap_or_else(|| path.bounding_box()), fill)]))
}

pub fn rectangle(element: Element, bounds: Bounds) -> Geometry {
    match element.length("corner-radius").or_else(|| element.length("rx")) {
        Some(radius) if radius.0 > 0 => {
            // The preset measures in 100,000ths of the shorter side.
            let share = radius.0 as f64 / bounds.width.min(bounds.height).0.max(1) as f64;
            Geometry::Preset { name: "roundRect".into(), adjustments: vec![("adj".into(), share * 100_000.0)] }
        }
        _ => Geometry::Rectangle,
    }
}

/// A whole ellipse, or an arc, segment or sector of it.
pub fn ellipse(element: Element) -> Geometry {
    let kind = element.text_of("kind").unwrap_or("full");
    if kind == "full" {
        return preset("ellipse");
    }
    let [start, end] =
        ["start-angle", "end-angle"].map(|angle| element.number(angle).or(element.angle(angle)).unwrap_or(0.0));
    let sweep = 360.0 - (start - end).rem_euclid(360.0);
    let both = |number: f64| (Formula::from(number), Formula::from(number));
    let mut segments = vec![Segment::EllipseArc {
        center: both(1.0),
        radii: both(1.0),
        start: (-start).into(),
        sweep: (-sweep).into(),
        connect: false,
    }];
    segments.extend((kind == "section").then(|| Segment::Line(both(1.0))));
    segments.extend((kind != "arc").then_some(Segment::Close));
    let fill = if kind == "arc" { PathFill::None } else { PathFill::Normal };
    custom(vec![GeometryPath { space: space(Rect::new(0.0, 0.0, 2.0, 2.0)), segments, fill, stroked: true }])
}

pub fn regular_polygon(element: Element) -> Geometry {
    let corners = element.value::<u8>("corners").unwrap_or(3).max(3);
    let inner = (element.flag("concave") == Some(true)).then(|| 1.0 - element.percentage("sharpness").unwrap_or(0.5));
    let radii: Vec<f64> = (0..corners).flat_map(|_| [Some(1.0), inner]).flatten().collect();
    let mut path = polyline(radii.iter().enumerate().map(|(index, radius)| {
        let (sin, cos) = libm::sincos(std::f64::consts::TAU * index as f64 / radii.len() as f64);
        Point::new(radius * sin, -radius * cos)
    }));
    path.close_path();
    custom(vec![geometry_path(&path, Rect::new(-1.0, -1.0, 1.0, 1.0), PathFill::Normal)])
}

/// A box with a line from its nearest edge to the point that it describes.
pub fn caption(element: Element, bounds: Bounds) -> Geometry {
    let area = Rect::new(0.0, 0.0, bounds.width.0 as f64, bounds.height.0 as f64);
    let tip = point(element, "caption-point-x", "caption-point-y");
    let root = Point::new(if tip.x < area.center().x { area.x0 } else { area.x1 }, area.center().y);
    let tail = geometry_path(&polyline([tip, root]), area, PathFill::None);
    custom(vec![geometry_path(&area.to_path(0.0), area, PathFill::Normal), tail])
}

/// An open path on the slide, in EMU, as a shape.
pub fn stroke(path: &BezPath) -> (Placement, Geometry) {
    let area = path.bounding_box();
    let placement = Placement { bounds: placement::bounds(area), ..Placement::default() };
    (placement, custom(vec![geometry_path(path, area, PathFill::None)]))
}

pub fn ends(element: Element) -> Line {
    placement::transform(element) * Line::new(point(element, "x1", "y1"), point(element, "x2", "y2"))
}

/// A connector's route as saved, or else a plain one of its kind.
pub fn route(element: Element) -> BezPath {
    let Line { p0: from, p1: to } = ends(element);
    let saved = element.text_of("d").and_then(svg_path).map(|path| Affine::scale(EMU_PER_HUNDREDTH_MM) * path);
    // Other producers write the path in a space of its own.
    let starts_in_place = |path: &BezPath| {
        let start = path.elements().first().and_then(PathEl::end_point);
        start.is_some_and(|start| start.distance(from) < 100.0 * EMU_PER_HUNDREDTH_MM)
    };
    let kind = element.text_of("type").unwrap_or("standard");
    if let Some(path) = saved.filter(|path| kind != "line" && starts_in_place(path)) {
        return path;
    }
    // Glue points 0 to 3 are top, right, bottom and left.
    let is_vertical = |attribute| match element.value::<u32>(attribute) {
        Some(site @ 0..4) => site % 2 == 0,
        _ => (to.y - from.y).abs() > (to.x - from.x).abs(),
    };
    let middle = from.midpoint(to);
    let bends = match (is_vertical("start-glue-point"), is_vertical("end-glue-point")) {
        (true, true) => [Point::new(from.x, middle.y), Point::new(to.x, middle.y)],
        (false, false) => [Point::new(middle.x, from.y), Point::new(middle.x, to.y)],
        (true, false) => [Point::new(from.x, to.y); 2],
        (false, true) => [Point::new(to.x, from.y); 2],
    };
    match kind {
        "standard" => polyline([from, bends[0], bends[1], to]),
        "curve" => BezPath::from_vec(vec![PathEl::MoveTo(from), PathEl::CurveTo(bends[0], bends[1], to)]),
        _ => polyline([from, to]),
    }
}

/// A dimension line, and the two guides that lead to it from the measured points.
pub fn measure(element: Element, graphic: &Properties) -> (Line, BezPath) {
    let Line { p0: from, p1: to } = ends(element);
    let side = if graphic.text_of("placing") == Some("below") { -1.0 } else { 1.0 };
    let outward = Vec2::new(to.y - from.y, from.x - to.x) * side / from.distance(to).max(1.0);
    let offset = |attribute, default| outward * graphic.length(attribute).unwrap_or(Emu(default)).0 as f64;
    let line = offset("line-distance", 288_000);
    let (near, far) = (offset("guide-distance", 36_000), line + offset("guide-overhang", 72_000));
    let guides = [from, to].into_iter().flat_map(|end| polyline([end + near, end + far])).collect();
    (Line::new(from + line, to + line), guides)
}
