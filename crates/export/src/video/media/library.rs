//! Opens each recording once.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_media::footage::Footage;
use kinedeck_media::program;
use kinedeck_model::{Recording, Ticks, Warning};
use kinedeck_sound::{Sound, SoundError};

use crate::{ExportError, Job};

#[derive(Clone)]
pub struct Opened {
    pub length: Ticks,
    pub sound: Option<Sound>,
    /// With its first picture, as a PNG.
    pub clip: Option<(Footage, Arc<[u8]>)>,
}

pub struct Library<'a> {
    pub job: &'a Job<'a>,
    wants_sound: bool,
    /// By name, and whether it is video.
    opened: BTreeMap<(String, bool), Result<Opened, Failure>>,
}

#[derive(Clone)]
enum Failure {
    NeedsFfmpeg,
    Unusable(Warning),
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
        let (job, wants_sound, name) = (self.job, self.wants_sound, &recording.file.name);
        let entry = self.opened.entry((name.clone(), recording.is_video));
        let opened = entry.or_insert_with(|| open(job, recording, wants_sound)).clone();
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

fn open(job: &Job, recording: &Recording, wants_sound: bool) -> Result<Opened, Failure> {
    let bytes = recording.file.load().map_err(Failure::Unusable)?.bytes.clone();
    let unusable = |cause: &dyn ToString| {
        let message = format!("the recording {:?} is not played: {}", recording.file.name, cause.to_string());
        Failure::Unusable(Warning::dropped("damaged-media", message))
    };
    let refusal = |error| if let SoundError::NeedsFfmpeg = error { Failure::NeedsFfmpeg } else { unusable(&error) };
    let (most, is_stopped) = (job.longest_video(), &|| job.monitor.is_stopped());
    if !recording.is_video {
        let sound = Sound::from_bytes(bytes, most, is_stopped).map_err(refusal)?;
        return Ok(Opened { length: sound.length(), sound: Some(sound), clip: None });
    }
    if !program::has_ffmpeg() {
        return Err(Failure::NeedsFfmpeg);
    }
    let footage = Footage::new(bytes);
    let damaged = |_| unusable(&"it is damaged, or is not a clip");
    let contents = footage.contents(is_stopped).map_err(damaged)?;
    let poster = contents.has_pictures.then(|| footage.poster(is_stopped)).transpose().map_err(damaged)?;
    let sound = (contents.has_sound && wants_sound).then(|| Sound::from_footage(&footage, most, is_stopped));
    Ok(Opened {
        length: Ticks::from_seconds(contents.seconds),
        sound: sound.transpose().map_err(refusal)?,
        clip: poster.map(|poster| (footage, poster.into())),
    })
}
