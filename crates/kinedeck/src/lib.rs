//! Slides that move: open, edit, play and render ODP and PPTX decks.
//!
//! ```no_run
//! use kinedeck::{Monitor, Presentation, RenderOptions};
//!
//! let talk = Presentation::open("talk.pptx")?;
//! let monitor = Monitor::default();
//! talk.render("talk.mp4", &RenderOptions::default(), &monitor)?;
//! for warning in monitor.warnings() {
//!     eprintln!("{warning}");
//! }
//! # Ok::<(), kinedeck::Error>(())
//! ```
//!
//! Slides are numbered from 1, as in the file.
//!

mod error;
mod info;
mod options;
mod presentation;
mod render;
mod save;
mod selection;
mod trace;

pub use error::Error;
pub use info::*;
pub use kinedeck_export::video::{Chapters, Encoder, SoundOptions, SpeechEngine, VideoOptions, join};
pub use kinedeck_export::{ExportError, Monitor, SlideWarning, discard_drafts};
pub use kinedeck_formats::{Difference, Format, ReadError, differences};
pub use kinedeck_layout::Fonts;
pub use kinedeck_model::{Limits, Ticks};
pub use kinedeck_motion::Pacing;
pub use kinedeck_render::Pixels;
pub use options::*;
pub use presentation::Presentation;
pub use selection::Selection;
pub use {
    kinedeck_edit as edit, kinedeck_model as model, kinedeck_motion as motion, kinedeck_transitions as transitions,
};
