//! Lines and connectors, placed by their two ends.

use kinedeck_model::resolve::{Figure, Frame, Space};
use kinedeck_model::{Content, Deck, Geometry, Placement, Shape, Slide};
use kinedeck_picture::kurbo::{Affine, PathEl, Point};

use super::create::{between, sites};
use super::instrument;
use crate::refusal::require;
use crate::tree::Path;
use crate::{End, Refusal};

/// Points. Shorter than this, a side of a box has no direction to stretch along.
const FLAT: f64 = 0.5;

pub fn move_end(deck: &Deck, slide: &mut Slide, path: &Path, last: bool, to: End) -> Result<(), Refusal> {
    let (shape, no_line) = (path.shape(slide).clone(), || Refusal::impossible("shape", "it is not a line"));
    let mut ends = ends_of(&shape, &path.frame(slide)).ok_or_else(no_line)?;
    let is_connector = matches!(shape.content, Content::Connector { .. });
    require(is_connector || matches!(to, End::Point(..)), "to", "only a connector can be glued to a shape")?;
    let is_own = matches!(to, End::Shape(id) | End::Side(id, _) if id == shape.id);
    require(!is_own, "to", "a connector cannot be glued to itself")?;
    let other = ends[usize::from(!last)];
    let nearest =
        sites(slide, "to", to)?.into_iter().min_by(|a, b| a.0.distance(other).total_cmp(&b.0.distance(other)));
    let (place, glue) = nearest.ok_or_else(no_line)?;
    ends[usize::from(last)] = place;
    let route = rerouted(slide, path, ends).ok_or_else(no_line)?;
    let line = path.shape_mut(slide);
    (line.placement, line.geometry) = route;
    if let Content::Connector { start, end } = &mut line.content {
        *(if last { end } else { start }) = glue;
    }
    path.refit_groups(slide);
    instrument::follow_if_connector(slide, shape.id, &deck.limits);
    Ok(())
}

/// On the slide. `None` unless it is a connector or a single straight line.
pub fn ends_of(shape: &Shape, frame: &Frame) -> Option<[Point; 2]> {
    own_ends(shape, frame).map(|ends| ends.map(|end| frame.transform() * end))
}

fn own_ends(shape: &Shape, frame: &Frame) -> Option<[Point; 2]> {
    let route = Figure::evaluate(&shape.geometry, frame.size).ok()?.outline();
    let is_straight = shape.content == Content::Plain && matches!(route.elements(), [_, PathEl::LineTo(_)]);
    (is_straight || matches!(shape.content, Content::Connector { .. })).then_some(())?;
    let mut points = route.elements().iter().filter_map(PathEl::end_point);
    Some([points.next()?, points.next_back()?])
}

/// What makes the line at `path` run between two points on the slide.
pub fn rerouted(slide: &Slide, path: &Path, [from, to]: [Point; 2]) -> Option<(Placement, Geometry)> {
    let (line, frame) = (path.shape(slide), path.frame(slide));
    let own = own_ends(line, &frame)?;
    let span = own[1] - own[0];
    let runs_corner_to_corner =
        own[0].distance(Point::ZERO) < FLAT && own[1].distance(frame.size.to_vec2().to_point()) < FLAT;
    let (placement, geometry) = if runs_corner_to_corner && !matches!(line.geometry, Geometry::Custom(_)) {
        (between(from, to, frame.rotation), line.geometry.clone())
    } else if span.x.abs() >= FLAT && span.y.abs() >= FLAT {
        (stretched(&frame, own, from, to), line.geometry.clone())
    } else {
        (between(from, to, 0.0), Geometry::Preset { name: "straightConnector1".into(), adjustments: Vec::new() })
    };
    Some((path.space(slide).unplace(&Space::SLIDE.place(&placement)), geometry))
}

/// The box in which the same route, whose ends are at `own`, runs between `from` and `to`.
fn stretched(frame: &Frame, own: [Point; 2], from: Point, to: Point) -> Placement {
    let [from, to] = [from, to].map(|end| frame.transform().inverse() * end);
    let scale =
        Affine::scale_non_uniform((to.x - from.x) / (own[1].x - own[0].x), (to.y - from.y) / (own[1].y - own[0].y));
    let onto = frame.transform() * Affine::translate(from.to_vec2()) * scale * Affine::translate(-own[0].to_vec2());
    between(onto * Point::ZERO, onto * frame.size.to_vec2().to_point(), frame.rotation)
}
