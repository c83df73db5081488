//! Grouping, copying and deleting shapes, with all that refers to them.

use std::collections::BTreeSet;
use std::sync::Arc;

use kinedeck_model::resolve::frame::{Frame, Space};
use kinedeck_model::timing::{Event, NodeId, NodeKind};
use kinedeck_model::{Content, Deck, Fill, Group, Shape, ShapeId, Slide, all_shapes, change_shapes};

use super::{derived_id, shape, taken};
use crate::Refusal;
use crate::refusal::require;
use crate::sequence::{self, Effect, Sequences};
use crate::tree::{self, Path};

pub fn group(
    deck: &Deck,
    slide: &mut Slide,
    id: ShapeId,
    shapes: &[ShapeId],
    name: Option<&str>,
) -> Result<(), Refusal> {
    let mut paths = shapes.iter().map(|shape| Path::to(slide, *shape)).collect::<Result<Vec<_>, _>>()?;
    require(paths.iter().all(|path| path.is_beside(&paths[0])), "shapes", "they are in different groups")?;
    paths.sort_by_key(|path| path.index);
    paths.dedup_by_key(|path| path.index);
    let members: Vec<_> = paths.iter().map(|path| path.shape(slide).clone()).collect();
    let (Some(front), Some(extent), 2..) = (paths.last(), tree::extent(&members), members.len()) else {
        return Err(Refusal::impossible("shapes", "a group needs two or more"));
    };
    require(members.iter().all(|member| member.placeholder.is_none()), "shapes", "a placeholder cannot be in a group")?;
    // What a shape holds needs the other half of the levels, if the saved file is to open again.
    let depth = front.depth() + members.iter().map(|member| depth(member)).max().unwrap_or(0);
    require(depth < deck.limits.nesting as usize / 2, "shapes", "the groups would nest too deeply")?;
    let placement = Frame::upright(extent).placement();
    let group = Shape {
        id: taken::unused(slide, id)?,
        name: name.map_or_else(|| taken::unused_name(slide, "Group"), str::to_owned),
        placement,
        content: Content::Group(Group { member_space: Some(placement.bounds), members }),
        ..Shape::default()
    };
    let neighbours = front.neighbours_mut(slide);
    neighbours.insert(front.index + 1, Arc::new(group));
    neighbours.retain(|shape| !shapes.contains(&shape.id));
    Ok(())
}

fn depth(shape: &Shape) -> usize {
    shape.members().iter().map(|member| 1 + depth(member)).max().unwrap_or(0)
}

pub fn ungroup(slide: &mut Slide, path: &Path) -> Result<(), Refusal> {
    let group = path.shape(slide).clone();
    require(matches!(group.content, Content::Group(_)), "shape", "it is not a group")?;
    let space = Space::SLIDE.of_members(&group);
    let mut members = group.members().to_vec();
    for member in &mut members {
        let member = Arc::make_mut(member);
        let placement = space.place(&member.placement).placement();
        if placement != member.placement {
            shape::set_placement(member, placement);
        }
        member.hidden |= group.hidden;
        if member.style.fill == Some(Fill::Group) {
            member.style.fill = group.style.fill.clone().or(Some(Fill::None));
        }
    }
    path.neighbours_mut(slide).splice(path.index..=path.index, members);
    forget(slide, &BTreeSet::from([group.id]));
    Ok(())
}

pub fn delete(slide: &mut Slide, path: &Path) {
    if let Some(group) = path.parent().filter(|group| group.shape(slide).members().len() == 1) {
        return delete(slide, &group);
    }
    let shape = path.neighbours_mut(slide).remove(path.index);
    path.refit_groups(slide);
    forget(slide, &all_shapes(&[shape]).map(|shape| shape.id).collect());
}

