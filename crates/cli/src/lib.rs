//! The `kinedeck` program. Results go to standard output; progress and warnings go to standard error.
//!
//! The Python package runs it too, and takes its options as keywords.

mod arguments;
mod call;
mod commands;
mod console;
#[cfg(feature = "studio")]
mod edit;
mod effects;
#[cfg(feature = "studio")]
mod play;
mod sound;
mod transitions;
mod watch;
mod words;

use std::ffi::OsString;

pub use arguments::Arguments;
pub use call::Source;
use clap::Parser;
pub use words::{BadArgument, option_names};

/// `words` start with the program's name. Returns the exit status.
pub fn main(words: Vec<OsString>) -> u8 {
    let arguments = Arguments::parse_from(words);
    #[cfg(feature = "studio")]
    if let arguments::Command::Play(play) = &arguments.command {
        return play.clone().run(arguments.limits());
    }
    #[cfg(feature = "studio")]
    if let arguments::Command::Edit(edit) = &arguments.command {
        return edit.run();
    }
    watch::run(arguments)
}
