//! A slide's physics as a function of time.
//!
//! The five rules, and where each is kept:
//! 1. Only [`World`] and its bodies call the engine.
//! 2. The first effect makes the world (`Memory::open`), and fills it with every foreground shape (`Cast::fill`).
//! 3. The world lasts to the end of the slide. Its bodies last for one `Episode`.
//! 4. Exactly one effect steps it (`Episode::stepper`).
//! 5. Ordinary effects reach it through a `Queue` that is drained before each step.

mod actor;
mod cast;
mod hand;
mod launch;
mod ledger;
mod memory;
mod plan;
mod queue;
mod script;
mod view;

use std::sync::{Mutex, MutexGuard, PoisonError};

use kinedeck_model::Ticks;
use kinedeck_picture::kurbo::Point;

pub use plan::STEP;
pub use script::{Ink, Outcomes, Placement, Run, Scenery, Script, Subject, Tie, Touch};

use crate::{Form, Pose, State};
use hand::Hand;
use memory::Memory;
use plan::Plan;

/// Points or degrees. A body that stays this near to one pose for [`RESTING_STEPS`] is at rest.
const RESTING_DRIFT: f64 = 0.25;
const RESTING_STEPS: usize = 25;

/// Simulates as far as it is asked about, and remembers. Answers do not depend on what was asked before.
///
/// Every call must be given the same [`Scenery`].
pub struct Simulation {
    plan: Plan,
    memory: Mutex<Memory>,
}

/// The world at one step.
#[derive(Clone, Debug)]
pub struct Inspection {
    /// Since the world was made.
    pub steps: u64,
    /// The run that takes the next step.
    pub stepper: Option<usize>,
    pub bodies: Vec<InspectedBody>,
}

#[derive(Clone, Debug)]
pub struct InspectedBody {
    pub subject: Subject,
    pub state: State,
    pub is_solid: bool,
    /// About the subject's centre, which `pose` puts on the slide.
    pub form: Form,
    pub pose: Pose,
    pub velocity: Pose,
}

impl Simulation {
    pub fn new(script: Script) -> Self {
        Self { plan: Plan::new(script), memory: Mutex::default() }
    }

    pub fn script(&self) -> &Script {
        &self.plan.script
    }

    /// Whether effects are cut short by [`Script::most_steps`].
    pub fn is_capped(&self) -> bool {
        self.plan.is_capped
    }

    /// Takes over what `earlier` has worked out, where the two differ only from `time` on, as they do after a click.
    pub fn inherit(&self, earlier: &Self, time: Ticks) {
        let episodes = self.plan.episodes.iter().zip(&earlier.plan.episodes);
        let shared = episodes.take_while(|(own, other)| own.end() <= time && own == other).count();
        self.memory().inherit(&earlier.memory(), shared);
    }

    /// Adds to the speaker's drags. Touches come in the order of their times.
    pub fn touch(&self, touch: Touch) {
        if touch.point.is_none_or(Point::is_finite) {
            self.memory().touch(touch, &self.plan);
        }
    }

    /// Whether a touch at `point` would take hold of a body.
    pub fn can_grasp(&self, point: Point, time: Ticks, scenery: &dyn Scenery) -> bool {
        let Some((index, step)) = self.plan.step_at(time) else { return false };
        matches!(Hand::down_at(point, &self.memory().cast(index, step, &self.plan, scenery).world), Hand::Holding(..))
    }

    /// Where a subject is at a `moment` of a run's film, in the terms of [`Placement::own`].
    ///
    /// It may be one of the run's bodies, or a shape that a hit has woken by then.
    pub fn pose(&self, run: usize, subject: Subject, moment: Ticks, scenery: &dyn Scenery) -> Option<Pose> {
        let (index, span) = self.plan.places[run]?;
        let episode = &self.plan.episodes[index];
        let (span, own) = (&episode.spans[span], episode.slot(Some(run), subject));
        let slot = own.or_else(|| episode.slot(None, subject).filter(|_| !self.plan.script.runs[run].is_replayed))?;
        let position = self.plan.position(episode, span, run, moment);
        let is_last = position == if own.is_some() { span.last_shown } else { episode.steps } as f64;
        let mut memory = self.memory();
        let outcome = is_last.then(|| memory.outcome(index, slot)).flatten();
        outcome.or_else(|| memory.pose(index, slot, position, &self.plan, scenery))
    }

    /// Whether a later run has taken the subject from this one by `time`.
    pub fn has_given_way(&self, run: usize, subject: Subject, time: Ticks) -> bool {
        self.plan.usurper(run, subject).is_some_and(|usurper| self.plan.script.runs[usurper].begin <= time)
    }

    /// `None` until the first effect makes the world.
    pub fn inspect(&self, time: Ticks, scenery: &dyn Scenery) -> Option<Inspection> {
        let (index, step) = self.plan.step_at(time)?;
        let (episode, mut memory) = (&self.plan.episodes[index], self.memory());
        let cast = memory.cast(index, step, &self.plan, scenery);
        let bodies = cast.actors.iter().map(|actor| {
            let (subject, body) = (actor.subject, cast.world.body(actor.body));
            let (state, is_solid, form) = (body.state(), body.is_solid(), body.form().clone());
            InspectedBody { subject, state, is_solid, form, pose: body.pose(), velocity: body.velocity() }
        });
        let stepper = episode.stepper(step).and_then(|span| episode.spans[span].run);
        Some(Inspection { steps: cast.world.steps(), stepper, bodies: bodies.collect() })
    }

    /// When these runs, which overlap, have all come to rest or left the slide for good, and with them whatever they
    /// have woken. At the latest, when they end. `None` if none of them is simulated.
    pub fn rest(&self, runs: &[usize], scenery: &dyn Scenery) -> Option<Ticks> {
        let is_named = |span: &plan::Span| span.run.is_some_and(|run| runs.contains(&run));
        let index = self.plan.episodes.iter().position(|episode| episode.spans.iter().any(is_named))?;
        let episode = &self.plan.episodes[index];
        let named = || episode.spans.iter().filter(|span| is_named(span));
        let let_go = |run: &Run| run.begin + run.effect.launch.stagger;
        let all_let_go = named().filter_map(|span| Some(let_go(&self.plan.script.runs[span.run?]))).max()?;
        let last = named().map(|span| span.steps.end).max()?;
        let spans = episode.spans.iter().filter(|span| is_named(span) || span.run.is_none());
        let slots: Vec<_> = spans.flat_map(|span| span.slots.clone()).collect();

        let mut memory = self.memory();
        let mut since = (episode.position(all_let_go).ceil() as usize).min(last);
        let mut resting = memory.frame(index, since, &self.plan, scenery);
        for step in since + 1..=last {
            let frame = memory.frame(index, step, &self.plan, scenery);
            let cast = memory.cast(index, step, &self.plan, scenery);
            let has_moved = |slot: &usize| {
                let [now, then] = [&frame, &resting].map(|frame| frame[*slot].map(Pose::from).unwrap_or_default());
                let is_gone = |role: &cast::Role| cast.world.is_gone(cast.actors[role.actor].body);
                (now - then).size() > RESTING_DRIFT && !cast.roles[*slot].as_ref().is_some_and(is_gone)
            };
            if slots.iter().any(has_moved) {
                (since, resting) = (step, frame);
            } else if step - since >= RESTING_STEPS {
                break;
            }
        }
        Some(episode.time((since + 1).min(last)))
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
