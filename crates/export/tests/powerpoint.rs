//! Recordings as PowerPoint stores them.

use std::io::{Cursor, Write};

use kinedeck::{Limits, Presentation, RenderOptions};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::decks::{BLUE, Folder, GREEN, options, with_fonts};
use crate::media::film;
use crate::playback::{beeps, frames_with, heard, lacks, pictures, sound};

const NAMESPACES: &str = r#"xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" xmlns:p14="http://schemas.microsoft.com/office/powerpoint/2010/main""#;

fn relationships(entries: &[(String, &str, String)]) -> Vec<u8> {
    let entry = |(id, kind, target): &(String, &str, String)| {
        format!(
            r#"<Relationship Id="{id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" Target="{target}"/>"#
        )
    };
    let entries: String = entries.iter().map(entry).collect();
    format!(r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{entries}</Relationships>"#).into()
}

/// Each slide is its shapes and what follows them. In all, `m` names `recording` and `poster` a black pixel.
fn deck(slides: &[(String, String)], recording: Vec<u8>) -> Presentation {
    let ids: String = (0..slides.len()).map(|at| format!(r#"<p:sldId id="{}" r:id="s{at}"/>"#, 256 + at)).collect();
    let main = format!(
        r#"<p:presentation {NAMESPACES}><p:sldIdLst>{ids}</p:sldIdLst><p:sldSz cx="1600000" cy="900000"/></p:presentation>"#
    );
    let listed: Vec<_> = (0..slides.len()).map(|at| (format!("s{at}"), "slide", format!("{at}.xml"))).collect();
    let poster =
        kinedeck_export::stills::encode_png(&kinedeck::Pixels { width: 1, height: 1, data: vec![[0, 0, 0, 255]] });
    let mut parts = vec![
        ("_rels/.rels".to_owned(), relationships(&[("d".into(), "officeDocument", "ppt/presentation.xml".into())])),
        ("ppt/presentation.xml".into(), main.into()),
        ("ppt/_rels/presentation.xml.rels".into(), relationships(&listed)),
        ("ppt/media1.dat".into(), recording),
        ("ppt/poster.png".into(), poster.expect("a pixel encodes")),
    ];
    for (at, (shapes, rest)) in slides.iter().enumerate() {
        let slide = format!("<p:sld {NAMESPACES}><p:cSld><p:spTree>{shapes}</p:spTree></p:cSld>{rest}</p:sld>");
        let links = [("m".into(), "media", "media1.dat".into()), ("poster".into(), "image", "poster.png".into())];
        parts.extend([
            (format!("ppt/{at}.xml"), slide.into()),
            (format!("ppt/_rels/{at}.xml.rels"), relationships(&links)),
        ]);
    }
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive.start_file(name, SimpleFileOptions::default()).expect("a part starts");
        archive.write_all(&bytes).expect("a part is written");
    }
    let bytes = archive.finish().expect("the archive ends").into_inner();
    with_fonts(Presentation::from_bytes(bytes, Limits::default()).expect("the deck opens"))
}

/// A slide whose left half is `audio` or `video` that starts with it.
fn player(kind: &str, trim: &str, node: &str, clock: &str) -> (String, String) {
    let shape = format!(
        r#"<p:pic><p:nvPicPr><p:cNvPr id="2" name="Player"/><p:nvPr><a:{kind}File r:link="m"/><p:extLst><p:ext><p14:media r:embed="m">{trim}</p14:media></p:ext></p:extLst></p:nvPr></p:nvPicPr>
        <p:blipFill><a:blip r:embed="poster"/></p:blipFill><p:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="800000" cy="900000"/></a:xfrm></p:spPr></p:pic>"#
    );
    let timing = format!(
        r#"<p:timing><p:tnLst><p:par><p:cTn id="1" dur="indefinite" nodeType="tmRoot"><p:childTnLst><p:{kind}><p:cMediaNode {node}>
        <p:cTn id="2" {clock}><p:stCondLst><p:cond delay="0"/></p:stCondLst></p:cTn><p:tgtEl><p:spTgt spid="2"/></p:tgtEl></p:cMediaNode></p:{kind}></p:childTnLst></p:cTn></p:par></p:tnLst></p:timing>"#
    );
    (shape, timing)
}

fn with_transition_sound(action: &str) -> (String, String) {
    (String::new(), format!("<p:transition><p:sndAc>{action}</p:sndAc></p:transition>"))
}

#[test]
fn a_trimmed_clip_loops() {
    if lacks("ffmpeg") {
        return;
    }
    let folder = Folder::new();
    let slide = player("video", r#"<p14:trim st="1400" end="800"/>"#, "", r#"repeatCount="indefinite""#);
    let file = folder.render(&deck(&[slide], film(&folder)), "a.mp4", &options());
    let shown = pictures(&file);
    assert_eq!(
        [GREEN, BLUE].map(|color| frames_with(&shown, 40, 40, color)),
        [vec![0, 1, 2, 3, 4, 5, 8, 9], vec![6, 7]]
    );
    assert_eq!(heard(&sound(&file, "")), [(0, 10), (80, 90)]);
}

#[test]
fn a_transition_starts_a_sound_and_another_stops_it() {
    let start = with_transition_sound(r#"<p:stSnd loop="1"><p:snd r:embed="m"/></p:stSnd>"#);
    let slides = [Default::default(), start, Default::default(), with_transition_sound("<p:endSnd/>")];
    let folder = Folder::new();
    let file = folder.render(&deck(&slides, beeps(8000, 0.8, |time| time < 0.5)), "a.mp4", &options());
    if !lacks("ffmpeg") {
        assert_eq!(heard(&sound(&file, "")), [(100, 150), (180, 230), (260, 300)]);
    }
}

#[test]
fn music_goes_on_across_slides_and_across_joined_parts() {
    if lacks("ffmpeg") {
        return;
    }
    let music = player("audio", "", r#"numSld="3" showWhenStopped="0""#, "");
    let slides = [music, Default::default(), Default::default(), Default::default()];
    let (folder, deck) = (Folder::new(), deck(&slides, beeps(44_100, 5.0, |time| !(1.3..1.6).contains(&time))));
    let part = |slides: &str| {
        let mut options = RenderOptions { slides: slides.parse().unwrap(), ..options() };
        options.video.fps = 29.97;
        folder.render(&deck, &format!("{slides}.mp4"), &options)
    };
    kinedeck::join(&["1", "2", "3", "4"].map(part), folder.path("joined.mp4")).unwrap();
    let (whole, joined) = (sound(&part("1-4"), ""), sound(&folder.path("joined.mp4"), ""));
    assert_eq!(heard(&whole), [(0, 130), (160, 300)]);
    assert_eq!((heard(&joined), joined.len()), (heard(&whole), whole.len()));
    for seam in [48_048, 96_096] {
        let gap = (seam - 2000..seam + 2000).map(|at| (whole[at] - joined[at]).abs()).fold(0.0, f32::max);
        // Coding noise reaches half of this; a slip of two samples, or a gap, goes past it.
        assert!(gap < 0.11, "{gap} at {seam}");
    }
    assert!(pictures(&folder.path("joined.mp4"))[0].is(40, 40, [255; 3]), "the icon shows");
}
