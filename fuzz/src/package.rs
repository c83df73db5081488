//! Decks as lists of parts. Mutating their XML inside a valid ZIP gets past the checksums.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// A flat file is one part with no name.
pub type Parts = Vec<(String, Vec<u8>)>;

pub fn unpacked(deck: &[u8]) -> Parts {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(deck)) else { return vec![(String::new(), deck.into())] };
    let part = |index| {
        let (mut entry, mut bytes) = (archive.by_index(index).ok()?, Vec::new());
        entry.read_to_end(&mut bytes).ok()?;
        Some((entry.name().ok()?.to_string(), bytes))
    };
    (0..).map_while(part).collect()
}

pub fn packed(parts: &Parts) -> Option<Vec<u8>> {
    if let [(name, flat)] = &parts[..]
        && name.is_empty()
    {
        return Some(flat.clone());
    }
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).ok()?;
        archive.write_all(bytes).ok()?;
    }
    Some(archive.finish().ok()?.into_inner())
}
