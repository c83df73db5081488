//! Where PowerPoint's rules differ from Impress's.

use std::io::{Cursor, Write};

use kinedeck_model::{Deck, Limits};
use kinedeck_motion::Pacing;

use crate::fixture::*;

const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// A slide like the other fixture's, with only `a`, whose text is "abc". Each effect has a click of its own.
fn pptx(effects: &[(&str, &str)], recorded: &str) -> Deck {
    let spaces = format!(
        r#"xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" xmlns:r="{RELATIONSHIPS}"
        xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main""#
    );
    let related = |kind: &str, target: &str| {
        format!(
            r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
            <Relationship Id="r1" Type="{RELATIONSHIPS}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let group = |(attributes, inside): &(&str, &str)| {
        format!(
            r#"<p:par><p:cTn fill="hold"><p:stCondLst><p:cond delay="indefinite"/></p:stCondLst><p:childTnLst>
            <p:par><p:cTn nodeType="clickEffect" fill="hold" {attributes}>{inside}</p:cTn></p:par></p:childTnLst></p:cTn></p:par>"#
        )
    };
    let slide = format!(
        r#"<p:sld {spaces}><p:cSld><p:spTree><p:sp><p:nvSpPr><p:cNvPr id="2" name="a"/></p:nvSpPr><p:spPr>
        <a:xfrm><a:off x="1270000" y="1270000"/><a:ext cx="1270000" cy="635000"/></a:xfrm><a:prstGeom prst="rect"/>
        <a:solidFill><a:srgbClr val="FF0000"/></a:solidFill></p:spPr><p:txBody><a:p><a:r><a:t>abc</a:t></a:r></a:p></p:txBody>
        </p:sp></p:spTree><p:custDataLst><p:tags r:id="r1"/></p:custDataLst></p:cSld>
        <p:timing><p:tnLst><p:par><p:cTn nodeType="tmRoot"><p:childTnLst><p:seq><p:cTn nodeType="mainSeq"><p:childTnLst>{}
        </p:childTnLst></p:cTn></p:seq></p:childTnLst></p:cTn></p:par></p:tnLst></p:timing></p:sld>"#,
        effects.iter().map(group).collect::<String>()
    );
    let presentation = format!(
        r#"<p:presentation {spaces}><p:sldIdLst><p:sldId id="256" r:id="r1"/></p:sldIdLst>
        <p:sldSz cx="12700000" cy="6350000"/></p:presentation>"#
    );
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("[Content_Types].xml", "<Types/>".into()),
        ("_rels/.rels", related("officeDocument", "ppt/presentation.xml")),
        ("ppt/presentation.xml", presentation),
        ("ppt/_rels/presentation.xml.rels", related("slide", "slide.xml")),
        ("ppt/slide.xml", slide),
        ("ppt/_rels/slide.xml.rels", related("tags", "tags.xml")),
        ("ppt/tags.xml", format!(r#"<p:tagLst {spaces}><p:tag name="TIMING" val="{recorded}"/></p:tagLst>"#)),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    kinedeck_formats::read(zip.finish().unwrap().into_inner().into(), Limits::default()).unwrap().0
}

/// `open` is the element's name and attributes, and `timing` those of its `p:cTn`.
fn behavior(open: &str, timing: &str, attribute: &str, values: &str) -> String {
    let name = open.split(' ').next().unwrap();
    format!(
        r#"<p:{open}><p:cBhvr><p:cTn {timing}/><p:tgtEl><p:spTgt spid="2"/></p:tgtEl>
        <p:attrNameLst><p:attrName>{attribute}</p:attrName></p:attrNameLst></p:cBhvr>{values}</p:{name}>"#
    )
}

fn children(leaves: &str) -> String {
    format!("<p:childTnLst>{leaves}</p:childTnLst>")
}

fn across(values: &str) -> String {
    children(&behavior(&format!("anim {values}"), r#"dur="1000" fill="hold""#, "ppt_x", ""))
}

#[test]
fn scale_by_multiplies() {
    let grow = children(&behavior("animScale", r#"dur="1000" fill="hold""#, "", r#"<p:by x="150000" y="150000"/>"#));
    let clip = clip_of(&pptx(&[("", &grow), ("", &grow)], ""));
    assert_near(clip.sheet(seconds(2.5)).layers[2].bounds().unwrap().width(), 150.0);
    assert_near(clip.sheet(seconds(4.5)).layers[2].bounds().unwrap().width(), 225.0);
}

#[test]
fn formulas_name_the_authored_place_or_the_current_one() {
    let effects = [r#"to="0.5""#, r#"from="ppt_x" to="ppt_x+0.2""#, r##"from="#ppt_x" to="ppt_x""##].map(across);
    let clip = clip_of(&pptx(&effects.each_ref().map(|inside| ("", inside.as_str())), ""));
    assert_xs(&clip, &[(3.5, 600.0), (5.5, (150.0 + 700.0) / 2.0)]);
}

#[test]
fn an_effects_easing_and_speed_bend_its_whole_time() {
    let (cross, longer) = (across(r#"from="0" to="1""#), behavior(r#"animRot by="1""#, r#"dur="4000""#, "r", ""));
    let both = cross.replace("</p:childTnLst>", &(longer + "</p:childTnLst>"));
    // Accelerating all the way, a quarter of the time covers a sixteenth of the four seconds.
    assert_xs(&clip_of(&pptx(&[(r#"accel="100000""#, &both)], "")), &[(2.0, 250.0)]);
    assert_xs(&clip_of(&pptx(&[(r#"spd="-200000""#, &cross)], "")), &[(1.125, 750.0), (2.0, 0.0)]);
}

#[test]
fn a_bouncing_end_overshoots_and_settles() {
    let open = r#"anim from="0" to="1" xmlns:p14="http://schemas.microsoft.com/office/powerpoint/2010/main" p14:bounceEnd="50000""#;
    let clip = clip_of(&pptx(&[("", &children(&behavior(open, r#"dur="1000" fill="hold""#, "ppt_x", "")))], ""));
    assert_xs(&clip, &[(1.25, 500.0), (1.5, 1000.0), (2.0, 1000.0)]);
    assert!(pose(&clip, "a", 1.55).center.x > 1020.0);
}

#[test]
fn letters_start_at_once_at_a_share_of_the_duration() {
    let inside = r#"<p:iterate type="lt"><p:tmPct val="10000"/></p:iterate>"#.to_owned() + &across(r#"to="0""#);
    assert_eq!(clip_of(&pptx(&[("", &inside)], "")).pace().length, seconds(1.0 + 1.2 + 1.0));
}

#[test]
fn after_effects_dim_at_the_next_click_and_hide_at_the_end() {
    let after = |open, relation: &str, attribute, to: &str| {
        let leaf = behavior(
            open,
            &format!(r#"dur="1" fill="hold" masterRel="{relation}""#),
            attribute,
            &format!("<p:to>{to}</p:to>"),
        );
        across(r#"by="0""#) + &format!("<p:subTnLst>{leaf}</p:subTnLst>")
    };
    let dim = after("animClr", "nextClick", "ppt_c", r#"<a:srgbClr val="808080"/>"#);
    let hide = after("set", "sameClick", "style.visibility", r#"<p:strVal val="hidden"/>"#);
    let clip = clip_of(&pptx(&[("", &dim), ("", &hide)], ""));
    assert_eq!([2.5, 3.5, 4.5].map(|time| color_at(&clip.sheet(seconds(time)), 190, 140)), [RED, [128; 3], WHITE]);
}

#[test]
fn recorded_clicks_count_from_the_click_before() {
    let cross = across(r#"to="0""#);
    let mut deck = pptx(&[("", &cross), ("", &cross)], "|2.9|3.5");
    assert_eq!(paced(&deck, &Pacing::default()).pace().clicks, [seconds(2.9), seconds(6.4)]);
    deck.show.ignore_timings = true;
    assert_eq!(paced(&deck, &Pacing::default()).pace().clicks, [seconds(1.0), seconds(3.0)]);
}
