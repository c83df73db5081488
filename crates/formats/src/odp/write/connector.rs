//! Glue between connectors and shapes.

use std::collections::BTreeMap;

use kinedeck_model::resolve::Frame;
use kinedeck_model::{Shape, ShapeId};
use kurbo::{BezPath, Point};

use super::Writer;
use super::geometry::ends;
use super::names::Named;
use super::values::decimal;
use crate::write::{Xml, glued_ends};
use crate::xml::Walk;

/// An end this close to the middle of a side, in points, is glued there.
const REACH: f64 = 1.0;
/// Every shape has four glue points: top, right, bottom and left.
const SIDES: [(f64, f64); 4] = [(0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5)];
const ATTRIBUTES: [[&str; 2]; 2] =
    [["draw:start-shape", "draw:start-glue-point"], ["draw:end-shape", "draw:end-glue-point"]];

/// The glue that is new on one page.
#[derive(Default)]
pub struct Glue {
    /// For a connector and one of its ends, the number of the glue point.
    points: BTreeMap<(ShapeId, usize), u32>,
    /// The glue points to add to each shape, with their places as fractions of its box.
    added: BTreeMap<ShapeId, Vec<(u32, Point)>>,
}

impl<'a> Writer<'a> {
    /// Finds, or makes, the glue point of `target` at one end of `path`. Impress moves the end to its glue point.
    pub fn plan_glue(&mut self, connector: (ShapeId, usize), path: &BezPath, target: &Shape, frame: &Frame) {
        let end = <[Point; 2]>::from(ends(path))[connector.1];
        let frame = Frame { flip: (1.0, 1.0).into(), ..*frame };
        let is_near = |(x, y)| {
            (frame.transform() * Point::new(x * frame.size.width, y * frame.size.height)).distance(end) < REACH
        };
        let number = SIDES.into_iter().position(is_near).map(|side| side as u32).unwrap_or_else(|| {
            let own = frame.transform().inverse() * end;
            let old = self
                .original(target)
                .and_then(|(_, element)| element.all("glue-point").filter_map(|point| point.value::<u32>("id")).max());
            let added = self.glue.added.entry(target.id).or_default();
            let number = added.last().map(|(number, _)| *number).or(old).unwrap_or(0).max(3).saturating_add(1);
            added.push((number, Point::new(own.x / frame.size.width, own.y / frame.size.height)));
            number
        });
        self.glue.points.insert(connector, number);
    }

    pub fn glue_connector(&self, xml: &mut Xml, shape: &Shape) {
        for (index, (end, [target, point])) in glued_ends(shape).into_iter().zip(ATTRIBUTES).enumerate() {
            let name = end.and_then(|(target, _)| self.names.get(Named::Shape(target)));
            xml.set_optional(target, name);
            match self.glue.points.get(&(shape.id, index)) {
                _ if name.is_none() => xml.remove(point),
                Some(number) => xml.set(point, number),
                None => {}
            }
        }
    }

    pub fn add_glue_points(&self, xml: &mut Xml, shape: ShapeId, order: &[&str]) {
        // Impress counts from the centre, and spells a tenth of the box as a centimetre.
        let spell = |share: f64| format!("{}cm", decimal((share - 0.5) * 10.0, 3));
        for (number, at) in self.glue.added.get(&shape).into_iter().flatten() {
            let point = Xml::new("draw:glue-point").with("draw:id", number).with("draw:escape-direction", "auto");
            xml.insert_ordered(point.with("svg:x", spell(at.x)).with("svg:y", spell(at.y)), order);
        }
    }
}
