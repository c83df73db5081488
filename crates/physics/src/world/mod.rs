//! The world type, and all calls into the engine.

mod body;
mod bounce;
mod edges;
mod hull;
mod joint;
mod overlap;
mod units;

use kinedeck_model::Sides;
use kinedeck_picture::kurbo::Size;
use rapier2d::prelude::{PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, SpringCoefficients, Vector};

pub use body::{Body, BodyId, Freedom, Reach, State};
pub use hull::convex_hull;
pub use joint::JointId;

use edges::Edges;
use overlap::Exemptions;
use units::Units;

/// Impress's step.
pub const STEP_SECONDS: f64 = 0.01;
const STEP: f32 = STEP_SECONDS as f32;
/// Metres a second, which is ten slides. Nothing moves faster.
const TOP_SPEED: f32 = 1000.0;

/// A slide's edges and gravity, and the bodies within them.
#[derive(Clone)]
pub struct World {
    engine: Engine,
    units: Units,
    edges: Edges,
    /// What edges and joints to the slide are fixed to.
    ground: RigidBodyHandle,
    bodies: Vec<Body>,
    /// Bodies that have appeared, jumped or been let go since the last step, and so may be inside others.
    arrivals: Vec<BodyId>,
    steps: u64,
}

impl World {
    /// `gravity` is in points a second squared, downwards.
    pub fn new(slide: Size, gravity: f64, open_edges: Sides<bool>) -> Self {
        let units = Units::of(slide);
        let mut engine = Engine(PhysicsWorld::new());
        engine.0.gravity = Vector::new(0.0, units.length(gravity));
        let parameters = &mut engine.0.integration_parameters;
        parameters.dt = STEP;
        parameters.normalized_max_linear_velocity = TOP_SPEED;
        // Gravity is up to twenty times what the engine is tuned for, and would squash a pile visibly.
        parameters.contact_softness = SpringCoefficients::new(60.0, 10.0);
        parameters.static_contact_softness = SpringCoefficients::new(100.0, 10.0);
        parameters.normalized_max_corrective_velocity = 20.0;
        parameters.warmstart_joints = true;
        let ground = engine.0.insert_body(RigidBodyBuilder::fixed());
        let edges = Edges::new(units.vector(slide.to_vec2()), open_edges);
        edges.build(&mut engine.0, ground);
        Self { engine, units, edges, ground, bodies: Vec::new(), arrivals: Vec::new(), steps: 0 }
    }

    pub fn body(&self, id: BodyId) -> &Body {
        &self.bodies[id.0]
    }

    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// In the order in which they were added.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = BodyId> + Clone + use<> {
        (0..self.bodies.len()).map(BodyId)
    }

    /// How many it has taken since it was made.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Removes every body and joint. Gravity and the edges stay.
    pub fn destroy_bodies(&mut self) {
        // A fresh engine, so that what follows does not depend on the order in which the old one frees its slots.
        let PhysicsWorld { gravity, integration_parameters, .. } = self.engine.0;
        self.engine.0 = PhysicsWorld { gravity, integration_parameters, ..PhysicsWorld::new() };
        self.ground = self.engine.0.insert_body(RigidBodyBuilder::fixed());
        self.edges.build(&mut self.engine.0, self.ground);
        self.bodies.clear();
        self.arrivals.clear();
    }

    /// Advances by [`STEP_SECONDS`].
    pub fn step(&mut self) {
        self.steps += 1;
        self.excuse_arrivals();
        for body in self.bodies.iter_mut().filter(|body| body.moves()) {
            body.before = *self.engine.0.bodies[body.handle].vels();
        }
        self.engine.0.step_with_events(&Exemptions(&self.bodies), &());
        self.wake_struck();
        self.bounce();
        self.keep_within_edges();
        self.end_exemptions();
        self.read_back();
    }
}

struct Engine(PhysicsWorld);

impl Clone for Engine {
    /// The pipelines, which are all that is left out, hold only scratch space.
    fn clone(&self) -> Self {
        let engine = &self.0;
        Self(PhysicsWorld {
            gravity: engine.gravity,
            integration_parameters: engine.integration_parameters,
            islands: engine.islands.clone(),
            broad_phase: engine.broad_phase.clone(),
            narrow_phase: engine.narrow_phase.clone(),
            bodies: engine.bodies.clone(),
            colliders: engine.colliders.clone(),
            impulse_joints: engine.impulse_joints.clone(),
            ccd_solver: engine.ccd_solver.clone(),
            ..PhysicsWorld::new()
        })
    }
}
