//! How the bodies of an effect set off, and what holds them.

use fastrand::Rng;
use kinedeck_model::physics::{JointKind, PhysicsEffect, Support};
use kinedeck_picture::kurbo::{Point, Vec2};

use super::Run;
use crate::{BodyId, Freedom, JointId, Pose, Reach, STEP_SECONDS, World};

/// Points a second squared. A tipping body starts as if gravity were at least this.
const LEAST_TIPPING_GRAVITY: f64 = 100.0;

/// Degrees beyond its balance at which a tipping body is let go.
const TIPPED: f64 = 30.0;

/// The speed that a subject had as its effect began.
#[derive(Clone, Copy, Debug, Default)]
pub struct Momentum {
    pub velocity: Pose,
    /// The point that has this velocity.
    pub at: Point,
}

impl Momentum {
    pub fn of(world: &World, id: BodyId) -> Self {
        Self { velocity: world.body(id).velocity(), at: world.mass_distribution(id).0 }
    }
}

/// One body's start, decided as its effect begins.
#[derive(Clone, Debug)]
pub struct Departure {
    /// Steps after the effect begins.
    pub delay: usize,
    freedom: Freedom,
    velocity: Pose,
    support: Support,
    gravity: f64,
}

/// A hinge that holds a body to the slide.
#[derive(Clone, Debug)]
pub struct Hold {
    pub joint: JointId,
    /// It lets go once the body has turned beyond this angle in this direction, or can turn no further.
    tips_to: Option<(f64, f64)>,
}

/// What all bodies of one effect share.
pub struct Launcher<'a> {
    pub run: &'a Run,
    /// For each body.
    pub momenta: Vec<Momentum>,
    pub gravity: f64,
    /// Tells apart effects that have the same seed.
    pub ordinal: u64,
}

impl Launcher<'_> {
    pub fn departures(&self, world: &World, bodies: &[BodyId]) -> Vec<Departure> {
        let PhysicsEffect { material, gravity_scale, damping, launch, support, hits_edges, hits_shapes, .. } =
            self.run.effect;
        let reach = Reach { edges: hits_edges, bodies: hits_shapes, apart: self.run.is_replayed };
        let freedom = Freedom { material, gravity_scale, damping, reach };
        let centers: Vec<_> = bodies.iter().map(|body| world.mass_distribution(*body).0).collect();
        let middle = centers.iter().map(|center| center.to_vec2()).sum::<Vec2>() / centers.len() as f64;
        let mut random = Rng::with_seed(launch.seed.wrapping_mul(0x1_0000_0001).wrapping_add(self.ordinal));
        let stagger = launch.stagger.seconds() / STEP_SECONDS;

        let departure = |(index, center): (usize, &Point)| {
            let (sine, cosine) = libm::sincos(random.f64() * std::f64::consts::TAU);
            let direction = Vec2::new(cosine, sine);
            let outwards = Some(center.to_vec2() - middle).filter(|outwards| outwards.length() > 0.01);
            // A line of text is flat, so a burst that was strictly radial would only stretch it.
            let outwards = (outwards.map_or(Vec2::ZERO, Vec2::normalize) + direction * 0.9).normalize();
            let mut velocity = Pose {
                position: Vec2::from(launch.velocity)
                    + outwards * launch.burst
                    + direction * launch.random_speed * random.f64().sqrt(),
                angle: launch.spin + launch.random_spin * (2.0 * random.f64() - 1.0),
            };
            let Momentum { velocity: before, at } = self.momenta[index];
            let around = (*center - at).turn_90() * before.angle.to_radians();
            velocity = velocity + Pose { position: before.position + around, ..before };
            let turn = 0.65 * index as f64 / centers.len() as f64 + 0.35 * random.f64();
            let delay = if centers.len() > 1 { (turn * stagger) as usize } else { 0 };
            Departure { delay, freedom, velocity, support, gravity: self.gravity * gravity_scale }
        };
        centers.iter().enumerate().map(departure).collect()
    }
}

impl Departure {
    /// Lets the body go.
    pub fn go(&self, world: &mut World, id: BodyId) -> Option<Hold> {
        let Some(pivot) = self.pivot(world, id) else {
            world.release(id, self.freedom, self.velocity);
            return None;
        };
        let (center, gyration) = world.mass_distribution(id);
        let (arm, mut spin) = (center - pivot, self.velocity.angle.to_radians());
        let mut tips_to = None;
        if let Support::Tipping { to_the_right } = self.support {
            let side = if to_the_right { 1.0 } else { -1.0 };
            // Enough to lift its centre over the corner, and a little more so that it does not hang there.
            let climb = libm::atan2(-side * arm.x, -arm.y).max(0.0);
            let lift = arm.length() * if climb > 0.0 { 1.06 - libm::cos(climb) } else { 0.001 };
            let energy = self.gravity.max(LEAST_TIPPING_GRAVITY) * lift;
            spin += side * (2.0 * energy / (gyration * gyration + arm.length_squared())).sqrt();
            tips_to = Some((world.body(id).pose().angle + side * (climb.to_degrees() + TIPPED), side));
        }
        if let Support::Nail { swing } = self.support {
            // The speed that lifts it by that angle, and what damping will take of it on the way.
            let rate = (self.gravity.abs() * arm.length() / (gyration * gyration + arm.length_squared())).sqrt();
            spin += 2.0 * libm::sin(swing.to_radians() / 2.0) * (rate + 0.7 * self.freedom.damping);
        }
        let position = self.velocity.position + arm.turn_90() * spin;
        world.release(id, self.freedom, Pose { position, angle: spin.to_degrees() });
        Some(Hold { joint: world.join(JointKind::Hinge, id, pivot, None, pivot), tips_to })
    }

    fn pivot(&self, world: &World, id: BodyId) -> Option<Point> {
        if self.support == Support::None {
            return None;
        }
        let form = world.body(id).form().transformed(world.body(id).pose().affine());
        let bounds = form.bounds()?;
        match self.support {
            Support::None => None,
            Support::Hinge(x, y) => Some(bounds.origin() + Vec2::new(x * bounds.width(), y * bounds.height())),
            Support::Nail { .. } => {
                // Something wide hangs on a string, or it would swing very slowly.
                let (center, gyration) = world.mass_distribution(id);
                Some(Point::new(center.x, bounds.y0.min(center.y - 0.6 * gyration)))
            }
            // Something wide would have to rear up first. Instead it keeps its other corner, and this side drops.
            Support::Tipping { to_the_right } => form.foot(to_the_right == (bounds.width() < 1.5 * bounds.height())),
        }
    }
}

impl Hold {
    pub fn is_over(&self, world: &World, id: BodyId) -> bool {
        let body = world.body(id);
        self.tips_to
            .is_some_and(|(angle, side)| (body.pose().angle - angle) * side > 0.0 || body.velocity().angle * side < 1.0)
    }
}
