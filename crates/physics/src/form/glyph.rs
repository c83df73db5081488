//! The ink of text.

use kinedeck_picture::Glyphs;
use kinedeck_picture::kurbo::{Affine, Rect, Shape};
use kinedeck_picture::peniko::Fill;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::Piece;
use super::region::Region;

/// Nothing fits into the hollows of smaller letters, so each is one convex piece.
const SMALLEST_HOLLOW_SIZE: f32 = 28.0;

pub fn pieces(run: &Glyphs) -> Vec<Piece> {
    let Ok(font) = FontRef::from_index(run.font.data.as_ref(), run.font.index) else {
        return Vec::new();
    };
    let size = f64::from(run.size);
    let mut pieces = Vec::new();
    for (glyph, mut outline) in run.glyphs.iter().zip(run.outlines()) {
        let (id, spelling) = (GlyphId::new(glyph.id), run.text.get(glyph.text.start as usize..glyph.text.end as usize));
        let is_colored = || font.outline_glyphs().get(id).is_none() || font.color_glyphs().get(id).is_some();
        if outline.is_empty() && !spelling.unwrap_or_default().trim().is_empty() && is_colored() {
            // Emoji have no outline, and fill most of their em.
            let origin = Affine::translate((f64::from(glyph.x), f64::from(glyph.y)));
            let em = Rect::new(0.05 * size, -0.9 * size, 1.15 * size, 0.2 * size);
            outline = origin * run.glyph_transform.unwrap_or_default() * em.to_path(0.1);
        }
        let region = Region::filled(&outline, Fill::NonZero);
        if run.size < SMALLEST_HOLLOW_SIZE {
            pieces.extend(region.smoothed(size / 80.0).hull());
        } else {
            pieces.extend(region.pieces(size / 80.0));
        }
    }
    pieces
}
