//! Glyphs as paths.

use kurbo::{Affine, BezPath};
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::Glyphs;

impl Glyphs {
    /// Each glyph's outline in its place, to be filled by the non-zero rule. Empty for a glyph that has none.
    pub fn outlines(&self) -> impl Iterator<Item = BezPath> {
        let font = FontRef::from_index(self.font.data.as_ref(), self.font.index).ok();
        let outlines = font.map(|font| font.outline_glyphs());
        let location: Vec<_> = self.variations.iter().map(|bits| NormalizedCoord::from_bits(*bits)).collect();
        self.glyphs.iter().map(move |glyph| {
            let mut pen = PathPen(BezPath::new());
            let outline = outlines.as_ref().and_then(|all| all.get(GlyphId::new(glyph.id)));
            let drawn = outline.and_then(|outline| outline.draw((Size::new(self.size), &location[..]), &mut pen).ok());
            let origin = Affine::translate((f64::from(glyph.x), f64::from(glyph.y)));
            origin
                * self.glyph_transform.unwrap_or_default()
                * Affine::FLIP_Y
                * drawn.map(|_| pen.0).unwrap_or_default()
        })
    }
}

struct PathPen(BezPath);

impl OutlinePen for PathPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to((x1, y1), (x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to((x1, y1), (x2, y2), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
