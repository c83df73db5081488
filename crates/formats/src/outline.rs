//! Paths that are already worked out, as geometry.

use kinedeck_model::resolve::Figure;
use kinedeck_model::{CoordinateSpace, CustomGeometry, Geometry, GeometryPath, PathFill, Segment, Sides};
use kurbo::{BezPath, PathEl, Point, Rect, Size};

pub fn space(view: Rect) -> CoordinateSpace {
    CoordinateSpace {
        left: view.x0.into(),
        top: view.y0.into(),
        width: view.width().into(),
        height: view.height().into(),
    }
}

pub fn geometry_path(path: &BezPath, view: Rect, fill: PathFill) -> GeometryPath {
    let pair = |point: Point| (point.x.into(), point.y.into());
    let segment = |element| match element {
        PathEl::MoveTo(to) => Segment::Move(pair(to)),
        PathEl::LineTo(to) => Segment::Line(pair(to)),
        PathEl::QuadTo(control, to) => Segment::Quadratic(pair(control), pair(to)),
        PathEl::CurveTo(first, second, to) => Segment::Cubic(pair(first), pair(second), pair(to)),
        PathEl::ClosePath => Segment::Close,
    };
    GeometryPath { space: space(view), segments: path.iter().map(segment).collect(), fill, stroked: true }
}

/// What gives `figure` in a box of this size.
pub fn of_figure(figure: &Figure, size: Size) -> Geometry {
    let (view, Rect { x0, y0, x1, y1 }) = (size.to_rect(), figure.text_area);
    let paths = figure
        .paths
        .iter()
        .map(|own| GeometryPath { stroked: own.stroked, ..geometry_path(&own.path, view, own.fill) });
    let text_area = Sides { left: x0.into(), top: y0.into(), right: x1.into(), bottom: y1.into() };
    let geometry =
        CustomGeometry { guides: Vec::new(), paths: paths.collect(), text_area: Some((text_area, space(view))) };
    Geometry::Custom(geometry.into())
}
