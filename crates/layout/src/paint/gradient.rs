use std::f64::consts::SQRT_2;
use std::sync::Arc;

use kinedeck_model::{Gradient, GradientForm};
use kinedeck_picture::kurbo::{Affine, BezPath, Line, Point, Rect, Shape, Vec2};
use kinedeck_picture::peniko::{self, ColorStop, InterpolationAlphaSpace};
use kinedeck_picture::{Color, Item, Paint};

use super::color::mix;
use super::{edges, filled, polygon};
use crate::context::Context;
use crate::frame::{Frame, direction, onto, turn};

/// The forms that are drawn as [`wedges`] have no single paint, and come out elliptical here.
pub fn paint(source: &Gradient, frame: &Frame, context: Context) -> Option<Paint> {
    let (area, to_slide) = span(source, frame);
    let at = |(x, y): (f64, f64)| onto(area) * Point::new(x, y);
    let unit_circle = peniko::Gradient::new_radial(Point::ZERO, 1.0);
    let ellipse = |center, angle| {
        let stretch = Affine::scale_non_uniform(area.width() / SQRT_2, area.height() / SQRT_2);
        (unit_circle.clone(), Affine::translate(at(center).to_vec2()) * turn(angle) * stretch)
    };
    let (form, placing) = match source.form {
        GradientForm::Linear { angle, scaled } => {
            let (area, placing) = if scaled { (UNIT, onto(area)) } else { (area, Affine::IDENTITY) };
            let along = direction(angle);
            let half = along * (area.width() * along.x.abs() + area.height() * along.y.abs()) / 2.0;
            (peniko::Gradient::new_linear(area.center() - half, area.center() + half), placing)
        }
        GradientForm::Circle { center, to_corner } => {
            let half = area.size().to_vec2() / 2.0;
            let off_center = at(center) - area.center();
            let reach = if to_corner { half + Vec2::new(off_center.x.abs(), off_center.y.abs()) } else { half };
            (unit_circle.clone(), Affine::translate(at(center).to_vec2()) * Affine::scale(reach.length()))
        }
        GradientForm::Ellipse { center, angle } | GradientForm::Rectangle { center, angle } => ellipse(center, angle),
        GradientForm::Outline { center } => ellipse(center, 0.0),
    };
    finish(form, to_slide * placing, source, context)
}

/// For each side of the rectangle or of `outline`, a linear gradient from the centre. They are to be clipped.
pub fn wedges(source: &Gradient, outline: &BezPath, frame: &Frame, context: Context) -> Vec<Item> {
    let (area, to_slide) = span(source, frame);
    let at = |center| to_slide * Affine::translate((onto(area) * Point::from(center)).to_vec2());
    let (placing, outline, overshoot) = match source.form {
        GradientForm::Rectangle { center, angle } => {
            let turned = turn(angle).transform_rect_bbox(area).size();
            // Impress moves the whole rectangle with its centre; PowerPoint keeps its sides on the box.
            let (x, y) = if context.is_impress() { (0.5, 0.5) } else { center };
            let sides = Rect::from_origin_size((-x * turned.width, -y * turned.height), turned);
            (at(center) * turn(angle), sides.inflate(0.01, 0.01).to_path(0.0), 4.0)
        }
        GradientForm::Outline { center } => (at(center), at(center).inverse() * outline, 1.05),
        _ => return Vec::new(),
    };
    let wedge = |side: Line| {
        let (first, second) = (side.p0.to_vec2(), side.p1.to_vec2());
        let along = (second - first).normalize();
        let foot = Some(first - along * first.dot(along)).filter(|foot| foot.length() > 1e-3)?;
        // Each overlaps its neighbours by a sliver, or the background would show through the seams.
        let overlap = along * 0.5;
        let corners = [-overlap, first * overshoot - overlap, second * overshoot + overlap, overlap];
        let paint = finish(peniko::Gradient::new_linear(Point::ZERO, foot.to_point()), placing, source, context)?;
        Some(filled(placing * polygon(corners.map(Vec2::to_point)), paint))
    };
    edges(&outline, area.size().max_side() / 300.0).into_iter().take(MOST_WEDGES).filter_map(wedge).collect()
}

const MOST_WEDGES: usize = 1024;

const UNIT: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// The box that the gradient spans, never empty, and its transform to the slide.
fn span(source: &Gradient, frame: &Frame) -> (Rect, Affine) {
    let (area, to_slide) =
        if source.turns_with_shape { (frame.own_box(), frame.transform()) } else { (frame.extent(), Affine::IDENTITY) };
    (area.inflate(0.005, 0.005), to_slide)
}

fn finish(form: peniko::Gradient, transform: Affine, source: &Gradient, context: Context) -> Option<Paint> {
    let mut reached = 0.0_f32;
    let stops = source.stops.iter().map(|(position, color)| {
        reached = reached.max(*position as f32).min(1.0);
        ColorStop { offset: reached, color: context.color(color).into() }
    });
    let mut stops: Vec<ColorStop> = stops.collect();
    if !context.is_impress() && !context.setting.old_mac_text && is_two_colored(&stops) {
        stops = stops.windows(2).flat_map(|pair| eased(pair[0], pair[1])).collect();
    }
    if stops.len() < 2 || !transform.is_finite() {
        return source.stops.first().map(|(_, color)| Paint::Solid(context.color(color)));
    }
    let gradient = form.with_stops(&stops[..]).with_interpolation_alpha_space(InterpolationAlphaSpace::Unpremultiplied);
    Some(Paint::Gradient { gradient: Arc::new(gradient), transform })
}

/// From end to end, or to a second colour and back.
fn is_two_colored(stops: &[ColorStop]) -> bool {
    match stops {
        [first, last] => first.offset == 0.0 && last.offset == 1.0,
        [first, _, last] => first.offset == 0.0 && last.offset == 1.0 && first.color == last.color,
        _ => false,
    }
}

/// PowerPoint blends two colours in linear light, along a normal distribution cut off at two standard deviations.
fn eased(from: ColorStop, to: ColorStop) -> impl Iterator<Item = ColorStop> {
    const STEPS: u8 = 16;
    const GAMMA: f32 = 2.2;
    let [first, last]: [Color; 2] = [from, to].map(|stop| stop.color.to_alpha_color());
    let powered = |color: Color, power| {
        color.map(|r, g, b, a| [libm::powf(r, power), libm::powf(g, power), libm::powf(b, power), a])
    };
    (0..=STEPS).map(move |step| {
        let along = f32::from(step) / f32::from(STEPS);
        let share = 0.5 + 0.5 * libm::erff((2.0 * along - 1.0) * SQRT_2 as f32) / libm::erff(SQRT_2 as f32);
        let color = powered(mix(powered(first, GAMMA), powered(last, GAMMA), share.clamp(0.0, 1.0)), 1.0 / GAMMA);
        ColorStop { offset: from.offset + (to.offset - from.offset) * along, color: color.into() }
    })
}
