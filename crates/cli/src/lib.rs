//! The `kinedeck` program. Results go to standard output; progress and warnings go to standard error.
//!
//! The Python package runs it too, and takes its options as keywords.

mod arguments;
mod call;
mod commands;
mod console;
mod effects;
mod manual;
#[cfg(feature = "studio")]
mod play;
mod sound;
mod transitions;
mod watch;
mod words;

use std::ffi::OsString;

pub use arguments::Arguments;
use clap::Parser;
pub use words::option_names;

/// Reading and drawing allocate on many threads at once, and free what others allocated: the system's worst case.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// `words` start with the program's name. Returns the exit status.
pub fn main(words: Vec<OsString>) -> u8 {
    let arguments = Arguments::parse_from(words);
    #[cfg(feature = "studio")]
    if let arguments::Command::Play(play) = &arguments.command {
        return play.clone().run(arguments.opener());
    }
    watch::run(arguments)
}
