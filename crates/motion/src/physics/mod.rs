//! Joins the simulation to the schedule and the sampler. To the sampler, a physics effect is a film of poses.

mod colliders;
mod rehearsal;
mod rest;
mod scenery;
mod script;

use kinedeck_model::{Limit, Limits, Ticks, Warning};
use kinedeck_physics::{Inspection, Simulation, Subject, Touch};
use kinedeck_picture::Layer;
use kinedeck_picture::kurbo::{Affine, Point};

pub use self::colliders::{Collider, World, colliders};
pub use self::rehearsal::{Place, Played, PlayedKind, Rehearsal, TextPiece};
pub use self::rest::{needs_settling, settle};
use self::scenery::Scenery;
use crate::cast::Cast;
use crate::sampler::{BodyPose, Sampler};
use crate::score::{ActorId, Change};

/// Traces the forms of a slide that has physics effects, which is the slow part of starting one.
pub fn prepare(cast: &Cast) {
    if cast.score.leaves.iter().any(|step| matches!(*step.change, Change::Physics(_))) {
        let figures = cast.roles.iter().filter_map(|role| cast.figure(role.whole?));
        for picture in figures.flat_map(|figure| &figure.pictures) {
            cast.tracer.form(&[Layer::new(picture.clone())], Affine::IDENTITY);
        }
    }
}

pub struct Physics {
    simulation: Simulation,
    scenery: Scenery,
}

impl Physics {
    /// `None` if no physics effect plays. Nothing is simulated until a pose is asked for.
    pub fn new(sampler: &Sampler) -> Option<Self> {
        let plays = 0..sampler.plays.len();
        let runs: Vec<_> = plays.filter(|play| matches!(*sampler.step(*play).change, Change::Physics(_))).collect();
        (!runs.is_empty()).then(|| Self::of(sampler, runs))
    }

    fn of(sampler: &Sampler, runs: Vec<usize>) -> Self {
        Self { simulation: Simulation::new(script::script(sampler, &runs)), scenery: Scenery::new(sampler, runs) }
    }

    /// Takes over what `earlier` has simulated. The two schedules agree until `time`.
    pub fn inherit(&self, earlier: &Self, time: Ticks) {
        self.simulation.inherit(&earlier.simulation, time);
    }

    /// At `time` on the slide, the play shows this `moment` of its film.
    pub fn pose(&self, play: usize, actor: ActorId, moment: Ticks, time: Ticks) -> Option<BodyPose> {
        let run = self.scenery.run(play).filter(|run| !self.simulation.has_given_way(*run, Subject(actor), time))?;
        self.simulation.pose(run, Subject(actor), moment, &self.scenery).map(BodyPose::from)
    }

    /// The speaker's pointer is down at `point`, or has come up.
    pub fn touch(&self, time: Ticks, point: Option<Point>) {
        self.simulation.touch(Touch { time, point });
    }

    pub fn can_grasp(&self, time: Ticks, point: Point) -> bool {
        self.simulation.can_grasp(point, time, &self.scenery)
    }

    fn inspect(&self, time: Ticks) -> Option<Inspection> {
        self.simulation.inspect(time, &self.scenery)
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let script = self.simulation.script();
        let limits = Limits { physics_steps: script.most_steps as u64, ..Limits::default() };
        let capped = self.simulation.is_capped().then(|| limits.refusal(Limit::PHYSICS_STEPS, "its physics").into());
        let endless = script.runs.iter().any(|run| run.duration == Ticks::ZERO && run.end == Ticks::MAX);
        let endless =
            endless.then(|| Warning::dropped("broken-effect", "a physics effect has no duration, and is left out"));
        capped.into_iter().chain(endless).collect()
    }
}
