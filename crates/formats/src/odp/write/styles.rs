//! The styles and definitions that a save adds. A style that the file has is never changed, since others may use it.

use std::collections::HashMap;

use super::Writer;
use super::properties::{Properties, Value};
use crate::odp::sheet::Sheet;
use crate::write::{Xml, namespaces};
use crate::xml::{Element, Walk};

const SECTION_ORDER: &[&str] =
    &["graphic-properties", "table-cell-properties", "paragraph-properties", "text-properties", "map"];

/// Where a new style or definition goes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Shelf {
    /// Automatic styles, of slides and of master pages.
    #[default]
    Content,
    Masters,
    Common,
}

#[derive(Default)]
pub struct NewStyles<'a> {
    /// Which automatic styles are being written.
    pub shelf: Shelf,
    added: Vec<(Shelf, Xml<'a>)>,
    names: HashMap<(Shelf, String), String>,
    last_numbers: HashMap<&'static str, u32>,
}

impl<'a> NewStyles<'a> {
    /// Gives the name of `definition`, which is added unless it has been already.
    fn intern(&mut self, shelf: Shelf, definition: Xml<'a>, stem: &'static str, sheet: &Sheet) -> String {
        let Self { added, names, last_numbers, .. } = self;
        let name = names.entry((shelf, definition.fingerprint())).or_insert_with(|| {
            let number = last_numbers.entry(stem).or_default();
            let name = loop {
                *number += 1;
                let name = format!("{stem}{number}");
                if !sheet.defines(&name) {
                    break name;
                }
            };
            let is_drawn = shelf == Shelf::Common;
            added.push((shelf, definition.with(if is_drawn { "draw:name" } else { "style:name" }, &name)));
            name
        });
        name.clone()
    }

    /// One that has its name.
    pub fn add(&mut self, shelf: Shelf, style: Xml<'a>) {
        self.added.push((shelf, style));
    }

    pub fn take(&mut self, shelf: Shelf) -> Vec<Xml<'a>> {
        self.added.extract_if(.., |(own, _)| *own == shelf).map(|(_, style)| style).collect()
    }
}

impl<'a> Writer<'a> {
    pub fn automatic_style(&mut self, style: Xml<'a>) -> String {
        let stem = match style.get("style:family") {
            Some("graphic") => "gr",
            Some("presentation") => "pr",
            Some("drawing-page") => "dp",
            Some("paragraph") => "P",
            Some("text") => "T",
            Some("table-cell") => "ce",
            Some("table-row") => "ro",
            Some("table-column") => "co",
            _ if style.name() == "page-layout" => "PM",
            _ => "L",
        };
        self.styles.intern(self.styles.shelf, style, stem, self.sheet)
    }

    /// A style with `changes` on top of `base`: a copy of it if it is automatic, or else its child.
    pub fn derived_style(&mut self, family: &str, base: Option<Element<'a>>, changes: Properties) -> Xml<'a> {
        let mut style = match base {
            Some(base) if base.parent_element().name() == "automatic-styles" => Xml::of(base),
            _ => Xml::new("style:style")
                .with("style:family", family)
                .with_optional("style:parent-style-name", base.text_of("name")),
        };
        style.remove("style:name");
        self.apply(&mut style, changes);
        style
    }

    /// Points `attribute` at a style that has `changes` on top of the one that it named in the source.
    pub fn restyle(&mut self, xml: &mut Xml<'a>, attribute: &str, family: &str, changes: Properties) {
        if changes.is_empty() {
            return;
        }
        let key = xml.source().and_then(|source| self.sheet.referenced(source, namespaces::local(attribute), family));
        let style = self.derived_style(family, key.map(|key| self.sheet.element(key)), changes);
        xml.set(attribute, self.automatic_style(style));
    }

    pub fn apply(&mut self, style: &mut Xml<'a>, properties: Properties) {
        for property in properties.0 {
            let section = style.ensure_child(property.section, SECTION_ORDER);
            for (name, value) in property.values {
                let local = namespaces::local(name);
                match value {
                    Value::Text(text) => section.set(name, text),
                    Value::Definition(definition) => section.set(name, self.define(definition)),
                    Value::Picture(media) => {
                        let image = self.files.embed(Xml::new("draw:fill-image"), &media);
                        section.set(name, self.define(image));
                    }
                    Value::Child(child) => section.replace_child(&[local], Some(child), &[]),
                    Value::Absent => {
                        section.remove(name);
                        section.retain(|child| child.name() != local);
                    }
                }
            }
        }
    }

    fn define(&mut self, definition: Xml<'a>) -> String {
        let stem = match definition.name() {
            "gradient" => "Gradient",
            "opacity" => "Transparency",
            "hatch" => "Hatching",
            "marker" => "Arrowhead",
            "stroke-dash" => "Dash",
            _ => "Picture",
        };
        self.styles.intern(Shelf::Common, definition, stem, self.sheet)
    }
}
