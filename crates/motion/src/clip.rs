use std::sync::Arc;

use kinedeck_layout::Stage;
use kinedeck_model::transition::Transition;
use kinedeck_model::{Deck, ShapeId, Slide, Ticks, Warning};
use kinedeck_picture::kurbo::Point;
use kinedeck_picture::{Frame, Sheet};

/// How a video clicks through the slides.
#[derive(Clone, Debug, PartialEq)]
pub struct Pacing {
    /// The least time that a slide without timing of its own stays up.
    pub hold: Ticks,
    /// Rest before each click, and after the last effect. Spare hold time lengthens these evenly.
    pub click_pause: Ticks,
    /// Ignores auto-advance and recorded click times.
    pub ignore_timings: bool,
    /// For slides that have none.
    pub transition: Option<Transition>,
}

impl Default for Pacing {
    fn default() -> Self {
        let (hold, click_pause) = (Ticks::from_millis(5000), Ticks::from_millis(1000));
        Self { hold, click_pause, ignore_timings: false, transition: None }
    }
}

/// When things happen on a paced slide.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pace {
    pub transition: Ticks,
    /// From the end of the transition, as is `length`.
    pub clicks: Vec<Ticks>,
    pub length: Ticks,
    /// How many effects an author would count.
    pub effects: usize,
}

/// Where a shape is at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapePose {
    pub shape: ShapeId,
    /// In points.
    pub center: Point,
    /// Degrees clockwise, the authored angle included.
    pub angle: f64,
    /// 0 when hidden.
    pub opacity: f64,
}

/// One slide as a video plays it. Times count from the end of its transition.
pub struct Clip {
    stage: Arc<Stage>,
    pace: Pace,
}

impl Clip {
    /// Folds the deck's own show settings into `pacing`.
    pub fn new(_deck: &Deck, stage: Arc<Stage>, pacing: &Pacing) -> Self {
        Self { stage, pace: Pace { length: pacing.hold, ..Pace::default() } }
    }

    /// The same as [`Clip::pace`], without the cost of layout.
    pub fn pace_of(_deck: &Deck, _slide: &Slide, pacing: &Pacing) -> Pace {
        Pace { length: pacing.hold, ..Pace::default() }
    }

    pub fn pace(&self) -> &Pace {
        &self.pace
    }

    pub fn stage(&self) -> &Arc<Stage> {
        &self.stage
    }

    /// Effects that cannot be played.
    pub fn warnings(&self) -> Vec<Warning> {
        Vec::new()
    }

    pub fn sheet(&self, _time: Ticks) -> Arc<Sheet> {
        Arc::new(self.stage.sheet())
    }

    /// The sheet is the same from `time` until just before the result. `time` itself while anything moves.
    pub fn still_until(&self, _time: Ticks) -> Ticks {
        Ticks::MAX
    }

    /// The slide at rest before the first click, and after each.
    pub fn steps(&self) -> Vec<Arc<Sheet>> {
        vec![self.sheet(Ticks::ZERO)]
    }

    /// Every shape, members of groups included, back to front.
    pub fn poses(&self, _time: Ticks) -> Vec<ShapePose> {
        Vec::new()
    }

    /// The transition into this slide, from the end of `previous` or else from black.
    pub fn entrance(&self, _previous: Option<&Clip>) -> Entrance {
        Entrance { to: self.sheet(Ticks::ZERO) }
    }
}

pub struct Entrance {
    to: Arc<Sheet>,
}

impl Entrance {
    /// `progress` is 0 to 1.
    pub fn frame(&self, _progress: f64) -> Frame {
        Frame::Sheet(self.to.clone())
    }
}
