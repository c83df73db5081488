use std::sync::Arc;

use kinedeck_edit::*;
use kinedeck_model::{Deck, Placeholder, SlideId};

use crate::harness::Harness;

fn order(harness: &Harness) -> Vec<SlideId> {
    harness.deck().slides.iter().map(|cell| cell.id()).collect()
}

#[test]
fn a_new_slide_has_the_placeholders_of_its_layout() {
    let mut harness = Harness::new();
    harness.add_slide();
    let kinds: Vec<_> = harness.current().page.shapes.iter().filter_map(|shape| shape.placeholder).collect();
    assert_eq!(kinds[..2], [Placeholder::Title, Placeholder::Object]);
}

#[test]
fn a_copy_follows_its_original_and_is_edited_alone() {
    let mut harness = Harness::new();
    let (first, square) = (harness.slide, harness.square(1.0, 1.0));
    let (last, copy) = (harness.add_slide(), SlideId(harness.editor.fresh_id()));
    harness.apply(Command::Slide(first, SlideCommand::Duplicate { id: copy }));
    assert_eq!(order(&harness), [first, copy, last]);
    harness.apply(Command::Shape(copy, square, ShapeCommand::Place(Frame::at(9.0, 9.0))));
    assert_eq!(
        [first, copy].map(|slide| view::shape(&harness.deck(), slide, square).map(|shape| shape.x)),
        [Ok(1.0), Ok(9.0)]
    );
}

#[test]
fn a_deleted_slide_leaves_sections_shows_and_links() {
    let mut harness = Harness::new();
    let (a, square) = (harness.slide, harness.square(0.0, 0.0));
    let (b, c) = (harness.add_slide(), harness.add_slide());
    harness.slide = a;
    harness.on_shape(square, ShapeCommand::SetLink(Some(Link::Slide(b))));
    let mut deck = Deck { sections: vec![("One".into(), a), ("Two".into(), b)], ..Deck::clone(&harness.deck()) };
    deck.show.custom_shows = vec![("Short".into(), vec![b, c])];
    let fonts = harness.editor.fonts();
    harness.editor = Editor::new(deck, Arc::new(move || fonts.clone()));

    harness.apply(Command::Slide(b, SlideCommand::Delete));
    assert_eq!(harness.deck().sections, [("One".into(), a), ("Two".into(), c)]);
    assert_eq!(harness.deck().show.custom_shows[0].1, [c]);
    assert_eq!(harness.shape(square).link, None);
    harness.apply(Command::Slide(c, SlideCommand::Move { to: 0 }));
    assert_eq!((order(&harness), &harness.deck().sections[..]), (vec![c, a], &[("One".into(), c)][..]));
}
