//! Works out the leaves that show what instruments and the rig do.

use std::collections::BTreeSet;

use kinedeck_model::instrument::{Instrument, Keys};
use kinedeck_model::timing::{Attribute, Condition, Event, FillMode, Node, NodeKind, Part, Span, Target, Value};
use kinedeck_model::{Color, ShapeId, Ticks, Warning};
use kinedeck_motion::rig::Rest;
use kinedeck_motion::{Played, Rehearsal, Stance};
use kinedeck_picture::kurbo::Size;

use crate::choreography::Choreography;
use crate::nodes::{self, INSTANT};
use crate::track::{self, Mover, PLACE_TOLERANCE, Sample, TURN_TOLERANCE};

/// A cycle that travels has to be spelt out lap by lap, so an endless one stops after this.
const LONGEST_TRAVEL: f64 = 60.0;
/// What the whole range of an opacity or a colour counts for, in points, when keys are thinned.
const TINT: f64 = 25.0;
const ATTRIBUTES: [Attribute; 7] = [
    Attribute::X,
    Attribute::Y,
    Attribute::Rotation,
    Attribute::Width,
    Attribute::Height,
    Attribute::Opacity,
    Attribute::FillColor,
];

/// A stretch of motion. Each number is measured from the authored stance, and scaled to the points by which it moves
/// the furthest part of the shape.
struct Stretch {
    samples: Vec<Sample<9>>,
    units: Stance,
}

impl Stretch {
    fn new(rest: Rest, begin: Ticks, end: Ticks, stance: impl Fn(Ticks) -> Stance) -> Self {
        let origin = [rest.center.x, rest.center.y, 0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0];
        let probes = (0..=8).map(|eighth| stance(begin + (end - begin).scaled(f64::from(eighth) / 8.0)));
        let growth = probes.map(|stance| stance[3].abs().max(stance[4].abs())).fold(1.0, f64::max);
        let arc = (Mover::radius(rest.size) * growth).to_radians();
        let units = [1.0, 1.0, arc, rest.size.width / 2.0, rest.size.height / 2.0, TINT, TINT, TINT, TINT];
        let measure = |time| {
            let stance = stance(time);
            std::array::from_fn(|part| (stance[part] - origin[part]) * units[part])
        };
        Self { samples: track::sampled(begin, end, measure), units }
    }

    /// Takes out the whole turns that an angle jumps by where it is worked out from a direction.
    fn unwind(&mut self, mut angle: f64) {
        let turn = 360.0 * self.units[2];
        angle *= self.units[2];
        for (_, sample) in &mut self.samples {
            sample[2] += turn * ((angle - sample[2]) / turn).round();
            angle = sample[2];
        }
    }

    fn last(&self, part: usize) -> f64 {
        self.samples[self.samples.len() - 1].1[part] / self.units[part]
    }

    fn leaves_value(&self, part: usize, value: f64) -> bool {
        self.samples.iter().any(|(_, sample)| (sample[part] - value * self.units[part]).abs() > track::BEND)
    }

    /// For one of [`ATTRIBUTES`]. Its delay counts from `zero`.
    fn leaf(&self, part: usize, target: Target, zero: Ticks, slide: Size) -> Node {
        let (begin, end) = (self.samples[0].0, self.samples[self.samples.len() - 1].0);
        let rounded = |value: f64| (value * 1e6).round() / 1e6 + 0.0;
        let value = |sample: &[f64; 9]| {
            let own = sample[part] / self.units[part];
            match part {
                0 => Value::Formula(format!("x{:+}", rounded(own / slide.width))),
                1 => Value::Formula(format!("y{:+}", rounded(own / slide.height))),
                2 => Value::Number(rounded(own)),
                3 => Value::Formula(format!("width*{}", factor(rounded(1.0 + own)))),
                4 => Value::Formula(format!("height*{}", factor(rounded(1.0 + own)))),
                5 => Value::Number(rounded(1.0 + own)),
                _ => Value::Color(Color::rgb([6, 7, 8].map(|part| (sample[part] / TINT * 255.0).round() as u8))),
            }
        };
        let tolerance = if part < 2 { PLACE_TOLERANCE } else { TURN_TOLERANCE };
        let parts = if part < 6 { part..part + 1 } else { 6..9 };
        let mut kept: Vec<_> = parts.flat_map(|part| track::thinned(&self.samples, part, tolerance)).collect();
        kept.sort_by_key(|sample| sample.0);
        let share = |time: Ticks| ((time - begin).seconds() / (end - begin).seconds() * 1e5).round() / 1e5;
        let mut keys: Vec<_> = kept.iter().rev().map(|(time, sample)| (share(*time), value(sample))).collect();
        keys.dedup_by_key(|key| key.0);
        nodes::keys(target, begin - zero, end - begin, ATTRIBUTES[part].clone(), keys.into_iter().rev())
    }
}

/// Impress reads no sign after an operator.
fn factor(value: f64) -> String {
    if value < 0.0 { format!("({value})") } else { value.to_string() }
}

