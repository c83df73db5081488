//! Zoom and pan: where the slide lies in the panel.

use egui::emath::GuiRounding;
use egui::{Pos2, Rect, pos2, vec2};
use kinedeck_picture::kurbo::{self, Point, Size, Vec2};

/// Screen points to a point of the slide at 100%.
const ACTUAL_SIZE: f64 = 96.0 / 72.0;
const ZOOMS: [f64; 14] = [0.05, 0.1, 0.25, 0.33, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 8.0, 16.0, 32.0];
/// Screen points around whatever is fitted.
const MARGIN: f64 = 28.0;

/// Between points of the slide and points of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub panel: Rect,
    /// Of the slide's top left corner.
    pub origin: Pos2,
    pub scale: f64,
}

impl View {
    pub fn on_screen(&self, point: Point) -> Pos2 {
        self.origin + vec2((point.x * self.scale) as f32, (point.y * self.scale) as f32)
    }

    pub fn on_slide(&self, position: Pos2) -> Point {
        let offset = position - self.origin;
        Point::new(f64::from(offset.x) / self.scale, f64::from(offset.y) / self.scale)
    }

    pub fn area_on_screen(&self, area: kurbo::Rect) -> Rect {
        Rect::from_two_pos(self.on_screen(area.origin()), self.on_screen(Point::new(area.x1, area.y1)))
    }
}

pub struct Camera {
    panel: Rect,
    slide: Size,
    pixels_per_point: f32,
    /// The scale, and the point of the slide in the middle of the panel. `None` fits the slide.
    aim: Option<(f64, Point)>,
}

impl Default for Camera {
    fn default() -> Self {
        Self { panel: Rect::ZERO, slide: Size::new(1.0, 1.0), pixels_per_point: 1.0, aim: None }
    }
}

impl Camera {
    pub fn mount(&mut self, panel: Rect, slide: Size, pixels_per_point: f32) {
        *self = Self { panel: panel.round_to_pixels(pixels_per_point), slide, pixels_per_point, aim: self.aim };
    }

    /// The slide's corner is on a whole pixel, so that its edges are sharp and a pan does not shimmer.
    pub fn view(&self) -> View {
        let (scale, center) = self.aim();
        let origin = self.panel.center() - pos2((center.x * scale) as f32, (center.y * scale) as f32);
        View { panel: self.panel, origin: origin.to_pos2().round_to_pixels(self.pixels_per_point), scale }
    }

    fn aim(&self) -> (f64, Point) {
        self.aim.unwrap_or_else(|| self.fitting(self.slide.to_rect()))
    }

    fn fitting(&self, area: kurbo::Rect) -> (f64, Point) {
        let ratio = |room: f32, side: f64| (f64::from(room) - 2.0 * MARGIN).max(MARGIN) / side.max(1.0);
        (ratio(self.panel.width(), area.width()).min(ratio(self.panel.height(), area.height())), area.center())
    }

    pub fn is_fitted(&self) -> bool {
        self.aim.is_none()
    }

    /// 1 is actual size.
    pub fn zoom(&self) -> f64 {
        self.aim().0 / ACTUAL_SIZE
    }

    pub fn fit(&mut self) {
        self.aim = None;
    }

    pub fn fit_to(&mut self, area: kurbo::Rect) {
        self.aim = Some(self.fitting(area));
        self.set_zoom(self.zoom().min(8.0), None);
    }

    /// What is at `about`, or else in the middle, stays there.
    pub fn set_zoom(&mut self, zoom: f64, about: Option<Pos2>) {
        let ((old, center), scale) = (self.aim(), zoom.clamp(ZOOMS[0], ZOOMS[ZOOMS.len() - 1]) * ACTUAL_SIZE);
        let held = about.map_or(center, |position| self.view().on_slide(position));
        self.aim = Some((scale, held + (center - held) * old / scale));
    }

    /// Closing in, it turns to `subject`.
    pub fn step_zoom(&mut self, closer: bool, subject: Option<Point>) {
        let (zoom, mut steps) = (self.zoom(), ZOOMS.into_iter());
        let next =
            if closer { steps.find(|step| *step > zoom * 1.05) } else { steps.rfind(|step| *step < zoom / 1.05) };
        self.set_zoom(next.unwrap_or(zoom), None);
        self.aim = self.aim.map(|(scale, center)| (scale, subject.filter(|_| closer).unwrap_or(center)));
    }

    /// Pans as little as brings `point` well into the panel, unless the slide is fitted.
    pub fn reveal(&mut self, point: Point) {
        let (position, room) = (self.view().on_screen(point), self.panel.shrink(MARGIN as f32));
        if !self.is_fitted() && room.is_positive() {
            self.pan(room.clamp(position) - position);
        }
    }

    /// By screen points. The slide cannot be lost: the middle of the panel stays within a slide's size of it.
    pub fn pan(&mut self, shift: egui::Vec2) {
        let (scale, center) = self.aim();
        let (center, Size { width, height }) = (center - Vec2::new(shift.x.into(), shift.y.into()) / scale, self.slide);
        let within = |value: f64, side: f64| value.min(2.0 * side).max(-side);
        self.aim = Some((scale, Point::new(within(center.x, width), within(center.y, height))));
    }
}
