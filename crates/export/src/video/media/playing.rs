//! What the commands on a slide make of each recording.

use std::ops::Range;
use std::sync::Arc;

use kinedeck_model::timing::{Behavior, Leaf};
use kinedeck_model::{MediaCommand, Recording, Shape, ShapeId, Slide, Ticks};
use kinedeck_motion::Pace;
use kinedeck_sound::Voice;

use super::library::{Library, Opened};
use crate::ExportError;

/// One recording on one slide. Times count from the end of the slide's transition.
#[derive(Clone)]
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

pub type Cue = (Ticks, Option<ShapeId>, MediaCommand);

/// The commands of `media` and of a transition that lasts so long, in order.
pub fn cues(transition_sound: Option<&MediaCommand>, transition: Ticks, media: &[(Ticks, Leaf)]) -> Vec<Cue> {
    let of_effects = media
        .iter()
        .filter_map(|(time, leaf)| command_of(leaf).map(|(target, command)| (*time, target, command.clone())));
    let of_transition = transition_sound.map(|command| (-transition, None, command.clone()));
    let mut cues: Vec<_> = of_transition.into_iter().chain(of_effects).collect();
    cues.sort_by_key(|(time, _, command)| (*time, *command != MediaCommand::StopSounds));
    cues
}

/// Every command that a slide holds, whether or not it comes to be given, with its target.
pub fn commands(slide: &Slide) -> Vec<(Option<ShapeId>, &MediaCommand)> {
    let of_effects = slide.timing.iter().flat_map(|root| root.leaves()).filter_map(command_of);
    slide.transition_sound.iter().map(|command| (None, command)).chain(of_effects).collect()
}

fn command_of(leaf: &Leaf) -> Option<(Option<ShapeId>, &MediaCommand)> {
    let Behavior::Media(command) = &leaf.behavior else { return None };
    Some((leaf.target.map(|target| target.shape), command))
}

/// Those that have a recording, members of groups included.
pub fn players(shapes: &[Arc<Shape>]) -> Vec<(&Arc<Shape>, &Arc<Recording>)> {
    let mut found: Vec<_> = shapes.iter().filter_map(|shape| Some((shape, shape.recording.as_ref()?))).collect();
    found.extend(shapes.iter().flat_map(|shape| players(shape.members())));
    found
}

/// Every recording that may play on a slide.
pub fn recordings(slide: &Slide) -> Vec<&Arc<Recording>> {
    let sounds = commands(slide).into_iter().filter_map(|(_, command)| match command {
        MediaCommand::Sound(recording) => Some(recording),
        _ => None,
    });
    sounds.chain(players(&slide.page.shapes).into_iter().map(|(_, recording)| recording)).collect()
}

/// A recording that is yet to be opened, and what it is told to do.
pub struct Role {
    pub recording: Arc<Recording>,
    pub shape: Option<Arc<Shape>>,
    pub commands: Vec<(Ticks, MediaCommand)>,
}

impl Role {
    /// One for each shape with a recording, and one each time that a sound without a shape starts.
    pub fn all(slide: &Slide, cues: &[Cue]) -> Vec<Self> {
        let of_shapes = players(&slide.page.shapes).into_iter().map(|(shape, recording)| {
            let own = cues.iter().filter(|(_, target, _)| *target == Some(shape.id));
            let commands = own.map(|(time, _, command)| (*time, command.clone())).collect();
            Self { recording: recording.clone(), shape: Some(shape.clone()), commands }
        });
        let sounds = cues.iter().filter_map(|(time, _, command)| {
            let MediaCommand::Sound(recording) = command else { return None };
            Some(Self { recording: recording.clone(), shape: None, commands: vec![(*time, MediaCommand::Play(None))] })
        });
        of_shapes.chain(sounds).collect()
    }

    /// Those that play in a video. Nobody can click on a clip there, so one that waits for that starts with its slide.
    pub fn in_video(slide: &Slide, pace: &Pace) -> Vec<Self> {
        let mut all = Self::all(slide, &cues(slide.transition_sound.as_ref(), pace.transition, &pace.media));
        for role in &mut all {
            let Recording { plays_itself, is_video, .. } = *role.recording;
            let starts = |(_, command): &(_, _)| match command {
                MediaCommand::TogglePause => !plays_itself,
                other => matches!(other, MediaCommand::Play(_)),
            };
            if (plays_itself || is_video) && !role.commands.iter().any(starts) {
                role.start_with_slide();
            }
        }
        all.retain(|role| !role.commands.is_empty());
        all
    }

    pub fn start_with_slide(&mut self) {
        if self.shape.as_ref().is_some_and(|shape| !shape.hidden) {
            self.commands.insert(0, (Ticks::ZERO, MediaCommand::Play(None)));
        }
    }

    /// Of its shape; empty if it has none.
    pub fn name(&self) -> &str {
        self.shape.as_ref().map_or("", |shape| &shape.name)
    }

    pub fn played(self, opened: Opened) -> Playing {
        let Self { recording, shape, commands } = self;
        let mut playing = Playing { recording, shape, opened, changes: Vec::new(), poster: None };
        commands.iter().for_each(|(time, command)| playing.obey(*time, command));
        playing
    }
}

impl Playing {
    /// All that plays on the slide with this index. A new narration takes the place of a recorded one.
    pub fn all(library: &mut Library, index: usize, pace: &Pace, is_narrated: bool) -> Result<Vec<Self>, ExportError> {
        let mut all = Vec::new();
        for role in Role::in_video(library.job.deck.slides[index].get(), pace) {
            if !(is_narrated && role.recording.is_narration) {
                all.extend(library.open(&role.recording, index, role.name())?.map(|opened| role.played(opened)));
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

    pub fn part(&self) -> Range<Ticks> {
        trimmed(&self.recording, self.opened.length)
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

    /// Its sound, if it has any, from this place on.
    pub fn voice(&self, during: Range<Ticks>, offset: Ticks) -> Option<Voice> {
        let Recording { fade, volume, is_narration: is_speech, .. } = *self.recording;
        let sound = self.opened.sound.clone()?;
        Some(Voice { sound, during, part: self.part(), offset, fade, volume: volume as f32, is_speech })
    }

    /// A slide waits for what would be cut off by leaving it.
    pub fn keeps_slide_until(&self) -> Option<Ticks> {
        let (time, State::Running(from)) = *self.changes.last()? else { return None };
        (!self.recording.looping && self.recording.slides == 1).then(|| self.end(time, from))
    }
}

/// What trimming leaves of a recording of this length. It is never empty.
pub fn trimmed(recording: &Recording, length: Ticks) -> Range<Ticks> {
    let start = recording.trim.0.min(length);
    start..(length - recording.trim.1).max(start + Ticks(1))
}
