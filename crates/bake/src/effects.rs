//! Replaces the physics leaves and the instruments of a timing tree.
//!
//! Where it can, a shape's keys take its leaf's place. Otherwise a leaf that only waits does, and the keys go into
//! companions: effects of their own that begin with the physics effect.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kinedeck_layout::Stage;
use kinedeck_model::physics::PhysicsEffect;
use kinedeck_model::timing::{Behavior, Node, NodeId, NodeKind, Part, Role, Target};
use kinedeck_model::{Deck, ShapeId, Ticks, all_shapes};
use kinedeck_motion::Rehearsal;

use crate::choreography::Choreography;
use crate::extension::Tags;
use crate::marks::Mark;
use crate::{Baked, instruments, nodes};

use crate::saved::{Baking, SavedLeaf, Unit};

/// The effect of a leaf that has to be baked, and its target.
fn effect_of(node: &Node, keeps_impress: bool) -> Option<(&Behavior, Option<Target>, usize)> {
    let NodeKind::Leaf(leaf) = &node.kind else { return None };
    let found = (&leaf.behavior, leaf.target, Rehearsal::source_of(leaf));
    let Behavior::Physics(effect) = &leaf.behavior else { return node.instrument().and(Some(found)) };
    let mut native = PhysicsEffect::impress((0.0, 0.0), Some(effect.material.density), Some(effect.material.bounce));
    native.launch.velocity = effect.launch.velocity;
    (!keeps_impress || *effect != native).then_some(found)
}

pub fn has_any(node: &Node, keeps_impress: bool) -> bool {
    effect_of(node, keeps_impress).is_some() || node.children.iter().any(|child| has_any(child, keeps_impress))
}

/// Notes each physics leaf to bake, and whether nothing around it repeats, eases or iterates it.
fn survey(node: &Node, keeps_impress: bool, is_plain: bool, leaves: &mut BTreeMap<usize, bool>) {
    leaves.extend(
        effect_of(node, keeps_impress).filter(|_| node.instrument().is_none()).map(|(.., source)| (source, is_plain)),
    );
    let timing = &node.timing;
    let is_plain = is_plain
        && (timing.accelerate, timing.decelerate, timing.auto_reverse, timing.repeat_duration)
            == (0.0, 0.0, false, None)
        && [timing.speed, timing.repeat_count].into_iter().flatten().all(|factor| factor == 1.0)
        && timing.time_filter.is_empty()
        && !matches!(node.kind, NodeKind::Iterate(_));
    let is_parallel = node.kind == NodeKind::Parallel;
    for child in &node.children {
        survey(child, keeps_impress, is_plain && (is_parallel || !matches!(child.kind, NodeKind::Leaf(_))), leaves);
    }
}

pub fn bake(deck: &Deck, stage: &Arc<Stage>, keeps_impress: bool, tags: &mut Tags, baked: &mut Baked) -> Vec<Unit> {
    let blank = nodes::container(Some(Role::Root));
    let root = stage.slide.timing.as_deref().unwrap_or(&blank);
    let mut leaves = BTreeMap::new();
    survey(root, keeps_impress, true, &mut leaves);
    let rehearsal = Rehearsal::new(deck, stage.clone());
    let mut choreography = Choreography::new(&rehearsal, stage, &leaves, &mut baked.losses);
    instruments::film(root, &rehearsal, stage.size, &mut choreography, &mut baked.losses);
    let opening = instruments::follow(&rehearsal, stage.size, &mut choreography, &mut baked.losses);

    let mut tops = BTreeMap::new();
    let mut units = BTreeMap::<_, Unit>::new();
    baked.slide.page.shapes.clear();
    for shape in &stage.slide.page.shapes {
        tops.extend(all_shapes(std::slice::from_ref(shape)).map(|within| (within.id, shape.id)));
        baked.slide.page.shapes.push(shape.clone());
        for helper in choreography.helpers.get(&shape.id).into_iter().flatten() {
            units.entry(shape.id).or_default().helpers.push(tags.tag(helper.id));
            baked.slide.page.shapes.push(helper.clone());
        }
    }
    let taken = root.nodes().map(|node| node.id).collect();
    let mut rebuilder = Rebuilder { choreography, keeps_impress, tops, units, tags, taken };
    let mut rebuilt = rebuilder.rebuild(root, true).into_iter().next();
    rebuilt.iter_mut().for_each(|root| rebuilder.open_with(root, opening.clone()));
    baked.slide.timing = rebuilt.filter(|root| *root != blank).map(Arc::new);
    let mut losses = BTreeSet::new();
    baked.losses.retain(|loss| losses.insert(loss.clone()));
    stage.slide.page.shapes.iter().filter_map(|shape| rebuilder.units.remove(&shape.id)).collect()
}

