//! Videos of small decks, as ffmpeg decodes them.

mod decks;
mod media;
mod narration;
mod playback;
mod powerpoint;
mod video;
