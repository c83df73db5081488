//! The `xml:id`s by which effects and connectors name shapes, paragraphs and each other.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use kinedeck_model::ShapeId;
use kinedeck_model::timing::NodeId;

use crate::write::Xml;
use crate::xml::Element;

const ID_ATTRIBUTES: [&str; 5] = ["xml:id", "draw:id", "text:id", "anim:id", "presentation:id"];
/// Their values are ids, lists of ids, or conditions such as `id3.click+1s`.
const REFERENCES: [&str; 10] = [
    "smil:targetElement",
    "smil:begin",
    "smil:end",
    "smil:endsync",
    "presentation:master-element",
    "draw:start-shape",
    "draw:end-shape",
    "draw:nav-order",
    "draw:caption-id",
    "text:continue-list",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Named {
    Shape(ShapeId),
    Paragraph(ShapeId, u32),
    Node(NodeId),
}

pub struct Names {
    last_number: u64,
    /// What the page in hand refers to, and the names of those that have one so far.
    pub wanted: BTreeSet<Named>,
    given: BTreeMap<Named, String>,
}

pub fn id_of<'x>(xml: &'x Xml) -> Option<&'x str> {
    ID_ATTRIBUTES.iter().find_map(|attribute| xml.get(attribute))
}

/// Removes an element's own id.
pub fn forget(xml: &mut Xml) {
    id_attributes(xml).iter().for_each(|attribute| xml.remove(attribute));
}

/// The `draw:id` of a glue point is only its number within its shape.
fn id_attributes(xml: &Xml) -> &'static [&'static str] {
    if xml.name() == "glue-point" { &[] } else { &ID_ATTRIBUTES }
}

impl Names {
    /// New ids are numbered on from the highest in `content`.
    pub fn new(content: Element) -> Self {
        let ids = content.descendants().flat_map(|element| element.attributes()).filter(|own| own.name() == "id");
        let numbers = ids.filter_map(|id| id.value().strip_prefix("id")?.parse::<u32>().ok());
        Self { last_number: numbers.max().unwrap_or(0).into(), wanted: BTreeSet::new(), given: BTreeMap::new() }
    }

    pub fn start_page(&mut self) {
        self.wanted.clear();
        self.given.clear();
    }

    pub fn fresh(&mut self) -> String {
        self.last_number += 1;
        format!("id{}", self.last_number)
    }

    pub fn get(&self, named: Named) -> Option<&str> {
        self.given.get(&named).map(String::as_str)
    }

    /// Settles a name before its element is written: the one that it has, or else a new one.
    pub fn reserve(&mut self, named: Named, old: Option<&str>) {
        let name = old.map_or_else(|| self.fresh(), str::to_owned);
        self.given.insert(named, name);
    }

    /// Puts a reserved name on its element. `older` is the attribute that OpenDocument 1.1 had for it.
    pub fn label(&self, named: Named, xml: &mut Xml, older: &str) {
        if let Some(name) = self.get(named).filter(|name| id_of(xml) != Some(name)) {
            xml.set("xml:id", name);
            xml.set(older, name);
        }
    }

    pub fn name_paragraph(&mut self, shape: ShapeId, index: u32, xml: &mut Xml) {
        let named = Named::Paragraph(shape, index);
        if self.wanted.contains(&named) {
            self.reserve(named, id_of(xml));
            self.label(named, xml, "text:id");
        }
    }

    /// Gives everything in a duplicated page a new id, and keeps its references in step.
    pub fn renew(&mut self, page: &mut Xml) {
        let mut renamed = HashMap::new();
        page.visit(&mut |xml| {
            for attribute in id_attributes(xml) {
                if let Some(old) = xml.get(attribute) {
                    let new = renamed.entry(old.to_owned()).or_insert_with(|| self.fresh());
                    xml.set(attribute, new);
                }
            }
        });
        let rename = |word: &str| {
            let (id, rest) = word.split_at(word.find(['.', ';', ' ']).unwrap_or(word.len()));
            renamed
                .get(word)
                .cloned()
                .unwrap_or_else(|| format!("{}{rest}", renamed.get(id).map_or(id, String::as_str)))
        };
        page.visit(&mut |xml| {
            for attribute in REFERENCES {
                let value =
                    xml.get(attribute).map(|value| value.split_inclusive([';', ' ']).map(rename).collect::<String>());
                xml.set_optional(attribute, value);
            }
        });
    }
}

/// Removes what names an element that has left the page, apart from what the timing tree's writer settles.
pub fn drop_dangling(page: &mut Xml) {
    let mut ids = BTreeSet::new();
    page.each_attribute(&mut |name, value| ids.extend((name == "id").then(|| value.to_owned())));
    page.visit(&mut |xml| {
        for attribute in ["presentation:master-element", "draw:nav-order", "draw:caption-id", "text:continue-list"] {
            if xml.get(attribute).is_some_and(|value| value.split_whitespace().any(|id| !ids.contains(id))) {
                xml.remove(attribute);
            }
        }
    });
}
