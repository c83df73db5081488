//! A slide that is folded into something that flies.

use std::f32::consts::{FRAC_PI_4, FRAC_PI_8, PI};

use kinedeck_picture::glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use kinedeck_picture::scene::cut;

use crate::canvas::{Canvas, NEW, OLD, Piece};
use crate::curves::{about, cos, mix, moved, phase, pitched, rolled, scaled, sin, span, yawed};
use crate::membrane::Knot;

/// How far each fold lies from the one before, so that depth can tell the layers apart.
const LAYER: f32 = 0.002;

/// Flat parts of the old slide: the outline of each at rest, and its pose.
struct Paper(Vec<(Vec<Vec2>, Affine3A)>);

impl Paper {
    fn new(canvas: &Canvas) -> Self {
        Self(vec![(canvas.outline().to_vec(), Affine3A::IDENTITY)])
    }

    /// Lifts what now lies on the `outward` side of `hinge` by `angle`.
    fn fold(&mut self, hinge: Vec3, outward: Vec2, angle: f32) {
        if angle == 0.0 {
            return;
        }
        let turn = about(hinge, Affine3A::from_axis_angle(-outward.perp().extend(0.0), angle));
        let halves = self.0.iter().flat_map(|(outline, pose)| {
            let beyond = |rest: Vec2| (pose.transform_point3(rest.extend(0.0)) - hinge).truncate().dot(outward);
            [(cut(outline, |rest| -beyond(rest), Vec2::lerp), *pose), (cut(outline, beyond, Vec2::lerp), turn * *pose)]
        });
        self.0 = halves.filter(|(outline, _)| outline.len() > 2).collect();
    }

    fn draw(&self, canvas: &mut Canvas, flight: Affine3A) {
        self.0.iter().for_each(|(outline, pose)| canvas.posed_patch(&OLD, flight * *pose, outline));
    }
}

fn over_new_slide(canvas: &mut Canvas, t: f32, figure: impl FnOnce(&mut Canvas)) {
    canvas.slide(&Piece::still(NEW));
    canvas.shadowed(t, |canvas| {
        canvas.solid();
        figure(canvas);
    });
}

pub fn airplane(canvas: &mut Canvas, t: f32) {
    let (half, mut paper) = (canvas.half, Paper::new(canvas));
    let (nose, opened) = (Vec2::X * half.x, phase(t, 0.42, 0.6));
    // Each crease runs back from the nose: its angle from the keel, its layer, and how far it is folded.
    let creases = [
        (FRAC_PI_4, 1.0, PI * phase(t, 0.0, 0.22)),
        (FRAC_PI_8, 3.0, PI * phase(t, 0.22, 0.42)),
        (0.11, 0.0, -1.05 * opened),
        (0.0, 0.0, 1.25 * opened),
    ];
    for (spread, layer, angle) in creases {
        for side in [-1.0, 1.0] {
            paper.fold(nose.extend(layer * LAYER), vec2(sin(spread), side * cos(spread)), angle);
        }
    }
    let (poised, flown) = (phase(t, 0.38, 0.68), span(t, 0.62, 1.0));
    let path = vec2(-0.25 * poised + 1.85 * flown * flown, -0.2 * poised + 1.2 * flown.powi(3)) * half;
    let size = scaled(mix(1.0, 0.9, phase(t, 0.0, 0.3)) * mix(1.0, 0.7, poised) * mix(1.0, 0.5, flown));
    let attitude = rolled(0.12 * poised + 0.45 * flown) * yawed(0.35 * poised) * pitched(-0.95 * poised + 0.5 * flown);
    let flight = moved(path.x, path.y, 0.1 * phase(t, 0.0, 0.2) + 0.7 * poised) * attitude * size;
    over_new_slide(canvas, t, |canvas| paper.draw(canvas, flight));
}

