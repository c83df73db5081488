//! Presenting live.
//!
//! ```text
//! keys, pointer --> Show --> Player --> Frame --> the audience's Screen
//!                     |----> console --> Sheet --> the presenter's Screen
//!                     '----> LiveMedia --> voices --> Loudspeaker
//! ```

mod ahead;
mod awake;
mod console;
mod ink;
mod keys;
mod loudspeaker;
mod overview;
mod reload;
mod show;
mod windows;

use std::path::PathBuf;

use kinedeck::{Opener, RenderOptions};

pub use self::console::{CONSOLE_SIZE, current_slide_area};
pub use self::show::{Pointer, Show, View, Wish};
pub use self::windows::play;

#[derive(Clone, Debug, Default)]
pub struct PlayOptions {
    pub deck: PathBuf,
    pub opener: Opener,
    /// Its pacing, its use of the GPU and `no_media` apply.
    pub render: RenderOptions,
    /// The number of the slide to start on.
    pub slide: Option<usize>,
    /// A plain window rather than the full screen.
    pub windowed: bool,
    /// Whether to show the presenter's view. By default, if there is a second display.
    pub presenter: Option<bool>,
    pub looping: bool,
    /// Reads the deck again whenever it is saved.
    pub watch: bool,
    /// Where to record the talk's pace.
    pub rehearse: Option<PathBuf>,
}
