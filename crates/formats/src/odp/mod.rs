//! OpenDocument presentations, packaged and flat.
//!
//! Opening parses the XML ([`source`]) and indexes its definitions ([`sheet`]). A slide is read from there on first
//! use, by a [`page::PageReader`]. Where the standard and Impress differ, Impress is followed.

mod action;
mod behavior;
mod chart;
mod custom_shape;
mod document;
mod drawing;
mod extrusion;
mod fill;
mod fontwork;
mod frame;
mod layouts;
mod line;
mod list;
mod object;
mod page;
mod placement;
mod recording;
mod shape;
mod sheet;
mod shows;
mod source;
mod style;
mod table;
mod table_design;
mod text;
mod text_style;
mod timing;
mod transition;
mod values;
pub mod write;

use std::sync::Arc;

use kinedeck_model::{Deck, Limits};
use source::Source;

use crate::package::Package;
use crate::xml::{self, XmlPart};
use crate::{LinkedFiles, ReadError};

pub fn read(package: Arc<Package>) -> Result<Deck, ReadError> {
    open(&package)
        .and_then(document::read)
        .map_err(|error| if is_encrypted(&package) { ReadError::Encrypted } else { error })
}

pub fn read_flat(text: String, limits: Limits, links: Arc<LinkedFiles>) -> Result<Deck, ReadError> {
    // Any XML or HTML comes this way, and is better called what it is than a damaged deck.
    if !text.contains("urn:oasis:names:tc:opendocument") {
        return Err(ReadError::Unrecognised);
    }
    let mut source = open_flat(text, limits)?;
    source.links = links;
    document::read(source)
}

fn open_flat(text: String, limits: Limits) -> Result<Source, ReadError> {
    Source::new(vec![XmlPart { name: "document".into(), index: 0, text }], None, limits)
}

fn open(package: &Arc<Package>) -> Result<Source, ReadError> {
    let mut parts = vec![package.xml("content.xml")?];
    if package.contains("styles.xml") {
        parts.push(package.xml("styles.xml")?);
    }
    Source::new(parts, Some(package.clone()), package.limits)
}

/// Parts are encrypted one by one, and only the manifest says so.
fn is_encrypted(package: &Package) -> bool {
    package.bytes("META-INF/manifest.xml").is_ok_and(|manifest| xml::decode(&manifest).contains("encryption-data"))
}
