//! MP4, WebM and GIF.

use std::path::Path;

use crate::{ExportError, Job};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Mp4,
    WebM,
    Gif,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoder {
    #[default]
    Auto,
    BuiltIn,
    Ffmpeg,
}

#[derive(Clone, Debug, PartialEq)]
pub struct VideoOptions {
    /// Frames a second, 1 to 240; need not be whole.
    pub fps: f64,
    /// 1 (smallest) to 100 (best).
    pub quality: u8,
    pub encoder: Encoder,
}

impl Default for VideoOptions {
    fn default() -> Self {
        Self { fps: 30.0, quality: 70, encoder: Encoder::Auto }
    }
}

pub fn write(_job: &Job, _container: Container, _options: &VideoOptions, _path: &Path) -> Result<(), ExportError> {
    Err(ExportError::Failed("video cannot be written yet".into()))
}
