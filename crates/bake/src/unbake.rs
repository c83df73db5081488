//! Finds what was baked, and puts the physics leaves back in its place.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kinedeck_model::timing::{Node, NodeKind};
use kinedeck_model::{ShapeId, Slide, Warning, all_shapes};

use crate::extension::Tags;
use crate::marks::Mark;
use crate::saved::{Baking, SavedLeaf, Unit};

/// A leaf of the tree. Nodes are numbered in document order.
struct Found {
    number: usize,
    parent: usize,
    mark: Option<Mark>,
}

/// By number: leaves that go, or that become this physics leaf again.
type Fates<'a> = BTreeMap<usize, Option<&'a SavedLeaf>>;

/// Returns the shapes whose baked effects another application has changed.
pub fn fold(slide: &mut Slide, units: &[Unit], tags: &Tags) -> BTreeSet<ShapeId> {
    let (mut leaves, mut changed) = (BTreeMap::new(), BTreeSet::new());
    slide.timing.iter().for_each(|root| index(root, 0, &mut 0, &mut leaves));
    let (mut fates, mut helpers) = (Fates::new(), BTreeSet::new());
    for unit in units {
        let own_helpers: Option<Vec<_>> = unit.helpers.iter().map(|tag| tags.shape(*tag)).collect();
        let found = own_helpers.and_then(|own| Some((find(unit, &own, &leaves, &fates, tags)?, own)));
        let shape = unit.nodes.iter().find_map(|baking| tags.shape(baking.shape));
        if let Some((own_fates, own_helpers)) = found {
            fates.extend(own_fates);
            helpers.extend(own_helpers);
        } else if let Some(shape) = all_shapes(&slide.page.shapes).find(|found| Some(found.id) == shape) {
            let message = "another application has changed its physics effect, which is ordinary animation from now on";
            let warning = Warning::approximated("baked-effect-changed", message).on_shape(&shape.name);
            slide.warnings.push(warning);
            changed.insert(shape.id);
        }
    }
    if let Some(root) = slide.timing.as_mut().filter(|_| !fates.is_empty()) {
        apply(Arc::make_mut(root), &mut 0, &fates);
    }
    slide.page.shapes.retain(|shape| !helpers.contains(&shape.id));
    changed
}

fn index(node: &Node, parent: usize, count: &mut usize, leaves: &mut BTreeMap<ShapeId, Vec<Found>>) {
    let number = std::mem::replace(count, *count + 1);
    if let NodeKind::Leaf(leaf) = &node.kind
        && let Some(target) = leaf.target
    {
        leaves.entry(target.shape).or_default().push(Found {
            number,
            parent,
            mark: Mark::of(node).map(|(_, mark)| mark),
        });
    }
    node.children.iter().for_each(|child| index(child, number, count, leaves));
}

/// `None` unless all of the unit is there as it was baked, and nothing has been added to its helpers.
fn find<'a>(
    unit: &'a Unit,
    helpers: &[ShapeId],
    leaves: &BTreeMap<ShapeId, Vec<Found>>,
    taken: &Fates,
    tags: &Tags,
) -> Option<Fates<'a>> {
    let (mut fates, mut cursor) = (Fates::new(), 0);
    for baking in &unit.nodes {
        let candidates = leaves.get(&tags.shape(baking.shape)?)?;
        let is_free = |found: &Found| !taken.contains_key(&found.number) && !fates.contains_key(&found.number);
        // An author's own effect may look the same as a baked one, which is the first to follow the one before.
        let (before, after) = candidates.split_at(candidates.partition_point(|found| found.number < cursor));
        let mut parents: Vec<_> = after.iter().chain(before).map(|found| found.parent).collect();
        parents.dedup();
        let numbers = parents.into_iter().find_map(|parent| {
            among(baking, candidates.iter().filter(|found| found.parent == parent && is_free(found)).collect())
        })?;
        cursor = *numbers.first()?;
        fates.extend(numbers.into_iter().map(|number| (number, baking.replaces.as_ref().filter(|_| number == cursor))));
    }
    let mut on_helpers = helpers.iter().filter_map(|helper| leaves.get(helper)).flatten();
    on_helpers.all(|found| fates.contains_key(&found.number)).then_some(fates)
}

/// The numbers of its leaves among these siblings.
fn among(baking: &Baking, mut siblings: Vec<&Found>) -> Option<Vec<usize>> {
    let take = |mark: &Mark| {
        let at = siblings.iter().position(|found| found.mark.is_some_and(|found| mark.is_like(&found)))?;
        Some(siblings.remove(at).number)
    };
    baking.leaves.iter().map(take).collect()
}

/// Returns whether the node stays. A container goes with the last of its children.
fn apply(node: &mut Node, count: &mut usize, fates: &Fates) -> bool {
    let (fate, was_empty) = (fates.get(&std::mem::replace(count, *count + 1)), node.children.is_empty());
    node.children.retain_mut(|child| apply(child, count, fates));
    fate.copied().flatten().inspect(|leaf| leaf.restore(node));
    fate.map_or(was_empty || !node.children.is_empty(), Option::is_some)
}
