//! Sound and video in a deck.

use std::fmt;
use std::sync::Arc;

use crate::{Media, Ticks, Warning};

/// A sound or a clip, and how it plays.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub file: MediaFile,
    /// Its pictures take the place of the shape's.
    pub is_video: bool,
    /// Cut from its start, and from its end.
    pub trim: (Ticks, Ticks),
    /// In, and out.
    pub fade: (Ticks, Ticks),
    /// 0 to 1.
    pub volume: f64,
    pub looping: bool,
    /// Its sound goes on for at most so many slides, its own included.
    pub slides: u32,
    /// It starts with its slide, unless an effect starts it.
    pub plays_itself: bool,
    /// A voice recorded for the slide. Other sound is lowered under it.
    pub is_narration: bool,
    /// The shape is an icon that a show leaves out.
    pub hides_icon: bool,
}

impl Recording {
    /// A sound that plays whole, once and at full volume.
    pub fn new(file: MediaFile) -> Self {
        Self {
            file,
            is_video: false,
            trim: Default::default(),
            fade: Default::default(),
            volume: 1.0,
            looping: false,
            slides: 1,
            plays_itself: false,
            is_narration: false,
            hides_icon: false,
        }
    }
}

/// A file that is read only when it is played. Two are equal if they have the same name.
#[derive(Clone)]
pub struct MediaFile {
    /// The part's name, or a link as written.
    pub name: String,
    load: Arc<dyn Fn() -> Result<Arc<Media>, Warning> + Send + Sync>,
}

impl MediaFile {
    pub fn lazy(name: &str, load: impl Fn() -> Result<Arc<Media>, Warning> + Send + Sync + 'static) -> Self {
        Self { name: name.into(), load: Arc::new(load) }
    }

    pub fn load(&self) -> Result<Arc<Media>, Warning> {
        (self.load)()
    }
}

impl PartialEq for MediaFile {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for MediaFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("MediaFile").field(&self.name).finish()
    }
}

/// What an effect or a transition does to sound and video. The first three act on the target's recording.
#[derive(Clone, Debug, PartialEq)]
pub enum MediaCommand {
    /// From this far into the trimmed recording, or else from where it was paused.
    Play(Option<Ticks>),
    TogglePause,
    Stop,
    /// Ends every sound that is playing.
    StopSounds,
    /// Plays a sound that has no shape.
    Sound(Arc<Recording>),
}
