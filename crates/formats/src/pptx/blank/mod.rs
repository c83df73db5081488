//! The deck that new decks start from, and the parts that a save adds to a deck that lacks them.

use super::relationships::{Relationship, Relationships};
use super::write::changes::{Changes, ContentType};
use super::write::dialect::Dialect;

/// A part of our own.
#[derive(Clone, Copy)]
pub struct Stock {
    /// Where the first of its kind goes.
    pub name: &'static str,
    /// The kind of relationship that leads to it.
    pub kind: &'static str,
    /// For [`ContentType::Office`].
    pub content_type: &'static str,
    pub xml: &'static str,
}

pub const PRESENTATION: Stock = Stock {
    name: "ppt/presentation.xml",
    kind: "officeDocument",
    content_type: "officedocument.presentationml.presentation.main",
    xml: include_str!("presentation.xml"),
};
pub const CORE_PROPERTIES: Stock = Stock {
    name: "docProps/core.xml",
    kind: "core-properties",
    content_type: "package.core-properties",
    xml: include_str!("core.xml"),
};
pub const SHOW_PROPERTIES: Stock = Stock {
    name: "ppt/presProps.xml",
    kind: "presProps",
    content_type: "officedocument.presentationml.presProps",
    xml: include_str!("properties.xml"),
};
pub const THEME: Stock = Stock {
    name: "ppt/theme/theme1.xml",
    kind: "theme",
    content_type: "officedocument.theme",
    xml: include_str!("theme.xml"),
};
pub const MASTER: Stock = Stock {
    name: "ppt/slideMasters/slideMaster1.xml",
    kind: "slideMaster",
    content_type: "officedocument.presentationml.slideMaster",
    xml: include_str!("master.xml"),
};
pub const LAYOUT: Stock = Stock {
    name: "ppt/slideLayouts/slideLayout1.xml",
    kind: "slideLayout",
    content_type: "officedocument.presentationml.slideLayout",
    xml: include_str!("layouts/blank.xml"),
};
pub const SLIDE: Stock = Stock {
    name: "ppt/slides/slide1.xml",
    kind: "slide",
    content_type: "officedocument.presentationml.slide",
    xml: include_str!("slide.xml"),
};
pub const NOTES: Stock = Stock {
    name: "ppt/notesSlides/notesSlide1.xml",
    kind: "notesSlide",
    content_type: "officedocument.presentationml.notesSlide",
    xml: include_str!("notes.xml"),
};
pub const NOTES_MASTER: Stock = Stock {
    name: "ppt/notesMasters/notesMaster1.xml",
    kind: "notesMaster",
    content_type: "officedocument.presentationml.notesMaster",
    xml: include_str!("notes_master.xml"),
};
pub const TAGS: Stock = Stock {
    name: "ppt/tags/tag1.xml",
    kind: "tags",
    content_type: "officedocument.presentationml.tags",
    xml: r#"<p:tagLst xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"/>"#,
};

/// The master lists them as `rId1` and on.
const LAYOUTS: [&str; 8] = [
    include_str!("layouts/title.xml"),
    include_str!("layouts/content.xml"),
    include_str!("layouts/section.xml"),
    include_str!("layouts/two_content.xml"),
    include_str!("layouts/comparison.xml"),
    include_str!("layouts/title_only.xml"),
    LAYOUT.xml,
    include_str!("layouts/picture.xml"),
];

impl Stock {
    /// The name of another of its kind.
    pub fn numbered(self, number: usize) -> String {
        self.name.replace("1.", &format!("{number}."))
    }

    /// A relationship that leads to the part of this kind and that name.
    pub fn link(self, name: &str, dialect: Dialect) -> Relationship {
        let uri = match self.kind {
            "core-properties" => {
                "http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties".into()
            }
            kind => dialect.relationship(kind),
        };
        Relationship { uri, target: name.into(), external: false }
    }

    /// Without the indentation, which is there for readers of our source.
    pub fn text(self, dialect: Dialect) -> String {
        let mut text = String::with_capacity(self.xml.len());
        for line in self.xml.lines().map(str::trim) {
            text.extend([if text.is_empty() || text.ends_with('>') { "" } else { " " }, line]);
        }
        dialect.translate(text)
    }

    /// Adds it under `name`, with relationships from `rId1` on.
    pub fn add(self, changes: &mut Changes, name: &str, links: &[(Self, &str)], dialect: Dialect) {
        changes.put(name, self.text(dialect).into_bytes(), ContentType::Office(self.content_type));
        if !links.is_empty() {
            changes.relationships.insert(name.into(), related(links, dialect));
        }
    }
}

fn related(links: &[(Stock, &str)], dialect: Dialect) -> Relationships {
    let mut relationships = Relationships::default();
    for (stock, name) in links {
        relationships.add(stock.link(name, dialect));
    }
    relationships
}

pub fn parts() -> Changes {
    let (mut changes, dialect) = (Changes::default(), Dialect::default());
    let first = |stock: Stock| (stock, stock.name);
    let names: Vec<_> = (1..=LAYOUTS.len()).map(|number| LAYOUT.numbered(number)).collect();
    for (name, xml) in names.iter().zip(LAYOUTS) {
        Stock { xml, ..LAYOUT }.add(&mut changes, name, &[first(MASTER)], dialect);
        if xml == LAYOUT.xml {
            SLIDE.add(&mut changes, SLIDE.name, &[(LAYOUT, name)], dialect);
        }
    }
    let links: Vec<_> = names.iter().map(|name| (LAYOUT, name.as_str())).chain([first(THEME)]).collect();
    MASTER.add(&mut changes, MASTER.name, &links, dialect);
    PRESENTATION.add(&mut changes, PRESENTATION.name, &[MASTER, SLIDE, SHOW_PROPERTIES, THEME].map(first), dialect);
    for stock in [THEME, SHOW_PROPERTIES, CORE_PROPERTIES] {
        stock.add(&mut changes, stock.name, &[], dialect);
    }
    changes.relationships.insert(String::new(), related(&[PRESENTATION, CORE_PROPERTIES].map(first), dialect));
    changes
}
