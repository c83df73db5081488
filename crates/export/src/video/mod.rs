//! MP4, WebM and GIF.
//!
//! The `timeline` gives each slide its frames. `film` draws those that differ and hands them to a `coder`, which
//! leaves them in a `spool` on disk. A container is then written around them.

mod coder;
mod film;
mod gif;
mod join;
mod movie;
mod mp4;
mod palette;
mod spool;
mod timeline;
mod webm;

use std::path::Path;

use kinedeck_h264::{Format, Quantizers};
use kinedeck_media::program;

use self::coder::{BuiltIn, Codec, Piped};
pub use self::join::join;
use self::movie::Movie;
use self::timeline::{Rate, Timeline};
use crate::{ExportError, Job, Output};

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
}

impl Default for VideoOptions {
    fn default() -> Self {
        Self { fps: 30.0, quality: 70, encoder: Encoder::Auto }
    }
}

impl VideoOptions {
    fn quantizers(&self) -> Quantizers {
        let still = (43.3 - 0.31 * f64::from(self.quality)).round() as u8;
        Quantizers { still, moving: still + 8 }
    }

    /// What ffmpeg must encode, if anything.
    fn piped_codec(&self, container: Container) -> Result<Option<Codec>, ExportError> {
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

pub fn write(job: &Job, container: Container, options: &VideoOptions, path: &Path) -> Result<(), ExportError> {
    if !(1.0..=240.0).contains(&options.fps) || !(1..=100).contains(&options.quality) {
        return Err(ExportError::Failed("fps runs from 1 to 240, and quality from 1 to 100".into()));
    }
    let codec = options.piped_codec(container)?;
    let rate = Rate::new(if container == Container::Gif { options.fps.min(gif::MOST_FPS) } else { options.fps });
    let (width, height) = (job.width, job.height);
    let format = Format { width, height, ticks_per_second: rate.ticks_per_second, frame_ticks: rate.frame_ticks };
    if container == Container::Mp4 && !format.is_allowed() {
        let message = format!("H.264 has no room for {width} x {height} at this frame rate; lower --width or --fps");
        return Err(ExportError::Failed(message));
    }
    let timeline = Timeline::new(job, rate)?;

    let mut output = Output::create(path)?;
    let (folder, quantizers) = (output.folder(), options.quantizers());
    let film = match (container, codec) {
        (Container::Gif, _) => film::shoot(job, &timeline, &output, || gif::Frames::new(folder, options.quality)),
        (_, None) => film::shoot(job, &timeline, &output, || BuiltIn::new(folder, format, quantizers)),
        (_, Some(codec)) => {
            film::shoot(job, &timeline, &output, || Piped::new(folder, format, quantizers, codec, job.monitor))
        }
    }?;
    let sets = film.sets.unwrap_or_else(|| format.parameter_sets(&spool::sizes(&film.chunks).collect::<Vec<_>>()));
    let movie = Movie { width, height, rate, sets, frames: film.chunks };
    let written = match container {
        Container::Mp4 => mp4::write(&movie, output.file()),
        Container::WebM => webm::write(&movie, &output, job.monitor),
        Container::Gif => gif::write(&movie, output.file()),
    };
    job.monitor.check()?;
    written.map_err(|cause| output.error(cause))?;
    output.finish().map(drop)
}
