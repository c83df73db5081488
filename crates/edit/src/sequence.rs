//! A timing tree as authors see it: lists of effects, each starting on a click, with the one before or after it.

use std::collections::BTreeSet;
use std::sync::Arc;

use kinedeck_model::physics::PhysicsEffect;
use kinedeck_model::timing::{
    Behavior, Condition, Event, FillMode, Leaf, Node, NodeId, NodeKind, Restart, Role, Span, Timing,
};
use kinedeck_model::{ShapeId, Slide, Ticks};
use serde::{Deserialize, Serialize};

use crate::apply::derived_id;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Start {
    #[default]
    OnClick,
    WithPrevious,
    AfterPrevious,
}

impl Start {
    pub(crate) fn role(self) -> Role {
        match self {
            Self::OnClick => Role::OnClick,
            Self::WithPrevious => Role::WithPrevious,
            Self::AfterPrevious => Role::AfterPrevious,
        }
    }
}

#[derive(Clone)]
pub struct Effect {
    pub node: Node,
    pub start: Start,
    /// The containers that it opened, without their children. They are used again while it still opens one.
    click: Option<Node>,
    group: Option<Node>,
}

impl Effect {
    pub fn new(node: Node, start: Start) -> Self {
        Self { node: Node { role: Some(start.role()), ..node }, start, click: None, group: None }
    }
}

/// A child of the root: a sequence without its children, or any other node, whole and with no effects.
pub struct Sequence {
    shell: Node,
    pub effects: Vec<Effect>,
}

impl Sequence {
    pub fn trigger(&self) -> Option<ShapeId> {
        trigger_of(&self.shell)
    }

    fn is_list(&self) -> bool {
        matches!(self.shell.role, Some(Role::MainSequence | Role::InteractiveSequence))
    }

    fn read(node: &Node) -> Self {
        let mut sequence = Self { shell: shell(node), effects: Vec::new() };
        if !sequence.is_list() {
            return Self { shell: node.clone(), ..sequence };
        }
        for click in &node.children {
            let waits = click.timing.begin.iter().any(|begin| begin.event == Event::Next);
            let (mut click_shell, groups) = unwrap(click);
            let mut opens_click = true;
            for group in groups {
                let (mut group_shell, nodes) = unwrap(group);
                for (index, node) in nodes.iter().enumerate() {
                    let start = match (std::mem::take(&mut opens_click), index) {
                        (true, _) if waits => Start::OnClick,
                        (true, _) if node.role == Some(Role::WithPrevious) => Start::WithPrevious,
                        (_, 0) => Start::AfterPrevious,
                        _ => Start::WithPrevious,
                    };
                    let mut node = node.clone();
                    // An effect that stood in for its own click container no longer waits for the click itself.
                    node.timing.begin.retain(|begin| begin.event != Event::Next);
                    sequence.effects.push(Effect { node, start, click: click_shell.take(), group: group_shell.take() });
                }
            }
        }
        sequence
    }

    fn write(mut self) -> Option<Node> {
        if self.is_list() && self.effects.is_empty() {
            return None;
        }
        self.effects.into_iter().try_for_each(|effect| append(&mut self.shell, effect))?;
        Some(self.shell)
    }
}

fn trigger_of(list: &Node) -> Option<ShapeId> {
    list.timing.begin.iter().find_map(|begin| awaited_shape(begin.event))
}

fn list_role(trigger: Option<ShapeId>) -> Option<Role> {
    Some(if trigger.is_some() { Role::InteractiveSequence } else { Role::MainSequence })
}

fn append(list: &mut Node, Effect { mut node, mut start, click, group }: Effect) -> Option<()> {
    let is_triggered = trigger_of(list).is_some();
    let clicks = &mut list.children;
    if is_triggered && clicks.is_empty() && start != Start::OnClick {
        (start, node.role) = (Start::OnClick, Some(Role::OnClick));
    }
    if start == Start::OnClick || clicks.is_empty() {
        let waits = |click: &Node| click.timing.begin.iter().any(|begin| begin.event == Event::Next);
        let event = if start == Start::OnClick { Event::Next } else { Event::Offset };
        let kept = click.filter(|click| waits(click) == (event == Event::Next));
        clicks.push(kept.unwrap_or_else(|| container(node.id, 1, event)));
    }
    let groups = &mut clicks.last_mut()?.children;
    if start == Start::AfterPrevious || groups.is_empty() {
        groups.push(group.unwrap_or_else(|| container(node.id, 2, Event::Offset)));
    }
    groups.last_mut()?.children.push(node);
    Some(())
}

