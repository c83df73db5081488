//! Slides that break into many small pieces.

use std::f32::consts::{FRAC_PI_2, PI};

use kinedeck_picture::glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use crate::canvas::{Canvas, NEW, OLD, Piece, rectangle};
use crate::curves::{about, arch, either_way, gentle, mix, moved, phase, pitched, rolled, scaled, span, yawed};
use crate::solids::card;
use crate::tiling;

pub fn vortex(canvas: &mut Canvas, t: f32) {
    canvas.solid();
    let mut random = fastrand::Rng::with_seed(canvas.seed);
    for (low, high) in canvas.cells(96, 72) {
        let center = low.midpoint(high);
        let behind = 1.0 - canvas.unit(center).x;
        // The new slide gathers as the old one scatters, in reversed time.
        for (texture, time, lag, way) in [(OLD, t, behind, 1.0), (NEW, 1.0 - t, 1.0 - behind, -1.0)] {
            let start = 0.2 * (lag + random.f32());
            let (axis, lift) = (1.5 * canvas.half.x * either_way(&mut random), either_way(&mut random));
            let swing = span(time, start, start + 0.35);
            if swing < 1.0 {
                let tumble = pitched(lift * swing) * scaled(1.0 - phase(swing, 0.8, 1.0));
                let orbit = moved(0.0, 0.15 * lift * swing * swing, 0.0)
                    * about(Vec3::X * axis, yawed(way * FRAC_PI_2 * swing));
                // Tiles turn less than they swing, and so catch the light for longer.
                let pose = orbit * about(center.extend(0.0), yawed(-0.5 * way * swing) * tumble);
                canvas.piece(&Piece::posed(texture, pose), &rectangle(low, high));
            }
        }
    }
}

pub fn glitter(canvas: &mut Canvas, hexagons: bool, t: f32) {
    let mut random = fastrand::Rng::with_seed(canvas.seed);
    for cell in if hexagons { tiling::hexagons(canvas.half, 48.0) } else { tiling::diamonds(canvas.half, 36.0) } {
        let start = 0.5 * (1.0 - canvas.unit(cell.center).x) + 0.25 * random.f32();
        let share = span(t, start, start + 0.25);
        let glint = random.f32().powi(3) * arch(span(share, 0.55, 0.9));
        for face in card(cell.center.extend(0.0), Vec3::NEG_Y, share) {
            canvas.piece(&face.glowing(glint), &cell.outline);
        }
    }
}

pub fn honeycomb(canvas: &mut Canvas, t: f32) {
    let (cells, distance) = (tiling::hexagons(canvas.half, 14.0), canvas.camera.distance);
    let mut random = fastrand::Rng::with_seed(canvas.seed);
    let arriving =
        moved(0.0, 0.0, 2.8 * distance * (t.sqrt() - 1.0) * phase(t, 1.0, 0.85)) * rolled(-2.0 * (1.0 - t).powi(3));
    for cell in &cells {
        let start = 0.3 + 0.4 * random.f32();
        let seam = 1.0 - phase(t - 0.12 * (1.0 - canvas.unit(cell.center).x), 0.72, 0.87);
        let pose = arriving * about(cell.center.extend(0.0), scaled(1.0 - 0.14 * seam));
        let lit = phase(t, start, start + 0.08);
        let piece = Piece::posed(NEW, pose).lit(mix(0.12 * span(t, 0.05, 0.3), mix(0.6, 1.0, phase(t, 0.4, 0.8)), lit));
        canvas.piece(&piece.glowing(0.25 * arch(lit)), &cell.outline);
    }
    let leaving = moved(0.0, 0.0, 0.6 * distance * t) * rolled(PI * t.powi(3)) * scaled(1.0 + 4.0 * t * t);
    for cell in &cells {
        let start = 0.15 + 0.4 * random.f32();
        let seam = phase(t - 0.1 * canvas.unit(cell.center).x, 0.0, 0.1);
        let pose = leaving * about(cell.center.extend(0.0), scaled(1.0 - 0.14 * seam));
        let piece = Piece::posed(OLD, pose).faded(1.0 - span(t, start, start + 0.05));
        canvas.piece(&piece, &cell.outline);
    }
}

/// The old slide's shreds fly off, and the new one's gather, all into the screen or all out of it.
pub fn shred(canvas: &mut Canvas, particles: bool, inward: bool, t: f32) {
    canvas.solid();
    let mut random = fastrand::Rng::with_seed(canvas.seed);
    let depth = canvas.camera.distance * if inward { -0.5 } else { 0.5 };
    for (low, high) in if particles { canvas.cells(48, 28) } else { canvas.cells(48, 1) } {
        let center = low.midpoint(high);
        for (texture, time, way) in [(OLD, t, 1.0), (NEW, 1.0 - t, -1.0)] {
            let (start, drift) = (0.25 * random.f32(), vec2(either_way(&mut random), either_way(&mut random)));
            let gone = span(time, start, start + 0.45).powi(2);
            if gone < 1.0 {
                let flight = if particles { drift * 0.8 } else { vec2(0.1 * drift.x, 1.6 * drift.y) } * canvas.half.y;
                let turn = if particles {
                    rolled(3.0 * drift.x * gone) * pitched(1.5 * drift.y * gone)
                } else {
                    rolled(0.12 * drift.x * gone)
                };
                let thinned = Affine3A::from_scale(vec3(1.0 - gone, if particles { 1.0 - gone } else { 1.0 }, 1.0));
                let pose = Affine3A::from_translation(flight.extend(depth * way) * gone)
                    * about(center.extend(0.0), turn * yawed(drift.x * gone) * thinned);
                canvas.piece(&Piece::posed(texture, pose), &rectangle(low, high));
            }
        }
    }
}

pub fn fracture(canvas: &mut Canvas, t: f32) {
    canvas.slide(&Piece::still(NEW));
    let (half, mut random) = (canvas.half, fastrand::Rng::with_seed(canvas.seed));
    let impact = vec2(0.12, 0.1) * half;
    canvas.shadowed(t, |canvas| {
        canvas.solid();
        for shard in tiling::shards(half, impact, &mut random) {
            let outward = shard.center - impact;
            let remoteness = (outward.length() / half.length()).min(1.0);
            let cracked = phase(t, 0.08 * remoteness, 0.08 * remoteness + 0.05);
            let start = 0.14 + 0.3 * remoteness + 0.08 * random.f32();
            let flown = span(t, start, 1.0);
            let axis = Vec2::from_angle(PI * either_way(&mut random)).extend(0.4 * either_way(&mut random)).normalize();
            let tumble =
                Affine3A::from_axis_angle(axis, 0.16 * cracked * random.f32() + (2.0 + 3.0 * random.f32()) * flown);
            let thrown = (outward * 0.6).extend(half.y * (0.6 + 1.6 * random.f32())) * flown;
            let dropped = Vec3::NEG_Y * (2.7 * half.y + 0.3 * half.x) * flown * flown;
            let pose = Affine3A::from_translation(thrown + dropped)
                * about(shard.center.extend(0.0), tumble * scaled(1.0 - 0.02 * cracked - 0.3 * gentle(flown)));
            if flown < 1.0 {
                canvas.posed_patch(&OLD, pose, &shard.outline);
                if cracked > 0.0 {
                    canvas.rim(&Piece::posed(OLD, pose), &shard.outline, 0.025 * cracked);
                }
            }
        }
    });
}
