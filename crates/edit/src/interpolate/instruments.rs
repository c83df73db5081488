//! The update graph, relaxation, and the durations that gravity decides.

use std::sync::Arc;

use kinedeck_layout::Stage;
use kinedeck_model::Slide;
use kinedeck_model::rig::Slot;
use kinedeck_model::timing::{Node, NodeKind, Span};
use kinedeck_motion::{depends_on_layout, durations, rig};

use super::{Work, connectors};
use crate::{Fault, Frame, Refusal, ShapeCommand, apply, sequence};

/// Also reroutes connectors, between the shapes that they join and the labels that follow them.
pub(super) fn keep_links(work: &mut Work) -> Result<(), Refusal> {
    if work.slide().rig.is_empty() {
        connectors::follow(work);
        return Ok(());
    }
    let mut slide = Slide::clone(&work.slide());
    let boxes = rig::boxes(&slide);
    let edited = rig::differences(&rig::boxes(work.old), &boxes);
    slide.rig.forget(|shape| !boxes.contains_key(&shape));
    rig::measure(&mut slide.rig, &boxes, &edited);
    update(work, slide, &edited)?;
    let unrouted = work.slide();
    connectors::follow(work);
    if !Arc::ptr_eq(&unrouted, &work.slide()) {
        let moved = rig::differences(&boxes, &rig::boxes(&work.slide()));
        update(work, Slide::clone(&work.slide()), &[edited, moved].concat())?;
    }
    Ok(())
}

fn update(work: &mut Work, mut slide: Slide, edited: &[Slot]) -> Result<(), Refusal> {
    let before = rig::boxes(&slide);
    let mut boxes = before.clone();
    rig::update(&slide, &mut boxes, edited).map_err(|cause| Refusal::new(Fault::Unsolved, "graph", cause))?;
    let mut moved: Vec<_> = rig::differences(&before, &boxes).into_iter().map(|(shape, _)| shape).collect();
    moved.dedup();
    for shape in moved {
        let own = boxes[&shape];
        let size = own.size.max((0.0, 0.0).into());
        let corner = own.center - size.to_vec2() / 2.0;
        let frame = Frame {
            width: Some(size.width),
            height: Some(size.height),
            rotation: Some(own.angle),
            ..Frame::at(corner.x, corner.y)
        };
        let unsolved = |cause: Refusal| {
            Refusal::new(Fault::Unsolved, "graph", format!("a linked shape cannot be placed ({cause})"))
        };
        apply::to_shape(work.deck, &mut slide, shape, &ShapeCommand::Place(frame)).map_err(unsolved)?;
    }
    work.store(slide);
    Ok(())
}

/// A throw to an apex, or a drop, takes as long as gravity needs from where things now are.
pub(super) fn time_flights(work: &mut Work) {
    let slide = work.slide();
    let Some(root) = &slide.timing else { return };
    let leaves: Vec<_> = root.leaves().filter(|leaf| depends_on_layout(leaf)).collect();
    if leaves.is_empty() {
        return;
    }
    let stage = Arc::new(Stage::new(work.deck, work.index, &(work.fonts)()));
    let mut found = durations(work.deck, &stage, &leaves).into_iter();
    let mut timed = Node::clone(root);
    sequence::each_node_mut(&mut timed, &mut |node| {
        if matches!(&node.kind, NodeKind::Leaf(leaf) if depends_on_layout(leaf)) {
            node.timing.duration = found.next().flatten().map(Span::Time).or(node.timing.duration);
        }
    });
    if timed != **root {
        work.store(Slide { timing: Some(Arc::new(timed)), ..Slide::clone(&slide) });
    }
}
