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
//! # Editing
//!
//! Every change is an [`edit::Command`], applied through [`Presentation::edit`]. [`edit::view`] reads the deck in the
//! same terms.
//!
//! ```
//! use kinedeck::edit::{Command, Frame, NewShape, ShapeCommand, SlideCommand, Start, view};
//! use kinedeck::model::{ShapeId, timing::NodeId};
//! use kinedeck::{Format, Limits, Presentation};
//!
//! let mut talk = Presentation::blank();
//! let slide = talk.deck().slides[0].id();
//! talk.edit().transaction("Drop a ball", |editor| {
//!     let (ball, effect) = (ShapeId(editor.fresh_id()), NodeId(editor.fresh_id()));
//!     let (shape, frame) = (NewShape::Figure("ellipse".into()), Frame::new(460.0, 20.0, 40.0, 40.0));
//!     editor.apply(Command::Slide(slide, SlideCommand::AddShape { id: ball, shape, frame, name: Some("ball".into()) }))?;
//!     editor.apply(Command::Shape(slide, ball, ShapeCommand::animate(effect, "fade-in", Start::WithPrevious)))
//! })?;
//!
//! let (bytes, _losses) = talk.to_bytes(Format::Pptx)?;
//! let reopened = Presentation::from_bytes(bytes, Limits::default())?;
//! assert_eq!(reopened.deck().slides[0].get().page.shapes[0].name, "ball");
//!
//! talk.edit().undo()?;
//! assert!(view::shapes(talk.deck(), slide, None)?.is_empty());
//! # Ok::<(), kinedeck::Error>(())
//! ```

mod drawn;
mod error;
mod impress;
mod info;
mod opener;
mod options;
mod powerpoint;
mod presentation;
mod recordings;
mod rehearsal;
mod render;
mod save;
mod selection;
mod text_file;
mod trace;
mod transition;

pub use error::Error;
pub use info::*;
pub use kinedeck_export::stills::encode_png;
pub use kinedeck_export::video::{Chapters, Encoder, RecordingSpan, SoundOptions, SpeechEngine, VideoOptions, join};
pub use kinedeck_export::{ExportError, Monitor, SlideWarning, discard_drafts};
pub use kinedeck_formats::{Difference, Format, ReadError, differences};
pub use kinedeck_layout::Fonts;
pub use kinedeck_model::{Limit, Limits, PastLimit, Ticks};
pub use kinedeck_motion::Pacing;
pub use kinedeck_render::Pixels;
pub use kinedeck_render::scene::GpuUse;
pub use opener::{Opener, Source};
pub use options::*;
pub use presentation::{Presentation, system_fonts};
pub use rehearsal::{Rehearsal, RehearsalFile};
pub use render::save_png;
pub use selection::Selection;
pub use transition::{transition, transition_list};
pub use {
    kinedeck_edit as edit, kinedeck_model as model, kinedeck_motion as motion, kinedeck_transitions as transitions,
};
