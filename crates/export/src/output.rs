use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::{NamedTempFile, TempPath};

use crate::ExportError;

/// A file that takes its name only when finished. Dropping it before then leaves nothing behind.
pub struct Output {
    draft: NamedTempFile,
    listing: Listing,
    target: PathBuf,
}

/// A whole file that waits for the others of its set.
pub struct Closed {
    draft: TempPath,
    _listing: Listing,
    target: PathBuf,
}

impl Output {
    /// Makes the target's folder if need be.
    pub fn create(target: &Path) -> Result<Self, ExportError> {
        let draft = || {
            // Renaming over a link or a device would replace it, not write to it.
            let target = target.canonicalize().unwrap_or_else(|_| target.to_owned());
            let old = target.metadata().ok();
            if old.as_ref().is_some_and(|old| !old.is_file()) {
                return Err(io::Error::other("it is not a plain file"));
            }
            // A rename would also replace a file that may not be written to.
            if old.is_some() {
                File::options().append(true).open(&target)?;
            }
            std::fs::create_dir_all(folder_of(&target))?;
            let draft = tempfile::Builder::new().prefix(".kinedeck-").make_in(folder_of(&target), |path| {
                File::options().read(true).write(true).create_new(true).open(path)
            })?;
            if let Some(old) = old {
                draft.as_file().set_permissions(old.permissions())?;
            }
            Ok(Self { listing: Listing::new(draft.path()), draft, target })
        };
        draft().map_err(|cause| ExportError::Write { path: target.to_owned(), cause })
    }

    pub fn file(&mut self) -> &mut File {
        self.draft.as_file_mut()
    }

    /// The draft's own name, for a child process to write to.
    pub fn draft_path(&self) -> &Path {
        self.draft.path()
    }

    /// Where scratch files belong: the system's temporary folder may be memory.
    pub fn folder(&self) -> &Path {
        folder_of(&self.target)
    }

    /// A failure to write this file.
    pub fn error(&self, cause: io::Error) -> ExportError {
        ExportError::Write { path: self.target.clone(), cause }
    }

    pub fn close(self) -> Closed {
        Closed { draft: self.draft.into_temp_path(), _listing: self.listing, target: self.target }
    }

    pub fn finish(self) -> Result<PathBuf, ExportError> {
        self.close().finish()
    }
}

impl Closed {
    pub fn finish(self) -> Result<PathBuf, ExportError> {
        match self.draft.persist(&self.target) {
            Ok(()) => Ok(self.target),
            Err(failure) => Err(ExportError::Write { path: self.target, cause: failure.error }),
        }
    }
}

/// A draft's entry in the list that [`discard_drafts`] reads.
struct Listing(PathBuf);

fn drafts() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static DRAFTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Listing {
    fn new(path: &Path) -> Self {
        drafts().insert(path.to_owned());
        Self(path.to_owned())
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        drafts().remove(&self.0);
    }
}

/// Removes every unfinished file of this process. For a program that must exit without waiting for its jobs.
pub fn discard_drafts() {
    for draft in drafts().iter() {
        // It may have been finished this very moment.
        let _ = std::fs::remove_file(draft);
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
