//! Decks, shows and templates, with and without macros, which differ only in a content type.

use super::changes::{Changes, ContentType, Graph};
use crate::package::{Package, lookup_key};
use crate::pptx::presentation::main_part;
use crate::pptx::relationships::Relationships;
use crate::write::WriteError;
use crate::xml::Walk;

const TYPES: [(&str, &str); 6] = [
    ("pptx", "application/vnd.openxmlformats-officedocument.presentationml.presentation.main+xml"),
    ("ppsx", "application/vnd.openxmlformats-officedocument.presentationml.slideshow.main+xml"),
    ("potx", "application/vnd.openxmlformats-officedocument.presentationml.template.main+xml"),
    ("pptm", "application/vnd.ms-powerpoint.presentation.macroEnabled.main+xml"),
    ("ppsm", "application/vnd.ms-powerpoint.slideshow.macroEnabled.main+xml"),
    ("potm", "application/vnd.ms-powerpoint.template.macroEnabled.main+xml"),
];

/// The package as a file with this ending has to be; `None` if it is so already, or the ending is not one of these.
pub fn retype(package: &Package, ending: &str) -> Result<Option<Vec<u8>>, WriteError> {
    let Some((ending, wanted)) = TYPES.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(ending)) else {
        return Ok(None);
    };
    let main = main_part(&Relationships::read(package, "")?).to_owned();
    let types = package.xml(super::changes::TYPES_NAME)?;
    let is_main = |name: &str| lookup_key(name) == lookup_key(&main);
    let document = types.parse(&package.limits)?;
    let entry = document.root_element().elements().find(|entry| entry.text_of("PartName").is_some_and(is_main));
    if entry.text_of("ContentType") == Some(wanted) {
        return Ok(None);
    }
    let (mut changes, mut links) = (Changes::default(), Relationships::read(package, &main)?);
    changes.put(&main, package.bytes(&main)?, ContentType::Changed(wanted));
    links.0.retain(|_, link| ending.ends_with('m') || link.kind() != "vbaProject");
    changes.relationships.insert(main, links);
    let unused = changes.unused(Graph::read(package)?);
    changes.apply(Some(package), &unused).map(Some)
}
