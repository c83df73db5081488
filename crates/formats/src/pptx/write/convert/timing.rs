//! The timing tree, with what Impress's nodes inherit said on each.

use std::sync::Arc;

use kinedeck_model::timing::{
    Behavior, Condition, Event, FillMode, Leaf, Node, NodeId, NodeKind, Part, Restart, Role, Target, Timing,
};
use kinedeck_model::{MediaCommand, Shape, ShapeId, Ticks, all_shapes};

/// No shape that was read has it, and none that an edit made.
const STAND_IN: ShapeId = ShapeId(1 << 59);

#[derive(Clone, Copy, Default)]
struct Inherited {
    fill: Option<FillMode>,
    restart: Option<Restart>,
    /// Acceleration and deceleration.
    easing: (f64, f64),
}

/// An effect whose shape is gone still takes its click in Impress. PowerPoint has no such effects, so these are aimed
/// at a shape that shows nothing, which is added to `shapes`.
pub fn adapt(root: &Node, shapes: &mut Vec<Arc<Shape>>) -> Node {
    let (mut root, mut is_needed) = (root.clone(), false);
    spell_out(&mut root, Inherited::default());
    let mut pending = vec![&mut root];
    while let Some(node) = pending.pop() {
        if let NodeKind::Leaf(leaf) = &mut node.kind
            && leaf.target.is_none()
            && !matches!(leaf.behavior, Behavior::Media(_))
        {
            (leaf.target, is_needed) = (Some(Target { shape: STAND_IN, part: Part::Whole }), true);
        }
        pending.extend(&mut node.children);
    }
    shapes.extend(is_needed.then(|| Shape { id: STAND_IN, name: "Missing target".into(), ..Shape::default() }.into()));
    root
}

/// Gives each recording the node that says how it plays. That starts it with the slide, unless an effect starts it.
pub fn with_players(root: Option<Node>, shapes: &[Arc<Shape>]) -> Option<Node> {
    let mut players = Vec::new();
    for shape in all_shapes(shapes) {
        let Some(recording) = &shape.recording else { continue };
        let target = Some(Target { shape: shape.id, part: Part::Whole });
        let plays = |leaf: &Leaf| matches!(leaf.behavior, Behavior::Media(MediaCommand::Play(_)));
        let is_started = root.iter().flat_map(Node::leaves).any(|leaf| leaf.target == target && plays(leaf));
        let event = if recording.plays_itself && !is_started { Event::Offset } else { Event::Never };
        let timing = Timing {
            begin: vec![Condition { event, delay: Ticks::ZERO }],
            repeat_count: recording.looping.then_some(f64::INFINITY),
            fill: Some(FillMode::Hold),
            ..Timing::default()
        };
        let behavior = Behavior::Media(MediaCommand::Play(None));
        let kind = NodeKind::Leaf(Box::new(Leaf { target, additive: Default::default(), accumulate: false, behavior }));
        players.push(Node { id: NodeId(shape.id.0), timing, kind, ..Node::default() });
    }
    let mut root =
        root.or_else(|| (!players.is_empty()).then(|| Node { role: Some(Role::Root), ..Node::default() }))?;
    root.children.extend(players);
    Some(root)
}

fn spell_out(node: &mut Node, mut inherited: Inherited) {
    let timing = &mut node.timing;
    node.origin = None;
    inherited.fill = timing.fill_default.take().or(inherited.fill);
    inherited.restart = timing.restart_default.take().or(inherited.restart);
    timing.restart = timing.restart.or(inherited.restart);
    let is_timed = timing.duration.is_some()
        || !timing.end.is_empty()
        || timing.repeat_count.is_some()
        || timing.repeat_duration.is_some();
    let has_own_fill = matches!(node.role, Some(Role::Root | Role::MainSequence));
    timing.fill = match timing.fill.or(inherited.fill) {
        _ if has_own_fill => None,
        None | Some(FillMode::Auto) => (!is_timed).then_some(FillMode::Hold),
        other => other,
    };
    let easing = (inherited.easing.0.max(timing.accelerate), inherited.easing.1.max(timing.decelerate));
    if matches!(node.kind, NodeKind::Leaf(_)) {
        (timing.accelerate, timing.decelerate) = easing;
    } else if std::mem::take(&mut timing.eases_each_leaf) {
        (inherited.easing, timing.accelerate, timing.decelerate) = (easing, 0.0, 0.0);
    }
    // PowerPoint goes by the first effect's label to tell whether its group waits for a click.
    if timing.begin.iter().any(|begin| begin.event == Event::Next)
        && let Some(first) = node.children.first_mut().and_then(|group| group.children.first_mut())
        && first.role.is_some()
    {
        first.role = Some(Role::OnClick);
    }
    let later = node.after_effects.iter_mut().map(|(_, leaf)| leaf);
    node.children.iter_mut().chain(later).for_each(|child| spell_out(child, inherited));
}
