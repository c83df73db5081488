use std::path::PathBuf;
use std::sync::Arc;

use crate::{Error, Fonts, Limits, Presentation};

pub enum Source {
    Path(PathBuf),
    Bytes(Arc<[u8]>),
}

/// How decks are opened, for a program that opens several or one again.
#[derive(Clone, Debug, Default)]
pub struct Opener {
    pub limits: Limits,
    /// As for [`Presentation::open_linked`].
    pub linked_files: Option<PathBuf>,
    /// Their fonts are used before all others.
    pub font_folders: Vec<PathBuf>,
}

impl Opener {
    pub fn open(&self, source: Source) -> Result<Presentation, Error> {
        let linked = self.linked_files.as_deref();
        let talk = match source {
            Source::Path(path) => Presentation::open_linked(path, self.limits, linked),
            Source::Bytes(bytes) => Presentation::from_bytes_linked(bytes, self.limits, linked),
        }?;
        let with_folders = || Arc::new(Fonts::system().with_folders(self.font_folders.clone()));
        Ok(if self.font_folders.is_empty() { talk } else { talk.with_fonts(with_folders()) })
    }
}
