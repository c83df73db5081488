//! A voice for each slide, from a folder of files or by reading its notes aloud.

use std::collections::BTreeMap;
use std::path::Path;

use kinedeck_model::{Limit, Ticks, Warning};
use kinedeck_motion::Narrated;
use kinedeck_sound::notes::{self, Beat};
use kinedeck_sound::speech::{self, Engine, Speaker};
use kinedeck_sound::{Sound, SoundError, narration};
use rayon::prelude::*;

use super::SoundOptions;
use super::captions::{self, Caption};
use crate::{ExportError, Job};

/// After the last word of a slide.
const BREATH: Ticks = Ticks::from_millis(500);
/// After each spoken sentence.
const PAUSE: Ticks = Ticks::from_millis(250);

/// Times count from the end of the slide's transition.
#[derive(Default)]
pub struct Narration {
    pub sounds: Vec<(Ticks, Sound)>,
    pub sentences: Vec<Caption>,
    pub script: Narrated,
}

/// For those of `slides` that have one. A slide with a file is not spoken.
pub fn gather(job: &Job, slides: &[usize], options: &SoundOptions) -> Result<BTreeMap<usize, Narration>, ExportError> {
    let mut narrations = BTreeMap::new();
    if let Some(folder) = &options.narration {
        let files = narration::files(folder, job.deck.slides.len());
        let files = files.map_err(|error| ExportError::Failed(error.to_string()))?;
        let wanted = slides.par_iter().filter_map(|index| Some((*index, files.get(&(index + 1))?)));
        narrations =
            wanted.map(|(index, file)| Ok((index, recorded(job, index, file)?))).collect::<Result<_, ExportError>>()?;
    }
    if let Some(engine) = &options.speak {
        let silent = slides.iter().filter(|index| !narrations.contains_key(index));
        let notes: BTreeMap<_, _> = silent.map(|index| (*index, beats(job, *index))).collect();
        let sentences: Vec<_> = notes.values().flatten().filter_map(words_of).collect();
        let bytes = sentences.iter().map(|sentence| sentence.len() as u64).sum();
        job.deck.limits.check(Limit::SPEECH_BYTES, bytes, "the text to speak")?;
        let mut sounds = speak(job, engine, options, &sentences)?.into_iter();
        let all = notes.iter().map(|(index, beats)| (*index, spoken(beats, &mut sounds)));
        narrations.extend(all.filter(|(_, narration)| !narration.sounds.is_empty()));
        if sentences.is_empty() && !notes.is_empty() {
            job.report_on(None, [Warning::approximated("no-notes", "these slides have no notes to speak")])?;
        }
    }
    Ok(narrations)
}

pub fn beats(job: &Job, index: usize) -> Vec<Beat> {
    notes::beats(&job.deck.slides[index].get().notes)
}

/// Engines make nothing of punctuation alone.
fn words_of(beat: &Beat) -> Option<&str> {
    match beat {
        Beat::Say(text) if text.chars().any(char::is_alphanumeric) => Some(text),
        _ => None,
    }
}

fn recorded(job: &Job, index: usize, file: &Path) -> Result<Narration, ExportError> {
    let sound = Sound::from_file(file, job.longest_video(), &|| job.monitor.is_stopped()).map_err(|cause| {
        let advice = if matches!(cause, SoundError::NeedsFfmpeg) { "; install ffmpeg, or use WAV or MP3" } else { "" };
        ExportError::Failed(format!("cannot use {}: {cause}{advice}", file.display()))
    })?;
    let (sentences, clicks) = captions::spread(&beats(job, index), sound.length());
    let script = Narrated { clicks, length: sound.length() + BREATH };
    Ok(Narration { sounds: vec![(Ticks::ZERO, sound)], sentences, script })
}

fn speak(job: &Job, engine: &Engine, options: &SoundOptions, sentences: &[&str]) -> Result<Vec<Sound>, ExportError> {
    let failed = |cause: &dyn std::fmt::Display| ExportError::Failed(format!("cannot speak the notes: {cause}"));
    let cache = options.speech_cache.clone().or_else(speech::default_cache);
    let cache = cache.ok_or_else(|| failed(&"set KINEDECK_CACHE to a folder for the spoken sentences"))?;
    let is_stopped = || job.monitor.is_stopped();
    let sounds = Speaker::new(engine, &cache, &is_stopped).and_then(|speaker| speaker.speak(sentences));
    job.monitor.check()?;
    sounds.map_err(|cause| failed(&cause))
}

fn spoken(beats: &[Beat], sounds: &mut impl Iterator<Item = Sound>) -> Narration {
    let (mut narration, mut now) = (Narration::default(), Ticks::ZERO);
    for beat in beats {
        if *beat == Beat::Click {
            narration.script.clicks.push(now);
        } else if let Some(text) = words_of(beat)
            && let Some(sound) = sounds.next()
        {
            let end = now + sound.length();
            narration.sentences.push(Caption { start: now, end, text: text.into() });
            narration.sounds.push((now, sound));
            narration.script.length = end + BREATH;
            now = end + PAUSE;
        }
    }
    narration
}
