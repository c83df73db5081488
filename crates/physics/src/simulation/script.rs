//! What a simulation is told about its slide.

use std::collections::BTreeMap;
use std::ops::Range;

use kinedeck_model::physics::{JointKind, PhysicsEffect, ShapePhysics};
use kinedeck_model::{Sides, Ticks};
use kinedeck_picture::Layer;
use kinedeck_picture::kurbo::{Affine, Point, Size};

use crate::{Pose, Tracer};

/// Something that can move as one: a shape, a group, a paragraph, a word or a letter. The scenery numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Subject(pub usize);

/// One slide's shapes and physics effects, on the slide's clock.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub size: Size,
    /// Points a second squared, downwards.
    pub gravity: f64,
    pub open_edges: Sides<bool>,
    pub ties: Vec<Tie>,
    /// Over the whole slide. Effects stand still from then on.
    pub most_steps: usize,
    /// Every foreground shape. A group is one prop, unless its members can move apart; then they are the props.
    pub props: Vec<(Subject, ShapePhysics)>,
    /// What each subject is a part of.
    pub parents: BTreeMap<Subject, Subject>,
    /// When ordinary effects may change each of their targets. Both ends count.
    pub busy: BTreeMap<Subject, Vec<Range<Ticks>>>,
    pub runs: Vec<Run>,
    pub tracer: Tracer,
}

impl Script {
    /// The subject, and then all that it is a part of.
    pub(super) fn lineage(&self, subject: Subject) -> impl Iterator<Item = Subject> {
        std::iter::successors(Some(subject), |subject| self.parents.get(subject).copied())
    }
}

/// A joint between two subjects, or one and the slide, at points of the slide as authored.
#[derive(Clone, Copy, Debug)]
pub struct Tie {
    pub kind: JointKind,
    pub subject: Subject,
    pub at: Point,
    pub other: Option<Subject>,
    pub other_at: Point,
}

/// One playing of a physics effect. Its simulation is a film, which is read by the time since `begin`.
#[derive(Clone, Debug)]
pub struct Run {
    pub effect: PhysicsEffect,
    /// Its bodies, in reading order.
    pub subjects: Vec<Subject>,
    /// They are words or letters.
    pub is_lettering: bool,
    pub begin: Ticks,
    /// The length of the film.
    pub duration: Ticks,
    /// When the effect ends on the slide's clock, and the moment of the film that it ends on.
    pub end: Ticks,
    pub last_moment: Ticks,
    /// It is eased, repeated or reversed, so its film is not shown at the times at which it is simulated.
    pub is_replayed: bool,
}

/// Where a run, by its number, has left a subject. `None` if it is not over, or has not moved that subject.
pub type Outcomes<'a> = &'a dyn Fn(usize, Subject) -> Option<Pose>;

/// The slide as its ordinary effects show it, on top of the outcomes of earlier physics.
pub trait Scenery {
    fn placement(&self, subject: Subject, time: Ticks, outcomes: Outcomes) -> Placement;

    /// All that the subject draws, hidden parts included, but for the parts that are left `without`, which is sorted.
    fn ink(&self, subject: Subject, without: &[Subject], time: Ticks, outcomes: Outcomes) -> Vec<Ink>;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    /// Its centre and the turn that effects have given it, before `outer`. A simulation's results are in these terms.
    pub own: Pose,
    /// What the things that it is a part of do to it.
    pub outer: Affine,
    /// From the slide as authored to the slide as shown.
    pub transform: Affine,
}

impl Placement {
    fn outer_angle(&self) -> f64 {
        let [cosine, sine, ..] = self.outer.as_coeffs();
        libm::atan2(sine, cosine).to_degrees()
    }

    pub fn on_slide(&self) -> Pose {
        let position = (self.outer * self.own.position.to_point()).to_vec2();
        Pose { position, angle: self.own.angle + self.outer_angle() }
    }

    /// The reverse of [`Self::on_slide`], for any pose.
    pub(super) fn within(&self, pose: Pose) -> Pose {
        if self.outer == Affine::IDENTITY {
            return pose;
        }
        let position = (self.outer.inverse() * pose.position.to_point()).to_vec2();
        if position.is_finite() { Pose { position, angle: pose.angle - self.outer_angle() } } else { self.own }
    }
}

#[derive(Clone, Debug)]
pub struct Ink {
    /// Placed on the slide.
    pub layer: Layer,
    pub is_shown: bool,
}

/// Where the speaker's pointer is from `time` on. It holds the free body that it first came down on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    pub time: Ticks,
    /// `None` lets go.
    pub point: Option<Point>,
}
