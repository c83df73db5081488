//! Bodies that touch or overlap: which ignore each other, and which wake each other.

use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::query;
use rapier2d::prelude::{
    ActiveHooks, Collider, ContactModificationContext, PairFilterContext, PhysicsHooks, QueryFilter, SolverFlags,
};

use super::edges::Owner;
use super::{Body, BodyId, STEP, State, World};
use crate::Pose;

/// Metres, which is about a point. Bodies this close are touching.
const TOUCH: f32 = 0.1;
/// Metres a second. Anything slower merely leans on a dormant body.
const LEAST_HIT: f32 = 1.0;
/// A body that starts in a heap of more than this many ignores only the first, so that the work stays linear.
const MOST_IGNORED: usize = 512;

/// Tells the engine which contacts do not count.
pub struct Exemptions<'a>(pub &'a [Body]);

impl Exemptions<'_> {
    fn slack(&self, first: &Collider, second: &Collider) -> f32 {
        match (Owner::of(first), Owner::of(second)) {
            (Owner::Edge(edge), Owner::Body(id)) | (Owner::Body(id), Owner::Edge(edge)) => self.0[id.0].slack[edge],
            (Owner::Body(a), Owner::Body(b)) if self.ignores(a, b) || self.ignores(b, a) => f32::INFINITY,
            _ => 0.0,
        }
    }

    fn ignores(&self, id: BodyId, other: BodyId) -> bool {
        self.0[id.0].inside.binary_search(&other).is_ok()
    }
}

impl PhysicsHooks for Exemptions<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        let slack = self.slack(&pair.colliders[pair.collider1], &pair.colliders[pair.collider2]);
        slack.is_finite().then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext) {
        let slack = self.slack(&pair.colliders[pair.collider1], &pair.colliders[pair.collider2]);
        for contact in pair.rigid_mut().into_iter().flat_map(|manifold| manifold.solver_contacts.iter_mut()) {
            contact.dist += slack;
        }
    }
}

impl World {
    /// A body ignores whatever it starts well inside of. One that merely rests on another stays on it.
    pub(super) fn excuse_arrivals(&mut self) {
        let mut arrivals = std::mem::take(&mut self.arrivals);
        if arrivals.is_empty() {
            return;
        }
        arrivals.sort_unstable();
        arrivals.dedup();
        // A step of no length brings the engine's index of places up to date.
        self.engine.0.integration_parameters.dt = 0.0;
        self.engine.0.step_with_events(&Exemptions(&self.bodies), &());
        self.engine.0.integration_parameters.dt = STEP;

        for id in arrivals {
            for other in self.neighbors(id, 0.0).into_iter().take(MOST_IGNORED) {
                let (free, host) = if self.body(id).state == State::Free { (id, other) } else { (other, id) };
                let exemptions = Exemptions(&self.bodies);
                let is_known = exemptions.ignores(free, host) || exemptions.ignores(host, free);
                if !is_known && self.body(free).state == State::Free && self.is_well_inside(free, host) {
                    let inside = &mut self.bodies[free.0].inside;
                    inside.insert(inside.partition_point(|known| *known < host), host);
                    self.set_hooks(free);
                }
            }
            if self.body(id).state == State::Free {
                self.bodies[id.0].slack =
                    self.overhang(id).map(|overhang| if overhang > TOUCH { overhang } else { 0.0 });
                self.set_hooks(id);
            }
        }
    }

    /// Lets bodies collide again with what they have come clear of.
    pub(super) fn end_exemptions(&mut self) {
        for id in self.ids() {
            let body = self.body(id);
            let is_exempt = !body.inside.is_empty() || body.slack != [0.0; 4];
            if !is_exempt || self.engine.0.bodies[body.handle].is_sleeping() {
                continue;
            }
            let mut inside = std::mem::take(&mut self.bodies[id.0].inside);
            inside.retain(|host| self.intersects(id, *host));
            let overhang = self.overhang(id);
            let body = &mut self.bodies[id.0];
            body.inside = inside;
            for (slack, overhang) in body.slack.iter_mut().zip(overhang) {
                *slack = slack.min(overhang);
            }
            self.set_hooks(id);
        }
    }

