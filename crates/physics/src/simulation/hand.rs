//! The speaker's pointer, which can hold a free body and throw it.

use kinedeck_model::Ticks;
use kinedeck_picture::kurbo::Point;

use super::Touch;
use super::plan::STEP;
use super::queue::{Queue, Update};
use crate::{BodyId, World};

/// Points by which the pointer may miss a body and still take hold of it.
const GRASP: f64 = 12.0;

#[derive(Clone, Copy, Debug, Default)]
pub enum Hand {
    #[default]
    Up,
    Empty,
    /// By this point of the body.
    Holding(BodyId, Point),
}

impl Hand {
    /// Takes the frontmost free body at `point`, or else near it.
    pub fn down_at(point: Point, world: &World) -> Self {
        let free =
            world.ids().rev().map(|id| (id, world.body(id))).filter(|(_, body)| body.is_live() && body.is_solid());
        let mut grips = free.map(|(id, body)| (id, body.form(), body.pose().affine().inverse() * point));
        let hit = grips.clone().find(|(_, form, grip)| form.contains(*grip)).or_else(|| {
            grips.find(|(_, form, grip)| form.bounds().is_some_and(|area| area.inflate(GRASP, GRASP).contains(*grip)))
        });
        hit.map_or(Self::Empty, |(id, _, grip)| Self::Holding(id, grip))
    }

    /// For the step that begins at `time`. A touch acts only on steps that begin after it, which nobody has seen yet.
    pub fn report(&mut self, touches: &[Touch], time: Ticks, world: &World, queue: &mut Queue) {
        let [old, seen] = [time - STEP, time].map(|time| touches.partition_point(|touch| touch.time < time));
        for touch in &touches[old..seen] {
            *self = match (touch.point, *self) {
                (None, _) => Self::Up,
                (Some(point), Self::Up) => Self::down_at(point, world),
                (Some(_), hand) => hand,
            };
        }
        if let (Self::Holding(body, grip), Some(Touch { point: Some(to), .. })) = (*self, touches[..seen].last()) {
            queue.push(body, Update::Drag { grip, to: *to });
        }
    }
}
