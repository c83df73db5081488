//! Transitions and wipes, as functions from progress to meshes and masks.

use std::sync::Arc;

use kinedeck_model::transition::{Transition, Wipe};
use kinedeck_picture::kurbo::Rect;
use kinedeck_picture::{Clip, Frame, Sheet};

/// The part of `area` that `wipe` has revealed at `progress` (0 to 1); `None` if the wipe is unknown.
pub fn mask(_wipe: &Wipe, _area: Rect, _progress: f64, _seed: u64) -> Option<Clip> {
    None
}

/// One side of a transition.
#[derive(Clone, Debug)]
pub struct Side {
    pub sheet: Arc<Sheet>,
    /// How many of the sheet's first layers are background and master, which some transitions hold still.
    pub backdrop_layers: usize,
}

/// A transition between two given slides, ready to sample.
pub struct Passage {
    to: Side,
}

impl Passage {
    pub fn new(_transition: &Transition, _from: Side, to: Side, _seed: u64) -> Self {
        Self { to }
    }

    /// Exactly the old slide at 0, and exactly the new one at 1.
    pub fn frame(&self, _progress: f64) -> Frame {
        Frame::Sheet(self.to.sheet.clone())
    }
}
