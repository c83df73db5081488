//! Baking and folding, through real files of both formats.

#![allow(clippy::unwrap_used, reason = "in a test, a panic is the report")]

mod folding;
mod playing;
#[path = "../../motion/tests/physics/scene.rs"]
mod scene;

use std::sync::Arc;

use kinedeck_formats::Format;
use kinedeck_model::{Deck, Limits, Slide, SlideCell, SlideId};

use crate::scene::FONTS;

const FORMATS: [Format; 2] = [Format::Pptx, Format::Odp];

fn slide_of(deck: &Deck) -> Slide {
    Slide::clone(deck.slides[0].get())
}

fn with_slide(deck: &Deck, slide: Slide) -> Deck {
    Deck { slides: vec![SlideCell::loaded(slide)], ..deck.clone() }
}

/// The blank deck, with this deck's slide as its only one.
fn on_blank(deck: &Deck) -> Deck {
    let blank = read(kinedeck_formats::blank());
    let mut slide = Slide { id: SlideId(1 << 63), ..slide_of(deck) };
    slide.page.parent.clone_from(&blank.slides[0].get().page.parent);
    with_slide(&blank, slide)
}

fn read(bytes: Arc<[u8]>) -> Deck {
    kinedeck_formats::read(bytes, Limits::default()).unwrap().0
}

/// `deck`, baked and saved over the file that it came from.
fn write(source: &Arc<[u8]>, format: Format, deck: &Deck, target: Format) -> Arc<[u8]> {
    let baked = kinedeck_bake::bake(deck, 0, || FONTS.clone(), target != Format::Pptx).unwrap();
    assert_eq!(baked.losses, []);
    kinedeck_formats::write(source, format, &read(source.clone()), &with_slide(deck, baked.slide), target)
        .unwrap()
        .0
        .into()
}

/// Baked, written and read again, but not folded.
fn saved(deck: &Deck, format: Format) -> Deck {
    read(write(&kinedeck_formats::blank(), Format::Pptx, deck, format))
}

/// The deck as it reopens from this format, whose rules now lay its text out, and what a second save makes of that.
fn reopened_and_saved(deck: &Deck, format: Format) -> (Deck, Deck) {
    let file = write(&kinedeck_formats::blank(), Format::Pptx, deck, format);
    let as_read = read(file.clone());
    let reopened = with_slide(&as_read, kinedeck_bake::fold(slide_of(&as_read)));
    assert_eq!(slide_of(&reopened).warnings, []);
    let saved = read(write(&file, format, &reopened, format));
    (reopened, saved)
}
