//! Pins, hinges, ropes and springs.

use kinedeck_model::physics::JointKind;
use kinedeck_picture::kurbo::Point;
use rapier2d::prelude::{
    FixedJointBuilder, GenericJoint, ImpulseJointHandle, MotorModel, Pose as EnginePose, RevoluteJointBuilder,
    RopeJointBuilder, SpringJointBuilder,
};

use super::units::bounded;
use super::{BodyId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JointId(ImpulseJointHandle);

impl World {
    /// Ties a body to another, or to the slide, at points on the slide as they are now.
    ///
    /// Pins and hinges hold both at `at`, and two bodies that they join no longer collide.
    pub fn join(&mut self, kind: JointKind, id: BodyId, at: Point, other: Option<BodyId>, other_at: Point) -> JointId {
        let handles = [self.body(id).handle, other.map_or(self.ground, |other| self.body(other).handle)];
        let length = |length: Option<f64>| self.units.length(length.unwrap_or(at.distance(other_at))).max(0.01);
        let (mut joint, other_at): (GenericJoint, _) = match kind {
            JointKind::Pin => (FixedJointBuilder::new().contacts_enabled(other.is_none()).into(), at),
            JointKind::Hinge => (RevoluteJointBuilder::new().contacts_enabled(other.is_none()).into(), at),
            JointKind::Rope { length: stated } => (RopeJointBuilder::new(length(stated)).into(), other_at),
            JointKind::Spring { length: stated, frequency, damping } => {
                let rate = bounded(frequency, 0.0, 50.0) * std::f32::consts::TAU;
                let spring =
                    SpringJointBuilder::new(length(stated), rate * rate, 2.0 * bounded(damping, 0.0, 100.0) * rate);
                (spring.spring_model(MotorModel::AccelerationBased).into(), other_at)
            }
        };
        let frame = |side: usize, point: Point| {
            let on_slide = EnginePose::from_translation(self.units.vector(point.to_vec2()));
            self.engine.0.bodies[handles[side]].position().inv_mul(&on_slide)
        };
        joint.set_local_frame1(frame(0, at)).set_local_frame2(frame(1, other_at));
        JointId(self.engine.0.insert_impulse_joint(handles[0], handles[1], joint))
    }

    pub fn unjoin(&mut self, id: JointId) {
        self.engine.0.remove_impulse_joint(id.0);
    }
}
