//! The ordinary timing nodes that baking makes.

use kinedeck_model::Ticks;
use kinedeck_model::timing::{
    Additive, Attribute, Behavior, CalcMode, ColorSpace, Condition, Event, FillMode, Filter, Key, Leaf, Node, NodeKind,
    Preset, PresetClass, Role, Span, Target, Timing, Value, Values,
};

pub const INSTANT: Ticks = Ticks::from_millis(1);

/// The conditions of something that starts `delay` after what has these.
pub fn later(begin: &[Condition], delay: Ticks) -> Vec<Condition> {
    let at_once = [Condition { event: Event::Offset, delay: Ticks::ZERO }];
    let begin = if begin.is_empty() { &at_once } else { begin };
    begin.iter().map(|condition| Condition { delay: condition.delay + delay, ..*condition }).collect()
}

fn leaf(target: Target, delay: Ticks, duration: Ticks, behavior: Behavior) -> Node {
    let timing = Timing {
        begin: vec![Condition { event: Event::Offset, delay: Ticks::nearest_millis(delay.seconds()).max(Ticks::ZERO) }],
        duration: Some(Span::Time(Ticks::nearest_millis(duration.seconds()).max(INSTANT))),
        fill: Some(FillMode::Hold),
        ..Timing::default()
    };
    let leaf = Leaf { target: Some(target), additive: Additive::Replace, accumulate: false, behavior };
    Node { timing, kind: NodeKind::Leaf(Box::new(leaf)), ..Node::default() }
}

/// Through `values`, each at its share of the duration.
pub fn keys(
    target: Target,
    delay: Ticks,
    duration: Ticks,
    attribute: Attribute,
    values: impl Iterator<Item = (f64, Value)>,
) -> Node {
    let values =
        Values { keys: values.map(|(time, value)| Key { time, value, formula: None }).collect(), ..Values::default() };
    leaf(
        target,
        delay,
        duration,
        Behavior::Animate { attribute, values, calc_mode: CalcMode::Linear, color_space: ColorSpace::Rgb },
    )
}

pub fn visibility(target: Target, delay: Ticks, shows: bool) -> Node {
    leaf(target, delay, INSTANT, Behavior::Set { attribute: Attribute::Visibility, to: Value::Flag(shows) })
}

pub fn fade(target: Target, delay: Ticks, duration: Ticks, reveals: bool) -> Node {
    leaf(target, delay, duration, Behavior::Filter { filter: Filter::Fade, reveals })
}

/// Changes nothing for as long as a leaf with this `timing` lasts: it holds the skew at zero.
pub fn wait(target: Target, timing: &Timing) -> Node {
    let pace = timing.speed.filter(|speed| speed.is_normal()).map_or(1.0, f64::abs);
    let at_pace = |span| if let Some(Span::Time(time)) = span { Some(time.scaled(pace.recip())) } else { None };
    let duration = at_pace(timing.duration).unwrap_or(INSTANT);
    let mut node = keys(
        target,
        Ticks::ZERO,
        duration,
        Attribute::SkewX,
        [0.0, 1.0].into_iter().map(|time| (time, Value::Number(0.0))),
    );
    (node.timing.repeat_count, node.timing.auto_reverse) = (timing.repeat_count, timing.auto_reverse);
    node.timing.repeat_duration = at_pace(timing.repeat_duration).map(Span::Time).or(timing.repeat_duration);
    node
}

/// An empty root, main sequence, or group that begins at once.
pub fn container(role: Option<Role>) -> Node {
    let timing = match role {
        Some(_) => Timing { duration: Some(Span::Indefinite), ..Timing::default() },
        None => Timing { begin: later(&[], Ticks::ZERO), fill: Some(FillMode::Hold), ..Timing::default() },
    };
    let kind = if role == Some(Role::MainSequence) { NodeKind::Sequence } else { NodeKind::Parallel };
    Node { role, timing, kind, ..Node::default() }
}

/// An effect that begins together with `host`. Its first leaf decides whether it is an entrance or an exit.
pub fn companion(host: &Node, leaves: Vec<Node>) -> Node {
    let class = match leaves.first().map(|leaf| &leaf.kind) {
        Some(NodeKind::Leaf(leaf)) if let Behavior::Set { to: Value::Flag(shows), .. } = leaf.behavior => {
            if shows {
                PresetClass::Entrance
            } else {
                PresetClass::Exit
            }
        }
        _ => PresetClass::Emphasis,
    };
    Node {
        role: Some(Role::WithPrevious),
        preset: Some(Preset { class, id: "0".into(), subtype: "0".into() }),
        timing: Timing { begin: host.timing.begin.clone(), fill: Some(FillMode::Hold), ..Timing::default() },
        children: leaves,
        ..Node::default()
    }
}
