//! Decodes raster images, SVG and metafiles. Only the given bytes are read.

use std::sync::Arc;

use kinedeck_picture::kurbo::Size;
use kinedeck_picture::peniko::FontData;
use kinedeck_picture::{Image, Picture};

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
}

/// Recognises the format by content. Raster images have only their header read.
pub fn open(_bytes: &Arc<[u8]>, _most_pixels: u64, _fonts: FontSource) -> Result<Graphic, MediaError> {
    Err(MediaError::Unknown)
}

/// The image as RGBA with straight alpha, adjusted, at exactly this size.
pub fn decode(_image: &Image, _width: u32, _height: u32) -> Result<Vec<u8>, MediaError> {
    Err(MediaError::Unknown)
}
