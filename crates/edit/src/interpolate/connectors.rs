//! Connectors stay glued to shapes that an edit moved.

use kinedeck_model::resolve::Frame;
use kinedeck_model::{Content, Geometry, Placement, Shape, ShapeId, Slide, all_shapes};
use kinedeck_picture::kurbo::Affine;

use super::Work;
use crate::apply::{ends_of, rerouted};
use crate::tree::Path;

pub(super) fn follow(work: &mut Work) {
    let slide = work.slide();
    let mut changed: Option<Slide> = None;
    for shape in all_shapes(&slide.page.shapes) {
        if let Some((path, placement, geometry)) = reroute(work, &slide, shape) {
            let changed = changed.get_or_insert_with(|| Slide::clone(&slide));
            let connector = path.shape_mut(changed);
            (connector.placement, connector.geometry) = (placement, geometry);
            path.refit_groups(changed);
        }
    }
    if let Some(changed) = changed {
        work.store(changed);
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
    let ends = ends_of(connector, &frame)?;
    let ends = [0, 1].map(|index| moves[index].unwrap_or(Affine::IDENTITY) * ends[index]);
    let (placement, geometry) = rerouted(slide, &path, ends)?;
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
