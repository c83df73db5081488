//! The parser, for callers that spell options as keywords.

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser};

use crate::Arguments;

/// Each holds one line.
pub enum BadArgument {
    Unknown(String),
    Invalid(String),
}

impl Arguments {
    /// `words` start with the command.
    pub fn from_words<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Self, BadArgument> {
        Self::try_parse_from(std::iter::once("kinedeck").chain(words)).map_err(|error| {
            let keyword = |kind| error.get(kind).map(|flag| flag.to_string().trim_start_matches('-').replace('-', "_"));
            if error.kind() == ErrorKind::UnknownArgument {
                let hint = keyword(ContextKind::SuggestedArg).map(|near| format!("; did you mean {near:?}?"));
                let name = keyword(ContextKind::InvalidArg).unwrap_or_default();
                return BadArgument::Unknown(format!("there is no option {name:?}{}", hint.unwrap_or_default()));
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
