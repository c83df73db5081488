//! Bouncing, which is done here and not by the engine.
//!
//! The engine bounces each point of a contact on its own and without friction, so a box that is dropped flat tumbles
//! and loses height. Here the engine only stops bodies. The points of all of a step's impacts then rebound together.

use rapier2d::prelude::{ContactPair, RigidBodyVelocity, Vector};

use super::edges::Owner;
use super::units::bounded;
use super::{Body, BodyId, STEP, State, World};

/// Metres a second. As in Impress, slower impacts do not bounce.
const LEAST_IMPACT: f32 = 1.0;
/// Metres. Points this close hold a body up, whether or not they pushed in this step.
const RESTING_GAP: f32 = 0.02;
/// Corrections of single points in one step. A lone impact converges fully, and a collapsing pile roughly.
const WORK: usize = 4096;

/// One body's part in the impacts.
#[derive(Clone, Copy)]
struct Mass {
    id: Option<BodyId>,
    center: Vector,
    inverse_mass: f32,
    inverse_inertia: f32,
    before: RigidBodyVelocity<f32>,
    velocity: RigidBodyVelocity<f32>,
}

/// A point of contact. `normal` leads from the first body to the second.
struct Point {
    masses: [usize; 2],
    arms: [Vector; 2],
    normal: Vector,
    friction: f32,
    /// The speed at which the two should part.
    rebound: f32,
    normal_impulse: f32,
    friction_impulse: f32,
}

#[derive(Default)]
struct Impacts {
    masses: Vec<Mass>,
    /// For each body, and lastly for the edges, its index in `masses`.
    places: Vec<Option<usize>>,
    points: Vec<Point>,
}

impl World {
    pub(super) fn bounce(&mut self) {
        let fall = self.engine.0.gravity * STEP;
        let threshold = LEAST_IMPACT.max(2.0 * fall.length());
        let was_struck = |body: &Body| {
            let moved = &self.engine.0.bodies[body.handle];
            let change = moved.linvel() - body.before.linvel;
            // Neither lying still nor falling freely.
            change.length().min((change - fall * moved.gravity_scale()).length()) > threshold / 4.0
        };
        let struck: Vec<bool> = self.bodies.iter().map(|body| body.state == State::Free && was_struck(body)).collect();
        if !struck.contains(&true) {
            return;
        }

        let mut impacts = Impacts { places: vec![None; self.bodies.len() + 1], ..Impacts::default() };
        for (index, body) in self.bodies.iter().enumerate().filter(|(index, _)| struck[*index]) {
            for pair in self.engine.0.contact_pairs_with(body.collider).filter(|pair| pair.has_any_active_contact()) {
                let owners =
                    [pair.collider1, pair.collider2].map(|handle| match Owner::of(&self.engine.0.colliders[handle]) {
                        Owner::Body(id) => Some(id),
                        Owner::Edge(_) => None,
                    });
                let is_done = owners.iter().flatten().any(|id| id.0 < index && struck[id.0]);
                if !is_done {
                    impacts.add(self, pair, owners, threshold);
                }
            }
        }
        if impacts.points.iter().any(|point| point.rebound > 0.0) {
            impacts.solve();
            for mass in impacts.masses.iter().filter(|mass| mass.inverse_mass > 0.0) {
                if let Some(id) =
                    mass.id.filter(|_| mass.velocity.linvel.is_finite() && mass.velocity.angvel.is_finite())
                {
                    self.engine_body_mut(id).set_vels(mass.velocity, false);
                }
            }
        }
    }
}

