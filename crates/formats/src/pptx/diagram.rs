//! SmartArt, through the drawing of it that PowerPoint saves beside its data.

use kinedeck_model::{Bounds, Content, Emu, Group};

use super::part::Part;
use super::placeholder::Placeholders;
use super::shape::{self, ShapeReader};
use crate::xml::{Element, Walk};

/// `links` is the frame's `dgm:relIds`.
pub fn read(reader: &mut ShapeReader, frame: Element, links: Element) -> Option<Content> {
    let (part, diagram) = (reader.part, reader.id(frame));
    let bounds = shape::placement(frame.child("xfrm")?)?.bounds;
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
    let members = part.or_refuse(part.read_related(drawing_name(part, links)?, read))??;
    Some(Content::Group(Group { member_space: Some(Bounds { x: Emu(0), y: Emu(0), ..bounds }), members }))
}

/// The data names the drawing by one of the slide's relationships.
fn drawing_name<'a>(part: &'a Part, links: Element) -> Option<&'a str> {
    let read = |_: &Part, data: Element| {
        data.child("extLst").elements().find_map(|extension| extension.child("dataModelExt").value::<String>("relId"))
    };
    let id = part.or_refuse(part.read_related(part.relationships.part_named_by(links, "dm")?, read))??;
    part.relationships.by_id(&id)?.part()
}
