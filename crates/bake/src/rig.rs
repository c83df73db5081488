//! The section that holds a slide's update graph and links.

use std::collections::{BTreeMap, BTreeSet};

use kinedeck_model::rig::{Operation, Rig, RigId};
use kinedeck_model::{ShapeId, Slide};

use crate::extension::{Extension, Tag, Tags};

const RIG: &str = "rig";
/// Stands for a shape that is no longer there.
const GONE: ShapeId = ShapeId(u64::MAX);

/// Nodes and links are numbered from 1, so that no id that an editor gives later can be one of theirs.
pub fn bake(slide: &mut Slide, extension: &mut Extension, tags: &mut Tags) {
    let mut rig = std::mem::take(&mut slide.rig);
    if rig.is_empty() {
        return;
    }
    rig.shapes_mut().for_each(|shape| *shape = ShapeId(tags.tag(*shape).into()));
    let numbers: BTreeMap<_, _> = rig.nodes.iter().map(|node| node.id).zip((1..).map(RigId)).collect();
    for id in rig.nodes.iter_mut().flat_map(|node| node.inputs.values_mut().chain([&mut node.id])) {
        *id = numbers.get(id).copied().unwrap_or_default();
    }
    rig.links.iter_mut().zip(numbers.len() as u64 + 1..).for_each(|(link, number)| link.id = RigId(number));
    extension.add(RIG, &rig);
}

/// Where another application has `changed` the keys of a follower, those keys win over the node that they came from.
pub fn fold(slide: &mut Slide, extension: &mut Extension, tags: &Tags, changed: &BTreeSet<ShapeId>) {
    let Some(mut rig) = extension.take::<Rig>(RIG, &mut slide.warnings) else { return };
    rig.shapes_mut()
        .for_each(|shape| *shape = Tag::try_from(shape.0).ok().and_then(|tag| tags.shape(tag)).unwrap_or(GONE));
    rig.nodes.retain(|node| match node.operation {
        Operation::Write(shape, _)
        | Operation::Connector(shape)
        | Operation::Follow { shape, .. }
        | Operation::LookAt { shape, .. } => !changed.contains(&shape),
        _ => true,
    });
    rig.forget(|shape| shape == GONE);
    slide.rig = rig;
}
