//! The slide's edges. A body that starts beyond one can come in, and none can go further out.

use kinedeck_model::Sides;
use kinedeck_model::physics::Material;
use rapier2d::prelude::{
    CoefficientCombineRule, Collider, ColliderBuilder, Group, InteractionGroups, InteractionTestMode, PhysicsWorld,
    RigidBodyHandle, Vector,
};

use super::body::EDGES;
use super::{BodyId, State, World};

/// Away from the slide: left, top, right and bottom.
const OUTWARDS: [Vector; 4] = [Vector::NEG_X, Vector::NEG_Y, Vector::X, Vector::Y];
/// Metres. Each edge is a square block, so deep that nothing can be squeezed through it.
const HALF_BLOCK: f32 = 400.0;
/// An edge's collider is labelled with this and its index, and a body's with its id.
const LABEL: u128 = 1 << 64;

#[derive(Clone, Copy, Debug)]
pub struct Edges {
    size: Vector,
    is_closed: [bool; 4],
}

/// What a collider belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Edge(usize),
    Body(BodyId),
}

impl Owner {
    pub fn of(collider: &Collider) -> Self {
        match collider.user_data.checked_sub(LABEL) {
            Some(edge) => Self::Edge(edge as usize),
            None => Self::Body(BodyId(collider.user_data as usize)),
        }
    }
}

impl Edges {
    pub fn new(size: Vector, open: Sides<bool>) -> Self {
        Self { size, is_closed: [!open.left, !open.top, !open.right, !open.bottom] }
    }

    pub fn build(self, engine: &mut PhysicsWorld, ground: RigidBodyHandle) {
        for edge in self.closed() {
            let block = ColliderBuilder::cuboid(HALF_BLOCK, HALF_BLOCK)
                .translation(self.size / 2.0 + OUTWARDS[edge] * (self.size / 2.0 + HALF_BLOCK))
                .friction(Material::default().friction as f32)
                .friction_combine_rule(CoefficientCombineRule::GeometricMean)
                .collision_groups(InteractionGroups::new(EDGES, Group::ALL, InteractionTestMode::And))
                .user_data(LABEL + edge as u128);
            engine.insert_collider(block, Some(ground));
        }
    }

    fn closed(self) -> impl Iterator<Item = usize> {
        (0..4).filter(move |edge| self.is_closed[*edge])
    }

    /// How far `point` is outside of `edge`; negative within.
    fn beyond(self, edge: usize, point: Vector) -> f32 {
        OUTWARDS[edge].dot(point - self.size / 2.0) - OUTWARDS[edge].abs().dot(self.size / 2.0)
    }
}

impl World {
    /// How far a body stands beyond each edge. Infinite while its centre is outside, where that edge lets it be.
    pub(super) fn overhang(&self, id: BodyId) -> [f32; 4] {
        let bounds = self.collider(id).compute_aabb();
        let center = self.engine.0.bodies[self.body(id).handle].center_of_mass();
        let mut overhang = [0.0; 4];
        for edge in self.edges.closed() {
            let furthest = self.edges.beyond(edge, bounds.mins).max(self.edges.beyond(edge, bounds.maxs));
            overhang[edge] = if self.edges.beyond(edge, center) > 0.0 { f32::INFINITY } else { furthest.max(0.0) };
        }
        overhang
    }

    /// Whether a body is wholly beyond an edge that will not stop it, and neither its speed nor gravity leads back.
    pub fn is_gone(&self, id: BodyId) -> bool {
        let (body, bounds) = (self.body(id), self.collider(id).compute_aabb());
        let moved = &self.engine.0.bodies[body.handle];
        let pull = self.engine.0.gravity * moved.gravity_scale();
        (0..4).any(|edge| {
            let is_open = !(self.edges.is_closed[edge] && body.freedom.reach.edges) || body.slack[edge].is_infinite();
            let is_beyond = self.edges.beyond(edge, bounds.mins).min(self.edges.beyond(edge, bounds.maxs)) > 0.0;
            is_open && is_beyond && OUTWARDS[edge].dot(moved.linvel()) >= 0.0 && OUTWARDS[edge].dot(pull) >= 0.0
        })
    }

    /// The last resort, for a body that is crushed against an edge by something that nothing can stop.
    pub(super) fn keep_within_edges(&mut self) {
        for body in self.bodies.iter().filter(|body| body.state == State::Free && body.freedom.reach.edges) {
            for edge in self.edges.closed() {
                let center = self.engine.0.bodies[body.handle].center_of_mass();
                let escape = self.edges.beyond(edge, center) - body.slack[edge];
                if escape > 0.0 {
                    let (moved, outwards) = (&mut self.engine.0.bodies[body.handle], OUTWARDS[edge]);
                    moved.set_translation(moved.translation() - outwards * escape, true);
                    moved.set_linvel(moved.linvel() - outwards * moved.linvel().dot(outwards).max(0.0), true);
                }
            }
        }
    }
}
