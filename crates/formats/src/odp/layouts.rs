//! Empty slides to start from. Impress keeps no layouts in a file, but arranges any master's placeholders a few ways.

use std::sync::Arc;

use kinedeck_model::{Emu, Layout, Page, Placeholder, Placement, Shape, ShapeId, Slide};

use super::document::Document;
use super::page::PageReader;
use super::style::{self, TextHolder};
use super::values::Properties;
use crate::xml::{Element, Walk};

/// Between two columns of content, as a share of their joint width.
const GUTTER: f64 = 0.024;

pub fn read(document: &Document) -> Vec<Layout> {
    let source = &document.sheet.source;
    let pages: Vec<_> = source.roots().flat_map(|root| root.child("body").child("presentation").all("page")).collect();
    let users = |master: &Element| {
        pages.iter().filter(|page| page.text_of("master-page-name") == master.text_of("name")).count()
    };
    let mut masters: Vec<_> = source.roots().flat_map(|root| root.child("master-styles").all("master-page")).collect();
    // The first layout is the usual choice, so the most used master leads and its layouts have the plain names.
    masters.sort_by_key(|master| std::cmp::Reverse(users(master)));
    let mut layouts = Vec::new();
    for (index, master) in masters.into_iter().enumerate() {
        let user = pages.iter().rfind(|page| page.text_of("master-page-name") == master.text_of("name"));
        let own = of_master(document, master, user.copied());
        let prefix = master.text_of("display-name").or(master.text_of("name")).filter(|_| index > 0);
        let name = |name: &str| prefix.map_or(name.into(), |prefix| format!("{prefix}: {name}"));
        layouts.extend(own.into_iter().map(|(own, slide)| Layout { name: name(own), slide }));
    }
    layouts
}

/// New slides show the footers that `user`, a slide on this master, does.
fn of_master(document: &Document, master: Element, user: Option<Element>) -> Vec<(&'static str, Slide)> {
    let sheet = &document.sheet;
    let Some(page) = document.master_page(master).map(|master| &master.page) else { return Vec::new() };
    let footers = user.map(|user| PageReader::new(document, user)).map(|reader| reader.footers(&reader.properties()));
    let placeholder = |kind, source, ending: &str| {
        let frame = page.shapes.iter().find(|shape| shape.placeholder == Some(source))?;
        let key = sheet.find("presentation", &format!("{}-{ending}", master.text_of("name")?))?;
        let mut shape = Shape { placeholder: Some(kind), placement: frame.placement, ..Shape::default() };
        let lineage = sheet.lineage(Some(key));
        let (wrap, autofit) = style::fitting(&Properties::of(&lineage, "graphic-properties"), TextHolder::TextBox);
        shape.style.parent = Some(sheet.resolved(key).style.clone());
        (shape.style.text_box.wrap, shape.style.text_box.autofit) = (Some(wrap), Some(autofit));
        if kind == Placeholder::Body {
            shape.style.levels = PageReader::new(document, master).list_levels(&shape.style, &lineage);
        }
        Some(shape)
    };
    let title = placeholder(Placeholder::Title, Placeholder::Title, "title");
    let subtitle = placeholder(Placeholder::Subtitle, Placeholder::Body, "subtitle");
    let body = placeholder(Placeholder::Body, Placeholder::Body, "outline1");
    let column = |is_right: bool| {
        let body = body.clone()?;
        let mut bounds = body.placement.bounds;
        let width = Emu((bounds.width.0 as f64 * (1.0 - GUTTER) / 2.0) as i64);
        bounds.x.0 += if is_right { bounds.width.0 - width.0 } else { 0 };
        bounds.width = width;
        Some(Shape { placement: Placement { bounds, ..body.placement }, ..body })
    };
    let arrangements = [
        ("Title Slide", vec![title.clone(), subtitle]),
        ("Title and Content", vec![title.clone(), body.clone()]),
        ("Two Content", vec![title.clone(), column(false), column(true)]),
        ("Title Only", vec![title]),
        ("Blank", Vec::new()),
    ];
    let slide = |(name, shapes): (_, Vec<Option<Shape>>)| {
        let shapes = (1..).zip(shapes).map(|(id, shape)| Some(Arc::new(Shape { id: ShapeId(id), ..shape? })));
        let page = Page { parent: Some(page.clone()), shapes: shapes.collect::<Option<_>>()?, ..Page::default() };
        let advance = kinedeck_model::Advance { counts_from_effects: true, ..Default::default() };
        Some((name, Slide { page, footers: footers.clone().unwrap_or_default(), advance, ..Slide::default() }))
    };
    arrangements.into_iter().filter_map(slide).collect()
}