/// Adds to the end of `trigger`'s effects, or of the main sequence. A list that ends as ours do is not taken apart, so
/// the cost does not grow with it.
pub fn push(slide: &mut Slide, trigger: Option<ShapeId>, effect: Effect) {
    fn last_within(node: &Node) -> Option<&Node> {
        node.children.last().filter(|_| is_container(node))
    }
    let root = slide.timing.as_mut().map(Arc::make_mut).filter(|root| root.kind == NodeKind::Parallel);
    let is_wanted = |list: &&mut Node| list.role == list_role(trigger) && trigger_of(list) == trigger;
    let list = root.and_then(|root| root.children.iter_mut().find(is_wanted));
    if let Some(list) = list.filter(|list| list.children.last().and_then(last_within).and_then(last_within).is_some()) {
        append(list, effect);
    } else {
        let mut sequences = Sequences::of(slide);
        sequences.list_mut(trigger).push(effect);
        sequences.store(slide);
    }
}

/// A container and its children. Generators may leave a level out, and then the node is its own only child.
fn unwrap(node: &Node) -> (Option<Node>, &[Node]) {
    if is_container(node) { (Some(shell(node)), &node.children) } else { (None, std::slice::from_ref(node)) }
}

fn is_container(node: &Node) -> bool {
    node.kind == NodeKind::Parallel
        && node.preset.is_none()
        && node.children.iter().all(|child| !matches!(child.kind, NodeKind::Leaf(_)) || child.role.is_some())
}

fn shell(node: &Node) -> Node {
    let Node { id, origin, role, preset, timing, kind, .. } = node;
    Node {
        id: *id,
        origin: *origin,
        role: *role,
        preset: preset.clone(),
        timing: timing.clone(),
        kind: kind.clone(),
        ..Node::default()
    }
}

fn container(first: NodeId, level: u64, event: Event) -> Node {
    let timing = Timing {
        begin: vec![Condition { event, delay: Ticks::ZERO }],
        fill: Some(FillMode::Hold),
        ..Timing::default()
    };
    Node { id: NodeId(derived_id(first.0, level)), timing, ..Node::default() }
}

/// All of a slide's timing, taken apart.
pub struct Sequences {
    root: Node,
    pub lists: Vec<Sequence>,
}

impl Sequences {
    pub fn of(slide: &Slide) -> Self {
        let timing = Timing { duration: Some(Span::Indefinite), restart: Some(Restart::Never), ..Timing::default() };
        let blank = Node { id: NodeId(derived_id(slide.id.0, 0)), role: Some(Role::Root), timing, ..Node::default() };
        match slide.timing.as_deref() {
            None => Self { root: blank, lists: Vec::new() },
            Some(root) if root.kind == NodeKind::Parallel => {
                Self { root: shell(root), lists: root.children.iter().map(Sequence::read).collect() }
            }
            Some(other) => Self { root: blank, lists: vec![Sequence::read(other)] },
        }
    }

    /// Puts the tree together. Stage 3 then works out when each after-previous group begins.
    pub fn store(mut self, slide: &mut Slide) {
        self.root.children = self.lists.into_iter().filter_map(Sequence::write).collect();
        let ids = |root: &Node| root.nodes().map(|node| node.id).collect::<BTreeSet<_>>();
        let gone = &slide.timing.as_deref().map(ids).unwrap_or_default() - &ids(&self.root);
        drop_conditions(
            &mut self.root,
            |event| matches!(event, Event::Begin(id) | Event::End(id) if gone.contains(&id)),
        );
        slide.timing = (!self.root.children.is_empty()).then(|| Arc::new(self.root));
    }

