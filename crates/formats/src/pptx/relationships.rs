//! The links from one part to others, and to addresses outside the package.

use std::collections::BTreeMap;

use crate::ReadError;
use crate::package::Package;
use crate::xml::{Element, Walk};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relationship {
    /// Its type.
    pub uri: String,
    /// A part's name from the root of the package; if `external`, an address as written.
    pub target: String,
    pub external: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Relationships(pub BTreeMap<String, Relationship>);

impl Relationships {
    /// Those of `part`, or of the package itself if that is empty.
    pub fn read(package: &Package, part: &str) -> Result<Self, ReadError> {
        let name = name_for(part);
        if !package.contains(&name) {
            return Ok(Self::default());
        }
        let xml = package.xml(&name)?;
        let document = xml.parse(&package.limits)?;
        Ok(Self(document.root_element().elements().filter_map(|entry| Relationship::read(part, entry)).collect()))
    }

    pub fn by_id(&self, id: &str) -> Option<&Relationship> {
        self.0.get(id)
    }

    /// The one that an attribute such as `r:id` or `r:embed` names.
    pub fn named_by(&self, element: Element, attribute: &str) -> Option<&Relationship> {
        let mut attributes = element.attributes();
        self.by_id(attributes.find(|found| found.name() == attribute && found.namespace().is_some())?.value())
    }

    /// The name of the part that such an attribute leads to.
    pub fn part_named_by(&self, element: Element, attribute: &str) -> Option<&str> {
        self.named_by(element, attribute)?.part()
    }

    /// The name of a related part of this kind.
    pub fn part(&self, kind: &str) -> Option<&str> {
        self.0.values().filter(|relationship| relationship.kind() == kind).find_map(Relationship::part)
    }

    /// The names of all related parts.
    pub fn parts(&self) -> impl Iterator<Item = &str> {
        self.0.values().filter_map(Relationship::part)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Relationship)> {
        self.0.iter().map(|(id, relationship)| (id.as_str(), relationship))
    }

    /// Gives its id.
    pub fn add(&mut self, relationship: Relationship) -> String {
        let mut ids = (self.0.len() + 1..).map(|number| format!("rId{number}"));
        let id = ids.find(|id| !self.0.contains_key(id)).unwrap_or_default();
        self.0.insert(id.clone(), relationship);
        id
    }
}

impl Relationship {
    /// One of the entries for `part`, and its id.
    pub fn read(part: &str, entry: Element) -> Option<(String, Self)> {
        let (target, external) = (entry.text_of("Target")?, entry.text_of("TargetMode") == Some("External"));
        let target = if external { target.to_owned() } else { resolve(split(part).0, target) };
        Some((entry.text_of("Id")?.into(), Self { uri: entry.text_of("Type")?.into(), target, external }))
    }

    /// The last segment of the type, such as `slideLayout`, which both dialects share.
    pub fn kind(&self) -> &str {
        split(&self.uri).1
    }

    pub fn part(&self) -> Option<&str> {
        (!self.external).then_some(&self.target)
    }
}

/// The name of the entry that holds a part's relationships.
pub fn name_for(part: &str) -> String {
    let (folder, file) = split(part);
    resolve(folder, &format!("_rels/{file}.rels"))
}

/// The part whose relationships an entry holds, if it holds any.
pub fn owner(entry: &str) -> Option<String> {
    let (folder, file) = split(entry.strip_suffix(".rels")?);
    Some(resolve(folder.strip_suffix("_rels")?, file))
}

/// How `part` names `target`.
pub fn relative(part: &str, target: &str) -> String {
    let folders: Vec<_> = split(part).0.split_terminator('/').collect();
    let shared = folders.iter().zip(split(target).0.split('/')).take_while(|(own, other)| *own == other).count();
    "../".repeat(folders.len() - shared) + target.splitn(shared + 1, '/').last().unwrap_or_default()
}

/// Into the folder and the file.
fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('/').unwrap_or(("", name))
}

fn resolve(folder: &str, target: &str) -> String {
    let base = if target.starts_with(['/', '\\']) { "" } else { folder };
    let mut segments = Vec::new();
    for segment in base.split('/').chain(target.split(['/', '\\'])) {
        match segment {
            "" | "." => {}
            ".." => drop(segments.pop()),
            _ => segments.push(segment),
        }
    }
    segments.join("/")
}
