//! A slide's timing tree, checked and ready to schedule. It needs no layout.

mod actor;
mod build;
mod change;
mod check;
mod length;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kinedeck_model::physics::ShapeRole;
use kinedeck_model::timing::{EndSync, NodeId, Restart};
use kinedeck_model::{Deck, Limit, Limits, ShapeId, Slide, Ticks, Warning};
use kinedeck_picture::kurbo::Size;

pub use self::actor::{Actor, ActorId, Piece, Shapes, TextRange};
pub use self::change::Change;
pub use self::length::effect_length;
use crate::clock::Clock;
use crate::schedule::Play;

/// Each effect lists every shape that a hit may wake. So many of these entries cost about as much as a body.
const BYSTANDERS_PER_BODY: usize = 100;

#[derive(Default)]
pub struct Score {
    /// In document order, the root first. Iteration and after-effects are spelt out.
    pub nodes: Vec<Entry>,
    pub leaves: Vec<Step>,
    pub actors: Vec<Actor>,
    pub actor_ids: BTreeMap<Actor, ActorId>,
    /// Actors that wait for their entrance.
    pub hidden_at_first: BTreeSet<ActorId>,
    pub listeners: BTreeMap<Signal, Vec<Listener>>,
    /// How many effects an author would count.
    pub effects: usize,
    /// The authored node of each entry that may be an effect. The innermost around a leaf is its own.
    pub effect_ids: BTreeMap<usize, NodeId>,
    /// The limit on simulation steps.
    pub physics_steps: usize,
    pub warnings: BTreeSet<Warning>,
}

/// A node of the tree.
pub struct Entry {
    pub parent: Option<usize>,
    /// One past its last descendant.
    pub end: usize,
    pub kind: Kind,
    /// It has a duration of its own, and does not end with its children.
    pub lasts: bool,
    pub clock: Clock,
    /// What plays in one pass of a container that bends time. Such a container is scheduled as a leaf is.
    pub inside: Option<Vec<Play>>,
    /// The delay after its parent's start, or its elder sibling's end in a sequence. `None` waits for a signal.
    pub offset: Option<Ticks>,
    /// When it is cut short, from its parent's start.
    pub deadline: Option<Ticks>,
    /// Its values go when it ends.
    pub removes: bool,
    pub restart: Restart,
    pub end_sync: EndSync,
    /// It is in an interactive sequence.
    pub triggered: bool,
    /// The nearest elder sibling that waits for the presenter.
    pub gate_before: Option<usize>,
    /// The node that an author would call its effect.
    pub effect: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Parallel,
    Sequence,
    /// An index into [`Score::leaves`].
    Leaf(usize),
}

/// What a leaf does, and to whom.
pub struct Step {
    pub node: usize,
    /// Names its leaf in the authored tree, for as long as that tree is unchanged.
    pub source: usize,
    pub change: Arc<Change>,
    /// One, or the bodies of a physics effect in reading order. None if the leaf is not played.
    pub actors: Vec<ActorId>,
    /// For a physics effect, the shapes that a hit may wake.
    pub bystanders: Vec<ActorId>,
}

/// Something that the pointer does to a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gesture {
    Click,
    DoubleClick,
    Enter,
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Signal {
    Next,
    Gesture(Gesture, ShapeId),
    Begin(usize),
    End(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Listener {
    pub node: usize,
    /// Otherwise it stops the node.
    pub starts: bool,
    pub delay: Ticks,
}

impl Score {
    pub fn new(deck: &Deck, slide: &Slide) -> Self {
        let mut score = build::build(slide, Size::new(deck.width.points(), deck.height.points()));
        score.physics_steps = deck.limits.physics_steps as usize;
        score.add_bystanders(slide, &deck.limits);
        check::finish(&mut score, slide);
        score.warnings.extend(crate::rig::warnings(slide));
        score
    }

    /// Past the limit on bodies, no physics effect plays.
    fn add_bystanders(&mut self, slide: &Slide, limits: &Limits) {
        let is_physics = |step: &Step| matches!(*step.change, Change::Physics(_)) && !step.actors.is_empty();
        let effects = self.leaves.iter().filter(|step| is_physics(step));
        let count = effects.clone().count();
        if count == 0 {
            return;
        }
        let shapes = Shapes::of(slide);
        let sleepers = shapes.0.values().filter(|(shape, _)| shape.physics.role == ShapeRole::WokenByHit);
        let sleepers: Vec<_> = sleepers.filter_map(|(shape, _)| self.whole(shape.id)).collect();
        let bodies: BTreeSet<_> = effects.flat_map(|step| &step.actors).chain(&sleepers).collect();
        let amount = bodies.len().max(count * sleepers.len() / BYSTANDERS_PER_BODY);
        let checked = limits.check(Limit::PHYSICS_BODIES, amount as u64, "its physics");
        for step in self.leaves.iter_mut().filter(|step| is_physics(step)) {
            match checked {
                Ok(()) => step.bystanders.extend(sleepers.iter().filter(|actor| !step.actors.contains(actor))),
                Err(_) => step.actors.clear(),
            }
        }
        self.warnings.extend(checked.err().map(Warning::from));
    }

    /// Every shape has an actor for the whole of it.
    pub fn whole(&self, shape: ShapeId) -> Option<ActorId> {
        self.actor_ids.get(&Actor { shape, piece: Piece::Whole }).copied()
    }

    /// Whether some effect, played or not, asks for Impress's gravity.
    pub fn has_impress_physics(&self) -> bool {
        self.leaves.iter().any(|step| matches!(&*step.change, Change::Physics(effect) if effect.impress_gravity))
    }

    pub fn listeners(&self, signal: Signal) -> &[Listener] {
        self.listeners.get(&signal).map_or(&[], Vec::as_slice)
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let within = move |child: usize| (child < self.nodes[node].end).then_some(child);
        std::iter::successors(within(node + 1), move |child| within(self.nodes[*child].end))
    }

    fn actor(&mut self, actor: Actor) -> ActorId {
        *self.actor_ids.entry(actor).or_insert_with(|| {
            self.actors.push(actor);
            self.actors.len() - 1
        })
    }
}

impl Step {
    pub fn source_of(leaf: &kinedeck_model::timing::Leaf) -> usize {
        std::ptr::from_ref(leaf).addr()
    }
}

impl Signal {
    pub fn is_from_presenter(self) -> bool {
        matches!(self, Self::Next | Self::Gesture(..))
    }
}
