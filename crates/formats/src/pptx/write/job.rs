//! One share of a save, such as a slide with its notes. Jobs run side by side and share nothing that they change.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_model::Warning;

use super::changes::{Changes, ContentType};
use super::excerpt::{Cuts, Excerpt};
use super::part::PartWriter;
use super::save::Save;
use crate::ReadError;
use crate::package::lookup_key;
use crate::pptx::blank::Stock;
use crate::pptx::relationships::{Relationship, Relationships};
use crate::write::Xml;
use crate::xml::{self, Element, Parsed, XmlPart};

/// The kinds of part that a copy shares with its original. It gets its own of all others.
const SHARED: &str = "image media audio video hdphoto slide slideLayout slideMaster notesMaster theme";

/// A part to edit, or to copy from.
pub struct Opened {
    xml: Parsed,
    pub links: Relationships,
    /// The byte-order mark of a UTF-8 part that has one.
    pub mark: &'static [u8],
    /// Of an excerpt.
    pub cuts: Option<Cuts>,
}

impl Opened {
    pub fn name(&self) -> &str {
        &self.xml.borrow_owner().name
    }

    pub fn root(&self) -> Element<'_> {
        self.xml.borrow_dependent().root_element()
    }

    /// The element that starts at an offset. Nodes are numbered in the order in which they start.
    pub fn element(&self, start: u32) -> Option<Element<'_>> {
        let document = self.xml.borrow_dependent();
        let node = |index: usize| document.get_node(index.into());
        let (mut low, mut high) = (1, document.descendants().len());
        while low < high {
            let middle = low.midpoint(high);
            if node(middle)?.range().start < start as usize { low = middle + 1 } else { high = middle }
        }
        node(low).filter(|found| found.is_element() && found.range().start == start as usize)
    }
}

pub struct Job<'a> {
    pub save: &'a Save<'a>,
    /// Keeps the names of its new parts apart from those of other jobs.
    number: usize,
    pub changes: RefCell<Changes>,
    pub losses: RefCell<Vec<Warning>>,
}

impl<'a> Job<'a> {
    pub fn new(save: &'a Save, number: usize) -> Self {
        Self { save, number, changes: RefCell::default(), losses: RefCell::default() }
    }

    fn bytes(&self, name: &str) -> Result<Arc<[u8]>, ReadError> {
        let own = self.changes.borrow().parts.get(name).map(|(bytes, _)| bytes.clone());
        own.map_or_else(|| self.save.package.bytes(name).map(Arc::from), Ok)
    }

    pub fn links(&self, name: &str) -> Result<Relationships, ReadError> {
        let own = self.changes.borrow().relationships.get(name).cloned();
        own.map_or_else(|| Relationships::read(self.save.package, name), Ok)
    }

    /// As this job has left it.
    pub fn open(&self, name: &str) -> Result<Opened, ReadError> {
        let bytes = self.bytes(name)?;
        self.parse(name, &bytes, xml::decode(&bytes))
    }

    /// `None` if the whole part is needed after all.
    pub fn open_excerpt(&self, name: &str, excerpt: &Excerpt) -> Option<Opened> {
        let bytes = self.save.package.bytes(name).ok()?;
        let (text, cuts) = excerpt.cut(xml::decode(&bytes))?;
        let opened = Opened { cuts: Some(cuts), ..self.parse(name, &bytes, text).ok()? };
        excerpt.suffices(&opened).then_some(opened)
    }

    fn parse(&self, name: &str, bytes: &[u8], text: String) -> Result<Opened, ReadError> {
        let mark = Some("\u{feff}".as_bytes()).filter(|mark| bytes.starts_with(mark)).unwrap_or_default();
        let part = XmlPart { name: name.into(), index: 0, text };
        let xml = Parsed::try_new(part, |part| part.parse(&self.save.package.limits))?;
        Ok(Opened { xml, links: self.links(name)?, mark, cuts: None })
    }

    pub fn edit<T>(&self, name: &str, change: impl FnOnce(&PartWriter, &mut Xml) -> T) -> Result<T, ReadError> {
        let opened = self.open(name)?;
        let (part, mut root) = (PartWriter::new(self, &opened), Xml::of(opened.root()));
        let result = change(&part, &mut root);
        part.finish(root);
        Ok(result)
    }

    /// A name for a new part, in the folder of another and after its pattern.
    pub fn fresh_name(&self, like: &str) -> String {
        let (stem, ending) = like.rsplit_once('.').unwrap_or((like, "bin"));
        let (stem, number) =
            (stem.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '_'), self.number);
        let name = |count| match count {
            0 => format!("{stem}{number}.{ending}"),
            _ => format!("{stem}{number}_{count}.{ending}"),
        };
        let is_free =
            |name: &String| !self.save.package.contains(name) && !self.changes.borrow().parts.contains_key(name);
        (0..usize::MAX).map(name).find(is_free).unwrap_or_default()
    }

    /// Adds a part of our own, and gives its name.
    pub fn add(&self, stock: Stock, links: &[(Stock, &str)]) -> String {
        let name = self.fresh_name(stock.name);
        stock.add(&mut self.changes.borrow_mut(), &name, links, self.save.dialect);
        name
    }

    /// Copies a part, and all that belongs to it, under the name `copy`.
    pub fn copy(&self, name: &str, copy: &str) -> Result<(), ReadError> {
        let mut copies = BTreeMap::from([(lookup_key(name), copy.to_owned())]);
        self.copy_bytes(name, copy)?;
        let mut pending = vec![(name.to_owned(), copy.to_owned())];
        while let Some((original, copy)) = pending.pop() {
            let mut links = self.links(&original)?;
            for link in links.0.values_mut().filter(|link| !link.external) {
                // Notes lead back to their slide, whereas a slide's link to itself still means the original.
                if let Some(known) = copies.get(&lookup_key(&link.target)).filter(|_| original != name) {
                    link.target.clone_from(known);
                } else if is_owned(link) && self.save.package.contains(&self.original(&link.target)) {
                    let fresh = self.fresh_name(&link.target);
                    self.copy_bytes(&link.target, &fresh)?;
                    copies.insert(lookup_key(&link.target), fresh.clone());
                    pending.push((std::mem::replace(&mut link.target, fresh.clone()), fresh));
                }
            }
            if !links.0.is_empty() {
                self.changes.borrow_mut().relationships.insert(copy, links);
            }
        }
        Ok(())
    }

    /// The part of the package that a part is, or is a copy of.
    fn original(&self, name: &str) -> String {
        match self.changes.borrow().parts.get(name) {
            Some((_, ContentType::Like(original))) => original.clone(),
            _ => name.into(),
        }
    }

    /// From the package, whatever this job has done to the part since.
    fn copy_bytes(&self, name: &str, copy: &str) -> Result<(), ReadError> {
        let original = self.original(name);
        let bytes = self.save.package.bytes(&original)?;
        self.changes.borrow_mut().put(copy, bytes, ContentType::Like(original));
        Ok(())
    }
}

pub fn is_owned(link: &Relationship) -> bool {
    !link.external && !SHARED.split(' ').any(|kind| kind == link.kind())
}
