//! What a slide looks like stays the same through saving and converting.

use std::io::{Cursor, Read, Write};

use kinedeck::edit::{Command, Paint, PictureData, ShapeCommand, TableCommand, TextCommand, TextPlace};
use kinedeck::{Format, Presentation, RenderOptions};
use kinedeck_layout::Stage;

use crate::{changes, open};

const SLIDE: &str = "ppt/slides/slide1.xml";
const BLUE: &str = r#"<a:solidFill><a:srgbClr val="2244CC"/></a:solidFill>"#;
const REFLECTION: &str = r#"<a:effectLst><a:reflection stA="90000" endA="50000"/></a:effectLst>"#;

/// The blank deck, with more XML before the end of an element of its slide.
fn blank_with(end: &str, added: &str) -> Presentation {
    let mut old = zip::ZipArchive::new(Cursor::new(kinedeck_formats::blank())).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let (mut entry, mut text) = (old.by_index(index).unwrap(), String::new());
        entry.read_to_string(&mut text).unwrap();
        let name = entry.name().unwrap().into_owned();
        let text = if name == SLIDE { text.replace(end, &format!("{added}{end}")) } else { text };
        new.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        new.write_all(text.as_bytes()).unwrap();
    }
    open(&new.finish().unwrap().into_inner())
}

fn showing(properties: &str, body: &str, run: &str) -> Presentation {
    let shape = format!(
        r#"<p:sp><p:nvSpPr><p:cNvPr id="7" name="Box"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr><a:xfrm>
        <a:off x="2000000" y="500000"/><a:ext cx="8000000" cy="3000000"/></a:xfrm><a:prstGeom prst="rect"/>{properties}</p:spPr>
        <p:txBody><a:bodyPr lIns="0" rIns="0" tIns="0" bIns="0">{body}</a:bodyPr>
        <a:p><a:r><a:rPr sz="13000" b="1">{run}</a:rPr><a:t>MINIMUM</a:t></a:r></a:p></p:txBody></p:sp>"#
    );
    blank_with("</p:spTree>", &shape)
}

/// The share of pixels that are plainly not the same.
fn difference(decks: [&Presentation; 2]) -> f64 {
    let [first, second] = decks.map(|deck| {
        let sheet = Stage::new(deck.deck(), 0, &deck.fonts()).sheet();
        kinedeck_render::rasterize(&sheet, 640, 360, true).into_straight_alpha()
    });
    let differs = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 40);
    first.chunks(4).zip(second.chunks(4)).filter(differs).count() as f64 / (640.0 * 360.0)
}

