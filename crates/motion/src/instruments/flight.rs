//! Free flight between two poses, and a drop that bounces to rest.

use kinedeck_model::instrument::{Bounce, Throw};
use kinedeck_picture::kurbo::Vec2;

use super::Setting;
use super::mass::Balance;
use super::stance::{ANGLE, HEIGHT, Stance, WIDTH, X, Y, blend};

/// Of Simpson's rule, for the spin of a shape that changes size.
const PANELS: u32 = 64;

/// The centre of mass follows a parabola, and the angular momentum is constant.
#[derive(Clone)]
pub struct Flight {
    from: Stance,
    to: Stance,
    balance: Balance,
    /// Gravity times half the square of the duration: how far it would fall from rest.
    fall: f64,
}

impl Flight {
    pub(super) fn new(from: Stance, to: Stance, balance: Balance, seconds: f64, gravity: f64) -> Self {
        Self { from, to, balance, fall: gravity * seconds * seconds / 2.0 }
    }

    pub(super) fn of(throw: &Throw, setting: &Setting) -> Self {
        let (mut from, mut to, figure) = (setting.start, setting.start, setting.figure);
        (from[X], from[Y]) = throw.from.unwrap_or((from[X], from[Y]));
        (to[X], to[Y]) = throw.to.unwrap_or(figure.center.into());
        (to[WIDTH], to[HEIGHT]) = throw.scale.map_or((to[WIDTH], to[HEIGHT]), |scale| (scale, scale));
        if throw.turns != 0 {
            let turns = ((figure.rotation + from[ANGLE]) / 360.0).round() + f64::from(throw.turns);
            to[ANGLE] = 360.0 * turns - figure.rotation;
        }
        let balance = Balance::new(figure, throw.turns != 0 || throw.scale.is_some());
        let mut flight = Self::new(from, to, balance, setting.seconds, setting.gravity);
        if let Some(apex) = throw.apex {
            let rise = (balance.spot.on_slide(&from).y - balance.spot.on_slide(&to).y).abs();
            flight.fall = (apex.sqrt() + (apex + rise).sqrt()).powi(2);
        }
        flight
    }

    pub(super) fn fall(&self) -> f64 {
        self.fall
    }

    pub(super) fn at(&self, share: f64) -> Stance {
        let mut stance = blend(self.from, self.to, share);
        if share <= 0.0 || share >= 1.0 {
            return stance;
        }
        if self.from[WIDTH..=HEIGHT] != self.to[WIDTH..=HEIGHT] {
            stance[ANGLE] = blend(self.from, self.to, self.turned(share) / self.turned(1.0))[ANGLE];
        }
        let spot = self.balance.spot;
        let straight = spot.on_slide(&self.from).lerp(spot.on_slide(&self.to), share);
        spot.put(stance, straight - Vec2::new(0.0, self.fall * share * (1.0 - share)))
    }

    /// In proportion to the angle that it has turned through by `share`.
    fn turned(&self, share: f64) -> f64 {
        let term = |panel: u32| {
            let weight = if panel == 0 || panel == PANELS { 1 } else { 2 + 2 * (panel % 2) };
            f64::from(weight)
                / self.balance.inertia(&blend(self.from, self.to, share * f64::from(panel) / f64::from(PANELS)))
        };
        share * (0..=PANELS).map(term).sum::<f64>()
    }
}

/// Time is counted in falls: the first drop takes one.
#[derive(Clone)]
pub struct Drop {
    rest: Stance,
    height: f64,
    across: f64,
    /// How long each bounce rises.
    rises: Vec<f64>,
}

impl Drop {
    pub(super) fn new(bounce: &Bounce, setting: &Setting) -> Self {
        let mut rest = setting.start;
        (rest[X], rest[Y]) = setting.figure.center.into();
        let rises = std::iter::successors(Some(bounce.restitution), |rise| Some(rise * bounce.restitution));
        let height = bounce.height.unwrap_or(setting.figure.area.y1.max(1.0));
        Self { rest, height, across: bounce.across, rises: rises.take(bounce.bounces as usize).collect() }
    }

    /// How far it would fall from rest in its whole duration.
    pub(super) fn fall(&self) -> f64 {
        self.height * self.falls() * self.falls()
    }

    fn falls(&self) -> f64 {
        1.0 + 2.0 * self.rises.iter().sum::<f64>()
    }

    pub(super) fn at(&self, share: f64) -> Stance {
        let (mut since_top, mut rise) = (share * self.falls(), 1.0);
        for &next in &self.rises {
            if since_top > rise {
                (since_top, rise) = (since_top - rise - next, next);
            }
        }
        let mut stance = self.rest;
        if share < 1.0 {
            stance[Y] -= self.height * (rise * rise - since_top * since_top).max(0.0);
            // It slows evenly, as if it rolled.
            stance[X] += self.across * (1.0 - share) * (1.0 - share);
        }
        stance
    }
}
