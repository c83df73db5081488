//! Moving, resizing, turning and flipping each kind of element.

use kinedeck_model::resolve::{Frame, TextBox};
use kurbo::Affine;

use super::kind::{Kind, SHAPE_ORDER};
use super::placed::Placed;
use super::values::{decimal, set_distance};
use super::{Writer, geometry};
use crate::odp::{drawing, values};
use crate::write::Xml;

impl<'a> Writer<'a> {
    pub fn placement(&mut self, xml: &mut Xml<'a>, kind: Kind, old: Option<Placed>, new: Placed) {
        let (shape, frame) = (new.shape, new.frame);
        let unflipped = Frame { flip: (1.0, 1.0).into(), ..frame };
        if xml.get("presentation:class").is_some() && !self.is_on_master {
            xml.set("presentation:user-transformed", true);
        }
        match kind {
            Kind::Line => {
                let (from, to) = geometry::ends(&new.path());
                geometry::place_ends(xml, from, to);
            }
            Kind::Connector => geometry::route(xml, &new.path()),
            Kind::Measure => {
                let Some((old, element)) = old.zip(xml.source()) else { return };
                let ratio = |new: f64, old: f64| if old > 0.0 { new / old } else { 1.0 };
                let stretch = Affine::scale_non_uniform(
                    ratio(frame.size.width, old.frame.size.width),
                    ratio(frame.size.height, old.frame.size.height),
                );
                let moved = frame.transform()
                    * stretch
                    * old.frame.transform().inverse()
                    * Affine::scale(1.0 / kinedeck_model::Emu::PER_POINT);
                let line = moved * drawing::ends(element);
                geometry::place_ends(xml, line.p0, line.p1);
            }
            Kind::Custom => {
                geometry::place(xml, &unflipped);
                let outline = xml.child("enhanced-geometry").filter(|outline| {
                    // Ours is drawn for one size.
                    let is_resized = old.is_none_or(|old| old.frame.size != frame.size);
                    old.is_some_and(|old| old.shape.geometry == shape.geometry)
                        && !(is_resized && outline.get("kinedeck:preset").is_some())
                });
                let mut outline = outline.unwrap_or_else(|| self.outline(new));
                for (attribute, factor) in
                    [("draw:mirror-horizontal", frame.flip.x), ("draw:mirror-vertical", frame.flip.y)]
                {
                    if (outline.get(attribute) == Some("true")) != (factor < 0.0) {
                        outline.set(attribute, factor < 0.0);
                    }
                }
                xml.replace_child(&["enhanced-geometry"], Some(outline), SHAPE_ORDER);
            }
            Kind::Picture | Kind::Object | Kind::Table | Kind::Group => geometry::place(xml, &unflipped),
            Kind::Drawing if xml.get("svg:viewBox").is_some() => geometry::place(xml, &frame),
            Kind::TextBox | Kind::Drawing => {
                geometry::place(xml, &frame.unmirrored());
                // The model's corners are a share of the shorter side.
                let radius = xml.get("draw:corner-radius").and_then(values::length).zip(old);
                if let Some((radius, old)) = radius.filter(|(_, old)| old.frame.size.min_side() > 0.0) {
                    set_distance(
                        xml,
                        "draw:corner-radius",
                        radius.points() * frame.size.min_side() / old.frame.size.min_side(),
                    );
                }
            }
        }
    }

    fn outline(&self, placed: Placed) -> Xml<'a> {
        let (shape, figure) = (placed.shape, placed.figure());
        let text_box = TextBox::resolve(&shape.style, self.scheme.rules);
        let (mut area, mut turn) = (figure.text_area, text_box.rotation);
        if let Some(own) = shape.text_placement.map(|placement| placed.around.space().place(&placement)) {
            area = (placed.frame.transform().inverse() * own.transform()).transform_rect_bbox(own.own_box());
            turn += own.unmirrored().rotation - placed.frame.unmirrored().rotation;
        }
        if text_box.upright {
            turn -= placed.frame.unmirrored().rotation;
        }
        geometry::enhanced(&shape.geometry, &figure, &placed.frame, area)
            .with_optional("draw:text-rotate-angle", (turn % 360.0 != 0.0).then(|| decimal(-turn, 4)))
    }
}
