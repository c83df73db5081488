//! Building, editing and saving a long PPTX.

use std::time::Instant;

use kinedeck::edit::{Command, DeckCommand, LayoutChoice, SlideCommand, TextCommand, TextPlace};
use kinedeck::model::SlideId;
use kinedeck::{Format, Limits, Presentation};

use crate::report;

const SLIDES: usize = 500;

fn open(bytes: &[u8]) -> Presentation {
    Presentation::from_bytes(bytes, Limits::default()).expect("our own deck opens")
}

fn set_text(deck: &mut Presentation, slide: usize, shape: usize, text: String) {
    let slide = deck.deck().slides[slide].get();
    let command = Command::Text(slide.id, TextPlace::Shape(slide.page.shapes[shape].id), TextCommand::Set(text));
    deck.edit().apply(command).expect("a placeholder takes text");
}

/// Opens `source`, edits it in one step and saves it.
fn timed(name: &str, source: &[u8], edit: impl FnOnce(&mut Presentation)) -> Vec<u8> {
    let start = Instant::now();
    let mut deck = open(source);
    deck.edit().begin(name);
    edit(&mut deck);
    deck.edit().commit().expect("the edits hold");
    let edited = Instant::now();
    let bytes = deck.to_bytes(Format::Pptx).expect("the deck saves").0;
    report(&format!("{name}: open, edit, save"), start.elapsed().as_secs_f64() * 1000.0, "ms");
    report(&format!("{name}: the save alone"), edited.elapsed().as_secs_f64() * 1000.0, "ms");
    bytes
}

pub fn run() {
    let long = timed("build 500 slides", &kinedeck_formats::blank(), |deck| {
        for at in 0..SLIDES {
            let (id, layout) = (SlideId(deck.edit().fresh_id()), Some(LayoutChoice::Name("Title and Content".into())));
            deck.edit()
                .apply(Command::Deck(DeckCommand::AddSlide { id, layout, at: Some(at) }))
                .expect("the layout is there");
            set_text(deck, at, 0, format!("Slide {at}"));
            set_text(deck, at, 1, "The first point\nA second one\nAnd the last".into());
        }
    });
    timed("change every title", &long, |deck| (0..SLIDES).for_each(|at| set_text(deck, at, 0, format!("Title {at}"))));
    timed("change one title", &long, |deck| set_text(deck, SLIDES / 2, 0, "Halfway".into()));
    timed("delete one slide", &long, |deck| {
        let command = Command::Slide(deck.deck().slides[SLIDES / 2].id(), SlideCommand::Delete);
        deck.edit().apply(command).expect("the slide is there");
    });
}
