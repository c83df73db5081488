//! Turns time into frames.
//!
//! A frame is a pure function of the deck, the slide, the input log and the time, so seeking equals playing.
//!
//! ```text
//! timing tree --> Score --cues--> Timeline --plays--> Sampler --time--> Moment --> Sheet
//!        Stage --> Cast ------------------------------^
//! ```
//!
//! A [`Clip`] gives a slide its cues from a video's pacing, and a [`Player`] from what a presenter does.

mod cast;
pub mod catalogue;
mod clip;
mod clock;
mod compose;
mod curve;
mod entrance;
mod instruments;
mod look;
mod media;
mod morph;
mod pacing;
mod path;
mod performance;
mod physics;
mod playback;
mod player;
mod quantity;
mod restyle;
pub mod rig;
mod sampler;
mod schedule;
mod score;
mod skyline;
mod timeline;
mod trajectory;
mod walkthrough;

pub use clip::Clip;
pub use entrance::Entrance;
pub use instruments::{Mass, Stance, Toward, depends_on_layout, durations, retime, set_key, tween};
pub use pacing::{Narrated, Pace, Pacing, Script};
pub use performance::ShapePose;
pub use physics::{Collider, Place, Played, PlayedKind, Rehearsal, TextPiece, World, needs_settling, settle};
pub use playback::Cue;
pub use player::{Hit, Input, InputLog, Logged, Player, Position, Preparation, Request, Stay};
pub use score::{Gesture, effect_length};
pub use trajectory::Trajectory;
pub use walkthrough::EffectSpan;
