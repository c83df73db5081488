//! EMF, EMF+ and WMF, by way of SVG.

use std::borrow::Cow;
use std::io::Read;

use kinedeck_model::{Limit, Limits};

use crate::MediaError;

/// EMZ, WMZ and SVGZ are gzip around the plain format. Of these, only the first `most` bytes are unpacked.
pub fn start(bytes: &[u8], most: u64) -> Result<Cow<'_, [u8]>, MediaError> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes.into());
    }
    let mut plain = Vec::new();
    flate2::read::GzDecoder::new(bytes).take(most).read_to_end(&mut plain).map_err(MediaError::damaged)?;
    Ok(plain.into())
}

pub fn unzipped<'a>(bytes: &'a [u8], limits: &Limits) -> Result<Cow<'a, [u8]>, MediaError> {
    let plain = start(bytes, limits.drawing_bytes.saturating_add(1))?;
    limits.check(Limit::DRAWING_BYTES, plain.len() as u64, "it")?;
    Ok(plain)
}

pub fn to_svg(bytes: &[u8]) -> Result<String, MediaError> {
    ooxml_metafile::to_svg(bytes).map(|svg| svg.markup).map_err(MediaError::damaged)
}
