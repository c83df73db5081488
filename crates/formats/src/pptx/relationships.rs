//! The links from one part to others, and to addresses outside the package.

use std::collections::BTreeMap;

use crate::ReadError;
use crate::package::Package;
use crate::xml::{Element, Walk};

pub struct Relationship {
    /// The last segment of the type, such as `slideLayout`, which both dialects share.
    pub kind: String,
    /// A part's name from the root of the package; if `external`, an address as written.
    pub target: String,
    pub external: bool,
}

#[derive(Default)]
pub struct Relationships(BTreeMap<String, Relationship>);

impl Relationships {
    /// Those of `part`, or of the package itself if that is empty.
    pub fn read(package: &Package, part: &str) -> Result<Self, ReadError> {
        let (folder, file) = part.rsplit_once('/').unwrap_or(("", part));
        let name = resolve(folder, &format!("_rels/{file}.rels"));
        if !package.contains(&name) {
            return Ok(Self::default());
        }
        let xml = package.xml(&name)?;
        let document = xml.parse(&package.limits)?;
        let entries = document.root_element().elements().filter_map(|entry| {
            let (target, external) = (entry.text_of("Target")?, entry.text_of("TargetMode") == Some("External"));
            let kind = entry.text_of("Type")?.rsplit('/').next()?.to_owned();
            let target = if external { target.to_owned() } else { resolve(folder, target) };
            Some((entry.text_of("Id")?.to_owned(), Relationship { kind, target, external }))
        });
        Ok(Self(entries.collect()))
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
        self.0.values().filter(|relationship| relationship.kind == kind).find_map(Relationship::part)
    }
}

impl Relationship {
    pub fn part(&self) -> Option<&str> {
        (!self.external).then_some(&self.target)
    }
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
