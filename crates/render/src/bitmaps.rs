//! Decoded images and filtered pictures, made once and shared by all threads.
//!
//! A bitmap depends only on its key, so what happens to be cached never shows in a frame.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use kinedeck_picture::peniko::ImageAlphaType;
use kinedeck_picture::{Adjustment, Filter, Image, Picture};
use vello_cpu::{PixelMetadata, Pixmap};

use crate::filter::{self, Grid};

pub const BUDGET_BYTES: usize = 96 << 20;
const MOST_ENTRIES: usize = 2048;
/// An image is enlarged ahead of drawing only up to this; beyond it the rasteriser stretches it.
const MOST_ENLARGED_PIXELS: f64 = 9e6;
/// A small part of a large image may be blown up; its bitmap is still no larger than this.
const MOST_PIXELS: f64 = 36e6;

type Made = Result<Arc<Pixmap>, String>;

/// The weak pointers keep the addresses from being used again.
enum Key {
    Image(Weak<[u8]>, Vec<Adjustment>),
    Filtered(Weak<Picture>, Filter, Grid),
}

struct Entry {
    key: Key,
    size: (u16, u16),
    bitmap: Arc<OnceLock<Made>>,
}

/// The most recently used is last.
static CACHE: Mutex<Vec<Entry>> = Mutex::new(Vec::new());

impl Entry {
    fn bytes(&self) -> usize {
        usize::from(self.size.0) * usize::from(self.size.1) * 4
    }

    fn is_orphan(&self) -> bool {
        match &self.key {
            Key::Image(source, _) => source.strong_count() == 0,
            Key::Filtered(source, ..) => source.strong_count() == 0,
        }
    }

    fn matches(&self, key: &Key, size: (u16, u16)) -> bool {
        self.size == size
            && match (&self.key, key) {
                (Key::Image(a, own), Key::Image(b, wanted)) => a.ptr_eq(b) && own == wanted,
                (Key::Filtered(a, own, grid), Key::Filtered(b, wanted, other)) => {
                    a.ptr_eq(b) && own == wanted && grid == other
                }
                _ => false,
            }
    }
}

fn cached(key: Key, size: (u16, u16), make: impl FnOnce() -> Made) -> Made {
    let mut entries = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    let entry = match entries.iter().rposition(|entry| entry.matches(&key, size)) {
        Some(index) => entries.remove(index),
        None => {
            entries.retain(|entry| !entry.is_orphan());
            let mut bytes = 0;
            let fits = |entry: &&Entry| {
                bytes += entry.bytes();
                bytes < BUDGET_BYTES
            };
            // The last few are kept whatever their size: the other bands of this frame are about to ask for them.
            let kept = entries.iter().rev().take(MOST_ENTRIES).take_while(fits).count().max(4);
            let stale = entries.len().saturating_sub(kept);
            entries.drain(..stale);
            Entry { key, size, bitmap: Arc::default() }
        }
    };
    let bitmap = entry.bitmap.clone();
    entries.push(entry);
    drop(entries);
    bitmap.get_or_init(make).clone()
}

/// `image` for drawing at `size` pixels times two to the power of `octave`.
pub fn decoded(image: &Image, size: (f64, f64), octave: i32) -> Made {
    let factor = 2f64.powi(octave);
    let (mut width, mut height) = (size.0 * factor, size.1 * factor);
    if octave != 0 || width * height > MOST_ENLARGED_PIXELS {
        (width, height) = (width.min(image.width.into()), height.min(image.height.into()));
    }
    let shrink = (MOST_PIXELS / (width * height)).sqrt().min(1.0);
    let side = |length: f64| ((length * shrink).round() as u16).max(1);
    let (width, height) = (side(width), side(height));
    cached(Key::Image(Arc::downgrade(&image.encoded), image.adjustments.clone()), (width, height), || {
        let rgba = kinedeck_media::decode(image, width.into(), height.into())
            .map_err(|error| format!("a picture is left out: {error}"))?;
        let metadata = PixelMetadata { may_have_transparency: true, alpha_type: ImageAlphaType::Alpha };
        Ok(Arc::new(Pixmap::from_parts(rgba, width, height, metadata)))
    })
}

pub fn filtered(picture: &Arc<Picture>, filter: Filter, grid: &Grid) -> Arc<Pixmap> {
    let key = Key::Filtered(Arc::downgrade(picture), filter, *grid);
    cached(key, (grid.width, grid.height), || Ok(Arc::new(filter::apply(picture, filter, grid))))
        .unwrap_or_else(|_| Arc::new(Pixmap::new(1, 1)))
}
