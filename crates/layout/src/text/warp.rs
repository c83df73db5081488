//! DrawingML's text warps: text stretched between two curves, or set along one.

use std::f64::consts::TAU;

use kinedeck_picture::kurbo::{Affine, Point, Rect, Vec2};

use crate::frame::{Frame, direction, onto};

/// Takes straight text on the slide to its warped place.
#[derive(Clone)]
pub struct Warp {
    form: Form,
    /// From the slide to the frame's own coordinates.
    to_frame: Affine,
    /// In the frame: the box of the letters, and of the room that their lines are aligned in.
    ink: Rect,
    room: Rect,
}

#[derive(Clone, Copy)]
enum Form {
    /// Gives the top and the bottom, as shares of the height, at a share of the width. Its second argument is the handle.
    Between(fn(f64, f64) -> (f64, f64), f64),
    /// Waves of this many periods, with this height, leaning by this share of the width.
    Wave { periods: f64, height: f64, lean: f64 },
    /// Draws in the top or the bottom by these shares of the width on each side.
    Taper { top: f64, bottom: f64 },
    /// Leans the letters by this share of the width.
    Plain { lean: f64 },
    /// Along the frame's ellipse, through these degrees. `inner` is where poured text ends, as a share of the radius.
    Round { start: f64, sweep: f64, inner: Option<f64> },
    /// The first line along the top of the ellipse, the last along the bottom, and the others across the middle.
    Button { sweep: f64, inner: Option<f64> },
}

impl Warp {
    /// `ink` is in the coordinates of `frame`. `None` for a name that is not DrawingML's.
    pub fn new(name: &str, handles: [Option<f64>; 2], frame: &Frame, ink: Rect) -> Option<Self> {
        let form = form(name.strip_prefix("text")?, handles)?;
        Some(Self { form, to_frame: frame.transform().inverse(), ink: ink.inflate(0.01, 0.01), room: frame.own_box() })
    }

    /// `row` tells of the point's paragraph: -1 for the first, 1 for the last or else 0, and its box on the slide.
    pub fn map(&self, point: Point, row: (f64, Rect)) -> Point {
        let point = self.to_frame * point;
        let Point { x, y } = onto(self.ink).inverse() * point;
        let between = |x: f64, (top, bottom): (f64, f64)| onto(self.room) * Point::new(x, top + (bottom - top) * y);
        let leaning = |lean: f64| x * (1.0 - lean.abs()) + lean.max(0.0) - lean * y;
        let placed = match self.form {
            Form::Between(curves, handle) => between(x, curves(x, handle)),
            Form::Plain { lean } => between(leaning(lean), (0.0, 1.0)),
            Form::Taper { top, bottom } => {
                let margin = top + (bottom - top) * y;
                between(margin + (1.0 - 2.0 * margin) * x, (0.0, 1.0))
            }
            Form::Wave { periods, height, lean } => {
                let top = height * (1.0 - libm::sin(TAU * periods * x));
                between(leaning(-lean), (top, top + 1.0 - 2.0 * height))
            }
            Form::Round { start, sweep, inner } => self.round(point, self.ink, start, sweep, inner),
            Form::Button { sweep, inner } => {
                let own = self.to_frame.transform_rect_bbox(row.1).inflate(0.01, 0.01);
                match row.0 {
                    -1.0 => self.round(point, own, 270.0 - sweep / 2.0, sweep, inner),
                    1.0 => self.round(point, own, 90.0 + sweep / 2.0, -sweep, inner),
                    _ => point + (self.room.center() - self.ink.center()),
                }
            }
        };
        self.to_frame.inverse() * placed
    }

    fn round(&self, point: Point, ink: Rect, start: f64, sweep: f64, inner: Option<f64>) -> Point {
        let radii = self.room.size().to_vec2() / 2.0;
        let stretched = |ray: Vec2| Vec2::new(ray.x * radii.x, ray.y * radii.y);
        let Point { x, y } = onto(ink).inverse() * point;
        if let Some(inner) = inner {
            let inward = if sweep > 0.0 { y } else { 1.0 - y };
            return self.room.center() + stretched(direction(start + sweep * x)) * (1.0 - (1.0 - inner) * inward);
        }
        // Letters keep their size, so places are measured along the curve.
        let at = |step: u8| stretched(direction(start + sweep * f64::from(step) / 32.0));
        let lengths: [f64; 32] = std::array::from_fn(|step| (at(step as u8 + 1) - at(step as u8)).length());
        let whole: f64 = lengths.iter().sum();
        let scale = (whole / ink.width()).min(1.0);
        let spare = self.room.width() - ink.width();
        let alignment = if spare.abs() > 1.0 { (ink.x0 / spare).clamp(0.0, 1.0) } else { 0.5 };
        let (mut left, mut step) = ((whole - ink.width() * scale) * alignment + (point.x - ink.x0) * scale, 0);
        while step < 31 && left > lengths[step] {
            (left, step) = (left - lengths[step], step + 1);
        }
        let ray = direction(start + sweep * (step as f64 + left / lengths[step].max(1e-9)) / 32.0);
        let up = Vec2::new(ray.x * radii.y, ray.y * radii.x).normalize() * sweep.signum();
        self.room.center() + stretched(ray) + up * (ink.center().y - point.y) * scale
    }
}

/// 1 in the middle and 0 at both ends, along a parabola, half an ellipse and a roof.
fn hump(x: f64) -> f64 {
    4.0 * x * (1.0 - x)
}

fn dome(x: f64) -> f64 {
    hump(x).max(0.0).sqrt()
}

fn peak(x: f64) -> f64 {
    1.0 - (2.0 * x - 1.0).abs()
}

