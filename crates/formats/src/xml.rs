//! Parsing XML parts within the limits, and walking them by local name.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use kinedeck_model::{Limit, Limits, Origin};
use roxmltree::{Document, ParsingOptions};

use crate::ReadError;

pub type Element<'a> = roxmltree::Node<'a, 'a>;

/// UTF-8, or UTF-16 with a byte order mark: all that the formats allow.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// An element as a document of its own, with local names only.
pub fn standalone(element: Element) -> String {
    if element.is_text() {
        return escape(element.text().unwrap_or_default());
    }
    let attributes: BTreeMap<_, _> = element.attributes().rev().map(|own| (own.name(), own.value())).collect();
    let attributes: String = attributes.iter().map(|(name, value)| format!(r#" {name}="{}""#, escape(value))).collect();
    let content: String =
        element.children().filter(|node| node.is_text() || node.is_element()).map(standalone).collect();
    format!("<{0}{attributes}>{content}</{0}>", element.name())
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Bytes. However it is written, a part this small is parsed quickly.
const SMALL_PART: usize = 64 << 10;

/// What the attributes may cost the parser, in nodes; it counts only the other kinds itself.
///
/// It compares each attribute with the others of its element, and copies all prefixes wherever one is declared.
fn attribute_cost(text: &str) -> u64 {
    let (mut in_tag, mut cost) = (0, 0);
    for byte in text.bytes() {
        let is_sign = u64::from(byte == b'=');
        in_tag = if byte == b'<' { 0 } else { in_tag + is_sign };
        cost += is_sign * (1 + in_tag / 256);
    }
    let declared: Vec<_> = text.split("xmlns").skip(1).filter_map(|rest| Some(rest.split_once('=')?.0)).collect();
    cost + (declared.len() * BTreeSet::from_iter(&declared).len() / 32) as u64
}

pub struct XmlPart {
    pub name: String,
    /// For [`Origin::part`].
    pub index: u32,
    pub text: String,
}

self_cell::self_cell! {
    /// A part together with its tree.
    pub struct Parsed {
        owner: XmlPart,
        #[covariant]
        dependent: Document,
    }
}

impl XmlPart {
    /// The depth of the result is within `limits.nesting`, so readers may recurse over it.
    pub fn parse(&self, limits: &Limits) -> Result<Document<'_>, ReadError> {
        let past = |limit| ReadError::from(limits.refusal(limit, format!("the part {:?}", self.name)));
        let damaged = |cause: String| ReadError::DamagedPart { part: self.name.clone(), cause };
        // Old OpenOffice files carry a bare DOCTYPE. Entities are another matter: no application writes them.
        if self.text.contains("<!ENTITY") {
            return Err(damaged("it declares XML entities".into()));
        }
        if self.text.len() > SMALL_PART && attribute_cost(&self.text) > limits.nodes {
            return Err(past(Limit::NODES));
        }
        let nodes_limit = limits.nodes.try_into().unwrap_or(u32::MAX);
        let options = ParsingOptions { allow_dtd: true, nodes_limit, ..ParsingOptions::default() };
        let document = Document::parse_with_options(&self.text, options).map_err(|error| match error {
            roxmltree::Error::NodesLimitReached => past(Limit::NODES),
            other => damaged(other.to_string()),
        })?;
        let mut open_until = Vec::new();
        for element in document.descendants().filter(Element::is_element) {
            let range = element.range();
            while open_until.pop_if(|end| *end <= range.start).is_some() {}
            open_until.push(range.end);
            if open_until.len() > limits.nesting as usize {
                return Err(past(Limit::NESTING));
            }
        }
        Ok(document)
    }

    pub fn origin(&self, element: Element) -> Origin {
        let range = element.range();
        Origin { part: self.index, start: range.start as u32, end: range.end as u32 }
    }
}

/// Lookups that ignore namespaces, which differ between the strict, transitional and extended dialects.
pub trait Walk<'a>: Copy {
    fn name(self) -> &'a str;
    fn elements(self) -> impl Iterator<Item = Element<'a>>;
    /// The first attribute with this local name.
    fn text_of(self, attribute: &str) -> Option<&'a str>;

    fn child(self, name: &str) -> Option<Element<'a>> {
        self.elements().find(|child| child.name() == name)
    }

    fn all(self, name: &str) -> impl Iterator<Item = Element<'a>> {
        self.elements().filter(move |child| child.name() == name)
    }

    fn value<T: FromStr>(self, attribute: &str) -> Option<T> {
        self.text_of(attribute)?.trim().parse().ok()
    }

    /// Never infinite or NaN.
    fn number(self, attribute: &str) -> Option<f64> {
        self.value::<f64>(attribute).filter(|number| number.is_finite())
    }

    fn flag(self, attribute: &str) -> Option<bool> {
        match self.text_of(attribute)?.trim() {
            "1" | "true" | "on" => Some(true),
            "0" | "false" | "off" => Some(false),
            _ => None,
        }
    }
}

impl<'a> Walk<'a> for Element<'a> {
    fn name(self) -> &'a str {
        self.tag_name().name()
    }

    fn elements(self) -> impl Iterator<Item = Element<'a>> {
        self.children().filter(Element::is_element)
    }

    fn text_of(self, attribute: &str) -> Option<&'a str> {
        self.attributes().find(|candidate| candidate.name() == attribute).map(|found| found.value())
    }
}

/// A missing element has no children and no attributes, so lookups chain.
impl<'a> Walk<'a> for Option<Element<'a>> {
    fn name(self) -> &'a str {
        self.map_or("", Walk::name)
    }

    fn elements(self) -> impl Iterator<Item = Element<'a>> {
        self.into_iter().flat_map(Walk::elements)
    }

    fn text_of(self, attribute: &str) -> Option<&'a str> {
        self?.text_of(attribute)
    }
}
