//! The update queue: the only way in which ordinary effects and the speaker's hand reach the world.

use std::collections::VecDeque;

use kinedeck_picture::kurbo::Point;

use crate::{BodyId, Form, Pose, STEP_SECONDS, State, World};

/// The share of the way to the pointer that a held body covers in a step. It smooths the pointer's coarser rhythm.
const PULL: f64 = 0.3;
/// The share of its spin that a held body keeps in a step.
const SPIN_IN_HAND: f64 = 0.9;

#[derive(Clone, Debug)]
pub enum Update {
    /// A move, a turn or both over the coming step. It becomes a velocity, so that it pushes and carries.
    Move {
        from: Pose,
        to: Pose,
    },
    /// A change of place that takes no time, such as the start of a fly-in.
    Jump {
        from: Pose,
        to: Pose,
    },
    Visibility(bool),
    /// `is_new` if ink has appeared, and not merely grown.
    Form {
        form: Form,
        is_new: bool,
    },
    /// The point `grip` of the body is pulled towards `to` on the slide.
    Drag {
        grip: Point,
        to: Point,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Queue(VecDeque<(BodyId, Update)>);

impl Queue {
    pub fn push(&mut self, body: BodyId, update: Update) {
        self.0.push_back((body, update));
    }

    /// First in, first out.
    pub fn drain_into(&mut self, world: &mut World) {
        for (id, update) in self.0.drain(..) {
            let body = world.body(id);
            let (pose, is_free) = (body.pose(), body.state() == State::Free);
            match update {
                // A free body stays free: it keeps its own speed in whatever the effect leaves alone.
                Update::Move { from, to } if is_free => {
                    let speed = (to - from) * STEP_SECONDS.recip();
                    let if_moving = |speed: f64| (speed.abs() > 1e-3).then_some(speed);
                    world.steer(id, [speed.position.x, speed.position.y, speed.angle].map(if_moving));
                }
                Update::Move { to, .. } => world.drive(id, to),
                Update::Jump { from, to } => world.teleport(id, if is_free { pose + (to - from) } else { to }),
                Update::Visibility(is_visible) => world.set_visible(id, is_visible),
                Update::Form { form, is_new } => {
                    world.set_form(id, form);
                    if is_new {
                        world.teleport(id, pose);
                    }
                }
                Update::Drag { grip, to } if is_free => {
                    let speed = (to - pose.affine() * grip) * (PULL / STEP_SECONDS);
                    world.steer(id, [speed.x, speed.y, body.velocity().angle * SPIN_IN_HAND].map(Some));
                }
                Update::Drag { .. } => {}
            }
        }
    }
}
