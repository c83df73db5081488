//! What the commands on a slide make of each recording.

use std::ops::Range;
use std::sync::Arc;

use kinedeck_model::timing::Behavior;
use kinedeck_model::{MediaCommand, Recording, Shape, ShapeId, Slide, Ticks};
use kinedeck_motion::Pace;

use super::library::{Library, Opened};
use crate::ExportError;

/// One recording on one slide. Times count from the end of the slide's transition.
pub struct Playing {
    pub recording: Arc<Recording>,
    pub shape: Option<Arc<Shape>>,
    pub opened: Opened,
    /// In order.
    pub changes: Vec<(Ticks, State)>,
    /// The bytes by which a clip's poster is known on a sheet.
    pub poster: Option<Arc<[u8]>>,
}

/// Each time is a place in the trimmed recording.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Stopped,
    Running(Ticks),
    Paused(Ticks),
    Ended,
}

pub type Cue<'a> = (Ticks, Option<ShapeId>, &'a MediaCommand);

/// The commands of a paced slide and of its transition, in order.
pub fn cues<'a>(slide: &'a Slide, pace: &'a Pace) -> Vec<Cue<'a>> {
    let of_effects = pace.media.iter().filter_map(|(time, leaf)| match &leaf.behavior {
        Behavior::Media(command) => Some((*time, leaf.target.map(|target| target.shape), command)),
        _ => None,
    });
    let of_transition = slide.transition_sound.iter().map(|command| (-pace.transition, None, command));
    let mut cues: Vec<_> = of_transition.chain(of_effects).collect();
    cues.sort_by_key(|(time, _, command)| (*time, **command != MediaCommand::StopSounds));
    cues
}

/// Those that have a recording, members of groups included.
pub fn players(shapes: &[Arc<Shape>]) -> Vec<(&Arc<Shape>, &Arc<Recording>)> {
    let mut found: Vec<_> = shapes.iter().filter_map(|shape| Some((shape, shape.recording.as_ref()?))).collect();
    found.extend(shapes.iter().flat_map(|shape| players(shape.members())));
    found
}

impl Playing {
    /// All that plays on the slide with this index. A new narration takes the place of a recorded one.
    pub fn all(library: &mut Library, index: usize, pace: &Pace, is_narrated: bool) -> Result<Vec<Self>, ExportError> {
        let slide = library.job.deck.slides[index].get();
        let cues = cues(slide, pace);
        let play = &MediaCommand::Play(None);
        let mut wanted = Vec::new();
        for (shape, recording) in players(&slide.page.shapes) {
            let own = cues.iter().filter(|(_, target, _)| *target == Some(shape.id));
            let mut commands: Vec<_> = own.map(|(time, _, command)| (*time, *command)).collect();
            // Nobody can click on a clip in a video, so one that waits for that starts with its slide.
            let is_started = commands.iter().any(|(_, command)| matches!(command, MediaCommand::Play(_)));
            let toggles = !recording.plays_itself && commands.iter().any(|(_, own)| **own == MediaCommand::TogglePause);
            if (recording.plays_itself || recording.is_video) && !is_started && !toggles && !shape.hidden {
                commands.insert(0, (Ticks::ZERO, play));
            }
            if !(commands.is_empty() || (is_narrated && recording.is_narration)) {
                wanted.push((Some(shape), recording, commands));
            }
        }
        for (time, _, command) in &cues {
            if let MediaCommand::Sound(recording) = command {
                wanted.push((None, recording, vec![(*time, play)]));
            }
        }

        let mut all = Vec::new();
        for (shape, recording, commands) in wanted {
            if let Some(opened) = library.open(recording, index, shape.map_or("", |shape| &shape.name))? {
                let (recording, shape) = (recording.clone(), shape.cloned());
                let playing = all.push_mut(Self { recording, shape, opened, changes: Vec::new(), poster: None });
                commands.into_iter().for_each(|(time, command)| playing.obey(time, command));
            }
        }
        Ok(all)
    }

    fn obey(&mut self, time: Ticks, command: &MediaCommand) {
        let state = match (command, self.state(time)) {
            (MediaCommand::Play(Some(from)), _) => State::Running(*from),
            (MediaCommand::Play(None), State::Running(_)) => return,
            (MediaCommand::TogglePause, State::Running(place)) => State::Paused(place),
            (MediaCommand::Play(None) | MediaCommand::TogglePause, State::Paused(place)) => State::Running(place),
            (MediaCommand::Play(None) | MediaCommand::TogglePause, _) => State::Running(Ticks::ZERO),
            (MediaCommand::Stop, _) => State::Stopped,
            (MediaCommand::StopSounds | MediaCommand::Sound(_), _) => return,
        };
        self.changes.push((time, state));
    }

    /// What trimming leaves of the recording. It is never empty.
    pub fn part(&self) -> Range<Ticks> {
        let start = self.recording.trim.0.min(self.opened.length);
        start..(self.opened.length - self.recording.trim.1).max(start + Ticks(1))
    }

    pub fn length(&self) -> Ticks {
        self.part().end - self.part().start
    }

    pub fn state(&self, time: Ticks) -> State {
        match self.changes.iter().rfind(|(since, _)| *since <= time) {
            Some(&(since, State::Running(from))) => match from + (time - since) {
                place if self.recording.looping => State::Running(Ticks(place.0 % self.length().0)),
                place if place < self.length() => State::Running(place),
                _ => State::Ended,
            },
            other => other.map_or(State::Stopped, |(_, state)| *state),
        }
    }

    /// When it ends by itself, if it runs from this place at this time.
    pub fn end(&self, time: Ticks, from: Ticks) -> Ticks {
        if self.recording.looping { Ticks::MAX } else { time + self.length() - from }
    }

    /// A slide waits for what would be cut off by leaving it.
    pub fn keeps_slide_until(&self) -> Option<Ticks> {
        let (time, State::Running(from)) = *self.changes.last()? else { return None };
        (!self.recording.looping && self.recording.slides == 1).then(|| self.end(time, from))
    }
}
