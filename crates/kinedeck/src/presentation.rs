use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use kinedeck_edit::Editor;
use kinedeck_formats::{Format, LinkedFiles};
use kinedeck_layout::Fonts;
use kinedeck_model::rig::Rig;
use kinedeck_model::{Deck, Limit, Limits, Slide, SlideCell};

use crate::Error;

/// An open deck. It owns its bytes, so the file may change or go.
pub struct Presentation {
    editor: Editor,
    pub(crate) opened: Arc<Opened>,
    /// Kept only so that output never replaces it.
    pub(crate) source: Option<PathBuf>,
}

/// What every save is a difference from, through all saves and undos.
pub(crate) struct Opened {
    pub bytes: Arc<[u8]>,
    pub format: Format,
    pub as_read: Deck,
    /// The same slides, with what was baked into them folded back. Editing starts from these.
    pub folded: Vec<Arc<SlideCell>>,
}

impl Presentation {
    /// Opens ODP, flat ODP or PPTX, whatever the file is named.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_within(path, Limits::default())
    }

    pub fn open_within(path: impl AsRef<Path>, limits: Limits) -> Result<Self, Error> {
        Self::open_linked(path, limits, None)
    }

    /// The pictures and recordings that the deck links to are looked for in `folder`, by file name.
    pub fn open_linked(path: impl AsRef<Path>, limits: Limits, folder: Option<&Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let unreadable = |cause| Error::Unreadable { path: path.to_owned(), cause };
        let checked = limits.check(Limit::INFLATED_BYTES, path.metadata().map_err(unreadable)?.len(), "the file");
        checked.map_err(|refusal| Error::BadDeck { name: path.display().to_string(), cause: refusal.into() })?;
        let bytes = std::fs::read(path).map_err(unreadable)?;
        let opened = Self::read(bytes.into(), limits, folder, path.display().to_string())?;
        Ok(Self { source: path.canonicalize().ok(), ..opened })
    }

    pub fn from_bytes(bytes: impl Into<Arc<[u8]>>, limits: Limits) -> Result<Self, Error> {
        Self::from_bytes_linked(bytes, limits, None)
    }

    /// `folder` is as for [`Presentation::open_linked`].
    pub fn from_bytes_linked(
        bytes: impl Into<Arc<[u8]>>,
        limits: Limits,
        folder: Option<&Path>,
    ) -> Result<Self, Error> {
        Self::read(bytes.into(), limits, folder, "the deck".into())
    }

    /// One blank slide of 960 x 540 points, with the usual layouts.
    pub fn blank() -> Self {
        Self::from_bytes(Self::blank_bytes(), Limits::default()).expect("the built-in deck opens")
    }

    /// The PPTX file of [`Presentation::blank`].
    pub fn blank_bytes() -> Arc<[u8]> {
        kinedeck_formats::blank()
    }

    fn read(bytes: Arc<[u8]>, limits: Limits, folder: Option<&Path>, name: String) -> Result<Self, Error> {
        let list = |folder: &Path| {
            LinkedFiles::in_folder(folder, limits).map_err(|cause| Error::Unreadable { path: folder.to_owned(), cause })
        };
        let links = folder.map(list).transpose()?.unwrap_or_default();
        let read = kinedeck_formats::read_linked(bytes.clone(), limits, links.into());
        let (as_read, format) = read.map_err(|cause| Error::BadDeck { name, cause })?;
        let folded: Vec<_> = as_read.slides.iter().map(|cell| folded(cell, limits)).collect();
        let editor = Editor::new(Deck { slides: folded.clone(), ..as_read.clone() }, Arc::new(system_fonts));
        Ok(Self { editor, opened: Arc::new(Opened { bytes, format, as_read, folded }), source: None })
    }

    /// Lays text out with `fonts` rather than with [`Fonts::system`].
    #[must_use]
    pub fn with_fonts(mut self, fonts: Arc<Fonts>) -> Self {
        self.editor.set_fonts(Arc::new(move || fonts.clone()));
        self
    }

    pub fn deck(&self) -> &Deck {
        self.editor.deck()
    }

    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// The only way to change the deck.
    pub fn edit(&mut self) -> &mut Editor {
        &mut self.editor
    }

    /// An independent copy of the committed deck, with no history or listeners. It costs a few pointers.
    #[must_use]
    pub fn copy(&self) -> Self {
        self.copy_of(self.editor.committed().clone())
    }

    /// The same, but of the deck as the open transaction would commit it.
    pub fn preview(&self) -> Result<Self, Error> {
        Ok(self.copy_of(self.editor.preview()?))
    }

    fn copy_of(&self, deck: Arc<Deck>) -> Self {
        Self { editor: self.editor.fork(deck), opened: self.opened.clone(), source: self.source.clone() }
    }

    /// The file that it was read from, as it was then.
    pub fn opened_bytes(&self) -> &Arc<[u8]> {
        &self.opened.bytes
    }

    /// That of the file it was read from.
    pub fn format(&self) -> Format {
        self.opened.format
    }

    pub fn fonts(&self) -> Arc<Fonts> {
        self.editor.fonts()
    }
}

fn folded(as_read: &Arc<SlideCell>, limits: Limits) -> Arc<SlideCell> {
    let as_read = as_read.clone();
    SlideCell::lazy(as_read.id(), move || {
        let mut slide = kinedeck_bake::fold(Slide::clone(as_read.get()));
        if let Err(refusal) = slide.rig.fits(&limits) {
            slide.rig = Rig::default();
            slide.warnings.push(refusal.into());
        }
        slide
    })
}

/// Installed fonts, then the built-in ones. They are looked up once for the whole process.
pub fn system_fonts() -> Arc<Fonts> {
    static SYSTEM: LazyLock<Arc<Fonts>> = LazyLock::new(|| Arc::new(Fonts::system()));
    SYSTEM.clone()
}
