//! StarView metafiles, in which LibreOffice keeps the pictures of charts, formulas and pasted drawings.
//!
//! The records are played into SVG, which then takes the same road as any other.

mod bitmap;
mod player;
mod stream;
mod text;

use player::Player;
use stream::Stream;

use crate::MediaError;

pub fn is_svm(bytes: &[u8]) -> bool {
    bytes.starts_with(b"VCLMTF")
}

pub fn to_svg(bytes: &[u8], mut most_pixels: u64) -> Result<String, MediaError> {
    let drawing = Player::play(&mut Stream::new(bytes), &mut most_pixels, 0);
    let (markup, size) = drawing.ok_or_else(|| MediaError::damaged("the metafile is cut short"))?;
    let (width, height) = (size.width, size.height);
    let frame = format!(r#"width="{}mm" height="{}mm" viewBox="0 0 {width} {height}""#, width / 100.0, height / 100.0);
    Ok(format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {frame} fill-rule="evenodd">{markup}</svg>"#))
}
