//! Where a deck is on disk.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::stamp::Stamp;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub path: PathBuf,
    /// Of the file as we last read or wrote it.
    stamp: Option<Stamp>,
}

impl Place {
    pub fn of(path: &Path) -> Self {
        Self { path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), stamp: Stamp::of(path) }
    }

    /// Whether saving there would destroy what someone else has written.
    pub fn has_changed(&self) -> bool {
        Stamp::of(&self.path).is_some_and(|now| Some(now) != self.stamp)
    }

    /// As the title bar has it.
    pub fn name(place: Option<&Self>) -> String {
        place.map_or_else(|| "Untitled".into(), |place| file_name(&place.path))
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// In any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}
