//! MP4, WebM and GIF.
//!
//! The `plan` gives each slide its frames, and each sound its time. `film` draws the frames that differ and hands them
//! to a `coder`, which leaves them in a `spool` on disk. A container is then written around them.

mod captions;
mod coder;
mod film;
mod gif;
mod ivf;
mod join;
mod lzw;
mod media;
mod movie;
mod mp4;
mod narration;
mod options;
mod palette;
mod plan;
mod spool;
mod stride;
mod timeline;
mod webm;

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use kinedeck_h264::Format;
use kinedeck_sound::Mixer;

use self::captions::{Caption, TextFormat};
use self::coder::{BuiltIn, Codec, Piped};
use self::film::Film;
pub use self::join::join;
pub use self::media::length::length_with_media;
pub use self::media::{LiveMedia, RecordingSpan, recording_spans};
use self::movie::Movie;
pub use self::options::*;
use self::plan::Plan;
use self::spool::Chunk;
use self::timeline::Rate;
use crate::{ExportError, Job, Output};

pub fn write(job: &Job, container: Container, options: &VideoOptions, path: &Path) -> Result<(), ExportError> {
    let (rate, format) = checked_format(job, container, options)?;
    let codec = options.piped_codec(container)?;
    let sound = &options.sound;
    sound.subtitle_files.iter().try_for_each(|path| TextFormat::of(path).map(drop))?;
    let mut output = Output::create(path)?;

    let plan = Plan::new(job, rate, container, sound)?;
    let job = &Job {
        deck: &plan.deck,
        pacing: plan.pacing.clone(),
        slides: job.slides.clone(),
        fonts: job.fonts.clone(),
        ..*job
    };
    let has_subtitles = sound.subtitle_track || !sound.subtitle_files.is_empty();
    let subtitles = if has_subtitles { captions::subtitles(job, &plan) } else { Vec::new() };
    let texts = sound.subtitle_files.iter().map(|path| draft_subtitles(&subtitles, path));
    let texts = texts.collect::<Result<Vec<_>, _>>()?;

    let mixer = (!plan.voices.is_empty()).then(|| Mixer::new(plan.voices.clone()));
    let (for_mp4, for_webm) = if container == Container::Mp4 { (mixer, None) } else { (None, mixer) };
    let shoot = || shoot(job, &plan, &output, container, codec, format, options);
    let (film, packets) = with_sound(job, &plan, &output, for_mp4, shoot)?;
    let movie = Movie {
        width: job.width,
        height: job.height,
        rate,
        sets: film.sets.unwrap_or_else(|| format.parameter_sets(&spool::sizes(&film.chunks).collect::<Vec<_>>())),
        frames: film.chunks,
        sound: packets,
        subtitles: if sound.subtitle_track { subtitles } else { Vec::new() },
        chapters: sound.chapters.map(|source| captions::chapters(job, &plan.timeline, source)).unwrap_or_default(),
    };
    let written = match container {
        Container::Mp4 => mp4::write(&movie, &mut output),
        Container::WebM => webm::write(&movie, for_webm, &output, job.monitor),
        Container::Gif => gif::write(&movie, output.file()),
    };
    job.monitor.check()?;
    written.map_err(|cause| output.error(cause))?;
    [output].into_iter().chain(texts).try_for_each(|file| file.finish().map(drop))
}

fn checked_format(job: &Job, container: Container, options: &VideoOptions) -> Result<(Rate, Format), ExportError> {
    if !(1.0..=240.0).contains(&options.fps) || !(1..=100).contains(&options.quality) {
        return Err(ExportError::Failed("fps runs from 1 to 240, and quality from 1 to 100".into()));
    }
    let rate = Rate::new(if container == Container::Gif { options.fps.min(gif::MOST_FPS) } else { options.fps });
    let (width, height) = (job.width, job.height);
    let format = Format { width, height, ticks_per_second: rate.ticks_per_second, frame_ticks: rate.frame_ticks };
    if container == Container::Mp4 && !format.is_allowed() {
        let message = format!("H.264 has no room for {width} x {height} at this frame rate; lower --width or --fps");
        return Err(ExportError::Failed(message));
    }
    Ok((rate, format))
}

fn draft_subtitles(subtitles: &[Caption], path: &Path) -> Result<Output, ExportError> {
    let (text, mut output) = (TextFormat::of(path)?.write(subtitles), Output::create(path)?);
    output.file().write_all(text.as_bytes()).map_err(|cause| output.error(cause))?;
    Ok(output)
}

fn shoot(
    job: &Job,
    plan: &Plan,
    output: &Output,
    container: Container,
    codec: Option<Codec>,
    format: Format,
    options: &VideoOptions,
) -> Result<Film, ExportError> {
    let (folder, quantizers) = (output.folder(), options.quantizers());
    match (container, codec) {
        (Container::Gif, _) => film::shoot(job, plan, output, || gif::Frames::new(folder, options.quality)),
        (_, None) => film::shoot(job, plan, output, || BuiltIn::new(folder, format, quantizers)),
        (_, Some(codec)) => {
            film::shoot(job, plan, output, || Piped::new(folder, format, quantizers, codec, job.monitor))
        }
    }
}

/// Encodes the mix while the film is shot. If that fails, the sound is given up.
fn with_sound(
    job: &Job,
    plan: &Plan,
    output: &Output,
    mixer: Option<Mixer>,
    shoot: impl FnOnce() -> Result<Film, ExportError>,
) -> Result<(Film, Vec<Chunk>), ExportError> {
    let Some(mut mixer) = mixer else { return Ok((shoot()?, Vec::new())) };
    let (has_failed, length) = (AtomicBool::new(false), plan.timeline.length());
    let (film, packets) = std::thread::scope(|scope| {
        let packets = scope.spawn(|| {
            mp4::encode_sound(length, output.folder(), |start, out| {
                if has_failed.load(Ordering::Relaxed) || job.monitor.is_stopped() {
                    return Err(io::ErrorKind::Interrupted.into());
                }
                mixer.fill(start, out).map_err(io::Error::other)
            })
        });
        (shoot().inspect_err(|_| has_failed.store(true, Ordering::Relaxed)), packets.join())
    });
    job.monitor.check()?;
    let packets = packets.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    Ok((film?, packets.map_err(|cause| output.error(cause))?))
}
