use std::ops::{Add, Mul, Sub};

use kinedeck_picture::kurbo::{Affine, Vec2};

/// A place and an angle. It also serves for their change, and for their change per second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: Vec2,
    /// Degrees clockwise. Whole turns count.
    pub angle: f64,
}

impl Pose {
    pub fn new(x: f64, y: f64, angle: f64) -> Self {
        Self { position: Vec2::new(x, y), angle }
    }

    /// Turns about the origin, and then moves.
    pub fn affine(self) -> Affine {
        let (sine, cosine) = libm::sincos(self.angle.to_radians());
        Affine::new([cosine, sine, -sine, cosine, self.position.x, self.position.y])
    }

    /// Of a change, in which a degree counts as much as a point.
    pub fn size(self) -> f64 {
        self.position.length() + self.angle.abs()
    }

    /// The same pose, with the whole turns that bring its angle nearest to `angle`.
    #[must_use]
    pub fn wound_near(self, angle: f64) -> Self {
        Self { angle: self.angle + 360.0 * ((angle - self.angle) / 360.0).round(), ..self }
    }
}

impl Add for Pose {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { position: self.position + other.position, angle: self.angle + other.angle }
    }
}

impl Sub for Pose {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { position: self.position - other.position, angle: self.angle - other.angle }
    }
}

impl Mul<f64> for Pose {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self { position: self.position * factor, angle: self.angle * factor }
    }
}
