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
    /// A slide is past a limit.
    #[error("{0}")]
    Refused(SlideWarning),
    /// The output would be past a limit.
    #[error(transparent)]
    PastLimit(#[from] kinedeck_model::PastLimit),
    /// A transition, an encoder or a file format cannot do what was asked.
    #[error("{0}")]
    Failed(String),
}
