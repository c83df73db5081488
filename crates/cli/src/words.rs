//! The parser, for callers that spell options as keywords.

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser};
use kinedeck::edit::Refusal;

use crate::Arguments;

/// Each holds one line.
pub enum BadArgument {
    Unknown(String),
    Invalid(String),
}

impl Arguments {
    /// `words` start with the command.
    pub fn from_words<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Self, BadArgument> {
        let words: Vec<_> = std::iter::once("kinedeck").chain(words).collect();
        Self::try_parse_from(&words).map_err(|error| {
            if let (ErrorKind::UnknownArgument, Some(flag)) = (error.kind(), error.get(ContextKind::InvalidArg)) {
                let (name, known) =
                    (flag.to_string().trim_start_matches('-').replace('-', "_"), option_names(words[1]));
                return BadArgument::Unknown(
                    Refusal::unknown("option", &name, known.iter().map(String::as_str)).to_string(),
                );
            }
            let message = error.to_string();
            let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
            BadArgument::Invalid(cause.split_whitespace().collect::<Vec<_>>().join(" "))
        })
    }
}

/// The options of a command, as keywords.
pub fn option_names(command: &str) -> Vec<String> {
    let program = Arguments::command();
    let own = program.find_subcommand(command).into_iter().flat_map(clap::Command::get_arguments);
    program.get_arguments().chain(own).filter_map(|option| Some(option.get_long()?.replace('-', "_"))).collect()
}
