use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use kinedeck_formats::Format;
use kinedeck_layout::Fonts;
use kinedeck_model::{Deck, Limits};

use crate::Error;

/// An open deck. It owns its bytes, so the file may change or go.
pub struct Presentation {
    deck: Deck,
    format: Format,
    /// Kept only so that output never replaces it.
    pub(crate) source: Option<PathBuf>,
    fonts: OnceLock<Arc<Fonts>>,
}

impl Presentation {
    /// Opens ODP, flat ODP or PPTX, whatever the file is named.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_within(path, Limits::default())
    }

    pub fn open_within(path: impl AsRef<Path>, limits: Limits) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|cause| Error::Unreadable { path: path.to_owned(), cause })?;
        let opened = Self::read(bytes.into(), limits, path.display().to_string())?;
        Ok(Self { source: path.canonicalize().ok(), ..opened })
    }

    pub fn from_bytes(bytes: impl Into<Arc<[u8]>>, limits: Limits) -> Result<Self, Error> {
        Self::read(bytes.into(), limits, "the deck".into())
    }

    fn read(bytes: Arc<[u8]>, limits: Limits, name: String) -> Result<Self, Error> {
        let (deck, format) = kinedeck_formats::read(bytes, limits).map_err(|cause| Error::BadDeck { name, cause })?;
        Ok(Self { deck, format, source: None, fonts: OnceLock::new() })
    }

    /// Lays text out with `fonts` rather than with [`Fonts::system`].
    #[must_use]
    pub fn with_fonts(self, fonts: Arc<Fonts>) -> Self {
        Self { fonts: fonts.into(), ..self }
    }

    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Installed fonts are looked up once for the whole process.
    pub fn fonts(&self) -> &Arc<Fonts> {
        static SYSTEM: OnceLock<Arc<Fonts>> = OnceLock::new();
        self.fonts.get_or_init(|| SYSTEM.get_or_init(|| Arc::new(Fonts::system())).clone())
    }
}