pub fn origami(canvas: &mut Canvas, t: f32) {
    let (half, side) = (canvas.half, canvas.half.min_element());
    let (shaped, flown) = (phase(t, 0.38, 0.6), span(t, 0.6, 1.0));
    let beat = sin(34.0 * (t - 0.55)) * phase(t, 0.52, 0.62);
    let path =
        vec2((half.x + side) * flown * flown, half.y * flown * flown.sqrt() - side * (0.2 * shaped + 0.05 * beat));
    let attitude = rolled(0.25 * flown) * pitched(-1.05 * shaped) * rolled(-0.45 * shaped);
    let flight =
        moved(path.x, path.y, 0.15 * phase(t, 0.0, 0.2) + 0.6 * shaped) * attitude * scaled(mix(1.0, 0.5, flown));
    over_new_slide(canvas, t, |canvas| {
        if shaped > 0.0 {
            return bird(canvas, flight * scaled(side), side, shaped, beat);
        }
        // The ends fold back to leave a square, in as many turns as it takes, and then its corners, to leave a diamond.
        let mut paper = Paper::new(canvas);
        let long = if half.x > half.y { Vec2::X } else { Vec2::Y };
        let turns = libm::log2f(half.max_element() / side).ceil().max(1.0) as u8;
        for turn in 0..turns {
            let (hinge, share) = (side * f32::from(1u8 << (turns - 1 - turn)), span(t, 0.0, 0.19) * f32::from(turns));
            for outward in [long, -long] {
                let angle = -PI * phase(share - f32::from(turn), 0.0, 1.0);
                paper.fold((outward * hinge).extend(-LAYER), outward, angle);
            }
        }
        for corner in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0)] {
            paper.fold((corner * side / 2.0).extend(-3.0 * LAYER), corner.normalize(), -PI * phase(t, 0.19, 0.38));
        }
        paper.draw(canvas, flight);
    });
}

/// The diamond in the middle of the slide, `shaped` of the way to a crane whose wings are at `beat` (-1 to 1).
fn bird(canvas: &mut Canvas, flight: Affine3A, side: f32, shaped: f32, beat: f32) {
    let wing = 0.45 + 0.6 * beat;
    // One half, as points of the diamond and of the crane: the spine from tail to beak, and then the flank.
    let points = [
        (vec2(-1.0, 0.0), vec3(-1.05, 0.0, 0.75)),
        (vec2(-0.35, 0.0), vec3(-0.3, 0.0, -0.25)),
        (vec2(0.0, 0.0), vec3(0.0, 0.0, 0.12)),
        (vec2(0.35, 0.0), vec3(0.3, 0.0, -0.25)),
        (vec2(0.8, 0.0), vec3(0.88, 0.0, 0.68)),
        (vec2(1.0, 0.0), vec3(1.2, 0.0, 0.55)),
        (vec2(-0.5, 0.5), vec3(-0.36, 0.12, 0.03)),
        (vec2(0.0, 1.0), vec3(-0.2, 0.12 + 1.3 * cos(wing), 1.3 * sin(wing))),
        (vec2(0.5, 0.5), vec3(0.36, 0.12, 0.03)),
        (vec2(0.8, 0.2), vec3(0.84, 0.05, 0.8)),
    ];
    const FACETS: [[usize; 3]; 8] =
        [[0, 1, 6], [1, 2, 6], [2, 3, 8], [2, 8, 6], [6, 8, 7], [3, 4, 8], [4, 9, 8], [4, 5, 9]];
    for mirror in [1.0, -1.0] {
        for facet in FACETS {
            let mut knots = facet.map(|index| {
                let (rest, folded) = (points[index].0 * vec2(1.0, mirror), points[index].1 * vec3(1.0, mirror, 1.0));
                Knot::creased(rest * side, flight.transform_point3(rest.extend(0.0).lerp(folded, shaped)))
            });
            if mirror < 0.0 {
                knots.reverse();
            }
            canvas.patch(&OLD, &knots, 1.0);
        }
    }
}
