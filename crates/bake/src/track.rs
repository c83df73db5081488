//! Samples a motion, and thins it to the keys that straight lines need to follow it.

use kinedeck_layout::StagedShape;
use kinedeck_model::timing::{Attribute, Node, Part, Target, Value};
use kinedeck_model::{ShapeId, Ticks};
use kinedeck_motion::Rehearsal;
use kinedeck_physics::STEP;
use kinedeck_picture::kurbo::{Point, Size};

use crate::nodes;

/// Points by which each of x, y and the turn may move any part of a shape away from the simulation.
pub const PLACE_TOLERANCE: f64 = 0.1;
pub const TURN_TOLERANCE: f64 = 0.06;
/// Points. A step is halved, up to so many times, while its middle is further than this from a straight line.
pub const BEND: f64 = 0.02;
const MOST_HALVINGS: u32 = 5;
/// A longer motion is sampled more coarsely than it is simulated.
const MOST_SAMPLES: i64 = 100_000;

/// Something that gets keys: a shape of the slide, or a helper.
#[derive(Clone, Copy)]
pub struct Mover {
    pub target: Target,
    /// What it moves with.
    pub actor: usize,
    /// As authored, and how far it reaches from there.
    pub center: Point,
    pub radius: f64,
}

impl Mover {
    /// `shape` is the staged one, or a copy of it.
    pub fn of(staged: &StagedShape, shape: ShapeId, actor: usize) -> Self {
        Self {
            target: Target { shape, part: Part::Whole },
            actor,
            center: staged.center,
            radius: Self::radius(staged.size),
        }
    }

    pub fn radius(size: Size) -> f64 {
        (size.to_vec2().length() / 2.0).max(1.0)
    }
}

/// Each number is in points.
pub type Sample<const N: usize> = (Ticks, [f64; N]);

pub struct Track {
    mover: Mover,
    /// The shift across and down, and the turn as the length of an arc at the mover's radius.
    samples: Vec<Sample<3>>,
}

impl Track {
    pub fn new(rehearsal: &Rehearsal, mover: Mover, begin: Ticks, end: Ticks) -> Self {
        let sample = |time: Ticks| {
            // What begins as it ends is not part of it.
            let place = rehearsal.place(mover.actor, time.min(end - Ticks(1)));
            let shift = place.transform * mover.center - mover.center;
            [shift.x, shift.y, place.angle.to_radians() * mover.radius]
        };
        Self { mover, samples: sampled(begin, end, sample) }
    }

    pub fn is_still(&self) -> bool {
        (0..3).all(|axis| self.stays_near(axis, self.samples[0].1[axis]))
    }

    fn stays_near(&self, axis: usize, value: f64) -> bool {
        self.samples.iter().all(|(_, sample)| (sample[axis] - value).abs() < BEND)
    }

    /// Leaves for x, y and the turn, whose delays count from `zero`.
    ///
    /// Unless `is_complete`, those are left out that would only hold the shape as authored.
    pub fn leaves(&self, zero: Ticks, slide: Size, is_complete: bool) -> Vec<Node> {
        let (begin, end) = (self.samples[0].0, self.samples[self.samples.len() - 1].0);
        // Offsets from the shape's own place, so that it starts without a jump wherever an application puts it.
        let offset =
            |name: &str, fraction: f64| Value::Formula(format!("{name}{:+}", (fraction * 1e6).round() / 1e6 + 0.0));
        let value = |axis: usize, points: f64| match axis {
            0 => offset("x", points / slide.width),
            1 => offset("y", points / slide.height),
            _ => Value::Number(((points / self.mover.radius).to_degrees() * 1e3).round() / 1e3 + 0.0),
        };
        let axes =
            [(Attribute::X, PLACE_TOLERANCE), (Attribute::Y, PLACE_TOLERANCE), (Attribute::Rotation, TURN_TOLERANCE)];
        let axes = axes.into_iter().enumerate().filter(|(axis, _)| is_complete || !self.stays_near(*axis, 0.0));
        let leaf = |(axis, (attribute, tolerance))| {
            let share = |time: Ticks| ((time - begin).seconds() / (end - begin).seconds() * 1e5).round() / 1e5;
            let mut keys: Vec<_> = thinned(&self.samples, axis, tolerance)
                .map(|(time, at)| (share(time), value(axis, at[axis])))
                .collect();
            keys.dedup_by_key(|key| key.0);
            nodes::keys(self.mover.target, begin - zero, end - begin, attribute, keys.into_iter())
        };
        axes.map(leaf).collect()
    }
}

/// From `begin` to `end`, more densely where the motion bends.
pub fn sampled<const N: usize>(begin: Ticks, end: Ticks, measure: impl Fn(Ticks) -> [f64; N]) -> Vec<Sample<N>> {
    let sample = |time| (time, measure(time).map(|value| if value.is_finite() { value } else { 0.0 }));
    let step = Ticks(STEP.0.max((end - begin).0 / MOST_SAMPLES));
    let mut samples = vec![sample(begin)];
    while let Some(&last) = samples.last().filter(|last| last.0 < end) {
        refine(last, sample(end.min(last.0 + step)), MOST_HALVINGS, &sample, &mut samples);
    }
    samples
}

/// Adds what is needed after `from`, up to and with `to`.
fn refine<const N: usize>(
    from: Sample<N>,
    to: Sample<N>,
    halvings: u32,
    sample: &impl Fn(Ticks) -> Sample<N>,
    samples: &mut Vec<Sample<N>>,
) {
    if halvings > 0 && to.0 - from.0 > Ticks(1) {
        let middle = sample(from.0 + (to.0 - from.0).scaled(0.5));
        if (0..N).any(|axis| (middle.1[axis] - from.1[axis].midpoint(to.1[axis])).abs() > BEND) {
            refine(from, middle, halvings - 1, sample, samples);
            return refine(middle, to, halvings - 1, sample, samples);
        }
    }
    samples.push(to);
}

/// Each key is the furthest sample that a line from the key before reaches while staying near to all in between.
pub fn thinned<const N: usize>(samples: &[Sample<N>], axis: usize, tolerance: f64) -> impl Iterator<Item = Sample<N>> {
    let next = move |&from: &usize| {
        let (start, mut slopes, mut furthest) = (samples[from], (f64::NEG_INFINITY, f64::INFINITY), None);
        for (index, (time, values)) in samples.iter().enumerate().skip(from + 1) {
            let (run, rise) = ((*time - start.0).seconds(), values[axis] - start.1[axis]);
            if !(slopes.0..=slopes.1).contains(&(rise / run)) {
                break;
            }
            furthest = Some(index);
            slopes = (slopes.0.max((rise - tolerance) / run), slopes.1.min((rise + tolerance) / run));
        }
        furthest
    };
    std::iter::successors(Some(0), next).map(|index| samples[index])
}
