//! The text that kinedeck keeps in an `extLst`, where PowerPoint carries it through a save without reading it.

use std::sync::Arc;

use super::escape;
use crate::write::Xml;
use crate::write::namespaces::EXTENSION;
use crate::xml::{Element, Walk};

/// The `uri` of our `p:ext`.
pub const URI: &str = "{8C4D2B6E-5F1A-4D37-9B80-6E3A1C7F94D2}";

/// Of a slide, or of a shape's `p:nvPr`.
pub fn read(parent: Option<Element>) -> Option<Arc<str>> {
    let mut found = parent.child("extLst").elements().flat_map(Walk::elements);
    let own = found.find(|element| element.tag_name().namespace() == Some(EXTENSION))?;
    Some(escape::decode(own.text().unwrap_or_default()).into())
}

pub fn write(text: &str) -> Xml<'static> {
    Xml::new("kinedeck:extension").with_text(&escape::encode(text))
}
