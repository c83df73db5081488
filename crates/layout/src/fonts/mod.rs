//! Finds a font for each family and character.

mod catalog;
mod embedded;
mod face;
mod fallback;
mod stand_in;
mod typeface;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use kinedeck_media::FontRequest;
pub use kinedeck_media::symbols;
use kinedeck_picture::peniko::FontData;

use self::catalog::Catalog;
pub(crate) use self::catalog::LAST_RESORT;
use self::embedded::EmbeddedFaces;
pub(crate) use self::face::{Features, Shaping};
pub(crate) use self::fallback::{Region, advice};
pub(crate) use self::typeface::{Extents, Typeface, Want};
use crate::cache::{Cache, lock};
use crate::paint::graphic::OpenedGraphics;

/// The fonts to lay text out with. Shared between threads.
///
/// It also remembers the vector pictures that were opened with it, since their text is set in these fonts.
pub struct Fonts {
    uses_installed: bool,
    folders: Vec<PathBuf>,
    /// Listed on first use, by whichever thread needs it.
    catalog: OnceLock<Mutex<Catalog>>,
    typefaces: Cache<(Arc<str>, Want), Arc<Typeface>>,
    fallbacks: Cache<(char, Want, Region), Option<Arc<Typeface>>>,
    pub(crate) graphics: OpenedGraphics,
    pub(crate) embedded: EmbeddedFaces,
}

impl Fonts {
    /// Installed fonts first, then the built-in ones.
    pub fn system() -> Self {
        Self { uses_installed: true, ..Self::built_in() }
    }

    /// The same on every machine.
    pub fn built_in() -> Self {
        Self {
            uses_installed: false,
            folders: Vec::new(),
            catalog: OnceLock::new(),
            typefaces: Cache::new(4096),
            fallbacks: Cache::new(65_536),
            graphics: OpenedGraphics::default(),
            embedded: EmbeddedFaces::default(),
        }
    }

    /// Adds the fonts in these folders and the folders within them. They come before all others.
    #[must_use]
    pub fn with_folders(mut self, folders: impl IntoIterator<Item = PathBuf>) -> Self {
        self.folders.extend(folders);
        Self { uses_installed: self.uses_installed, folders: self.folders, ..Self::built_in() }
    }

    /// Lists the fonts now. A spare thread can do this while a deck is being read.
    pub fn prepare(&self) {
        self.with_catalog(|_| ());
    }

    /// The names of all families, in alphabetical order.
    pub fn families(&self) -> Vec<String> {
        let mut names = self.with_catalog(Catalog::families);
        names.sort_by_cached_key(|name| name.to_lowercase());
        names.dedup();
        names
    }

    fn with_catalog<T>(&self, work: impl FnOnce(&mut Catalog) -> T) -> T {
        work(&mut lock(self.catalog.get_or_init(|| Mutex::new(Catalog::new(self.uses_installed, &self.folders)))))
    }

    /// The family itself, or what stands in for it.
    pub(crate) fn typeface(&self, family: &Arc<str>, want: Want) -> Arc<Typeface> {
        let choose = || Arc::new(self.with_catalog(|catalog| Typeface::choose(catalog, family, want)));
        self.typefaces.get((family.clone(), want), choose)
    }

    /// Any font that has `character`.
    pub(crate) fn fallback(&self, character: char, want: Want, region: Region) -> Option<Arc<Typeface>> {
        self.fallbacks.get((character, want, region), || {
            let family = self.with_catalog(|catalog| fallback::family(catalog, character, want, region))?;
            Some(self.typeface(&family.into(), want))
        })
    }

    /// The file of an upright font that has `character`, for text that a window draws itself.
    pub fn file_with(&self, character: char) -> Option<FontData> {
        let typeface = self.fallback(character, Want { weight: 400, italic: false }, Region::Unknown)?;
        Some(typeface.face.data.clone())
    }

    /// For text inside a vector picture.
    pub(crate) fn data_for(&self, request: FontRequest) -> Option<FontData> {
        let want = Want { weight: if request.bold { 700 } else { 400 }, italic: request.italic };
        let own = self.typeface(&request.family.into(), want);
        let typeface = match request.covering {
            Some(character) if !own.face.covers(character) => self.fallback(character, want, Region::Unknown)?,
            _ => own,
        };
        Some(typeface.face.data.clone())
    }
}
