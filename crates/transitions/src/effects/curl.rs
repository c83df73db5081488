//! Pages that roll over a cylinder.

use std::f32::consts::PI;

use kinedeck_picture::glam::{Vec2, vec2};
use kinedeck_picture::scene::{Texture, cut};

use crate::canvas::{Canvas, NEW, OLD, Piece, rectangle};
use crate::curves::{arch, cos, gentle, mix, phase, sin};
use crate::membrane::Knot;

/// Flat bands that make up the half turn.
const BANDS: u8 = 20;

struct Curl {
    /// Across the roll, towards the part that has lifted.
    heading: Vec2,
    /// Where along `heading` the page leaves the slide.
    start: f32,
    radius: f32,
}

impl Curl {
    fn knot(&self, rest: Vec2) -> Knot {
        let past = rest.dot(self.heading) - self.start;
        let angle = (past / self.radius).clamp(0.0, PI);
        let along = past.min(0.0) + self.radius * sin(angle) - (past - PI * self.radius).max(0.0);
        let position = (rest + self.heading * (along - past)).extend(self.radius * (1.0 - cos(angle)));
        Knot { rest, position, normal: (-self.heading * sin(angle)).extend(cos(angle)) }
    }

    /// `back` is printed on the other side, to be read once the page has turned about x = 0.
    fn draw(&self, canvas: &mut Canvas, page: &[Vec2], back: Option<&Texture>, t: f32) {
        let border = |band: u8| self.start + PI * self.radius * f32::from(band) / f32::from(BANDS);
        let band = |from: f32, to: f32| -> Vec<Knot> {
            let beyond = cut(page, |point| point.dot(self.heading) - from, Vec2::lerp);
            let band = cut(&beyond, |point| to - point.dot(self.heading), Vec2::lerp);
            band.into_iter().map(|rest| self.knot(rest)).collect()
        };
        canvas.patch(&OLD, &band(-1e3, self.start), 1.0);
        canvas.shadowed(t, |canvas| {
            // Each band lies higher than the one before, so their order is enough.
            for index in 0..=BANDS {
                let mut knots = band(border(index), if index == BANDS { 1e3 } else { border(index + 1) });
                match back.filter(|_| !canvas.facing(&knots).0) {
                    Some(back) => {
                        knots.reverse();
                        for knot in &mut knots {
                            (knot.rest.x, knot.normal) = (-knot.rest.x, -knot.normal);
                        }
                        canvas.patch(back, &knots, 1.0);
                    }
                    None => canvas.patch(&OLD, &knots, 1.0),
                }
            }
        });
    }
}

/// Rolls the whole slide away, from the bottom right. `slant` is the roll's angle from upright.
fn roll_away(canvas: &mut Canvas, slant: f32, radius: f32, t: f32) {
    canvas.slide(&Piece::still(NEW));
    let heading = Vec2::from_angle(-slant);
    let reach = canvas.half.dot(heading.abs());
    Curl { heading, start: mix(reach, -reach - 1.1 * radius, gentle(t)), radius }.draw(
        canvas,
        &canvas.outline(),
        None,
        t,
    );
}

pub fn peel_off(canvas: &mut Canvas, t: f32) {
    roll_away(canvas, 0.75, canvas.half.min_element() * (0.06 + 0.1 * t), t);
}

pub fn single_page(canvas: &mut Canvas, t: f32) {
    roll_away(canvas, 0.4 * (1.0 - phase(t, 0.1, 0.95)), canvas.half.x * (0.1 + 0.14 * arch(t)), t);
}

pub fn double_page(canvas: &mut Canvas, t: f32) {
    let (half, left) = (canvas.half, 1.0 - t);
    let right_page = rectangle(vec2(0.0, -half.y), half);
    canvas.slide(&Piece::still(OLD));
    canvas.piece(&Piece::still(NEW), &right_page);
    // The roll straightens as it nears the spine, which it never crosses.
    let heading = vec2(1.0, -0.3 * left * half.x / half.y).normalize();
    let radius = (0.17 * half.x * arch(left).sqrt() * left.sqrt()).max(1e-4);
    let start = mix(heading.y.abs() * half.y, half.dot(heading.abs()), left * left);
    Curl { heading, start, radius }.draw(canvas, &right_page, Some(&NEW), t);
}
