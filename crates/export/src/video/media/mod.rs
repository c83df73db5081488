//! The sounds, clips and animated GIFs of a deck.

pub mod length;
mod library;
mod live;
mod moving;
mod playing;
pub mod posters;
mod reel;
mod screen;
mod shelf;
pub mod soundtrack;
mod spans;

pub use library::Library;
pub use live::LiveMedia;
pub use moving::Moving;
pub use playing::Playing;
pub use spans::{RecordingSpan, recording_spans};
