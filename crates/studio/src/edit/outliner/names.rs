//! What a shape is called in lists, and its icon.

use std::sync::Arc;

use egui_phosphor::regular as icons;
use kinedeck::model::{Content, Geometry, Placeholder, Shape, ShapeId, Slide};

const MOST_QUOTED: usize = 48;

pub fn icon_and_kind(shape: &Shape) -> (&'static str, &'static str) {
    let figure = if let Geometry::Preset { name, .. } = &shape.geometry { name.as_str() } else { "" };
    match (&shape.content, shape.placeholder) {
        _ if shape.recording.is_some() => (icons::FILM_SLATE, "Recording"),
        (Content::Group(_), _) => (icons::FOLDER_SIMPLE, "Group"),
        (Content::Picture(_), _) => (icons::IMAGE, "Picture"),
        (Content::Table(_), _) => (icons::TABLE, "Table"),
        (Content::Chart(_), _) => (icons::CHART_BAR, "Chart"),
        (Content::Equation(_), _) => (icons::SIGMA, "Equation"),
        (Content::Connector { .. }, _) => (icons::LINE_SEGMENT, "Connector"),
        (Content::Unsupported, _) => (icons::QUESTION, "Object"),
        (Content::Plain, Some(Placeholder::Title)) => (icons::TEXT_H, "Title"),
        (Content::Plain, Some(_)) => (icons::TEXT_T, "Text"),
        (Content::Plain, None) => match figure {
            "ellipse" => (icons::CIRCLE, "Ellipse"),
            "triangle" | "rtTriangle" => (icons::TRIANGLE, "Triangle"),
            "diamond" => (icons::DIAMOND, "Diamond"),
            "line" => (icons::LINE_SEGMENT, "Line"),
            star if star.starts_with("star") => (icons::STAR, "Star"),
            arrow if arrow.ends_with("Arrow") => (icons::ARROW_FAT_RIGHT, "Arrow"),
            callout if callout.contains("Callout") => (icons::CHAT, "Callout"),
            _ if matches!(shape.geometry, Geometry::Custom(_)) => (icons::POLYGON, "Shape"),
            "" | "rect" if !excerpt(shape).is_empty() => (icons::TEXT_T, "Text"),
            "" | "rect" | "roundRect" => (icons::RECTANGLE, "Rectangle"),
            _ => (icons::POLYGON, "Shape"),
        },
    }
}

/// The start of its first line of text.
pub fn excerpt(shape: &Shape) -> String {
    let mut lines = shape.text.iter().map(|paragraph| paragraph.plain_text());
    let line = lines.find(|line| !line.trim().is_empty()).unwrap_or_default();
    line.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(MOST_QUOTED).collect()
}

/// Its name. Many files give shapes none, and then their text or their kind stands in.
pub fn label(shape: &Shape) -> String {
    match shape.name.trim() {
        "" => Some(excerpt(shape)).filter(|text| !text.is_empty()).unwrap_or_else(|| icon_and_kind(shape).1.into()),
        name => name.into(),
    }
}

/// With the start of its text, for a list in which names such as "Text Box 4" say too little.
pub fn described(shape: &Shape) -> String {
    let (label, excerpt) = (label(shape), excerpt(shape));
    if excerpt.is_empty() || excerpt == label { label } else { format!("{label} · {excerpt}") }
}

/// Front to back, each group before its members.
pub fn all_shapes(slide: &Slide) -> impl Iterator<Item = &Arc<Shape>> {
    let mut pending: Vec<_> = slide.page.shapes.iter().collect();
    std::iter::from_fn(move || pending.pop().inspect(|shape| pending.extend(shape.members())))
}

pub fn label_of(slide: &Slide, id: ShapeId) -> String {
    all_shapes(slide).find(|shape| shape.id == id).map(|shape| label(shape)).unwrap_or_default()
}
