//! How long an effect lasts, and the turns of one that goes through text.

use kinedeck_model::timing::{Event, Interval, Iterate, Node, NodeKind, Target, Timing};
use kinedeck_model::{Slide, Ticks};

use super::actor::{Piece, Shapes};
use crate::clock::{Clock, INSTANT};

/// Longer text plays an effect all at once.
pub const MOST_UNITS: usize = 5000;

/// From its parent's start to its end, with its delay, repeats and turns. An endless effect counts for one turn.
pub fn effect_length(effect: &Node, slide: &Slide) -> Ticks {
    length(effect, Some(&Shapes::of(slide)))
}

/// Without `shapes`, iteration is left out.
fn length(node: &Node, shapes: Option<&Shapes>) -> Ticks {
    let lengths = || node.children.iter().map(|child| length(child, shapes));
    let last_turn = |iterate| Some(turns(node, iterate, shapes?)?.1.last()?.1);
    let (timing, inside) = match &node.kind {
        NodeKind::Leaf(_) => (&node.timing, INSTANT),
        NodeKind::Sequence => (&node.timing, lengths().fold(Ticks::ZERO, |sum, length| sum + length)),
        NodeKind::Parallel => (&node.timing, lengths().max().unwrap_or_default()),
        NodeKind::Iterate(iterate) => {
            (&split(&node.timing).0, last_turn(iterate).unwrap_or_default() + turn_length(node))
        }
    };
    offset(&node.timing).unwrap_or_default() + Clock::new(timing, inside).finite_length()
}

fn turn_length(node: &Node) -> Ticks {
    let inside = node.children.iter().map(|child| length(child, None)).max().unwrap_or_default();
    Clock::new(&split(&node.timing).1, inside).finite_length()
}

/// The delay with which a node starts by itself, if it does.
pub fn offset(timing: &Timing) -> Option<Ticks> {
    let offsets = timing.begin.iter().filter(|begin| begin.event == Event::Offset);
    offsets.map(|begin| begin.delay.max(Ticks::ZERO)).min().or(timing.begin.is_empty().then_some(Ticks::ZERO))
}

/// An iteration's timing as that of the whole and that of each turn, which eases and reverses on its own.
pub fn split(timing: &Timing) -> (Timing, Timing) {
    let Timing { accelerate, decelerate, auto_reverse, eases_each_leaf, .. } = *timing;
    let whole = Timing { accelerate: 0.0, decelerate: 0.0, auto_reverse: false, ..timing.clone() };
    (whole, Timing { accelerate, decelerate, auto_reverse, eases_each_leaf, ..Timing::default() })
}

/// The target of an iteration, and its pieces with the delay of each. `None` if it has no text to go through.
pub fn turns(node: &Node, iterate: &Iterate, shapes: &Shapes) -> Option<(Target, Vec<(Piece, Ticks)>)> {
    let target = first_target(node)?;
    let shape = shapes.get(target.shape)?;
    let piece = Piece::of(target.part, shape);
    let mut units = piece.units(shape, iterate.unit);
    if !(1..=MOST_UNITS).contains(&units.len()) {
        return None;
    }
    if iterate.backwards {
        units.reverse();
    }
    let interval = match iterate.interval {
        Interval::Time(time) => time,
        Interval::ShareOfDuration(share) => turn_length(node).scaled(share),
    };
    let delays = (u32::from(iterate.body_takes_a_turn)..).map(|turn| interval.max(Ticks::ZERO).scaled(turn.into()));
    let body = (piece == Piece::Whole).then_some((Piece::Body, Ticks::ZERO));
    Some((target, body.into_iter().chain(units.into_iter().zip(delays)).collect()))
}

pub fn first_target(node: &Node) -> Option<Target> {
    match &node.kind {
        NodeKind::Leaf(leaf) => leaf.target,
        _ => node.children.iter().find_map(first_target),
    }
}
