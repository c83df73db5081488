//! Saving PPTX after real edits, and converting to it.

use std::io::{Cursor, Read, Write};

use kinedeck::edit::scramble::scramble;
use kinedeck::edit::view;
use kinedeck::model::timing::{Behavior, Node, NodeKind, Part};
use kinedeck::model::{Action, Bullet, Content, Crop, Geometry, MediaCommand, Placeholder, Shape, Slide};
use kinedeck::{Format, Presentation};
use kinedeck_layout::Stage;

use crate::{changes, open};

const SAMPLE: &str = include_str!("../odp/sample.fodp");
const BOX: &str = r#"svg:x="2cm" svg:y="8cm" svg:width="8cm" svg:height="2cm""#;

fn saved(deck: &Presentation) -> Vec<u8> {
    deck.to_bytes(Format::Pptx).unwrap().0
}

/// The sample, with more shapes on its last slide and more styles.
fn sample_with(shapes: &str, styles: &str) -> Presentation {
    let text = SAMPLE.replace("<presentation:notes>", &format!("{shapes}<presentation:notes>"));
    open(text.replace("</o:automatic-styles>", &format!("{styles}</o:automatic-styles>")).as_bytes())
}

fn converted(deck: &Presentation) -> Presentation {
    open(&saved(deck))
}

fn slide(deck: &Presentation, index: usize) -> &Slide {
    deck.deck().slides[index].get()
}

fn shape<'a>(deck: &'a Presentation, index: usize, name: &str) -> &'a Shape {
    view::shape_named(&slide(deck, index).page.shapes, name).unwrap()
}

fn behaviors(node: &Node) -> Vec<(&Behavior, Option<Part>)> {
    match &node.kind {
        NodeKind::Leaf(leaf) => vec![(&leaf.behavior, leaf.target.map(|target| target.part))],
        _ => node.children.iter().flat_map(behaviors).collect(),
    }
}

#[test]
fn random_edits_come_back_and_undo_to_the_same_bytes() {
    for (seed, source) in
        [kinedeck_formats::blank().to_vec(), saved(&sample_with("", ""))].iter().cycle().take(6).enumerate()
    {
        let mut deck = open(source);
        // The second round edits what the first one wrote.
        for round in 0..2 {
            let before = saved(&deck);
            scramble(deck.edit(), seed as u64 * 2 + round, 60);
            let reopened = converted(&deck);
            assert_eq!(changes(&deck, &reopened), [""; 0], "seed {seed}, round {round}");
            deck.edit().go_to(0).unwrap();
            assert!(saved(&deck) == before, "seed {seed}, round {round}");
            deck = reopened;
        }
    }
}

#[test]
fn converting_keeps_placeholders_notes_links_and_clicks() {
    let deck = converted(&sample_with("", ""));
    let (heading, points) = (shape(&deck, 0, "heading"), shape(&deck, 0, "points"));
    assert_eq!((heading.placeholder, points.placeholder), (Some(Placeholder::Title), Some(Placeholder::Object)));
    assert_eq!(slide(&deck, 0).page.parent.as_ref().unwrap().name, "Title and Content");
    let sizes: Vec<_> = heading.text[0].runs.iter().map(|run| (run.style.latin.size, run.style.latin.weight)).collect();
    assert_eq!(sizes, [(None, None), (None, Some(700)), (None, None)], "the size comes from the master");
    assert_eq!((points.text[1].level, &points.text[1].style.bullet.mark), (1, &Some(Bullet::Text("–".into()))));
    let ids = [0, 2].map(|index| slide(&deck, index).id);
    assert_eq!(points.text[2].runs[1].link, Some(Action::GoTo(ids[1])));
    assert_eq!(deck.deck().show.custom_shows, [("Short".into(), ids.into())]);
    assert_eq!(slide(&deck, 2).notes[0].plain_text(), "Confidential remark");
    let effects = behaviors(slide(&deck, 0).timing.as_ref().unwrap());
    assert!(matches!(effects[..], [(Behavior::Set { .. }, Some(Part::Paragraphs { first: 0, last: 0 }))]));
    let ends = [("left", 3), ("right", 2)].map(|(name, site)| Some((shape(&deck, 1, name).id, site)));
    assert_eq!(shape(&deck, 1, "link").content, Content::Connector { start: ends[0], end: ends[1] });
}

