//! The document as a whole: its size, its list of slides, its masters and its show settings.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use kinedeck_model::{Deck, EmbeddedFont, Emu, Layouts, Page, ShowSettings, SlideCell, SlideId, TextRules, Warning};

use super::page::PageReader;
use super::sheet::{Key, Sheet};
use super::source::{Handle, Source};
use super::values::Values;
use crate::ReadError;
use crate::xml::{Element, Walk};

/// A new deck's size in Impress: 28 by 15.75 cm.
const DEFAULT_SIZE: (Emu, Emu) = (Emu(10_080_000), Emu(5_670_000));

pub struct Master {
    pub page: Arc<Page>,
    /// Every slide on this master reports them.
    pub warnings: Vec<Warning>,
}

/// What every slide's loader shares.
pub struct Document {
    pub sheet: Sheet,
    pub has_bare_objects: bool,
    slides: Vec<(SlideId, Handle)>,
    masters: HashMap<Key, OnceLock<Master>>,
    first_master: Option<Key>,
    /// Slides by their own names and by those of their shapes.
    link_targets: OnceLock<HashMap<String, SlideId>>,
}

pub fn presentation(source: &Source) -> Result<Element<'_>, ReadError> {
    let root = source.roots().next().filter(|root| root.name().starts_with("document"));
    let body = root.child("body").elements().next().ok_or(ReadError::Unrecognised)?;
    match body.name() {
        "presentation" => Ok(body),
        "text" => Err(ReadError::Foreign("a text document")),
        "spreadsheet" => Err(ReadError::Foreign("a spreadsheet")),
        "drawing" => Err(ReadError::Foreign("a drawing")),
        _ => Err(ReadError::Unrecognised),
    }
}

/// Up to OpenOffice 3.3 and LibreOffice 4.0, embedded objects were drawn without their style's fill and line.
fn has_bare_objects(generator: &str) -> bool {
    let old =
        ["OpenOffice.org/1", "OpenOffice.org/2", "OpenOffice.org/3", "StarOffice/", "LibreOffice/3", "LibreOffice/4.0"];
    old.iter().any(|start| generator.starts_with(start))
}

pub fn read(source: Source) -> Result<Deck, ReadError> {
    let document = Arc::new(Document::new(source)?);
    let cell = |&(id, page): &(SlideId, Handle)| {
        let document = document.clone();
        SlideCell::lazy(id, move || PageReader::new(&document, document.sheet.source.element(page)).slide(id))
    };
    let source = &document.sheet.source;
    let (width, height) = document.size().unwrap_or(DEFAULT_SIZE);
    Ok(Deck {
        may_hold_sound: document.sheet.source.may_hold_sound(),
        title: source.metadata("title").unwrap_or_default(),
        width,
        height,
        slides: document.slides.iter().map(cell).collect(),
        layouts: {
            let document = document.clone();
            Layouts::lazy(move || super::layouts::read(&document))
        },
        first_slide_number: 1,
        text_rules: TextRules::Impress,
        adds_paragraph_spaces: source.setting("ParagraphSummation").is_some_and(|value| value == "true"),
        fonts: embedded_fonts(&document),
        show: document.show_settings(presentation(source)?.child("settings")),
        limits: source.limits,
        ..Deck::default()
    })
}

fn embedded_fonts(document: &Arc<Document>) -> Vec<Arc<EmbeddedFont>> {
    let source = &document.sheet.source;
    let read = |face: Element, file: Element| {
        let (document, handle) = (document.clone(), source.handle(file));
        let load = move || {
            let source = &document.sheet.source;
            source.picture(source.element(handle)).map_err(|_| "it is not in the file".to_owned())
        };
        Some(Arc::new(EmbeddedFont {
            family: face.text_of("font-family")?.trim_matches(['\'', '"']).to_owned(),
            bold: file.text_of("font-weight") == Some("bold"),
            italic: file.text_of("font-style") == Some("italic"),
            load: Box::new(load),
        }))
    };
    let faces = source.roots().flat_map(|root| root.child("font-face-decls").elements());
    let files = faces.flat_map(|face| face.child("font-face-src").all("font-face-uri").map(move |file| (face, file)));
    files.filter_map(|(face, file)| read(face, file)).collect()
}

