//! What belongs to the deck as a whole: its title and its show settings.

use std::collections::BTreeMap;

use kinedeck_model::{Deck, Warning};

use super::{DOCUMENT_ORDER, Writer};
use crate::write::{Pairing, WriteError, Xml, unpacked_font};
use crate::xml::Walk;

pub const PRESENTATION_ORDER: &[&str] = &["page", "settings", "named-expressions", "database-ranges"];

impl<'a> Writer<'a> {
    /// `root` is that of the content, which in a flat file holds the title too.
    pub fn title(&mut self, root: &mut Xml<'a>) -> Result<(), WriteError> {
        let title = &self.deck.title;
        let retitle = |root: &mut Xml| {
            let title = (!title.is_empty()).then(|| Xml::new("dc:title").with_text(title));
            root.ensure_child("office:meta", DOCUMENT_ORDER).replace_child(&["title"], title, &[]);
        };
        let Some(package) = self.sheet.source.package() else {
            retitle(root);
            return Ok(());
        };
        let part = package.contains("meta.xml").then(|| package.xml("meta.xml")).transpose()?;
        let document = part.as_ref().map(|part| part.parse(&package.limits)).transpose()?;
        let mut meta = match &document {
            Some(document) => Xml::of(document.root_element()),
            None => Xml::new("office:document-meta").with_optional("office:version", root.get("office:version")),
        };
        retitle(&mut meta);
        self.files.put("meta.xml", "text/xml", meta.to_part());
        Ok(())
    }

    /// Stores the fonts that a converted deck carries, and declares them in `root`.
    pub fn embed_fonts(&mut self, root: &mut Xml<'a>) {
        let mut families: BTreeMap<&str, Vec<Xml>> = BTreeMap::new();
        for (number, font) in self.deck.fonts.iter().enumerate() {
            let bytes = unpacked_font(font, &self.deck.limits);
            let Ok(bytes) = bytes.map_err(|message| self.losses.push(Warning::dropped("embedded-fonts", message)))
            else {
                continue;
            };
            let name = format!("Fonts/font{}.ttf", number + 1);
            self.files.put(&name, "application/x-font-ttf", bytes.to_vec());
            let file = (Xml::new("svg:font-face-uri").with("xlink:href", name).with("xlink:type", "simple"))
                .with("loext:font-style", if font.italic { "italic" } else { "normal" })
                .with("loext:font-weight", if font.bold { "bold" } else { "normal" })
                .with_child(Xml::new("svg:font-face-format").with("svg:string", "truetype"));
            families.entry(&font.family).or_default().push(file);
        }
        for (family, files) in families {
            let face =
                Xml::new("style:font-face").with("style:name", family).with("svg:font-family", format!("'{family}'"));
            let source = Xml::new("svg:font-face-src").with_children(files);
            root.ensure_child("office:font-face-decls", DOCUMENT_ORDER).push(face.with_child(source));
        }
    }

    pub fn show_settings(&mut self, presentation: &mut Xml<'a>, as_read: &Deck, pairings: &[Pairing]) {
        let (deck, old, new) = (self.deck, &as_read.show, &self.deck.show);
        if !deck.sections.is_empty() {
            self.losses.push(Warning::dropped("sections", "the deck's sections are left out"));
        }
        if deck.first_slide_number != 1 {
            self.losses.push(Warning::approximated("first-slide-number", "slides are numbered from 1"));
        }
        for (cell, name) in deck.slides.iter().filter_map(|cell| Some((cell, self.slide_names.get(&cell.id())?))) {
            if name.contains(';') && !name.contains(',') && cell.get().page.name.contains(',') {
                let message =
                    format!("a slide is renamed {name:?}: one in a custom show cannot have a comma in its name");
                self.losses.push(Warning::approximated("slide-name", message));
            }
        }
        let is_reordered = !pairings.iter().map(|pairing| pairing.kept()).eq((0..as_read.slides.len()).map(Some));
        let is_renamed = || {
            self.pages.iter().zip(&as_read.slides).any(|(page, cell)| {
                page.text_of("name").is_some_and(|name| self.slide_names.get(&cell.id()).is_none_or(|new| new != name))
            })
        };
        if old == new && (self.presentation.child("settings").is_none() || !(is_reordered || is_renamed())) {
            return;
        }
        let settings = presentation.ensure_child("presentation:settings", PRESENTATION_ORDER);
        for (attribute, old, new) in [
            ("presentation:endless", old.looping, new.looping),
            ("presentation:force-manual", old.ignore_timings, new.ignore_timings),
        ] {
            if old != new {
                settings.set(attribute, new);
            }
        }
        if new.looping && !old.looping {
            settings.set("presentation:pause", "PT0S");
        }
        let first = settings.get("presentation:start-page").and_then(|name| self.document.slide_named(name));
        settings.set_optional("presentation:start-page", first.and_then(|slide| self.slide_names.get(&slide)));
        let shows = new.custom_shows.iter().map(|(name, slides)| {
            let pages: Vec<_> =
                slides.iter().filter_map(|slide| self.slide_names.get(slide).map(String::as_str)).collect();
            Xml::new("presentation:show").with("presentation:name", name).with("presentation:pages", pages.join(","))
        });
        settings.replace_elements(|child| child.name() == "show", shows, &[]);
        if settings.get("presentation:show").is_some_and(|shown| new.custom_shows.iter().all(|(name, _)| name != shown))
        {
            settings.remove("presentation:show");
        }
    }
}
