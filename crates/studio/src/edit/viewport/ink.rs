//! The marks that lie over the slide. They take points of the slide, and keep their size on the screen.

use egui::emath::GuiRounding;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use kinedeck::model::resolve::Frame;
use kinedeck_picture::kurbo::{self, BezPath, Line, PathEl, Point};

use super::camera::View;
use crate::edit::theme::Colors;

/// Unlike the accent and the colour of motion, so that it shows among both.
const GUIDE: Color32 = Color32::from_rgb(0xf0, 0x32, 0x8c);
/// Screen points. Dashes are cut one by one, so a longer line is drawn solid.
const LONGEST_DASHED: f32 = 20_000.0;

pub struct Ink {
    pub painter: Painter,
    pub view: View,
    pub colors: Colors,
    /// On the screen.
    pub pointer: Option<Pos2>,
}

impl Ink {
    /// At the middle of a pixel, so that level lines are sharp.
    pub fn place(&self, point: Point) -> Pos2 {
        self.view.on_screen(point).round_to_pixel_center(self.painter.pixels_per_point())
    }

    pub fn line(&self, points: impl IntoIterator<Item = Point>, stroke: impl Into<Stroke>) {
        self.painter.line(points.into_iter().map(|point| self.view.on_screen(point)).collect(), stroke.into());
    }

    pub fn dashed(&self, points: impl IntoIterator<Item = Point>, stroke: impl Into<Stroke>) {
        let points: Vec<_> = points.into_iter().map(|point| self.place(point)).collect();
        match Rect::from_points(&points).size().max_elem() < LONGEST_DASHED {
            true => self.painter.extend(Shape::dashed_line(&points, stroke, 4.0, 3.0)),
            false => _ = self.painter.line(points, stroke.into()),
        }
    }

    pub fn frame(&self, frame: &Frame, stroke: impl Into<Stroke>) {
        self.painter.add(Shape::closed_line(corners(frame).map(|corner| self.place(corner)).into(), stroke.into()));
    }

    pub fn dashed_frame(&self, frame: &Frame, stroke: impl Into<Stroke>) {
        self.dashed(corners(frame).into_iter().cycle().take(5), stroke);
    }

    pub fn path(&self, path: &BezPath, stroke: impl Into<Stroke> + Copy) {
        polylines(path, 0.2 / self.view.scale).into_iter().for_each(|points| self.line(points, stroke));
    }

    pub fn fill(&self, corners: [Point; 4], color: Color32) {
        self.painter.add(Shape::convex_polygon(corners.map(|corner| self.place(corner)).into(), color, Stroke::NONE));
    }

    pub fn square_handle(&self, point: Point) {
        let area = Rect::from_center_size(self.place(point), vec2(9.0, 9.0));
        self.painter.rect(area, 1.5, Color32::WHITE, (1.25, self.colors.accent), StrokeKind::Inside);
    }

    pub fn round_handle(&self, point: Point, color: Color32) {
        self.painter.circle(self.view.on_screen(point), 4.5, Color32::WHITE, (1.5, color));
    }

    pub fn dot(&self, point: Point, radius: f32, color: Color32) {
        self.painter.circle_filled(self.view.on_screen(point), radius, color);
    }

    /// A disc with an icon on it.
    pub fn badge(&self, point: Point, icon: &str, color: Color32) {
        let center = self.view.on_screen(point);
        self.painter.circle(center, 9.0, color, (1.5, Color32::WHITE));
        self.painter.text(center, Align2::CENTER_CENTER, icon, FontId::proportional(12.0), Color32::WHITE);
    }

    pub fn diamond(&self, point: Point, is_filled: bool) {
        let (center, color) = (self.view.on_screen(point), self.colors.motion);
        let corners = [(0.0, -7.0), (7.0, 0.0), (0.0, 7.0), (-7.0, 0.0)].map(|(x, y)| center + vec2(x, y));
        let (fill, edge) = if is_filled { (color, Color32::WHITE) } else { (Color32::WHITE, color) };
        self.painter.add(Shape::convex_polygon(corners.into(), fill, (1.5, edge)));
    }

    pub fn guide(&self, line: Line) {
        self.painter.line_segment([self.place(line.p0), self.place(line.p1)], (1.0, GUIDE));
    }

    /// A guide with a tick across each end.
    pub fn gap(&self, line: Line) {
        let tick = (line.p1 - line.p0).normalize().turn_90() * 4.0 / self.view.scale;
        self.guide(line);
        [line.p0, line.p1].into_iter().for_each(|end| self.guide(Line::new(end - tick, end + tick)));
    }

    /// A few words on a tag, whose middle is `offset` screen points from `point`.
    pub fn tag(&self, point: Point, offset: egui::Vec2, text: &str, color: Color32) {
        let text = self.painter.layout_no_wrap(text.into(), FontId::proportional(11.0), Color32::WHITE);
        let area = Rect::from_center_size(self.view.on_screen(point) + offset, text.size());
        self.painter.rect_filled(area.expand2(vec2(6.0, 2.0)), 4, color);
        self.painter.galley(area.min, text, Color32::WHITE);
    }

    /// What a drag has come to, beside the pointer.
    pub fn readout(&self, text: &str) {
        let Some(pointer) = self.pointer else { return };
        let place = self.view.panel.shrink2(vec2(50.0, 14.0)).clamp(pointer + vec2(52.0, 28.0));
        self.tag(self.view.on_slide(place), egui::Vec2::ZERO, text, Color32::from_black_alpha(210));
    }
}

pub fn corners(frame: &Frame) -> [Point; 4] {
    let (width, height) = frame.size.into();
    [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)].map(|corner| frame.transform() * Point::from(corner))
}

pub fn polylines(path: &BezPath, tolerance: f64) -> Vec<Vec<Point>> {
    let mut lines: Vec<Vec<Point>> = Vec::new();
    kurbo::flatten(path.iter().filter(PathEl::is_finite), tolerance, |element| match (element, lines.last_mut()) {
        (PathEl::LineTo(point), Some(line)) => line.push(point),
        (PathEl::ClosePath, Some(line)) => line.push(line[0]),
        _ => lines.extend(element.end_point().map(|point| vec![point])),
    });
    lines
}
