//! Slides that are cut into a few large parts, which turn.

use std::f32::consts::{PI, TAU};

use kinedeck_picture::glam::{Affine3A, Vec2, Vec3};
use kinedeck_picture::scene::{Texture, Vertex};

use crate::canvas::{Canvas, NEW, OLD, Piece, rectangle};
use crate::curves::{about, gentle, span, yawed};
use crate::solids::card;

const TILE_THICKNESS: f32 = 0.025;

fn turning_tile(canvas: &mut Canvas, (low, high): (Vec2, Vec2), share: f32) {
    let faces = card(low.midpoint(high).extend(-TILE_THICKNESS / 2.0), Vec3::Y, gentle(share));
    faces.iter().for_each(|face| canvas.piece(face, &rectangle(low, high)));
    if share > 0.0 && share < 1.0 {
        canvas.rim(&faces[0], &rectangle(low, high), TILE_THICKNESS);
    }
}

pub fn tiles(canvas: &mut Canvas, t: f32) {
    canvas.solid();
    for (low, high) in canvas.cells(8, 6) {
        let [start, end] = [low.with_y(high.y), high.with_y(low.y)].map(|corner| canvas.unit(corner).element_product());
        turning_tile(canvas, (low, high), span(t, start / 2.0, (1.0 + end) / 2.0));
    }
}

pub fn helix(canvas: &mut Canvas, t: f32) {
    canvas.solid();
    for (strip, index) in canvas.cells(1, 20).into_iter().zip(0u8..) {
        let middle = f32::from(index) / 40.0;
        turning_tile(canvas, strip, span(t, (middle - 0.25).max(0.0), middle + 0.25));
    }
}

pub fn circles(canvas: &mut Canvas, t: f32) {
    const PARTS: u8 = 8;
    const SEGMENTS: u8 = 96;
    canvas.solid();
    let (half, mut random) = (canvas.half, fastrand::Rng::with_seed(canvas.seed));
    // The rings are round on a square that is then stretched, so that each lands on its own place.
    let stretch = Affine3A::from_scale(half.extend(half.min_element()));
    let border = |ring: u8, segment: u8| {
        let heading = Vec2::from_angle(TAU * f32::from(segment % SEGMENTS) / f32::from(SEGMENTS));
        let radius =
            if ring == PARTS { heading.abs().max_element().recip() } else { f32::from(ring) / f32::from(PARTS) };
        heading * radius * half
    };
    for ring in 1..=PARTS {
        let start = f32::from(ring) / 16.0;
        let share = gentle(span(t, start, (start + 9.0 / 16.0).min(1.0)));
        for face in card(Vec3::ZERO, Vec2::from_angle(TAU * random.f32()).extend(0.0), share) {
            let face = Piece { pose: stretch * face.pose * stretch.inverse(), ..face };
            for segment in 0..SEGMENTS {
                let corners = [(ring - 1, segment), (ring, segment), (ring, segment + 1), (ring - 1, segment + 1)];
                canvas.piece(&face, &corners.map(|(ring, segment)| border(ring, segment)));
            }
        }
    }
}

pub fn venetian(canvas: &mut Canvas, slats: u16, t: f32) {
    canvas.solid();
    for (low, high) in canvas.cells(slats, 1) {
        let axis = low.midpoint(high).extend((low.x - high.x) / 12f32.sqrt());
        for (texture, turns) in [(OLD, gentle(t)), (NEW, gentle(t) - 1.0)] {
            canvas.piece(&Piece::posed(texture, about(axis, yawed(-turns * TAU / 3.0))), &rectangle(low, high));
        }
    }
}

pub fn iris(canvas: &mut Canvas, t: f32) {
    const BLADES: u8 = 7;
    const STEEL: Texture = Texture::Color([132, 134, 140]);
    /// The light across a blade, from under its neighbour to its own bright edge, by share of its angle.
    const SHADING: [(f32, f32); 5] = [(0.0, 0.2), (0.05, 0.42), (0.5, 0.62), (0.985, 0.72), (1.0, 1.0)];
    canvas.slide(&Piece::still(if t < 0.5 { OLD } else { NEW }));
    let (open, step, reach) = ((2.0 * t - 1.0).abs(), TAU / f32::from(BLADES), canvas.half.length());
    let radius = reach * open * (0.75 + 0.25 * open) / libm::cosf(step / 2.0);
    for blade in 0..BLADES {
        // A blade is the wedge between one side of the opening and the extension of the side before it.
        let angle = f32::from(blade) * step + 87f32.to_radians() * (1.0 - open);
        let apex = Vec2::from_angle(angle) * radius;
        let ray = |share: f32| apex + Vec2::from_angle(angle + (PI - step) / 2.0 + share * step) * 3.0 * reach;
        for pair in SHADING.windows(2) {
            let light = f32::midpoint(pair[0].1, pair[1].1);
            let corners = [
                (apex, light),
                (ray(pair[0].0), 3.0 * pair[0].1 - 2.0 * light),
                (ray(pair[1].0), 3.0 * pair[1].1 - 2.0 * light),
            ];
            let corners = corners.map(|(point, light)| Vertex { light, ..canvas.vertex(point, point.extend(0.0)) });
            canvas.polygon(&STEEL, corners);
        }
    }
}