impl Document {
    pub fn new(source: Source) -> Result<Self, ReadError> {
        let sheet = Sheet::new(source);
        let source = &sheet.source;
        let slides =
            presentation(source)?.all("page").map(|page| (SlideId(source.origin(page).key()), source.handle(page)));
        let masters = source.roots().flat_map(|root| root.child("master-styles").all("master-page"));
        let masters: Vec<_> = masters.filter_map(|master| sheet.referenced(master, "name", "master-page")).collect();
        Ok(Self {
            slides: slides.collect(),
            first_master: masters.first().copied(),
            masters: masters.into_iter().map(|key| (key, OnceLock::new())).collect(),
            link_targets: OnceLock::new(),
            has_bare_objects: source.metadata("generator").is_some_and(|generator| has_bare_objects(&generator)),
            sheet,
        })
    }

    fn master_key(&self, page: Element) -> Option<Key> {
        self.sheet.referenced(page, "master-page-name", "master-page").or(self.first_master)
    }

    pub fn master_of(&self, page: Element) -> Option<&Master> {
        self.master(self.master_key(page)?)
    }

    /// Of a `style:master-page`.
    pub fn master_page(&self, master: Element) -> Option<&Master> {
        self.master(self.sheet.referenced(master, "name", "master-page")?)
    }

    fn master(&self, key: Key) -> Option<&Master> {
        Some(self.masters.get(&key)?.get_or_init(|| {
            let mut reader = PageReader::new(self, self.sheet.element(key));
            match reader.page() {
                Ok(page) => Master { page: Arc::new(page), warnings: reader.warnings },
                Err(refusal) => Master { page: Arc::default(), warnings: vec![refusal.into()] },
            }
        }))
    }

    /// All slides have the size of the first.
    fn size(&self) -> Option<(Emu, Emu)> {
        let sheet = &self.sheet;
        let first = self.slides.first().and_then(|(_, page)| self.master_key(sheet.source.element(*page)));
        let layout =
            sheet.referenced(sheet.element(first.or(self.first_master)?), "page-layout-name", "page-layout")?;
        let properties = sheet.element(layout).child("page-layout-properties");
        let side = |attribute| properties.length(attribute).filter(|length| length.0 > 0);
        side("page-width").zip(side("page-height"))
    }

    pub fn slide_named(&self, name: &str) -> Option<SlideId> {
        let targets = self.link_targets.get_or_init(|| {
            let pages = self.slides.iter().rev().map(|(id, page)| (*id, self.sheet.source.element(*page)));
            let shapes = pages.clone().flat_map(|(id, page)| page.elements().map(move |shape| (id, shape)));
            shapes.chain(pages).filter_map(|(id, element)| Some((element.text_of("name")?.to_owned(), id))).collect()
        });
        // A slide without a name is linked by its number, after a word in the author's language: "Slide 3".
        let numbered = || self.slides.get(name.rsplit_once(' ')?.1.parse::<usize>().ok()?.checked_sub(1)?);
        targets.get(name).or_else(|| Some(&numbered()?.0)).copied()
    }

    /// `fragment` follows the `#` of a link. Producers differ in how much of a name they escape there.
    pub fn slide_linked(&self, fragment: &str) -> Option<SlideId> {
        let name = percent_encoding::percent_decode_str(fragment).decode_utf8_lossy();
        self.slide_named(&name).or_else(|| self.slide_named(fragment))
    }

    fn show_settings(&self, settings: Option<Element>) -> ShowSettings {
        let name = |(id, page): &(SlideId, Handle)| Some((self.sheet.source.element(*page).text_of("name")?, *id));
        let with_commas = self.slides.iter().rev().filter_map(name).filter(|(name, _)| name.contains(',')).collect();
        let custom_show = |show: Element| {
            let slides = super::shows::slides(show.text_of("pages")?, &with_commas, |name| self.slide_named(name));
            Some((show.text_of("name")?.to_owned(), slides))
        };
        ShowSettings {
            looping: settings.flag("endless") == Some(true),
            ignore_timings: settings.flag("force-manual") == Some(true),
            custom_shows: settings.all("show").filter_map(custom_show).collect(),
        }
    }
}