/// Drops the effects, triggers, joints and glue that refer to shapes that are gone.
fn forget(slide: &mut Slide, gone: &BTreeSet<ShapeId>) {
    let is_gone = |shape: Option<ShapeId>| shape.is_some_and(|shape| gone.contains(&shape));
    slide.physics.joints.retain(|joint| !is_gone(Some(joint.shape)) && !is_gone(joint.other));
    let is_loose = |end: &Option<(ShapeId, u32)>| is_gone(end.map(|(shape, _)| shape));
    let has_loose_end =
        |shape: &Shape| matches!(&shape.content, Content::Connector { start, end } if is_loose(start) || is_loose(end));
    change_shapes(&mut slide.page.shapes, &has_loose_end, &mut |shape| {
        if let Content::Connector { start, end } = &mut shape.content {
            [start, end].into_iter().filter(|end| is_loose(end)).for_each(|end| *end = None);
        }
    });
    let Some(root) = slide.timing.clone() else { return };
    let awaits_gone = |event: Event| is_gone(sequence::awaited_shape(event));
    let mut conditions = root.nodes().flat_map(|node| node.timing.begin.iter().chain(&node.timing.end));
    let is_target = root.leaves().any(|leaf| is_gone(leaf.target.map(|target| target.shape)));
    if is_target || conditions.any(|condition| awaits_gone(condition.event)) {
        let mut sequences = Sequences::of(slide);
        sequences.lists.retain(|list| !is_gone(list.trigger()));
        sequences.retain_leaves(&mut |leaf| !is_gone(leaf.target.map(|target| target.shape)));
        sequences.store(slide);
        if let Some(root) = &mut slide.timing {
            sequence::drop_conditions(Arc::make_mut(root), awaits_gone);
        }
    }
}

pub fn duplicate(slide: &mut Slide, path: &Path, id: ShapeId, name: Option<&str>) -> Result<(), Refusal> {
    let original = path.shape(slide).clone();
    let id = taken::unused(slide, id)?;
    let twin = twin_ids(std::slice::from_ref(&original), id);
    let mut copy = twins(std::slice::from_ref(&original), &twin);
    Arc::make_mut(&mut copy[0]).name = name.map_or_else(|| next_name(slide, &original.name), str::to_owned);
    path.neighbours_mut(slide).splice(path.index + 1..path.index + 1, copy);

    let mut sequences = Sequences::of(slide);
    let mut any = false;
    for list in &mut sequences.lists {
        let copies: Vec<_> = list.effects.iter().filter_map(|effect| copy_effect(effect, id, &twin)).collect();
        any |= !copies.is_empty();
        list.effects.extend(copies);
    }
    if any {
        sequences.store(slide);
    }
    Ok(())
}

/// Gives the id of the copy of each of `shapes` and of their members. That of the first is `id`.
pub fn twin_ids(shapes: &[Arc<Shape>], id: ShapeId) -> impl Fn(ShapeId) -> Option<ShapeId> {
    let copied: BTreeSet<_> = all_shapes(shapes).map(|shape| shape.id).collect();
    move |shape| match shape {
        shape if shape == shapes[0].id => Some(id),
        shape => copied.contains(&shape).then(|| ShapeId(derived_id(id.0, shape.0))),
    }
}

/// Copies under the ids that `twin` gives. Connectors stay glued only to each other's shapes.
pub fn twins(shapes: &[Arc<Shape>], twin: &impl Fn(ShapeId) -> Option<ShapeId>) -> Vec<Arc<Shape>> {
    let mut copies = shapes.to_vec();
    change_shapes(&mut copies, &|_| true, &mut |shape| {
        (shape.id, shape.lineage, shape.extension) = (twin(shape.id).unwrap_or(shape.id), None, None);
        if let Content::Connector { start, end } = &mut shape.content {
            for end in [start, end] {
                *end = end.and_then(|(shape, site)| Some((twin(shape)?, site)));
            }
        }
    });
    copies
}

/// `name` with the next free number in place of its own.
pub fn next_name(slide: &Slide, name: &str) -> String {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
    taken::unused_name(slide, if stem.is_empty() { "Shape" } else { stem })
}

/// The same effect on the twins of its targets, if they all have one.
pub fn copy_effect(effect: &Effect, copy: ShapeId, twin: &impl Fn(ShapeId) -> Option<ShapeId>) -> Option<Effect> {
    effect.node.leaves().next()?;
    effect.node.leaves().try_for_each(|leaf| twin(leaf.target?.shape).map(drop))?;
    let own: BTreeSet<_> = effect.node.nodes().map(|node| node.id).collect();
    let renamed = |id: NodeId| if own.contains(&id) { NodeId(derived_id(copy.0, id.0)) } else { id };
    let mut node = effect.node.clone();
    sequence::each_node_mut(&mut node, &mut |node| {
        (node.id, node.origin) = (renamed(node.id), None);
        for condition in node.timing.begin.iter_mut().chain(&mut node.timing.end) {
            if let Event::Begin(id) | Event::End(id) = &mut condition.event {
                *id = renamed(*id);
            }
        }
        if let NodeKind::Leaf(leaf) = &mut node.kind
            && let Some(target) = &mut leaf.target
        {
            target.shape = twin(target.shape).unwrap_or(target.shape);
        }
    });
    Some(Effect::new(node, effect.start))
}
