//! No file causes a panic. XML is mutated inside a valid ZIP, or checksums would stop nearly every input.
//!
//! `KINEDECK_MUTATIONS` sets how many are tried, and `KINEDECK_MUTATE` names a folder of further decks to start from.

use std::io::{Cursor, Read, Write};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use kinedeck::edit::scramble::scramble;
use kinedeck::{Format, Limits, Moment, Monitor, OutputSize, Presentation, RenderOptions, Ticks};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const EXTREMES: [&str; 16] = [
    "",
    "0",
    "-1",
    "1",
    "0.0000001",
    "255",
    "65536",
    "2147483647",
    "-2147483648",
    "4294967295",
    "9223372036854775807",
    "-9223372036854775808",
    "1e308",
    "NaN",
    "indefinite",
    "é",
];

type Parts = Vec<(String, Vec<u8>)>;

fn unpacked(bytes: Vec<u8>) -> Option<Parts> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let part = |index| {
        let (mut entry, mut bytes) = (archive.by_index(index).ok()?, Vec::new());
        entry.read_to_end(&mut bytes).ok()?;
        Some((entry.name().ok()?.to_string(), bytes))
    };
    (0..).map_while(part).collect::<Parts>().into()
}

fn packed(parts: &Parts) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive
            .start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))
            .expect("in memory");
        archive.write_all(bytes).expect("in memory");
    }
    archive.finish().expect("in memory").into_inner()
}

fn seeds() -> Vec<Parts> {
    let tour =
        Presentation::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/tour.odp")).expect("the tour opens");
    let mut scrambled = Presentation::blank();
    scramble(scrambled.edit(), 5, 120);
    let saved = [&tour, &scrambled]
        .map(|deck| [Format::Pptx, Format::Odp].map(|format| deck.to_bytes(format).expect("it saves").0));
    let folder =
        std::env::var_os("KINEDECK_MUTATE").map(|folder| std::fs::read_dir(folder).expect("the folder is there"));
    let more = folder.into_iter().flatten().flatten().filter_map(|entry| std::fs::read(entry.path()).ok());
    saved.into_iter().flatten().chain(more.filter(|bytes| bytes.len() < 500_000)).filter_map(unpacked).collect()
}

/// Changes a few values, or removes, repeats or moves an element.
fn mutated(rng: &mut Rng, text: &str) -> Option<String> {
    let document = roxmltree::Document::parse(text).ok()?;
    let elements: Vec<_> = document.descendants().filter(|node| node.is_element()).skip(1).collect();
    let attributes: Vec<_> = elements.iter().flat_map(|element| element.attributes()).collect();
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for _ in 0..1 + attributes.len() / 40 {
        let (element, attribute) = (rng.choice(&elements)?, rng.choice(&attributes)?);
        edits.push(match rng.u8(..12) {
            0 => (element.range(), String::new()),
            1 => (element.range(), text[element.range()].repeat(3)),
            2 => (element.range(), text[rng.choice(&elements)?.range()].to_owned()),
            3 | 4 => (attribute.range_value(), text[rng.choice(&attributes)?.range_value()].to_owned()),
            _ => {
                // One number of the value, so that units, paths and formulas stay well formed around it.
                let (whole, extreme) = (attribute.range_value(), rng.choice(EXTREMES)?);
                let digits: Vec<_> = whole.clone().filter(|at| text.as_bytes()[*at].is_ascii_digit()).collect();
                let is_digit = |at: &usize| text.as_bytes()[*at].is_ascii_digit();
                let number = rng.choice(digits).map(|at| {
                    (whole.start..=at).rev().take_while(is_digit).last().unwrap_or(at)
                        ..at + (at..whole.end).take_while(is_digit).count()
                });
                (number.unwrap_or(whole), extreme.into())
            }
        });
    }
    edits.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
    let (mut result, mut free_before) = (text.to_owned(), usize::MAX);
    for (range, new) in edits {
        if range.end <= free_before {
            free_before = range.start;
            result.replace_range(range, &new);
        }
    }
    Some(result)
}

/// Reads, lays out, samples, draws, edits and saves. Errors are fine.
fn exercise(bytes: Vec<u8>, rng: &mut Rng) {
    let Ok(mut deck) = Presentation::from_bytes(bytes, Limits { physics_steps: 600, ..Limits::default() }) else {
        return;
    };
    let (options, monitor) =
        (RenderOptions { size: OutputSize::Within(96, 96), ..RenderOptions::default() }, Monitor::default());
    for _ in 0..3 {
        let number = rng.usize(1..=deck.deck().slides.len().max(1));
        let moments =
            [Moment::Time(Ticks::from_millis(rng.i64(0..4000))), Moment::Progress(rng.f64()), Moment::Authored];
        _ = deck.frame(number, moments[rng.usize(..3)], &options, &monitor);
    }
    scramble(deck.edit(), rng.u64(..), 4);
    _ = deck.to_bytes([Format::Pptx, Format::Odp, deck.format(), deck.format()][rng.usize(..4)]);
}

#[test]
fn mutated_decks_never_panic() {
    let (seeds, mut failures) = (seeds(), Vec::new());
    for case in 0..std::env::var("KINEDECK_MUTATIONS").map_or(40, |count| count.parse().expect("a number")) {
        let rng = &mut Rng::with_seed(case);
        let mut parts = seeds[rng.usize(..seeds.len())].clone();
        for (name, bytes) in &mut parts {
            let is_content = name == "content.xml"
                || ["/slides/s", "/charts/c", "/diagrams/dr"].iter().any(|kind| name.contains(kind));
            if (is_content || rng.u8(..8) == 0)
                && let Some(text) = std::str::from_utf8(bytes).ok().and_then(|text| mutated(rng, text))
            {
                *bytes = text.into_bytes();
            }
        }
        if catch_unwind(AssertUnwindSafe(|| exercise(packed(&parts), rng))).is_err() {
            failures.push(format!("{}/mutation-{case}.zip", env!("CARGO_TARGET_TMPDIR")));
            std::fs::write(&failures[failures.len() - 1], packed(&parts)).expect("the folder is ours");
        }
    }
    assert!(failures.is_empty(), "these decks panic: {failures:#?}");
}
