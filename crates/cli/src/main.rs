//! The `kinedeck` program. Results go to standard output; progress and warnings go to standard error.

mod arguments;
mod commands;
mod console;
mod effects;
mod sound;
mod transitions;
mod watch;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    watch::run(arguments::Arguments::parse())
}
