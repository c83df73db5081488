//! A folder with one sound file for each slide.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Other files, such as transcripts, may lie in the folder too.
const EXTENSIONS: [&str; 19] = [
    "aac", "aif", "aiff", "amr", "au", "caf", "flac", "m4a", "m4b", "mka", "mp3", "mp4", "oga", "ogg", "opus", "wav",
    "weba", "webm", "wma",
];

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("cannot read the narration folder {}: {cause}", folder.display())]
    Unreadable { folder: PathBuf, cause: std::io::Error },
    #[error("the narration folder {} holds no sound files; name them as in 3.mp3 or Slide3.m4a", .0.display())]
    Empty(PathBuf),
    #[error("{} and {} are both for slide {slide}; keep one", first.display(), second.display())]
    Twice { slide: usize, first: PathBuf, second: PathBuf },
    #[error("{} is for no slide; its name must hold a number from 1 to {count}", file.display())]
    NoSlide { file: PathBuf, count: usize },
}

/// The files by slide number, from 1, for a deck of `count` slides.
pub fn files(folder: &Path, count: usize) -> Result<BTreeMap<usize, PathBuf>, FolderError> {
    let entries = folder.read_dir().map_err(|cause| FolderError::Unreadable { folder: folder.into(), cause })?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(|path| is_sound(path)).collect();
    paths.sort();
    let mut files = BTreeMap::new();
    for file in paths {
        let number = slide_number(&file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase());
        let Some(slide) = number.filter(|number| (1..=count).contains(number)) else {
            return Err(FolderError::NoSlide { file, count });
        };
        if let Some(first) = files.insert(slide, file.clone()) {
            return Err(FolderError::Twice { slide, first, second: file });
        }
    }
    if files.is_empty() { Err(FolderError::Empty(folder.into())) } else { Ok(files) }
}

fn is_sound(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let extension = path.extension().unwrap_or_default();
    !is_hidden && path.is_file() && EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// The number after the word "slide", or else the first.
fn slide_number(name: &str) -> Option<usize> {
    let first =
        |text: &str| text.split(|letter: char| !letter.is_ascii_digit()).find(|run| !run.is_empty())?.parse().ok();
    name.split_once("slide").and_then(|(_, rest)| first(rest)).or_else(|| first(name))
}