#[test]
fn converted_text_stands_where_it_stood() {
    let style = |name: &str, properties: &str| {
        format!(
            r#"<style:style style:name="{name}" style:family="graphic"><style:graphic-properties {properties}/></style:style>"#
        )
    };
    let styles = [
        style("grows", r#"d:auto-grow-height="true" d:textarea-vertical-align="bottom""#),
        style("shrinks", r#"d:auto-grow-height="false" d:fit-to-size="shrink-to-fit""#),
        style("aside", r#"d:auto-grow-height="false" d:textarea-horizontal-align="right""#),
    ];
    let lines = "<text:p>A line that is long enough to be broken in two</text:p><text:p>Short</text:p>".repeat(2);
    let boxes = ["grows", "shrinks", "aside"]
        .map(|name| format!(r#"<d:frame d:style-name="{name}" {BOX}><d:text-box>{lines}</d:text-box></d:frame>"#));
    let original = sample_with(&boxes.concat(), &styles.concat());
    let ink = |deck: &Presentation| -> Vec<_> {
        let stages = [0, 2].map(|index| Stage::new(deck.deck(), index, &deck.fonts()));
        let paragraphs = stages.iter().flat_map(|stage| &stage.shapes).flat_map(|shape| &shape.paragraphs);
        paragraphs.filter_map(|paragraph| paragraph.picture.bounds()).collect()
    };
    let (before, after) = (ink(&original), ink(&converted(&original)));
    assert_eq!((before.len(), after.len()), (16, 16));
    for (before, after) in before.iter().zip(after) {
        let moves = [before.x0 - after.x0, before.y0 - after.y0, before.x1 - after.x1, before.y1 - after.y1];
        assert!(moves.iter().all(|distance| distance.abs() < 1.0), "{before:?} became {after:?}");
    }
}

#[test]
fn a_right_angled_connector_keeps_its_route() {
    let connector = r#"<d:connector d:name="elbow" svg:x1="9cm" svg:y1="8cm" svg:x2="2cm" svg:y2="12cm"
        svg:d="M9000 8000v1000h-7000v3000" svg:viewBox="0 0 7001 4001"/>"#;
    let original = sample_with(connector, "");
    let deck = converted(&original);
    assert!(matches!(&shape(&deck, 2, "elbow").geometry, Geometry::Preset { name, .. } if name == "bentConnector3"));
    let [before, after] =
        [&original, &deck].map(|deck| Stage::new(deck.deck(), 2, &deck.fonts()).shapes[1].outline.clone());
    let corners =
        before.iter().zip(after.iter()).filter_map(|(before, after)| before.end_point().zip(after.end_point()));
    assert_eq!(corners.filter(|(before, after)| before.distance(*after) < 0.05).count(), 4);
}

#[test]
fn a_vector_picture_gets_a_raster_and_a_crop_in_shares() {
    // An SVG of 96 by 48 pixels, which is one inch wide.
    let svg = "PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHdpZHRoPSI5NiIgaGVpZ2h0PSI0OCIvPg==";
    let frame = format!(
        r#"<d:frame d:name="logo" d:style-name="cut" {BOX}><d:image><o:binary-data>{svg}</o:binary-data></d:image></d:frame>"#
    );
    let style = r#"<style:style style:name="cut" style:family="graphic">
        <style:graphic-properties fo:clip="rect(0in, 0in, 0in, 0.25in)"/></style:style>"#;
    let deck = converted(&sample_with(&frame, style));
    let Content::Picture(picture) = &shape(&deck, 2, "logo").content else { panic!("it is not a picture") };
    assert_eq!(picture.sources.iter().map(|media| &media.bytes[1..4]).collect::<Vec<_>>(), [b"svg", b"PNG"]);
    assert!(matches!(picture.crop, Crop::Fractions(cut) if cut.left == 0.25));
}

#[test]
fn an_effect_with_no_target_keeps_its_click() {
    let deck = converted(&open(SAMPLE.replace(r#"smil:targetElement="id1""#, "").as_bytes()));
    assert_eq!(slide(&deck, 0).timing.as_ref().unwrap().children[0].children.len(), 1);
}

#[test]
fn a_clip_is_embedded_and_plays_with_its_slide() {
    let frame = format!(r#"<d:frame d:name="clip" {BOX}><d:plugin xlink:href="Media/film.mp4"/></d:frame>"#);
    let package = sample_with(&frame, "").to_bytes(Format::Odp).unwrap().0;
    let mut archive = zip::ZipWriter::new_append(Cursor::new(package)).unwrap();
    archive.start_file("Media/film.mp4", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(b"moving pictures").unwrap();
    let bytes = saved(&open(&archive.finish().unwrap().into_inner()));

    let deck = open(&bytes);
    let recording = shape(&deck, 2, "clip").recording.as_ref().unwrap();
    assert!(recording.is_video && *recording.file.load().unwrap().bytes == *b"moving pictures");
    let effects = behaviors(slide(&deck, 2).timing.as_ref().unwrap());
    assert!(matches!(effects[..], [(Behavior::Media(MediaCommand::Play(_)), Some(Part::Whole))]));
    let mut types = String::new();
    zip::ZipArchive::new(Cursor::new(bytes))
        .unwrap()
        .by_name("[Content_Types].xml")
        .unwrap()
        .read_to_string(&mut types)
        .unwrap();
    assert!(types.contains("video/mp4"));
}

#[test]
fn what_powerpoint_lacks_is_listed_with_its_slide_and_shape() {
    let slanted = r#"<d:rect d:name="slanted" svg:width="4cm" svg:height="3cm" d:transform="skewX (0.5)">
        <text:p>Leaning</text:p></d:rect>"#;
    let losses = sample_with(slanted, "").to_bytes(Format::Pptx).unwrap().1;
    let lost = losses.iter().find(|loss| loss.warning.code == "shear").unwrap();
    assert_eq!((lost.slide, lost.warning.shape.as_deref()), (Some(3), Some("slanted")));
}
