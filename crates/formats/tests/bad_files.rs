//! Files that are not decks, and decks that are past a limit.

use kinedeck_formats::ReadError;
use kinedeck_model::Limits;

use crate::archive;
use crate::pptx::fixture::{FIRST, Fixture, PHOTO};

fn refusal(bytes: &[u8], limits: Limits) -> ReadError {
    let error = kinedeck_formats::read(bytes.into(), limits).expect_err("the file is refused");
    assert!(error.to_string().contains("; ") && !error.to_string().contains('\n'), "one line says what to do: {error}");
    error
}

fn compound_file(stream: &str) -> Vec<u8> {
    let name = stream.encode_utf16().flat_map(u16::to_le_bytes);
    b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1".iter().copied().chain([0; 1016]).chain(name).collect()
}

fn first_warning(talk: &Fixture, limits: Limits) -> String {
    let deck = kinedeck_formats::read(talk.bytes(), limits).expect("the deck opens").0;
    assert_eq!(deck.slides[1].get().warnings, [], "the other slide is unharmed");
    deck.slides[0].get().warnings.first().map(ToString::to_string).unwrap_or_default()
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let mut word = Fixture::talk();
    word.swap("_rels/.rels", "ppt/presentation.xml", "word/document.xml");
    let cases = [
        (Vec::new(), ReadError::Empty),
        (compound_file("EncryptedPackage"), ReadError::Encrypted),
        (compound_file("PowerPoint Document"), ReadError::BinaryPowerPoint),
        (compound_file("WordDocument"), ReadError::Foreign("a Word document")),
        (word.bytes().to_vec(), ReadError::Foreign("a Word document")),
        (archive::zip(&[("Index/Document.iwa", "")]), ReadError::Keynote),
        (archive::zip(&[("photo.jpg", "")]), ReadError::Unrecognised),
        (b"%PDF-1.7".to_vec(), ReadError::Foreign("a PDF")),
        (b"Dear all,".to_vec(), ReadError::Unrecognised),
    ];
    for (bytes, expected) in cases {
        assert_eq!(refusal(&bytes, Limits::default()), expected);
    }
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    let bytes = Fixture::talk().bytes();
    for length in (2..bytes.len() - 22).step_by(211) {
        assert!(matches!(refusal(&bytes[..length], Limits::default()), ReadError::DamagedArchive(_)), "{length}");
    }
}

#[test]
fn damaged_bytes_never_panic() {
    let (bytes, mut random) = (Fixture::talk().bytes(), fastrand::Rng::with_seed(1));
    let mut harmed = 0;
    for _ in 0..60 {
        let mut bytes = bytes.to_vec();
        for _ in 0..4 {
            let at = random.usize(..bytes.len());
            bytes[at] ^= random.u8(1..);
        }
        let read = kinedeck_formats::read(bytes.into(), Limits::default());
        harmed += usize::from(read.map_or(true, |(deck, _)| !deck.slides[0].get().warnings.is_empty()));
    }
    assert!(harmed > 10, "damage is noticed");
}

#[test]
fn inflated_bytes_are_limited() {
    let limits = |inflated_bytes| Limits { inflated_bytes, ..Limits::default() };
    let mut talk = Fixture::talk();
    assert!(refusal(&talk.bytes(), limits(100)).to_string().contains("--limit inflated-bytes"));
    talk.put(PHOTO, vec![0; 300_000]);
    assert!(first_warning(&talk, limits(200_000)).contains("--limit inflated-bytes"));
    assert_eq!(first_warning(&talk, limits(500_000)), "");
}

#[test]
fn nodes_are_limited() {
    let mut talk = Fixture::talk();
    talk.swap(FIRST, "<a:br/>", &"<a:br/>".repeat(3000));
    assert!(first_warning(&talk, Limits { nodes: 2000, ..Limits::default() }).contains("--limit nodes"));
    assert_eq!(first_warning(&talk, Limits { nodes: 5000, ..Limits::default() }), "");
}

#[test]
fn nesting_is_limited() {
    let nested = |depth: usize| {
        let groups = format!("{}{}<p:graphicFrame>", r#"<p:grpSp a="/>">"#.repeat(depth), "</p:grpSp>".repeat(depth));
        first_warning(Fixture::talk().swap(FIRST, "<p:graphicFrame>", &groups), Limits::default())
    };
    assert_eq!(nested(253), "");
    assert!(nested(254).contains("--limit nesting"));
    assert!(nested(100_000).contains("--limit nesting"));
}