/// Gives each instrument under `node` the keys that take its place.
pub fn film(node: &Node, rehearsal: &Rehearsal, slide: Size, result: &mut Choreography, losses: &mut Vec<Warning>) {
    node.children.iter().for_each(|child| film(child, rehearsal, slide, result, losses));
    let (NodeKind::Leaf(leaf), Some(instrument), Some(Span::Time(pass))) =
        (&node.kind, node.instrument(), node.timing.duration)
    else {
        return;
    };
    let Some((target, filmed)) = leaf.target.zip(rehearsal.filmed(Rehearsal::source_of(leaf))) else { return };
    let travel = if let Instrument::Keys(Keys { cycle: Some(cycle), .. }) = instrument {
        cycle.travels.then_some(cycle.laps)
    } else {
        None
    };
    let laps = travel.map_or(1.0, |laps| laps.map_or((LONGEST_TRAVEL / pass.seconds()).ceil(), f64::from));
    if travel == Some(None) {
        losses.push(Warning::approximated(
            "baked-cycle",
            "in other applications, a cycle that travels stops after a minute",
        ));
    }
    if filmed.takes_turns {
        losses.push(Warning::approximated(
            "baked-turns",
            "in other applications, all pieces of a text move as its first does",
        ));
    }
    let stretch = Stretch::new(filmed.rest, Ticks::ZERO, pass.max(INSTANT).scaled(laps), |time| {
        let played = time.seconds() / pass.max(INSTANT).seconds();
        let before = played.floor().min(laps - 1.0);
        filmed.at(played - before, before)
    });
    let leaves = (0..ATTRIBUTES.len()).filter(|part| filmed.sets[*part]).map(|part| {
        let mut keys = stretch.leaf(part, target, Ticks::ZERO, slide);
        keys.timing.repeat_count = node.timing.repeat_count.filter(|_| travel.is_none());
        keys
    });
    result.in_place.insert(Rehearsal::source_of(leaf), leaves.collect());
}

/// Effects that overlap, as one stretch of time.
struct Window<'a> {
    /// The play that its keys accompany; `None` for the start of the slide.
    host: Option<&'a Played>,
    begin: Ticks,
    end: Ticks,
    /// The endless play whose cycle it is.
    repeats: Option<&'a Played>,
}

/// Gives keys to all that the rig moves. Returns those that no effect can host, for the start of the slide.
pub fn follow(
    rehearsal: &Rehearsal,
    slide: Size,
    result: &mut Choreography,
    losses: &mut Vec<Warning>,
) -> Vec<(ShapeId, Vec<Node>)> {
    let (driven, mut plays, mut seen) = (rehearsal.driven(), rehearsal.plays(), BTreeSet::new());
    plays.retain(|played| !played.actors.is_empty() && seen.insert((played.source, played.actors[0])));
    let (windows, mut opening) = (windows(&plays, rehearsal.graph_time()), Vec::new());
    for actor in driven {
        let (Some(rest), Some(top)) = (rehearsal.rest(actor), rehearsal.lineage(actor).next()) else { continue };
        let (target, top) = (Target { shape: rehearsal.shape(actor), part: Part::Whole }, rehearsal.shape(top));
        // Other applications show the leaf that began last, so the keys start again just after each of its own.
        let own: BTreeSet<_> =
            plays.iter().filter(|played| played.actors == [actor]).map(|played| played.begin + INSTANT).collect();
        let mut held = [0.0; 6];
        for window in &windows {
            let zero = window.host.map_or(Ticks::ZERO, |host| host.effect_begin);
            let restarts =
                own.range(window.begin..window.end).filter(|time| **time > window.begin && window.repeats.is_none());
            let ends: Vec<_> = [window.begin].into_iter().chain(restarts.copied()).chain([window.end]).collect();
            let mut leaves = Vec::new();
            for ends in ends.windows(2) {
                // At the very end, what was removed has gone and the next effect has not yet moved anything.
                let last = if window.repeats.is_some() { ends[1] - Ticks(1) } else { ends[1] };
                let mut stretch = Stretch::new(rest, ends[0], ends[1], |time| rehearsal.stance(actor, time.min(last)));
                stretch.unwind(held[2]);
                for (part, held) in held.iter_mut().enumerate() {
                    if stretch.leaves_value(part, *held) {
                        leaves.push(stretch.leaf(part, target, zero, slide));
                        *held = stretch.last(part);
                    }
                }
            }
            if let Some(played) = window.repeats.filter(|_| !leaves.is_empty()) {
                for Node { timing, .. } in &mut leaves {
                    (timing.repeat_count, timing.fill) = (Some(f64::INFINITY), Some(FillMode::Hold));
                    timing
                        .end
                        .extend(played.ends_on_click.then_some(Condition { event: Event::Next, delay: Ticks::ZERO }));
                }
                let message = "in other applications, what follows an endless effect repeats its first turn";
                losses.push(Warning::approximated("baked-cycle", message));
            }
            match window.host {
                _ if leaves.is_empty() => {}
                Some(host) => result.companions.entry(host.source).or_default().push((top, leaves)),
                None => opening.push((top, leaves)),
            }
        }
    }
    opening
}

/// `plays` are in the order in which they begin.
fn windows(plays: &[Played], graph_time: Ticks) -> Vec<Window<'_>> {
    let mut windows = vec![Window { host: None, begin: Ticks::ZERO, end: graph_time.max(INSTANT), repeats: None }];
    if graph_time == Ticks::ZERO && plays.first().is_some_and(|first| first.begin == Ticks::ZERO) {
        windows.clear();
    }
    for played in plays {
        let repeats = Some(played).filter(|played| played.cycles.is_infinite() && played.cycle > INSTANT);
        let end =
            played.begin + if played.cycles.is_finite() { played.cycle.scaled(played.cycles) } else { played.cycle };
        match windows.last_mut().filter(|last| played.begin < last.end) {
            Some(last) if end > last.end => {
                (last.end, last.repeats) = (end, repeats.filter(|_| played.begin == last.begin))
            }
            Some(_) => {}
            None => windows.push(Window { host: Some(played), begin: played.begin, end, repeats }),
        }
    }
    windows
}
