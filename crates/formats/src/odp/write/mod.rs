//! Saves a deck as OpenDocument, by patching the file that it was read from or a blank one.
//!
//! The model's values are resolved, and turned into lists of attributes ([`properties`]) both for a node as it was
//! read and as it is now. Only what differs is written, into a copy of the node's automatic style ([`styles`]). A new
//! node has nothing to differ from, so all is written, and converting is a save in which every slide is new.

mod behavior;
mod connector;
mod document;
mod files;
mod fill;
mod flat;
mod fontwork;
mod geometry;
mod kind;
mod line;
mod links;
mod list;
mod master;
mod media;
mod names;
mod object;
mod page;
mod placed;
mod placement;
mod properties;
mod scheme;
mod shape;
mod shape_style;
mod simplify;
mod styles;
mod sweep;
mod table;
mod text;
mod text_style;
mod timing;
mod values;

use std::collections::HashMap;
use std::sync::Arc;

pub use files::retype;
pub use flat::{flatten, pack};
use kinedeck_model::{Deck, Limits, Origin, Page, Shape, Slide, SlideId};

use self::connector::Glue;
use self::files::Files;
use self::master::NewMaster;
use self::names::Names;
use self::scheme::Scheme;
use self::styles::{NewStyles, Shelf};
use super::document::{self as reader, Document};
use super::sheet::Sheet;
use crate::package::Package;
use crate::write::{Losses, Originals, Pairing, WriteError, Xml, element_at, is_thumbnail_stale, pair_slides};
use crate::xml::{self, Element, Walk};

const DOCUMENT_ORDER: &[&str] =
    &["meta", "settings", "scripts", "font-face-decls", "styles", "automatic-styles", "master-styles", "body"];
const BLANK: &str = include_str!("blank.fodp");

/// The state of one save. Each subject adds its methods in its own module.
struct Writer<'a> {
    deck: &'a Deck,
    as_read: &'a Deck,
    document: &'a Document,
    sheet: &'a Sheet,
    /// The source's `office:presentation`, and its pages.
    presentation: Element<'a>,
    pages: Vec<Element<'a>>,
    slide_names: HashMap<SlideId, String>,
    styles: NewStyles<'a>,
    masters: Vec<NewMaster<'a>>,
    files: Files<'a>,
    names: Names,
    losses: &'a mut Losses,

    /// These five are of the page in hand.
    scheme: Scheme,
    originals: Originals<'a>,
    glue: Glue,
    master_name: String,
    is_on_master: bool,
}

pub fn patch(source: &Arc<[u8]>, as_read: &Deck, now: &Deck, losses: &mut Losses) -> Result<Vec<u8>, WriteError> {
    let package = Arc::new(Package::open(source.clone(), now.limits)?);
    save(&Document::new(super::open(&package)?)?, as_read, now, losses)
}

pub fn patch_flat(source: &[u8], as_read: &Deck, now: &Deck, losses: &mut Losses) -> Result<Vec<u8>, WriteError> {
    save(&Document::new(super::open_flat(xml::decode(source), now.limits)?)?, as_read, now, losses)
}

/// A deck from another format, as a package.
pub fn convert(now: &Deck, losses: &mut Losses) -> Result<Vec<u8>, WriteError> {
    let blank = pack(BLANK.as_bytes(), Limits::default())?;
    patch(&blank.into(), &Deck::default(), now, losses)
}

fn save(document: &Document, as_read: &Deck, now: &Deck, losses: &mut Losses) -> Result<Vec<u8>, WriteError> {
    let source = &document.sheet.source;
    let presentation = reader::presentation(source)?;
    let pages: Vec<_> = presentation.all("page").collect();
    let pairings = pair_slides(as_read, now);
    let mut writer = Writer {
        deck: now,
        as_read,
        document,
        sheet: &document.sheet,
        presentation,
        slide_names: links::slide_names(now, &pairings, &pages),
        pages,
        styles: NewStyles::default(),
        masters: Vec::new(),
        files: Files::new(source.package()),
        names: Names::new(presentation.document().root_element()),
        losses,
        scheme: Scheme::new(now, &Page::default()),
        originals: Originals::default(),
        glue: Glue::default(),
        master_name: String::new(),
        is_on_master: false,
    };
    // The last of the reader's parts is its own.
    let mut parts: Vec<_> = source.roots().map(Xml::of).collect();
    parts.pop();
    writer.write(&mut parts, &pairings)?;

    let mut files = writer.files;
    sweep::sweep(&mut parts, &mut files);
    if files.package.is_none() {
        return Ok(parts[0].to_part());
    }
    for (part, name) in parts.iter().zip(["content.xml", "styles.xml"]) {
        let bytes = part.to_part();
        if part.source().is_none_or(|source| Xml::of(source).to_part() != bytes) {
            files.put(name, "text/xml", bytes);
        }
    }
    if is_thumbnail_stale(as_read, now, &pairings) {
        files.remove("Thumbnails");
    }
    files.finish(&now.limits)
}

