//! All that an instrument can set, as one row of numbers.

use kinedeck_model::resolve::frame::turn;
use kinedeck_picture::kurbo::{Point, Vec2};

/// The centre in points; degrees on top of the authored angle; factors on the authored size; and the rest from 0 to 1.
pub type Stance = [f64; 9];

pub const X: usize = 0;
pub const Y: usize = 1;
pub const ANGLE: usize = 2;
pub const WIDTH: usize = 3;
pub const HEIGHT: usize = 4;
pub const OPACITY: usize = 5;
pub const RED: usize = 6;
pub const GREEN: usize = 7;
pub const BLUE: usize = 8;
/// Those that have inertia come first.
pub const MOVING: usize = 5;

/// Exactly `from` at 0 and `to` at 1.
pub fn blend(from: Stance, to: Stance, share: f64) -> Stance {
    std::array::from_fn(
        |part| if from[part] == to[part] { to[part] } else { from[part] * (1.0 - share) + to[part] * share },
    )
}

/// A point of the shape, from its centre along its own axes, with the authored angle that those axes have.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub offset: Vec2,
    pub rotation: f64,
}

impl Spot {
    pub fn on_slide(self, stance: &Stance) -> Point {
        let stretched = Point::new(self.offset.x * stance[WIDTH], self.offset.y * stance[HEIGHT]);
        turn(self.rotation + stance[ANGLE]) * stretched + Vec2::new(stance[X], stance[Y])
    }

    /// The stance, moved so that this spot is at `place`.
    pub fn put(self, mut stance: Stance, place: Point) -> Stance {
        let shift = place - self.on_slide(&stance);
        (stance[X], stance[Y]) = (stance[X] + shift.x, stance[Y] + shift.y);
        stance
    }
}

/// Stances at even steps from the start to the end, joined by straight lines. At least two.
#[derive(Clone)]
pub struct Table(pub Vec<Stance>);

impl Table {
    /// `at` takes a share of the `seconds`.
    pub fn sample(seconds: f64, rate: f64, at: impl Fn(f64) -> Stance) -> Self {
        let steps = (seconds * rate).ceil().clamp(4.0, 150_000.0);
        Self((0..=steps as usize).map(|step| at(step as f64 / steps)).collect())
    }

    pub fn steps(&self) -> usize {
        self.0.len() - 1
    }

    /// The row before `share`, and how far it is from there to the next.
    pub fn locate(&self, share: f64) -> (usize, f64) {
        let place = share * self.steps() as f64;
        let row = (place as usize).min(self.steps() - 1);
        (row, place - row as f64)
    }

    pub fn at(&self, share: f64) -> Stance {
        let (row, within) = self.locate(share);
        blend(self.0[row], self.0[row + 1], within)
    }
}
