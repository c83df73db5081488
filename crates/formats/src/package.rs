//! The ZIP container that both formats use.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use kinedeck_model::{Limit, Limits, Media};
use zip::ZipArchive;
use zip::result::ZipError;

use crate::xml::{self, XmlPart};
use crate::{LinkedFiles, ReadError};

pub struct Package {
    archive: ZipArchive<Cursor<Arc<[u8]>>>,
    /// Entry indices by [`lookup_key`].
    entries: BTreeMap<String, usize>,
    /// By entry index, so that every use of a picture shares one pointer.
    media: Vec<OnceLock<Result<Arc<Media>, ReadError>>>,
    /// Bytes unpacked so far, and those of them that were XML.
    inflated: AtomicU64,
    inflated_xml: AtomicU64,
    pub limits: Limits,
    pub links: Arc<LinkedFiles>,
}

/// Producers differ in case, slashes and percent-encoding.
pub fn lookup_key(name: &str) -> String {
    let name = percent_encoding::percent_decode_str(name).decode_utf8_lossy();
    name.replace('\\', "/").trim_start_matches("./").trim_start_matches('/').to_lowercase()
}

impl Package {
    pub fn open(bytes: Arc<[u8]>, limits: Limits) -> Result<Self, ReadError> {
        let archive = ZipArchive::new(Cursor::new(bytes))
            .map_err(|_| ReadError::DamagedArchive("its ZIP directory cannot be read".into()))?;
        let entries = (archive.file_names().enumerate())
            .filter_map(|(index, name)| Some((lookup_key(&name.ok()?), index)))
            .collect();
        let media = (0..archive.len()).map(|_| OnceLock::new()).collect();
        let (inflated, inflated_xml) = Default::default();
        Ok(Self { archive, entries, media, inflated, inflated_xml, limits, links: Arc::default() })
    }

    pub fn with_links(self, links: Arc<LinkedFiles>) -> Self {
        Self { links, ..self }
    }

    /// For copying entries without inflating them.
    pub fn archive(&self) -> ZipArchive<Cursor<Arc<[u8]>>> {
        self.archive.clone()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.index(name).is_ok()
    }

    /// As the package spells it.
    pub fn stored_name(&self, name: &str) -> Option<String> {
        self.name_at(self.index(name).ok()? as u32)
    }

    /// The name of an [`kinedeck_model::Origin::part`].
    pub fn name_at(&self, part: u32) -> Option<String> {
        Some(self.archive.name_for_index(part as usize)?.ok()?.replace('\\', "/"))
    }

    /// In lower case.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    pub fn bytes(&self, name: &str) -> Result<Vec<u8>, ReadError> {
        self.inflate(name, &[(Limit::INFLATED_BYTES, &self.inflated)])
    }

    /// Charges the part's size to each of the `accounts`.
    fn inflate(&self, name: &str, accounts: &[(Limit, &AtomicU64)]) -> Result<Vec<u8>, ReadError> {
        let damaged = |cause: String| ReadError::DamagedPart { part: name.into(), cause };
        let mut archive = self.archive.clone();
        let entry = archive.by_index(self.index(name)?).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => ReadError::Encrypted,
            other => damaged(other.to_string()),
        })?;
        // The declared size is charged first and then enforced, so a bomb is refused before it is inflated.
        let size = entry.size();
        for &(limit, used) in accounts {
            let charge = |used: u64| used.checked_add(size).filter(|total| *total <= self.limits.get(limit));
            let charged = used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, charge);
            charged.map_err(|_| self.limits.refusal(limit, format!("with {name:?}, the file")))?;
        }
        let mut bytes = Vec::with_capacity(size as usize);
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| damaged(error.to_string()))?;
        if bytes.len() as u64 > size {
            return Err(damaged("it is longer than it claims".into()));
        }
        Ok(bytes)
    }

    pub fn xml(&self, name: &str) -> Result<XmlPart, ReadError> {
        let accounts = [(Limit::XML_BYTES, &self.inflated_xml), (Limit::INFLATED_BYTES, &self.inflated)];
        let text = xml::decode(&self.inflate(name, &accounts)?);
        Ok(XmlPart { name: name.into(), index: self.index(name)? as u32, text })
    }

    pub fn media(&self, name: &str) -> Result<Arc<Media>, ReadError> {
        let load = || Ok(Arc::new(Media { name: name.into(), bytes: self.bytes(name)?.into() }));
        self.media[self.index(name)?].get_or_init(load).clone()
    }

    fn index(&self, name: &str) -> Result<usize, ReadError> {
        self.entries.get(&lookup_key(name)).copied().ok_or_else(|| ReadError::MissingPart(name.into()))
    }
}
