//! Things that happen to the picture itself: noise, waves, veils and lenses.

use std::f32::consts::TAU;

use kinedeck_model::transition::Direction;
use kinedeck_picture::glam::{Vec2, vec2};
use kinedeck_picture::scene::{Texture, Vertex};

use crate::canvas::{Canvas, NEW, OLD, Piece, rectangle};
use crate::curves::{arch, cos, ease, mix, phase, sin, span};

pub fn television_static(canvas: &mut Canvas, t: f32) {
    const ROWS: u16 = 270;
    /// How often the noise changes in the course of the transition.
    const FIELDS: f32 = 120.0;
    let mut random = fastrand::Rng::with_seed(canvas.seed ^ (t * FIELDS) as u64);
    canvas.surface.seed = random.u32(..);
    let takeover = span(t, 0.4, 0.5).min(span(t, 1.0, 0.9));
    if takeover < 1.0 {
        canvas.slide(&Piece::still(if t < 0.5 { OLD } else { NEW }));
    }
    for (low, high) in canvas.cells(1, ROWS).into_iter().filter(|_| t < 0.5) {
        let (middle, reach) = (mix(low.x, high.x, random.f32()), canvas.half.x * (0.3 + 2.0 * random.f32()));
        if random.f32() < 2.0 * t * t {
            let streak = rectangle(low.with_x(middle - reach), high.with_x(middle + reach));
            canvas.piece(&Piece::still(Texture::Noise).faded(0.8), &streak);
        }
    }
    canvas.slide(&Piece::still(Texture::Noise).faded(takeover));
}

pub fn fine_dissolve(canvas: &mut Canvas, t: f32) {
    canvas.slide(&Piece::still(OLD));
    canvas.surface.sieve = Some(t);
    canvas.slide(&Piece::still(NEW));
}

/// What a ring of a [`lens`] shows.
#[derive(Clone, Copy)]
struct Ring {
    radius: f32,
    /// The radius at rest of what is seen here.
    shown: f32,
    light: f32,
    opacity: f32,
}

/// A picture that is displaced, lit and faded by the distance from `center`. Rings run outwards.
fn lens(canvas: &mut Canvas, texture: &Texture, center: Vec2, rings: &[Ring]) {
    const SEGMENTS: u8 = 48;
    let heading = |segment: u8| Vec2::from_angle(TAU * f32::from(segment % SEGMENTS) / f32::from(SEGMENTS));
    for (from, to) in (0..SEGMENTS).map(|segment| (heading(segment), heading(segment + 1))) {
        for pair in rings.windows(2).filter(|pair| pair[0].opacity + pair[1].opacity > 0.0) {
            let corners =
                [(pair[0], from), (pair[1], from), (pair[1], to), (pair[0], to)].map(|(ring, heading)| Vertex {
                    light: ring.light.min(1.0),
                    glow: (ring.light - 1.0).max(0.0),
                    opacity: ring.opacity,
                    ..canvas.vertex(center + heading * ring.shown, (center + heading * ring.radius).extend(0.0))
                });
            // The picture is stretched more at one end than at the other, which one polygon cannot do.
            canvas.polygon(texture, [corners[0], corners[1], corners[2]]);
            canvas.polygon(texture, [corners[0], corners[2], corners[3]]);
        }
    }
}

pub fn ripple(canvas: &mut Canvas, towards: Option<Direction>, t: f32) {
    const WAVES: u8 = 9;
    const RINGS_PER_WAVE: u8 = 6;
    canvas.slide(&Piece::still(OLD));
    let (right, down) = towards.map_or((0, 0), Direction::steps);
    let center = vec2(-f32::from(right), down.into()) * canvas.half;
    let reach = (canvas.half + center.abs()).length() * 1.01;
    // As shares of `reach`.
    let (blend, front) = (0.16, 1.25 * t + 0.1 * arch(t));
    let ring = |index: u8| {
        let share = f32::from(index) / f32::from(WAVES * RINGS_PER_WAVE);
        let (angle, strength) = (TAU * (share * f32::from(WAVES) - 2.5 * t), (1.0 - t) * span(share, 0.0, 0.1));
        Ring {
            radius: share * reach,
            shown: (share + 0.013 * strength * sin(angle)) * reach,
            light: 1.0 + 0.16 * strength * cos(angle),
            opacity: phase(share, front, front - blend),
        }
    };
    lens(canvas, &NEW, center, &(0..=WAVES * RINGS_PER_WAVE).map(ring).collect::<Vec<_>>());
}

/// Inwards, the old slide streams past the edges as the new one opens from the centre. Outwards is the reverse.
pub fn warp(canvas: &mut Canvas, inward: bool, t: f32) {
    const RINGS: u8 = 14;
    let (outer, inner, t) = if inward { (OLD, NEW, ease(t)) } else { (NEW, OLD, ease(1.0 - t)) };
    let reach = canvas.half.length() * 1.01;
    let rings = |ring: &dyn Fn(f32) -> (f32, f32, f32)| -> Vec<Ring> {
        let shares = (0..=RINGS).map(|index| f32::from(index) / f32::from(RINGS));
        let ring = |share: f32| {
            let (shown, light, opacity) = ring(share);
            Ring { radius: share * reach, shown: shown * reach, light, opacity }
        };
        shares.map(ring).collect()
    };
    let streaming = rings(&|share| (share / (1.0 + 9.0 * t * t * (0.3 + share)), 1.0 - 0.5 * t * share, 1.0));
    lens(canvas, &outer, Vec2::ZERO, &streaming);
    let opening = rings(&|share| {
        let opacity = phase(share, 1.5 * t, 1.5 * t - 0.45);
        (share / mix(0.25 + 0.6 * share, 1.0, t), 1.0 + 0.7 * arch(opacity) * arch(t), opacity)
    });
    lens(canvas, &inner, Vec2::ZERO, &opening);
}

/// A slide, magnified by `zoom` about its side at `anchor`, whose opacity rises softly to the right of a moving edge.
fn veiled(canvas: &mut Canvas, texture: &Texture, zoom: f32, anchor: f32, swept: f32) {
    let pivot = Vec2::X * anchor * canvas.half.x;
    for (low, high) in canvas.cells(8, 1) {
        let corners = rectangle(low, high).map(|point| Vertex {
            opacity: phase(1.0 - canvas.unit(point).x, 2.0 * swept, 2.0 * swept - 1.0),
            ..canvas.vertex(pivot + (point - pivot) / zoom, point.extend(0.0))
        });
        if corners.iter().any(|corner| corner.opacity > 0.0) {
            canvas.polygon(texture, corners);
        }
    }
}

pub fn reveal(canvas: &mut Canvas, through_black: bool, t: f32) {
    let (old_zoom, new_zoom) = (1.0 + 0.12 * t, 1.0 + 0.12 * (1.0 - t));
    if !through_black || t < 0.5 {
        veiled(canvas, &OLD, old_zoom, 1.0, 1.0);
    }
    match through_black {
        true if t < 0.5 => veiled(canvas, &Texture::Black, 1.0, 0.0, 2.0 * t),
        true => veiled(canvas, &NEW, new_zoom, -1.0, 2.0 * t - 1.0),
        false => veiled(canvas, &NEW, new_zoom, -1.0, t),
    }
}
