//! `presentation.xml` and the other parts that describe the deck as a whole.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use kinedeck_model::{Deck, EmbeddedFont, Emu, Layouts, ShowSettings, SlideCell, SlideId, TextRules};

use super::drawing::style;
use super::part::Part;
use super::relationships::Relationships;
use super::source::{Cache, Source};
use super::units::Measure;
use super::{blank, escape, layouts, slide};
use crate::ReadError;
use crate::package::{Package, lookup_key};
use crate::xml::{Element, Walk};

/// The size of a deck that states none.
const DEFAULT_SIZE: (Emu, Emu) = (Emu(9_144_000), Emu(6_858_000));

/// Given the package's own relationships.
pub fn main_part(roots: &Relationships) -> &str {
    roots.part("officeDocument").unwrap_or(blank::PRESENTATION.name)
}

/// What the saving application says of itself. It is the one kind that the strict form spells differently.
pub fn application_part(roots: &Relationships) -> Option<&str> {
    roots.part("extended-properties").or(roots.part("extendedProperties"))
}

pub fn read(package: Arc<Package>) -> Result<Deck, ReadError> {
    let roots = Relationships::read(&package, "").unwrap_or_default();
    let name = main_part(&roots);
    match name.split('/').next() {
        Some("word") => return Err(ReadError::Foreign("a Word document")),
        Some("xl") => return Err(ReadError::Foreign("an Excel workbook")),
        Some("visio") => return Err(ReadError::Foreign("a Visio drawing")),
        _ => {}
    }
    let xml = package.xml(name)?;
    let document = xml.parse(&package.limits)?;
    let root = document.root_element();
    if root.name() != "presentation" {
        return Err(ReadError::Unrecognised);
    }
    let relationships = Relationships::read(&package, name)?;
    let entries: Vec<Entry> = (root.child("sldIdLst").all("sldId"))
        .map(|entry| Entry {
            id: SlideId(xml.origin(entry).key()),
            number: plain_id(entry),
            part: relationships.part_named_by(entry, "id").map(str::to_owned),
        })
        .collect();
    let custom_shows = || root.child("custShowLst").all("custShow");
    let source = Arc::new(Source {
        package,
        slides: entries.iter().filter_map(|entry| Some((lookup_key(entry.part.as_ref()?), entry.id))).collect(),
        custom_shows: custom_shows().filter_map(|show| Some((show.value("id")?, name_of(show)))).collect(),
        default_style: OnceLock::new(),
        table_styles_name: relationships.part("tableStyles").map(str::to_owned),
        table_styles: OnceLock::new(),
        layouts: Cache::default(),
        masters: Cache::default(),
        themes: Cache::default(),
    });
    let part = Part::new(&source, &xml, relationships);
    source.default_style.get_or_init(|| style::deck_defaults(&part, root.child("defaultTextStyle")));
    let extent = |attribute| root.child("sldSz").length(attribute).filter(|length| length.0 > 0);
    let (masters, shared) = (layouts::listed(&part, root.child("sldMasterIdLst")), source.clone());
    Ok(Deck {
        may_hold_sound: source.package.links.may_hold_sound(Some(&source.package)),
        title: roots.part("core-properties").and_then(|name| title(&source, name)).unwrap_or_default(),
        width: extent("cx").unwrap_or(DEFAULT_SIZE.0),
        height: extent("cy").unwrap_or(DEFAULT_SIZE.1),
        first_slide_number: root.value("firstSlideNum").unwrap_or(1),
        text_rules: TextRules::PowerPoint,
        adds_paragraph_spaces: true,
        old_mac_text: application_part(&roots).is_some_and(|name| is_from_old_mac(&source, name)),
        fonts: embedded_fonts(&part, root),
        show: ShowSettings {
            custom_shows: custom_shows().filter_map(|show| custom_show(&part, show)).collect(),
            ..show_properties(&part).unwrap_or_default()
        },
        sections: sections(root, &entries),
        slides: entries.into_iter().map(|entry| entry.into_cell(source.clone())).collect(),
        layouts: Layouts::lazy(move || layouts::read(&shared, &masters)),
        limits: source.package.limits,
        warnings: part.take_warnings(),
    })
}

/// A `p:sldId`.
struct Entry<'a> {
    id: SlideId,
    /// How sections name the slide.
    number: Option<&'a str>,
    part: Option<String>,
}

impl Entry<'_> {
    fn into_cell(self, source: Arc<Source>) -> Arc<SlideCell> {
        let Self { id, part, .. } = self;
        SlideCell::lazy(id, move || slide::read(&source, id, part.as_deref()))
    }
}

/// `id`, as opposed to `r:id`.
pub fn plain_id(element: Element<'_>) -> Option<&str> {
    element.attributes().find(|found| found.name() == "id" && found.namespace().is_none()).map(|found| found.value())
}

/// Of a section or a custom show.
pub fn name_of(element: Element) -> String {
    escape::decode(element.text_of("name").unwrap_or_default())
}

fn title(source: &Source, name: &str) -> Option<String> {
    Part::read(source, name, |_, root| Some(escape::decode(root.child("title")?.text()?.trim()))).ok()?
}

fn is_from_old_mac(source: &Source, name: &str) -> bool {
    let read = |_: &Part, root: Element| {
        let version: f64 = root.child("AppVersion")?.text()?.trim().parse().ok()?;
        Some(root.child("Application")?.text()?.contains("Macintosh") && version < 15.0)
    };
    Part::read(source, name, read).is_ok_and(|found| found == Some(true))
}

fn embedded_fonts(part: &Part, root: Element) -> Vec<Arc<EmbeddedFont>> {
    let styles = root.child("embeddedFontLst").elements().flat_map(|font| font.elements());
    let read = |style: Element| {
        let name = part.relationships.part_named_by(style, "id")?.to_owned();
        let package = part.source.package.clone();
        Some(Arc::new(EmbeddedFont {
            family: style.parent_element().child("font").value("typeface")?,
            bold: style.name().starts_with("bold"),
            italic: style.name().ends_with("talic"),
            load: Box::new(move || package.media(&name).map_err(|error| error.to_string())),
        }))
    };
    styles.filter_map(read).collect()
}

fn custom_show(part: &Part, show: Element) -> Option<(String, Vec<SlideId>)> {
    let slide = |entry| part.source.slides.get(&lookup_key(part.relationships.part_named_by(entry, "id")?)).copied();
    Some((name_of(show), show.child("sldLst").elements().filter_map(slide).collect()))
}

fn show_properties(part: &Part) -> Option<ShowSettings> {
    let read = |_: &Part, root: Element| {
        let show = root.child("showPr");
        ShowSettings {
            looping: show.is_on("loop") || show.child("kiosk").is_some(),
            ignore_timings: show.flag("useTimings") == Some(false),
            ..ShowSettings::default()
        }
    };
    part.read_related(part.relationships.part("presProps")?, read).ok()
}

/// A section with no slides is left out.
fn sections(root: Element, entries: &[Entry]) -> Vec<(String, SlideId)> {
    let by_number: BTreeMap<_, _> = entries.iter().filter_map(|entry| Some((entry.number?, entry.id))).collect();
    let list = root.child("extLst").elements().find_map(|extension| extension.child("sectionLst"));
    let section = |section: Element| {
        let first = section.child("sldIdLst").elements().find_map(|entry| by_number.get(plain_id(entry)?))?;
        Some((name_of(section), *first))
    };
    list.all("section").filter_map(section).collect()
}
