//! Runs episodes on demand, and keeps as much of them as fits.

use std::sync::Arc;

use super::cast::{Cast, Context};
use super::ledger::{Ledger, Offset};
use super::plan::Plan;
use super::{Scenery, Touch};
use crate::{Pose, Recorder, World};

/// Bytes of poses for one episode, and as many again for all the others: 16 seconds of 5,000 bodies.
const BUDGET: usize = 128 << 20;

type Frame = Arc<[Option<Offset>]>;

#[derive(Default)]
pub struct Memory {
    /// Of the episodes that have been begun. All but the last are over.
    ledgers: Vec<Ledger>,
    recorders: Vec<Option<Recorder<Cast, Option<Offset>>>>,
    touches: Vec<Touch>,
}

impl Memory {
    pub fn inherit(&mut self, earlier: &Self, episodes: usize) {
        self.ledgers = earlier.ledgers.iter().take(episodes).filter(|ledger| ledger.world.is_some()).cloned().collect();
        self.recorders = self.ledgers.iter().map(|_| None).collect();
        self.touches.clone_from(&earlier.touches);
    }

    /// Forgets whatever was simulated ahead of the touch.
    pub fn touch(&mut self, touch: Touch, plan: &Plan) {
        let time = self.touches.last().map_or(touch.time, |last| last.time.max(touch.time));
        self.touches.push(Touch { time, ..touch });
        let index = plan.episodes.partition_point(|episode| episode.end() <= time);
        self.ledgers.truncate(index + 1);
        self.recorders.truncate(index + 1);
        if let Some(ledger) = self.ledgers.get_mut(index) {
            let episode = &plan.episodes[index];
            // It first acts in the step that begins after it.
            let changed = episode.position(time) as usize + 2;
            if changed <= episode.steps {
                ledger.world = None;
            }
            if let Some(recorder) = &mut self.recorders[index] {
                recorder.forget_from(changed);
            }
        }
    }

    pub fn frame(&mut self, index: usize, step: usize, plan: &Plan, scenery: &dyn Scenery) -> Frame {
        let (recorder, mut context) = self.open(index, plan, scenery);
        recorder.frame(step, |cast, step| cast.advance(step, &mut context))
    }

    pub fn cast<'a>(&'a mut self, index: usize, step: usize, plan: &'a Plan, scenery: &'a dyn Scenery) -> &'a Cast {
        let (recorder, mut context) = self.open(index, plan, scenery);
        recorder.state(step, |cast, step| cast.advance(step, &mut context))
    }

    /// A slot's pose at a step and its fraction.
    pub fn pose(
        &mut self,
        index: usize,
        slot: usize,
        position: f64,
        plan: &Plan,
        scenery: &dyn Scenery,
    ) -> Option<Pose> {
        let [before, after] = [position.floor(), position.ceil()]
            .map(|step| self.frame(index, step as usize, plan, scenery)[slot].map(Pose::from));
        let (before, after) = (before?, after?);
        Some(self.ledgers[index].starts[slot] + (before + (after - before) * position.fract()))
    }

    /// What an episode that is over has left in a slot. It needs no frames, which may have been forgotten.
    pub fn outcome(&self, index: usize, slot: usize) -> Option<Pose> {
        self.is_over(index).then(|| self.ledgers[index].end(slot))?
    }

    fn is_over(&self, index: usize) -> bool {
        self.ledgers.get(index).is_some_and(|ledger| ledger.world.is_some())
    }

    /// Gets an episode ready to be stepped, after playing those before it to their ends.
    fn open<'a>(
        &'a mut self,
        index: usize,
        plan: &'a Plan,
        scenery: &'a dyn Scenery,
    ) -> (&'a mut Recorder<Cast, Option<Offset>>, Context<'a>) {
        for earlier in self.ledgers.len().saturating_sub(1)..index {
            if !self.is_over(earlier) {
                self.frame(earlier, plan.episodes[earlier].steps, plan, scenery);
            }
        }
        let episode = &plan.episodes[index];
        if self.ledgers.len() == index {
            self.ledgers.push(Ledger::new(episode));
            self.recorders.push(None);
        }
        if self.recorders[index].is_none()
            && self.recorders.iter().flatten().map(Recorder::bytes).sum::<usize>() > BUDGET
        {
            self.recorders.fill_with(|| None);
        }
        let (earlier, rest) = self.ledgers.split_at_mut(index);
        let recorder = self.recorders[index].get_or_insert_with(|| {
            let script = &plan.script;
            let first_world = || World::new(script.size, script.gravity, script.open_edges);
            let world = earlier.last().and_then(|ledger| ledger.world.clone()).unwrap_or_else(first_world);
            Recorder::new(Cast::new(world, episode), BUDGET)
        });
        (recorder, Context { plan, episode, scenery, touches: &self.touches, earlier, ledger: &mut rest[0] })
    }
}
