//! The windows of kinedeck.
//!
//! A window only turns events into calls and frames into pixels. What it shows is decided by types that need no
//! display, such as [`play::Show`].

pub mod edit;
mod label;
pub mod play;
mod screen;
mod stamp;

/// Each message is one line that names the cause.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot open a window: there is no display. To make a video or pictures instead, use kinedeck render")]
    NoDisplay,
    #[error("cannot open a window: {0}")]
    Window(String),
    #[error(transparent)]
    Deck(#[from] kinedeck::Error),
}
