//! The part that is being read: where its links lead, and where its warnings go.

use std::cell::RefCell;
use std::sync::Arc;

use kinedeck_model::{Media, Origin, Warning};

use super::relationships::Relationships;
use super::source::Source;
use crate::xml::{Element, XmlPart};
use crate::{ReadError, census};

pub struct Part<'a> {
    pub source: &'a Source,
    pub relationships: Relationships,
    pub warnings: RefCell<Vec<Warning>>,
    xml: &'a XmlPart,
}

impl<'a> Part<'a> {
    pub fn new(source: &'a Source, xml: &'a XmlPart, relationships: Relationships) -> Self {
        Self { source, relationships, warnings: RefCell::default(), xml }
    }

    /// Parses the part and gives its root to `read`. Damaged relationships cost only what they lead to.
    pub fn read<T>(source: &Source, name: &str, read: impl FnOnce(&Part, Element) -> T) -> Result<T, ReadError> {
        let xml = source.package.xml(name)?;
        let document = xml.parse(&source.package.limits)?;
        census::check(document.root_element(), &source.package.limits, &format_args!("the part {name:?}"))?;
        let mut part = Part::new(source, &xml, Relationships::default());
        part.relationships =
            part.or_warn("broken-part", Relationships::read(&source.package, name)).unwrap_or_default();
        Ok(read(&part, document.root_element()))
    }

    /// As [`Self::read`], for a part that this one uses and takes the warnings of.
    pub fn read_related<T>(&self, name: &str, read: impl FnOnce(&Part, Element) -> T) -> Result<T, ReadError> {
        Self::read(self.source, name, |related, root| {
            let result = read(related, root);
            self.adopt(&related.take_warnings());
            result
        })
    }

    pub fn origin(&self, element: Element) -> Origin {
        self.xml.origin(element)
    }

    pub fn warn(&self, warning: Warning) {
        self.warnings.borrow_mut().push(warning);
    }

    pub fn adopt(&self, warnings: &[Warning]) {
        self.warnings.borrow_mut().extend_from_slice(warnings);
    }

    pub fn or_warn<T>(&self, code: &'static str, result: Result<T, ReadError>) -> Option<T> {
        result.map_err(|error| self.warn(error.into_warning(code))).ok()
    }

    /// For a part that the slide does without if it is damaged, but not if it is past a limit.
    pub fn or_refuse<T>(&self, result: Result<T, ReadError>) -> Option<T> {
        if let Err(ReadError::PastLimit(refusal)) = &result {
            self.warn(refusal.clone().into());
        }
        result.ok()
    }

    /// Runs `read`, and puts the shape's name on those of its warnings that have none.
    pub fn on_shape<T>(&self, name: &str, read: impl FnOnce() -> T) -> T {
        let before = self.warnings.borrow().len();
        let result = read();
        for warning in self.warnings.borrow_mut().iter_mut().skip(before).filter(|warning| warning.shape.is_none()) {
            *warning = warning.clone().on_shape(name);
        }
        result
    }

    /// Each warning once.
    pub fn take_warnings(&self) -> Vec<Warning> {
        let mut warnings = self.warnings.take();
        warnings.sort();
        warnings.dedup();
        warnings
    }

    /// The embedded picture that one of `attributes` names, or why there is none.
    pub fn picture(&self, element: Element, attributes: &[&str]) -> Result<Arc<Media>, Warning> {
        let missing = |message| Warning::dropped("missing-picture", message);
        let relationship = (attributes.iter().find_map(|attribute| self.relationships.named_by(element, attribute)))
            .ok_or_else(|| missing("its picture is not in the file; insert it again".into()))?;
        let name = &relationship.target;
        if relationship.external {
            return self.source.package.links.picture(name);
        }
        self.source.package.media(name).map_err(|error| match error {
            ReadError::MissingPart(_) => missing(format!("the picture {name:?} is not in the file; insert it again")),
            other => other.into_warning("missing-picture"),
        })
    }
}
