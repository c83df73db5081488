//! What is kept of an episode when its frames are forgotten.

use std::collections::BTreeMap;

use super::Subject;
use super::launch::Momentum;
use super::plan::Episode;
use crate::{Pose, World};

/// How far a body is from its start. It is exactly zero there, so a film that is played backwards ends on the layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offset([f32; 3]);

impl From<Pose> for Offset {
    fn from(pose: Pose) -> Self {
        Self([pose.position.x, pose.position.y, pose.angle].map(|value| value as f32))
    }
}

impl From<Offset> for Pose {
    fn from(Offset([x, y, angle]): Offset) -> Self {
        Self::new(x.into(), y.into(), angle.into())
    }
}

/// Steps write here as they pass, and write the same again when they are replayed.
#[derive(Clone)]
pub struct Ledger {
    /// For each slot: its subject's own pose as its span began, and what stays on the slide afterwards.
    pub starts: Vec<Pose>,
    pub ends: Vec<Option<Offset>>,
    /// The speed of each subject whose run ended with this step.
    pub momenta: BTreeMap<(usize, Subject), Momentum>,
    /// The world, emptied, once the episode is over. The next episode goes on with it.
    pub world: Option<World>,
}

impl Ledger {
    pub fn new(episode: &Episode) -> Self {
        let slots = episode.slots.len();
        Self { starts: vec![Pose::default(); slots], ends: vec![None; slots], momenta: BTreeMap::new(), world: None }
    }

    pub fn end(&self, slot: usize) -> Option<Pose> {
        Some(self.starts[slot] + self.ends[slot]?.into())
    }
}
