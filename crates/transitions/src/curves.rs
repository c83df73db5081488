//! Shapes that progress can take, and poses. Angles are radians.

/// How far `t` is from `from` to `to`, held within 0 to 1.
pub fn span(t: f32, from: f32, to: f32) -> f32 {
    ((t - from) / (to - from)).clamp(0.0, 1.0)
}

/// Starts and ends at rest.
pub fn ease(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}
