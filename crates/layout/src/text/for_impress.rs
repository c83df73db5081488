//! How a block that is set by PowerPoint's rules comes out under Impress's.

use kinedeck_model::{TextFlow, TextRules};

use super::Block;
use super::spacing::Measure;
use crate::fonts::Extents;
use crate::frame::Frame;

/// Points. Text that fits by less than this may not fit once lengths have been rounded.
const SLACK: f64 = 0.5;

pub struct InImpress {
    /// How much lower the baselines are, in points, on average.
    pub drop: f64,
    /// Impress would shrink it further than PowerPoint did, if it were allowed to.
    pub is_too_tall: bool,
}

impl Block<'_> {
    pub fn in_impress(&self, area: &Frame) -> InImpress {
        let room = self.room(area).0.size;
        let stack = self.fit(room);
        let (ours, theirs) = (stack.measure, Measure { rules: TextRules::Impress, font_scale: 1.0, ..stack.measure });
        let mut drops = Vec::new();
        for (paragraph, lines) in
            self.paragraphs.iter().zip(&stack.paragraphs).filter(|(own, _)| !own.text.text.is_empty())
        {
            drops.extend(lines.lines.iter().map(|line| {
                // Five sixths of a single-spaced line are above its baseline, whatever the font.
                let height = line.extents.height();
                let single = Extents { ascent: height * 5.0 / 6.0, descent: height / 6.0 };
                theirs.spaced(single, paragraph.line_spacing).ascent
                    - ours.spaced(line.extents, paragraph.line_spacing).ascent
            }));
        }
        let is_level = self.text_box.flow == TextFlow::Horizontal && self.text_box.font_independent_spacing;
        InImpress {
            drop: if is_level { drops.iter().sum::<f64>() / drops.len().max(1) as f64 } else { 0.0 },
            is_too_tall: stack.size.height > room.height - SLACK,
        }
    }
}
