//! Lines and connectors, which PowerPoint knows only as presets.

use kinedeck_model::resolve::{Figure, Frame, Space};
use kinedeck_model::{Content, Geometry, Page, Shape, ShapeId, Warning, all_shapes};
use kurbo::{PathEl, Point, Size, Vec2};

/// Points. A stretch that is out of level by less than this counts as level.
const TOLERANCE: f64 = 0.1;

/// Gives a straight line, or a connector's right-angled route, its preset. Any other route is no longer a connector.
pub fn adapt(shape: &mut Shape, page: &Page) -> Option<Warning> {
    let (start, end) = match shape.content {
        Content::Connector { start, end } => (start, end),
        Content::Plain if shape.text.is_empty() && shape.placeholder.is_none() => (None, None),
        _ => return None,
    };
    let is_connector = shape.content != Content::Plain;
    let Some((frame, geometry)) =
        corners(shape).filter(|points| is_connector || points.len() == 2).and_then(|points| preset(&points))
    else {
        shape.content = Content::Plain;
        return start
            .or(end)
            .map(|_| Warning::approximated("connector", "the connector is no longer glued").on_shape(&shape.name));
    };
    (shape.placement, shape.geometry) = (frame.placement(), geometry);
    shape.content = Content::Connector {
        start: start.and_then(|glue| site(glue, page)),
        end: end.and_then(|glue| site(glue, page)),
    };
    None
}

/// On the slide, if the outline is one open run of straight lines.
fn corners(shape: &Shape) -> Option<Vec<Point>> {
    let frame = Space::SLIDE.place(&shape.placement);
    let figure =
        Figure::evaluate(&shape.geometry, frame.size).ok().filter(|_| matches!(shape.geometry, Geometry::Custom(_)))?;
    let [only] = &figure.paths[..] else { return None };
    let corner = |(index, element)| match (index, element) {
        (0, PathEl::MoveTo(point)) | (1.., PathEl::LineTo(point)) => Some(frame.transform() * point),
        _ => None,
    };
    only.path.iter().enumerate().map(corner).collect()
}

/// The presets all leave their top left corner to the right, so one that leaves vertically is turned.
fn preset(points: &[Point]) -> Option<(Frame, Geometry)> {
    let (&from, &second, &to) = (points.first()?, points.get(1)?, points.last()?);
    let is_turned = points.len() > 2 && (second.x - from.x).abs() < TOLERANCE;
    let own = |point: Point| if is_turned { Vec2::new(point.y - from.y, from.x - point.x) } else { point - from };
    let reach = own(to);
    let sign = |length: f64| if length < 0.0 { -1.0 } else { 1.0 };
    let frame = Frame {
        center: from.midpoint(to),
        size: Size::new(reach.x.abs(), reach.y.abs()),
        rotation: if is_turned { 90.0 } else { 0.0 },
        shear: 0.0,
        flip: Vec2::new(sign(reach.x), sign(reach.y)),
    };
    let stretches = points.len() - 1;
    if stretches == 1 {
        return Some((frame, Geometry::Preset { name: "straightConnector1".into(), adjustments: Vec::new() }));
    }
    let along = |vector: Vec2, stretch: usize| if stretch.is_multiple_of(2) { vector.x } else { vector.y };
    let is_square = points
        .windows(2)
        .enumerate()
        .all(|(index, pair)| along(own(pair[1]) - own(pair[0]), index + 1).abs() < TOLERANCE);
    let adjustment = |index: usize| {
        let whole = Some(along(reach, index)).filter(|whole| whole.abs() > TOLERANCE)?;
        Some((format!("adj{}", index + 1), along(own(points[index + 1]), index) / whole * 100_000.0))
    };
    let adjustments = (0..stretches - 2).map(adjustment).collect::<Option<_>>()?;
    (is_square && stretches <= 5)
        .then(|| (frame, Geometry::Preset { name: format!("bentConnector{stretches}"), adjustments }))
}

/// Impress counts the middles of the sides clockwise from the top, and PowerPoint the other way. Other sites are lost.
fn site((id, site): (ShapeId, u32), page: &Page) -> Option<(ShapeId, u32)> {
    let target = all_shapes(&page.shapes).find(|shape| shape.id == id)?;
    let step = if matches!(&target.geometry, Geometry::Preset { name, .. } if name == "ellipse") { 2 } else { 1 };
    (site < 4 && target.members().is_empty()).then(|| (id, (4 - site) % 4 * step))
}
