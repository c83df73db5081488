//! Facts about the timing tree.

use std::collections::HashMap;

use kinedeck_model::Ticks;
use kinedeck_model::timing::{Behavior, Condition, Event, Interval, Leaf, Node, NodeId, NodeKind, Role, Span, Value};
use kurbo::BezPath;

use super::{Describer, FINE, Subject};
use crate::write::presets;

fn number_nodes(node: &Node, numbers: &mut HashMap<NodeId, usize>) {
    numbers.insert(node.id, numbers.len());
    node.children.iter().filter(|child| !does_nothing(child)).for_each(|child| number_nodes(child, numbers));
}

/// How a leaf is read that only prepares for the one beside it.
fn does_nothing(node: &Node) -> bool {
    node.kind == NodeKind::Parallel && node.children.is_empty()
}

impl Describer<'_> {
    pub fn timing(&self, root: Option<&Node>) -> Subject {
        let mut numbers = HashMap::new();
        root.into_iter().for_each(|root| number_nodes(root, &mut numbers));
        let lists = root.into_iter().flat_map(|root| &root.children);
        let lists = lists.filter(|list| !list.children.is_empty() || matches!(list.kind, NodeKind::Leaf(_)));
        Subject {
            parts: (1..).zip(lists).map(|(number, list)| self.node(number, list, &[], &numbers)).collect(),
            ..Subject::new("timing")
        }
    }

    /// One format puts a `trigger` on its sequence, and the other on each of the sequence's clicks.
    fn node(&self, number: usize, node: &Node, trigger: &[Condition], numbers: &HashMap<NodeId, usize>) -> Subject {
        let mut subject = Subject::new(format!("node {number}"));
        let timing = &node.timing;
        let conditions = |conditions: &[Condition]| {
            let real = conditions.iter().filter(|own| **own != Condition { event: Event::Offset, delay: Ticks::ZERO });
            let describe = |condition: &Condition| {
                let source = match condition.event {
                    Event::Begin(id) | Event::End(id) => numbers.get(&id),
                    Event::Click(id) | Event::DoubleClick(id) | Event::MouseOver(id) | Event::MouseOut(id) => {
                        self.numbers.get(&id)
                    }
                    _ => None,
                };
                let name = format!("{:?}", condition.event).split('(').next().map(str::to_owned);
                (name.unwrap_or_default(), source, condition.delay.seconds())
            };
            real.map(describe).collect::<Vec<_>>()
        };
        let is_triggered = node.role == Some(Role::InteractiveSequence);
        let takes_trigger = !trigger.is_empty() && timing.begin.iter().any(|begin| begin.event == Event::Next);
        let seconds = |span| if let Some(Span::Time(time)) = span { Some(time.seconds()) } else { None };
        subject.exact("role", node.role);
        subject.exact("preset", node.preset.as_ref().map(presets::as_powerpoint));
        if !matches!(node.role, Some(Role::MainSequence | Role::InteractiveSequence)) {
            subject.near("begin", conditions(if takes_trigger { trigger } else { &timing.begin }), FINE);
            subject.near("end", conditions(&timing.end), FINE);
            subject.near("duration", seconds(timing.duration), FINE);
        }
        subject.near("repeats", (timing.repeat_count, seconds(timing.repeat_duration), timing.auto_reverse), FINE);
        subject.near(
            "pace",
            (timing.accelerate, timing.decelerate, timing.speed.unwrap_or(1.0), &timing.time_filter),
            FINE,
        );
        match &node.kind {
            NodeKind::Leaf(leaf) => {
                subject.exact("kind", "leaf");
                subject.exact("fill", timing.fill);
                self.leaf(&mut subject, leaf);
            }
            NodeKind::Iterate(iterate) => {
                subject.exact("kind", (iterate.unit, iterate.backwards));
                let interval = match iterate.interval {
                    Interval::Time(time) => time.seconds(),
                    Interval::ShareOfDuration(share) => crate::write::pass_length(node).seconds() * share,
                };
                subject.near("interval", interval, FINE);
            }
            other => subject.exact("kind", other),
        }
        let trigger = if is_triggered { &timing.begin[..] } else { &[] };
        let children = node.children.iter().chain(node.after_effects.iter().map(|(_, leaf)| leaf));
        let children = children.filter(|child| node.preset.is_none() || !does_nothing(child));
        subject.parts = (1..).zip(children).map(|(number, child)| self.node(number, child, trigger, numbers)).collect();
        subject
    }

    fn leaf(&self, subject: &mut Subject, leaf: &Leaf) {
        subject.exact("target", leaf.target.map(|target| (self.numbers.get(&target.shape), target.part)));
        subject.exact("combining", (leaf.additive, leaf.accumulate));
        let formula = |text: &String| text.replace("ppt_w", "width").replace("ppt_h", "height").replace("ppt_", "");
        let value = |value: &Value| match value {
            Value::Color(color) => format!("{:?}", self.color(color)),
            Value::Formula(text) => formula(text),
            other => format!("{other:?}"),
        };
        match &leaf.behavior {
            Behavior::Set { attribute, to } => subject.near("behaviour", ("set", attribute, value(to)), FINE),
            Behavior::Animate { attribute, values, calc_mode, color_space } => {
                // The last key starts no segment, so its formula means nothing.
                let formulas: Vec<_> =
                    values.keys.iter().rev().skip(1).map(|key| key.formula.as_ref().map(formula)).collect();
                let keys: Vec<_> = values.keys.iter().map(|key| (key.time, value(&key.value))).collect();
                let ends = [&values.from, &values.to, &values.by].map(|end| end.as_ref().map(value));
                subject.near("behaviour", (attribute, keys, formulas, ends, calc_mode, color_space), FINE);
            }
            Behavior::Motion { path, from_slide_origin } => {
                subject.near("behaviour", (BezPath::from_svg(path).ok(), from_slide_origin), FINE);
            }
            other => subject.near("behaviour", other, FINE),
        }
    }
}
