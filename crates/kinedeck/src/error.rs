use std::path::PathBuf;

use kinedeck_edit::Refusal;
use kinedeck_export::ExportError;
use kinedeck_formats::{ReadError, WriteError};

/// Each message is one line that names the cause.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: std::io::Error },
    #[error("{name}: {cause}")]
    BadDeck { name: String, cause: ReadError },
    /// The call is at fault, not the deck.
    #[error("{0}")]
    BadCall(String),
    #[error("{0}")]
    NothingToShow(&'static str),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the deck cannot be saved: {0}")]
    Unsaved(#[from] WriteError),
    #[error(transparent)]
    Export(#[from] ExportError),
}
