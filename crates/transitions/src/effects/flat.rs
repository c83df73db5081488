//! Transitions that keep both slides in the plane of the frame.

use kinedeck_model::transition::Direction;
use kinedeck_picture::glam::{Affine3A, Vec2, vec2};
use kinedeck_picture::scene::Texture;

use crate::canvas::{Canvas, NEW, OLD, Piece, rectangle};
use crate::curves::{ease, span};

const COMB_TEETH: u16 = 24;

pub fn fade(canvas: &mut Canvas, from: Texture, to: Texture, t: f32) {
    canvas.slide(&Piece::still(from));
    canvas.slide(&Piece::still(to).faded(t));
}

pub fn fade_through(canvas: &mut Canvas, color: [u8; 3], t: f32) {
    fade(canvas, if t < 0.5 { OLD } else { NEW }, Texture::Color(color), 1.0 - (2.0 * t - 1.0).abs());
}

pub fn cut_through_black(canvas: &mut Canvas, t: f32) {
    if !(1.0 / 3.0..2.0 / 3.0).contains(&t) {
        canvas.slide(&Piece::still(if t < 0.5 { OLD } else { NEW }));
    }
}

/// Added light burns out the pale parts first, and they are the last to return.
pub fn flash(canvas: &mut Canvas, t: f32) {
    let (texture, glow) = if t < 0.3 { (OLD, ease(span(t, 0.0, 0.25))) } else { (NEW, 1.0 - ease(span(t, 0.3, 1.0))) };
    canvas.slide(&Piece::still(texture).glowing(glow));
}

fn heading(direction: Direction) -> Vec2 {
    let (right, down) = direction.steps();
    vec2(right.into(), down.into())
}

/// Part of a slide that waits `frames` away from its place, shifted by `shift` frames. Both have y down.
fn slid(canvas: &mut Canvas, texture: Texture, outline: &[Vec2], frames: Vec2, shift: Vec2) {
    canvas.surface.shift = shift;
    let start = frames * canvas.half * vec2(2.0, -2.0);
    canvas.piece(&Piece::posed(texture, Affine3A::from_translation(start.extend(0.0))), outline);
}

fn arrive(canvas: &mut Canvas, outline: &[Vec2], heading: Vec2, t: f32) {
    slid(canvas, NEW, outline, -heading, heading * t);
}

fn leave(canvas: &mut Canvas, outline: &[Vec2], heading: Vec2, t: f32) {
    slid(canvas, OLD, outline, Vec2::ZERO, heading * t);
}

pub fn cover(canvas: &mut Canvas, direction: Direction, t: f32) {
    canvas.slide(&Piece::still(OLD));
    arrive(canvas, &canvas.outline(), heading(direction), t);
}

pub fn uncover(canvas: &mut Canvas, direction: Direction, t: f32) {
    canvas.slide(&Piece::still(NEW));
    leave(canvas, &canvas.outline(), heading(direction), t);
}

pub fn push(canvas: &mut Canvas, direction: Direction, t: f32) {
    leave(canvas, &canvas.outline(), heading(direction), t);
    arrive(canvas, &canvas.outline(), heading(direction), t);
}

/// Strips are pushed along their length, alternately in `direction` and against it.
pub fn comb(canvas: &mut Canvas, direction: Direction, t: f32) {
    let (columns, rows) = if direction.steps().0 == 0 { (COMB_TEETH, 1) } else { (1, COMB_TEETH) };
    for ((low, high), way) in canvas.cells(columns, rows).into_iter().zip([1.0, -1.0].into_iter().cycle()) {
        leave(canvas, &rectangle(low, high), heading(direction) * way, t);
        arrive(canvas, &rectangle(low, high), heading(direction) * way, t);
    }
}
