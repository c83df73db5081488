//! The package around the XML: pictures, embedded objects and the manifest. A flat file holds its pictures inline.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use base64::Engine;
use kinedeck_model::{Limits, Media};

use crate::package::{Package, lookup_key};
use crate::write::{Rewrite, WriteError, Xml, picture_kind};
use crate::xml::{self, Walk, XmlPart};

pub const MANIFEST: &str = "META-INF/manifest.xml";
pub const MEDIA_TYPE: &str = "application/vnd.oasis.opendocument.presentation";
pub const FORMULA_TYPE: &str = "application/vnd.oasis.opendocument.formula";
/// The children of an element that holds a file.
pub const HOLDER_ORDER: &[&str] = &["binary-data", "list-level-properties", "p", "list"];

pub struct Files<'a> {
    /// `None` for a flat file.
    pub package: Option<Rewrite<'a>>,
    stored: HashMap<Arc<[u8]>, String>,
    /// Names and media types, for the manifest.
    added: BTreeMap<String, String>,
    /// Each original's name and its copy's.
    copied: Vec<(String, String)>,
    removed: Vec<String>,
}

/// Whether `name` is the entry or the folder `path`, or is in that folder.
fn is_within(name: &str, path: &str) -> bool {
    let rest = lookup_key(name).strip_prefix(lookup_key(path).trim_end_matches('/')).map(str::to_owned);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

pub fn inline(bytes: &[u8]) -> Xml<'static> {
    Xml::new("office:binary-data").with_text(&base64::prelude::BASE64_STANDARD.encode(bytes))
}

pub fn link_to<'a>(xml: Xml<'a>, href: &str) -> Xml<'a> {
    xml.with("xlink:href", href)
        .with("xlink:type", "simple")
        .with("xlink:show", "embed")
        .with("xlink:actuate", "onLoad")
}

pub fn unlink(xml: &mut Xml) {
    ["xlink:href", "xlink:type", "xlink:show", "xlink:actuate"].into_iter().for_each(|name| xml.remove(name));
}

impl<'a> Files<'a> {
    pub fn new(package: Option<&'a Package>) -> Self {
        let (stored, added, copied, removed) = Default::default();
        Self { package: package.map(Rewrite::of), stored, added, copied, removed }
    }

    /// A package that holds only its type.
    pub fn blank(media_type: &str, version: Option<&str>) -> Self {
        let mut package = Rewrite::blank();
        package.put("mimetype", media_type.as_bytes());
        let root = entry("/", media_type).with_optional("manifest:version", version);
        package.put(
            MANIFEST,
            Xml::new("manifest:manifest").with_optional("manifest:version", version).with_child(root).to_part(),
        );
        Self { package: Some(package), ..Self::new(None) }
    }

    pub fn put(&mut self, name: &str, media_type: &str, bytes: Vec<u8>) {
        let Some(package) = &mut self.package else { return };
        if !package.contains(name) {
            self.added.insert(name.into(), media_type.into());
        }
        package.put(name, bytes);
    }

    /// Lists a folder that holds an embedded document.
    pub fn put_folder(&mut self, name: &str, media_type: &str) {
        self.added.insert(format!("{name}/"), media_type.into());
    }

    /// The first of `stem` and a number that names no entry and no folder, whatever follows it.
    pub fn unused_name(&self, stem: &str) -> String {
        let names = self.package.iter().flat_map(Rewrite::names).chain(self.added.keys().map(String::as_str));
        let number = |name: &str| name.strip_prefix(stem)?.split(['.', '/']).next()?.parse::<u32>().ok();
        format!("{stem}{}", names.filter_map(number).max().map_or(1, |last| u64::from(last) + 1))
    }

