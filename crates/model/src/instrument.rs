//! Motion that is solved from the poses that an author sets.
//!
//! Lengths are points on the slide, angles are degrees clockwise, and times are seconds.

use serde::{Deserialize, Serialize};

/// A leaf of the timing tree. It lasts for the leaf's duration.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Instrument {
    Keys(Keys),
    Throw(Throw),
    Bounce(Bounce),
}

/// A flight from wherever the shape is to a given place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Throw {
    /// Where its centre lands; `None` is its place in the layout.
    pub to: Option<(f64, f64)>,
    /// Where its centre starts; `None` is where earlier effects left it.
    pub from: Option<(f64, f64)>,
    /// The top of the arc, above the higher end. It decides the duration; `None` lets the duration decide the arc.
    pub apex: Option<f64>,
    /// The apex changes gravity instead of the duration.
    pub keeps_time: bool,
    /// About its centre of mass. With any, it lands upright.
    pub turns: i32,
    /// A factor on its authored size as it lands. It spins faster as it shrinks.
    pub scale: Option<f64>,
}

/// A drop that comes to rest exactly on the layout.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bounce {
    /// `None` drops it from just above the slide.
    pub height: Option<f64>,
    /// How far to the right of its place it starts.
    pub across: f64,
    pub bounces: u32,
    /// Share of speed kept in each bounce.
    pub restitution: f64,
    /// Gravity fits the duration, instead of deciding it.
    pub keeps_time: bool,
}

impl Default for Bounce {
    fn default() -> Self {
        Self { height: None, across: 0.0, bounces: 3, restitution: 0.45, keeps_time: false }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    /// In order of time. Until the first key that names it, each value starts from where earlier effects left it.
    pub keys: Vec<PoseKey>,
    pub cycle: Option<Cycle>,
    pub follow_through: Option<Spring>,
    /// From 0 to 1: how far the motion is smoothed, airborne intervals become arcs, and resting corners hold.
    pub physical: f64,
}

/// What a key leaves as `None` passes through it unchanged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PoseKey {
    pub time: f64,
    pub center: Option<(f64, f64)>,
    /// On top of the authored angle. Whole turns count.
    pub angle: Option<f64>,
    /// Factors on the authored width and height.
    pub scale: Option<(f64, f64)>,
    pub opacity: Option<f64>,
    /// Of the fill.
    pub color: Option<[u8; 3]>,
    /// Making the motion physical does not move it.
    pub pinned: bool,
    /// From here on, all is about the interval up to the next key.
    pub interval: KeyInterval,
    pub airborne: bool,
    pub fulcrum: Fulcrum,
    /// How many times slower it plays than it was drawn. Retiming changes this, so that the path keeps its shape.
    pub stretch: f64,
}

