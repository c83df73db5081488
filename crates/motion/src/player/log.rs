//! What the presenter did, and when.

use kinedeck_model::Ticks;
use serde::{Deserialize, Serialize};

/// Places are points on the slide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "input", rename_all = "kebab-case")]
pub enum Input {
    /// Finishes what moves and starts the next click's effects. From rest after the last, it leaves the slide.
    Next,
    /// Back to the rest before the last click, or to the end of the slide before.
    Previous,
    /// Only finishes the transition and the effects that run.
    Finish,
    /// These four pass over effects.
    NextSlide,
    PreviousSlide,
    FirstSlide,
    LastSlide,
    /// By its index in the deck, even if it is hidden.
    GoTo {
        slide: usize,
    },
    /// Fires the trigger or follows the link at this place. Elsewhere it is [`Input::Next`].
    Click {
        x: f64,
        y: f64,
    },
    DoubleClick {
        x: f64,
        y: f64,
    },
    /// The pointer is down here. It holds the free body that it came down on, if any, until [`Input::Drop`].
    Drag {
        x: f64,
        y: f64,
    },
    /// The body flies on with the speed that it has.
    Drop,
    /// The pointer has moved here.
    Point {
        x: f64,
        y: f64,
    },
}

/// With the deck, all that decides what a show looks like at any time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct InputLog {
    /// The index in the deck of the slide that opens the show; by default the first that is shown.
    pub first_slide: Option<usize>,
    pub custom_show: Option<String>,
    /// Turns off auto-advance and recorded click times.
    pub ignore_timings: bool,
    /// In order of time.
    pub inputs: Vec<Logged>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Logged {
    /// Since the show began.
    pub seconds: f64,
    #[serde(flatten)]
    pub input: Input,
}

impl Logged {
    pub fn time(&self) -> Ticks {
        Ticks::from_seconds(self.seconds)
    }
}
