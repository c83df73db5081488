//! All that is settled before the first frame is drawn.

use std::collections::BTreeMap;

use kinedeck_model::Deck;
use kinedeck_motion::{Clip, Pace, Pacing};
use kinedeck_sound::Voice;
use rayon::prelude::*;

use super::media::{Library, Playing, length, posters, soundtrack};
use super::narration::{self, Narration};
use super::timeline::{Rate, Timeline, Turn};
use super::{Container, SoundOptions};
use crate::{ExportError, Job};

pub struct Plan {
    /// With a poster of its own for each clip, and without the icons that a show hides.
    pub deck: Deck,
    /// With each narrated slide timed by its narration.
    pub pacing: Pacing,
    pub timeline: Timeline,
    /// These two are by the slide's index in the deck.
    pub playing: BTreeMap<usize, Vec<Playing>>,
    pub narrations: BTreeMap<usize, Narration>,
    /// Empty for a silent video.
    pub voices: Vec<Voice>,
}

impl Plan {
    pub fn new(job: &Job, rate: Rate, container: Container, options: &SoundOptions) -> Result<Self, ExportError> {
        let has_sound = container != Container::Gif;
        // Music that began before the first slide of a part must be at the right place in it.
        let earlier = if has_sound && !options.no_media { soundtrack::earlier_slides(job) } else { Vec::new() };
        let show = [earlier.as_slice(), &job.slides].concat();

        let narrations = narration::gather(job, &show, options)?;
        let mut pacing = job.pacing.clone();
        for (index, narration) in &narrations {
            pacing.narrated.insert(job.deck.slides[*index].id(), narration.script.clone());
        }
        let pace = |index: &usize| Clip::pace_of(job.deck, job.deck.slides[*index].get(), &pacing);
        let paces: Vec<Pace> = show.par_iter().map(pace).collect();

        let (mut deck, mut playing, mut turns) = (job.deck.clone(), BTreeMap::new(), Vec::<Turn>::new());
        let mut library = Library::new(job, has_sound);
        for (&index, pace) in show.iter().zip(&paces) {
            let (slide, is_narrated) = (job.deck.slides[index].get(), narrations.contains_key(&index));
            let mut own =
                if options.no_media { Vec::new() } else { Playing::all(&mut library, index, pace, is_narrated)? };
            if let Some(dressed) = posters::dressed(slide, &mut own) {
                deck.slides[index] = dressed;
            }
            let ends = own.iter().filter_map(Playing::keeps_slide_until).collect();
            let spoken = narrations.get(&index).map(|narration| narration.script.length).unwrap_or_default();
            let length = length::waiting_for(ends, job.deck, slide, pace, &pacing).max(spoken);
            let start = turns.last().map_or(0, Turn::end);
            turns.push(Turn::new(rate, index, start, pace.transition, length));
            playing.insert(index, own);
        }

        let origin = rate.time(turns[earlier.len()].start);
        let mut voices = soundtrack::voices(job.deck, rate, &turns, &paces, &playing, &narrations);
        voices.retain(|voice| voice.during.end > origin && voice.during.end > voice.during.start);
        for voice in &mut voices {
            voice.during = voice.during.start - origin..voice.during.end - origin;
        }
        let timeline = Timeline::new(rate, turns.split_off(earlier.len()), job.deck.limits)?;
        Ok(Self { deck, pacing, timeline, playing, narrations, voices })
    }
}
