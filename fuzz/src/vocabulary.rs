//! The names and values that the readers know, taken from the string literals of their source.

use std::collections::BTreeMap;
use std::path::Path;

use fastrand::Rng;

/// How many literals apart two may be, and still be about the same element.
const NEAR: usize = 14;

#[derive(Default)]
pub struct Vocabulary {
    /// In the order of the source.
    words: Vec<String>,
    places: BTreeMap<String, Vec<usize>>,
}

impl Vocabulary {
    /// `paths` are files or folders under `crates`.
    pub fn of_sources(paths: &[&str]) -> Self {
        let mut vocabulary = Self::default();
        let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates");
        paths.iter().for_each(|path| vocabulary.read(&crates.join(path)));
        vocabulary
    }

    fn read(&mut self, path: &Path) {
        for entry in path.read_dir().into_iter().flatten().flatten().filter(|entry| entry.file_name() != "write") {
            self.read(&entry.path());
        }
        let source = std::fs::read_to_string(path).unwrap_or_default();
        let is_word = |piece: &&str| {
            piece.starts_with(|first: char| first.is_ascii_alphabetic())
                && piece.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
        };
        for word in source.split('"').filter(is_word) {
            self.places.entry(word.into()).or_default().push(self.words.len());
            self.words.push(word.into());
        }
    }

    /// A word that the source has near `known`, or else any.
    pub fn near(&self, rng: &mut Rng, known: &str) -> Option<&str> {
        let place = self.places.get(known).filter(|_| rng.u8(..8) > 0).and_then(|places| rng.choice(places));
        let around = |place: &usize| place.saturating_sub(NEAR / 2)..self.words.len().min(place + NEAR);
        rng.choice(&self.words[place.map_or(0..self.words.len(), around)]).map(String::as_str)
    }
}
