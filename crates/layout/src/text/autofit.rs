//! What PowerPoint's autofit comes to after text is edited.

use kinedeck_model::{Align, Anchor, Autofit};
use kinedeck_picture::kurbo::{Insets, Rect};

use super::Block;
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

impl Block<'_> {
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
        let lack = Stack::new(&self.paragraphs, text_box, frame.size, self.measure).size - frame.size;
        let wider = if text_box.wrap { 0.0 } else { lack.width };
        let before = match self.paragraphs.first().map(|first| (first.align, first.right_to_left)) {
            Some((Align::Center, _)) => 0.5,
            Some((Align::Right, _) | (Align::End, false) | (Align::Start, true)) => 1.0,
            _ => 0.0,
        };
        let above = match text_box.vertical_anchor {
            Anchor::Start | Anchor::Full => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        let growth =
            Insets::new(wider * before, lack.height * above, wider * (1.0 - before), lack.height * (1.0 - above));
        let inner = frame.part(frame.own_box() + growth).turned_within(-flow_turn);
        (area.transform().inverse() * inner.transform()).transform_rect_bbox(inner.own_box() + text_box.insets)
    }
}
