//! The prefixes that writers spell names with, and the namespaces that they stand for.

/// Where kinedeck keeps what neither format has a place for.
pub const EXTENSION: &str = "urn:kinedeck:extension";

/// A prefix that is listed twice has a second dialect, which is used only in parts that already declare it.
pub const USUAL: &[(&str, &str)] = &[
    ("xml", "http://www.w3.org/XML/1998/namespace"),
    ("kinedeck", EXTENSION),
    ("dc", "http://purl.org/dc/elements/1.1/"),
    ("office", "urn:oasis:names:tc:opendocument:xmlns:office:1.0"),
    ("style", "urn:oasis:names:tc:opendocument:xmlns:style:1.0"),
    ("text", "urn:oasis:names:tc:opendocument:xmlns:text:1.0"),
    ("table", "urn:oasis:names:tc:opendocument:xmlns:table:1.0"),
    ("draw", "urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"),
    ("presentation", "urn:oasis:names:tc:opendocument:xmlns:presentation:1.0"),
    ("fo", "urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"),
    ("svg", "urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0"),
    ("smil", "urn:oasis:names:tc:opendocument:xmlns:smil-compatible:1.0"),
    ("anim", "urn:oasis:names:tc:opendocument:xmlns:animation:1.0"),
    ("script", "urn:oasis:names:tc:opendocument:xmlns:script:1.0"),
    ("meta", "urn:oasis:names:tc:opendocument:xmlns:meta:1.0"),
    ("chart", "urn:oasis:names:tc:opendocument:xmlns:chart:1.0"),
    ("dr3d", "urn:oasis:names:tc:opendocument:xmlns:dr3d:1.0"),
    ("chartooo", "http://openoffice.org/2010/chart"),
    ("number", "urn:oasis:names:tc:opendocument:xmlns:datastyle:1.0"),
    ("manifest", "urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"),
    ("xlink", "http://www.w3.org/1999/xlink"),
    ("loext", "urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0"),
    ("drawooo", "http://openoffice.org/2010/draw"),
    ("a", "http://schemas.openxmlformats.org/drawingml/2006/main"),
    ("a", "http://purl.oclc.org/ooxml/drawingml/main"),
    ("p", "http://schemas.openxmlformats.org/presentationml/2006/main"),
    ("p", "http://purl.oclc.org/ooxml/presentationml/main"),
    ("r", "http://schemas.openxmlformats.org/officeDocument/2006/relationships"),
    ("r", "http://purl.oclc.org/ooxml/officeDocument/relationships"),
    ("c", "http://schemas.openxmlformats.org/drawingml/2006/chart"),
    ("m", "http://schemas.openxmlformats.org/officeDocument/2006/math"),
    ("mc", "http://schemas.openxmlformats.org/markup-compatibility/2006"),
    ("rel", "http://schemas.openxmlformats.org/package/2006/relationships"),
    ("ct", "http://schemas.openxmlformats.org/package/2006/content-types"),
    ("a14", "http://schemas.microsoft.com/office/drawing/2010/main"),
    ("a16", "http://schemas.microsoft.com/office/drawing/2014/main"),
    ("ahyp", "http://schemas.microsoft.com/office/drawing/2018/hyperlinkcolor"),
    ("asvg", "http://schemas.microsoft.com/office/drawing/2016/SVG/main"),
    ("p14", "http://schemas.microsoft.com/office/powerpoint/2010/main"),
    ("p15", "http://schemas.microsoft.com/office/powerpoint/2012/main"),
    ("p159", "http://schemas.microsoft.com/office/powerpoint/2015/09/main"),
];

pub fn uris(prefix: &str) -> impl Iterator<Item = &'static str> {
    USUAL.iter().filter(move |(usual, _)| *usual == prefix).map(|(_, uri)| *uri)
}

/// A name as writers spell it; `None` in a namespace that they have no prefix for.
pub fn qualified(uri: Option<&str>, local: &str) -> Option<String> {
    let Some(uri) = uri else { return Some(local.into()) };
    USUAL.iter().find(|(_, usual)| *usual == uri).map(|(prefix, _)| format!("{prefix}:{local}"))
}

pub fn local(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, local)| local)
}

pub fn names(name: &str, attribute: &roxmltree::Attribute) -> bool {
    local(name) == attribute.name()
        && match name.split_once(':') {
            Some((prefix, _)) => uris(prefix).any(|uri| attribute.namespace() == Some(uri)),
            None => attribute.namespace().is_none(),
        }
}
