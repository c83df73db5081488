//! Decodes raster images, SVG, metafiles, clips and embedded fonts. Only the given bytes are read.

mod adjust;
mod animation;
mod font;
pub mod footage;
mod metafile;
pub mod program;
mod raster;
mod svg;
mod svm;
mod swap;
pub mod symbols;
mod turn;

use std::borrow::Cow;
use std::sync::Arc;

pub use adjust::recolored;
pub use animation::Animation;
pub use font::{open_font, wrap_font};
use kinedeck_model::{Limits, PastLimit};
use kinedeck_picture::kurbo::Size;
use kinedeck_picture::peniko::FontData;
use kinedeck_picture::{Image, Picture};
pub use raster::{decode, decode_whole, from_rgba, is_raster};
pub use swap::Swapper;

/// A picture file, ready to place.
#[derive(Clone, Debug)]
pub struct Graphic {
    /// In points, at the resolution that the file states, or else at 96 dpi.
    pub natural_size: Size,
    pub content: GraphicContent,
}

#[derive(Clone, Debug)]
pub enum GraphicContent {
    Raster(Image),
    /// Spans the origin to the natural size.
    Vector(Arc<Picture>),
}

/// What text inside a vector picture asks of the caller's fonts.
#[derive(Clone, Copy, Debug)]
pub struct FontRequest<'a> {
    pub family: &'a str,
    pub bold: bool,
    pub italic: bool,
    /// Set when the family's own face lacks this character.
    pub covering: Option<char>,
}

pub type FontSource<'a> = &'a (dyn Fn(FontRequest) -> Option<FontData> + Sync);

#[derive(Clone, Debug, thiserror::Error)]
pub enum MediaError {
    #[error("its format is not supported")]
    Unknown,
    #[error("it is damaged ({0})")]
    Damaged(String),
    #[error(transparent)]
    TooLarge(#[from] PastLimit),
}

impl MediaError {
    fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string().trim().replace('\n', " "))
    }
}

/// Recognises the format by content. Raster images have only their header read.
pub fn open(bytes: &Arc<[u8]>, limits: &Limits, fonts: FontSource) -> Result<Graphic, MediaError> {
    if is_raster(bytes) {
        return raster::open(bytes, limits);
    }
    let bytes = metafile::unzipped(bytes, limits)?;
    let markup = if svm::is_svm(&bytes) {
        svm::to_svg(&bytes, limits.pixels)?
    } else if ooxml_metafile::is_metafile(&bytes) {
        metafile::to_svg(&bytes)?
    } else {
        encoding_rs::UTF_8.decode(&bytes).0.into_owned()
    };
    if !markup.trim_start().starts_with('<') {
        return Err(MediaError::Unknown);
    }
    svg::open(markup.trim_start(), limits, fonts)
}

/// Whether a picture is an SVG, or a StarView metafile, which other programs can be given only as one.
pub fn is_drawn_as_svg(bytes: &[u8]) -> bool {
    let is_markup =
        |bytes: &[u8]| bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start().starts_with(b"<");
    metafile::start(bytes, 4096).is_ok_and(|bytes| svm::is_svm(&bytes) || is_markup(&bytes))
}

/// The markup of such a picture, unless that is what its bytes are already.
pub fn to_plain_svg(bytes: &[u8], limits: &Limits) -> Option<String> {
    match metafile::unzipped(bytes, limits).ok().filter(|plain| is_drawn_as_svg(plain))? {
        plain if svm::is_svm(&plain) => svm::to_svg(&plain, limits.pixels).ok(),
        Cow::Owned(plain) => String::from_utf8(plain).ok(),
        Cow::Borrowed(_) => None,
    }
}
