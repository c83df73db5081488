//! Says in OpenDocument's terms what only PowerPoint's timing tree has. A tree read from OpenDocument is left as it is.

use kinedeck_model::Ticks;
use kinedeck_model::timing::{
    AfterEffectStart, Behavior, Condition, Event, FillMode, Interval, Node, NodeId, NodeKind, Part, Role, Span, Target,
    Timing,
};
use kurbo::BezPath;

use super::scheme::Scheme;
use crate::write::pass_length;

pub fn simplify(node: &mut Node, scheme: &Scheme) {
    if let Some(speed) = node.timing.speed.take().filter(|speed| speed.is_normal() && *speed != 1.0) {
        apply_speed(node, speed, scheme);
    }
    if std::mem::take(&mut node.timing.bounce_end) > 0.0 {
        scheme.approximate("effect-bounce", "an effect does not bounce at its end");
    }
    let length = pass_length(node);
    if let NodeKind::Iterate(iterate) = &mut node.kind {
        if let Interval::ShareOfDuration(share) = iterate.interval {
            iterate.interval = Interval::Time(length.scaled(share));
        }
        if std::mem::take(&mut iterate.backwards) {
            scheme.approximate("effect-order", "an effect goes through its text forwards, not backwards");
        }
    }
    if node.kind == NodeKind::Sequence {
        place_after_effects(node);
        move_trigger_to_clicks(node);
    }
    node.children = std::mem::take(&mut node.children).into_iter().flat_map(one_for_each_paragraph).collect();
    node.children.iter_mut().for_each(|child| simplify(child, scheme));
}

fn apply_speed(node: &mut Node, speed: f64, scheme: &Scheme) {
    if let Some(Span::Time(time)) = &mut node.timing.duration {
        *time = time.scaled(1.0 / speed.abs());
    }
    match &mut node.kind {
        NodeKind::Leaf(leaf) if speed < 0.0 => match &mut leaf.behavior {
            Behavior::Motion { path, .. } if let Ok(forwards) = BezPath::from_svg(path) => {
                *path = forwards.reverse_subpaths().to_svg();
            }
            _ => scheme.approximate("effect-order", "an effect plays forwards, not backwards"),
        },
        _ => {}
    }
    for child in &mut node.children {
        child.timing.begin.iter_mut().for_each(|begin| begin.delay = begin.delay.scaled(1.0 / speed.abs()));
        apply_speed(child, speed, scheme);
    }
}

/// Each becomes an effect of its own: beside its effect, or among the first of the next click.
fn place_after_effects(sequence: &mut Node) {
    let mut waiting = Vec::new();
    for click in &mut sequence.children {
        let due = std::mem::take(&mut waiting);
        for group in &mut click.children {
            let mut beside = Vec::new();
            for effect in &mut group.children {
                for (start, leaf) in std::mem::take(&mut effect.after_effects) {
                    let (event, list) = match start {
                        AfterEffectStart::EffectEnd => (Event::End(effect.id), &mut beside),
                        AfterEffectStart::NextClick => (Event::Offset, &mut waiting),
                    };
                    let begin = vec![Condition { event, delay: Ticks::ZERO }];
                    let timing = Timing { begin, fill: Some(FillMode::Hold), ..Timing::default() };
                    let (id, role) = (NodeId(!leaf.id.0), Some(Role::WithPrevious));
                    list.push(Node { id, role, timing, children: vec![held(leaf)], ..Node::default() });
                }
            }
            group.children.extend(beside);
        }
        click.children.first_mut().into_iter().for_each(|first| first.children.extend(due.iter().cloned()));
    }
}

fn held(mut leaf: Node) -> Node {
    leaf.timing.fill = Some(FillMode::Hold);
    leaf.timing.duration.get_or_insert(Span::Time(Ticks::from_millis(1)));
    leaf
}

/// Impress puts a trigger on each click of its sequence.
fn move_trigger_to_clicks(sequence: &mut Node) {
    let waits = |click: &Node| click.timing.begin.iter().any(|begin| begin.event == Event::Next);
    if sequence.role != Some(Role::InteractiveSequence)
        || sequence.timing.begin.is_empty()
        || !sequence.children.iter().any(waits)
    {
        return;
    }
    let trigger = std::mem::take(&mut sequence.timing.begin);
    sequence.children.iter_mut().filter(|click| waits(click)).for_each(|click| click.timing.begin = trigger.clone());
}

/// A leaf can name only one paragraph.
fn one_for_each_paragraph(node: Node) -> Vec<Node> {
    /// More than any shape shows.
    const MOST: usize = 256;
    let NodeKind::Leaf(leaf) = &node.kind else { return vec![node] };
    let Some(Target { shape, part: Part::Paragraphs { first, last } }) = leaf.target else { return vec![node] };
    let single = |index| {
        let mut leaf = leaf.clone();
        leaf.target = Some(Target { shape, part: Part::Paragraphs { first: index, last: index } });
        Node { kind: NodeKind::Leaf(leaf), origin: node.origin.filter(|_| index == first), ..node.clone() }
    };
    (first..=last.max(first)).take(MOST).map(single).collect()
}
