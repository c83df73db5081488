//! The body type, and what can be done to one.

use std::sync::Arc;

use kinedeck_model::physics::Material;
use kinedeck_picture::kurbo::Point;
use rapier2d::prelude::{
    CoefficientCombineRule, Collider, ColliderBuilder, ColliderHandle, Group, InteractionGroups, InteractionTestMode,
    Pose as EnginePose, RigidBody, RigidBodyBuilder, RigidBodyHandle, RigidBodyType, RigidBodyVelocity, SharedShape,
};

use super::units::bounded;
use super::{STEP, TOP_SPEED, World};
use crate::{Form, Pose};

/// Degrees a second. The engine allows an eighth of a turn in a step.
const TOP_SPIN: f64 = 4500.0;

pub(super) const EDGES: Group = Group::GROUP_1;
const OBSTACLES: Group = Group::GROUP_2;
const FREE: Group = Group::GROUP_3;
const APART: Group = Group::GROUP_4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BodyId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Fixed,
    /// Fixed until something hits it.
    Dormant,
    /// Moved by its caller, and stopped by nothing.
    Driven,
    Free,
}

/// What a free body collides with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    pub edges: bool,
    pub bodies: bool,
    /// Of the free bodies, it meets only those that are also apart.
    pub apart: bool,
}

/// How a body moves once it is let go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Freedom {
    pub material: Material,
    pub gravity_scale: f64,
    /// The rate at which speed and spin die away, per second.
    pub damping: f64,
    pub reach: Reach,
}

impl Default for Freedom {
    fn default() -> Self {
        let reach = Reach { edges: true, bodies: true, apart: false };
        Self { material: Material::default(), gravity_scale: 1.0, damping: 0.0, reach }
    }
}

/// One rigid thing in a [`World`].
#[derive(Clone, Debug)]
pub struct Body {
    pub(super) handle: RigidBodyHandle,
    pub(super) collider: ColliderHandle,
    pub(super) state: State,
    pub(super) freedom: Freedom,
    /// Its velocity as the last step began.
    pub(super) before: RigidBodyVelocity<f32>,
    /// The bodies that it started inside of, and has not yet left. In order.
    pub(super) inside: Vec<BodyId>,
    /// How far it may stand beyond each edge, in metres.
    pub(super) slack: [f32; 4],
    form: Arc<Form>,
    has_shape: bool,
    is_visible: bool,
    /// Whether it is a dormant body, or was one.
    wakes: bool,
    /// Its caller has set its course for the coming step.
    is_steered: bool,
    pose: Pose,
    velocity: Pose,
}

impl Body {
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Of its centre of mass.
    pub fn velocity(&self) -> Pose {
        self.velocity
    }

    pub fn state(&self) -> State {
        self.state
    }

    /// About the body's origin.
    pub fn form(&self) -> &Form {
        &self.form
    }

    /// Whether other bodies can hit it.
    pub fn is_solid(&self) -> bool {
        self.is_visible && self.has_shape
    }

    /// Whether it is free, and in the same time as the slide: not part of a film.
    pub fn is_live(&self) -> bool {
        self.state == State::Free && !self.freedom.reach.apart
    }

    pub(super) fn moves(&self) -> bool {
        matches!(self.state, State::Free | State::Driven)
    }

    pub(super) fn groups(&self) -> InteractionGroups {
        let Reach { edges, bodies, apart } = self.freedom.reach;
        let only_if = |condition: bool, group: Group| if condition { group } else { Group::NONE };
        let (own, met) = if self.state == State::Free {
            let own = if apart { APART } else { FREE };
            (own, only_if(edges, EDGES) | only_if(bodies && self.is_solid(), own | OBSTACLES))
        } else {
            (OBSTACLES, only_if(self.is_solid(), FREE | APART))
        };
        InteractionGroups::new(own, met, InteractionTestMode::And)
    }
}

