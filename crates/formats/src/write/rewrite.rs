//! A package with some entries changed. The others are copied without being inflated.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use rayon::prelude::*;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::WriteError;
use crate::ReadError;
use crate::package::{Package, lookup_key};

struct Entry {
    name: String,
    content: Content,
}

enum Content {
    AsRead,
    New(Vec<u8>),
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
            (Some(Content::New(bytes)), _) => Ok(bytes.clone()),
            (Some(Content::AsRead), Some(package)) => package.bytes(name),
            _ => Err(ReadError::MissingPart(name.into())),
        }
    }

    pub fn put(&mut self, name: &str, bytes: Vec<u8>) {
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
        let mut archive = self.package.map(Package::archive);
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        let packed = self.entries.par_iter().map(Entry::pack).collect::<Result<Vec<_>, _>>()?;
        for (index, (entry, packed)) in self.entries.iter().zip(packed).enumerate() {
            match (packed, &entry.content, &mut archive) {
                (Some(mut own), ..) => writer.raw_copy_file(own.by_index_raw(0)?)?,
                (_, Content::AsRead, Some(archive)) => writer.raw_copy_file(archive.by_index_raw(index)?)?,
                _ => {}
            }
        }
        Ok(writer.finish()?.into_inner())
    }
}

impl Entry {
    /// A new entry as an archive of its own, so that many can be deflated side by side.
    fn pack(&self) -> Result<Option<ZipArchive<Cursor<Vec<u8>>>>, ZipError> {
        let Content::New(bytes) = &self.content else { return Ok(None) };
        let is_packed = matches!(super::picture_kind(bytes).0, "png" | "jpg" | "gif" | "webp");
        // OpenDocument wants its type readable at a fixed place in the file.
        let is_stored = is_packed || self.name == "mimetype";
        let method = if is_stored { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        writer.start_file(&self.name, SimpleFileOptions::default().compression_method(method))?;
        writer.write_all(bytes)?;
        writer.finish_into_readable().map(Some)
    }
}