impl Default for PoseKey {
    fn default() -> Self {
        Self {
            time: 0.0,
            center: None,
            angle: None,
            scale: None,
            opacity: None,
            color: None,
            pinned: false,
            interval: KeyInterval::default(),
            airborne: false,
            fulcrum: Fulcrum::default(),
            stretch: 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum KeyInterval {
    /// Holds until the next key.
    Step,
    Linear,
    /// Its neighbours carry speed in, so it may overshoot.
    Bezier,
    /// With half of that speed.
    Viscous,
    /// Smooth, and never beyond its keys.
    #[default]
    Clamped,
}

/// A point of the shape that stays put while the shape turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fulcrum {
    /// In physical motion, a corner that rests on something at both keys.
    #[default]
    Automatic,
    None,
    /// Fractions of its box, from the top left. The next key's centre follows from it, unless that key names one.
    At(f64, f64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cycle {
    /// `None` goes on until the next click.
    pub laps: Option<u32>,
    /// Each lap goes on from where the last one ended. Otherwise the last key stands for the first.
    pub travels: bool,
}

/// The shape chases its keys on a spring.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spring {
    /// Swings a second.
    pub frequency: f64,
    /// 0 swings for ever, and 1 settles without overshooting.
    pub damping: f64,
    /// After the last key, until it stands exactly there.
    pub settle: f64,
}

impl Default for Spring {
    fn default() -> Self {
        Self { frequency: 3.0, damping: 0.4, settle: 0.7 }
    }
}

/// A value that is out of its range, or is not a number.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{field}: {value} is not from {least} to {most}")]
pub struct OutOfRange {
    pub field: &'static str,
    pub value: f64,
    pub least: f64,
    pub most: f64,
}

/// Points, or degrees.
pub(crate) const FARTHEST: f64 = 80_000.0;

pub(crate) fn within(field: &'static str, value: f64, least: f64, most: f64) -> Result<(), OutOfRange> {
    (least..=most).contains(&value).then_some(()).ok_or(OutOfRange { field, value, least, most })
}

pub(crate) fn near(field: &'static str, values: impl IntoIterator<Item = f64>) -> Result<(), OutOfRange> {
    values.into_iter().try_for_each(|value| within(field, value, -FARTHEST, FARTHEST))
}

fn parts(pair: Option<(f64, f64)>) -> impl Iterator<Item = f64> {
    pair.into_iter().flat_map(<[f64; 2]>::from)
}

impl Instrument {
    /// Seconds. It bounds the work of solving one.
    pub const LONGEST: f64 = 600.0;

    pub fn check(&self) -> Result<(), OutOfRange> {
        match self {
            Self::Keys(keys) => keys.check(),
            Self::Throw(throw) => {
                near("to", parts(throw.to))?;
                near("from", parts(throw.from))?;
                within("apex", throw.apex.unwrap_or(1.0), 0.01, FARTHEST)?;
                within("turns", throw.turns.into(), -100.0, 100.0)?;
                within("scale", throw.scale.unwrap_or(1.0), 0.01, 100.0)
            }
            Self::Bounce(bounce) => {
                within("height", bounce.height.unwrap_or(1.0), 0.01, FARTHEST)?;
                near("across", [bounce.across])?;
                within("bounces", bounce.bounces.into(), 0.0, 50.0)?;
                within("restitution", bounce.restitution, 0.0, 1.0)
            }
        }
    }
}

impl Keys {
    /// One lap, or the whole motion with its settling.
    pub fn seconds(&self) -> f64 {
        let settle = self.follow_through.filter(|_| self.cycle.is_none()).map_or(0.0, |spring| spring.settle);
        self.keys.last().map_or(0.0, |key| key.time) + settle
    }

    /// The same motion, faster or slower, so that it takes `seconds`.
    #[must_use]
    pub fn fitted(&self, seconds: f64) -> Self {
        let (mut fitted, factor) = (self.clone(), seconds / self.seconds());
        fitted.keys.iter_mut().for_each(|key| key.time *= factor);
        fitted.follow_through.iter_mut().for_each(|spring| spring.settle *= factor);
        fitted
    }

    fn check(&self) -> Result<(), OutOfRange> {
        within("keys", self.keys.len() as f64, 1.0, 10_000.0)?;
        let mut earliest = 0.0;
        for key in &self.keys {
            within("time", key.time, earliest, Instrument::LONGEST)?;
            earliest = key.time + 1e-6;
            near("center", parts(key.center))?;
            near("angle", key.angle)?;
            parts(key.scale).try_for_each(|factor| within("scale", factor, 0.0, 100.0))?;
            within("opacity", key.opacity.unwrap_or(1.0), 0.0, 1.0)?;
            within("stretch", key.stretch, 1e-6, 1e6)?;
            if let Fulcrum::At(x, y) = key.fulcrum {
                [x, y].into_iter().try_for_each(|share| within("fulcrum", share, -100.0, 100.0))?;
            }
        }
        if let Some(spring) = self.follow_through {
            within("frequency", spring.frequency, 0.1, 30.0)?;
            within("damping", spring.damping, 0.0, 10.0)?;
            within("settle", spring.settle, 0.001, Instrument::LONGEST)?;
        }
        within("laps", self.cycle.and_then(|cycle| cycle.laps).unwrap_or(1).into(), 1.0, 1000.0)?;
        within("physical", self.physical, 0.0, 1.0)?;
        within("duration", self.seconds(), 0.001, Instrument::LONGEST)
    }
}
