//! Unsaved work, kept on disk in case the editor is killed.
//!
//! A draft is a line of JSON, the bytes of the deck as opened, and then a line for each entry of the journal. Its
//! editor holds a lock on it, so one that can be locked has been left behind.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::SystemTime;

use kinedeck::edit::Entry;
use kinedeck::{Opener, Presentation, Source};
use serde::{Deserialize, Serialize};

use super::place::Place;
use crate::edit::{Task, Workspace};

const FOLDER: &str = "unsaved";
const EXTENSION: &str = "draft";

#[derive(Serialize, Deserialize)]
struct Header {
    place: Option<Place>,
    deck_bytes: u64,
}

enum Order {
    Append(Vec<Entry>),
    /// Answered once the file is gone.
    Remove(Sender<()>),
}

/// The draft of the open deck. Dropping it leaves the file, as a crash would.
pub struct Draft {
    orders: Sender<Order>,
    /// It ends only by failing.
    pub writer: Task<()>,
    entries_sent: usize,
}

impl Draft {
    /// `replaced` is the left draft that this work was recovered from. It goes once this one holds as much.
    pub fn begin(
        workspace: &Workspace,
        home: &Path,
        place: Option<Place>,
        talk: &Presentation,
        replaced: Option<Left>,
    ) -> Self {
        let (orders, received) = mpsc::channel();
        let (folder, deck) = (home.join(FOLDER), talk.opened_bytes().clone());
        let writer = Task::start(workspace, move || write(&folder, place, &deck, &received, replaced));
        let mut draft = Self { orders, writer, entries_sent: 0 };
        draft.follow(talk);
        draft
    }

    pub fn follow(&mut self, talk: &Presentation) {
        let journal = talk.editor().journal();
        let new = &journal[std::mem::replace(&mut self.entries_sent, journal.len())..];
        if !new.is_empty() {
            _ = self.orders.send(Order::Append(new.to_vec()));
        }
    }

    /// The result hangs up when the file is gone.
    pub fn remove(self) -> Receiver<()> {
        let (sender, gone) = mpsc::channel();
        _ = self.orders.send(Order::Remove(sender));
        gone
    }
}

fn write(
    folder: &Path,
    place: Option<Place>,
    deck: &[u8],
    orders: &Receiver<Order>,
    mut replaced: Option<Left>,
) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    // Only its owner may read a temporary file.
    let (file, path) =
        tempfile::Builder::new().prefix("").suffix(&format!(".{EXTENSION}")).tempfile_in(folder)?.keep()?;
    file.lock()?;
    let mut writer = BufWriter::new(&file);
    // JSON cannot spell a path that is not Unicode. Such work comes back untitled.
    let header = Header { place: place.filter(|place| place.path.to_str().is_some()), deck_bytes: deck.len() as u64 };
    writeln!(writer, "{}", serde_json::to_string(&header)?)?;
    writer.write_all(deck)?;
    for order in orders {
        match order {
            Order::Append(entries) => {
                entries.iter().try_for_each(|entry| writeln!(writer, "{}", serde_json::to_string(entry)?))?;
                writer.flush()?;
                file.sync_data()?;
                replaced.take().map_or(Ok(()), Left::discard)?;
            }
            Order::Remove(_hung_up_after) => return std::fs::remove_file(path),
        }
    }
    Ok(())
}

/// A draft whose editor is gone. While we hold it, no other editor offers it.
pub struct Left {
    pub place: Option<Place>,
    pub last_change: SystemTime,
    path: PathBuf,
    reader: BufReader<File>,
    deck_bytes: u64,
}

pub struct Recovered {
    pub talk: Presentation,
    /// Why the last steps are missing, if they are.
    pub shortfall: Option<String>,
}

impl Left {
    /// The latest last.
    pub fn all(home: &Path) -> Vec<Self> {
        let paths = std::fs::read_dir(home.join(FOLDER)).into_iter().flatten().flatten().map(|entry| entry.path());
        let drafts = paths.filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
        let mut left: Vec<_> = drafts.filter_map(|path| Self::claim(path).ok()).collect();
        left.sort_by_key(|left| left.last_change);
        left
    }

    fn claim(path: PathBuf) -> io::Result<Self> {
        let file = File::open(&path)?;
        file.try_lock()?;
        let (last_change, mut reader, mut line) = (file.metadata()?.modified()?, BufReader::new(file), String::new());
        reader.read_line(&mut line)?;
        let Header { place, deck_bytes } = serde_json::from_str(&line)?;
        Ok(Self { place, last_change, path, reader, deck_bytes })
    }

    pub fn recover(&mut self, opener: &Opener) -> Result<Recovered, String> {
        let (deck, journal) = self.read().map_err(|cause| format!("cannot read {}: {cause}", self.path.display()))?;
        let mut talk = opener.open(Source::Bytes(deck)).map_err(|error| error.to_string())?;
        talk.edit().keep_journal();
        // A kill may have cut the last line short.
        let mut lines = journal.split_inclusive(|byte| *byte == b'\n').filter(|line| line.ends_with(b"\n"));
        let replayed = lines.try_for_each(|line| {
            let entry = serde_json::from_slice(line).map_err(|cause| cause.to_string())?;
            talk.edit().replay(entry).map_err(|refusal| refusal.to_string())
        });
        let shortfall =
            replayed.err().map(|cause| format!("{cause}. The whole record stays in {}", self.path.display()));
        Ok(Recovered { talk, shortfall })
    }

    fn read(&mut self) -> io::Result<(Arc<[u8]>, Vec<u8>)> {
        let (mut deck, mut journal) = (Vec::new(), Vec::new());
        self.reader.by_ref().take(self.deck_bytes).read_to_end(&mut deck)?;
        self.reader.read_to_end(&mut journal)?;
        Ok((deck.into(), journal))
    }

    pub fn discard(self) -> io::Result<()> {
        std::fs::remove_file(self.path)
    }
}
