//! SmartArt, whose drawing is a part of its own that the diagram's data names by one of the slide's relationships.

use kinedeck_model::resolve::{Figure, Space};
use kinedeck_model::{Bounds, Emu, Shape};

use super::job::Opened;
use super::merge::Slots;
use super::part::PartWriter;
use super::shape::corners;
use crate::outline;
use crate::pptx::shape::placement;
use crate::write::Xml;
use crate::xml::{Element, Walk};

/// Whether a diagram's shapes are as they were drawn. Once one is edited, they are saved as an ordinary group.
pub fn is_intact(old: &Shape, new: &Shape) -> bool {
    let is_same = |(old, new): (&std::sync::Arc<Shape>, &std::sync::Arc<Shape>)| {
        (old.origin, old.placement, &old.geometry, old.hidden) == (new.origin, new.placement, &new.geometry, new.hidden)
            && (&old.style, &old.text, &old.name) == (&new.style, &new.text, &new.name)
            && is_intact(old, new)
    };
    old.members().len() == new.members().len() && old.members().iter().zip(new.members()).all(is_same)
}

/// A diagram's shapes place their text apart. An ordinary shape can do so only as part of a custom geometry.
pub fn with_text_inside(shape: &Shape) -> Shape {
    let [frame, text] =
        [shape.placement, shape.text_placement.unwrap_or(shape.placement)].map(|own| Space::SLIDE.place(&own));
    let mut figure = Figure::evaluate(&shape.geometry, frame.size).unwrap_or_else(|_| Figure::rectangle(frame.size));
    figure.text_area = (frame.transform().inverse() * text.transform()).transform_rect_bbox(text.own_box());
    let mut shape = Shape { geometry: outline::of_figure(&figure, frame.size), text_placement: None, ..shape.clone() };
    let turn = text.unmirrored().rotation - frame.unmirrored().rotation;
    if turn % 360.0 != 0.0 {
        let own = shape.style.chain().find_map(|style| style.text_box.rotation);
        shape.style.text_box.rotation = Some(own.unwrap_or(0.0) + turn);
    }
    shape
}

fn drawing_link(data: Element) -> Option<Element> {
    data.child("extLst").elements().find_map(|extension| extension.child("dataModelExt"))
}

impl PartWriter<'_> {
    fn drawing_id(&self, data: &str) -> Option<String> {
        drawing_link(self.job.open(data).ok()?.root()).value("relId")
    }

    /// Gives the copy of a diagram's data its own copy of the drawing that `source` has for it.
    pub fn copy_diagram_drawing(&self, data: &str, source: &Opened) {
        let Some(link) = self.drawing_id(data).and_then(|id| source.links.by_id(&id)) else { return };
        let copy = self.own_copy(link, source);
        let id = self.links.borrow_mut().add(copy);
        self.or_lose(self.job.edit(data, |_, root| {
            root.visit(&mut |element| {
                if element.name() == "dataModelExt" {
                    element.set("relId", &id);
                }
            });
        }));
    }

    /// PowerPoint shows the saved drawing as it is, so that has to be stretched with its frame.
    pub fn resize_diagram(&self, frame: &mut Xml, old: &Shape, new: &Shape) {
        let (from, to) = (old.placement.bounds, new.placement.bounds);
        if (from.width, from.height) == (to.width, to.height) {
            return;
        }
        let links = frame.child("graphic").and_then(|graphic| graphic.child("graphicData")?.child("relIds"));
        let part = |id: &str| Some(self.links.borrow().by_id(id)?.part()?.to_owned());
        let drawing = links.and_then(|links| part(&self.drawing_id(&part(links.get("r:dm")?)?)?));
        let scale = |length: Emu, from: Emu, to: Emu| {
            Emu((length.0 as f64 * to.0 as f64 / from.0.max(1) as f64).round() as i64)
        };
        let (across, down) =
            (|length| scale(length, from.width, to.width), |length| scale(length, from.height, to.height));
        let stretch = |element: &mut Xml| {
            if let Some(Bounds { x, y, width, height }) = element.source().and_then(placement).map(|place| place.bounds)
            {
                let bounds = Bounds { x: across(x), y: down(y), width: across(width), height: down(height) };
                for corner in corners(["a:off", "a:ext"], bounds) {
                    element.put(corner.qualified_name(), [corner.clone()]);
                }
            }
        };
        let mut stretch_transforms = |element: &mut Xml| {
            if matches!(element.name(), "xfrm" | "txXfrm") {
                stretch(element);
            }
        };
        if let Some(drawing) = drawing {
            self.or_lose(self.job.edit(&drawing, |_, root| root.visit(&mut stretch_transforms)));
        }
    }

    /// Drops the drawings of diagrams, and the legacy drawing of objects, that `slide` no longer has.
    pub fn drop_unused_drawings(&self, slide: &mut Xml) {
        if self.links.borrow().iter().all(|(_, link)| !matches!(link.kind(), "diagramDrawing" | "vmlDrawing")) {
            return;
        }
        let (mut used, mut has_objects) = (Vec::new(), false);
        slide.visit(&mut |element| {
            has_objects |= matches!(element.name(), "oleObj" | "control");
            let data = element.get("r:dm").and_then(|id| Some(self.links.borrow().by_id(id)?.part()?.to_owned()));
            used.extend(data.map(|data| self.drawing_id(&data)));
        });
        self.links.borrow_mut().0.retain(|id, link| match link.kind() {
            "diagramDrawing" => used.iter().any(|used| used.as_ref().is_none_or(|used| used == id)),
            "vmlDrawing" => has_objects,
            _ => true,
        });
    }
}
