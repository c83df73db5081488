//! MathML, set in STIX Two Math.

use std::sync::LazyLock;

pub use formulary::{Color, Item};
use formulary::{LayoutOptions, MathFont};
use kurbo::Size;

/// The font that [`Item`]s' glyphs are in.
pub static FONT: &[u8] = latex_rust::STIX_TWO_MATH_OTF;
/// Formulas are set at this size and then scaled, so that lengths in pixels count for about what they would in text.
pub const UNITS_PER_EM: f32 = 16.0;
/// Real equations are a third as deep. Setting one recurses.
const DEEPEST: usize = 48;

/// An equation, set. Lengths are ems.
pub struct Formula {
    pub width: f64,
    pub ascent: f64,
    pub descent: f64,
    /// In [`UNITS_PER_EM`], from the left end of the baseline.
    pub items: Vec<Item>,
}

impl Formula {
    /// `None` if it is damaged or nested too deeply.
    pub fn new(mathml: &str) -> Option<Self> {
        static TABLES: LazyLock<Option<MathFont>> = LazyLock::new(|| MathFont::new(FONT, 0).ok());
        let document = roxmltree::Document::parse(mathml).ok()?;
        if document.descendants().any(|node| node.ancestors().nth(DEEPEST).is_some()) {
            return None;
        }
        let options = LayoutOptions { font_size: UNITS_PER_EM };
        let set = formulary::layout(&formulary::parse(mathml).ok()?, TABLES.as_ref()?, &options);
        let [width, ascent, descent] =
            [set.width, set.ascent, set.descent].map(|length| f64::from(length / UNITS_PER_EM));
        (width + ascent + descent).is_finite().then_some(Self {
            width: width.max(0.0),
            ascent,
            descent,
            items: set.items,
        })
    }

    /// Of a frame of its own, which has a small margin and is at least a line high.
    pub fn frame_size(&self) -> Size {
        Size::new(self.width + 0.2, (self.ascent + self.descent + 0.2).max(1.1))
    }

    /// The font size at which its frame just fits this box.
    pub fn size_within(&self, width: f64, height: f64) -> f64 {
        (width / self.frame_size().width).min(height / self.frame_size().height)
    }
}
