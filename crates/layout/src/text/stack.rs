//! Stacks the lines of all paragraphs in columns.

use kinedeck_picture::kurbo::Size;

use super::lines::Lines;
use super::paragraph::ShapedParagraph;
use super::spacing::Measure;
use crate::style::TextBox;

pub struct Stack {
    pub measure: Measure,
    pub paragraphs: Vec<Lines>,
    /// For each line of each paragraph in turn: its column and its baseline.
    pub rows: Vec<(usize, f64)>,
    pub column_width: f64,
    /// Of the longest line and the tallest column.
    pub size: Size,
}

impl Stack {
    pub fn new(shaped: &[ShapedParagraph], text_box: &TextBox, room: Size, measure: Measure) -> Self {
        let gaps = text_box.column_gap * (text_box.columns - 1) as f64;
        let column_width = (room.width - gaps) / text_box.columns as f64;
        let line_room = if text_box.wrap { column_width } else { f64::INFINITY };
        let paragraphs: Vec<Lines> =
            shaped.iter().map(|paragraph| Lines::new(paragraph, line_room, &measure)).collect();
        let size = Size::new(paragraphs.iter().map(Lines::reach).fold(0.0, f64::max), 0.0);
        let mut stack = Self { measure, paragraphs, rows: Vec::new(), column_width, size };
        stack.flow(shaped, text_box, room.height);
        // Text that is too much for its columns runs over in all of them alike.
        if text_box.columns > 1 && stack.size.height > room.height {
            let (mut short, mut enough) = (room.height.max(0.0), stack.size.height);
            for _ in 0..12 {
                let middle = (short + enough) / 2.0;
                stack.flow(shaped, text_box, middle);
                *(if stack.size.height > middle { &mut short } else { &mut enough }) = middle;
            }
            stack.flow(shaped, text_box, enough);
        }
        stack
    }

    fn flow(&mut self, shaped: &[ShapedParagraph], text_box: &TextBox, column_height: f64) {
        let measure = &self.measure;
        let (mut column, mut y, mut tallest) = (0, 0.0, 0.0_f64);
        // The space after the paragraph before.
        let mut owed = None;
        self.rows.clear();
        for (paragraph, lines) in shaped.iter().zip(&self.paragraphs) {
            let mut single = 0.0;
            for (index, line) in lines.lines.iter().enumerate() {
                single = line.extents.height();
                if index == 0 {
                    let before = measure.gap(paragraph.space_before, single);
                    y += match owed {
                        Some(after) if !measure.adds_paragraph_spaces => before.max(after),
                        Some(after) => before + after,
                        None if text_box.outer_spacing => before,
                        None => 0.0,
                    };
                }
                let spaced = measure.spaced(line.extents, paragraph.line_spacing);
                let spaced = line.least.map_or(spaced, |least| spaced.max(least));
                if measure.is_impress() && super::impress::continues_link(&paragraph.text, line.clusters.start) {
                    y -= line.extents.descent;
                }
                if y > 0.0 && y + spaced.height() > column_height && column + 1 < text_box.columns {
                    (column, y) = (column + 1, 0.0);
                }
                self.rows.push((column, y + spaced.ascent));
                y += spaced.height();
                tallest = tallest.max(y);
            }
            owed = Some(measure.gap(paragraph.space_after, single));
        }
        self.size.height = tallest.max(y + owed.filter(|_| text_box.outer_spacing).unwrap_or(0.0));
    }
}
