//! The forms that an ODP comes in, and files that only look like one.

use kinedeck_formats::{Format, ReadError};
use kinedeck_model::{Content, Deck, Limits};

use super::fixture::{Fixture, MEDIA_TYPE, PNG, codes, document, open};
use crate::archive;
use crate::pptx::fixture::shape;

/// Everything that was read, less the places that it was read from.
fn content(deck: &Deck) -> String {
    let slides: Vec<_> = deck.slides.iter().map(|cell| cell.get()).collect();
    let mut text = format!("{:?} {:?} {slides:?}", deck.width, deck.height);
    for (opening, closing) in [("Origin {", '}'), ("Id(", ')')] {
        let pieces = text.split(opening).enumerate();
        text = pieces
            .map(|(index, piece)| piece.split_once(closing).filter(|_| index > 0).map_or(piece, |(_, rest)| rest))
            .collect();
    }
    text
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}<?xml version=\"1.0\" encoding=\"UTF-16\"?>{text}").encode_utf16().flat_map(order).collect()
}

#[test]
fn every_spelling_gives_the_same_deck() {
    type Respell = fn(String) -> Vec<u8>;
    let spellings: [(&str, Respell); 7] = [
        ("plain", String::into_bytes),
        ("byte order mark", |text| format!("\u{FEFF}{text}").into()),
        ("UTF-16, little end first", |text| utf16(&text, u16::to_le_bytes)),
        ("UTF-16, big end first", |text| utf16(&text, u16::to_be_bytes)),
        ("Windows line ends", |text| text.replace('\n', "\r\n").into()),
        ("old document type", |text| {
            format!(r#"<!DOCTYPE office:document PUBLIC "-//Office//EN" "office.dtd">{text}"#).into()
        }),
        ("other prefixes", |text| {
            let renamed = |text: String, (old, new): (&str, &str)| {
                let declared = text.replace(&format!("xmlns:{old}="), &format!("xmlns:{new}="));
                ["<", "</", " ", "\n"]
                    .iter()
                    .fold(declared, |text, lead| text.replace(&format!("{lead}{old}:"), &format!("{lead}{new}:")))
            };
            [("draw", "d"), ("text", "ns1"), ("presentation", "show"), ("office", "o")]
                .into_iter()
                .fold(text, renamed)
                .into()
        }),
    ];
    let talk = Fixture::talk();
    let expected = content(&talk.open());
    assert!(expected.contains("世界"));
    for (name, spell) in spellings {
        assert_eq!(content(&open(talk.packaged(MEDIA_TYPE, spell)).unwrap()), expected, "packaged, {name}");
        assert_eq!(content(&open(spell(talk.flat())).unwrap()), expected, "flat, {name}");
    }
}

#[test]
fn the_content_decides_the_format() {
    let talk = Fixture::talk();
    let format = |bytes: Vec<u8>| kinedeck_formats::read(bytes.into(), Limits::default()).unwrap().1;
    assert_eq!(format(talk.flat().into()), Format::FlatOdp);
    for media_type in [MEDIA_TYPE, &format!("{MEDIA_TYPE}-template"), ""] {
        assert_eq!(format(talk.packaged(media_type, String::into_bytes)), Format::Odp);
    }
}

#[test]
fn other_documents_are_named() {
    for (body, name) in [("text", "a text document"), ("spreadsheet", "a spreadsheet"), ("drawing", "a drawing")] {
        let text = document("document-content", &format!("<office:body><office:{body}/></office:body>"));
        assert_eq!(open(archive::zip(&[("content.xml", &text)])).unwrap_err(), ReadError::Foreign(name));
    }
    assert_eq!(open("<html><body>Not found</body></html>").unwrap_err(), ReadError::Unrecognised);
}

#[test]
fn an_encrypted_deck_is_called_that() {
    let manifest = r#"<manifest><file-entry full-path="content.xml"><encryption-data/></file-entry></manifest>"#;
    let noise: Vec<u8> = (0..200_u8).map(|byte| byte.wrapping_mul(37)).collect();
    // Newer versions encrypt the whole package as one entry.
    for name in ["content.xml", "encrypted-package"] {
        let parts =
            [("mimetype", MEDIA_TYPE.as_bytes()), (name, &noise), ("META-INF/manifest.xml", manifest.as_bytes())];
        assert_eq!(open(archive::zip(&parts)).unwrap_err(), ReadError::Encrypted, "{name}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_called_damaged() {
    let (packaged, flat) = (Fixture::talk().bytes(), Fixture::talk().flat().into_bytes());
    assert!(matches!(open(&packaged[..packaged.len() / 2]), Err(ReadError::DamagedArchive(_))));
    assert!(matches!(open(&flat[..flat.len() / 2]), Err(ReadError::DamagedPart { .. })));
}

#[test]
fn entities_are_refused() {
    let flat = Fixture::of("<draw:rect><text:p>&word;</text:p></draw:rect>").flat();
    for definition in [r#""inner""#, r#"SYSTEM "neighbour.txt""#] {
        let error = open(format!("<!DOCTYPE office:document [<!ENTITY word {definition}>]>{flat}")).unwrap_err();
        assert!(error.to_string().contains("entities"), "{error}");
    }
}

#[test]
fn links_out_of_the_file_are_not_followed() {
    // This file exists, and so would be found if any of these were opened.
    let neighbour = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    for href in [
        neighbour,
        &format!("file://{neighbour}"),
        "../formats/Cargo.toml",
        "Cargo.toml",
        "https://example.invalid/a.png",
    ] {
        for kind in ["image", "object"] {
            let fixture =
                Fixture::of(&format!(r#"<draw:frame draw:name="Out"><draw:{kind} xlink:href="{href}"/></draw:frame>"#));
            for deck in [fixture.open(), open(fixture.flat()).unwrap()] {
                let slide = deck.slides[0].get();
                assert_eq!(shape(slide, "Out").content, Content::Unsupported, "{kind} {href}");
                assert_eq!(codes(slide).len(), 1);
            }
        }
    }
}

#[test]
fn a_packaged_picture_is_found_however_its_name_is_escaped() {
    for href in ["Pictures/my photo.png", "./Pictures/my%20photo.png", "#Pictures/my photo.png"] {
        let fixture =
            Fixture::of(&format!(r#"<draw:frame draw:name="In"><draw:image xlink:href="{href}"/></draw:frame>"#));
        let slide = fixture.with_part("Pictures/my photo.png", PNG).first_slide();
        assert!(matches!(shape(&slide, "In").content, Content::Picture(_)), "{href}");
    }
}

#[test]
fn nesting_is_limited() {
    let deep = Fixture::of(&format!("{}{}", "<draw:g>".repeat(300), "</draw:g>".repeat(300)));
    assert!(matches!(open(deep.bytes()), Err(ReadError::PastLimit(refusal)) if refusal.limit == "nesting"));
}
