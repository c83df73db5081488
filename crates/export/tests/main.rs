//! Videos of small decks, as ffmpeg decodes them.

mod decks;
mod live;
mod media;
mod narration;
mod playback;
mod powerpoint;
mod video;
