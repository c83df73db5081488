//! The same document as a package and as one flat file.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use base64::Engine;
use kinedeck_model::{Limits, Warning};

use super::DOCUMENT_ORDER;
use super::files::{self, FORMULA_TYPE, Files, MANIFEST, MEDIA_TYPE};
use super::sweep::References;
use crate::package::Package;
use crate::write::{Losses, WriteError, Xml, picture_kind};
use crate::xml::{self, Element, Walk, XmlPart};

/// Documents within documents go no deeper than this.
const DEEPEST: usize = 4;
/// The elements that may hold a file in place of naming it.
const HOLDERS: &[&str] =
    &["image", "fill-image", "list-level-style-image", "background-image", "font-face-uri", "object-ole"];

pub fn flatten(bytes: Arc<[u8]>, limits: Limits, losses: &mut Losses) -> Result<Vec<u8>, WriteError> {
    let package = Package::open(bytes, limits)?;
    if package.names().any(|name| (name.starts_with("basic/") || name.starts_with("scripts/")) && !name.ends_with('/'))
    {
        losses.push(Warning::dropped("macros", "the deck's macros are left out"));
    }
    flatten_folder(&package, "", losses)
}

fn media_type(package: &Package, folder: &str) -> Option<String> {
    let part = package.xml(MANIFEST).ok()?;
    let manifest = part.parse(&package.limits).ok()?;
    let entry = manifest.root_element().elements().find(|entry| entry.text_of("full-path") == Some(folder));
    entry.text_of("media-type").map(Into::into)
}

fn flatten_folder(package: &Package, folder: &str, losses: &mut Losses) -> Result<Vec<u8>, WriteError> {
    let names = ["styles.xml", "meta.xml", "settings.xml"].map(|name| format!("{folder}{name}"));
    let mut parts = vec![package.xml(&format!("{folder}content.xml"))?];
    for name in names.iter().filter(|name| package.contains(name)) {
        parts.push(package.xml(name)?);
    }
    let documents = parts.iter().map(|part| part.parse(&package.limits)).collect::<Result<Vec<_>, _>>()?;
    let content = documents[0].root_element();
    let mut root = Xml::of(content);
    if content.name() == "math" {
        return Ok(root.to_part());
    }
    root.rename("office:document");
    root.set("office:mimetype", media_type(package, folder).as_deref().unwrap_or(MEDIA_TYPE));
    for other in documents[1..].iter().map(|document| document.root_element()) {
        let renamed = clashing_styles(content, other);
        for source in other.elements() {
            let mut section = Xml::of(source);
            if matches!(source.name(), "automatic-styles" | "master-styles") && !renamed.is_empty() {
                rename_styles(&mut section, &renamed);
            }
            match root.child_mut(source.name()) {
                Some(shared) => {
                    let has = |name| content.child(source.name()).elements().any(|own| own.text_of("name") == name);
                    for child in section.elements_mut() {
                        if source.name() != "font-face-decls" || !has(child.source().text_of("name")) {
                            shared.push(child.clone());
                        }
                    }
                }
                None => root.insert_ordered(section, DOCUMENT_ORDER),
            }
        }
    }
    root.visit(&mut |xml| {
        let Some(href) = xml.get("xlink:href").map(|href| href.trim_start_matches("./").trim_end_matches('/')) else {
            return;
        };
        let (path, inner) = (format!("{folder}{href}"), format!("{folder}{href}/"));
        let is_object = xml.name() == "object" && !href.is_empty() && package.contains(&format!("{inner}content.xml"));
        if !is_object && (href.is_empty() || !package.contains(&path)) {
            return;
        }
        let embedded = if is_object && inner.matches('/').count() <= DEEPEST {
            flatten_folder(package, &inner, losses).map(|part| xml.push_part(&part)).ok()
        } else if HOLDERS.contains(&xml.name()) {
            package.media(&path).map(|media| xml.insert_ordered(files::inline(&media.bytes), files::HOLDER_ORDER)).ok()
        } else {
            None
        };
        match embedded {
            Some(()) => files::unlink(xml),
            None => losses.push(Warning::dropped("embedded-file", format!("a flat file cannot hold {path:?}"))),
        }
    });
    Ok(root.to_part())
}

/// Each part names its automatic styles for itself. Gives new names to those of `other` that the content has too.
fn clashing_styles<'x>(content: Element<'x>, other: Element<'x>) -> BTreeMap<&'x str, String> {
    let names = |root: Element<'x>| root.child("automatic-styles").elements().filter_map(|style| style.text_of("name"));
    let (taken, own): (BTreeSet<_>, BTreeSet<_>) = (names(content).collect(), names(other).collect());
    let renamed = |name: &&'x str| {
        let mut candidates = (1..).map(|count| format!("M{count}-{name}"));
        (*name, candidates.find(|new| !taken.contains(&**new) && !own.contains(&**new)).unwrap_or_default())
    };
    own.intersection(&taken).map(renamed).collect()
}

