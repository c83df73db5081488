//! Which seconds lie where on the screen.

use std::ops::Range;

use egui::Rangef;

use super::snap::Snap;

/// Points a second. Fitting stops at the first, where clicks would crowd, and zooming at the other two.
const LEAST_FITTED: f64 = 48.0;
const SCALES: (f64, f64) = (0.2, 4000.0);
/// A slide with little on it still gets this many seconds to work in.
const LEAST_SECONDS: f64 = 4.0;
/// Points left free before the first second.
const MARGIN: f64 = 14.0;
const SNAP_REACH: f64 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub area: Rangef,
    /// The time at the left edge.
    pub start: f64,
    /// Points a second.
    pub scale: f64,
}

impl Default for Axis {
    fn default() -> Self {
        Self { area: Rangef::new(0.0, 1.0), start: 0.0, scale: 100.0 }
    }
}

impl Axis {
    pub fn x(&self, time: f64) -> f32 {
        // Far beyond any screen, so that endless spans stay finite.
        self.area.min + ((time - self.start) * self.scale).clamp(-1e6, 1e6) as f32
    }

    pub fn time(&self, x: f32) -> f64 {
        self.start + self.seconds(x - self.area.min)
    }

    pub fn seconds(&self, points: f32) -> f64 {
        f64::from(points) / self.scale
    }

    pub fn shown(&self) -> Range<f64> {
        self.start..self.time(self.area.max)
    }

    /// The scale that shows `span` with some room to spare. With `whole`, however crowded that is.
    fn fitting(&self, span: &Range<f64>, whole: bool) -> f64 {
        let scale = (f64::from(self.area.span()) - MARGIN) / (1.2 * (span.end - span.start)).max(LEAST_SECONDS);
        scale.clamp(if whole { SCALES.0 } else { LEAST_FITTED }, SCALES.1)
    }

    pub fn fit(&mut self, span: &Range<f64>, whole: bool) {
        self.scale = self.fitting(span, whole);
        self.start = span.start - MARGIN / self.scale;
    }

    /// The time under `x` stays there.
    pub fn zoom(&mut self, factor: f32, x: f32) {
        let time = self.time(x);
        self.scale = (self.scale * f64::from(factor)).clamp(SCALES.0, SCALES.1);
        self.start = time - self.seconds(x - self.area.min);
    }

    /// The times that the left edge may have, so that some of `span` is always in sight.
    pub fn starts(&self, span: &Range<f64>) -> Range<f64> {
        let first = span.start - MARGIN / self.scale;
        first..(span.end - self.seconds(self.area.span()) * 0.6).max(first)
    }

    pub fn keep_near(&mut self, span: &Range<f64>) {
        let starts = self.starts(span);
        self.start = self.start.clamp(starts.start, starts.end);
    }

    /// Turns the page if `time` is out of sight.
    pub fn reveal(&mut self, time: f64) {
        if !self.shown().contains(&time) {
            self.start = time - self.seconds(self.area.span()) * 0.1;
        }
    }

    /// The round number of seconds that takes at least `points`.
    pub fn round_step(&self, points: f32) -> f64 {
        const STEPS: [f64; 16] =
            [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0];
        STEPS.into_iter().find(|step| *step >= self.seconds(points)).unwrap_or(3600.0)
    }

    /// The multiples of `step` that are in sight.
    pub fn multiples(&self, step: f64) -> impl Iterator<Item = f64> + use<> {
        let shown = self.shown();
        ((shown.start / step).floor() as i64..=(shown.end / step).ceil() as i64).map(move |count| count as f64 * step)
    }

    pub fn snap(&self, marks: Vec<f64>) -> Snap {
        Snap { marks, reach: SNAP_REACH / self.scale, grid: self.round_step(5.0).min(0.1) }
    }
}
