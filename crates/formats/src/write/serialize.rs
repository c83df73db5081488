//! Turns an [`Xml`] into text, copying the source wherever it is unchanged.

use std::ops::Range;

use super::namespaces;
use super::tree::{Child, Xml};
use crate::xml::Element;

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

impl Xml<'_> {
    /// A whole part in UTF-8, with whatever stood around its root.
    pub fn to_part(&self) -> Vec<u8> {
        let root = self.source.filter(|source| source.parent().is_some_and(|parent| parent.is_root()));
        let (before, after) = root.map_or((DECLARATION, ""), |root| {
            let text = root.document().input_text();
            (&text[..root.range().start], &text[root.range().end..])
        });
        let text = match before.split_once("?>") {
            Some((declaration, rest)) if declaration.to_ascii_lowercase().contains("utf-16") => {
                format!("{}{rest}", DECLARATION.trim_end())
            }
            _ => before.into(),
        };
        let mut writer = Writer { text, scope: Vec::new() };
        writer.element(self, None);
        (writer.text + after).into_bytes()
    }

    /// Text that is the same for elements that are the same.
    pub fn fingerprint(&self) -> String {
        let read = self.source.iter().flat_map(Element::namespaces).map(|bound| (bound.name(), bound.uri()));
        let usual = namespaces::USUAL.iter().map(|(prefix, uri)| (Some(*prefix), *uri));
        let mut writer = Writer { text: String::new(), scope: usual.chain(read).collect() };
        writer.element(self, self.source.and_then(|source| source.parent_element()));
        writer.text
    }
}

/// Where an element's children lie. For `<empty/>`, an empty range at its end.
pub fn content_range(element: Element) -> Range<usize> {
    let (text, range) = (element.document().input_text(), element.range());
    let mut quote = None;
    let closes = |letter: char| {
        match quote {
            Some(open) if letter == open => quote = None,
            None if letter == '"' || letter == '\'' => quote = Some(letter),
            _ => {}
        }
        quote.is_none() && letter == '>'
    };
    let start = text[range.clone()].find(closes).map_or(range.end, |at| range.start + at + 1);
    start..text[start..range.end].rfind('<').map_or(start, |at| start + at)
}

/// Markup becomes references, and characters that XML forbids become U+FFFD.
fn escape(text: &str, in_attribute: bool, out: &mut String) {
    for letter in text.chars() {
        match letter {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' if in_attribute => out.push_str("&quot;"),
            '\t' if in_attribute => out.push_str("&#9;"),
            '\n' if in_attribute => out.push_str("&#10;"),
            '\r' => out.push_str("&#13;"),
            _ if is_forbidden(letter) => out.push(char::REPLACEMENT_CHARACTER),
            _ => out.push(letter),
        }
    }
}

pub fn is_forbidden(letter: char) -> bool {
    matches!(letter, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}')
}

fn push_attribute(name: &str, value: &str, out: &mut String) {
    out.extend([name, "=\""]);
    escape(value, true, out);
    out.push('"');
}

/// Prefixes for when a part has given the usual one another meaning.
const SPARE_PREFIXES: [&str; 8] = ["kd1", "kd2", "kd3", "kd4", "kd5", "kd6", "kd7", "kd8"];

struct Writer<'a> {
    text: String,
    /// The prefixes that are bound, innermost last. `None` is the default namespace.
    scope: Vec<(Option<&'a str>, &'a str)>,
}

