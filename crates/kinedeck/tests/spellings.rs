//! However a deck is spelt, it shows the same, before and after edits and a save.

use std::io::{Cursor, Read, Write};

use kinedeck::edit::scramble::scramble;
use kinedeck::{Format, Limits, Moment, Monitor, OutputSize, Presentation, RenderOptions};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::{changes, open};

const SAMPLE: &str = include_str!("odp/sample.fodp");

type Respell = fn(&str) -> Vec<u8>;

fn wide(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", text.replace("\"UTF-8\"", "\"UTF-16\"")).encode_utf16().flat_map(order).collect()
}

/// Each prefix of the root gets a digit, so none is the usual one.
fn other_prefixes(text: &str) -> Vec<u8> {
    let document = roxmltree::Document::parse(text).unwrap();
    let rename = |text: String, prefix: &str| {
        let forms =
            [("<", ":"), ("</", ":"), (" ", ":"), ("xmlns:", "="), ("Requires=\"", "\""), ("Ignorable=\"", "\"")];
        forms.iter().fold(text, |text, (lead, end)| {
            text.replace(&format!("{lead}{prefix}{end}"), &format!("{lead}{prefix}7{end}"))
        })
    };
    document.root_element().namespaces().filter_map(|namespace| namespace.name()).fold(text.into(), rename).into()
}

const SPELLINGS: [(&str, Respell); 5] = [
    ("a byte order mark", |text| format!("\u{feff}{text}").into()),
    ("UTF-16, little end first", |text| wide(text, u16::to_le_bytes)),
    ("UTF-16, big end first", |text| wide(text, u16::to_be_bytes)),
    ("Windows line ends", |text| text.replace('\n', "\r\n").into()),
    ("other prefixes", other_prefixes),
];

/// As ZIP64, with the entries in reverse and with an entry for a folder.
fn repacked(deck: &[u8], rename: fn(&str) -> String, respell: Respell) -> Vec<u8> {
    let Ok(mut source) = ZipArchive::new(Cursor::new(deck)) else { return respell(str::from_utf8(deck).unwrap()) };
    let (mut target, options) =
        (ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default().large_file(true));
    target.add_directory("Pictures", options).unwrap();
    for index in (0..source.len()).rev() {
        let (mut entry, mut bytes) = (source.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        let name = entry.name().unwrap();
        let is_xml = name.ends_with(".xml") || name.ends_with(".rels");
        target.start_file(rename(&name), options).unwrap();
        target.write_all(&if is_xml { respell(str::from_utf8(&bytes).unwrap()) } else { bytes }).unwrap();
    }
    target.finish().unwrap().into_inner()
}

fn pictures(talk: &Presentation) -> Vec<Vec<[u8; 4]>> {
    let (options, monitor) = (RenderOptions { size: OutputSize::Width(96), ..Default::default() }, Monitor::default());
    let frame = |number| talk.frame(number, Moment::Authored, &options, &monitor).unwrap().data;
    let frames = (1..=talk.deck().slides.len()).map(frame).collect();
    assert!(monitor.warnings().iter().all(|found| found.warning.code == "missing-glyph"), "{:?}", monitor.warnings());
    frames
}

#[test]
fn every_spelling_shows_the_same_before_and_after_edits() {
    let outcome = |bytes: &[u8], name: &str| {
        let mut talk = open(bytes);
        let before = pictures(&talk);
        scramble(talk.edit(), 3, 15);
        let reopened = open(&talk.to_bytes(talk.format()).unwrap().0);
        assert_eq!(changes(&talk, &reopened), [""; 0], "{name}");
        [before, pictures(&reopened)]
    };
    for format in [Format::FlatOdp, Format::Odp, Format::Pptx] {
        let clean = open(SAMPLE.as_bytes()).to_bytes(format).unwrap().0;
        let expected = outcome(&clean, "clean");
        assert!(expected[0] != expected[1]);
        let respelt = SPELLINGS.map(|(name, respell)| (name, repacked(&clean, str::to_owned, respell)));
        let renamed = [
            ("capital letters", repacked(&clean, str::to_uppercase, |text| text.into())),
            ("percent-encoding", repacked(&clean, |name| name.replace('i', "%69"), |text| text.into())),
        ];
        for (name, bytes) in respelt.iter().chain(renamed.iter().filter(|_| format != Format::FlatOdp)) {
            assert!(outcome(bytes, &format!("{format:?}, {name}")) == expected, "{format:?}, {name}");
        }
    }
}

#[test]
fn a_flat_deck_in_a_legacy_encoding_is_refused_rather_than_garbled() {
    let latin: Vec<u8> =
        SAMPLE.replace("2020", "Größe").chars().map(|letter| letter.try_into().unwrap_or(b'*')).collect();
    let refusal = Presentation::from_bytes(latin, Limits::default()).err().unwrap();
    assert!(refusal.to_string().contains("UTF-8"), "{refusal}");
}
