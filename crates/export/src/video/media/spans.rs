//! When the sounds and clips of one slide play, for an editor to draw.

use std::ops::Range;

use kinedeck_model::{ShapeId, Ticks};
use kinedeck_motion::Pace;
use kinedeck_sound::{Mixer, Voice, samples};

use super::playing::cues;
use super::soundtrack::{Span, stretches};
use super::{Library, Playing};
use crate::{ExportError, Job};

/// Bounds the work of measuring a sound that is long, or loops.
const MOST_MEASURED: Ticks = Ticks::from_millis(300_000);

/// One stretch of a sound or a clip.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordingSpan {
    /// `None` for the sound of an effect or of the transition.
    pub shape: Option<ShapeId>,
    pub file: String,
    pub is_video: bool,
    /// From the end of the transition. It ends at `Ticks::MAX` if it loops and nothing stops it.
    pub during: Range<Ticks>,
    /// The loudest sample, from 0 to 1, in each [`Self::LEVEL_STEP`] from its start. Empty if it has no sound.
    pub levels: Vec<f32>,
}

impl RecordingSpan {
    pub const LEVEL_STEP: Ticks = Ticks::from_millis(10);
}

/// Of the job's first slide. Recordings that cannot be opened are reported to its monitor.
pub fn recording_spans(job: &Job, pace: &Pace) -> Result<Vec<RecordingSpan>, ExportError> {
    let index = job.slides[0];
    let cues = cues(job.deck.slides[index].get().transition_sound.as_ref(), pace.transition, &pace.media);
    let playing = Playing::all(&mut Library::new(job, true), index, pace, false)?;
    let stay = [Span { place: 0, zero: Ticks::ZERO, end: Ticks::MAX, cues, playing }];
    let mut spans = Vec::new();
    for own in &stay[0].playing {
        for (during, offset) in stretches(own, &stay) {
            let voice = own.voice(Ticks::ZERO..(during.end - during.start).min(MOST_MEASURED), offset);
            spans.push(RecordingSpan {
                shape: own.shape.as_ref().map(|shape| shape.id),
                file: own.recording.file.name.clone(),
                is_video: own.recording.is_video,
                during,
                levels: voice.map(|voice| levels(Voice { volume: 1.0, ..voice }, job)).unwrap_or_default(),
            });
        }
    }
    Ok(spans)
}

fn levels(voice: Voice, job: &Job) -> Vec<f32> {
    let (end, step) = (samples(voice.during.end), samples(RecordingSpan::LEVEL_STEP) as usize);
    let (mut mixer, mut block) = (Mixer::new(vec![voice]), vec![[0.0; 2]; step]);
    let level = |start| {
        mixer.fill(start, &mut block).ok().filter(|()| !job.monitor.is_stopped())?;
        Some(block.as_flattened().iter().fold(0.0_f32, |loudest, sample| loudest.max(sample.abs())))
    };
    (0..end).step_by(step).map_while(level).collect()
}