impl World {
    /// Adds a fixed body. Its `form` is about its origin, which `pose` places.
    pub fn add(&mut self, form: Form, pose: Pose, material: Material) -> BodyId {
        let id = BodyId(self.bodies.len());
        let placed = self.units.pose(pose);
        // Looking a step ahead stops a fast body at a surface, instead of inside or beyond it.
        let body = RigidBodyBuilder::fixed().pose(placed).soft_ccd_prediction(TOP_SPEED * STEP);
        let collider = ColliderBuilder::ball(1.0).friction_combine_rule(CoefficientCombineRule::GeometricMean);
        let (handle, collider) = self.engine.0.insert(body, collider.user_data(id.0 as u128));
        self.bodies.push(Body {
            handle,
            collider,
            state: State::Fixed,
            freedom: Freedom { material, ..Freedom::default() },
            before: RigidBodyVelocity::zero(),
            inside: Vec::new(),
            slack: [0.0; 4],
            form: Arc::default(),
            has_shape: false,
            is_visible: true,
            wakes: false,
            is_steered: false,
            pose: self.units.read_pose(&placed).wound_near(bounded(pose.angle, -1e9, 1e9).into()),
            velocity: Pose::default(),
        });
        self.shape(id, form);
        id
    }

    /// Gives it another form, which pushes aside whatever it has grown into.
    pub fn set_form(&mut self, id: BodyId, form: Form) {
        // The engine would keep the old form's points of contact for as long as neither body moves.
        let body = &mut self.bodies[id.0];
        if let Some(collider) = self.engine.0.remove_collider(body.collider) {
            body.collider = self.engine.0.insert_collider(collider, Some(body.handle));
        }
        self.shape(id, form);
    }

    fn shape(&mut self, id: BodyId, form: Form) {
        let shape = self.units.shape(&form);
        let body = &mut self.bodies[id.0];
        if !body.has_shape {
            self.arrivals.push(id);
        }
        (body.form, body.has_shape) = (Arc::new(form), shape.is_some());
        // A speck gives a body without ink a mass, and lets the edges hold it.
        let (offset, shape) = shape.unwrap_or_else(|| (EnginePose::IDENTITY, SharedShape::ball(0.02)));
        self.wake_neighbors(id);
        let collider = self.collider_mut(id);
        collider.set_shape(shape);
        collider.set_position_wrt_parent(offset);
        self.apply_settings(id);
    }

    /// A hidden body collides with no other. The edges still hold it.
    pub fn set_visible(&mut self, id: BodyId, is_visible: bool) {
        if std::mem::replace(&mut self.bodies[id.0].is_visible, is_visible) != is_visible {
            self.wake_neighbors(id);
            self.arrivals.push(id);
            self.apply_settings(id);
        }
    }

    /// From now on it is let go when something hits it while it is fixed.
    pub fn wake_on_hit(&mut self, id: BodyId) {
        self.bodies[id.0].wakes = true;
        self.fix(id);
    }

    /// Lets it move by itself. `velocity` is that of its centre of mass.
    pub fn release(&mut self, id: BodyId, freedom: Freedom, velocity: Pose) {
        self.bodies[id.0].freedom = freedom;
        self.set_state(id, State::Free);
        self.set_velocity(id, velocity);
        self.arrivals.push(id);
    }

    /// Stops it where it is, and gives it this material.
    pub fn freeze(&mut self, id: BodyId, material: Material) {
        self.bodies[id.0].freedom.material = material;
        self.fix(id);
    }

    /// Puts it at `pose`, without pushing what lies between.
    pub fn teleport(&mut self, id: BodyId, pose: Pose) {
        self.wake_neighbors(id);
        let placed = self.units.pose(pose);
        self.engine_body_mut(id).set_position(placed, true);
        self.bodies[id.0].pose = self.units.read_pose(&placed).wound_near(bounded(pose.angle, -1e9, 1e9).into());
        self.arrivals.push(id);
    }

    /// Gives it the velocity that brings it to `target` in the coming step, pushing and carrying free bodies.
    pub fn drive(&mut self, id: BodyId, target: Pose) {
        if self.bodies[id.0].state != State::Driven {
            self.set_state(id, State::Driven);
        }
        self.bodies[id.0].is_steered = true;
        let turn = target.wound_near(self.bodies[id.0].pose.angle).angle - self.bodies[id.0].pose.angle;
        let placed = self.units.pose(target);
        let body = self.engine_body_mut(id);
        body.set_linvel((placed * body.local_center_of_mass() - body.center_of_mass()) / STEP, true);
        body.set_angvel(bounded(turn, -180.0, 180.0).to_radians() / STEP, true);
    }

