//! `p:graphicFrame`: tables, diagrams, charts and embedded objects.

use kinedeck_model::{Content, PictureFill, Warning};

use super::part::Part;
use super::shape::ShapeReader;
use super::{alternate, chart, diagram, table};
use crate::xml::{Element, Walk};

pub fn content<'a>(reader: &mut ShapeReader<'_, 'a>, frame: Element<'a>) -> Content {
    let graphic = alternate::children(frame.child("graphic").child("graphicData")).into_iter().next();
    let content = graphic.and_then(|graphic| match graphic.name() {
        "tbl" => table::read(reader, graphic),
        "relIds" => diagram::read(reader, frame, graphic),
        "chart" => Some(chart::read(reader, graphic)),
        "oleObj" => object(reader, frame, graphic),
        "pic" => Some(reader.picture(graphic)),
        _ => None,
    });
    content.unwrap_or_else(|| {
        let (code, message) = match graphic.name() {
            "tbl" => ("broken-table", "the table's rows do not match its columns"),
            "relIds" => ("broken-diagram", "this SmartArt has no saved drawing, and its data or layout cannot be read"),
            _ => ("object", "this object has no picture saved with it, and is left out"),
        };
        reader.part.warn(Warning::dropped(code, message));
        Content::Unsupported
    })
}

/// An embedded object shows as its saved picture. Its own data is never opened.
fn object<'a>(reader: &mut ShapeReader<'_, 'a>, frame: Element<'a>, object: Element<'a>) -> Option<Content> {
    // Older files call it by its name in the legacy drawing, in effects too.
    let legacy_name = frame.descendants().filter(|element| element.name() == "oleObj").find_map(|o| o.text_of("spid"));
    if let Some(name) = legacy_name {
        let id = reader.id(frame);
        reader.targets.shapes.entry(name).or_insert(id);
    }
    match object.child("pic") {
        Some(picture) => Some(reader.picture(picture)),
        None => legacy_picture(reader.part, legacy_name?),
    }
}

/// PowerPoint 2007 keeps the picture in a VML drawing beside the slide.
fn legacy_picture(part: &Part, name: &str) -> Option<Content> {
    let read = |drawing: &Part, root: Element| {
        let is_named = |shape: &Element| [shape.text_of("id"), shape.text_of("spid")].contains(&Some(name));
        let media = drawing.picture(root.all("shape").find(is_named).child("imagedata")?, &["relid", "id"]).ok()?;
        Some(Content::Picture(PictureFill::whole(vec![media]).into()))
    };
    part.read_related(part.relationships.part("vmlDrawing")?, read).ok()?
}
