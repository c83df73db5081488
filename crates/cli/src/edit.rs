//! `kinedeck edit`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgMatches, Args};
use kinedeck::Opener;
use kinedeck_studio::Error;
use kinedeck_studio::edit::{EditOptions, edit};

#[derive(Args, Clone)]
pub struct Edit {
    /// An ODP, flat ODP or PPTX file [default: a new deck]
    deck: Option<PathBuf>,
    /// The Python for the console and scripts; it needs the kinedeck package [default: the one on the path]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,
}

impl Edit {
    /// `python` is the interpreter that runs this program, if one does.
    pub fn run(self, opener: Opener, matches: &ArgMatches, python: Option<PathBuf>) -> Result<(), Error> {
        let given = |id: &'static str| {
            let values = matches.get_raw(id).into_iter().flatten();
            values.map(move |value| format!("--{}={}", id.replace('_', "-"), value.display()))
        };
        let launcher = match &python {
            Some(python) => {
                [python.as_os_str(), "-P".as_ref(), "-m".as_ref(), "kinedeck".as_ref()].map(OsString::from).into()
            }
            None => std::env::current_exe().into_iter().map(OsString::from).collect(),
        };
        edit(EditOptions {
            deck: self.deck,
            opener,
            opener_words: ["linked_files", "font_dir", "limit"].into_iter().flat_map(given).collect(),
            launcher,
            python: self.python.or(python),
            home: EditOptions::usual_home(),
        })
    }
}
