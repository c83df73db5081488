//! Reads ODP, flat ODP and PPTX into the model, and saves changes back.
//!
//! - The format is chosen by content, never by name.
//! - Only the given bytes are read: no link, entity or path in them is ever followed. A caller may offer
//!   [`LinkedFiles`] to stand in for links.
//! - Once a deck opens, a problem costs a shape or a slide and leaves a warning. A slide that is past a limit
//!   carries a refusal instead.

mod census;
mod chart;
mod compare;
mod error;
mod linked;
mod odp;
mod outline;
mod package;
mod pptx;
mod transition;
mod write;
mod xml;

use std::sync::{Arc, OnceLock};

pub use compare::{Difference, differences};
pub use error::ReadError;
use kinedeck_model::{Deck, Limit, Limits};
pub use linked::LinkedFiles;
use package::Package;
pub use write::presets::{as_impress, as_powerpoint};
pub use write::{Lost, WriteError, retype, write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Odp,
    FlatOdp,
    Pptx,
}

const ZIP_SIGNATURE: &[u8] = b"PK";
const COMPOUND_FILE_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

/// Opens a deck. Its slides are read on first use.
pub fn read(bytes: Arc<[u8]>, limits: Limits) -> Result<(Deck, Format), ReadError> {
    read_linked(bytes, limits, Arc::default())
}

/// The same, with the pictures and recordings that it links to.
pub fn read_linked(bytes: Arc<[u8]>, limits: Limits, links: Arc<LinkedFiles>) -> Result<(Deck, Format), ReadError> {
    limits.check(Limit::INFLATED_BYTES, bytes.len() as u64, "the file")?;
    let (deck, format) = read_by_content(bytes, limits, links)?;
    limits.check(Limit::SLIDES, deck.slides.len() as u64, "the deck")?;
    Ok((deck, format))
}

fn read_by_content(bytes: Arc<[u8]>, limits: Limits, links: Arc<LinkedFiles>) -> Result<(Deck, Format), ReadError> {
    if bytes.is_empty() {
        return Err(ReadError::Empty);
    }
    if bytes.starts_with(COMPOUND_FILE_SIGNATURE) {
        return Err(compound_file_error(&bytes));
    }
    if bytes.starts_with(b"%PDF") {
        return Err(ReadError::Foreign("a PDF"));
    }
    if !bytes.starts_with(ZIP_SIGNATURE) {
        limits.check(Limit::XML_BYTES, bytes.len() as u64, "the file")?;
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
        if !text.trim_start().starts_with('<') {
            return Err(ReadError::Unrecognised);
        }
        let deck = odp::read_flat(text.into_owned(), limits, links)?;
        return if is_garbled { Err(ReadError::LegacyEncoding) } else { Ok((deck, Format::FlatOdp)) };
    }
    let package = Arc::new(Package::open(bytes, limits)?.with_links(links));
    if package.contains("_rels/.rels") || package.contains("ppt/presentation.xml") {
        Ok((pptx::read(package)?, Format::Pptx))
    } else if package.contains("content.xml") || package.contains("encrypted-package") {
        Ok((odp::read(package)?, Format::Odp))
    } else if package.names().any(|name| name.ends_with(".iwa") || name.ends_with(".apxl") || name == "index.zip") {
        Err(ReadError::Keynote)
    } else {
        Err(ReadError::Unrecognised)
    }
}

/// The PPTX that new decks start from: one blank slide of 960 x 540 pt, with the usual layouts.
pub fn blank() -> Arc<[u8]> {
    let pack = || pptx::blank::parts().apply(None, &Default::default()).expect("our own parts can be packed").into();
    static BYTES: OnceLock<Arc<[u8]>> = OnceLock::new();
    BYTES.get_or_init(pack).clone()
}

/// Old binary Office files and encrypted new ones share a container, whose directory names its streams in UTF-16.
fn compound_file_error(bytes: &[u8]) -> ReadError {
    let has_stream = |name: &str| {
        let wide: Vec<u8> = name.encode_utf16().flat_map(u16::to_le_bytes).collect();
        bytes.windows(wide.len()).any(|window| window == wide)
    };
    if has_stream("EncryptedPackage") {
        ReadError::Encrypted
    } else if has_stream("WordDocument") && !has_stream("PowerPoint Document") {
        ReadError::Foreign("a Word document")
    } else {
        ReadError::BinaryPowerPoint
    }
}
