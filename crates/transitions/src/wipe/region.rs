//! Parts of the unit square, with y down.

use kinedeck_picture::glam::{Mat2, Vec2, vec2};
use kinedeck_picture::scene::cut;

/// The symmetries of the square. Turns are clockwise.
pub const AS_IS: Mat2 = Mat2::IDENTITY;
pub const QUARTER: Mat2 = Mat2::from_cols(Vec2::Y, Vec2::NEG_X);
pub const HALF: Mat2 = Mat2::from_cols(Vec2::NEG_X, Vec2::NEG_Y);
pub const THREE_QUARTERS: Mat2 = Mat2::from_cols(Vec2::NEG_Y, Vec2::X);
pub const MIRRORED: Mat2 = Mat2::from_cols(Vec2::NEG_X, Vec2::Y);
pub const FLIPPED: Mat2 = Mat2::from_cols(Vec2::X, Vec2::NEG_Y);
pub const TRANSPOSED: Mat2 = Mat2::from_cols(Vec2::Y, Vec2::X);
pub const ANTITRANSPOSED: Mat2 = Mat2::from_cols(Vec2::NEG_Y, Vec2::NEG_X);

pub const CENTER: Vec2 = Vec2::splat(0.5);

/// Convex polygons that do not overlap.
#[derive(Clone, Default)]
pub struct Region {
    pub pieces: Vec<Vec<Vec2>>,
}

/// Signed by the winding.
pub fn area(polygon: &[Vec2]) -> f32 {
    polygon.windows(2).map(|pair| (pair[0] - polygon[0]).perp_dot(pair[1] - polygon[0])).sum::<f32>() / 2.0
}

impl Region {
    pub fn whole() -> Self {
        Self { pieces: vec![vec![Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]] }
    }

    /// The part of a convex polygon that lies in the square.
    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Self {
        Self { pieces: vec![corners.into_iter().collect()] }.within(|point| point.x, 0.0, 1.0).within(
            |point| point.y,
            0.0,
            1.0,
        )
    }

    pub fn rectangle(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self::polygon([vec2(left, top), vec2(right, top), vec2(right, bottom), vec2(left, bottom)])
    }

    /// The part where a linear `measure` is at most `limit`.
    pub fn up_to(self, measure: impl Fn(Vec2) -> f32, limit: f32) -> Self {
        let pieces = self.pieces.iter().map(|piece| cut(piece, |point| limit - measure(point), Vec2::lerp));
        Self { pieces: pieces.filter(|piece| area(piece) != 0.0).collect() }
    }

    pub fn within(self, measure: impl Fn(Vec2) -> f32, low: f32, high: f32) -> Self {
        self.up_to(&measure, high).up_to(|point| -measure(point), -low)
    }

    fn mapped(mut self, map: impl Fn(Vec2) -> Vec2) -> Self {
        self.pieces.iter_mut().flatten().for_each(|point| *point = map(*point));
        self
    }

    pub fn turned(self, turn: Mat2) -> Self {
        self.mapped(|point| CENTER + turn * (point - CENTER))
    }

    /// With a turned copy.
    pub fn and_turned(self, turn: Mat2) -> Self {
        [self.clone(), self.turned(turn)].into_iter().collect()
    }

    /// Squeezed into the left half, with a turned copy in the right half.
    pub fn doubled(self, turn: Mat2) -> Self {
        let squeezed = |region: Self, left: f32| region.mapped(|point| vec2(left + point.x / 2.0, point.y));
        [squeezed(self.clone(), 0.0), squeezed(self.turned(turn), 0.5)].into_iter().collect()
    }

    /// Squeezed into the top left quarter, and mirrored into the others.
    pub fn quadrupled(self) -> Self {
        self.mapped(|point| point / 2.0).and_turned(MIRRORED).and_turned(FLIPPED)
    }
}

impl FromIterator<Self> for Region {
    fn from_iter<Parts: IntoIterator<Item = Self>>(parts: Parts) -> Self {
        Self { pieces: parts.into_iter().flat_map(|part| part.pieces).collect() }
    }
}
