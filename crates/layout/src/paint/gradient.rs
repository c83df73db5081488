use std::f64::consts::SQRT_2;
use std::sync::Arc;

use kinedeck_model::{Gradient, GradientForm};
use kinedeck_picture::kurbo::{Affine, BezPath, Point, Rect, Vec2};
use kinedeck_picture::peniko::{self, ColorStop, InterpolationAlphaSpace};
use kinedeck_picture::{Item, Paint};

use super::filled;
use crate::context::Context;
use crate::frame::{Frame, direction, onto, turn};

/// The rectangular form has no single paint, and comes out elliptical here.
pub fn paint(source: &Gradient, frame: &Frame, context: Context) -> Option<Paint> {
    let (area, to_slide) = span(source, frame);
    let at = |(x, y): (f64, f64)| onto(area) * Point::new(x, y);
    let unit_circle = peniko::Gradient::new_radial(Point::ZERO, 1.0);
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
            (unit_circle, Affine::translate(at(center).to_vec2()) * Affine::scale(reach.length()))
        }
        GradientForm::Ellipse { center, angle } | GradientForm::Rectangle { center, angle } => {
            let stretch = Affine::scale_non_uniform(area.width() / SQRT_2, area.height() / SQRT_2);
            (unit_circle, Affine::translate(at(center).to_vec2()) * turn(angle) * stretch)
        }
    };
    finish(form, to_slide * placing, source, context)
}

/// Four wedges, each a linear gradient from the centre to one side. They reach beyond the box, to be clipped.
pub fn rectangular(source: &Gradient, frame: &Frame, context: Context) -> Vec<Item> {
    let GradientForm::Rectangle { center, angle } = source.form else { return Vec::new() };
    let (area, to_slide) = span(source, frame);
    let placing = to_slide * Affine::translate((onto(area) * Point::from(center)).to_vec2()) * turn(angle);
    let turned = turn(angle).transform_rect_bbox(area).size();
    // Impress moves the whole rectangle with its centre; PowerPoint keeps its sides on the box.
    let (x, y) = if context.is_impress() { (0.5, 0.5) } else { center };
    let reach = |share: f64, length: f64| (share * length).max(0.01);
    let (left, right) = (-reach(x, turned.width), reach(1.0 - x, turned.width));
    let (top, bottom) = (-reach(y, turned.height), reach(1.0 - y, turned.height));
    let corners = [(left, top), (right, top), (right, bottom), (left, bottom)].map(Vec2::from);
    let middles = [(0.0, top), (right, 0.0), (0.0, bottom), (left, 0.0)];
    let wedge = |side: usize| {
        let (first, second) = (corners[side] * 4.0, corners[(side + 1) % 4] * 4.0);
        // Each overlaps its neighbours by a sliver, or the background would show through the seams.
        let overlap = (second - first).normalize() * 0.35;
        let mut path = BezPath::new();
        path.move_to((-overlap).to_point());
        for corner in [first - overlap, second + overlap, overlap] {
            path.line_to(corner.to_point());
        }
        path.close_path();
        let paint = finish(peniko::Gradient::new_linear(Point::ZERO, middles[side]), placing, source, context)?;
        Some(filled(placing * path, paint))
    };
    (0..4).filter_map(wedge).collect()
}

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
    let stops: Vec<ColorStop> = stops.collect();
    if stops.len() < 2 || !transform.is_finite() {
        return source.stops.first().map(|(_, color)| Paint::Solid(context.color(color)));
    }
    let gradient = form.with_stops(&stops[..]).with_interpolation_alpha_space(InterpolationAlphaSpace::Unpremultiplied);
    Some(Paint::Gradient { gradient: Arc::new(gradient), transform })
}