impl<'a> Writer<'a> {
    /// `parts` are the roots of the content and, in a package that has them, of the styles.
    fn write(&mut self, parts: &mut Vec<Xml<'a>>, pairings: &[Pairing]) -> Result<(), WriteError> {
        let (deck, as_read) = (self.deck, self.as_read);
        let mut pages: Vec<_> =
            pairings.iter().enumerate().map(|(index, pairing)| self.page(index, *pairing)).collect();
        self.name_pages(&mut pages);
        self.losses.slide = None;
        if self.is_converting() {
            self.embed_fonts(&mut parts[0]);
            // Layouts that no slide uses yet are still wanted for new ones.
            deck.layouts.get().iter().for_each(|layout| _ = self.master(&layout.slide));
            if self.masters.is_empty() {
                self.master(&Slide::default());
            }
        }
        if deck.title != as_read.title {
            self.title(&mut parts[0])?;
        }
        let presentation =
            parts[0].ensure_child("office:body", DOCUMENT_ORDER).ensure_child("office:presentation", &[]);
        presentation.replace_elements(|child| child.name() == "page", pages, document::PRESENTATION_ORDER);
        self.show_settings(presentation, as_read, pairings);

        let masters = self.masters.iter_mut().filter_map(|master| master.xml.take()).collect();
        let additions = [
            (false, "office:automatic-styles", self.styles.take(Shelf::Content)),
            (true, "office:styles", self.styles.take(Shelf::Common)),
            (true, "office:automatic-styles", self.styles.take(Shelf::Masters)),
            (true, "office:master-styles", masters),
        ];
        for (is_shared, section, added) in additions.into_iter().filter(|(.., added)| !added.is_empty()) {
            let index = usize::from(is_shared && self.files.package.is_some());
            if index == parts.len() {
                parts.push(
                    Xml::new("office:document-styles").with_optional("office:version", parts[0].get("office:version")),
                );
            }
            let section = parts[index].ensure_child(section, DOCUMENT_ORDER);
            added.into_iter().for_each(|child| section.push(child));
        }
        parts
            .iter_mut()
            .filter_map(|part| part.child_mut("master-styles"))
            .for_each(|masters| self.follow_slides(masters));
        Ok(())
    }

    fn page(&mut self, index: usize, pairing: Pairing) -> Xml<'a> {
        let (cell, old) = (&self.deck.slides[index], &self.as_read.slides);
        self.losses.slide = Some(index + 1);
        let mut xml = match pairing {
            Pairing::Untouched(old) => Xml::of(self.pages[old]),
            Pairing::Changed(index) | Pairing::Copy(index) => self.slide(cell.get(), Some(old[index].get())),
            Pairing::New => self.slide(cell.get(), None),
        };
        if let Pairing::Copy(_) = pairing {
            self.names.renew(&mut xml);
            xml.visit(&mut |frame| self.copy_objects(frame));
        }
        if self.is_converting() {
            // What the reader could not take from the source cannot be in the result either.
            cell.get().warnings.iter().for_each(|warning| self.losses.push(warning.clone()));
        }
        self.follow_slides(&mut xml);
        xml
    }

    /// The deck's origins are then those of another file.
    fn is_converting(&self) -> bool {
        self.pages.is_empty()
            && self.sheet.source.roots().all(|root| root.child("master-styles").child("master-page").is_none())
    }

    /// The element of a slide that a node was read from.
    fn element(&self, origin: Origin) -> Option<Element<'a>> {
        let is_content = origin.part == self.sheet.source.origin(self.presentation).part && !self.pages.is_empty();
        element_at(self.presentation.document(), origin).filter(|_| is_content)
    }

    /// What a shape was when read, on this slide or on the one that it was copied from.
    fn original(&self, shape: &Shape) -> Option<(&'a Arc<Shape>, Element<'a>)> {
        let origin = shape.origin?;
        let element = self.element(origin)?;
        let old = self.originals.shape(shape).or_else(|| {
            let index = self.pages.iter().position(|page| page.range().contains(&(origin.start as usize)))?;
            Originals::of(self.as_read.slides.get(index)?.get()).shape(shape)
        });
        Some((old?, element))
    }

    /// Whether its element, if it has one, is also another shape's.
    fn is_copy(&self, shape: &Shape) -> bool {
        self.originals.shape(shape).is_none_or(|old| old.id != shape.id)
    }

    /// Lists what has been lost since the last report, as this shape's.
    fn report(&mut self, shape: &str) {
        let (lost, kept) = (self.scheme.lost.take(), self.scheme.kept.take());
        for warning in lost {
            if self.is_converting() || !kept.contains(&warning) {
                self.losses.push(warning.on_shape(shape));
            }
        }
    }
}
