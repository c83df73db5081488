//! How tall lines are, and how autofit scales them, in each application.

use kinedeck_model::{LineSpacing, Spacing, TextRules};

use crate::fonts::{Extents, Typeface};

/// Single spacing, in ems, where it does not depend on the font.
const SINGLE: f64 = 1.2;

#[derive(Clone, Copy)]
pub struct Measure {
    pub rules: TextRules,
    pub font_independent: bool,
    /// Autofit's factor on font sizes.
    pub font_scale: f64,
    /// What autofit takes off proportional spacing.
    pub spacing_reduction: f64,
    /// See [`kinedeck_model::Deck::old_mac_text`].
    pub em_ascent: bool,
    pub adds_paragraph_spaces: bool,
}

impl Measure {
    pub fn is_impress(&self) -> bool {
        self.rules == TextRules::Impress
    }

    /// A font size after autofit. PowerPoint keeps to whole points.
    pub fn size(&self, points: f64) -> f64 {
        if self.font_scale == 1.0 || self.is_impress() {
            points * self.font_scale
        } else {
            (points * self.font_scale).round().max(1.0)
        }
    }

    /// A length that Impress's autofit scales with the text, and PowerPoint's leaves alone.
    pub fn length(&self, points: f64) -> f64 {
        if self.is_impress() { points * self.font_scale } else { points }
    }

    /// Of a single-spaced line. `size` is after autofit.
    pub fn extents(&self, typeface: &Typeface, size: f64) -> Extents {
        let own = if self.is_impress() { typeface.extents } else { typeface.windows_extents };
        let (ascent, height) = match (self.font_independent, self.rules) {
            (false, _) => (own.ascent, own.height()),
            (true, TextRules::Impress) => (1.0, SINGLE),
            (true, TextRules::PowerPoint) if self.em_ascent => (1.0, SINGLE),
            (true, TextRules::PowerPoint) => (SINGLE * own.ascent / own.height(), SINGLE),
        };
        Extents { ascent: ascent * size, descent: (height - ascent) * size }
    }

    /// The room that a line takes, given its single-spaced extents.
    pub fn spaced(&self, single: Extents, spacing: LineSpacing) -> Extents {
        let height = match spacing {
            LineSpacing::Lines(lines) => single.height() * (lines - self.spacing_reduction).clamp(0.0, 100.0).max(0.0),
            LineSpacing::Exactly(height) => self.length(height.points()),
            LineSpacing::AtLeast(height) => self.length(height.points()).max(single.height()),
            LineSpacing::Leading(gap) => {
                return Extents { descent: single.descent + self.length(gap.points()), ..single };
            }
        };
        let ascent = match (self.rules, spacing) {
            _ if (height - single.height()).abs() < 1e-6 => single.ascent,
            (TextRules::Impress, LineSpacing::Lines(..1.0)) => single.ascent.min(0.8 * height),
            (TextRules::Impress, _) => height - single.descent,
            (TextRules::PowerPoint, _) if self.em_ascent => height / SINGLE,
            (TextRules::PowerPoint, _) => 0.75 * height,
        };
        Extents { ascent, descent: height - ascent }
    }

    /// The space before or after a paragraph whose nearest line has the single-spaced height `line`.
    pub fn gap(&self, spacing: Spacing, line: f64) -> f64 {
        match spacing {
            Spacing::Lines(lines) => line * lines.clamp(0.0, 100.0).max(0.0),
            Spacing::Length(length) => self.length(length.points()),
        }
    }
}
