//! The fonts that decks carry, unpacked once each.

use std::sync::{Arc, Mutex, OnceLock, Weak};

use kinedeck_model::{EmbeddedFont, Limits};
use kinedeck_picture::peniko::Blob;

use super::catalog::Match;
use super::face::Face;
use super::{Typeface, Want};
use crate::cache::lock;

/// As it is, with a false bold, with a false italic, and with both.
type Styles = Result<[Arc<Typeface>; 4], String>;
type Entry = (Weak<EmbeddedFont>, Arc<OnceLock<Styles>>);

/// An entry goes some time after its deck does.
#[derive(Default)]
pub struct EmbeddedFaces(Mutex<Vec<Entry>>);

impl EmbeddedFaces {
    pub fn typeface(&self, font: &Arc<EmbeddedFont>, want: Want, limits: &Limits) -> Result<Arc<Typeface>, String> {
        let mut entries = lock(&self.0);
        let index = entries.iter().position(|(known, _)| known.as_ptr() == Arc::as_ptr(font)).unwrap_or_else(|| {
            entries.retain(|(known, _)| known.strong_count() > 0);
            entries.push((Arc::downgrade(font), Arc::default()));
            entries.len() - 1
        });
        let cell = entries[index].1.clone();
        drop(entries);
        let style = usize::from(want.is_bold() && !font.bold) + 2 * usize::from(want.italic && !font.italic);
        Ok(cell.get_or_init(|| unpack(font, limits)).as_ref()?[style].clone())
    }
}

fn unpack(font: &EmbeddedFont, limits: &Limits) -> Styles {
    let bytes = kinedeck_media::open_font(&(font.load)()?.bytes, limits).map_err(|error| error.to_string())?;
    let weight = font.bold.then_some((*b"wght", 700.0));
    let face = Arc::new(Face::new(Blob::new(Arc::new(bytes)), 0, weight.into_iter()).ok_or("it is damaged")?);
    Ok(std::array::from_fn(|style| {
        let (embolden, slant) = (style % 2 == 1, style >= 2);
        Arc::new(Typeface::plain(Match { face: face.clone(), family: font.family.clone(), embolden, slant }))
    }))
}
