//! Text files that users supply.

use std::io::Read;
use std::path::Path;

use crate::Error;

/// UTF-8, or UTF-16 with a byte order mark, with every line ended by `\n`. It stops after `most_bytes`, so that an
/// endless file is refused by its parser rather than read.
pub fn read(path: &Path, most_bytes: u64) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(most_bytes).read_to_end(&mut bytes));
    read.map_err(|cause| Error::Unreadable { path: path.to_owned(), cause })?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
}
