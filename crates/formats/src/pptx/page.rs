//! What slides, layouts and masters have in common, and what each takes from the one above it.

use std::sync::Arc;

use kinedeck_model::{Color, ColorRole, Fill, Page, Style, Warning};

use super::drawing::{color, fill, style};
use super::part::Part;
use super::placeholder::Placeholders;
use super::shape::{ShapeReader, Targets};
use super::source::Source;
use super::theme::{self, Formats};
use super::{alternate, escape, timing};
use crate::ReadError;
use crate::xml::{Element, Walk};

/// A page, with all that the pages based on it inherit.
#[derive(Default)]
pub struct Template {
    pub page: Arc<Page>,
    formats: Arc<Formats>,
    placeholders: Placeholders,
    text_styles: TextStyles,
    pub warnings: Vec<Warning>,
}

/// A master's `p:txStyles`, and the deck's defaults for text outside placeholders and tables.
#[derive(Clone, Default)]
pub struct TextStyles {
    pub title: Arc<Style>,
    pub body: Arc<Style>,
    pub other: Arc<Style>,
    pub free: Arc<Style>,
}

pub fn layout_of(slide: &Part) -> Option<Arc<Template>> {
    adopt(slide, layout(slide.source, slide.relationships.part("slideLayout")?))
}

pub fn layout(source: &Source, name: &str) -> Result<Arc<Template>, ReadError> {
    source.layouts.get(name, || Part::read(source, name, |part, root| template(part, root, master_of(part).as_deref())))
}

fn master_of(layout: &Part) -> Option<Arc<Template>> {
    let (source, name) = (layout.source, layout.relationships.part("slideMaster")?);
    adopt(layout, source.masters.get(name, || Part::read(source, name, |part, root| template(part, root, None))))
}

fn adopt(part: &Part, template: Result<Arc<Template>, ReadError>) -> Option<Arc<Template>> {
    part.or_warn("broken-layout", template).inspect(|template| part.adopt(&template.warnings))
}

fn template(part: &Part, root: Element, parent: Option<&Template>) -> Template {
    let (template, _) = read(part, root, parent);
    if timing::has_effects(root) {
        part.warn(Warning::dropped("master-animation", "effects on a layout or master are not played"));
    }
    Template { warnings: part.take_warnings(), ..template }
}

/// A page with no parent, because it is a master or because its parent is lost, gets a theme and a background.
pub fn read<'a>(part: &Part, root: Element<'a>, parent: Option<&Template>) -> (Template, Targets<'a>) {
    let inherited_theme = parent.and_then(|parent| parent.page.chain().find_map(|page| page.theme.as_deref()));
    let (theme, formats) = theme::of_page(part, inherited_theme);
    let formats = formats.or_else(|| Some(parent?.formats.clone())).unwrap_or_default();
    let text_styles = parent.map_or_else(|| text_styles(part, root), |parent| parent.text_styles.clone());
    let no_placeholders = Placeholders::default();
    let inherited = parent.map_or(&no_placeholders, |parent| &parent.placeholders);

    let content = root.child("cSld");
    let mut elements = alternate::children(content.child("spTree"));
    let controls = alternate::children(content.child("controls"));
    elements.extend(controls.into_iter().filter_map(|control| control.child("pic")));
    let mut reader = ShapeReader::new(part, &formats, &text_styles, inherited);
    let shapes = reader.tree(&elements);
    let ShapeReader { targets, placeholders, .. } = reader;

    let blank = || parent.is_none().then(|| Fill::Solid(Color::theme(ColorRole::Background1)));
    let page = Page {
        origin: Some(part.origin(root)),
        name: escape::decode(content.text_of("name").unwrap_or_default()),
        parent: parent.map(|parent| parent.page.clone()),
        hides_parent_shapes: root.flag("showMasterSp") == Some(false),
        background: background(part, content.child("bg"), &formats).or_else(blank),
        theme,
        color_map: root.child("clrMap").or(root.child("clrMapOvr").child("overrideClrMapping")).map(color::map),
        shapes,
    };
    let placeholders = placeholders.over(inherited);
    (Template { page: Arc::new(page), formats, placeholders, text_styles, warnings: Vec::new() }, targets)
}

fn text_styles(part: &Part, master: Element) -> TextStyles {
    let free = part.source.default_style.get().cloned().unwrap_or_default();
    // The deck's defaults do not reach placeholders and tables, unless a master has no styles for them.
    let [title, body, other] = ["titleStyle", "bodyStyle", "otherStyle"].map(|name| {
        let list = master.child("txStyles").child(name);
        let parent = if list.child("lvl1pPr").is_some() { free.parent.clone() } else { Some(free.clone()) };
        Arc::new(Style { name: Some(name.into()), parent, ..style::list(part, list) })
    });
    TextStyles { title, body, other, free }
}

fn background(part: &Part, background: Option<Element>, formats: &Formats) -> Option<Fill> {
    fill::read(part, background.child("bgPr")).or_else(|| formats.fill(background.child("bgRef")))
}
