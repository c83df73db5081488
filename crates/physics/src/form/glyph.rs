//! The ink of text.

use kinedeck_picture::Glyphs;
use kinedeck_picture::kurbo::{Affine, BezPath, Rect, Shape};
use kinedeck_picture::peniko::Fill;
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::Piece;
use super::region::Region;

/// Nothing fits into the hollows of smaller letters, so each is one convex piece.
const SMALLEST_HOLLOW_SIZE: f32 = 28.0;

pub fn pieces(run: &Glyphs) -> Vec<Piece> {
    let Ok(font) = FontRef::from_index(run.font.data.as_ref(), run.font.index) else {
        return Vec::new();
    };
    let outlines = font.outline_glyphs();
    let location: Vec<_> = run.variations.iter().map(|bits| NormalizedCoord::from_bits(*bits)).collect();
    let size = f64::from(run.size);
    let mut pieces = Vec::new();
    for glyph in &run.glyphs {
        let mut pen = Pen::default();
        let settings = DrawSettings::unhinted(Size::new(run.size), location.as_slice());
        let is_drawn =
            outlines.get(GlyphId::new(glyph.id)).is_some_and(|outline| outline.draw(settings, &mut pen).is_ok());
        let spelling = run.text.get(glyph.text.start as usize..glyph.text.end as usize).unwrap_or_default();
        let is_colored = || !is_drawn || font.color_glyphs().get(GlyphId::new(glyph.id)).is_some();
        if pen.0.is_empty() && !spelling.trim().is_empty() && is_colored() {
            // Emoji have no outline, and fill most of their em.
            pen.0 = Rect::new(0.05 * size, -0.2 * size, 1.15 * size, 0.9 * size).to_path(0.1);
        }
        let origin = Affine::translate((f64::from(glyph.x), f64::from(glyph.y)));
        let placement = origin * run.glyph_transform.unwrap_or_default() * Affine::FLIP_Y;
        let region = Region::filled(&pen.0, Fill::NonZero).transformed(placement);
        if run.size < SMALLEST_HOLLOW_SIZE {
            pieces.extend(region.smoothed(size / 80.0).hull());
        } else {
            pieces.extend(region.pieces(size / 80.0));
        }
    }
    pieces
}

#[derive(Default)]
struct Pen(BezPath);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.0.quad_to((control_x, control_y), (x, y));
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        self.0.curve_to((first_x, first_y), (second_x, second_y), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
