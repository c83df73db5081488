//! The scenery as one step sees it.

use kinedeck_model::Ticks;

use super::ledger::Ledger;
use super::plan::{Plan, STEP};
use super::{Ink, Placement, Scenery, Subject};
use crate::Pose;

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub plan: &'a Plan,
    pub scenery: &'a dyn Scenery,
    /// Of the episodes before this one, and of this one.
    pub earlier: &'a [Ledger],
    pub ledger: &'a Ledger,
    /// How many of this episode's steps are done.
    pub step: usize,
    pub time: Ticks,
}

impl View<'_> {
    fn outcome(&self, run: usize, subject: Subject) -> Option<Pose> {
        let has_given_way = self.plan.usurper(run, subject).is_some_and(|usurper| self.end(usurper, subject).is_some());
        self.end(run, subject).filter(|_| !has_given_way)
    }

    /// A ledger may already hold what later steps wrote into it, which a replayed step must not see.
    fn end(&self, run: usize, subject: Subject) -> Option<Pose> {
        let (index, span) = self.plan.places[run]?;
        let episode = &self.plan.episodes[index];
        let own = episode.slot(Some(run), subject);
        match self.earlier.get(index) {
            Some(ledger) => {
                let woken = || episode.slot(None, subject).filter(|_| !self.plan.script.runs[run].is_replayed);
                ledger.end(own.or_else(woken)?)
            }
            None if index == self.earlier.len() && episode.spans[span].steps.end <= self.step => self.ledger.end(own?),
            None => None,
        }
    }

    pub fn placement(&self, subject: Subject) -> Placement {
        self.scenery.placement(subject, self.time, &|run, subject| self.outcome(run, subject))
    }

    pub fn pose_at(&self, subject: Subject, time: Ticks) -> Pose {
        Self { time, ..*self }.placement(subject).on_slide()
    }

    pub fn ink(&self, subject: Subject, without: &[Subject]) -> Vec<Ink> {
        self.scenery.ink(subject, without, self.time, &|run, subject| self.outcome(run, subject))
    }

    /// What is left of a prop once its parts that have bodies of their own in this step are taken away.
    pub fn unclaimed_ink(&self, prop: Subject) -> Vec<Ink> {
        let time = self.plan.episodes[self.earlier.len()].time(self.step);
        let claims = self.plan.claims(prop).filter(|(times, _)| times.contains(&time));
        let mut claimed: Vec<_> = claims.map(|(_, subject)| *subject).collect();
        claimed.sort_unstable();
        if self.plan.script.lineage(prop).any(|whole| claimed.binary_search(&whole).is_ok()) {
            return Vec::new();
        }
        self.ink(prop, &claimed)
    }

    /// Whether most of the move in the step that ends now falls into a sixteenth of that step.
    pub fn has_jumped(&self, subject: Subject) -> bool {
        let at = |time| (time, self.pose_at(subject, time));
        let distance = |from: (Ticks, Pose), to: (Ticks, Pose)| (to.1.wound_near(from.1.angle) - from.1).size();
        let (mut early, mut late) = (at(self.time - STEP), at(self.time));
        let whole = distance(early, late);
        for _ in 0..4 {
            let middle = at(early.0 + (late.0 - early.0).scaled(0.5));
            let is_early = distance(early, middle) > distance(middle, late);
            (early, late) = if is_early { (early, middle) } else { (middle, late) };
        }
        distance(early, late) >= whole / 2.0
    }
}