    /// Makes `xml` name or hold the picture.
    pub fn embed<'x>(&mut self, mut xml: Xml<'x>, media: &Media) -> Xml<'x> {
        xml.retain(|child| child.name() != "binary-data");
        if let Some(name) = self.store(media, picture_kind(&media.bytes).1) {
            return link_to(xml, &name);
        }
        unlink(&mut xml);
        xml.insert_ordered(inline(&media.bytes), HOLDER_ORDER);
        xml
    }

    /// The name of an entry with these bytes, which is added if need be. `None` in a flat file.
    pub fn store(&mut self, media: &Media, media_type: &str) -> Option<String> {
        let package = self.package.as_ref()?;
        if let Some(name) = self.stored.get(&media.bytes) {
            return Some(name.clone());
        }
        let mut name = media.name.clone();
        if !package.bytes(&name).is_ok_and(|bytes| *bytes == *media.bytes) {
            let own_ending =
                name.rsplit('.').next().filter(|ending| ending.bytes().all(|letter| letter.is_ascii_alphanumeric()));
            name = match (picture_kind(&media.bytes).0, own_ending) {
                ("bin", Some(ending)) => format!("{}.{ending}", self.unused_name("Media/file")),
                (ending, _) => format!("{}.{ending}", self.unused_name("Pictures/image")),
            };
            self.put(&name, media_type, media.bytes.to_vec());
        }
        Some(self.stored.entry(media.bytes.clone()).or_insert(name).clone())
    }

    /// Gives a duplicate its own copy of an embedded object, or editing one would change both.
    pub fn copy_object(&mut self, href: &str) -> Option<String> {
        let (old, new) = (href.trim_start_matches("./").trim_end_matches('/'), self.unused_name("Object "));
        let package = self.package.as_mut().filter(|_| !old.is_empty())?;
        let names: Vec<String> = package.names().filter(|name| is_within(name, old)).map(Into::into).collect();
        for name in names.iter().filter(|name| !name.ends_with('/')) {
            package.put(&format!("{new}{}", name.get(old.len()..)?), package.bytes(name).ok()?);
        }
        self.copied.push((old.into(), new.clone()));
        (!names.is_empty()).then(|| format!("./{new}"))
    }

    /// An entry, or a folder and all in it.
    pub fn remove(&mut self, path: &str) {
        let Some(package) = self.package.as_mut().filter(|_| !lookup_key(path).is_empty()) else { return };
        let is_essential = |name: &str| !name.contains('/') && (name.ends_with(".xml") || name == "mimetype");
        let goes = |name: &&str| is_within(name, path) && !is_essential(name) && *name != MANIFEST;
        let names: Vec<String> = package.names().filter(goes).map(Into::into).collect();
        names.iter().for_each(|name| package.remove(name));
        self.removed.extend((!names.is_empty()).then(|| path.into()));
    }

    pub fn finish(self, limits: &Limits) -> Result<Vec<u8>, WriteError> {
        let mut package = self.package.unwrap_or_else(Rewrite::blank);
        let is_changed = !(self.added.is_empty() && self.copied.is_empty() && self.removed.is_empty());
        if is_changed && package.contains(MANIFEST) {
            let part = XmlPart { name: MANIFEST.into(), index: 0, text: xml::decode(&package.bytes(MANIFEST)?) };
            let document = part.parse(limits)?;
            let mut manifest = Xml::of(document.root_element());
            let is_removed = |name: &str| self.removed.iter().any(|path| is_within(name, path));
            manifest.retain(|entry| !entry.get("manifest:full-path").is_some_and(is_removed));
            for (old, new) in &self.copied {
                for entry in document.root_element().elements() {
                    let name = entry.text_of("full-path").filter(|name| is_within(name, old));
                    if let Some(rest) = name.and_then(|name| name.get(old.len()..)) {
                        manifest.push(Xml::of(entry).with("manifest:full-path", format!("{new}{rest}")));
                    }
                }
            }
            let added = self.added.iter().map(|(name, media_type)| entry(name, media_type));
            package.put(MANIFEST, manifest.with_children(added).to_part());
        }
        package.finish()
    }
}

fn entry(name: &str, media_type: &str) -> Xml<'static> {
    Xml::new("manifest:file-entry").with("manifest:full-path", name).with("manifest:media-type", media_type)
}

/// The package as a deck or as a template, by the ending of its name; `None` if it is so already.
pub fn retype(package: &Package, ending: &str) -> Result<Option<Vec<u8>>, WriteError> {
    let is_template = ending.eq_ignore_ascii_case("otp");
    if package.bytes("mimetype")?.trim_ascii().ends_with(b"-template") == is_template || !package.contains(MANIFEST) {
        return Ok(None);
    }
    let media_type = format!("{MEDIA_TYPE}{}", if is_template { "-template" } else { "" });
    let part = package.xml(MANIFEST)?;
    let document = part.parse(&package.limits)?;
    let mut manifest = Xml::of(document.root_element());
    let roots = manifest.elements_mut().filter(|entry| entry.get("manifest:full-path") == Some("/"));
    roots.for_each(|root| root.set("manifest:media-type", &media_type));
    let mut rewrite = Rewrite::of(package);
    rewrite.put(MANIFEST, manifest.to_part());
    rewrite.put("mimetype", media_type.as_bytes());
    rewrite.finish().map(Some)
}
