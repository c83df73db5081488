use std::path::PathBuf;

use kinedeck_h264::Quantizers;
use kinedeck_media::program;
pub use kinedeck_sound::speech::Engine as SpeechEngine;

use super::coder::Codec;
use crate::ExportError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Mp4,
    WebM,
    Gif,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoder {
    /// The built-in one for MP4 and GIF, and ffmpeg for WebM.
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
    pub sound: SoundOptions,
}

impl Default for VideoOptions {
    fn default() -> Self {
        Self { fps: 30.0, quality: 70, encoder: Encoder::Auto, sound: SoundOptions::default() }
    }
}

impl VideoOptions {
    pub(super) fn quantizers(&self) -> Quantizers {
        let still = (43.3 - 0.31 * f64::from(self.quality)).round() as u8;
        Quantizers { still, moving: still + 8 }
    }

    /// What ffmpeg must encode, if anything.
    pub(super) fn piped_codec(&self, container: Container) -> Result<Option<Codec>, ExportError> {
        let refuse = |message: &str| Err(ExportError::Failed(message.into()));
        match (container, self.encoder) {
            (Container::Gif, _) | (Container::Mp4, Encoder::Auto | Encoder::BuiltIn) => Ok(None),
            (Container::WebM, Encoder::BuiltIn) => refuse("the built-in encoder cannot write WebM; write an .mp4"),
            (Container::WebM, _) if !program::has_ffmpeg() => refuse("WebM needs ffmpeg; install it, or write an .mp4"),
            (Container::WebM, _) => Ok(Some(Codec::Vp9)),
            _ if !program::has_ffmpeg() => refuse("ffmpeg is not installed; install it, or leave out --encoder"),
            _ => Ok(Some(Codec::H264)),
        }
    }
}

/// Sound, and the text that goes with it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SoundOptions {
    /// Leaves out the deck's own sounds and clips. Posters show, and GIFs still move.
    pub no_media: bool,
    /// A folder with a sound file for each slide, matched by the number in its name.
    pub narration: Option<PathBuf>,
    /// Reads aloud the notes of slides that have no such file.
    pub speak: Option<SpeechEngine>,
    /// Where spoken sentences are kept. By default, in `KINEDECK_CACHE` or the user's cache folder.
    pub speech_cache: Option<PathBuf>,
    /// `.srt` or `.vtt` files for the notes.
    pub subtitle_files: Vec<PathBuf>,
    /// Puts the notes in the video, as a track that players can turn on.
    pub subtitle_track: bool,
    pub chapters: Option<Chapters>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chapters {
    /// From titles, if the deck has fewer than two sections.
    Sections,
    Titles,
}

impl SoundOptions {
    /// Whether it asks for anything that only MP4 and WebM can hold.
    pub fn needs_tracks(&self) -> bool {
        self.narration.is_some() || self.speak.is_some() || self.subtitle_track || self.chapters.is_some()
    }
}