impl<'a> Writer<'a> {
    fn bound(&self, prefix: Option<&str>) -> Option<&'a str> {
        self.scope.iter().rev().find(|(name, _)| *name == prefix).map(|(_, uri)| *uri)
    }

    fn declare(&mut self, prefix: Option<&'a str>, uri: &'a str, declarations: &mut String) {
        self.scope.push((prefix, uri));
        declarations.push(' ');
        push_attribute(&prefix.map_or("xmlns".into(), |prefix| format!("xmlns:{prefix}")), uri, declarations);
    }

    /// The name as it must be written here.
    fn spell(&mut self, name: &'a str, is_element: bool, declarations: &mut String) -> String {
        let Some((usual, local)) = name.split_once(':').filter(|(prefix, _)| *prefix != "xml") else {
            return name.into();
        };
        let mut uris = namespaces::uris(usual);
        let wanted = [uris.next(), uris.next()];
        let serves = |(prefix, uri): &&(Option<&str>, &str)| {
            wanted.contains(&Some(uri)) && (is_element || prefix.is_some()) && self.bound(*prefix) == Some(uri)
        };
        let prefix = match (self.scope.iter().rev().find(serves), wanted[0]) {
            (Some((prefix, _)), _) if *prefix == Some(usual) => return name.into(),
            (Some((prefix, _)), _) => *prefix,
            (None, Some(uri)) => {
                let free = [usual].into_iter().chain(SPARE_PREFIXES).find(|name| self.bound(Some(name)).is_none());
                // A package's own parts are only ever seen without a prefix, and some readers count on that.
                let prefix = Some(free.unwrap_or(usual)).filter(|_| !matches!(usual, "rel" | "ct"));
                self.declare(prefix, uri, declarations);
                prefix
            }
            (None, None) => Some(usual),
        };
        prefix.map_or(local.into(), |prefix| format!("{prefix}:{local}"))
    }

    /// Binds what `source` sees, and declares what it had from ancestors that it is no longer under.
    fn enter(&mut self, source: Element<'a>, declarations: &mut String) {
        let text = source.document().input_text();
        let start_tag = &text[source.range().start..content_range(source).start];
        for namespace in source.namespaces().filter(|namespace| namespace.name() != Some("xml")) {
            let (prefix, uri) = (namespace.name(), namespace.uri());
            if self.bound(prefix) == Some(uri) {
                continue;
            }
            let attribute = prefix.map_or("xmlns".into(), |prefix| format!("xmlns:{prefix}"));
            if start_tag.split(&attribute).skip(1).any(|rest| rest.trim_start().starts_with('=')) {
                self.scope.push((prefix, uri));
            } else {
                self.declare(prefix, uri, declarations);
            }
        }
    }

    /// `around` is the source of the nearest ancestor that has one.
    fn element(&mut self, xml: &'a Xml<'a>, around: Option<Element<'a>>) {
        let is_untouched = xml.name.is_none() && xml.changes.is_empty() && xml.children.is_none();
        if let Some(source) = xml.source.filter(|source| is_untouched && source.parent_element() == around) {
            self.text.push_str(&source.document().input_text()[source.range()]);
            return;
        }
        let outer_scope = self.scope.len();
        let name = self.start_tag(xml);
        let content = xml.source.map(|source| (source, source.document().input_text(), content_range(source)));
        let is_empty = xml.children.as_ref().is_none_or(Vec::is_empty);
        if is_empty && content.as_ref().is_none_or(|(source, _, content)| content.start == source.range().end) {
            self.text.push_str("/>");
        } else {
            self.text.push('>');
            if let Some((_, text, content)) = content.filter(|_| xml.children.is_none()) {
                self.text.push_str(&text[content]);
            }
            for child in xml.children.iter().flatten() {
                match child {
                    Child::Element(child) => self.element(child, xml.source.or(around)),
                    Child::Text(text) => escape(text, false, &mut self.text),
                    Child::Markup(text) => self.text.push_str(text),
                    Child::Kept(text) => self.text.push_str(text),
                }
            }
            self.text.extend(["</", &name, ">"]);
        }
        self.scope.truncate(outer_scope);
    }

    /// Writes all but its closing bracket, and gives the name.
    fn start_tag(&mut self, xml: &'a Xml<'a>) -> String {
        let mut added = String::new();
        xml.source.into_iter().for_each(|source| self.enter(source, &mut added));
        let mut changes = Vec::new();
        for (name, value) in &xml.changes {
            match name.strip_prefix("xmlns:").zip(value.as_deref()) {
                Some((prefix, uri)) if self.bound(Some(prefix)) == Some(uri) => {}
                Some((prefix, uri)) => self.declare(Some(prefix), uri, &mut added),
                None => changes.push((name.as_str(), value.as_deref())),
            }
        }
        let mut name = xml.name.as_deref().map(|name| self.spell(name, true, &mut added));
        let (mut kept, mut trailing_space) = (String::new(), "");
        if let Some(source) = xml.source {
            let (text, start) = (source.document().input_text(), source.range().start + 1);
            let open = text[start..content_range(source).start].trim_end_matches(['/', '>']);
            let (mut at, end) = (start + open.find(char::is_whitespace).unwrap_or(open.len()), open.trim_end().len());
            name.get_or_insert_with(|| text[start..at].into());
            for attribute in source.attributes() {
                let Some(index) = changes.iter().position(|(name, _)| namespaces::names(name, &attribute)) else {
                    continue;
                };
                let before = &text[at..attribute.range().start];
                match changes.remove(index).1 {
                    Some(value) => {
                        kept.push_str(before);
                        push_attribute(&text[attribute.range_qname()], value, &mut kept);
                    }
                    None => kept.push_str(before.trim_end()),
                }
                at = attribute.range().end;
            }
            kept.push_str(&text[at..start + end]);
            trailing_space = &open[end..];
        }
        for (attribute, value) in changes.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            let attribute = self.spell(attribute, false, &mut added);
            added.push(' ');
            push_attribute(&attribute, value, &mut added);
        }
        let name = name.unwrap_or_default();
        self.text.extend(["<", &name, &kept, &added, trailing_space]);
        name
    }
}
