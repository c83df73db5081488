//! The parsed parts of a document, kept for as long as its slides may load.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use base64::Engine;
use kinedeck_model::{Limits, Media, MediaFile, Origin, Warning};
use roxmltree::NodeId;

use crate::package::Package;
use crate::xml::{self, Element, Parsed, Walk, XmlPart};
use crate::{LinkedFiles, ReadError, linked};

/// Names an element without borrowing its [`Source`].
#[derive(Clone, Copy)]
pub struct Handle {
    pub part: usize,
    node: NodeId,
}

pub struct Source {
    /// The content first. A flat file has one part.
    parts: Vec<Parsed>,
    package: Option<Arc<Package>>,
    /// Pictures written into the XML, by [`Origin::key`], so that every use shares one pointer.
    inline_media: Mutex<HashMap<u64, Arc<Media>>>,
    pub limits: Limits,
    pub links: Arc<LinkedFiles>,
}

/// The styles that Impress starts from, which a file's own styles replace or build on.
const BUILT_IN_STYLES: &str = include_str!("built_in_styles.xml");

impl Source {
    pub fn new(parts: Vec<XmlPart>, package: Option<Arc<Package>>, limits: Limits) -> Result<Self, ReadError> {
        let parse = |part, limits| Parsed::try_new(part, |part: &XmlPart| part.parse(&limits));
        let mut parts = parts.into_iter().map(|part| parse(part, limits)).collect::<Result<Vec<_>, _>>()?;
        let text = BUILT_IN_STYLES.replace("<!-- table designs -->", &super::table_design::definitions());
        let built_in = XmlPart { name: "built-in styles".into(), index: u32::MAX, text };
        parts.push(parse(built_in, Limits::default())?);
        let links = package.as_ref().map(|package| package.links.clone()).unwrap_or_default();
        Ok(Self { parts, package, inline_media: Mutex::default(), limits, links })
    }

    /// Each part's root element: the content, the styles and last the built-in styles.
    pub fn roots(&self) -> impl Iterator<Item = Element<'_>> {
        self.parts.iter().map(|part| part.borrow_dependent().root_element())
    }

    /// `None` for a flat file.
    pub fn package(&self) -> Option<&Package> {
        self.package.as_deref()
    }

    pub fn handle(&self, element: Element) -> Handle {
        let holds = |part: &Parsed| std::ptr::addr_eq(part.borrow_dependent(), element.document());
        Handle { part: self.parts.iter().position(holds).unwrap_or(0), node: element.id() }
    }

    pub fn element(&self, handle: Handle) -> Element<'_> {
        let document = self.parts[handle.part].borrow_dependent();
        document.get_node(handle.node).unwrap_or_else(|| document.root_element())
    }

    pub fn origin(&self, node: Element) -> Origin {
        self.parts[self.handle(node).part].borrow_owner().origin(node)
    }

    /// The text of an entry of the document's metadata, such as `title`.
    pub fn metadata(&self, name: &str) -> Option<String> {
        self.side_entry("meta", |entry| entry.name() == name)
    }

    /// One of Impress's settings for the document.
    pub fn setting(&self, name: &str) -> Option<String> {
        self.side_entry("settings", |entry| entry.text_of("name") == Some(name))
    }

    /// From a section that has a part of its own in a package.
    fn side_entry(&self, section: &str, is_wanted: impl Fn(&Element) -> bool) -> Option<String> {
        let entry =
            |root: Element| Some(root.child(section)?.descendants().find(&is_wanted)?.text()?.trim().to_owned());
        match &self.package {
            Some(package) => {
                entry(package.xml(&format!("{section}.xml")).ok()?.parse(&self.limits).ok()?.root_element())
            }
            None => entry(self.roots().next()?),
        }
    }

    /// The document of a `draw:object`.
    pub fn embedded(&self, object: Element) -> Result<Self, ReadError> {
        let folder = object.text_of("href").unwrap_or_default().trim_start_matches('#').trim_end_matches('/');
        let name = format!("{folder}/content.xml");
        let part = match (object.elements().find(|child| matches!(child.name(), "document" | "math")), &self.package) {
            (Some(inline), _) => XmlPart { name: "embedded object".into(), index: 0, text: xml::standalone(inline) },
            // A link to the package's root would be the deck itself.
            (None, Some(package)) if !matches!(folder, "" | ".") => package.xml(&name)?,
            _ => return Err(ReadError::MissingPart(name)),
        };
        let styles = self.package.as_ref().and_then(|package| package.xml(&format!("{folder}/styles.xml")).ok());
        Self::new([part].into_iter().chain(styles).collect(), None, self.limits)
    }

    /// The picture that an element names with `xlink:href` or holds as `office:binary-data`.
    pub fn picture(&self, element: Element) -> Result<Arc<Media>, Warning> {
        match element.child("binary-data") {
            Some(data) => self.inline_picture(data),
            None => self.packaged_picture(element.text_of("href").unwrap_or_default()),
        }
    }

    pub fn packaged_picture(&self, href: &str) -> Result<Arc<Media>, Warning> {
        let missing = || Warning::dropped("missing-picture", format!("the picture {href:?} is not in the file"));
        if self.is_link(href) {
            return self.links.picture(href);
        }
        match self.package.as_ref().ok_or_else(missing)?.media(href.trim_start_matches('#')) {
            Ok(media) => Ok(media),
            Err(ReadError::MissingPart(_)) => Err(missing()),
            Err(error) => Err(error.into_warning("damaged-picture")),
        }
    }

    pub fn recording(&self, href: &str) -> MediaFile {
        match self.package.as_ref().filter(|_| !self.is_link(href)) {
            Some(package) => linked::packaged_recording(package, href),
            None => self.links.recording(href),
        }
    }

    pub fn may_hold_sound(&self) -> bool {
        self.links.may_hold_sound(self.package.as_deref())
    }

    /// In a flat file, every name leads outside.
    fn is_link(&self, href: &str) -> bool {
        let leads_out = href.contains(':') || href.starts_with("..") || href.starts_with('/');
        leads_out || (self.package.is_none() && !href.is_empty() && !href.starts_with("ObjectReplacements/"))
    }

    fn inline_picture(&self, data: Element) -> Result<Arc<Media>, Warning> {
        let key = self.origin(data).key();
        let cache = || self.inline_media.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(media) = cache().get(&key) {
            return Ok(media.clone());
        }
        let encoded: String = data.text().unwrap_or_default().split_ascii_whitespace().collect();
        let bytes = (base64::prelude::BASE64_STANDARD.decode(encoded))
            .map_err(|_| Warning::dropped("damaged-picture", "an embedded picture is not valid Base64"))?;
        let media = Arc::new(Media { name: "embedded picture".into(), bytes: bytes.into() });
        Ok(cache().entry(key).or_insert(media).clone())
    }
}
