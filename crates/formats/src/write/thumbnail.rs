//! A package's thumbnail, which is a picture of its first slide.

use std::collections::HashMap;

use kinedeck_model::{Content, Deck, Paragraph, Shape, Slide, all_shapes};

use super::Pairing;

/// Whether it shows text or pictures that are gone. It may stay through a move or a new colour.
pub fn is_thumbnail_stale(as_read: &Deck, now: &Deck, pairings: &[Pairing]) -> bool {
    match pairings.first() {
        Some(Pairing::Untouched(0)) => false,
        Some(Pairing::Changed(0)) => has_lost_content(as_read.slides[0].get(), now.slides[0].get()),
        _ => !as_read.slides.is_empty(),
    }
}

fn has_lost_content(old: &Slide, new: &Slide) -> bool {
    let now: HashMap<_, _> = all_shapes(&new.page.shapes).map(|shape| (shape.id, shape)).collect();
    let words = |shape: &Shape| shape.text.iter().map(Paragraph::plain_text).collect::<Vec<_>>();
    let is_kept = |old: &Shape| match (now.get(&old.id), &old.content) {
        (None, Content::Group(_)) => old.text.is_empty(),
        (None, _) => false,
        (Some(new), Content::Group(_) | Content::Connector { .. }) => words(old) == words(new),
        (Some(new), content) => words(old) == words(new) && *content == new.content,
    };
    old.page.background != new.page.background || !all_shapes(&old.page.shapes).all(|shape| is_kept(shape))
}
