//! EMF, EMF+ and WMF, by way of SVG.

use std::borrow::Cow;
use std::io::Read;

use kinedeck_model::{Limit, Limits};

use crate::MediaError;
use crate::symbols::Encoding;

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
    ooxml_metafile::to_svg(bytes).map(|svg| with_symbols(&svg.markup)).map_err(MediaError::damaged)
}

/// Text in a symbol font comes as private-use codes, which mean nothing in the font that stands in for it.
fn with_symbols(markup: &str) -> String {
    let translated = |text: &str| {
        let family = text.trim_start_matches("&apos;").trim_start_matches('\'').split(['\'', '&', '"']).next();
        let encoding = Encoding::of_family(&family.unwrap_or_default().to_lowercase());
        let shown = |code: char| match encoding.filter(|_| ('\u{F020}'..='\u{F0FF}').contains(&code)) {
            // An ampersand would need escaping.
            Some(encoding) => encoding.translate(code).filter(|own| *own != '&').unwrap_or(code),
            None => code,
        };
        text.chars().map(shown).collect::<String>()
    };
    markup.split_inclusive(r#"font-family=""#).map(translated).collect()
}
