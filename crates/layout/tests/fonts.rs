use std::path::Path;
use std::sync::Arc;

use kinedeck_layout::{Fonts, Stage};
use kinedeck_model::*;
use kinedeck_picture::kurbo::{Rect, Shape as _};

use crate::fixture::*;

/// The family "Tent", compressed. Its A is a triangle two ems wide, and its B is that A raised by a tenth of an em.
const TENT: &[u8] = include_bytes!("fonts/tent.eot");

fn with_embedded(bytes: &[u8], text: &str) -> Stage {
    let media = Arc::new(Media { name: "font".into(), bytes: bytes.into() });
    let font =
        EmbeddedFont { family: "Tent".into(), bold: false, italic: false, load: Box::new(move || Ok(media.clone())) };
    Stage::new(&Deck { fonts: vec![font.into()], ..deck([in_font(typed(text, 200.0, 50.0), "Tent")]) }, 0, &FONTS)
}

#[test]
fn stand_ins_are_named_and_have_the_widths_of_what_they_replace() {
    for (family, stand_in, ems) in [
        ("Consolas", "Liberation Mono", 0.55),
        ("Verdana", "Liberation Sans", 0.973),
        ("Aptos", "Liberation Sans", 0.853),
    ] {
        let stage = stage(in_font(typed("m", 200.0, 50.0), family));
        assert_near(place_of(&stage.shapes[0], "m").width(), 20.0 * ems);
        assert_eq!(Vec::from_iter(stage.substitutions), [(family.to_owned(), stand_in.to_owned())]);
    }
}

#[test]
fn characters_that_no_font_has_are_reported_with_what_to_install() {
    let [warning] = &stage(typed("a漢", 200.0, 50.0)).warnings[..] else { panic!("one warning is expected") };
    assert_eq!((warning.code, warning.loss), ("missing-glyph", Loss::Dropped));
    assert!(warning.message.contains('漢') && warning.message.contains("fonts-noto-cjk"));
}

#[test]
fn symbol_fonts_are_translated() {
    assert_eq!(lines(in_font(typed("ab", 200.0, 50.0), "Symbol")), ["αβ"]);
    assert_eq!(lines(in_font(typed("\u{F0FC}", 200.0, 50.0), "Wingdings")), ["✓"]);
}

#[test]
fn a_compressed_embedded_font_draws_its_own_outlines() {
    let stage = with_embedded(TENT, "ABc");
    assert!(stage.warnings.is_empty() && stage.substitutions.is_empty());
    let run = first_run(&stage.shapes[0].paragraphs[0].picture);
    let boxes: Vec<Rect> = run.outlines().map(|outline| outline.bounding_box()).collect();
    assert_eq!(boxes.len(), 2, "the letter that it lacks is in another font");
    assert_near(boxes[0].width(), 40.0);
    assert_near(boxes[0].height(), 14.0);
    assert_near(boxes[0].y0 - boxes[1].y0, 2.0);
}

#[test]
fn a_damaged_embedded_font_costs_only_itself() {
    let stage = with_embedded(&TENT[..TENT.len() / 2], "A");
    assert_eq!(stage.warnings[0].code, "unreadable-font");
    assert_eq!(stage.substitutions.len(), 1);

    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let mut bytes = TENT.to_vec();
        bytes[random.usize(..TENT.len())] = random.u8(..);
        assert_eq!(with_embedded(&bytes, "AB").shapes[0].paragraphs.len(), 1);
    }
}

#[test]
fn fonts_come_from_given_folders() {
    let fonts = Arc::new(Fonts::built_in().with_folders([Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fonts")]));
    let stage = Stage::new(&deck([in_font(typed("A", 200.0, 50.0), "Tent")]), 0, &fonts);
    assert_near(place_of(&stage.shapes[0], "A").width(), 40.0);
    assert!(stage.substitutions.is_empty());
}

#[test]
fn a_font_that_is_wrapped_for_powerpoint_unwraps_to_itself() {
    let plain = &kinedeck_media::open_font(&TENT.into(), &Limits::default()).expect("it opens");
    let wrapped = kinedeck_media::wrap_font(plain, "Tent").expect("it is TrueType");
    assert!(*kinedeck_media::open_font(&wrapped.into(), &Limits::default()).expect("it opens") == plain[..]);
    assert_eq!(kinedeck_media::wrap_font(&plain[..100], "Tent"), None);
}

#[test]
fn a_compressed_font_is_held_to_the_limit_as_it_unpacks() {
    let open = |font_bytes| kinedeck_media::open_font(&TENT.into(), &Limits { font_bytes, ..Limits::default() });
    let length = open(u64::MAX).expect("it opens").len() as u64;
    assert!(open(length).is_ok());
    for most in [0, length / 2, length - 1] {
        assert!(open(most).is_err_and(|error| error.to_string().contains("--limit font-bytes=N")), "{most}");
    }
}
