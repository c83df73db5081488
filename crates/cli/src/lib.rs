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
mod manual;
#[cfg(feature = "studio")]
mod play;
mod sound;
mod transitions;
mod watch;
mod words;

use std::ffi::OsString;
use std::path::PathBuf;

pub use arguments::Arguments;
use clap::{CommandFactory, FromArgMatches};
pub use words::option_names;

/// Reading and drawing allocate on many threads at once, and free what others allocated: the system's worst case.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// `words` start with the program's name. `python` is the interpreter that runs it, if one does. Returns the exit status.
#[cfg_attr(not(feature = "studio"), expect(unused_variables))]
pub fn main(words: Vec<OsString>, python: Option<PathBuf>) -> u8 {
    let matches = Arguments::command().get_matches_from(words);
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    // Windows need the main thread.
    #[cfg(feature = "studio")]
    match &arguments.command {
        arguments::Command::Play(play) => return console::status(play.clone().run(arguments.opener())),
        arguments::Command::Edit(edit) => {
            return console::status(edit.clone().run(arguments.opener(), &matches, python));
        }
        _ => {}
    }
    watch::run(arguments)
}
