//! Points to the engine's metres and back. Every number that enters the engine is made finite here.

use kinedeck_picture::kurbo::{Size, Vec2};
use rapier2d::parry::shape::{Compound, CompoundFlags};
use rapier2d::prelude::{Pose as EnginePose, SharedShape, Vector};

use crate::{Form, Piece, Pose};

/// As in Impress, the slide's longer side is this many metres.
const LONGER_SIDE: f64 = 100.0;
/// No length, speed or acceleration is larger, in metres and seconds.
const LARGEST: f64 = 5000.0;

#[derive(Clone, Copy, Debug)]
pub struct Units {
    metres_per_point: f64,
}

/// `value` within the two bounds, or the nearest to 0 that they allow if it is not a number.
pub fn bounded(value: f64, least: f64, most: f64) -> f32 {
    (if value.is_nan() { 0.0 } else { value }).clamp(least, most) as f32
}

impl Units {
    pub fn of(slide: Size) -> Self {
        Self { metres_per_point: LONGER_SIDE / f64::from(bounded(slide.max_side(), 1.0, 1e6)) }
    }

    pub fn length(self, points: f64) -> f32 {
        bounded(points * self.metres_per_point, -LARGEST, LARGEST)
    }

    pub fn vector(self, points: Vec2) -> Vector {
        let too_long = (points.length() * self.metres_per_point / LARGEST).max(1.0);
        Vector::new(self.length(points.x / too_long), self.length(points.y / too_long))
    }

    pub fn points(self, metres: Vector) -> Vec2 {
        Vec2::new(metres.x.into(), metres.y.into()) / self.metres_per_point
    }

    pub fn pose(self, pose: Pose) -> EnginePose {
        let radians = bounded(pose.angle % 360.0, -360.0, 360.0).to_radians();
        EnginePose::new(self.vector(pose.position), radians)
    }

    pub fn read_pose(self, pose: &EnginePose) -> Pose {
        let radians = libm::atan2f(pose.rotation.im, pose.rotation.re);
        Pose { position: self.points(pose.translation), angle: f64::from(radians).to_degrees() }
    }

    /// The engine's shape for `form`, and where that sits in its body. `None` if nothing of it can be used.
    pub fn shape(self, form: &Form) -> Option<(EnginePose, SharedShape)> {
        let part = |piece: &Piece| match piece {
            Piece::Disc(circle) => {
                let center = EnginePose::from_translation(self.vector(circle.center.to_vec2()));
                Some((center, SharedShape::ball(self.length(circle.radius).max(1e-3))))
            }
            Piece::Polygon(corners) => {
                let corners: Vec<_> = corners.iter().map(|corner| self.vector(corner.to_vec2())).collect();
                let shape = SharedShape::convex_polyline_unmodified(corners)?;
                (shape.mass_properties(1.0).mass() > 1e-6).then_some((EnginePose::IDENTITY, shape))
            }
        };
        let mut parts: Vec<_> = form.pieces().iter().filter_map(part).collect();
        if parts.len() < 2 {
            return parts.pop();
        }
        // The flag stops bodies from catching on the seams between pieces.
        let compound = Compound::with_flags(parts, CompoundFlags::FIX_INTERNAL_EDGES, None);
        Some((EnginePose::IDENTITY, SharedShape::new(compound)))
    }
}
