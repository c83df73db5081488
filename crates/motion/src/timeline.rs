//! One run through a slide's effects, and how the show's clock maps to the slide's.
//!
//! In the slide's time every group plays to its end. An early click only moves the slide's clock ahead, so a
//! skipped effect leaves exactly what a played one does.

use std::sync::Arc;

use kinedeck_model::Ticks;

use crate::playback::Cue;
use crate::schedule::{Play, Scheduler};
use crate::score::{Score, Signal};

/// Arguments are in the show's time, and never go back.
#[derive(Clone)]
pub struct Timeline {
    score: Arc<Score>,
    scheduler: Scheduler,
    /// From each of these moments on, how far the slide's clock is ahead. Never empty.
    leads: Vec<(Ticks, Ticks)>,
    clicks: usize,
}

impl Timeline {
    /// The slide's clock starts at `start`.
    pub fn new(score: Arc<Score>, start: Ticks) -> Self {
        Self { scheduler: Scheduler::new(&score, 0), score, leads: vec![(start, -start)], clicks: 0 }
    }

    /// With every click made and then every trigger fired, each once the slide is at rest.
    pub fn rehearsed(score: Arc<Score>) -> Self {
        let mut timeline = Self::new(score.clone(), Ticks::ZERO);
        for (signal, listeners) in &score.listeners {
            let cue = match *signal {
                Signal::Next => Cue::Next,
                Signal::Gesture(gesture, shape) => Cue::Gesture(gesture, shape),
                Signal::Begin(_) | Signal::End(_) => continue,
            };
            for _ in listeners {
                let time = timeline.rest() + Ticks::from_millis(1000);
                timeline.cue(time, cue);
            }
        }
        timeline
    }

    pub fn start(&self) -> Ticks {
        self.leads[0].0
    }

    /// How many groups clicks have started.
    pub fn clicks(&self) -> usize {
        self.clicks
    }

    pub fn slide_time(&self, time: Ticks) -> Ticks {
        time + self.leads[self.leads.partition_point(|lead| lead.0 <= time).saturating_sub(1)].1
    }

    /// When the slide's clock reaches or passes `slide_time`.
    pub fn show_time(&self, slide_time: Ticks) -> Ticks {
        let lead = self.leads.partition_point(|(since, lead)| *since + *lead <= slide_time).saturating_sub(1);
        let reached = if slide_time == Ticks::MAX { slide_time } else { slide_time - self.leads[lead].1 };
        self.leads.get(lead + 1).map_or(reached, |next| reached.min(next.0))
    }

    /// Waits for the effects to end, and returns when they do.
    pub fn rest(&mut self) -> Ticks {
        self.scheduler.settle(&self.score);
        self.show_time(self.scheduler.now())
    }

    /// Whether a click would start a group, once what runs now has ended. Call [`Self::rest`] first.
    pub fn awaits_click(&self) -> bool {
        self.clicks < self.score.listeners(Signal::Next).len() && self.scheduler.awaits(&self.score, Signal::Next)
    }

    pub fn cue(&mut self, time: Ticks, cue: Cue) {
        match cue {
            Cue::Next => self.next(time),
            Cue::Finish => self.finish(time),
            Cue::Touch(_) => {}
            Cue::Previous => {
                let clicks = self.clicks.saturating_sub(1);
                *self = Self::new(self.score.clone(), time);
                (0..clicks).for_each(|_| self.next(time));
                self.finish(time);
            }
            Cue::Gesture(gesture, shape) => {
                self.scheduler.run_until(&self.score, self.slide_time(time));
                self.scheduler.signal(&self.score, Signal::Gesture(gesture, shape));
            }
        }
    }

    /// Jumps to the end of the effects that run. Endless ones go on.
    fn finish(&mut self, time: Ticks) {
        let now = self.slide_time(time);
        self.scheduler.run_until(&self.score, now);
        self.scheduler.settle(&self.score);
        if self.scheduler.now() > now {
            self.leads.push((time, self.scheduler.now() - time));
        }
    }

    fn next(&mut self, time: Ticks) {
        self.finish(time);
        self.clicks += usize::from(self.awaits_click());
        self.scheduler.signal(&self.score, Signal::Next);
    }

    /// All that plays if the presenter does nothing more, in the slide's time.
    pub fn plays(&self) -> Vec<Play> {
        self.played_out().plays(&self.score)
    }

    /// When all of that has played, triggered effects included and endless ones for one turn.
    pub fn played_once(&self) -> Ticks {
        self.show_time(self.played_out().played_once(&self.score))
    }

    pub fn played_out(&self) -> Scheduler {
        let mut scheduler = self.scheduler.clone();
        scheduler.run_until(&self.score, Ticks::MAX);
        scheduler
    }
}
