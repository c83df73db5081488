//! The values under which PowerPoint's rules set a block where Impress's do.

use kinedeck_model::{
    Align, Anchor, Autofit, Emu, LineSpacing, Paragraph, ParagraphStyle, Sides, Spacing, TextBoxStyle, TextFlow,
    TextRules,
};

use kinedeck_picture::kurbo::{BezPath, Shape as _};

use super::Block;
use super::spacing::Measure;
use super::stack::Stack;
use crate::context::Context;
use crate::frame::Frame;

/// Points. Keeps a line that just fits from breaking once its width has been rounded.
const SLACK: f64 = 0.5;

impl Block<'_> {
    /// `own` and the style of each of `paragraphs`, with what has to change.
    pub fn restated(
        &self,
        area: &Frame,
        own: &TextBoxStyle,
        paragraphs: &[Paragraph],
        context: Context,
    ) -> (TextBoxStyle, Vec<ParagraphStyle>) {
        let (text_box, room) = (&self.text_box, self.room(area).0.size);
        let stack = self.fit(room);
        let font_scale = stack.measure.font_scale;
        let other = Measure {
            rules: TextRules::PowerPoint,
            font_independent: true,
            em_ascent: false,
            font_scale: 1.0,
            spacing_reduction: 0.0,
            ..stack.measure
        };
        let unscaled = Stack::new(&self.paragraphs, text_box, room / font_scale, other);

        // How much higher the baselines come out, summed over the lines, and their number.
        let (mut rise, mut count) = (0.0, 0.0);
        let mut styles: Vec<_> = paragraphs.iter().map(|paragraph| paragraph.style.clone()).collect();
        let mut owed = Emu(0);
        let all = self.paragraphs.iter().zip(&stack.paragraphs).zip(&unscaled.paragraphs);
        for (((paragraph, ours), theirs), style) in all.zip(&mut styles) {
            let wanted = ours.lines.iter().map(|line| stack.measure.spaced(line.extents, paragraph.line_spacing));
            let single = mean(theirs.lines.iter().map(|line| line.extents.height())) * font_scale;
            let height = mean(wanted.clone().map(|line| line.height()));
            let spacing = match paragraph.line_spacing {
                LineSpacing::Exactly(length) => LineSpacing::Exactly(length),
                _ => LineSpacing::Lines((height / single * 1000.0).round() / 1000.0),
            };
            let ascent = mean(theirs.lines.iter().map(|line| other.spaced(line.extents, spacing).ascent)) * font_scale;
            if !paragraph.text.text.is_empty() {
                rise += wanted.map(|line| line.ascent - ascent).sum::<f64>();
                count += ours.lines.len() as f64;
            }
            style.line_spacing = Some(spacing);
            // Impress may take the larger of the two spaces between paragraphs, and PowerPoint both.
            if let Spacing::Length(before) = paragraph.space_before {
                style.space_before = Some(Spacing::Length(Emu((before.0 - owed.0).max(0))));
            }
            owed = match paragraph.space_after {
                Spacing::Length(after) if !stack.measure.adds_paragraph_spaces => after,
                _ => Emu(0),
            };
            // PowerPoint starts the text after a bullet at the indent, which only further lines need elsewhere.
            if let ([line], Some(_)) = (&ours.lines[..], &paragraph.mark)
                && (line.start / font_scale - theirs.lines[0].start).abs() > SLACK
            {
                style.indent = Some(Emu::from_points(line.start / font_scale));
                style.first_line_indent = Some(Emu::from_points((ours.mark.0 - line.start) / font_scale));
            }
        }

        let mut insets = text_box.insets;
        if text_box.flow == TextFlow::Horizontal && count > 0.0 {
            (insets.y0, insets.y1) = (insets.y0 + rise / count, insets.y1 - rise / count);
        }
        // Impress stretches the lines over the box, and PowerPoint's warp the ink.
        if text_box.autofit == Autofit::Stretch {
            let whole = area.own_box();
            let placed = self.place(&Frame::upright(whole), context).paragraphs;
            let ink: BezPath = placed.iter().flat_map(|paragraph| paragraph.source.lettering()).collect();
            insets = if ink.is_empty() { text_box.insets } else { whole - ink.bounding_box() };
        }
        // PowerPoint can centre a block, but cannot set one against a side.
        let spare = room - stack.size;
        let is_aligned = |sides: [Align; 2]| {
            self.paragraphs.iter().all(|paragraph| !paragraph.right_to_left && sides.contains(&paragraph.align))
        };
        let is_too_wide = !text_box.wrap && spare.width < -SLACK;
        let wanted = match (text_box.horizontal_anchor, super::impress::overhang(&self.paragraphs)) {
            (Anchor::Full, ..0.25) if is_too_wide => Anchor::Start,
            (Anchor::Full, 0.75..) if is_too_wide => Anchor::End,
            (Anchor::Full, _) if is_too_wide => Anchor::Middle,
            (own, _) => own,
        };
        let anchor = match wanted {
            Anchor::Start if !is_aligned([Align::Start, Align::Left]) && text_box.columns == 1 => {
                insets.x1 += spare.width - SLACK;
                Anchor::Full
            }
            Anchor::End if !is_aligned([Align::End, Align::Right]) && text_box.columns == 1 => {
                insets.x0 += spare.width - SLACK;
                Anchor::Full
            }
            Anchor::Middle => Anchor::Middle,
            _ => Anchor::Full,
        };
        let autofit = match text_box.autofit {
            Autofit::Shrink => Autofit::Shrunk { font_scale, spacing_reduction: 0.0 },
            // PowerPoint would cut a box that is taller than its text down to size.
            Autofit::Grow { .. } if spare.height > 2.0 => Autofit::None,
            other => other,
        };
        let [left, top, right, bottom] =
            [insets.x0, insets.y0, insets.x1, insets.y1].map(|inset| Some(Emu::from_points(inset)));
        let restated = TextBoxStyle {
            insets: Sides { left, top, right, bottom },
            horizontal_anchor: Some(anchor),
            wrap: Some(text_box.wrap),
            autofit: Some(autofit),
            ..own.clone()
        };
        (restated, styles)
    }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1);
    values.sum::<f64>() / count as f64
}
