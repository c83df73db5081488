//! The layouts that new slides can start from.

use std::sync::Arc;

use kinedeck_model::{Layout, Placeholder, Shape, ShapeId, Slide};

use super::page;
use super::part::Part;
use super::placeholder::Slot;
use super::relationships::Relationships;
use super::shape::identity;
use super::source::Source;
use crate::write::Xml;
use crate::xml::{Element, Walk, XmlPart};

/// The names of the parts that a list such as `p:sldMasterIdLst` leads to.
pub fn listed(part: &Part, list: Option<Element>) -> Vec<String> {
    list.elements().filter_map(|entry| part.relationships.part_named_by(entry, "id")).map(str::to_owned).collect()
}

/// Those that cannot be read are left out.
pub fn read(source: &Source, masters: &[String]) -> Vec<Layout> {
    let of_master = |name: &String| Part::read(source, name, |part, root| listed(part, root.child("sldLayoutIdLst")));
    let names = masters.iter().flat_map(of_master).flatten();
    names.filter_map(|name| Part::read(source, &name, |part, root| layout(part, root, &name)).ok()?).collect()
}

/// The slide is written as a save would write it, and then read. Its shapes have the origins of the layout's.
fn layout(part: &Part, root: Element, name: &str) -> Option<Layout> {
    let template = page::layout(part.source, name).ok()?;
    let is_for_content = |shape: &Element| {
        Slot::of(*shape).is_some_and(|slot| matches!(slot.family(), Placeholder::Title | Placeholder::Body))
    };
    let placeholders: Vec<_> = root.child("cSld").child("spTree").elements().filter(is_for_content).collect();
    let tree = Xml::new("p:spTree").with_children(placeholders.iter().copied().map(empty_placeholder));
    let bytes = Xml::new("p:sld").with_child(Xml::new("p:cSld").with_child(tree)).to_part();
    let xml = XmlPart { name: name.into(), index: 0, text: String::from_utf8(bytes).ok()? };
    let document = xml.parse(&part.source.package.limits).ok()?;
    let empty = Part::new(part.source, &xml, Relationships::default());
    let mut page = Arc::unwrap_or_clone(page::read(&empty, document.root_element(), Some(&template)).0.page);
    page.origin = None;
    for (shape, element) in page.shapes.iter_mut().zip(placeholders) {
        let origin = part.origin(element);
        let shape: &mut Shape = Arc::make_mut(shape);
        (shape.id, shape.origin) = (ShapeId(origin.key()), Some(origin));
        shape.text.iter_mut().for_each(|paragraph| paragraph.origin = None);
    }
    let slide = Slide { page, warnings: template.warnings.clone(), ..Slide::default() };
    Some(Layout { name: template.page.name.clone(), slide })
}

/// What a slide has for one of its layout's placeholders, before anything is put in it.
pub fn empty_placeholder(of_layout: Element<'_>) -> Xml<'static> {
    let slot = of_layout.elements().find_map(|child| child.child("nvPr")).child("ph");
    let keep = |tag: Xml<'static>, attribute| tag.with_optional(attribute, slot.text_of(attribute));
    let identity = Xml::new("p:nvSpPr").with_children([
        Xml::new("p:cNvPr").with("id", 0).with("name", identity(of_layout).text_of("name").unwrap_or_default()),
        Xml::new("p:cNvSpPr").with_child(Xml::new("a:spLocks").with("noGrp", 1)),
        Xml::new("p:nvPr").with_child(["type", "orient", "sz", "idx"].into_iter().fold(Xml::new("p:ph"), keep)),
    ]);
    let body = Xml::new("p:txBody").with_children(["a:bodyPr", "a:lstStyle", "a:p"].map(Xml::new));
    Xml::new("p:sp").with_children([identity, Xml::new("p:spPr"), body])
}