impl Impacts {
    fn add(&mut self, world: &World, pair: &ContactPair, owners: [Option<BodyId>; 2], threshold: f32) {
        let masses = owners.map(|id| self.place(world, id));
        let bounces = owners.iter().flatten().map(|id| bounded(world.body(*id).freedom.material.bounce, 0.0, 1.0));
        let bounce = bounces.fold(0.0, f32::max);
        let [first, second] = masses.map(|index| self.masses[index]);
        for manifold in pair.manifolds().iter().filter(|manifold| !manifold.data.solver_contacts.is_empty()) {
            let normal = manifold.data.normal;
            for contact in &manifold.points {
                let has_pushed = contact.data.impulse > 0.0;
                if !has_pushed && contact.dist > RESTING_GAP {
                    continue;
                }
                // The engine's arms reach to the middle of the gap, and only those of free bodies start at a centre.
                let half_gap = normal * contact.dist / 2.0;
                let mut arms = [contact.data.solver_dp1 - half_gap, contact.data.solver_dp2 + half_gap];
                if first.inverse_mass == 0.0 {
                    arms[0] = second.center + arms[1] - first.center;
                } else if second.inverse_mass == 0.0 {
                    arms[1] = first.center + arms[0] - second.center;
                }
                let approach = (speed_at(first.before, arms[0]) - speed_at(second.before, arms[1])).dot(normal);
                let rebound = if has_pushed && approach > threshold { bounce * approach } else { 0.0 };
                let friction = manifold.data.friction;
                let point =
                    Point { masses, arms, normal, friction, rebound, normal_impulse: 0.0, friction_impulse: 0.0 };
                self.points.push(point);
            }
        }
    }

    fn place(&mut self, world: &World, id: Option<BodyId>) -> usize {
        *self.places[id.map_or(world.bodies.len(), |id| id.0)].get_or_insert_with(|| {
            let body = &world.engine.0.bodies[id.map_or(world.ground, |id| world.body(id).handle)];
            self.masses.push(Mass {
                id,
                center: body.center_of_mass(),
                inverse_mass: body.mass_properties().effective_inv_mass.x,
                inverse_inertia: body.mass_properties().effective_world_inv_inertia,
                before: id.map_or(RigidBodyVelocity::zero(), |id| world.body(id).before),
                velocity: *body.vels(),
            });
            self.masses.len() - 1
        })
    }

    /// Sequential impulses, which only ever push.
    fn solve(&mut self) {
        for _ in 0..(WORK / self.points.len()).clamp(2, 64) {
            for point in &mut self.points {
                let wanted = point.impulse_for(&self.masses, point.normal, point.rebound);
                let total = (point.normal_impulse + wanted).max(0.0);
                point.apply(&mut self.masses, point.normal * (total - point.normal_impulse));
                point.normal_impulse = total;

                let (tangent, grip) = (point.normal.perp(), point.friction * total);
                let wanted = point.impulse_for(&self.masses, tangent, 0.0);
                let total = (point.friction_impulse + wanted).max(-grip).min(grip);
                point.apply(&mut self.masses, tangent * (total - point.friction_impulse));
                point.friction_impulse = total;
            }
        }
    }
}

impl Point {
    /// The impulse along `direction` that makes the second body leave the first at `speed`.
    fn impulse_for(&self, masses: &[Mass], direction: Vector, speed: f32) -> f32 {
        let [first, second] = self.masses.map(|index| &masses[index]);
        let yielding = |mass: &Mass, arm: Vector| {
            mass.inverse_mass + mass.inverse_inertia * arm.perp_dot(direction) * arm.perp_dot(direction)
        };
        let parting = (speed_at(second.velocity, self.arms[1]) - speed_at(first.velocity, self.arms[0])).dot(direction);
        (speed - parting) / (yielding(first, self.arms[0]) + yielding(second, self.arms[1]))
    }

    fn apply(&self, masses: &mut [Mass], impulse: Vector) {
        for (side, impulse) in [-impulse, impulse].into_iter().enumerate() {
            let mass = &mut masses[self.masses[side]];
            mass.velocity.linvel += impulse * mass.inverse_mass;
            mass.velocity.angvel += self.arms[side].perp_dot(impulse) * mass.inverse_inertia;
        }
    }
}

fn speed_at(velocity: RigidBodyVelocity<f32>, arm: Vector) -> Vector {
    velocity.linvel + arm.perp() * velocity.angvel
}
