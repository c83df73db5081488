//! Packages as maps from names to bytes.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub type Parts = BTreeMap<String, Vec<u8>>;

pub fn zip(entries: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    zip_with(entries, SimpleFileOptions::default())
}

pub fn zip_with(entries: &[(impl AsRef<str>, impl AsRef<[u8]>)], options: SimpleFileOptions) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        writer.start_file(name.as_ref(), options).expect("the name is new");
        writer.write_all(bytes.as_ref()).expect("memory can be written");
    }
    writer.finish().expect("memory can be written").into_inner()
}

pub fn parts(bytes: &[u8]) -> Parts {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).expect("it is a ZIP file");
    let read = |index| {
        let (mut entry, mut bytes) = (archive.by_index(index).expect("the entry is there"), Vec::new());
        entry.read_to_end(&mut bytes).expect("the entry is whole");
        (entry.name().expect("the name is text").to_string(), bytes)
    };
    (0..ZipArchive::new(Cursor::new(bytes)).map_or(0, |archive| archive.len())).map(read).collect()
}
