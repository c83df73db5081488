//! The pace of a talk as it was given, kept as JSON, so that a video can follow it.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use kinedeck_export::{ExportError, Output};
use kinedeck_model::transition::{Effect, Transition};
use kinedeck_model::{Deck, SlideId, Ticks};
use kinedeck_motion::{InputLog, Pacing, Player, Script};
use serde::{Deserialize, Serialize};

use crate::{Error, Presentation, text_file};

/// No talk is longer, and a looping one would take long to replay.
const MOST_SECONDS: f64 = 24.0 * 3600.0;
/// Hours of pointer movement.
const MOST_READ_BYTES: u64 = 256 << 20;

/// With the deck, all that it takes to play the talk again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rehearsal {
    /// How many the deck had.
    slides: usize,
    /// When the show ended.
    seconds: f64,
    #[serde(default)]
    looping: bool,
    /// Of the transition that slides without one were given.
    transition_seconds: Option<f64>,
    #[serde(flatten)]
    log: InputLog,
}

impl Rehearsal {
    pub fn new(deck: &Deck, log: InputLog, end: Ticks, pacing: &Pacing) -> Self {
        let transition_seconds = pacing.transition.as_ref().map(|transition| transition.duration.seconds());
        Self { slides: deck.slides.len(), seconds: end.seconds(), looping: deck.show.looping, transition_seconds, log }
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let unreadable = |cause| Error::Unreadable { path: path.to_owned(), cause };
        serde_json::from_str(&text_file::read(path, MOST_READ_BYTES)?).map_err(|cause| {
            unreadable(std::io::Error::other(format!("it is not a file from play --rehearse: {cause}")))
        })
    }

    /// For [`Pacing::rehearsed`]. Of several visits to a slide, the longest counts.
    pub fn scripts(&self, talk: &Presentation) -> Result<BTreeMap<SlideId, Script>, Error> {
        let (mut deck, refused) = (talk.deck().clone(), |cause| Err(ExportError::Failed(cause).into()));
        if deck.slides.len() != self.slides {
            return refused(format!(
                "the timings are for {} slides, and the deck has {}",
                self.slides,
                deck.slides.len()
            ));
        }
        if !(0.0..=MOST_SECONDS).contains(&self.seconds) {
            return refused("the timings must last between no time and a day".into());
        }
        deck.show.looping = self.looping;
        let transition = self
            .transition_seconds
            .map(|seconds| Transition { effect: Effect::Fade, duration: Ticks::from_seconds(seconds) });
        let mut player = Player::new(deck, talk.fonts(), &Pacing { transition, ..Pacing::default() }, self.log.clone());
        Ok(player.rehearsal(Ticks::from_seconds(self.seconds)))
    }
}

/// Made before the talk, so that a bad path does not cost a whole rehearsal.
pub struct RehearsalFile(Output);

impl RehearsalFile {
    pub fn create(path: &Path, talk: &Presentation) -> Result<Self, Error> {
        talk.spare_source(path)?;
        Ok(Self(Output::create(path)?))
    }

    pub fn finish(mut self, rehearsal: &Rehearsal) -> Result<(), Error> {
        let written =
            serde_json::to_vec_pretty(rehearsal).map_err(Into::into).and_then(|json| self.0.file().write_all(&json));
        written.map_err(|cause| self.0.error(cause))?;
        Ok(self.0.finish().map(drop)?)
    }
}
