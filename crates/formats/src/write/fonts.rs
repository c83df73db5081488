//! The fonts that a deck carries into another format.

use std::sync::Arc;

use kinedeck_model::{EmbeddedFont, Limits};

/// As TrueType or OpenType, or else a message that says why it is left out.
pub fn unpacked_font(font: &EmbeddedFont, limits: &Limits) -> Result<Arc<[u8]>, String> {
    let plain = (font.load)()
        .and_then(|media| kinedeck_media::open_font(&media.bytes, limits).map_err(|error| error.to_string()));
    plain.map_err(|cause| format!("the font {:?} is left out: {cause}", font.family))
}