    /// Frees each dormant body that something has run into, and the dormant bodies that touch it in turn.
    pub(super) fn wake_struck(&mut self) {
        let is_dormant = |world: &Self, id: BodyId| world.body(id).state == State::Dormant;
        let mut struck = Vec::new();
        for id in self.ids() {
            if !is_dormant(self, id) {
                continue;
            }
            for striker in self.touching(id) {
                let Body { before, freedom, .. } = *self.body(striker);
                let reach = self.collider(striker).shape().compute_local_aabb().half_extents().length();
                let is_seen = !freedom.reach.apart || self.body(striker).state != State::Free;
                if is_seen && before.linvel.length() + before.angvel.abs() * reach > LEAST_HIT {
                    // It has just hit a wall. It hits again in the next step, and then meets a body of finite mass.
                    self.engine_body_mut(striker).set_vels(before, true);
                    struck.push(id);
                }
            }
        }
        while let Some(id) = struck.pop() {
            if is_dormant(self, id) {
                struck.extend(self.touching(id));
                let material = self.body(id).freedom.material;
                self.release(id, super::Freedom { material, ..Default::default() }, Pose::default());
            }
        }
    }

    /// Sleeping bodies do not notice that what they lie on has changed.
    pub(super) fn wake_neighbors(&mut self, id: BodyId) {
        // Before its first step a body has nothing lying on it, and a new world has a great many such.
        if self.arrivals.len() >= self.bodies.len() {
            return;
        }
        for neighbor in self.neighbors(id, TOUCH) {
            self.engine.0.wake_up(self.bodies[neighbor.0].handle, true);
        }
    }

    /// The bodies whose boxes come within `margin` of its own, in order.
    fn neighbors(&self, id: BodyId, margin: f32) -> Vec<BodyId> {
        let bounds = self.collider(id).compute_aabb().loosened(margin);
        let found = self.engine.0.intersect_aabb_conservative(bounds, QueryFilter::default());
        let mut neighbors: Vec<_> = found
            .filter_map(|(_, collider)| match Owner::of(collider) {
                Owner::Body(other) if other != id => Some(other),
                _ => None,
            })
            .collect();
        neighbors.sort_unstable();
        neighbors
    }

    fn touching(&self, id: BodyId) -> Vec<BodyId> {
        let mut found = self.neighbors(id, TOUCH);
        found.retain(|other| {
            let body = self.body(*other);
            let can_hit = body.is_solid() && (body.state != State::Free || body.freedom.reach.bodies);
            can_hit
                && self.body(id).is_solid()
                && !Exemptions(&self.bodies).ignores(*other, id)
                && self.gap(id, *other).is_some_and(|gap| gap > -self.allowed_overlap(*other))
        });
        found
    }

    fn is_well_inside(&self, free: BodyId, host: BodyId) -> bool {
        let mut allowed = self.allowed_overlap(free);
        if self.body(host).state == State::Free {
            allowed = allowed.min(self.allowed_overlap(host));
        }
        self.body(free).groups().test(self.body(host).groups())
            && self.gap(free, host).is_some_and(|gap| gap < -allowed)
    }

    /// How deep a body may be sunk into what it rests on: line widths overlap, and authors place things by eye.
    fn allowed_overlap(&self, id: BodyId) -> f32 {
        let thickness = self.collider(id).shape().compute_local_aabb().extents().min_element();
        (0.15 * thickness).clamp(TOUCH, 8.0 * TOUCH)
    }

    /// The distance between two bodies, negative where they overlap. `None` unless they at least touch.
    fn gap(&self, first: BodyId, second: BodyId) -> Option<f32> {
        let (first, second) = (self.collider(first), self.collider(second));
        let contact = query::contact(first.position(), first.shape(), second.position(), second.shape(), TOUCH);
        Some(contact.ok()??.dist)
    }

    fn intersects(&self, first: BodyId, second: BodyId) -> bool {
        let (first, second) = (self.collider(first), self.collider(second));
        let test = query::intersection_test(first.position(), first.shape(), second.position(), second.shape());
        test.is_ok_and(|test| test.intersecting)
    }

    /// Hooks slow the engine, so a body has them only while it needs them.
    fn set_hooks(&mut self, id: BodyId) {
        let body = self.body(id);
        let mut hooks = ActiveHooks::empty();
        hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, body.slack != [0.0; 4]);
        hooks.set(ActiveHooks::FILTER_CONTACT_PAIRS, body.slack != [0.0; 4] || !body.inside.is_empty());
        if self.collider(id).active_hooks() != hooks {
            self.collider_mut(id).set_active_hooks(hooks);
        }
    }
}
