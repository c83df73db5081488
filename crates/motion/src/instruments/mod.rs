//! Solves the motion between the poses that an author sets.
//!
//! A [`Film`] is worked out from the instrument and from the pose that its target has as it starts. Nothing is stored,
//! so no edit can leave it stale.

mod durations;
mod flight;
mod keyed;
mod mass;
mod smooth;
mod spline;
mod spring;
mod stance;
mod tools;

use kinedeck_model::instrument::{Instrument, Keys};
use kinedeck_picture::kurbo::{ParamCurveNearest, Point};

pub use self::durations::{depends_on_layout, durations};
use self::flight::{Drop, Flight};
use self::keyed::Keyed;
pub use self::mass::Mass;
pub use self::stance::Stance;
use self::stance::{ANGLE, BLUE, GREEN, HEIGHT, OPACITY, RED, WIDTH, X, Y};
pub use self::tools::{Toward, retime, set_key, tween};
use crate::cast::{Cast, Figure};
use crate::clock::Progress;
use crate::quantity::{Channel, Quantity, number};
use crate::sampler::Moment;
use crate::score::ActorId;

/// Points. This near to an outline, a corner rests on it.
const CONTACT: f64 = 1.0;

#[derive(Clone)]
pub enum Film {
    Keyed(Box<Keyed>),
    Throw(Flight),
    Bounce(Drop),
}

/// What an instrument is solved for.
struct Setting<'a> {
    cast: &'a Cast,
    figure: &'a Figure,
    /// As earlier effects left it.
    start: Stance,
    seconds: f64,
    /// Points a second squared, downwards.
    gravity: f64,
}

impl Film {
    /// `before` is the slide as the instrument finds it.
    pub fn solve(instrument: &Instrument, seconds: f64, before: Moment, actor: ActorId, figure: &Figure) -> Self {
        let setting = Setting::new(seconds, before, actor, figure);
        match instrument {
            Instrument::Keys(keys) => Self::Keyed(Box::new(Keyed::new(&keys.fitted(seconds), &setting))),
            Instrument::Throw(throw) => Self::Throw(Flight::of(throw, &setting)),
            Instrument::Bounce(bounce) => Self::Bounce(Drop::new(bounce, &setting)),
        }
    }

    pub fn stance(&self, progress: Progress) -> Stance {
        let share = progress.share.clamp(0.0, 1.0);
        match self {
            Self::Keyed(keyed) => keyed.at(share, progress.repeats),
            Self::Throw(flight) => flight.at(share),
            Self::Bounce(drop) => drop.at(share),
        }
    }

    /// `frame` is the target's as authored, and `slide` the slide's size.
    pub fn value(&self, channel: Channel, progress: Progress, frame: [f64; 4], slide: (f64, f64)) -> Quantity {
        let stance = self.stance(progress);
        number(match channel {
            Channel::X => stance[X] / slide.0,
            Channel::Y => stance[Y] / slide.1,
            Channel::Rotation => stance[ANGLE],
            Channel::Width => stance[WIDTH] * frame[2],
            Channel::Height => stance[HEIGHT] * frame[3],
            Channel::Opacity => stance[OPACITY],
            _ => return [stance[RED], stance[GREEN], stance[BLUE], 1.0],
        })
    }
}

/// What an instrument sets. It leaves the rest to other effects.
pub fn channels(instrument: &Instrument) -> Vec<Channel> {
    let (moves, turns, scales, fades, colors) = match instrument {
        Instrument::Keys(Keys { keys, .. }) => (
            keys.iter().any(|key| key.center.is_some() || keyed::forced_fulcrum(key).is_some() || key.airborne),
            keys.iter().any(|key| key.angle.is_some()),
            keys.iter().any(|key| key.scale.is_some()),
            keys.iter().any(|key| key.opacity.is_some()),
            keys.iter().any(|key| key.color.is_some()),
        ),
        Instrument::Throw(throw) => (true, throw.turns != 0, throw.scale.is_some(), false, false),
        Instrument::Bounce(_) => (true, false, false, false, false),
    };
    let all = [
        (moves, Channel::X),
        (moves, Channel::Y),
        (turns, Channel::Rotation),
        (scales, Channel::Width),
        (scales, Channel::Height),
        (fades, Channel::Opacity),
        (colors, Channel::FillColor),
    ];
    all.into_iter().filter_map(|(is_set, channel)| is_set.then_some(channel)).collect()
}

pub fn stance_of(moment: Moment, actor: ActorId, figure: &Figure) -> Stance {
    let (slide, frame) = (moment.sampler.cast.stage.size, moment.sampler.frame(figure));
    let value = |channel| moment.value_or_authored(actor, figure, channel);
    let [x, y, width, height] = Channel::FRAME.map(|channel| value(channel)[0]);
    let ([angle, ..], [opacity, ..]) = (value(Channel::Rotation), value(Channel::Opacity));
    let [red, green, blue, _] = value(Channel::FillColor);
    [x * slide.width, y * slide.height, angle, width / frame[2], height / frame[3], opacity, red, green, blue]
}

impl<'a> Setting<'a> {
    fn new(seconds: f64, before: Moment<'a>, actor: ActorId, figure: &'a Figure) -> Self {
        let (cast, start) = (&*before.sampler.cast, stance_of(before, actor, figure));
        let gravity = cast.stage.slide.physics.gravity_on(cast.stage.size.max_side(), cast.score.has_impress_physics());
        Self { cast, figure, start, seconds, gravity }
    }

    /// Whether a point rests on the slide's floor, or on another shape as authored.
    fn is_supported(&self, point: Point) -> bool {
        let others = self.cast.stage.shapes.iter().filter(|shape| shape.shape.id != self.figure.shape.shape.id);
        let mut edges = others.flat_map(|shape| shape.outline.segments());
        (point.y - self.cast.stage.size.height).abs() <= CONTACT
            || edges.any(|edge| edge.nearest(point, 0.01).distance_sq <= CONTACT * CONTACT)
    }
}
