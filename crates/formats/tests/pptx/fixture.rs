//! A small talk, made by editing the text of the blank deck.

use std::sync::Arc;

use kinedeck_model::{Deck, Limits, Paragraph, Run, Shape, Slide};

use crate::archive::{self, Parts};

pub const FIRST: &str = "ppt/slides/slide1.xml";
pub const FIRST_LINKS: &str = "ppt/slides/_rels/slide1.xml.rels";
pub const SECOND: &str = "ppt/slides/slide2.xml";
pub const PRESENTATION: &str = "ppt/presentation.xml";
pub const PHOTO: &str = "ppt/media/my photo.png";
pub const TYPES: &str = "[Content_Types].xml";
pub const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
/// Only the signature matters: nothing here decodes it.
pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\nfirst";

#[derive(Clone)]
pub struct Fixture(pub Parts);

impl Fixture {
    /// Slide 1 has one of everything, and notes. Slide 2 is blank. Each is a section, and a custom show has both.
    pub fn talk() -> Self {
        let mut talk = Self(archive::parts(&kinedeck_formats::blank()));
        let blank = talk.text(FIRST);
        let head = &blank[..blank.find("<p:cSld>").expect("a slide has content")];
        talk.put(SECOND, &blank).put("ppt/slides/_rels/slide2.xml.rels", talk_links(7));
        talk.put(FIRST, format!("{head}{}</p:sld>", include_str!("talk.xml"))).put(FIRST_LINKS, talk_links(2));
        talk.put(PHOTO, PNG).put("docProps/thumbnail.png", PNG);
        let notes = r#"<p:cSld><p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>
            <p:grpSpPr/><p:sp><p:nvSpPr><p:cNvPr id="2" name="Notes"/><p:cNvSpPr/><p:nvPr><p:ph type="body" idx="1"/>
            </p:nvPr></p:nvSpPr><p:spPr/><p:txBody><a:bodyPr/><a:p><a:r><a:t>Secret remark</a:t></a:r></a:p></p:txBody>
            </p:sp></p:spTree></p:cSld>"#;
        talk.put("ppt/notesSlides/notesSlide1.xml", format!("{}{notes}</p:notes>", head.replace("p:sld", "p:notes")));
        talk.link("ppt/notesSlides/_rels/notesSlide1.xml.rels", "rId1", "slide", "../slides/slide1.xml");
        talk.link(FIRST_LINKS, "photo", "image", "../media/my%20photo.png");
        talk.link(FIRST_LINKS, "web", "hyperlink", r#"https://example.org/?a=1&amp;b=2" TargetMode="External"#);
        talk.link(FIRST_LINKS, "next", "slide", "slide2.xml");
        talk.link(FIRST_LINKS, "notes", "notesSlide", "../notesSlides/notesSlide1.xml");
        talk.link("ppt/_rels/presentation.xml.rels", "second", "slide", "slides/slide2.xml");
        talk.link("_rels/.rels", "thumbnail", "metadata/thumbnail", "docProps/thumbnail.png");
        let own_type = |part: &str, kind: &str| {
            let kind = format!("application/vnd.openxmlformats-officedocument.presentationml.{kind}+xml");
            format!(r#"<Override PartName="/{part}" ContentType="{kind}"/>"#)
        };
        let types = own_type(SECOND, "slide") + &own_type("ppt/notesSlides/notesSlide1.xml", "notesSlide");
        talk.swap(TYPES, "</Types>", &format!(r#"<Default Extension="png" ContentType="image/png"/>{types}</Types>"#));
        talk.swap(PRESENTATION, "</p:sldIdLst>", r#"<p:sldId id="300" r:id="second"/></p:sldIdLst>"#);
        let show = r#"<p:custShowLst><p:custShow name="Short" id="0"><p:sldLst><p:sld r:id="second"/>
            <p:sld r:id="rId2"/></p:sldLst></p:custShow></p:custShowLst><p:defaultTextStyle>"#;
        let sections = r#"<p:extLst><p:ext uri="{521415D9-36F7-43E2-AB2F-B90AF26B5E84}">
            <p14:sectionLst xmlns:p14="http://schemas.microsoft.com/office/powerpoint/2010/main">
            <p14:section name="Opening" id="{00000000-0000-4000-8000-000000000001}">
            <p14:sldIdLst><p14:sldId id="256"/></p14:sldIdLst></p14:section>
            <p14:section name="Close" id="{00000000-0000-4000-8000-000000000002}">
            <p14:sldIdLst><p14:sldId id="300"/></p14:sldIdLst></p14:section>
            </p14:sectionLst></p:ext></p:extLst></p:presentation>"#;
        talk.swap(PRESENTATION, "<p:defaultTextStyle>", show).swap(PRESENTATION, "</p:presentation>", sections);
        talk
    }

    pub fn text(&self, part: &str) -> String {
        String::from_utf8(self.0[part].clone()).expect("the part is UTF-8")
    }

    pub fn put(&mut self, part: &str, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.0.insert(part.into(), bytes.as_ref().into());
        self
    }

    pub fn swap(&mut self, part: &str, old: &str, new: &str) -> &mut Self {
        assert!(self.text(part).contains(old), "{part} has no {old}");
        self.put(part, self.text(part).replace(old, new))
    }

    pub fn link(&mut self, list: &str, id: &str, kind: &str, target: &str) -> &mut Self {
        self.0.entry(list.into()).or_insert_with(|| links("").into());
        let entry = format!(r#"<Relationship Id="{id}" Type="{RELATIONSHIPS}/{kind}" Target="{target}"/>"#);
        self.swap(list, "</Relationships>", &format!("{entry}</Relationships>"))
    }

    /// With each XML part changed.
    pub fn respelt<T: Into<Vec<u8>>>(&self, change: impl Fn(String) -> T) -> Self {
        let part = |(name, bytes): (&String, &Vec<u8>)| {
            (name.clone(), if name.ends_with(".png") { bytes.clone() } else { change(self.text(name)).into() })
        };
        Self(self.0.iter().map(part).collect())
    }

    pub fn bytes(&self) -> Arc<[u8]> {
        archive::zip(&self.0.iter().collect::<Vec<_>>()).into()
    }

    pub fn open(&self) -> Deck {
        open(self.bytes())
    }
}

fn links(entries: &str) -> String {
    format!(
        r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{entries}</Relationships>"#
    )
}

fn talk_links(layout: u32) -> String {
    links(&format!(
        r#"<Relationship Id="rId1" Type="{RELATIONSHIPS}/slideLayout" Target="../slideLayouts/slideLayout{layout}.xml"/>"#
    ))
}

pub fn open(bytes: Arc<[u8]>) -> Deck {
    kinedeck_formats::read(bytes, Limits::default()).expect("the deck opens").0
}

/// At any depth.
pub fn shape<'a>(slide: &'a Slide, name: &str) -> &'a Arc<Shape> {
    let top = slide.page.shapes.iter();
    let mut all = top.clone().chain(top.flat_map(|shape| shape.members()));
    all.find(|shape| shape.name == name).unwrap_or_else(|| panic!("there is no shape {name}"))
}

pub fn text(line: &str) -> Vec<Paragraph> {
    vec![Paragraph { runs: vec![Run { text: line.into(), ..Run::default() }], ..Paragraph::default() }]
}

pub fn lines(shape: &Shape) -> Vec<String> {
    shape.text.iter().map(|paragraph| paragraph.plain_text()).collect()
}
