//! Wipes whose edges swing about a pivot. Angles are in turns, clockwise from twelve o'clock.

use std::f32::consts::TAU;

use kinedeck_picture::glam::{Vec2, vec2};

use super::Moment;
use super::region::{CENTER, HALF, Region};

const TOP_CENTER: Vec2 = vec2(0.5, 0.0);

fn sector(pivot: Vec2, from: f32, to: f32) -> Region {
    // Far enough that the chord of a quarter turn clears the square.
    let rim = |turns: f32| pivot + 2.5 * Vec2::from_angle((turns - 0.25) * TAU);
    let parts = ((to - from) * 4.0).ceil() as u16;
    let angle = |part: u16| from + (to - from) * f32::from(part) / f32::from(parts);
    (0..parts).map(|part| Region::polygon([pivot, rim(angle(part)), rim(angle(part + 1))])).collect()
}

pub fn wheel(blades: u32, progress: f32) -> Region {
    let angle = |blade: u32, share: f32| (blade as f32 + share) / blades as f32;
    (0..blades).map(|blade| sector(CENTER, angle(blade, 0.0), angle(blade, progress))).collect()
}

pub fn from_top(at: Moment) -> Region {
    sector(TOP_CENTER, 0.25, 0.25 + at.progress / 2.0)
}

pub fn from_corner(at: Moment) -> Region {
    sector(Vec2::ZERO, 0.25, 0.25 + at.progress / 4.0)
}

pub fn from_both_corners(at: Moment) -> Region {
    from_corner(Moment { progress: at.progress / 2.0, ..at }).and_turned(HALF)
}

pub fn wedge(at: Moment) -> Region {
    sector(CENTER, -at.progress / 2.0, at.progress / 2.0)
}

pub fn double_wedge(at: Moment) -> Region {
    wedge(Moment { progress: at.progress / 2.0, ..at }).and_turned(HALF)
}

pub fn fan(at: Moment) -> Region {
    sector(TOP_CENTER, 0.5 - at.progress / 4.0, 0.5 + at.progress / 4.0)
}
