//! A slide as cloth, or as paper that is crumpled.

use std::f32::consts::{PI, TAU};

use kinedeck_picture::glam::{Vec2, Vec3, vec2, vec3};

use crate::canvas::{Canvas, NEW, OLD, Piece};
use crate::curves::{arc, arch, cos, ease, either_way, gentle, mix, moved, phase, pitched, rolled, sin, span};
use crate::membrane::Cloth;

/// Draws `under`, and then a cloth that can hide itself and casts a shadow.
fn over_slide(canvas: &mut Canvas, cloth: &Cloth, t: f32, bend: impl Fn(Vec2) -> Vec3) {
    canvas.slide(&Piece::still(if cloth.texture == OLD { NEW } else { OLD }));
    canvas.shadowed(t, |canvas| {
        canvas.solid();
        canvas.cloth(cloth, bend);
    });
}

pub fn fall_over(canvas: &mut Canvas, t: f32) {
    let (half, fallen) = (canvas.half, mix(t, t * t, 0.7));
    canvas.slide(&Piece::still(NEW).lit(mix(0.55, 1.0, ease(t))));
    let cloth = Cloth { opacity: span(t, 1.0, 0.9), ..Cloth::whole(canvas, OLD, 12, 12) };
    canvas.cloth(&cloth, |rest| {
        let (height, lead) = (rest.y + half.y, 0.5 - rest.x / half.x / 2.0);
        // One top corner gives way first.
        let sag = (0.25 + 0.9 * lead * lead) * arch(t) * height / (2.0 * half.y);
        let point = arc(height, 1.7 * fallen * fallen.sqrt(), sag);
        vec3(rest.x, point.x - half.y, -point.y)
    });
}

pub fn drape(canvas: &mut Canvas, t: f32) {
    let (half, raised) = (canvas.half, 1.0 - gentle(span(t, 0.0, 0.9)));
    let billow = arch(t) * span(t, 1.0, 0.5);
    over_slide(canvas, &Cloth::whole(canvas, NEW, 36, 16), t, |rest| {
        let (drop, across) = (half.y - rest.y, rest.x / half.x);
        let loose = drop / (2.0 * half.y);
        let point = arc(drop, 1.6 * raised * raised, (1.2 + 0.5 * across) * billow * loose);
        let folds = 0.11 * billow * loose * (1.0 + sin(11.0 * across + 2.5 * loose - 7.0 * t));
        vec3(rest.x * (1.0 - 0.14 * billow * loose), half.y - point.x, point.y + folds)
    });
}

pub fn curtains(canvas: &mut Canvas, t: f32) {
    const FOLDS: f32 = 6.0;
    let half = canvas.half;
    canvas.slide(&Piece::still(NEW).lit(mix(0.6, 1.0, phase(t, 0.0, 0.7))));
    canvas.shadowed(t, |canvas| {
        canvas.solid();
        for side in [-1.0f32, 1.0] {
            let (low, high) = (vec2(side.min(0.0), -1.0) * half, vec2(side.max(0.0), 1.0) * half);
            canvas.cloth(&Cloth { low, high, ..Cloth::whole(canvas, OLD, 42, 8) }, |rest| {
                let (inner, loose) = (1.0 - rest.x.abs() / half.x, 0.5 - rest.y / half.y / 2.0);
                // The hem trails behind the rail.
                let drawn = phase(t, 0.2 * loose * loose, 0.82 + 0.18 * loose);
                let wave = TAU * FOLDS * inner + 1.2 * side + 1.5 * loose * sin(5.0 * t + 4.0 * inner);
                let depth = 0.05 * half.x * phase(t, 0.0, 0.35) * (0.7 + drawn);
                let x = half.x * (1.0 + 0.2 * drawn * drawn - inner * (1.0 - 0.84 * drawn));
                vec3(side * x, rest.y + 0.12 * loose * inner * arch(drawn), depth * (1.1 + sin(wave)))
            });
        }
    });
}