fn sources(node: &Node) -> Vec<usize> {
    match &node.kind {
        NodeKind::Leaf(leaf) => vec![Rehearsal::source_of(leaf)],
        _ => node.children.iter().chain(node.after_effects.iter().map(|(_, node)| node)).flat_map(sources).collect(),
    }
}

struct Rebuilder<'a> {
    choreography: Choreography,
    keeps_impress: bool,
    /// For each shape, the one on the slide that it is or lies in.
    tops: BTreeMap<ShapeId, ShapeId>,
    units: BTreeMap<ShapeId, Unit>,
    tags: &'a mut Tags,
    taken: BTreeSet<NodeId>,
}

impl Rebuilder<'_> {
    /// What stands in the node's place. `is_outside` while no node around it is an effect.
    fn rebuild(&mut self, node: &Node, is_outside: bool) -> Vec<Node> {
        let is_effect = is_outside && node.is_effect();
        let mut nodes = match effect_of(node, self.keeps_impress) {
            Some((effect, Some(target), source)) if self.tops.contains_key(&target.shape) => {
                self.replace(node, effect, target, source)
            }
            Some(_) => Vec::new(),
            None => {
                let children =
                    node.children.iter().flat_map(|child| self.rebuild(child, is_outside && !is_effect)).collect();
                let Node { id, origin, role, preset, timing, kind, after_effects, .. } = node;
                let (preset, timing, kind, after_effects) =
                    (preset.clone(), timing.clone(), kind.clone(), after_effects.clone());
                vec![Node { id: *id, origin: *origin, role: *role, preset, timing, kind, children, after_effects }]
            }
        };
        for source in if is_effect { sources(node) } else { Vec::new() } {
            for (top, mut leaves) in self.choreography.companions.remove(&source).unwrap_or_default() {
                self.record(top, None, &mut leaves);
                nodes.push(Node { id: self.fresh_id(), ..nodes::companion(node, leaves) });
            }
        }
        nodes
    }

    /// Adds an effect that starts with the slide for each list of leaves, and the containers that they need.
    fn open_with(&mut self, root: &mut Node, effects: Vec<(ShapeId, Vec<Node>)>) {
        if effects.is_empty() {
            return;
        }
        let main = root.children.iter().position(|list| list.role == Some(Role::MainSequence));
        if main.is_none() {
            root.children.insert(0, Node { id: self.fresh_id(), ..nodes::container(Some(Role::MainSequence)) });
        }
        let mut group = &mut root.children[main.unwrap_or(0)];
        for _ in 0..2 {
            let is_at_once = |child: &Node| {
                let is_plain = child.kind == NodeKind::Parallel && child.role.is_none() && child.preset.is_none();
                is_plain && nodes::later(&child.timing.begin, Ticks::ZERO) == nodes::later(&[], Ticks::ZERO)
            };
            if !group.children.first().is_some_and(is_at_once) {
                group.children.insert(0, Node { id: self.fresh_id(), ..nodes::container(None) });
            }
            group = &mut group.children[0];
        }
        for (top, mut leaves) in effects {
            self.record(top, None, &mut leaves);
            group.children.push(Node { id: self.fresh_id(), ..nodes::companion(&nodes::container(None), leaves) });
        }
    }

    fn replace(&mut self, node: &Node, effect: &Behavior, target: Target, source: usize) -> Vec<Node> {
        let in_place = self.choreography.in_place.remove(&source).filter(|leaves| !leaves.is_empty());
        let mut leaves =
            in_place.unwrap_or_else(|| vec![nodes::wait(Target { part: Part::Whole, ..target }, &node.timing)]);
        for leaf in &mut leaves {
            // Their delays count from the start of the leaf that they replace.
            let delay = leaf.timing.begin.pop().map(|begin| begin.delay).unwrap_or_default();
            if !node.timing.begin.is_empty() || delay != Default::default() {
                leaf.timing.begin = nodes::later(&node.timing.begin, delay);
            }
            leaf.timing.end.clone_from(&node.timing.end);
        }
        self.record(self.tops[&target.shape], Some(SavedLeaf::new(effect, target.part, &node.timing)), &mut leaves);
        let first = &mut leaves[0];
        (first.id, first.role, first.preset) = (node.id, node.role, node.preset.clone());
        first.after_effects.clone_from(&node.after_effects);
        leaves
    }

    /// The leaves all have one target.
    fn record(&mut self, top: ShapeId, replaces: Option<SavedLeaf>, leaves: &mut [Node]) {
        leaves.iter_mut().for_each(|leaf| leaf.id = self.fresh_id());
        let (shapes, leaves): (Vec<_>, _) = leaves.iter().filter_map(Mark::of).unzip();
        let baking = shapes.first().map(|shape| Baking { replaces, shape: self.tags.tag(*shape), leaves });
        self.units.entry(top).or_default().nodes.extend(baking);
    }

    fn fresh_id(&mut self) -> NodeId {
        NodeId(crate::fresh_id(self.taken.len(), |id| self.taken.insert(NodeId(id))))
    }
}
