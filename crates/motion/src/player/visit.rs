//! One stay on one slide. Times are the show's.

use std::sync::OnceLock;

use kinedeck_model::Ticks;
use kinedeck_model::transition::Transition;
use kinedeck_picture::Frame;

use super::route::Route;
use crate::entrance::BEFORE_START;
use crate::playback::{Cue, Playback};
use crate::{Entrance, Script};

/// A slide that leaves by itself stays at least this long, so that a looping show cannot spin.
const LEAST_STAY: Ticks = Ticks::from_millis(100);

pub struct Visit {
    pub route: Route,
    pub playback: Playback,
    pub entered: Ticks,
    /// When its transition ends, and its own clock starts.
    pub zero: Ticks,
    pub cues: Vec<(Ticks, Cue)>,
    /// How many of them only brought it to where it was taken up.
    pub skipped: usize,
    /// If it advances by itself: the wait before each click, and before it leaves.
    waits: Option<Vec<Ticks>>,
    transition: Option<Transition>,
    /// The slide before, and when it was left.
    from: Option<(Playback, Ticks)>,
    entrance: OnceLock<Entrance>,
}

impl Visit {
    /// `timed` is how it plays by itself, if it does.
    pub fn new(route: Route, playback: Playback, entered: Ticks, timed: Option<&Script>) -> Self {
        let waits = timed.map(|script| {
            let times = || script.cues.iter().map(|(time, _)| *time);
            let ends = times().chain([script.length.max(LEAST_STAY)]);
            ends.zip([Ticks::ZERO].into_iter().chain(times())).map(|(end, start)| end - start).collect()
        });
        let (cues, entrance) = Default::default();
        Self {
            route,
            playback,
            entered,
            zero: entered,
            cues,
            skipped: 0,
            waits,
            transition: None,
            from: None,
            entrance,
        }
    }

    pub fn with_transition(self, transition: &Transition, from: Option<Self>) -> Self {
        let from = from.map(|visit| (visit.playback, self.entered - visit.zero));
        let zero = self.entered + transition.duration.max(Ticks::ZERO);
        Self { zero, transition: Some(transition.clone()), from, ..self }
    }

    /// Any cue ends the transition.
    pub fn cue(&mut self, time: Ticks, cue: Cue) {
        self.zero = self.zero.min(time);
        self.playback.cue(time - self.zero, cue);
        self.cues.push((time - self.zero, cue));
        if cue == Cue::Finish && time == self.entered {
            self.skipped = self.cues.len();
        }
    }

    /// Makes this many clicks at once, or all that there are, and comes to rest.
    pub fn skip(&mut self, time: Ticks, clicks: usize) {
        while self.clicks() < clicks && self.rest().1 {
            self.cue(time, Cue::Next);
        }
        self.cue(time, Cue::Finish);
    }

    /// On the slide's clock.
    pub fn local(&self, time: Ticks) -> Ticks {
        (time - self.zero).max(BEFORE_START)
    }

    pub fn clicks(&self) -> usize {
        self.playback.timeline().clicks()
    }

    /// When its effects end, and whether a click would then start more.
    pub fn rest(&self) -> (Ticks, bool) {
        let mut timeline = self.playback.timeline().clone();
        (self.zero + timeline.rest(), timeline.awaits_click())
    }

    /// When it next clicks or leaves by itself.
    pub fn next_advance(&self) -> Option<Ticks> {
        let waits = self.waits.as_ref()?;
        let last_step = self.cues.iter().rfind(|(_, cue)| matches!(cue, Cue::Next | Cue::Previous));
        let since = last_step.map_or(Ticks::ZERO, |(time, _)| *time);
        Some(self.zero + since + *waits.get(self.clicks()).or(waits.last())?)
    }

    pub fn frame(&self, time: Ticks) -> Frame {
        if time >= self.zero {
            return Frame::Sheet(self.playback.sheet(self.local(time)));
        }
        let from = self.from.as_ref().map(|(playback, left)| (playback, *left));
        let entrance = self.entrance.get_or_init(|| Entrance::new(self.transition.as_ref(), from, &self.playback));
        entrance.frame((time - self.entered).seconds() / (self.zero - self.entered).seconds())
    }

    pub fn still_until(&self, time: Ticks) -> Ticks {
        if time < self.zero { time } else { self.zero + self.playback.still_until(self.local(time)) }
    }

    /// What was done on it, had it been left at `time`.
    pub fn script(&self, time: Ticks) -> Script {
        Script { cues: self.cues.clone(), length: (time - self.zero).max(Ticks::ZERO) }
    }
}
