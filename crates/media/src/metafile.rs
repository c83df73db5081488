//! EMF, EMF+ and WMF, by way of SVG.

use std::borrow::Cow;
use std::io::Read;

use crate::MediaError;

const MOST_UNZIPPED_BYTES: u64 = 128 << 20;

/// EMZ, WMZ and SVGZ are gzip around the plain format.
pub fn unzipped(bytes: &[u8]) -> Result<Cow<'_, [u8]>, MediaError> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes.into());
    }
    let mut plain = Vec::new();
    flate2::read::GzDecoder::new(bytes)
        .take(MOST_UNZIPPED_BYTES)
        .read_to_end(&mut plain)
        .map_err(MediaError::damaged)?;
    Ok(plain.into())
}

pub fn to_svg(bytes: &[u8]) -> Result<String, MediaError> {
    ooxml_metafile::to_svg(bytes).map(|svg| svg.markup).map_err(MediaError::damaged)
}
