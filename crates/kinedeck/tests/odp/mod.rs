//! Saving and converting to ODP and flat ODP.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use kinedeck::edit::scramble::scramble;
use kinedeck::edit::{
    Command, DeckCommand, Frame, LayoutChoice, NewShape, ShapeCommand, SlideCommand, Start, TextCommand, TextPlace,
    view,
};
use kinedeck::model::timing::NodeId;
use kinedeck::model::{Action, Bullet, ShapeId, SlideId};
use kinedeck::{Format, Presentation, differences};

use crate::{changes, open};

const SAMPLE: &str = include_str!("sample.fodp");

fn flat() -> Presentation {
    open(SAMPLE.as_bytes())
}

/// The sample as a package, with a thumbnail and an entry that we know nothing of.
fn package() -> Vec<u8> {
    let mut archive = zip::ZipWriter::new_append(Cursor::new(flat().to_bytes(Format::Odp).unwrap().0)).unwrap();
    for name in ["Thumbnails/thumbnail.png", "Extra/unknown.bin"] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(name.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn saved(deck: &Presentation) -> Vec<u8> {
    deck.to_bytes(deck.format()).unwrap().0
}

fn saved_text(deck: &Presentation) -> String {
    String::from_utf8(saved(deck)).unwrap()
}

fn entries(package: &[u8]) -> BTreeMap<String, String> {
    let mut archive = zip::ZipArchive::new(Cursor::new(package)).unwrap();
    let entry = |index| {
        let (mut entry, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (entry.name().unwrap().to_string(), String::from_utf8_lossy(&bytes).into_owned())
    };
    (0..zip::ZipArchive::new(Cursor::new(package)).unwrap().len()).map(entry).collect()
}

fn slide(deck: &Presentation, index: usize) -> SlideId {
    deck.deck().slides[index].id()
}

fn shape(deck: &Presentation, index: usize, name: &str) -> ShapeId {
    view::shape_named(&deck.deck().slides[index].get().page.shapes, name).unwrap().id
}

fn on_slide(deck: &mut Presentation, index: usize, command: SlideCommand) {
    let command = Command::Slide(slide(deck, index), command);
    deck.edit().apply(command).unwrap();
}

fn on_shape(deck: &mut Presentation, index: usize, name: &str, command: ShapeCommand) {
    let command = Command::Shape(slide(deck, index), shape(deck, index, name), command);
    deck.edit().apply(command).unwrap();
}

fn set_text(deck: &mut Presentation, index: usize, shape: ShapeId, text: &str) {
    let command = Command::Text(slide(deck, index), TextPlace::Shape(shape), TextCommand::Set(text.into()));
    deck.edit().apply(command).unwrap();
}

#[track_caller]
fn assert_same(first: &Presentation, second: &Presentation) {
    assert_eq!(changes(first, second), [""; 0]);
}

#[test]
fn the_comparison_says_where_decks_differ() {
    let mut deck = flat();
    on_shape(&mut deck, 1, "right", ShapeCommand::SetFill("red".into()));
    let found = differences(flat().deck(), deck.deck());
    assert_eq!(
        found.iter().map(|difference| &difference.place).collect::<Vec<_>>(),
        ["slide 2, shape 2 \"right\", fill"]
    );
}

#[test]
fn moving_a_shape_changes_only_its_position() {
    let mut deck = flat();
    on_shape(&mut deck, 2, "photo", ShapeCommand::Place(Frame { x: Some(72.0), ..Frame::default() }));
    assert_eq!(saved_text(&deck), SAMPLE.replace("\"photo\" svg:x=\"2cm\"", "\"photo\" svg:x=\"2.54cm\""));

    let mut deck = open(&package());
    on_shape(&mut deck, 0, "heading", ShapeCommand::Place(Frame::at(72.0, 72.0)));
    let (mut before, mut after) = (entries(&package()), entries(&saved(&deck)));
    assert_ne!(before.remove("content.xml"), after.remove("content.xml"));
    assert_eq!(before, after);
}

#[test]
fn restyling_spares_a_shared_style_and_all_that_is_unknown() {
    let mut deck = flat();
    on_shape(&mut deck, 1, "left", ShapeCommand::SetFill("#ff0000".into()));
    let text = saved_text(&deck);
    assert!(text.contains("svg:x='2cm'   svg:y") && text.contains("draw:mood=\"calm\" ><draw:note>kept</draw:note>"));
    assert!(
        text.contains("d:fill-color=\"#00aa55\" draw:texture")
            && text.contains("d:fill-color=\"#ff0000\" draw:texture")
    );
    assert_same(&deck, &open(text.as_bytes()));
}

#[test]
fn a_deleted_slide_leaves_the_file() {
    let mut deck = open(&package());
    assert!(entries(&package()).keys().any(|name| name.starts_with("Pictures/")));
    on_slide(&mut deck, 2, SlideCommand::Delete);
    let after = entries(&saved(&deck));
    for trace in ["Pictures/", "Confidential", "Secret"] {
        assert!(after.iter().all(|(name, text)| !name.contains(trace) && !text.contains(trace)), "{trace}");
    }
    assert!(after.contains_key("Thumbnails/thumbnail.png"));
    on_shape(&mut deck, 0, "heading", ShapeCommand::Delete);
    let after = entries(&saved(&deck));
    assert!(!after.contains_key("Thumbnails/thumbnail.png") && after.contains_key("Extra/unknown.bin"));
}

#[test]
fn links_and_custom_shows_follow_a_renamed_slide() {
    let mut deck = flat();
    on_slide(&mut deck, 2, SlideCommand::Rename("Open".into()));
    let reopened = open(&saved(&deck));
    let runs = &reopened.deck().slides[0].get().page.shapes[1].text[2].runs;
    assert_eq!(runs[1].link, Some(Action::GoTo(slide(&reopened, 2))));
    assert_eq!(reopened.deck().show.custom_shows[0].1, [slide(&reopened, 0), slide(&reopened, 2)]);
}

#[test]
fn duplicates_have_their_own_ids_and_effects() {
    let mut deck = flat();
    let ids = [(); 2].map(|()| deck.edit().fresh_id());
    on_shape(&mut deck, 1, "right", ShapeCommand::Duplicate { id: ShapeId(ids[0]), name: None });
    on_slide(&mut deck, 1, SlideCommand::Duplicate { id: SlideId(ids[1]) });
    let text = saved_text(&deck);
    let mut ids: Vec<_> = text.split("xml:id=\"").skip(1).map(|rest| rest.split('"').next()).collect();
    ids.sort();
    assert!(ids.len() == 7 && ids.windows(2).all(|pair| pair[0] != pair[1]), "{ids:?}");
    assert_eq!(text.matches("<loext:animatePhysics").count(), 4);
    assert_same(&deck, &open(text.as_bytes()));
}

#[test]
fn markup_spaces_and_control_characters_stay_text() {
    let mut deck = flat();
    let heading = shape(&deck, 0, "heading");
    set_text(&mut deck, 0, heading, "  <a>&amp;  \"b\"\t]]> \u{1}end ");
    let reopened = open(&saved(&deck));
    let text = reopened.deck().slides[0].get().page.shapes[0].text[0].plain_text();
    assert!(text.starts_with("  <a>&amp;  \"b\"\t]]> ") && text.ends_with("end "), "{text:?}");
}

#[test]
fn a_file_in_utf_16_is_patched() {
    let text = format!("\u{feff}{}", SAMPLE.replace("UTF-8", "UTF-16"));
    let mut deck = open(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    on_slide(&mut deck, 1, SlideCommand::SetHidden(true));
    assert!(saved_text(&deck).starts_with("<?xml version=\"1.0\" encoding=\"UTF-8\""));
    assert_same(&deck, &open(&saved(&deck)));
}

#[test]
fn a_slide_from_a_layout_has_the_masters_placeholders() {
    let mut deck = flat();
    let (id, layout) = (SlideId(deck.edit().fresh_id()), Some(LayoutChoice::Name("Title and Content".into())));
    deck.edit().apply(Command::Deck(DeckCommand::AddSlide { id, layout, at: Some(0) })).unwrap();
    let body = deck.deck().slides[0].get().page.shapes[1].id;
    set_text(&mut deck, 0, body, "One\nTwo");
    let text = saved_text(&deck);
    assert_eq!(text.matches("fo:font-size=\"28pt\"").count(), 1, "the size is inherited");
    let reopened = open(text.as_bytes());
    assert_eq!(
        reopened.deck().slides[0].get().page.shapes[1].text[1].style.bullet.mark,
        Some(Bullet::Text("•".into()))
    );
    assert_same(&deck, &reopened);
}

#[test]
fn a_new_effect_is_written_as_impress_writes_it() {
    let mut deck = flat();
    let (id, trigger) = (NodeId(deck.edit().fresh_id()), Some(shape(&deck, 1, "left")));
    let (effect, options) = ("fly-in".into(), Default::default());
    on_shape(
        &mut deck,
        1,
        "figures",
        ShapeCommand::Animate { id, effect, start: Start::OnClick, trigger, paragraph: None, options },
    );
    let text = saved_text(&deck);
    for part in ["\"ooo-entrance-fly-in\"", "\"from-bottom\"", "\"interactive-sequence\"", "smil:begin=\"id2.click\""] {
        assert!(text.contains(part), "{part}");
    }
    assert_same(&deck, &open(text.as_bytes()));
}

#[test]
fn random_edits_reopen_the_same_and_undo_to_the_same_bytes() {
    for (seed, original) in (0..4).zip([SAMPLE.as_bytes(), &package()].into_iter().cycle()) {
        let mut deck = open(original);
        scramble(deck.edit(), seed, 100);
        assert_same(&deck, &open(&saved(&deck)));
        deck.edit().go_to(0).unwrap();
        assert!(saved(&deck) == original, "seed {seed}");
    }
}

#[test]
fn packing_and_flattening_lose_nothing() {
    let packed = open(&package());
    assert_same(&flat(), &packed);
    let (bytes, losses) = packed.to_bytes(Format::FlatOdp).unwrap();
    assert!(losses.is_empty() && String::from_utf8_lossy(&bytes).contains("<draw:note>kept</draw:note>"));
    assert_same(&flat(), &open(&bytes));
}

#[test]
fn a_powerpoint_deck_is_converted_with_its_masters_text_and_clicks() {
    let mut deck = open(&kinedeck_formats::blank());
    let (id, layout) = (SlideId(deck.edit().fresh_id()), Some(LayoutChoice::Name("Title and Content".into())));
    deck.edit().apply(Command::Deck(DeckCommand::AddSlide { id, layout, at: Some(0) })).unwrap();
    let [title, body] = [0, 1].map(|index| deck.deck().slides[0].get().page.shapes[index].id);
    set_text(&mut deck, 0, title, "Agenda");
    set_text(&mut deck, 0, body, "One\nTwo");
    let (star, effect) = (ShapeId(deck.edit().fresh_id()), NodeId(deck.edit().fresh_id()));
    let (shape, frame) = (NewShape::Figure("star".into()), Frame::new(600.0, 300.0, 100.0, 100.0));
    on_slide(&mut deck, 0, SlideCommand::AddShape { id: star, shape, frame, name: Some("star".into()) });
    let (start, options) = (Start::OnClick, Default::default());
    on_shape(
        &mut deck,
        0,
        "star",
        ShapeCommand::Animate { id: effect, effect: "spin".into(), start, trigger: None, paragraph: None, options },
    );

    let source = open(&saved(&deck));
    for format in [Format::Odp, Format::FlatOdp] {
        let (bytes, losses) = source.to_bytes(format).unwrap();
        assert!(losses.is_empty(), "{losses:?}");
        let converted = open(&bytes);
        // The insets make up for where Impress puts a baseline.
        let found = differences(source.deck(), converted.deck());
        assert!(found.iter().all(|difference| difference.place.ends_with("insets")), "{found:#?}");
        let [before, after] = [&source, &converted].map(|deck| {
            let stage = kinedeck_layout::Stage::new(deck.deck(), 0, &deck.fonts());
            stage.shapes[0].paragraphs[0].picture.bounds().unwrap().origin()
        });
        assert!(before.distance(after) < 0.1, "{before} against {after}");
        assert!(!converted.deck().slides[0].get().page.parent.as_ref().unwrap().shapes.is_empty());
    }
}
