//! The same talk, as other producers spell it.

use std::sync::Arc;

use zip::write::SimpleFileOptions;

use super::fixture::{self, FIRST, FIRST_LINKS, Fixture, PHOTO, RELATIONSHIPS, TYPES};
use super::reading::assert_is_the_talk;
use crate::archive;

fn utf16(text: String, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", text.replace("UTF-8", "UTF-16")).encode_utf16().flat_map(order).collect()
}

/// `a` and `p` change places, and `r` becomes `link`.
fn other_prefixes(text: String) -> String {
    let rename = |text: String, (from, to): (&str, &str)| {
        let forms = [("<", ":"), ("</", ":"), (" ", ":"), ("xmlns:", "=")];
        let replace = |text: String, (before, after)| {
            text.replace(&format!("{before}{from}{after}"), &format!("{before}{to}{after}"))
        };
        forms.into_iter().fold(text, replace)
    };
    [("a", "spare"), ("p", "a"), ("spare", "p"), ("r", "link")].into_iter().fold(text, rename)
}

fn strict(text: String) -> String {
    let pairs = [
        (RELATIONSHIPS, "http://purl.oclc.org/ooxml/officeDocument/relationships"),
        ("http://schemas.openxmlformats.org/drawingml/2006/", "http://purl.oclc.org/ooxml/drawingml/"),
        ("http://schemas.openxmlformats.org/presentationml/2006/", "http://purl.oclc.org/ooxml/presentationml/"),
        (r#"alpha val="50000""#, r#"alpha val="50%""#),
        (r#"fontScale="92500""#, r#"fontScale="92.5%""#),
        (r#"l="25000""#, r#"l="25%""#),
        (r#"x="127000""#, r#"x="10pt""#),
    ];
    pairs.into_iter().fold(text, |text, (from, to)| text.replace(from, to))
}

pub fn all() -> Vec<(&'static str, Arc<[u8]>)> {
    let talk = Fixture::talk();
    let renamed = |rename: &dyn Fn(&str) -> String| {
        Fixture(talk.0.iter().map(|(name, bytes)| (rename(name), bytes.clone())).collect())
    };
    let photo_as = |entry: &str, target: &str| {
        renamed(&|name| if name == PHOTO { format!("ppt/media/{entry}") } else { name.into() })
            .swap(FIRST_LINKS, "my%20photo.png", target)
            .bytes()
    };
    let typed = |kind| talk.clone().swap(TYPES, "presentation.main", kind).bytes();
    let entries: Vec<_> = talk.0.iter().collect();
    vec![
        ("UTF-16, little end first", talk.respelt(|text| utf16(text, u16::to_le_bytes)).bytes()),
        ("UTF-16, big end first", talk.respelt(|text| utf16(text, u16::to_be_bytes)).bytes()),
        ("byte-order marks", talk.respelt(|text| format!("\u{feff}{text}")).bytes()),
        ("Windows line ends", talk.respelt(|text| text.replace('\n', "\r\n")).bytes()),
        ("single quotes", talk.respelt(|text| text.replace('"', "'")).bytes()),
        ("comments and CDATA", talk.clone().swap(FIRST, ">First<", "><![CDATA[Fi]]><!-- <a> -->rst<").bytes()),
        ("other prefixes", talk.respelt(other_prefixes).bytes()),
        ("strict", talk.respelt(strict).bytes()),
        ("ZIP64", archive::zip_with(&entries, SimpleFileOptions::default().large_file(true)).into()),
        ("capital letters", renamed(&str::to_uppercase).bytes()),
        ("backslashes", renamed(&|name| name.replace('/', "\\")).bytes()),
        ("an encoded entry", photo_as("my%20photo.png", "my photo.png")),
        ("an encoded target", photo_as("Föto #1.png", "F%C3%B6to%20%231.png")),
        ("both encoded", photo_as("F%c3%b6to.png", "F%C3%B6to.png")),
        ("targets from the root", talk.clone().swap(FIRST_LINKS, "\"../", "\"/ppt/").bytes()),
        ("a template", typed("template.main")),
        ("a show", typed("slideshow.main")),
    ]
}

#[test]
fn each_spelling_gives_the_same_talk() {
    for (name, bytes) in all() {
        println!("{name}");
        assert_is_the_talk(&fixture::open(bytes));
    }
}

#[test]
fn the_saving_application_is_known_in_both_forms() {
    for kind in ["extended-properties", "extendedProperties"] {
        let application = "<Application>PowerPoint for Macintosh</Application><AppVersion>14.0000</AppVersion>";
        let mut talk = Fixture::talk();
        talk.put("docProps/app.xml", format!("<Properties>{application}</Properties>"));
        assert!(talk.link("_rels/.rels", "application", kind, "docProps/app.xml").open().old_mac_text, "{kind}");
    }
}
