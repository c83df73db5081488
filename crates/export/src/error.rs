use std::io;
use std::path::PathBuf;

use crate::SlideWarning;

/// Why nothing was written. Each message is one line.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("cancelled")]
    Cancelled,
    #[error("stopped at the time limit; raise --timeout")]
    TimedOut,
    #[error("{0} (stopped by --strict)")]
    Strict(SlideWarning),
    #[error("{what} is past the {limit} limit of {value}; raise it with --limit {limit}=N")]
    PastLimit { what: String, limit: &'static str, value: u64 },
    /// A transition, an encoder or a file format cannot do what was asked.
    #[error("{0}")]
    Failed(String),
}
