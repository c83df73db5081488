//! Where a shape's weight lies.

use std::sync::Arc;

use kinedeck_model::resolve::frame::turn;
use kinedeck_physics::{Piece, Tracer};
use kinedeck_picture::kurbo::{Affine, Point, Vec2};
use kinedeck_picture::{Layer, Picture};

use super::stance::{HEIGHT, Spot, Stance, WIDTH};
use crate::cast::Figure;

/// Of a sheet of even thickness, cut to the ink.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mass {
    pub center: Point,
    /// The mean square distance from the centre, across and down. Their sum is the inertia of a unit of mass.
    pub spread: Vec2,
}

impl Mass {
    /// Of the same form that a simulation gives the pictures, after `transform`. `None` if they have no ink.
    pub fn of(pictures: &[Arc<Picture>], transform: Affine) -> Option<Self> {
        let layers: Vec<_> = pictures.iter().cloned().map(Layer::new).collect();
        let (mut area, mut first, mut second) = (0.0, Vec2::ZERO, Vec2::ZERO);
        let times = |a: Vec2, b: Vec2| Vec2::new(a.x * b.x, a.y * b.y);
        for piece in Tracer::default().form(&layers, transform).pieces() {
            match piece {
                Piece::Disc(disc) => {
                    let (center, own) = (disc.center.to_vec2(), std::f64::consts::PI * disc.radius * disc.radius);
                    let spread = times(center, center) + Vec2::splat(disc.radius * disc.radius / 4.0);
                    (area, first, second) = (area + own, first + center * own, second + spread * own);
                }
                // Each edge makes a signed triangle with the origin.
                Piece::Polygon(corners) => {
                    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                        let (from, to) = (from.to_vec2(), to.to_vec2());
                        let (own, spread) = (from.cross(to) / 2.0, times(from, from + to) + times(to, to));
                        (area, first, second) =
                            (area + own, first + (from + to) * (own / 3.0), second + spread * (own / 6.0));
                    }
                }
            }
        }
        let center = first / area;
        (area > 0.0).then(|| Self { center: center.to_point(), spread: second / area - times(center, center) })
    }
}

/// A figure's mass along its own axes.
#[derive(Clone, Copy, Debug)]
pub struct Balance {
    pub spot: Spot,
    spread: Vec2,
}

impl Balance {
    /// Tracing the ink takes time, and matters only to a shape that turns or changes size.
    pub fn new(figure: &Figure, matters: bool) -> Self {
        let to_own = turn(-figure.rotation) * Affine::translate(-figure.center.to_vec2());
        let mass = matters.then(|| Mass::of(&figure.pictures, to_own)).flatten();
        let Mass { center, spread } = mass.unwrap_or(Mass { center: Point::ZERO, spread: Vec2::splat(1.0) });
        Self { spot: Spot { offset: center.to_vec2(), rotation: figure.rotation }, spread }
    }

    /// Never zero.
    pub fn inertia(&self, stance: &Stance) -> f64 {
        (self.spread.x * stance[WIDTH] * stance[WIDTH] + self.spread.y * stance[HEIGHT] * stance[HEIGHT]).max(1e-6)
    }
}
