//! Shapes that progress can take, and poses. Angles are radians.

use std::f32::consts::PI;

use kinedeck_picture::glam::{Affine3A, Vec2, Vec3, vec2, vec3};
pub use libm::{cosf as cos, sinf as sin};

/// How far `t` is from `from` to `to`, held within 0 to 1.
pub fn span(t: f32, from: f32, to: f32) -> f32 {
    ((t - from) / (to - from)).clamp(0.0, 1.0)
}

/// Starts and ends at rest.
pub fn ease(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

/// [`ease`] over a [`span`].
pub fn phase(t: f32, from: f32, to: f32) -> f32 {
    ease(span(t, from, to))
}

/// Halfway between [`ease`] and a steady pace: Impress's timing, without its jolts.
pub fn gentle(t: f32) -> f32 {
    f32::midpoint(t, ease(t))
}

/// Rises from 0 to 1 and falls back.
pub fn arch(t: f32) -> f32 {
    sin(PI * t).max(0.0)
}

pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Evenly from -1 to 1.
pub fn either_way(random: &mut fastrand::Rng) -> f32 {
    2.0 * random.f32() - 1.0
}

/// Where a line of `length` ends that sets out at `angle` from the x axis and turns by `bend` on the way.
pub fn arc(length: f32, angle: f32, bend: f32) -> Vec2 {
    let chord = if bend.abs() < 1e-3 { 1.0 } else { sin(bend / 2.0) / (bend / 2.0) };
    vec2(cos(angle + bend / 2.0), sin(angle + bend / 2.0)) * length * chord
}

pub fn moved(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(vec3(x, y, z))
}

pub fn scaled(factor: f32) -> Affine3A {
    Affine3A::from_scale(Vec3::splat(factor))
}

/// The top comes towards the viewer.
pub fn pitched(angle: f32) -> Affine3A {
    Affine3A::from_rotation_x(angle)
}

/// The left comes towards the viewer.
pub fn yawed(angle: f32) -> Affine3A {
    Affine3A::from_rotation_y(angle)
}

/// Anticlockwise.
pub fn rolled(angle: f32) -> Affine3A {
    Affine3A::from_rotation_z(angle)
}

/// `pose`, with `pivot` for its origin.
pub fn about(pivot: Vec3, pose: Affine3A) -> Affine3A {
    Affine3A::from_translation(pivot) * pose * Affine3A::from_translation(-pivot)
}
