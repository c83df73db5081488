//! The slides' own shapes move, over a backdrop that is already drawn.

use kinedeck_picture::glam::{Vec3, vec2};

use crate::canvas::{Canvas, NEW, OLD, Piece, rectangle};
use crate::curves::{about, arch, ease, moved, phase, pitched, rolled, sin, span, yawed};

/// Fully there until `away` nears 1, so that nothing pops at the ends.
fn presence(away: f32) -> f32 {
    span(away.abs(), 1.0, 0.75)
}

pub fn ferris(canvas: &mut Canvas, t: f32) {
    let radius = 2.4 * canvas.half.max_element();
    for (texture, turn) in [(NEW, ease(t) - 1.0), (OLD, ease(t))] {
        // The wheel stands askew, and each cabin hangs nearly level.
        let wheel = about(Vec3::NEG_Y * radius, rolled(turn));
        let pose = moved(0.0, 0.0, -1.2 * radius * turn * turn) * wheel * rolled(-0.6 * turn) * yawed(0.8 * turn);
        canvas.slide(&Piece::posed(texture, pose).faded(presence(turn)));
    }
}

pub fn conveyor(canvas: &mut Canvas, t: f32) {
    let (width, slant, carried) = (canvas.half.x, phase(t.min(1.0 - t), 0.0, 0.3), phase(t, 0.15, 0.85));
    let belt = moved(0.0, 0.0, -0.7 * width * slant) * yawed(-0.4 * slant) * pitched(-0.55 * slant);
    for (texture, place) in [(OLD, -carried), (NEW, 1.0 - carried)] {
        canvas.slide(&Piece::posed(texture, belt * moved(2.2 * width * place, 0.0, 0.0)).faded(presence(place)));
    }
}

pub fn window(canvas: &mut Canvas, t: f32) {
    let (half, open, near) = (canvas.half, phase(t, 0.0, 0.8), phase(t, 0.15, 1.0));
    canvas.slide(&Piece::posed(NEW, moved(0.0, 0.0, -2.5 * half.x * (1.0 - near))).faded(span(t, 0.15, 0.6)));
    for side in [-1.0f32, 1.0] {
        let hinge = Vec3::X * side * half.x;
        let shutter = Piece::posed(OLD, about(hinge, yawed(side * 1.6 * open))).faded(presence(open));
        canvas.piece(&shutter, &rectangle(vec2(hinge.x.min(0.0), -half.y), vec2(hinge.x.max(0.0), half.y)));
    }
}

pub fn fly_through(canvas: &mut Canvas, inward: bool, bounce: bool, t: f32) {
    let flown = if bounce { phase(t, 0.0, 0.62) } else { ease(t) };
    let settling = span(t, 0.45, 1.0);
    let overshoot = if bounce { 0.2 * sin(9.0 * settling) * arch(settling) * (1.0 - settling) } else { 0.0 };
    let mut slides = [(NEW, flown + overshoot - 1.0), (OLD, flown)];
    if !inward {
        slides = [(OLD, -flown), (NEW, 1.0 - flown - overshoot)];
    }
    for (texture, passed) in slides {
        // Equal steps multiply the apparent size by equal factors.
        let depth = canvas.camera.distance * (1.0 - libm::expf(-1.5 * passed));
        let opacity = if passed > 0.0 { span(passed, 0.8, 0.25) } else { span(passed, -1.0, -0.4) };
        canvas.slide(&Piece::posed(texture, moved(0.0, 0.0, depth)).faded(opacity));
    }
}
