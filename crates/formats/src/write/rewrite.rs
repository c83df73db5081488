//! A package with some entries changed. The others are copied without being inflated.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::sync::Arc;

use rayon::prelude::*;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::WriteError;
use crate::ReadError;
use crate::package::{Package, lookup_key};

/// New entries that share one compressor, which costs more to set up than a slide does to deflate.
const BATCH: usize = 16;
/// The fastest that fits its codes to the text. PowerPoint's own files are packed no tighter.
const LEVEL: i64 = 2;

struct Entry {
    name: String,
    content: Content,
}

enum Content {
    AsRead,
    New(Arc<[u8]>),
    Removed,
}

pub struct Rewrite<'a> {
    package: Option<&'a Package>,
    /// The package's own, in its order, and then new ones.
    entries: Vec<Entry>,
    by_key: BTreeMap<String, usize>,
}

impl<'a> Rewrite<'a> {
    pub fn blank() -> Self {
        Self { package: None, entries: Vec::new(), by_key: BTreeMap::new() }
    }

    pub fn of(package: &'a Package) -> Self {
        let archive = package.archive();
        let names = archive.file_names().map(|name| name.map(|name| name.to_string()).unwrap_or_default());
        let entries: Vec<_> = names.map(|name| Entry { name, content: Content::AsRead }).collect();
        let by_key = entries.iter().enumerate().map(|(index, entry)| (lookup_key(&entry.name), index)).collect();
        Self { package: Some(package), entries, by_key }
    }

    fn entry(&self, name: &str) -> Option<&Entry> {
        Some(&self.entries[*self.by_key.get(&lookup_key(name))?])
    }

    pub fn contains(&self, name: &str) -> bool {
        self.entry(name).is_some_and(|entry| !matches!(entry.content, Content::Removed))
    }

    /// As the package spells them.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(|entry| !matches!(entry.content, Content::Removed)).map(|entry| entry.name.as_str())
    }

    pub fn bytes(&self, name: &str) -> Result<Vec<u8>, ReadError> {
        match (self.entry(name).map(|entry| &entry.content), self.package) {
            (Some(Content::New(bytes)), _) => Ok(bytes.to_vec()),
            (Some(Content::AsRead), Some(package)) => package.bytes(name),
            _ => Err(ReadError::MissingPart(name.into())),
        }
    }

    pub fn put(&mut self, name: &str, bytes: impl Into<Arc<[u8]>>) {
        let bytes = bytes.into();
        let index = *self.by_key.entry(lookup_key(name)).or_insert(self.entries.len());
        match self.entries.get_mut(index) {
            Some(entry) => entry.content = Content::New(bytes),
            None => self.entries.push(Entry { name: name.into(), content: Content::New(bytes) }),
        }
    }

    pub fn remove(&mut self, name: &str) {
        if let Some(index) = self.by_key.get(&lookup_key(name)) {
            self.entries[*index].content = Content::Removed;
        }
    }

    /// New entries carry no date, so the same deck always gives the same bytes.
    pub fn finish(self) -> Result<Vec<u8>, WriteError> {
        let new: Vec<_> = self.entries.iter().filter_map(Entry::as_new).collect();
        let mut batches = new.par_chunks(BATCH).map(pack).collect::<Result<Vec<_>, _>>()?;
        let (mut archive, mut packed) = (self.package.map(Package::archive), 0);
        let old_length = archive.clone().map_or(0, |archive| archive.into_inner().into_inner().len());
        let mut writer = ZipWriter::new(Cursor::new(Vec::with_capacity(old_length + old_length / 8)));
        for (index, entry) in self.entries.iter().enumerate() {
            match (&entry.content, &mut archive) {
                (Content::New(_), _) => {
                    writer.raw_copy_file(batches[packed / BATCH].by_index_raw(packed % BATCH)?)?;
                    packed += 1;
                }
                (Content::AsRead, Some(archive)) => writer.raw_copy_file(archive.by_index_raw(index)?)?,
                _ => {}
            }
        }
        Ok(writer.finish()?.into_inner())
    }
}

impl Entry {
    fn as_new(&self) -> Option<(&str, &[u8])> {
        if let Content::New(bytes) = &self.content { Some((&self.name, bytes)) } else { None }
    }
}

/// New entries as an archive of their own, so that several batches can be deflated side by side.
fn pack(batch: &[(&str, &[u8])]) -> Result<ZipArchive<Cursor<Vec<u8>>>, ZipError> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, bytes) in batch {
        let is_packed =
            !name.ends_with(".xml") && matches!(super::picture_kind(bytes).0, "png" | "jpg" | "gif" | "webp");
        // OpenDocument wants its type readable at a fixed place in the file.
        let (method, level) = match is_packed || name == "mimetype" {
            true => (CompressionMethod::Stored, None),
            false => (CompressionMethod::Deflated, Some(LEVEL)),
        };
        writer.start_file(name, SimpleFileOptions::default().compression_method(method).compression_level(level))?;
        writer.write_all(bytes)?;
    }
    writer.finish_into_readable()
}
