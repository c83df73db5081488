//! Connectors stay glued to shapes that an edit moved.

use kinedeck_model::resolve::{Figure, Frame, Space};
use kinedeck_model::{Content, Geometry, Placement, Shape, ShapeId, Slide};
use kinedeck_picture::kurbo::{Affine, PathEl, Point};

use super::Work;
use crate::apply::between;
use crate::tree::{self, Path};

/// Points. Shorter than this, a side of a box has no direction to stretch along.
const FLAT: f64 = 0.5;

pub(super) fn follow(work: &mut Work) {
    let slide = work.slide();
    let mut rerouted: Option<Slide> = None;
    for shape in tree::all(&slide.page.shapes) {
        if let Some((path, placement, geometry)) = reroute(work, &slide, shape) {
            let rerouted = rerouted.get_or_insert_with(|| Slide::clone(&slide));
            let connector = path.shape_mut(rerouted);
            (connector.placement, connector.geometry) = (placement, geometry);
            path.refit_groups(rerouted);
        }
    }
    if let Some(rerouted) = rerouted {
        work.store(rerouted);
    }
}

fn frame_of(slide: &Slide, shape: ShapeId) -> Option<Frame> {
    Path::to(slide, shape).ok().map(|path| path.frame(slide))
}

fn reroute(work: &Work, slide: &Slide, connector: &Shape) -> Option<(Path, Placement, Geometry)> {
    let Content::Connector { start, end } = connector.content else { return None };
    let moves = [start, end].map(|glue| movement(work.old, slide, glue?.0));
    moves.iter().flatten().next()?;
    let path = Path::to(slide, connector.id).ok()?;
    let frame = path.frame(slide);
    // One that the edit made or placed itself, or moved with its group, is where it should be.
    frame_of(work.old, connector.id).filter(|old| old.placement() == frame.placement())?;
    let own = {
        let route = Figure::evaluate(&connector.geometry, frame.size).ok()?.outline();
        let mut points = route.elements().iter().filter_map(PathEl::end_point);
        [points.next()?, points.next_back()?]
    };
    let [from, to] = [0, 1].map(|index| moves[index].unwrap_or(Affine::IDENTITY) * frame.transform() * own[index]);
    let span = own[1] - own[0];
    let runs_corner_to_corner =
        own[0].distance(Point::ZERO) < FLAT && own[1].distance(frame.size.to_vec2().to_point()) < FLAT;
    let (placement, geometry) = if runs_corner_to_corner && !matches!(connector.geometry, Geometry::Custom(_)) {
        (between(from, to, frame.rotation), connector.geometry.clone())
    } else if span.x.abs() >= FLAT && span.y.abs() >= FLAT {
        (stretched(&frame, own, from, to), connector.geometry.clone())
    } else {
        (between(from, to, 0.0), Geometry::Preset { name: "straightConnector1".into(), adjustments: Vec::new() })
    };
    let placement = path.space(slide).unplace(&Space::SLIDE.place(&placement));
    Some((path, placement, geometry))
}

/// Takes each point of the shape's old box to the same place in its new one. `None` if it has not moved.
fn movement(old: &Slide, new: &Slide, shape: ShapeId) -> Option<Affine> {
    let (old, new) =
        frame_of(old, shape).zip(frame_of(new, shape)).filter(|(old, new)| old.placement() != new.placement())?;
    let ratio = |new: f64, old: f64| if old > 0.0 { new / old } else { 1.0 };
    let scale =
        Affine::scale_non_uniform(ratio(new.size.width, old.size.width), ratio(new.size.height, old.size.height));
    Some(new.transform() * scale * old.transform().inverse())
}

/// The box in which the same route, whose ends are at `own`, runs between `from` and `to`.
fn stretched(frame: &Frame, own: [Point; 2], from: Point, to: Point) -> Placement {
    let [from, to] = [from, to].map(|end| frame.transform().inverse() * end);
    let scale =
        Affine::scale_non_uniform((to.x - from.x) / (own[1].x - own[0].x), (to.y - from.y) / (own[1].y - own[0].y));
    let onto = frame.transform() * Affine::translate(from.to_vec2()) * scale * Affine::translate(-own[0].to_vec2());
    between(onto * Point::ZERO, onto * frame.size.to_vec2().to_point(), frame.rotation)
}
