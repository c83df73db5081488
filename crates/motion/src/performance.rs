//! One schedule on one stage: its sheets, poses and still spans. Times are the slide's.

use std::sync::Arc;

use kinedeck_model::{ShapeId, Ticks};
use kinedeck_picture::Sheet;
use kinedeck_picture::kurbo::{Affine, Point};

use crate::cast::{Cast, Role};
use crate::compose;
use crate::physics::Physics;
use crate::rig::Readings;
use crate::sampler::{Moment, Sampler};
use crate::schedule::Play;

/// Where a shape is at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapePose {
    pub shape: ShapeId,
    /// In points.
    pub center: Point,
    /// Degrees clockwise, the authored angle included.
    pub angle: f64,
    /// 0 when hidden.
    pub opacity: f64,
    /// Takes the shape as authored to where it is now.
    pub transform: Affine,
}

pub struct Performance {
    pub sampler: Sampler,
    pub physics: Option<Physics>,
    /// The spans in which the sheet changes, apart and in order. A jump is a span of no length.
    changes: Vec<(Ticks, Ticks)>,
}

impl Performance {
    pub fn new(cast: Arc<Cast>, plays: Vec<Play>) -> Self {
        let sampler = Sampler::new(cast, plays);
        Self { changes: changes(&sampler), physics: Physics::new(&sampler), sampler }
    }

    pub fn at<T>(&self, time: Ticks, read: impl FnOnce(Moment) -> T) -> T {
        self.before_rig(time, |moment| match &self.sampler.cast.rig {
            Some(rig) => read(moment.with(&rig.run(moment, time))),
            None => read(moment),
        })
    }

    pub fn readings(&self, time: Ticks) -> Option<Readings> {
        self.sampler.cast.rig.as_ref().map(|rig| self.before_rig(time, |moment| rig.readings(moment, time)))
    }

    fn before_rig<T>(&self, time: Ticks, read: impl FnOnce(Moment) -> T) -> T {
        let bodies = |play, actor, moment| self.physics.as_ref()?.pose(play, actor, moment, time);
        read(self.sampler.at(time, &bodies))
    }

    pub fn sheet(&self, time: Ticks) -> Sheet {
        self.at(time, compose::sheet)
    }

    /// `time` itself while anything moves.
    pub fn still_until(&self, time: Ticks) -> Ticks {
        let next = self.changes.partition_point(|(_, end)| *end <= time);
        self.changes.get(next).map_or(Ticks::MAX, |(begin, _)| time.max(*begin))
    }

    pub fn poses(&self, time: Ticks) -> Vec<ShapePose> {
        let mut poses = Vec::new();
        self.at(time, |moment| add_poses(moment, &self.sampler.cast.roles, &mut poses));
        poses
    }
}

fn add_poses(moment: Moment, roles: &[Role], poses: &mut Vec<ShapePose>) {
    for role in roles {
        let Some(pose) = pose_of(moment, role) else { continue };
        poses.push(pose);
        add_poses(moment, &role.members, poses);
    }
}

/// At any depth.
pub fn pose_among(moment: Moment, roles: &[Role], shape: ShapeId) -> Option<ShapePose> {
    let own = |role: &Role| if role.shape.shape.id == shape { pose_of(moment, role) } else { None };
    roles.iter().find_map(|role| own(role).or_else(|| pose_among(moment, &role.members, shape)))
}

fn pose_of(moment: Moment, role: &Role) -> Option<ShapePose> {
    let placement = moment.placement(role.whole?)?;
    // A shape that is built piece by piece shows as much as its clearest piece.
    let body = role.body.or(role.whole).filter(|_| role.shape.body.bounds().is_some());
    let mut innermost = Vec::from_iter(body);
    innermost.extend(role.pieces.iter().filter_map(|actor| actor.or(role.whole)));
    for (paragraph, staged) in role.paragraphs.iter().zip(&role.shape.paragraphs) {
        let around = paragraph.around.last().copied().or(role.whole).filter(|_| staged.picture.bounds().is_some());
        innermost.extend(around.filter(|_| paragraph.letters.is_empty()));
        innermost.extend(paragraph.letters.iter().filter_map(|holding| holding.last().copied().or(around)));
    }
    innermost.dedup();
    let pieces = innermost.into_iter().filter_map(|actor| moment.placement(actor));
    let opacity = |piece: crate::look::Placement| if piece.visible { piece.opacity } else { 0.0 };
    Some(ShapePose {
        shape: role.shape.shape.id,
        center: placement.outer * placement.center,
        transform: placement.outer * placement.own,
        angle: role.shape.rotation + placement.angle + placement.outer_angle,
        opacity: pieces.map(opacity).reduce(f64::max).unwrap_or(opacity(placement)),
    })
}

fn changes(sampler: &Sampler) -> Vec<(Ticks, Ticks)> {
    let mut spans =
        Vec::from_iter(crate::rig::time_length(&sampler.cast.stage.slide.rig).map(|length| (Ticks::ZERO, length)));
    for (index, play) in sampler.plays.iter().enumerate() {
        let (step, run) = (sampler.step(index), play.runs[0]);
        if step.change.channels().is_empty() || step.actors.iter().all(|actor| sampler.cast.figure(*actor).is_none()) {
            continue;
        }
        let is_endless_hold = sampler.score().nodes[run.node].clock.pass == Ticks::MAX;
        let holds_still = play.runs.len() == 1 && (step.change.is_constant() || is_endless_hold);
        spans.extend([(run.begin, if holds_still { run.begin } else { play.end() }), (run.removed, run.removed)]);
    }
    spans.sort_unstable();
    spans.dedup_by(|next, kept| {
        let joins = next.0 <= kept.1;
        kept.1 = if joins { kept.1.max(next.1) } else { kept.1 };
        joins
    });
    spans
}
