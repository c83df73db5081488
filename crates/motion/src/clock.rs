//! One node's own time: repeats, reversal, speed and easing.

use std::f64::consts::TAU;

use kinedeck_model::Ticks;
use kinedeck_model::timing::{Span, Timing};

/// No node is shorter than this.
pub const INSTANT: Ticks = Ticks::from_millis(1);
pub const MOST_LENGTH: Ticks = Ticks::from_millis(3_600_000);
/// Finite lengths stop here, so that none is taken for an endless one.
const FAR: Ticks = Ticks(i64::MAX / 4);
/// Swings in the bounce at the end of an effect, and how fast they die away.
const BOUNCE_SWINGS: f64 = 2.0;
const BOUNCE_DECAY: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// 0 to 1 through one pass; a little over 1 while it bounces.
    pub share: f64,
    /// Whole repeats that came before.
    pub repeats: f64,
}

#[derive(Clone, Debug)]
pub struct Clock {
    /// One pass forwards, at a speed of 1. `Ticks::MAX` is indefinite, here and in `played`.
    pub pass: Ticks,
    count: Option<f64>,
    repeat_duration: Option<Ticks>,
    /// All repeats, at a speed of 1.
    played: Ticks,
    speed: f64,
    auto_reverse: bool,
    /// Shares of a pass spent speeding up and slowing down.
    pub easing: (f64, f64),
    filter: Vec<(f64, f64)>,
    bounce: f64,
}

impl Clock {
    /// `implicit` is the length of a pass where `timing` names none.
    pub fn new(timing: &Timing, implicit: Ticks) -> Self {
        let ticks = |span| if let Span::Time(time) = span { time.min(FAR) } else { Ticks::MAX };
        let mut filter = timing.time_filter.clone();
        filter.retain(|(time, share)| time.is_finite() && share.is_finite());
        let rules = Self {
            pass: INSTANT,
            count: timing.repeat_count.filter(|count| *count > 0.0),
            repeat_duration: timing.repeat_duration.map(ticks),
            played: INSTANT,
            speed: timing.speed.filter(|speed| speed.is_normal()).unwrap_or(1.0),
            auto_reverse: timing.auto_reverse,
            easing: (timing.accelerate, timing.decelerate),
            filter,
            bounce: if timing.bounce_end > 0.0 { timing.bounce_end.min(0.99) } else { 0.0 },
        };
        rules.with_pass(timing.duration.map_or(implicit, ticks))
    }

    pub fn plain(pass: Ticks) -> Self {
        Self::new(&Timing::default(), pass)
    }

    pub fn with_pass(&self, pass: Ticks) -> Self {
        let mut clock = Self { pass: pass.max(INSTANT), ..self.clone() };
        let cycle = clock.cycle();
        let is_endless = |count: f64| cycle == Ticks::MAX || count.is_infinite();
        let counted = self.count.map(|count| if is_endless(count) { Ticks::MAX } else { cycle.scaled(count).min(FAR) });
        clock.played = counted.into_iter().chain(self.repeat_duration).min().unwrap_or(cycle).max(INSTANT);
        clock
    }

    /// It ends, but so late that the file must be wrong.
    pub fn is_absurd(&self) -> bool {
        [self.pass, self.length()].iter().any(|length| *length > MOST_LENGTH && *length < Ticks::MAX)
    }

    /// From its start to its end; `Ticks::MAX` if it is endless.
    pub fn length(&self) -> Ticks {
        self.at_speed(self.played)
    }

    /// The same, with an endless node counted for one turn.
    pub fn finite_length(&self) -> Ticks {
        match (self.played, self.pass) {
            (Ticks::MAX, Ticks::MAX) => INSTANT,
            (Ticks::MAX, _) => self.at_speed(self.cycle()),
            _ => self.length(),
        }
    }

    /// One turn, there and back if it reverses.
    pub fn finite_cycle(&self) -> Ticks {
        if self.pass == Ticks::MAX { INSTANT } else { self.at_speed(self.cycle()) }
    }

    /// Whether the time inside it differs from the time around it.
    pub fn bends_time(&self) -> bool {
        self.count.is_some_and(|count| count != 1.0)
            || self.repeat_duration.is_some()
            || self.auto_reverse
            || self.speed != 1.0
            || self.easing != (0.0, 0.0)
            || !self.filter.is_empty()
    }

    /// A node that has `ended` just as a repeat would start stays at the end of the one before.
    pub fn progress(&self, elapsed: Ticks, ended: bool) -> Progress {
        if self.pass == Ticks::MAX {
            return Progress { share: 1.0, repeats: 0.0 };
        }
        let cycle = self.cycle();
        let mut time = if elapsed >= self.length() { self.played } else { elapsed.scaled(self.speed.abs()) };
        let mut at_the_end = ended;
        if self.speed < 0.0 {
            time = if self.played == Ticks::MAX { cycle - Ticks(time.0 % cycle.0) } else { self.played - time };
            at_the_end = true;
        }
        let repeats = (time.0 - i64::from(at_the_end)).max(0) / cycle.0;
        let share = (time.0 - repeats * cycle.0) as f64 / self.pass.0 as f64;
        let share = if share > 1.0 { 2.0 - share } else { share };
        Progress { share: self.bounced(self.filtered(self.eased(share))), repeats: repeats as f64 }
    }

    fn cycle(&self) -> Ticks {
        if self.auto_reverse { self.pass + self.pass } else { self.pass }
    }

    fn at_speed(&self, time: Ticks) -> Ticks {
        if time == Ticks::MAX { time } else { time.scaled(self.speed.abs().recip()).clamp(Ticks(1), FAR) }
    }

    /// The speed is a trapezoid whose area is 1.
    fn eased(&self, time: f64) -> f64 {
        let (rise, fall) = self.easing;
        if !(rise >= 0.0 && fall >= 0.0 && rise + fall <= 1.0 + 1e-9) || time >= 1.0 {
            return time;
        }
        let peak = 1.0 / (1.0 - rise / 2.0 - fall / 2.0);
        if time < rise {
            peak * time * time / (2.0 * rise)
        } else if time <= 1.0 - fall {
            peak * (time - rise / 2.0)
        } else {
            1.0 - peak * (1.0 - time) * (1.0 - time) / (2.0 * fall)
        }
    }

    fn filtered(&self, time: f64) -> f64 {
        let next = self.filter.iter().position(|point| point.0 > time).unwrap_or(self.filter.len());
        match (self.filter[..next].last(), self.filter.get(next)) {
            (Some(from), Some(to)) => from.1 + (to.1 - from.1) * (time - from.0) / (to.0 - from.0),
            (Some(only), None) | (None, Some(only)) => only.1,
            (None, None) => time,
        }
    }

    /// Arrives early, and swings about the end with the speed that it came in at.
    fn bounced(&self, time: f64) -> f64 {
        let arrival = 1.0 - self.bounce;
        if self.bounce == 0.0 || time <= arrival {
            return time / arrival;
        }
        let late = (time - arrival) / self.bounce;
        let reach = (self.bounce / arrival / (TAU * BOUNCE_SWINGS)).min(0.3);
        1.0 + reach * libm::sin(TAU * BOUNCE_SWINGS * late) * libm::exp(-BOUNCE_DECAY * late) * (1.0 - late)
    }
}
