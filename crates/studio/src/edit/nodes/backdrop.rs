//! What lies behind the cards.

use egui::epaint::CubicBezierShape;
use egui::{Color32, Painter, Rect, Shape, Stroke, Vec2, pos2, vec2};

use crate::edit::theme::Colors;

const GRID: f32 = 24.0;

/// The grid behind the graph. It thins out as it shrinks.
pub fn dots(painter: &Painter, seen: Rect, scale: f32, colors: Colors) {
    let pitch = GRID * (0.7 / scale).ceil().max(1.0);
    let steps = |range: egui::Rangef| {
        ((range.min / pitch).ceil() as i32..=(range.max / pitch) as i32).map(move |step| step as f32 * pitch)
    };
    let mut mesh = egui::Mesh::default();
    for (x, y) in steps(seen.x_range()).flat_map(|x| steps(seen.y_range()).map(move |y| (x, y))) {
        mesh.add_colored_rect(
            Rect::from_center_size(pos2(x, y), Vec2::splat(2.0 / scale)),
            colors.faint_text.gamma_multiply(0.3),
        );
    }
    painter.add(mesh);
}

/// A dashed line from a card that gives a value to a shape to one that reads it.
pub fn feed(painter: &Painter, from: Rect, to: Rect, colors: Colors) {
    let (start, end, lead) = (from.right_top() + vec2(0.0, 12.0), to.left_top() + vec2(0.0, 12.0), vec2(50.0, 0.0));
    let points = [start, start + lead, end - lead, end];
    let curve = CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, Stroke::NONE);
    painter.extend(Shape::dashed_line(&curve.flatten(Some(0.5)), Stroke::new(1.5, colors.faint_text), 5.0, 4.0));
}
