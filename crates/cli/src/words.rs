//! The parser, for callers that spell options as keywords.

use clap::{CommandFactory, Parser};

use crate::Arguments;

impl Arguments {
    /// `words` start with the command. An error is one line.
    pub fn from_words<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Self, String> {
        Self::try_parse_from(std::iter::once("kinedeck").chain(words)).map_err(|error| {
            let message = error.to_string();
            let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
            cause.split_whitespace().collect::<Vec<_>>().join(" ")
        })
    }
}

/// The options of a command, as keywords.
pub fn option_names(command: &str) -> Vec<String> {
    let program = Arguments::command();
    let own = program.find_subcommand(command).into_iter().flat_map(clap::Command::get_arguments);
    program.get_arguments().chain(own).filter_map(|option| Some(option.get_long()?.replace('-', "_"))).collect()
}
