//! Notices whenever the deck is saved.

use std::path::PathBuf;
use std::time::Duration;

use kinedeck::Limits;

use crate::stamp::Stamp;

/// Applications save by writing in place, by renaming, and over the network. Looking at the file catches them all.
const INTERVAL: Duration = Duration::from_millis(150);

/// Calls `saved` after each change has settled, for as long as it returns true.
pub fn watch(path: PathBuf, limits: &Limits, saved: impl Fn() -> bool + Send + 'static) {
    let mut read = Stamp::of(&path);
    let _ = std::thread::Builder::new().stack_size(limits.stack_bytes()).spawn(move || {
        let mut seen = read;
        loop {
            std::thread::sleep(INTERVAL);
            let before = std::mem::replace(&mut seen, Stamp::of(&path));
            if seen == before && seen.is_some() && std::mem::replace(&mut read, seen) != seen && !saved() {
                return;
            }
        }
    });
}
