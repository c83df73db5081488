//! SmartArt: the drawing that PowerPoint saves beside its data, or else the data laid out by its own definition.
//!
//! Laying out goes in steps. The definition is run over the `data` to give a `tree` of nodes. Their `constraints` give
//! sizes, and each node's algorithm places its children (`arrange`, `patterns`). Then `text` is fitted, each
//! `connector` is routed, and the nodes become `shapes`. Lengths are millimetres until then, as in the definitions.

mod arrange;
mod connector;
mod constraints;
mod data;
mod patterns;
mod shapes;
mod text;
mod tree;

use std::sync::Arc;

use kinedeck_model::{Bounds, Content, Emu, Group, Shape, Warning};
use kurbo::Size;

use super::part::Part;
use super::placeholder::Placeholders;
use super::shape::{self, ShapeReader};
use crate::xml::{Element, Walk};

const POINTS_PER_MILLIMETRE: f64 = 72.0 / 25.4;

/// `links` is the frame's `dgm:relIds`.
pub fn read(reader: &mut ShapeReader, frame: Element, links: Element) -> Option<Content> {
    let bounds = shape::placement(frame.child("xfrm")?)?.bounds;
    let members = saved(reader, frame, links).or_else(|| laid_out(reader, frame, links, bounds))?;
    Some(Content::Group(Group { member_space: Some(Bounds { x: Emu(0), y: Emu(0), ..bounds }), members }))
}

fn saved(reader: &mut ShapeReader, frame: Element, links: Element) -> Option<Vec<Arc<Shape>>> {
    let (part, diagram) = (reader.part, reader.id(frame));
    let read = |drawing: &Part, root: Element| {
        let tree = root.child("spTree")?;
        // No real drawing holds a frame, and one that did could hold itself.
        if tree.descendants().any(|element| element.name() == "graphicFrame") {
            return None;
        }
        let no_placeholders = Placeholders::default();
        let mut members = ShapeReader::new(drawing, reader.formats, reader.text_styles, &no_placeholders);
        for member in tree.descendants() {
            if let Some(node) = member.text_of("modelId") {
                reader.targets.diagram_members.insert((diagram, node.into()), members.id(member));
            }
        }
        Some(members.tree(&tree.elements().collect::<Vec<_>>())).filter(|members| !members.is_empty())
    };
    part.read_related(drawing_name(part, links)?, read).ok()?
}

/// The data names the drawing by one of the slide's relationships.
fn drawing_name<'a>(part: &'a Part, links: Element) -> Option<&'a str> {
    let read = |_: &Part, data: Element| {
        data.child("extLst").elements().find_map(|extension| extension.child("dataModelExt").value::<String>("relId"))
    };
    let id = part.read_related(part.relationships.part_named_by(links, "dm")?, read).ok()??;
    part.relationships.by_id(&id)?.part()
}

fn laid_out(reader: &mut ShapeReader, frame: Element, links: Element, bounds: Bounds) -> Option<Vec<Arc<Shape>>> {
    let (slide, diagram) = (reader.part, reader.id(frame));
    let (package, name) = (&slide.source.package, |link| slide.relationships.part_named_by(links, link));
    let parts = ["lo", "qs", "cs"].map(|link| package.xml(name(link)?).ok());
    let documents = parts.each_ref().map(|part| part.as_ref()?.parse(&package.limits).ok());
    let [definition, styles, colors] = documents.each_ref().map(|document| Some(document.as_ref()?.root_element()));
    let room = Size::new(bounds.width.points(), bounds.height.points()) / POINTS_PER_MILLIMETRE;
    let read = |part: &Part, root: Element| {
        let data = data::Data::read(part, root)?;
        let mut tree = tree::Tree::grow(&data, definition?)?;
        if tree.is_cut_short {
            part.warn(Warning::dropped("huge-diagram", "this SmartArt has too many parts; the rest is left out"));
        }
        tree.arrange(room);
        let looks = shapes::Looks { part, formats: reader.formats, base: &reader.text_styles.free, styles, colors };
        let members = looks.shapes(&tree, part.origin(root).key());
        let named = members.iter().filter_map(|(name, shape)| Some(((diagram, (*name)?.to_owned()), shape.id)));
        reader.targets.diagram_members.extend(named);
        Some(members.into_iter().map(|(_, shape)| Arc::new(shape)).collect())
    };
    slide.read_related(name("dm")?, read).ok()?
}