fn form(name: &str, [first, second]: [Option<f64>; 2]) -> Option<Form> {
    let share = |handle: Option<f64>, usual: f64| handle.map_or(usual, |value| (value / 100_000.0).clamp(-1.0, 1.0));
    let between = |usual, curves| Form::Between(curves, share(first, usual));
    let wave = |periods, usual| Form::Wave { periods, height: share(first, usual), lean: share(second, 0.0) };
    let angle = |usual: f64| first.map_or(usual, |value| value / 60_000.0);
    // An arch is symmetric about the vertical through `middle`.
    let half = |start: f64, middle: f64| {
        Some((middle - start).rem_euclid(360.0))
            .filter(|half| *half <= 180.0)
            .unwrap_or((start - middle).rem_euclid(360.0))
            .max(1.0)
    };
    let inner = |usual| name.ends_with("Pour").then(|| share(second, usual).abs());
    Some(match name.trim_end_matches("Pour") {
        "Plain" => Form::Plain { lean: 2.0 * share(first, 0.5) - 1.0 },
        "Stop" => between(0.25, |x, a| {
            let cut = a * (1.0 - 1.5 * peak(x)).max(0.0);
            (cut, 1.0 - cut)
        }),
        "Triangle" => between(0.5, |x, a| (a * (1.0 - peak(x)), 1.0)),
        "TriangleInverted" => between(0.5, |x, a| (0.0, a + (1.0 - a) * peak(x))),
        "Chevron" => between(0.25, |x, a| (a * (1.0 - peak(x)), 1.0 - a * peak(x))),
        "ChevronInverted" => between(0.75, |x, a| ((1.0 - a) * peak(x), a + (1.0 - a) * peak(x))),
        "CurveUp" => between(0.46, |x, a| (a * (1.0 - x * x), 1.0 - 0.6 * a * x * x * x - 0.1 * a * (1.0 - hump(x)))),
        "CurveDown" => between(0.46, |x, a| {
            (
                a * (1.0 - (1.0 - x) * (1.0 - x)),
                1.0 - 0.6 * a * (1.0 - x) * (1.0 - x) * (1.0 - x) - 0.1 * a * (1.0 - hump(x)),
            )
        }),
        "CanUp" => between(0.857, |x, a| ((1.0 - a) * (1.0 - dome(x)), 1.0 - (1.0 - a) * dome(x))),
        "CanDown" => between(0.143, |x, a| (a * dome(x), 1.0 - a * (1.0 - dome(x)))),
        "Inflate" => between(0.1875, |x, a| (a * (1.0 - hump(x)), 1.0 - a * (1.0 - hump(x)))),
        "Deflate" => between(0.1875, |x, a| (a * hump(x), 1.0 - a * hump(x))),
        "InflateBottom" => between(0.6, |x, a| (0.0, a + (1.0 - a) * hump(x))),
        "DeflateBottom" => between(0.5, |x, a| (0.0, 1.0 - (1.0 - a) * hump(x))),
        "InflateTop" => between(0.4, |x, a| (a * (1.0 - hump(x)), 1.0)),
        "DeflateTop" => between(0.5, |x, a| (a * hump(x), 1.0)),
        "DeflateInflate" => between(0.35, |x, a| (0.0, 1.0 - 0.5 * a * hump(x))),
        "DeflateInflateDeflate" => between(0.25, |x, a| (0.4 * a * hump(x), 1.0 - 0.4 * a * hump(x))),
        "FadeRight" => between(1.0 / 3.0, |x, a| (a * x, 1.0 - a * x)),
        "FadeLeft" => between(1.0 / 3.0, |x, a| (a * (1.0 - x), 1.0 - a * (1.0 - x))),
        "FadeUp" => Form::Taper { top: share(first, 1.0 / 3.0), bottom: 0.0 },
        "FadeDown" => Form::Taper { top: 0.0, bottom: share(first, 1.0 / 3.0) },
        "SlantUp" => between(0.556, |x, a| (a * (1.0 - x), 1.0 - a * x)),
        "SlantDown" => between(0.444, |x, a| ((1.0 - a) * x, a + (1.0 - a) * x)),
        "CascadeUp" => between(0.444, |x, a| ((1.0 - a) / 4.0 * (1.0 - x), 1.0 - (1.0 - a) * x)),
        "CascadeDown" => between(0.444, |x, a| ((1.0 - a) / 4.0 * x, a + (1.0 - a) * x)),
        "Wave1" => wave(1.0, 0.125),
        "Wave2" => wave(-1.0, 0.125),
        "DoubleWave1" => wave(2.0, 0.0625),
        "Wave4" => wave(-2.0, 0.0625),
        "ArchUp" => {
            let half = half(angle(180.0), 270.0);
            Form::Round { start: 270.0 - half, sweep: 2.0 * half, inner: inner(0.5) }
        }
        "ArchDown" => {
            let half = half(angle(0.0), 90.0);
            Form::Round { start: 90.0 + half, sweep: -2.0 * half, inner: inner(0.25) }
        }
        "Circle" => {
            let gap = half(angle(180.0), 180.0);
            Form::Round { start: 180.0 + gap, sweep: 360.0 - 2.0 * gap, inner: inner(0.5) }
        }
        "Button" => Form::Button { sweep: 2.0 * half(angle(180.0), 270.0).min(90.0), inner: inner(0.5) },
        "RingInside" => {
            between(0.6, |x, a| ((1.0 - a) / 2.0 * (1.0 - dome(x)), (1.0 + a) / 2.0 - (1.0 - a) / 2.0 * dome(x)))
        }
        "RingOutside" => {
            between(0.6, |x, a| ((1.0 - a) / 2.0 * (1.0 + dome(x)), (1.0 + a) / 2.0 + (1.0 - a) / 2.0 * dome(x)))
        }
        _ => return None,
    })
}
