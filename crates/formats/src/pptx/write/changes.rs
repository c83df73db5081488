//! What a save does to the package: parts, their relationships and content types, and parts that nothing leads to.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;

use crate::ReadError;
use crate::package::{Package, lookup_key};
use crate::pptx::presentation::main_part;
use crate::pptx::relationships::{self, Relationship, Relationships};
use crate::write::{Rewrite, WriteError, Xml};
use crate::xml::{Walk, XmlPart};

pub const TYPES_NAME: &str = "[Content_Types].xml";

#[derive(Default)]
pub struct Changes {
    pub parts: BTreeMap<String, (Arc<[u8]>, ContentType)>,
    /// All of a part's relationships, if any has changed.
    pub relationships: BTreeMap<String, Relationships>,
    /// Whether a relationship was removed, so that some part may no longer be used.
    pub has_unlinked: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ContentType {
    /// That of a part that is there already.
    Like(String),
    /// What follows `application/vnd.openxmlformats-` and comes before `+xml`.
    Office(&'static str),
    /// Holds for every part with the same ending.
    OfExtension(&'static str),
    /// Another one for a part that is there already.
    Changed(&'static str),
}

/// The relationships of every part of a package, by the [`lookup_key`] of the part. The package's own are under "".
pub struct Graph(pub BTreeMap<String, Relationships>);

impl Graph {
    /// What damaged relationships lead to is unknown, so they fail the whole.
    pub fn read(package: &Package) -> Result<Self, ReadError> {
        let parts: Vec<_> = package.names().filter_map(relationships::owner).collect();
        let read = |part: String| Relationships::read(package, &part).map(|links| (part, links));
        parts.into_par_iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    fn reachable(&self) -> BTreeSet<String> {
        // The reader finds the main part even if no relationship leads to it.
        let main = lookup_key(main_part(self.0.get("").unwrap_or(&Relationships::default())));
        let (mut found, mut pending) = (BTreeSet::from([main.clone()]), vec![String::new(), main]);
        while let Some(part) = pending.pop() {
            let targets = self.0.get(&part).into_iter().flat_map(Relationships::parts).map(lookup_key);
            pending.extend(targets.filter(|target| found.insert(target.clone())));
        }
        found
    }
}

impl Changes {
    pub fn put(&mut self, name: &str, bytes: impl Into<Arc<[u8]>>, content_type: ContentType) {
        self.parts.insert(name.into(), (bytes.into(), content_type));
    }

    pub fn absorb(&mut self, other: Self) {
        self.parts.extend(other.parts);
        self.relationships.extend(other.relationships);
        self.has_unlinked |= other.has_unlinked;
    }

    /// The parts that these changes leave with nothing to lead to them. Those that were so before are not counted.
    pub fn unused(&self, mut graph: Graph) -> BTreeSet<String> {
        let mut before = graph.reachable();
        before.extend(self.parts.keys().map(|name| lookup_key(name)));
        graph.0.extend(self.relationships.iter().map(|(part, links)| (lookup_key(part), links.clone())));
        &before - &graph.reachable()
    }

    /// The bytes of `package`, or of an empty one, with these changes and without the `unused` parts.
    pub fn apply(self, package: Option<&Package>, unused: &BTreeSet<String>) -> Result<Vec<u8>, WriteError> {
        let mut rewrite = package.map_or_else(Rewrite::blank, Rewrite::of);
        let is_added = |name: &str| !rewrite.contains(name) && !unused.contains(&lookup_key(name));
        let types = self.parts.iter().map(|(name, (_, kind))| (name.as_str(), kind));
        let added: Vec<_> =
            types.filter(|(name, kind)| is_added(name) || matches!(kind, ContentType::Changed(_))).collect();
        if !added.is_empty() || !unused.is_empty() {
            let types = edit(package, TYPES_NAME, "ct:Types", |list| declare_types(list, &added, unused))?;
            rewrite.put(TYPES_NAME, types);
        }
        for (name, (bytes, _)) in &self.parts {
            rewrite.put(name, bytes.clone());
        }
        for (part, links) in &self.relationships {
            let name = relationships::name_for(part);
            rewrite.put(&name, edit(package, &name, "rel:Relationships", |list| list_links(list, part, links))?);
        }
        for part in unused {
            rewrite.remove(part);
            rewrite.remove(&relationships::name_for(part));
        }
        rewrite.finish()
    }
}

/// Edits one of the package's own lists, which starts as an empty `root` if it is not there.
fn edit(
    package: Option<&Package>,
    name: &str,
    root: &str,
    change: impl FnOnce(&mut Xml),
) -> Result<Vec<u8>, ReadError> {
    let package = package.filter(|package| package.contains(name));
    let source: Option<XmlPart> = package.map(|package| package.xml(name)).transpose()?;
    let document = source.as_ref().zip(package).map(|(source, package)| source.parse(&package.limits)).transpose()?;
    let mut list = document.as_ref().map_or_else(|| Xml::new(root), |document| Xml::of(document.root_element()));
    change(&mut list);
    Ok(list.to_part())
}

fn declare_types(list: &mut Xml, added: &[(&str, &ContentType)], unused: &BTreeSet<String>) {
    let source = list.source();
    let overrides: BTreeMap<String, &str> = (source.all("Override"))
        .filter_map(|entry| Some((lookup_key(entry.text_of("PartName")?), entry.text_of("ContentType")?)))
        .collect();
    let mut extensions: BTreeSet<String> =
        source.all("Default").filter_map(|entry| Some(entry.text_of("Extension")?.to_lowercase())).collect();
    let replaced: BTreeSet<String> = added.iter().map(|(name, _)| lookup_key(name)).collect();
    list.retain(|entry| {
        entry.get("PartName").map(lookup_key).is_none_or(|part| !unused.contains(&part) && !replaced.contains(&part))
    });
    let usual = [
        (".rels", &ContentType::OfExtension("application/vnd.openxmlformats-package.relationships+xml")),
        (".xml", &ContentType::OfExtension("application/xml")),
    ];
    for (name, content_type) in usual.iter().chain(added) {
        let content_type = match content_type {
            ContentType::Like(other) => overrides.get(&lookup_key(other)).map(|kind| (*kind).to_owned()),
            ContentType::Office(kind) => Some(format!("application/vnd.openxmlformats-{kind}+xml")),
            ContentType::Changed(kind) => Some((*kind).to_owned()),
            ContentType::OfExtension(kind) => {
                let extension = name.rsplit('.').next().unwrap_or_default();
                if extensions.insert(extension.into()) {
                    let entry = Xml::new("ct:Default").with("Extension", extension).with("ContentType", kind);
                    list.insert_ordered(entry, &["Default", "Override"]);
                }
                None
            }
        };
        if let Some(content_type) = content_type {
            list.push(Xml::new("ct:Override").with("PartName", format!("/{name}")).with("ContentType", content_type));
        }
    }
}

fn list_links(list: &mut Xml, part: &str, links: &Relationships) {
    let mut listed = BTreeSet::new();
    list.retain(|entry| {
        let Some((id, link)) = entry.source().and_then(|entry| Relationship::read(part, entry)) else { return true };
        links.by_id(&id) == Some(&link) && listed.insert(id)
    });
    for (id, link) in links.iter().filter(|(id, _)| !listed.contains(*id)) {
        let target = link.part().map_or_else(|| link.target.clone(), |target| relationships::relative(part, target));
        let entry = Xml::new("rel:Relationship").with("Id", id).with("Type", &link.uri).with("Target", target);
        list.push(entry.with_optional("TargetMode", link.external.then_some("External")));
    }
}
