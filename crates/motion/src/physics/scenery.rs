//! Shows the simulation what ordinary effects make of the slide.

use std::collections::BTreeSet;
use std::sync::Arc;

use kinedeck_model::Ticks;
use kinedeck_physics::{Ink, Outcomes, Placement, Pose, Subject};
use kinedeck_picture::{Layer, Picture};

use crate::sampler::{BodyPose, Moment, Sampler};
use crate::score::ActorId;

/// What is fainter than this has faded out, and holds nothing.
const FAINTEST: f64 = 0.02;

pub struct Scenery {
    /// Its own, since a sampler remembers what effects start from, and this one does not see falls under way.
    pub sampler: Sampler,
    /// The play of each run, in order.
    pub runs: Vec<usize>,
    /// By actor: the actors directly within it, and the pictures that none of those holds.
    parts: Vec<(Vec<ActorId>, Vec<Arc<Picture>>)>,
}

impl Scenery {
    pub fn new(sampler: &Sampler, runs: Vec<usize>) -> Self {
        let (cast, actors) = (&sampler.cast, 0..sampler.score().actors.len());
        let mut children = vec![Vec::new(); actors.len()];
        for actor in actors {
            if let Some(parent) = cast.figure(actor).and_then(|figure| figure.enclosing.last()) {
                children[*parent].push(actor);
            }
        }
        let pictures = |actor: &ActorId| cast.figure(*actor).into_iter().flat_map(|figure| &figure.pictures);
        let parts = children.into_iter().enumerate().map(|(actor, children)| {
            let held: BTreeSet<_> = children.iter().flat_map(pictures).map(Arc::as_ptr).collect();
            (children, pictures(&actor).filter(|picture| !held.contains(&Arc::as_ptr(picture))).cloned().collect())
        });
        Self { parts: parts.collect(), sampler: Sampler::new(cast.clone(), sampler.plays.clone()), runs }
    }

    pub fn run(&self, play: usize) -> Option<usize> {
        self.runs.binary_search(&play).ok()
    }

    pub fn add_ink(&self, moment: Moment, actor: ActorId, without: &[Subject], ink: &mut Vec<Ink>) {
        let (children, pictures) = &self.parts[actor];
        if let Some(placement) = moment.placement(actor).filter(|_| !pictures.is_empty()) {
            let (transform, is_shown) =
                (placement.outer * placement.own, placement.visible && placement.opacity > FAINTEST);
            ink.extend(
                pictures.iter().map(|picture| Ink { layer: Layer::placed(picture.clone(), transform), is_shown }),
            );
        }
        for &child in children.iter().filter(|child| without.binary_search(&Subject(**child)).is_err()) {
            self.add_ink(moment, child, without, ink);
        }
    }

    fn at<T>(&self, time: Ticks, outcomes: Outcomes, read: impl FnOnce(Moment) -> T) -> T {
        read(self.sampler.at(time, &|play, actor, _| outcomes(self.run(play)?, Subject(actor)).map(BodyPose::from)))
    }
}

impl kinedeck_physics::Scenery for Scenery {
    fn placement(&self, subject: Subject, time: Ticks, outcomes: Outcomes) -> Placement {
        self.at(time, outcomes, |moment| placement(moment, subject.0))
    }

    fn ink(&self, subject: Subject, without: &[Subject], time: Ticks, outcomes: Outcomes) -> Vec<Ink> {
        let mut ink = Vec::new();
        self.at(time, outcomes, |moment| self.add_ink(moment, subject.0, without, &mut ink));
        ink
    }
}

pub fn placement(moment: Moment, actor: ActorId) -> Placement {
    moment.placement(actor).map_or_else(Placement::default, |found| Placement {
        own: Pose { position: found.center.to_vec2(), angle: found.angle },
        outer: found.outer,
        transform: found.outer * found.own,
    })
}

impl From<Pose> for BodyPose {
    fn from(pose: Pose) -> Self {
        Self { center: pose.position.to_point(), angle: pose.angle }
    }
}
