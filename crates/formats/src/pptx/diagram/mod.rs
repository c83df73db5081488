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

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_model::{Bounds, Color, Content, Emu, Fill, Group, Shape, Warning};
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
    let (name, text_colors) = saved_with_data(reader, links)?;
    let read = |drawing: &Part, root: Element| {
        let tree = root.child("spTree")?;
        // No real drawing holds a frame, and one that did could hold itself.
        if tree.descendants().any(|element| element.name() == "graphicFrame") {
            return None;
        }
        let no_placeholders = Placeholders::default();
        let mut members = ShapeReader::new(drawing, reader.formats, reader.text_styles, &no_placeholders);
        let mut colors = BTreeMap::new();
        for member in tree.descendants() {
            if let Some(node) = member.text_of("modelId") {
                reader.targets.diagram_members.insert((diagram, node.into()), members.id(member));
                let is_silent = member.child("style").child("fontRef").elements().next().is_none();
                colors.extend(text_colors.get(node).filter(|_| is_silent).map(|color| (members.id(member), color)));
            }
        }
        let mut shapes = members.tree(&tree.elements().collect::<Vec<_>>());
        for shape in &mut shapes {
            if let Some(color) = colors.get(&shape.id) {
                Arc::make_mut(shape).style.paragraph.run.fill.get_or_insert(Fill::Solid(Color::clone(color)));
            }
        }
        Some(shapes).filter(|shapes| !shapes.is_empty())
    };
    part.or_refuse(part.read_related(name, read))?
}

/// The name of the drawing, which the data gives as one of the slide's relationships, and the colour of each point's
/// text, which the drawing may leave out.
fn saved_with_data<'r>(reader: &ShapeReader<'r, '_>, links: Element) -> Option<(&'r str, BTreeMap<String, Color>)> {
    let (part, palette) = (reader.part, reader.formats.palette());
    let name = |link| part.relationships.part_named_by(links, link);
    let read = |_: &Part, data: Element| {
        let id =
            data.child("extLst").elements().find_map(|extension| extension.child("dataModelExt").text_of("relId"))?;
        let colors = |_: &Part, colors: Element| {
            let color =
                |point: Element| Some((point.value("modelId")?, shapes::text_color(Some(colors), point, palette)?));
            data.child("ptLst").elements().filter_map(color).collect()
        };
        let colors = name("cs").and_then(|name| part.read_related(name, colors).ok());
        Some((part.relationships.by_id(id)?.part()?, colors.unwrap_or_default()))
    };
    part.read_related(name("dm")?, read).ok()?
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
        if let Some(cause) = tree.cut_by.map(|limit| package.limits.refusal(limit, "it")) {
            part.warn(Warning::dropped("huge-diagram", format!("the SmartArt is cut short: {cause}")));
        }
        tree.arrange(room);
        let looks = shapes::Looks { part, formats: reader.formats, base: &reader.text_styles.free, styles, colors };
        let members = looks.shapes(&tree, part.origin(root).key());
        let named = members.iter().filter_map(|(name, shape)| Some(((diagram, (*name)?.to_owned()), shape.id)));
        reader.targets.diagram_members.extend(named);
        Some(members.into_iter().map(|(_, shape)| Arc::new(shape)).collect())
    };
    slide.or_refuse(slide.read_related(name("dm")?, read))?
}
