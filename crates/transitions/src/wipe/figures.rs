//! Wipes in which a figure grows from the centre until it holds the whole area.
//!
//! Outlines run clockwise with y down, and every point of them can be seen from the origin.

use std::f32::consts::TAU;

use kinedeck_picture::glam::{Vec2, vec2};

use super::Moment;
use super::region::{CENTER, Region};

const CURVE_POINTS: u16 = 128;

fn grown(outline: &[Vec2], at: Moment) -> Region {
    let outline: Vec<Vec2> = outline.iter().map(|point| *point / vec2(at.aspect, 1.0)).collect();
    let sides = || outline.iter().copied().zip(outline.iter().copied().cycle().skip(1));
    // Each side must pass the farthest point of the square that lies in its wedge.
    let needed = |(from, to): (Vec2, Vec2)| {
        let wedge = Region::whole().up_to(|point| (point - CENTER).perp_dot(from), 0.0);
        let points = wedge.up_to(|point| to.perp_dot(point - CENTER), 0.0).pieces.into_iter().flatten();
        points.map(|point| (point - CENTER).perp_dot(to - from) / from.perp_dot(to)).fold(0.0, f32::max)
    };
    let scale = sides().map(needed).fold(0.0, f32::max) * at.progress;
    let place = |point: Vec2| CENTER + point * scale;
    let convex = sides().zip(sides().cycle().skip(1)).all(|((a, b), (_, c))| (b - a).perp_dot(c - b) >= 0.0);
    if convex {
        Region::polygon(outline.iter().copied().map(place))
    } else {
        sides().map(|(from, to)| Region::polygon([CENTER, place(from), place(to)])).collect()
    }
}

/// `point` is given each corner's number and its direction, starting from twelve o'clock.
fn around(corners: u16, at: Moment, point: impl Fn(u16, Vec2) -> Vec2) -> Region {
    let direction = |corner: u16| Vec2::from_angle((f32::from(corner) / f32::from(corners) - 0.25) * TAU);
    grown(&(0..corners).map(|corner| point(corner, direction(corner))).collect::<Vec<_>>(), at)
}

pub fn regular(corners: u16, at: Moment) -> Region {
    around(corners, at, |_, direction| direction)
}

pub fn circle(at: Moment) -> Region {
    regular(CURVE_POINTS, at)
}

/// Takes the proportions of the area.
pub fn diamond(at: Moment) -> Region {
    regular(4, Moment { aspect: 1.0, ..at })
}

/// Takes the proportions of the area.
pub fn oval(at: Moment) -> Region {
    circle(Moment { aspect: 1.0, ..at })
}

pub fn tall_oval(at: Moment) -> Region {
    circle(Moment { aspect: at.aspect * 1.6, ..at })
}

pub fn star(points: u16, at: Moment) -> Region {
    let hollow = 0.09 * f32::from(points);
    around(2 * points, at, |corner, direction| direction * if corner % 2 == 0 { 1.0 } else { hollow })
}

pub fn arrowhead(at: Moment) -> Region {
    grown(&[vec2(0.0, -1.0), vec2(0.9, 0.9), vec2(0.0, 0.45), vec2(-0.9, 0.9)], at)
}

pub fn eye(at: Moment) -> Region {
    around(CURVE_POINTS, at, |_, toward| vec2(toward.x, 0.5 * toward.y * toward.y.abs()))
}

pub fn rounded_rectangle(at: Moment) -> Region {
    around(CURVE_POINTS, at, |corner, toward| {
        let quarter =
            [vec2(1.0, -1.0), Vec2::ONE, vec2(-1.0, 1.0), Vec2::NEG_ONE][usize::from(corner * 4 / CURVE_POINTS)];
        quarter * vec2(0.8, 0.35) + toward * 0.3
    })
}

pub fn heart(at: Moment) -> Region {
    around(CURVE_POINTS, at, |_, toward| {
        // An ellipse whose halves are sheared upwards.
        vec2(toward.x, 0.75 * toward.y - 0.6 * libm::powf(toward.x.abs(), 0.75) + 0.25)
    })
}

pub fn keyhole(at: Moment) -> Region {
    let head =
        (0..=48u8).map(|step| vec2(0.0, -0.3) + 0.5 * Vec2::from_angle((0.32 + 0.86 * f32::from(step) / 48.0) * TAU));
    grown(&head.chain([vec2(0.45, 1.0), vec2(-0.45, 1.0)]).collect::<Vec<_>>(), at)
}
