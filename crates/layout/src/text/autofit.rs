//! PowerPoint's autofit: what it comes to after an edit, and what its saved result tells of the lines.

use std::sync::Arc;

use kinedeck_model::{Align, Autofit};
use kinedeck_picture::kurbo::{Insets, Rect, Size};

use super::Block;
use super::block::share;
use super::spacing::Measure;
use super::stack::Stack;
use crate::frame::Frame;

/// The font scale and the reduction of spacing that PowerPoint tries in turn.
const STEPS: [(f64, f64); 15] = [
    (1.0, 0.0),
    (1.0, 0.1),
    (0.925, 0.0),
    (0.925, 0.1),
    (0.925, 0.2),
    (0.85, 0.1),
    (0.85, 0.2),
    (0.775, 0.2),
    (0.7, 0.2),
    (0.625, 0.2),
    (0.55, 0.2),
    (0.475, 0.2),
    (0.4, 0.2),
    (0.325, 0.2),
    (0.25, 0.2),
];
const TITLE_STEPS: [(f64, f64); 2] = [(1.0, 0.0), (0.9, 0.0)];

/// PowerPoint makes a box this much larger than its text.
const SLACK: f64 = 1.0098;

impl Block<'_> {
    /// A box with autofit held its text when it was saved. If a stand-in needs more lines than that, this gives the
    /// least widening of `room` that saves them, and the lines at that width, to be squeezed back into the box.
    pub(super) fn with_saved_breaks(&self, room: Size, plain: &Stack) -> Option<(f64, Stack)> {
        let half_line = plain.size.height / plain.rows.len() as f64 / 2.0;
        let is_too_tall = |stack: &Stack| stack.size.height > room.height + half_line;
        if self.measure.is_impress() || !self.text_box.wrap || self.text_box.columns > 1 || !is_too_tall(plain) {
            return None;
        }
        let mut spans = self.paragraphs.iter().flat_map(|paragraph| &paragraph.text.spans);
        let is_approximate = spans.any(|span| span.asked.is_approximate || !Arc::ptr_eq(&span.asked, &span.typeface));
        // A saved height says how many lines there were; a saved scale only that they fitted.
        let (most, least_height) = match (self.text_box.autofit, is_approximate) {
            (Autofit::GrownWhenSaved, true) => (1.2, room.height / SLACK - half_line),
            (Autofit::Shrunk { .. }, true) => (1.08, 0.0),
            (Autofit::GrownWhenSaved | Autofit::Shrunk { .. }, false) => (1.005, 0.0),
            _ => return None,
        };
        let widened = |factor: f64| {
            let room = Size::new(room.width * factor, room.height);
            (factor, Stack::new(&self.paragraphs, &self.text_box, room, self.measure))
        };
        let mut trials = [1.005, 1.02, 1.05, 1.08, 1.14, 1.2].into_iter().filter(|factor| *factor <= most).map(widened);
        trials.find(|(_, stack)| !is_too_tall(stack)).filter(|(_, stack)| stack.size.height >= least_height)
    }

    /// The first step at which the text fits `area`, or else the last.
    pub fn shrunk(&self, area: &Frame, is_title: bool) -> Autofit {
        let room = self.room(area).0.size;
        let fits = |&&(font_scale, spacing_reduction): &&(f64, f64)| {
            let measure = Measure { font_scale, spacing_reduction, ..self.measure };
            Stack::new(&self.paragraphs, &self.text_box, room, measure).size.height <= room.height + 0.01
        };
        let steps: &[_] = if is_title { &TITLE_STEPS } else { &STEPS };
        let &(font_scale, spacing_reduction) = steps.iter().find(fits).unwrap_or(&steps[steps.len() - 1]);
        Autofit::Shrunk { font_scale, spacing_reduction }
    }

    /// `area` made just large enough for the text, in its own coordinates. The side that text starts from stays put.
    pub fn snug(&self, area: &Frame) -> Rect {
        let (text_box, (frame, flow_turn)) = (&self.text_box, self.room(area));
        let text = Stack::new(&self.paragraphs, text_box, frame.size, self.measure).size;
        let margins = Size::new(text_box.insets.x_value(), text_box.insets.y_value());
        let lack = (text + margins) * SLACK - margins - frame.size;
        let wider = if text_box.wrap { 0.0 } else { lack.width };
        let before = match self.paragraphs.first().map(|first| (first.align, first.right_to_left)) {
            Some((Align::Center, _)) => 0.5,
            Some((Align::Right, _) | (Align::End, false) | (Align::Start, true)) => 1.0,
            _ => 0.0,
        };
        let above = share(text_box.vertical_anchor);
        let growth =
            Insets::new(wider * before, lack.height * above, wider * (1.0 - before), lack.height * (1.0 - above));
        let inner = frame.part(frame.own_box() + growth).turned_within(-flow_turn);
        (area.transform().inverse() * inner.transform()).transform_rect_bbox(inner.own_box() + text_box.insets)
    }
}