pub fn wind(canvas: &mut Canvas, t: f32) {
    let half = canvas.half;
    over_slide(canvas, &Cloth::whole(canvas, OLD, 36, 18), t, |rest| {
        let unit = rest / half / 2.0 + 0.5;
        // The bottom left corner comes loose first, and is carried over the rest.
        let held = 0.75 * unit.x + 0.25 * unit.y;
        let blown = span(t, 0.08 + 0.4 * held, 0.92 + 0.08 * held);
        let gust = phase(t, 0.25 * held, 0.25 * held + 0.3);
        let wave = 9.0 * unit.x + 3.5 * unit.y - 17.0 * t;
        let flutter = vec3(
            0.05 * cos(wave),
            0.06 * sin(0.7 * wave + 1.0),
            0.16 * (1.2 + sin(wave) + 0.3 * sin(2.1 * wave - 6.0 * unit.y)),
        );
        let carried = vec3(2.2 * half.x, half.y * (1.0 - 0.7 * unit.y), 0.0) * blown * blown;
        rest.extend(1.1 * half.y * arch(0.75 * blown) * (1.0 - 0.7 * held)) + carried + flutter * gust * half.y
    });
}

pub fn prestige(canvas: &mut Canvas, t: f32) {
    let half = canvas.half;
    let (grip, reach) = (vec2(0.1, 0.15) * half, half.length() * 1.2);
    over_slide(canvas, &Cloth::whole(canvas, OLD, 44, 26), t, |rest| {
        let offset = rest - grip;
        let remoteness = offset.length() / reach;
        let gathered = phase(t, 0.22 * remoteness, 0.5 + 0.25 * remoteness);
        let pleat = sin(9.0 * libm::atan2f(offset.y, offset.x) + 3.0 * remoteness + 4.0 * t);
        // It rises as a pleated cone, which tips over to trail from the hand.
        let cone = (offset * (1.0 - gathered * (0.7 - 0.07 * pleat)))
            .extend(gathered * reach * (0.07 * pleat * remoteness - 0.75 * remoteness));
        let whisked = span(t, 0.45, 1.0).powi(2);
        let hand =
            grip + vec2(0.5 * half.x, half.y + 0.7 * reach) * whisked + Vec2::Y * 0.5 * half.y * phase(t, 0.1, 0.6);
        let pose = moved(hand.x, hand.y, 0.55 * reach * phase(t, 0.0, 0.5))
            * rolled(-0.4 * whisked)
            * pitched(-1.2 * phase(t, 0.15, 0.75));
        pose.transform_point3(cone)
    });
}

pub fn crush(canvas: &mut Canvas, t: f32) {
    let (half, mut random) = (canvas.half, fastrand::Rng::with_seed(canvas.seed));
    // Each crease is a zigzag that runs across the sheet, and pushes it its own way.
    let crease = |index: u8| {
        let across =
            Vec2::from_angle(PI * either_way(&mut random)) * (0.45 + 0.22 * f32::from(index)) / half.min_element();
        let push = vec3(0.45 * either_way(&mut random), 0.45 * either_way(&mut random), 1.0) * 0.13 / across.length();
        (across, random.f32(), push)
    };
    let creases: Vec<_> = (0..9).map(crease).collect();
    let (crumpled, balled, dropped) = (phase(t, 0.0, 0.35), phase(t, 0.1, 0.7), span(t, 0.66, 1.0));
    let radius = 0.42 * half.min_element();
    let fall = moved(0.3 * half.x * dropped, (half.y + 3.0 * radius) * dropped * (0.35 - 1.35 * dropped), 0.0);
    let pose = fall
        * moved(0.0, 0.0, 0.25 * crumpled + radius * balled)
        * rolled(-0.5 * balled - 1.5 * dropped)
        * pitched(2.0 * dropped);
    over_slide(canvas, &Cloth { creased: true, ..Cloth::whole(canvas, OLD, 32, 20) }, t, |rest| {
        let zigzag = |&(across, offset, push): &(Vec2, f32, Vec3)| {
            push * (4.0 * ((rest.dot(across) + offset).rem_euclid(1.0) - 0.5).abs() - 1.0)
        };
        let unit = rest / half;
        let wrapped = 2.3 * unit.length();
        let ball = (unit.normalize_or_zero() * sin(wrapped)).extend(cos(wrapped)) * radius;
        let wrinkles = creases.iter().map(zigzag).sum::<Vec3>() * crumpled * (0.7 - 0.3 * balled);
        pose.transform_point3(rest.extend(0.0).lerp(ball, balled) + wrinkles)
    });
}
