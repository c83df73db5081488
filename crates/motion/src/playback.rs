//! One visit to a slide, driven by cues. Times count from the end of its transition.

use std::sync::{Arc, OnceLock};

use kinedeck_layout::Stage;
use kinedeck_model::{ShapeId, Ticks};
use kinedeck_picture::Sheet;
use kinedeck_picture::kurbo::Point;

use crate::cast::Cast;
use crate::performance::{Performance, ShapePose};
use crate::physics::Physics;
use crate::rig::Readings;
use crate::sampler::Moment;
use crate::score::{Gesture, Score};
use crate::timeline::Timeline;

/// Something that the presenter does on a slide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// Finishes the effects that run, and starts the next click's.
    Next,
    /// Goes back to the rest before the last click. What triggers did is forgotten.
    Previous,
    /// Only finishes the effects that run.
    Finish,
    Gesture(Gesture, ShapeId),
    /// The pointer is down at this point on the slide, and drags the free body that it came down on. `None` lets go.
    Touch(Option<(f64, f64)>),
}

pub struct Playback {
    cast: Arc<Cast>,
    /// Going back starts a new one. Never empty.
    takes: Vec<Take>,
}

struct Take {
    timeline: Timeline,
    performance: OnceLock<Performance>,
    /// What was simulated before the last cue, and until when that still holds, in the slide's time.
    simulated: Option<(Physics, Ticks)>,
}

impl Take {
    fn new(timeline: Timeline) -> Self {
        Self { timeline, performance: OnceLock::new(), simulated: None }
    }
}

impl Playback {
    pub fn new(stage: Arc<Stage>, score: Arc<Score>) -> Self {
        Self::of(Arc::new(Cast::new(stage, score)))
    }

    pub fn of(cast: Arc<Cast>) -> Self {
        let take = Take::new(Timeline::new(cast.score.clone(), Ticks::ZERO));
        Self { cast, takes: vec![take] }
    }

    pub fn cast(&self) -> &Arc<Cast> {
        &self.cast
    }

    /// As the last cue left it.
    pub fn timeline(&self) -> &Timeline {
        &self.takes[self.takes.len() - 1].timeline
    }

    /// Cues come in order of time.
    pub fn cue(&mut self, time: Ticks, cue: Cue) {
        if let Cue::Touch(point) = cue {
            let (performance, time) = self.performance(time);
            performance.physics.iter().for_each(|physics| physics.touch(time, point.map(Point::from)));
            return;
        }
        if cue == Cue::Previous {
            self.takes.push(Take::new(self.timeline().clone()));
        }
        if let Some(take) = self.takes.last_mut() {
            if let Some(physics) = take.performance.take().and_then(|performance| performance.physics) {
                take.simulated = Some((physics, take.timeline.slide_time(time)));
            }
            take.timeline.cue(time, cue);
        }
    }

    /// With the slide's own time. `None` if no physics effect plays.
    pub fn physics(&self, time: Ticks) -> Option<(&Physics, Ticks)> {
        let (performance, time) = self.performance(time);
        Some((performance.physics.as_ref()?, time))
    }

    pub fn at<T>(&self, time: Ticks, read: impl FnOnce(Moment) -> T) -> T {
        let (performance, time) = self.performance(time);
        performance.at(time, read)
    }

    /// Before 0, it is the slide as it enters.
    pub fn sheet(&self, time: Ticks) -> Arc<Sheet> {
        let (performance, time) = self.performance(time);
        Arc::new(performance.sheet(time))
    }

    pub fn poses(&self, time: Ticks) -> Vec<ShapePose> {
        let (performance, time) = self.performance(time);
        performance.poses(time)
    }

    pub fn readings(&self, time: Ticks) -> Option<Readings> {
        let (performance, time) = self.performance(time);
        performance.readings(time)
    }

    pub fn still_until(&self, time: Ticks) -> Ticks {
        let (take, (performance, slide_time)) = (self.take(time), self.performance(time));
        let until = self.takes[take].timeline.show_time(performance.still_until(slide_time)).max(time);
        self.takes.get(take + 1).map_or(until, |next| until.min(next.timeline.start()))
    }

    fn take(&self, time: Ticks) -> usize {
        self.takes.partition_point(|take| take.timeline.start() <= time).saturating_sub(1)
    }

    /// With the slide's own time.
    fn performance(&self, time: Ticks) -> (&Performance, Ticks) {
        let Take { timeline, performance, simulated } = &self.takes[self.take(time)];
        let performance = performance.get_or_init(|| {
            let performance = Performance::new(self.cast.clone(), timeline.plays());
            if let (Some(physics), Some((earlier, until))) = (&performance.physics, simulated) {
                physics.inherit(earlier, *until);
            }
            performance
        });
        (performance, timeline.slide_time(time.min(Ticks::MAX - Ticks(1))).min(Ticks::MAX - Ticks(1)))
    }
}
