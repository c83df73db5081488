#![allow(clippy::unwrap_used, reason = "in a test, a panic is the report")]

mod effects;
mod instruments;
mod limits;
mod odp;
mod pptx;
mod spellings;

use std::sync::{Arc, LazyLock};

use kinedeck::{Fonts, Limits, Presentation};

static FONTS: LazyLock<Arc<Fonts>> = LazyLock::new(|| Arc::new(Fonts::built_in()));

/// With the built-in fonts alone, so that what is installed changes nothing.
fn open(bytes: &[u8]) -> Presentation {
    Presentation::from_bytes(bytes, Limits::default()).unwrap().with_fonts(FONTS.clone())
}

/// Each way in which the two differ, in words.
fn changes(first: &Presentation, second: &Presentation) -> Vec<String> {
    kinedeck::differences(first.deck(), second.deck()).iter().map(ToString::to_string).collect()
}
