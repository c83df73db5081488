//! Slide transitions, and the wipes that they share with effects.

use crate::Ticks;

#[derive(Clone, Debug, PartialEq)]
pub struct Transition {
    pub duration: Ticks,
}

/// A growing mask, by its SMIL names, such as `barWipe` and `leftToRight`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wipe {
    pub kind: String,
    pub subtype: String,
    pub reverse: bool,
}
