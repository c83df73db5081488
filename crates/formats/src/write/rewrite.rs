//! A package with some entries changed. The others are copied without being inflated.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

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
        for (index, Entry { name, content }) in self.entries.iter().enumerate() {
            match (content, &mut archive) {
                (Content::AsRead, Some(archive)) => writer.raw_copy_file(archive.by_index_raw(index)?)?,
                (Content::New(bytes), _) => {
                    let is_packed = matches!(super::picture_kind(bytes).0, "png" | "jpg" | "gif" | "webp");
                    // OpenDocument wants its type readable at a fixed place in the file.
                    let is_stored = is_packed || name == "mimetype";
                    let method = if is_stored { CompressionMethod::Stored } else { CompressionMethod::Deflated };
                    writer.start_file(name, SimpleFileOptions::default().compression_method(method))?;
                    writer.write_all(bytes).map_err(zip::result::ZipError::from)?;
                }
                _ => {}
            }
        }
        Ok(writer.finish()?.into_inner())
    }
}
