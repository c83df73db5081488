//! What the slides of one deck share, and keep alive until they are read.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use kinedeck_model::{SlideId, Style};

use super::page::Template;
use super::theme::ThemePart;
use crate::ReadError;
use crate::package::Package;
use crate::xml::XmlPart;

pub struct Source {
    pub package: Arc<Package>,
    /// By the [`crate::package::lookup_key`] of the slide's part.
    pub slides: BTreeMap<String, SlideId>,
    /// Names by id.
    pub custom_shows: BTreeMap<String, String>,
    /// The end of every chain of styles.
    pub default_style: OnceLock<Arc<Style>>,
    pub table_styles_name: Option<String>,
    pub table_styles: OnceLock<Option<XmlPart>>,
    /// Each of these reads only from the ones below it, so no cycle of relationships can make one wait for itself.
    pub layouts: Cache<Template>,
    pub masters: Cache<Template>,
    pub themes: Cache<ThemePart>,
}

type Loaded<T> = Result<Arc<T>, ReadError>;

/// Parts that are read once, by name.
pub struct Cache<T>(Mutex<BTreeMap<String, Arc<OnceLock<Loaded<T>>>>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Cache<T> {
    pub fn get(&self, name: &str, read: impl FnOnce() -> Result<T, ReadError>) -> Loaded<T> {
        let cell = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(name.into()).or_default().clone();
        cell.get_or_init(|| read().map(Arc::new)).clone()
    }
}