#[test]
fn effects_that_impress_lacks_are_seen_in_the_odp() {
    let shaded = r#"<a:gradFill><a:gsLst><a:gs pos="0"><a:srgbClr val="FF0000"/></a:gs>
        <a:gs pos="90000"><a:srgbClr val="0000FF"/></a:gs></a:gsLst></a:gradFill>"#;
    let of_shape = [
        REFLECTION,
        r#"<a:effectLst><a:innerShdw dist="4000000"><a:srgbClr val="000000"/></a:innerShdw></a:effectLst>"#,
        r#"<a:sp3d><a:bevelT w="900000" h="900000"/></a:sp3d>"#,
        r#"<a:scene3d><a:camera prst="isometricLeftDown"/></a:scene3d>"#,
    ];
    let mut cases: Vec<_> =
        of_shape.map(|effect| [showing(&format!("{BLUE}{effect}"), "", ""), showing(BLUE, "", "")]).into();
    for (body, run) in [(r#"<a:prstTxWarp prst="textInflate"/>"#, ""), ("", REFLECTION), ("", shaded)] {
        cases.push([showing("", body, run), showing("", "", "")]);
    }
    for (index, [deck, plain]) in cases.iter().enumerate() {
        let (bytes, losses) = deck.to_bytes(Format::Odp).unwrap();
        let (lost, whole) = (difference([deck, &open(&bytes)]), difference([deck, plain]));
        assert!(lost < whole / 4.0, "case {index}: {lost} of {whole}");
        assert!(losses.iter().all(|loss| loss.tolerate(true).is_ok()), "{losses:?}");
        let info = open(&bytes).info(&RenderOptions::default()).unwrap();
        assert!(info.warnings.is_empty(), "{:?}", info.warnings);
    }
}

#[test]
fn an_effect_with_no_target_is_a_fault_of_the_file() {
    let timing = r#"<p:timing><p:tnLst><p:par><p:cTn nodeType="tmRoot"><p:childTnLst><p:animEffect filter="fade"><p:cBhvr>
        <p:cTn dur="500"/><p:tgtEl><p:spTgt spid="99"/></p:tgtEl></p:cBhvr></p:animEffect></p:childTnLst></p:cTn></p:par>
        </p:tnLst></p:timing>"#;
    let info = blank_with("</p:sld>", timing).info(&RenderOptions::default()).unwrap();
    assert_eq!(info.faults().map(|found| found.warning.code).collect::<Vec<_>>(), ["missing-target"]);
    assert_eq!(info.unsupported().count(), 0);
    assert!(info.to_string().contains("faults in the file") && info.require_complete().is_err());
}

/// Applies an edit to the slide's last shape, and checks that a save comes back as the deck now is.
fn assert_comes_back(
    mut deck: Presentation,
    edit: impl Fn(kinedeck::model::SlideId, kinedeck::model::ShapeId) -> Command,
) {
    let slide = deck.deck().slides[0].get().clone();
    deck.edit().apply(edit(slide.id, slide.page.shapes.last().unwrap().id)).unwrap();
    let reopened = open(&deck.to_bytes(Format::Pptx).unwrap().0);
    assert_eq!((changes(&deck, &reopened), difference([&deck, &reopened])), (Vec::new(), 0.0));
}

#[test]
fn a_row_under_a_lone_header_looks_as_it_will_on_reopening() {
    let table = r#"<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="7" name="Table"/></p:nvGraphicFramePr><p:xfrm>
        <a:off x="0" y="0"/><a:ext cx="6000000" cy="2000000"/></p:xfrm><a:graphic><a:graphicData><a:tbl><a:tblPr firstRow="1" bandRow="1">
        <a:tableStyleId>{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}</a:tableStyleId></a:tblPr><a:tblGrid><a:gridCol w="6000000"/></a:tblGrid>
        <a:tr h="2000000"><a:tc><a:txBody><a:bodyPr/><a:p/></a:txBody></a:tc></a:tr></a:tbl></a:graphicData></a:graphic></p:graphicFrame>"#;
    assert_comes_back(blank_with("</p:spTree>", table), |slide, shape| {
        Command::Table(slide, shape, TableCommand::InsertRow { at: 1 })
    });
}

#[test]
fn text_typed_over_a_centred_equation_stays_centred() {
    let equation = r#"<p:sp><p:nvSpPr><p:cNvPr id="7" name="Sum"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr><a:xfrm><a:off x="0" y="0"/>
        <a:ext cx="6000000" cy="2000000"/></a:xfrm></p:spPr><p:txBody><a:bodyPr/><a:p>
        <m xmlns="urn:math"><oMathPara><oMath><r><t>x=1</t></r></oMath></oMathPara></m></a:p></p:txBody></p:sp>"#;
    let retype = |slide, shape| Command::Text(slide, TextPlace::Shape(shape), TextCommand::Set("Words".into()));
    assert_comes_back(blank_with("</p:spTree>", equation), retype);
}

#[test]
fn a_cropped_picture_fill_is_saved_in_an_odp_as_it_shows() {
    let mut deck = open(&showing(BLUE, "", "").to_bytes(Format::Odp).unwrap().0);
    let shade = |_, row| image::Rgb(if (16..48).contains(&row) { [0_u8, 160, 0] } else { [255, 0, 0] });
    let mut png = Cursor::new(Vec::new());
    image::RgbImage::from_fn(64, 64, shade).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let (slide, fill) = (deck.deck().slides[0].get().clone(), Paint::Picture(PictureData(png.into_inner().into())));
    let shape = slide.page.shapes.last().unwrap().id;
    deck.edit().apply(Command::Shape(slide.id, shape, ShapeCommand::SetFill(fill))).unwrap();
    assert!(difference([&deck, &open(&deck.to_bytes(Format::Odp).unwrap().0)]) < 0.001);
}
