//! Opens each recording once.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_media::footage::Footage;
use kinedeck_media::program;
use kinedeck_model::{Limit, Limits, Recording, Ticks, Warning};
use kinedeck_sound::{Sound, SoundError};

use crate::{ExportError, Job};

#[derive(Clone)]
pub struct Opened {
    pub length: Ticks,
    pub sound: Option<Sound>,
    pub clip: Option<OpenedClip>,
}

#[derive(Clone)]
pub struct OpenedClip {
    pub footage: Footage,
    /// A PNG.
    pub first_picture: Arc<[u8]>,
    pub pictures_a_second: f64,
}

/// How much of a recording is readied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Length,
    Pictures,
    All,
}

pub struct Library<'a> {
    pub job: &'a Job<'a>,
    wants_sound: bool,
    opened: BTreeMap<(String, bool), Result<Opened, Failure>>,
}

#[derive(Clone)]
pub enum Failure {
    NeedsFfmpeg,
    Unusable(Warning),
}

impl Failure {
    pub fn warning(self, recording: &Recording) -> Warning {
        match self {
            Self::NeedsFfmpeg => {
                let message = format!("the recording {:?} is not played: it needs ffmpeg", recording.file.name);
                Warning::dropped("needs-ffmpeg", message)
            }
            Self::Unusable(warning) => warning,
        }
    }
}

impl<'a> Library<'a> {
    pub fn new(job: &'a Job, wants_sound: bool) -> Self {
        Self { job, wants_sound, opened: BTreeMap::new() }
    }

    /// `None` if it is damaged or missing, which is reported for the shape of this name on the slide with this index.
    pub fn open(&mut self, recording: &Recording, index: usize, shape: &str) -> Result<Option<Opened>, ExportError> {
        if !recording.is_video && !self.wants_sound {
            return Ok(None);
        }
        let (job, name) = (self.job, &recording.file.name);
        let need = if self.wants_sound { Need::All } else { Need::Pictures };
        let entry = self.opened.entry(key(recording));
        let opened =
            entry.or_insert_with(|| open(recording, need, job.deck.limits, &|| job.monitor.is_stopped())).clone();
        job.monitor.check()?;
        match opened {
            Ok(opened) => Ok(Some(opened)),
            Err(Failure::Unusable(warning)) => job.report(index, [warning.on_shape(shape)]).map(|()| None),
            Err(Failure::NeedsFfmpeg) => Err(ExportError::Failed(format!(
                "slide {}: {name:?} needs ffmpeg; install it, or leave out sound and clips with --no-media",
                index + 1
            ))),
        }
    }
}

/// What tells recordings apart: the name, and whether it is video.
pub fn key(recording: &Recording) -> (String, bool) {
    (recording.file.name.clone(), recording.is_video)
}

pub fn open(
    recording: &Recording,
    need: Need,
    limits: Limits,
    is_stopped: &dyn Fn() -> bool,
) -> Result<Opened, Failure> {
    let bytes = recording.file.load().map_err(Failure::Unusable)?.bytes.clone();
    let unusable = |cause: &dyn ToString| {
        let message = format!("the recording {:?} is not played: {}", recording.file.name, cause.to_string());
        Failure::Unusable(Warning::dropped("damaged-media", message))
    };
    let refusal = |error| if let SoundError::NeedsFfmpeg = error { Failure::NeedsFfmpeg } else { unusable(&error) };
    let what = format!("the recording {:?}", recording.file.name);
    let check = |seconds: f64| {
        let checked = limits.check(Limit::RECORDING_SECONDS, seconds.ceil() as u64, &what);
        checked.map_err(|refusal| Failure::Unusable(refusal.into()))
    };
    // Decoding stops just past the limit, so that the length shows it.
    let most = Ticks::from_seconds(limits.recording_seconds as f64 + 1.0);
    if !recording.is_video {
        let sound = Sound::from_bytes(bytes, most, is_stopped).map_err(refusal)?;
        check(sound.length().seconds())?;
        return Ok(Opened { length: sound.length(), sound: Some(sound), clip: None });
    }
    if !program::has_ffmpeg() {
        return Err(Failure::NeedsFfmpeg);
    }
    let footage = Footage::new(bytes);
    let damaged = |_| unusable(&"it is damaged, or is not a clip");
    let contents = footage.contents(is_stopped).map_err(damaged)?;
    check(contents.seconds)?;
    let poster = (contents.has_pictures && need != Need::Length).then(|| footage.poster(is_stopped));
    let (poster, pictures_a_second) = (poster.transpose().map_err(damaged)?, contents.pictures_a_second);
    let sound = (contents.has_sound && need == Need::All).then(|| Sound::from_footage(&footage, most, is_stopped));
    Ok(Opened {
        length: Ticks::from_seconds(contents.seconds),
        sound: sound.transpose().map_err(refusal)?,
        clip: poster.map(|poster| OpenedClip { footage, first_picture: poster.into(), pictures_a_second }),
    })
}
