//! The sounds, clips and animated GIFs of a deck.

mod library;
mod moving;
mod playing;
pub mod posters;
pub mod soundtrack;
mod spans;

pub use library::Library;
pub use moving::Moving;
pub use playing::Playing;
pub use spans::{RecordingSpan, recording_spans};
