use std::ffi::OsString;
use std::path::PathBuf;

use kinedeck::Opener;

#[derive(Clone, Debug, Default)]
pub struct EditOptions {
    /// Without one, a new deck.
    pub deck: Option<PathBuf>,
    pub opener: Opener,
    /// The options of the command line that make `opener`, for child processes.
    pub opener_words: Vec<String>,
    /// The words that start this program again, as for a show.
    pub launcher: Vec<OsString>,
    /// Runs the console and scripts. By default, the one on the path.
    pub python: Option<PathBuf>,
    /// Holds the settings, the user's scripts and unsaved work. Without one, none of these is kept.
    pub home: Option<PathBuf>,
}

impl EditOptions {
    /// The usual place for [`Self::home`].
    pub fn usual_home() -> Option<PathBuf> {
        Some(directories::ProjectDirs::from("", "", "kinedeck")?.data_local_dir().to_owned())
    }
}
