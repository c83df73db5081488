//! Whole slides that turn and travel.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, SQRT_2};

use kinedeck_picture::glam::{Vec2, Vec3, vec3};

use crate::canvas::{Canvas, NEW, OLD, Piece};
use crate::curves::{about, arch, cos, ease, gentle, mix, moved, phase, pitched, rolled, scaled, span, yawed};
use crate::solids::card;

/// `on_floor` gives it a reflection.
pub fn cube(canvas: &mut Canvas, inside: bool, on_floor: bool, t: f32) {
    let (radius, t) = (canvas.half.x, gentle(t));
    let side = if inside { 1.0 } else { -1.0 };
    // From outside, the cube backs off so that its leading edge stays in the frame.
    let bulge = SQRT_2 * cos(FRAC_PI_2 * t - FRAC_PI_4) - 1.0;
    let retreat = if inside { 0.0 } else { radius * (bulge + 0.3 * arch(t)) };
    for (texture, turns) in [(OLD, t), (NEW, t - 1.0)] {
        let pose = moved(0.0, 0.0, -retreat) * about(Vec3::Z * radius * side, yawed(FRAC_PI_2 * turns * side));
        let face = Piece::posed(texture, pose);
        if on_floor { canvas.standing(&face) } else { canvas.slide(&face) }
    }
}

pub fn fall(canvas: &mut Canvas, t: f32) {
    canvas.slide(&Piece::still(NEW));
    let pose = about(Vec3::NEG_Y * canvas.half.y, pitched(FRAC_PI_2 * mix(t, t * t, 0.25)));
    canvas.shadowed(t, |canvas| canvas.slide(&Piece::posed(OLD, pose)));
}

pub fn turn_around(canvas: &mut Canvas, t: f32) {
    let t = gentle(t);
    for face in card(Vec3::ZERO, Vec3::NEG_Y, t) {
        canvas.standing(&face.then(moved(0.0, 0.0, -1.7 * canvas.half.x * arch(t))));
    }
}

pub fn turn_down(canvas: &mut Canvas, t: f32) {
    canvas.slide(&Piece::still(OLD));
    let corner = vec3(-canvas.half.x, canvas.half.y, 0.0);
    let pose = moved(0.0, 0.0, 0.15 * arch(t)) * about(corner, rolled(FRAC_PI_2 * (1.0 - gentle(t))));
    canvas.shadowed(t, |canvas| canvas.slide(&Piece::posed(NEW, pose)));
}

/// The slides change places, from front to back and from back to front, passing on either side.
fn trade_places(canvas: &mut Canvas, depth: f32, twist: impl Fn(f32) -> f32, t: f32) {
    let mut slides = [(OLD, t, 1.0), (NEW, 1.0 - t, -1.0)];
    slides.sort_by(|a, b| b.1.total_cmp(&a.1));
    for (texture, away, side) in slides {
        let place = moved(side * 1.1 * canvas.half.x * arch(away), 0.0, depth * (cos(PI * away) - 1.0) / 2.0);
        canvas.standing(&Piece::posed(texture, place * yawed(side * twist(away))).lit(1.0 - 0.3 * away * away));
    }
}

pub fn rochade(canvas: &mut Canvas, t: f32) {
    trade_places(canvas, canvas.camera.distance, |away| -FRAC_PI_4 * away, gentle(t));
}

pub fn switch(canvas: &mut Canvas, t: f32) {
    let (t, width) = (ease(t), canvas.half.x);
    let mut slides = [(OLD, t, -1.0), (NEW, 1.0 - t, 1.0)];
    slides.sort_by(|a, b| b.1.total_cmp(&a.1));
    for (texture, away, side) in slides {
        let swing = arch(away);
        let place = moved(side * 0.72 * width * swing, -0.12 * side * swing, -width * (1.3 * swing + 0.5 * away));
        canvas.slide(&Piece::posed(texture, place * rolled(-0.1 * side * swing) * yawed(0.95 * side * swing)));
    }
}

pub fn flip(canvas: &mut Canvas, t: f32) {
    let (t, thickness) = (ease(t), 0.07 * canvas.half.x);
    let toss =
        moved(0.0, 0.1 * arch(t), -1.3 * canvas.half.x * arch(t)) * rolled(0.14 * arch(t)) * pitched(0.3 * arch(t));
    let faces = card(Vec3::NEG_Z * thickness / 2.0, Vec3::NEG_Y, t).map(|face| face.then(toss));
    canvas.rim(&faces[0], &canvas.outline(), thickness);
    faces.iter().for_each(|face| canvas.slide(face));
}

pub fn gallery(canvas: &mut Canvas, t: f32) {
    let (width, aside) = (canvas.half.x, phase(t.min(1.0 - t), 0.0, 0.4));
    let view = moved(0.0, 0.0, -1.1 * width * aside) * yawed(0.45 * aside);
    let walked = phase(t, 0.12, 0.88);
    for (texture, place) in [(OLD, -walked), (NEW, 1.0 - walked)] {
        canvas.standing(&Piece::posed(texture, view * moved(2.15 * width * place, 0.0, 0.0)));
    }
}

pub fn doors(canvas: &mut Canvas, t: f32) {
    let (width, open, near) = (canvas.half.x, phase(t, 0.0, 0.8), phase(t, 0.1, 1.0));
    canvas.standing(&Piece::posed(NEW, moved(0.0, 0.0, -2.2 * width * (1.0 - near))).lit(mix(0.35, 1.0, near)));
    for side in [-1.0f32, 1.0] {
        let hinge = Vec3::X * side * width;
        let pose = moved(side * 0.3 * width * t * t, 0.0, 0.0) * about(hinge, yawed(-side * 1.85 * open));
        canvas.standing_part(&Piece::posed(OLD, pose), hinge.x.min(0.0), hinge.x.max(0.0));
    }
}

pub fn newsflash(canvas: &mut Canvas, t: f32) {
    let (texture, away, way) = if t < 0.5 { (OLD, 2.0 * t, 1.0) } else { (NEW, 2.0 - 2.0 * t, -1.0) };
    let orbit = about((canvas.half * Vec2::splat(0.2)).extend(0.0), rolled(6.0 * PI * ease(t)));
    let spin = rolled(way * 3000f32.to_radians() * away * away);
    canvas.slide(&Piece::posed(texture, orbit * spin * scaled(mix(1.0, 0.01, away))));
}

/// Inwards, the new slide grows from the centre; outwards is the same in reverse.
pub fn zoom(canvas: &mut Canvas, inward: bool, t: f32) {
    let (outer, inner, t) = if inward { (OLD, NEW, ease(t)) } else { (NEW, OLD, ease(1.0 - t)) };
    canvas.slide(&Piece::posed(outer, scaled(1.0 + 0.7 * t)).lit(1.0 - 0.6 * t));
    canvas.slide(&Piece::posed(inner, scaled(mix(0.1, 1.0, t))).faded(span(t, 0.0, 0.3)));
}