    /// Sets any of a free body's speeds across and down, and its spin. It still collides, and goes on from there.
    pub fn steer(&mut self, id: BodyId, [across, down, spin]: [Option<f64>; 3]) {
        let Pose { position: speed, angle } = self.bodies[id.0].velocity;
        self.set_velocity(id, Pose::new(across.unwrap_or(speed.x), down.unwrap_or(speed.y), spin.unwrap_or(angle)));
        if down.is_some() {
            self.bodies[id.0].is_steered = true;
            self.engine_body_mut(id).set_gravity_scale(0.0, true);
        }
    }

    /// Its centre of mass on the slide, and its radius of gyration about that.
    pub fn mass_distribution(&self, id: BodyId) -> (Point, f64) {
        let body = self.body(id);
        let collider = &self.engine.0.colliders[body.collider];
        let mass = collider.shape().mass_properties(1.0);
        let offset = collider.position_wrt_parent().copied().unwrap_or(EnginePose::IDENTITY);
        let center = self.units.points(offset * mass.local_com).to_point();
        let radius = (mass.principal_inertia() / mass.mass()).sqrt();
        (body.pose.affine() * center, self.units.points((radius, 0.0).into()).x)
    }

    /// Copies poses out of the engine after a step, and ends what held for that step only.
    pub(super) fn read_back(&mut self) {
        for index in 0..self.bodies.len() {
            let body = &mut self.bodies[index];
            if !body.moves() {
                continue;
            }
            let moved = &self.engine.0.bodies[body.handle];
            body.pose = self.units.read_pose(moved.position()).wound_near(body.pose.angle);
            body.velocity =
                Pose { position: self.units.points(moved.linvel()), angle: f64::from(moved.angvel()).to_degrees() };
            match (body.state, std::mem::take(&mut body.is_steered)) {
                (State::Driven, false) => self.fix(BodyId(index)),
                (State::Driven, true) => self.engine_body_mut(BodyId(index)).set_vels(RigidBodyVelocity::zero(), true),
                (_, true) => self.apply_settings(BodyId(index)),
                _ => {}
            }
        }
    }

    fn fix(&mut self, id: BodyId) {
        let body = &mut self.bodies[id.0];
        (body.velocity, body.before) = (Pose::default(), RigidBodyVelocity::zero());
        let state = if body.wakes { State::Dormant } else { State::Fixed };
        self.set_state(id, state);
    }

    fn set_velocity(&mut self, id: BodyId, velocity: Pose) {
        let speed = self.units.vector(velocity.position).clamp_length_max(TOP_SPEED);
        let spin = bounded(velocity.angle, -TOP_SPIN, TOP_SPIN);
        self.bodies[id.0].velocity = Pose { position: self.units.points(speed), angle: spin.into() };
        let body = self.engine_body_mut(id);
        body.set_linvel(speed, true);
        body.set_angvel(spin.to_radians(), true);
    }

    fn set_state(&mut self, id: BodyId, state: State) {
        self.bodies[id.0].state = state;
        self.wake_neighbors(id);
        let kind = match state {
            State::Fixed | State::Dormant => RigidBodyType::Fixed,
            State::Driven => RigidBodyType::KinematicVelocityBased,
            State::Free => RigidBodyType::Dynamic,
        };
        self.engine_body_mut(id).set_body_type(kind, true);
        self.apply_settings(id);
    }

    fn apply_settings(&mut self, id: BodyId) {
        let (Freedom { material, gravity_scale, damping, .. }, groups) =
            (self.body(id).freedom, self.body(id).groups());
        let collider = self.collider_mut(id);
        collider.set_collision_groups(groups);
        collider.set_density(bounded(material.density, 1e-3, 1e3));
        collider.set_friction(bounded(material.friction, 0.0, 10.0));
        let body = self.engine_body_mut(id);
        body.set_gravity_scale(bounded(gravity_scale, -20.0, 20.0), true);
        body.set_linear_damping(bounded(damping, 0.0, 1e3));
        body.set_angular_damping(bounded(damping, 0.0, 1e3));
    }

    pub(super) fn engine_body_mut(&mut self, id: BodyId) -> &mut RigidBody {
        &mut self.engine.0.bodies[self.bodies[id.0].handle]
    }

    pub(super) fn collider(&self, id: BodyId) -> &Collider {
        &self.engine.0.colliders[self.bodies[id.0].collider]
    }

    pub(super) fn collider_mut(&mut self, id: BodyId) -> &mut Collider {
        &mut self.engine.0.colliders[self.bodies[id.0].collider]
    }
}