    /// The effects that `trigger` starts, or those of the main sequence. The list is made if need be.
    pub fn list_mut(&mut self, trigger: Option<ShapeId>) -> &mut Vec<Effect> {
        let role = list_role(trigger);
        let found = self.lists.iter().position(|list| list.shell.role == role && list.trigger() == trigger);
        let index = found.unwrap_or_else(|| {
            let (index, timing) = match trigger {
                None => (0, Timing { duration: Some(Span::Indefinite), ..Timing::default() }),
                Some(shape) => {
                    let begin = vec![Condition { event: Event::Click(shape), delay: Ticks::ZERO }];
                    let (fill, restart) = (Some(FillMode::Hold), Some(Restart::WhenNotActive));
                    (self.lists.len(), Timing { begin, fill, restart, ..Timing::default() })
                }
            };
            let id = NodeId(derived_id(self.root.id.0, trigger.map_or(0, |shape| shape.0)));
            let shell = Node { id, role, timing, kind: NodeKind::Sequence, ..Node::default() };
            self.lists.insert(index, Sequence { shell, effects: Vec::new() });
            index
        });
        &mut self.lists[index].effects
    }

    /// The index of its list, and its index in that.
    pub fn find(&self, id: NodeId) -> Option<(usize, usize)> {
        let place = |(list, sequence): (usize, &Sequence)| {
            Some((list, sequence.effects.iter().position(|effect| effect.node.id == id)?))
        };
        self.lists.iter().enumerate().find_map(place)
    }

    /// Lets `keep` change each leaf or turn it down. An effect goes with its last leaf.
    pub fn retain_leaves(&mut self, keep: &mut impl FnMut(&mut Leaf) -> bool) {
        self.lists.retain_mut(|list| {
            list.effects.retain_mut(|effect| retain_leaves(&mut effect.node, keep));
            retain_leaves(&mut list.shell, keep)
        });
    }
}

/// Whether anything is left of `node`.
pub fn retain_leaves(node: &mut Node, keep: &mut impl FnMut(&mut Leaf) -> bool) -> bool {
    node.after_effects.retain_mut(|(_, after)| retain_leaves(after, keep));
    if let NodeKind::Leaf(leaf) = &mut node.kind {
        return keep(leaf);
    }
    let count = node.children.len();
    node.children.retain_mut(|child| retain_leaves(child, keep));
    node.children.len() == count || node.leaves().next().is_some()
}

pub fn awaited_shape(event: Event) -> Option<ShapeId> {
    match event {
        Event::Click(shape) | Event::DoubleClick(shape) | Event::MouseOver(shape) | Event::MouseOut(shape) => {
            Some(shape)
        }
        _ => None,
    }
}

pub fn drop_conditions(root: &mut Node, is_dead: impl Fn(Event) -> bool) {
    each_node_mut(root, &mut |node| {
        node.timing.begin.retain(|condition| !is_dead(condition.event));
        node.timing.end.retain(|condition| !is_dead(condition.event));
    });
}

pub fn each_node_mut(node: &mut Node, change: &mut impl FnMut(&mut Node)) {
    change(node);
    let after = node.after_effects.iter_mut().map(|(_, after)| after);
    node.children.iter_mut().chain(after).for_each(|child| each_node_mut(child, change));
}

/// Its plain offset from the start of its parent.
pub fn delay(node: &Node) -> Ticks {
    node.timing.begin.iter().find(|begin| begin.event == Event::Offset).map_or(Ticks::ZERO, |begin| begin.delay)
}

pub fn set_delay(node: &mut Node, delay: Ticks) {
    match node.timing.begin.iter_mut().find(|begin| begin.event == Event::Offset) {
        Some(begin) => begin.delay = delay,
        None if delay == Ticks::ZERO => {}
        None => node.timing.begin.push(Condition { event: Event::Offset, delay }),
    }
}

/// One pass of an effect over one unit of its text: the duration that an author sets.
pub fn duration(node: &Node) -> Ticks {
    match node.timing.duration {
        Some(Span::Time(time)) => time,
        _ => {
            let passes = |child: &Node| if child.timing.auto_reverse { 2.0 } else { 1.0 };
            node.children
                .iter()
                .map(|child| delay(child) + duration(child).scaled(passes(child)))
                .max()
                .unwrap_or_default()
        }
    }
}

pub fn physics_of(effect: &Node) -> Option<&PhysicsEffect> {
    effect.leaves().find_map(|leaf| match &leaf.behavior {
        Behavior::Physics(physics) => Some(physics),
        _ => None,
    })
}