fn rename_styles(section: &mut Xml, renamed: &BTreeMap<&str, String>) {
    section.visit(&mut |xml| {
        let is_style = xml.source().and_then(|source| source.parent_element()).name() == "automatic-styles";
        for (attribute, value) in xml.attributes() {
            let endings = ["style-name", "style-override", ":page-layout-name"];
            let is_reference =
                endings.iter().any(|ending| attribute.ends_with(ending)) && attribute != "style:parent-style-name";
            if let Some(name) = renamed.get(&*value).filter(|_| is_reference || (is_style && attribute == "style:name"))
            {
                xml.set(&attribute, name);
            }
        }
    });
}

pub fn pack(bytes: &[u8], limits: Limits) -> Result<Vec<u8>, WriteError> {
    let part = XmlPart { name: "document".into(), index: 0, text: xml::decode(bytes) };
    let document = part.parse(&limits)?;
    let root = document.root_element();
    let mut files = Files::blank(root.text_of("mimetype").unwrap_or(MEDIA_TYPE), root.text_of("version"));
    pack_folder(root, "", &mut files);
    files.finish(&limits)
}

fn pack_folder(source: Element, folder: &str, files: &mut Files) {
    let mut root = Xml::of(source);
    root.remove("office:mimetype");
    let mut stored = BTreeMap::new();
    root.visit(&mut |xml| {
        let child = xml.source().elements().find(|child| matches!(child.name(), "binary-data" | "document" | "math"));
        let Some(child) = child.filter(|child| child.name() == "binary-data" || xml.name() == "object") else { return };
        let path = if child.name() == "binary-data" {
            let encoded: String = child.text().unwrap_or_default().split_ascii_whitespace().collect();
            let Ok(bytes) = base64::prelude::BASE64_STANDARD.decode(&encoded) else { return };
            let is_object = xml.name() == "object-ole";
            let store = || {
                let (extension, media_type) = picture_kind(&bytes);
                let path = match is_object {
                    true => files.unused_name(&format!("{folder}Object ")),
                    false => format!("{}.{extension}", files.unused_name(&format!("{folder}Pictures/image"))),
                };
                files.put(&path, if is_object { "application/vnd.sun.star.oleobject" } else { media_type }, bytes);
                path
            };
            stored.entry(encoded).or_insert_with(store).clone()
        } else {
            let path = files.unused_name(&format!("{folder}Object "));
            files.put_folder(&path, child.text_of("mimetype").unwrap_or(FORMULA_TYPE));
            match child.name() {
                "math" => files.put(&format!("{path}/content.xml"), "text/xml", Xml::of(child).to_part()),
                _ => pack_folder(child, &format!("{path}/"), files),
            }
            path
        };
        xml.retain(|other| other.source() != Some(child));
        let href = format!("{}{}", if xml.name().starts_with("object") { "./" } else { "" }, &path[folder.len()..]);
        *xml = match xml.name() {
            "font-face-uri" => xml.clone().with("xlink:href", href).with("xlink:type", "simple"),
            _ => files::link_to(xml.clone(), &href),
        };
    });

    // The one list of automatic styles is shared out between the slides and the master pages.
    let automatic = root.child("automatic-styles");
    let used_by = |section: &str| {
        let direct = References::of(&root.child(section)).names;
        let mut styles = automatic.clone();
        styles.iter_mut().for_each(|styles| {
            styles.retain(|style| style.get("style:name").is_some_and(|name| direct.contains(name)))
        });
        &direct | &References::of(&styles).names
    };
    let (of_slides, of_masters) = (used_by("body"), used_by("master-styles"));
    let parts: [(&str, &[&str]); 4] = [
        ("content", &["scripts", "font-face-decls", "automatic-styles", "body"]),
        ("styles", &["font-face-decls", "styles", "automatic-styles", "master-styles"]),
        ("meta", &["meta"]),
        ("settings", &["settings"]),
    ];
    for (name, sections) in
        parts.into_iter().filter(|(_, sections)| sections.iter().any(|own| source.child(own).is_some()))
    {
        let mut part = root.clone();
        part.rename(&format!("office:document-{name}"));
        part.retain(|section| sections.contains(&section.name()));
        if let Some(styles) = part.child_mut("automatic-styles") {
            styles.retain(|style| {
                let own = style.get("style:name").unwrap_or_default();
                let is_for_masters = of_masters.contains(own) || style.name() == "page-layout";
                if name == "styles" { is_for_masters } else { of_slides.contains(own) || !is_for_masters }
            });
        }
        files.put(&format!("{folder}{name}.xml"), "text/xml", part.to_part());
    }
}
