//! Saving, and what the writers of both formats share.
//!
//! A save applies the difference between the deck as read and the deck now to the source's own bytes. [`pair_slides`]
//! and [`Originals`] find what each node was, an [`Xml`] keeps the bytes that are not changed, and a [`Rewrite`] keeps
//! the entries that are not. Converting is the same with nothing to start from.

mod fonts;
pub mod namespaces;
mod pairing;
mod picture_kind;
pub mod presets;
mod rewrite;
mod serialize;
mod thumbnail;
mod tree;

use std::fmt;
use std::sync::Arc;

pub(crate) use fonts::unpacked_font;
use kinedeck_model::timing::{Node, Span};
use kinedeck_model::{Content, Deck, Limits, Shape, ShapeId, Ticks, Warning};
pub use pairing::{Originals, Pairing, pair_slides};
pub use picture_kind::picture_kind;
pub use rewrite::Rewrite;
pub use serialize::is_forbidden;
pub use thumbnail::is_thumbnail_stale;
pub use tree::{Xml, element_at};

use crate::package::Package;
use crate::{Format, ReadError, odp, pptx};

/// Why a deck cannot be saved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error(transparent)]
    Source(#[from] ReadError),
    #[error("the package cannot be written: {0}")]
    Archive(String),
}

impl From<zip::result::ZipError> for WriteError {
    fn from(error: zip::result::ZipError) -> Self {
        Self::Archive(error.to_string())
    }
}

/// Something in the deck that the saved file does not hold, or holds in a simpler form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lost {
    /// From 1; `None` for the deck as a whole and for its masters.
    pub slide: Option<usize>,
    pub warning: Warning,
}

impl fmt::Display for Lost {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.slide {
            Some(number) => write!(formatter, "slide {number}: {}", self.warning),
            None => self.warning.fmt(formatter),
        }
    }
}

/// Gathers what is lost, each thing once.
#[derive(Default)]
pub struct Losses {
    /// The number of the slide in hand.
    pub slide: Option<usize>,
    list: Vec<Lost>,
}

impl Losses {
    pub fn push(&mut self, warning: Warning) {
        let lost = Lost { slide: self.slide, warning };
        if !self.list.iter().rev().take_while(|earlier| earlier.slide == lost.slide).any(|earlier| *earlier == lost) {
            self.list.push(lost);
        }
    }
}

/// Saves `now` as `target`. `as_read` is what [`crate::read`] made of `source`, whose format is `format`.
///
/// In the source's own format, all that was not edited keeps its bytes.
pub fn write(
    source: &Arc<[u8]>,
    format: Format,
    as_read: &Deck,
    now: &Deck,
    target: Format,
) -> Result<(Vec<u8>, Vec<Lost>), WriteError> {
    let mut losses = Losses::default();
    let bytes = match (format, target) {
        _ if format == target && is_unchanged(as_read, now) => source.to_vec(),
        (Format::Pptx, Format::Pptx) => {
            pptx::write::patch(&Package::open(source.clone(), as_read.limits)?, as_read, now, &mut losses)?
        }
        (Format::Odp, Format::Odp) => odp::write::patch(source, as_read, now, &mut losses)?,
        (Format::FlatOdp, Format::FlatOdp) => odp::write::patch_flat(source, as_read, now, &mut losses)?,
        (Format::Pptx, Format::Odp) => odp::write::convert(now, &mut losses)?,
        (Format::FlatOdp, Format::Odp) => {
            odp::write::pack(&odp::write::patch_flat(source, as_read, now, &mut losses)?, now.limits)?
        }
        (Format::Odp | Format::Pptx, Format::FlatOdp) => {
            let package;
            (package, losses.list) = write(source, format, as_read, now, Format::Odp)?;
            odp::write::flatten(package.into(), now.limits, &mut losses)?
        }
        (_, Format::Pptx) => pptx::write::convert(now, &mut losses)?,
    };
    Ok((bytes, losses.list))
}

/// Makes a saved deck the kind of file that its name ends in: a deck, a show or a template.
pub fn retype(bytes: Vec<u8>, extension: &str) -> Result<Vec<u8>, WriteError> {
    if !bytes.starts_with(crate::ZIP_SIGNATURE) {
        return Ok(bytes);
    }
    let package = Package::open(bytes.as_slice().into(), Limits::default())?;
    let retype = if package.contains("mimetype") { odp::write::retype } else { pptx::write::retype };
    Ok(retype(&package, extension)?.unwrap_or(bytes))
}

fn is_unchanged(as_read: &Deck, now: &Deck) -> bool {
    let is_in_place = |(index, pairing)| pairing == Pairing::Untouched(index);
    (&as_read.title, as_read.width, as_read.height) == (&now.title, now.width, now.height)
        && (&as_read.show, &as_read.sections) == (&now.show, &now.sections)
        && (as_read.first_slide_number, as_read.slides.len()) == (now.first_slide_number, now.slides.len())
        && pair_slides(as_read, now).into_iter().enumerate().all(is_in_place)
}

/// How long a timing node takes, without its repeats.
pub fn pass_length(node: &Node) -> Ticks {
    let delay = |node: &Node| node.timing.begin.first().map_or(Ticks::ZERO, |begin| begin.delay);
    match node.timing.duration {
        Some(Span::Time(time)) => time,
        _ => node.children.iter().map(|child| delay(child) + pass_length(child)).max().unwrap_or_default(),
    }
}

/// The shape and the site that a connector's start, and its end, are glued to.
pub fn glued_ends(shape: &Shape) -> [Option<(ShapeId, u32)>; 2] {
    if let Content::Connector { start, end } = shape.content { [start, end] } else { [None; 2] }
}
