//! Files store when each after-previous group begins, so those offsets follow from the effects before them.

use std::collections::BTreeSet;
use std::sync::Arc;

use kinedeck_model::timing::{Node, NodeKind, Role};
use kinedeck_model::{ShapeId, Slide, Ticks, all_shapes};

use super::Work;
use crate::sequence;

/// Only in the clicks that changed, so that all others keep the times that their author's application saved.
pub(super) fn reflow(work: &mut Work) {
    let slide = work.slide();
    let Some(root) = &slide.timing else { return };
    let before = work.old_shapes();
    let retyped: BTreeSet<ShapeId> = (all_shapes(&slide.page.shapes))
        .filter(|new| before.get(&new.id).is_some_and(|old| !Arc::ptr_eq(old, new) && old.text != new.text))
        .map(|shape| shape.id)
        .collect();
    let counts_letters = |click: &Node| {
        let iterated = click.nodes().filter(|node| matches!(node.kind, NodeKind::Iterate(_)));
        iterated.flat_map(Node::leaves).any(|leaf| leaf.target.is_some_and(|target| retyped.contains(&target.shape)))
    };
    if work.old.timing == slide.timing && (retyped.is_empty() || !counts_letters(root)) {
        return;
    }
    let mut new = Node::clone(root);
    retime(&mut new, work.old.timing.as_deref(), &slide, counts_letters);
    if new != **root {
        work.store(Slide { timing: Some(Arc::new(new)), ..Slide::clone(&slide) });
    }
}

/// Works out the offsets in each click that `old` does not have as it is, or that `is_stale`.
pub(super) fn retime(root: &mut Node, old: Option<&Node>, slide: &Slide, is_stale: impl Fn(&Node) -> bool) {
    let old_clicks: Vec<_> = old.iter().flat_map(|root| &root.children).flat_map(|list| &list.children).collect();
    let is_list = |node: &&mut Node| matches!(node.role, Some(Role::MainSequence | Role::InteractiveSequence));
    for click in root.children.iter_mut().filter(is_list).flat_map(|list| &mut list.children) {
        if !old_clicks.contains(&&*click) || is_stale(click) {
            lay_end_to_end(click, slide);
        }
    }
}

fn lay_end_to_end(click: &mut Node, slide: &Slide) {
    let mut start = Ticks::ZERO;
    for group in click.children.iter_mut().filter(|group| group.kind == NodeKind::Parallel && group.preset.is_none()) {
        sequence::set_delay(group, start);
        let length =
            group.children.iter().map(|effect| kinedeck_motion::effect_length(effect, slide)).max().unwrap_or_default();
        // Files hold whole milliseconds, and count an effect that happens at once as taking none.
        let length = Ticks::nearest_millis(length.seconds());
        start += if length > Ticks::from_millis(1) { length } else { Ticks::ZERO };
    }
}
