//! The pictures of slides. Each is drawn when it comes into sight, and again only when an edit changes its look.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Rect, Ui};
use kinedeck::edit::{Event, Field};
use kinedeck::model::{Deck, SlideId};
use kinedeck_layout::Stage;
use kinedeck_picture::Frame;

use crate::edit::Document;
use crate::edit::gallery::{Film, Miniature};

/// So many are kept out of sight: some 40 MB at the usual size.
const MOST_KEPT: usize = 400;
const UNSEEN_FIELDS: [Field; 6] =
    [Field::Hidden, Field::Notes, Field::Transition, Field::Advance, Field::Effects, Field::Physics];

#[derive(Default)]
pub struct Thumbnails {
    known: BTreeMap<SlideId, Thumbnail>,
    ordered: usize,
}

#[derive(Default)]
struct Thumbnail {
    miniature: Miniature,
    /// The index that it was drawn at, which its number field shows. `None` once it is out of date.
    index: Option<usize>,
    /// The window's frame in which it was last in sight.
    seen: u64,
}

impl Thumbnails {
    pub fn refresh(&mut self, event: &Event) {
        for change in &event.changes.slides {
            let shows = !change.shapes.is_empty() || change.fields.iter().any(|field| !UNSEEN_FIELDS.contains(field));
            if let Some(thumbnail) = self.known.get_mut(&change.id).filter(|_| shows) {
                thumbnail.index = None;
            }
        }
    }

    pub fn paint(&mut self, ui: &Ui, document: &Document, index: usize, rect: Rect) {
        let deck = document.committed();
        let Some(cell) = deck.slides.get(index) else { return };
        let thumbnail = self.known.entry(cell.id()).or_default();
        if thumbnail.index.replace(index) != Some(index) {
            let (deck, talk) = (deck.clone(), document.presentation().copy());
            thumbnail.miniature.replace(move || still(&deck, index, &talk.fonts()));
            self.ordered += 1;
        }
        thumbnail.seen = ui.ctx().cumulative_frame_nr();
        thumbnail.miniature.paint(ui, rect, 0.0);
    }

    /// Calls off those that were scrolled past before they were drawn, and drops the longest unseen.
    pub fn tidy(&mut self, ui: &Ui) {
        let now = ui.ctx().cumulative_frame_nr();
        self.known.retain(|_, own| own.seen == now || !own.miniature.is_busy());
        while self.known.len() > MOST_KEPT {
            let unseen = self.known.iter().filter(|(_, own)| own.seen != now);
            let Some((&oldest, _)) = unseen.min_by_key(|(_, own)| own.seen) else { return };
            self.known.remove(&oldest);
        }
    }

    pub fn work(&self) -> (usize, bool) {
        (self.ordered, self.known.values().any(|own| own.miniature.is_busy()))
    }
}

/// The slide as authored. It holds on to nothing but the deck between pictures.
pub fn still(deck: &Arc<Deck>, index: usize, fonts: &Arc<kinedeck::Fonts>) -> Film {
    let (deck, fonts) = (deck.clone(), fonts.clone());
    Box::new(move |_| Frame::Sheet(Arc::new(Stage::new(&deck, index, &fonts).sheet())))
}
