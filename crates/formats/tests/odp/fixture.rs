//! A small talk in parts, which can be put together as a package or as one flat file.

use std::sync::Arc;

use kinedeck_formats::ReadError;
use kinedeck_model::{Deck, Limits, Slide};

use crate::archive;

pub const MEDIA_TYPE: &str = "application/vnd.oasis.opendocument.presentation";
/// Only the signature matters: nothing here decodes it.
pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";
pub const PNG_IN_BASE64: &str = "iVBORw0KGgo=";

const STYLES: &str = r##"<office:styles>
<draw:gradient draw:name="Dawn" draw:style="linear" draw:start-color="#000080" draw:end-color="#ffcc00" draw:angle="900"/>
<draw:marker draw:name="Tip" svg:viewBox="0 0 20 30" svg:d="M10 0l-10 30h20z"/>
<style:style style:name="standard" style:family="graphic">
<style:graphic-properties draw:fill="solid" draw:fill-color="#112233" draw:stroke="solid" svg:stroke-color="#445566"/>
</style:style>
<style:style style:name="Plain-outline1" style:family="presentation"><style:text-properties fo:font-size="30pt"/></style:style>
<style:style style:name="Plain-outline2" style:family="presentation" style:parent-style-name="Plain-outline1">
<style:text-properties fo:font-size="24pt"/></style:style>
</office:styles>"##;
const MASTER_STYLES: &str = r##"<style:page-layout style:name="Wide">
<style:page-layout-properties fo:page-width="32cm" fo:page-height="18cm"/></style:page-layout>
<style:style style:name="Ground" style:family="drawing-page">
<style:drawing-page-properties draw:fill="solid" draw:fill-color="#fafad2"/></style:style>"##;
const MASTERS: &str = r#"<office:master-styles>
<style:master-page style:name="Plain" style:page-layout-name="Wide" draw:style-name="Ground">
<draw:rect draw:name="Band" svg:x="0cm" svg:y="17cm" svg:width="32cm" svg:height="1cm"/></style:master-page>
</office:master-styles>"#;
const AUTOMATIC_STYLES: &str = r##"<style:style style:name="Skipped" style:family="drawing-page">
<style:drawing-page-properties presentation:visibility="hidden" presentation:transition-type="automatic"
presentation:duration="PT00H00M04S"/></style:style>
<style:style style:name="Shaded" style:family="graphic" style:parent-style-name="standard">
<style:graphic-properties draw:fill="gradient" draw:fill-gradient-name="Dawn" draw:marker-end="Tip"
draw:marker-end-width="3mm"/></style:style>
<style:style style:name="Body" style:family="presentation" style:parent-style-name="Plain-outline1">
<style:graphic-properties style:shrink-to-fit="true"/></style:style>
<style:style style:name="Strong" style:family="text"><style:text-properties fo:font-weight="bold"/></style:style>
<text:list-style style:name="Steps"><text:list-level-style-number text:level="1" style:num-format="i" style:num-suffix=".">
<style:list-level-properties text:space-before="2mm" text:min-label-width="8mm"/></text:list-level-style-number>
<text:list-level-style-bullet text:level="2" text:bullet-char="–"/></text:list-style>"##;

#[derive(Clone)]
pub struct Fixture {
    pub styles: String,
    pub pages: String,
    /// Further entries of the package.
    pub parts: Vec<(String, Vec<u8>)>,
}

/// A root element that declares every namespace that the fixtures use.
pub fn document(name: &str, content: &str) -> String {
    let own = ["office", "style", "text", "table", "chart", "presentation"].map(|name| (name, name));
    let others =
        [("draw", "drawing"), ("fo", "xsl-fo-compatible"), ("svg", "svg-compatible"), ("smil", "smil-compatible")];
    let declare = |(prefix, name)| format!(r#" xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0""#);
    let names = own.into_iter().chain(others).chain([("anim", "animation"), ("number", "datastyle")]);
    let declarations: String = names.map(declare).collect();
    format!(r#"<office:{name}{declarations} xmlns:xlink="http://www.w3.org/1999/xlink">{content}</office:{name}>"#)
}

impl Fixture {
    /// Slide 1 has one of everything, and notes. Slide 2 is hidden.
    pub fn talk() -> Self {
        let pages = include_str!("talk.xml").replace("PICTURE", PNG_IN_BASE64);
        Self { styles: AUTOMATIC_STYLES.into(), pages, parts: Vec::new() }
    }

    /// One slide with these shapes.
    pub fn of(shapes: &str) -> Self {
        Self { pages: format!(r#"<draw:page draw:master-page-name="Plain">{shapes}</draw:page>"#), ..Self::talk() }
    }

    pub fn with_part(mut self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.parts.push((name.into(), bytes.as_ref().into()));
        self
    }

    fn body(&self) -> String {
        format!("<office:body><office:presentation>{}</office:presentation></office:body>", self.pages)
    }

    pub fn flat(&self) -> String {
        let automatic = format!("<office:automatic-styles>{MASTER_STYLES}{}</office:automatic-styles>", self.styles);
        document("document", &format!("{STYLES}{automatic}{MASTERS}{}", self.body()))
    }

    /// `spell` turns the text of each XML part into its bytes.
    pub fn packaged(&self, media_type: &str, spell: impl Fn(String) -> Vec<u8>) -> Vec<u8> {
        let content = format!("<office:automatic-styles>{}</office:automatic-styles>{}", self.styles, self.body());
        let styles = format!("{STYLES}<office:automatic-styles>{MASTER_STYLES}</office:automatic-styles>{MASTERS}");
        let mut parts = vec![
            ("mimetype".to_owned(), media_type.into()),
            ("content.xml".to_owned(), spell(document("document-content", &content))),
            ("styles.xml".to_owned(), spell(document("document-styles", &styles))),
        ];
        parts.extend_from_slice(&self.parts);
        archive::zip(&parts)
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.packaged(MEDIA_TYPE, String::into_bytes)
    }

    pub fn open(&self) -> Deck {
        open(self.bytes()).expect("the deck opens")
    }

    pub fn first_slide(&self) -> Arc<Slide> {
        self.open().slides[0].get().clone()
    }
}

pub fn open(bytes: impl Into<Vec<u8>>) -> Result<Deck, ReadError> {
    Ok(kinedeck_formats::read(bytes.into().into(), Limits::default())?.0)
}

pub fn codes(slide: &Slide) -> Vec<&str> {
    slide.warnings.iter().map(|warning| warning.code).collect()
}
