//! Shapes that the author has drawn on a chart.

use std::sync::Arc;

use kinedeck_model::{Bounds, Emu, Group};

use crate::pptx::part::Part;
use crate::pptx::placeholder::Placeholders;
use crate::pptx::shape::ShapeReader;
use crate::pptx::units::{emu, number};
use crate::xml::{Element, Walk};

/// Anchors are fractions of the chart, which is given this width and height in EMU.
const SIDE: f64 = 10_000_000.0;

pub fn read(slide: &ShapeReader, chart: &Part, root: Element) -> Group {
    let read = |drawing: &Part, root: Element| {
        // A chart on a chart could be the chart itself.
        if root.descendants().any(|element| element.name() == "graphicFrame") {
            return Vec::new();
        }
        let no_placeholders = Placeholders::default();
        let mut reader = ShapeReader::new(drawing, slide.formats, slide.text_styles, &no_placeholders);
        let mut members = Vec::new();
        for anchor in root.all("relSizeAnchor") {
            let along = |end, axis| {
                let share = anchor.child(end).child(axis).and_then(|share| number(share.text()?));
                SIDE * share.unwrap_or(0.0)
            };
            let [x, y] = ["x", "y"].map(|axis| emu(along("from", axis)));
            let [width, height] = ["x", "y"].map(|axis| emu(along("to", axis) - along("from", axis)));
            for mut shape in reader.tree(&anchor.elements().collect::<Vec<_>>()) {
                Arc::make_mut(&mut shape).placement.bounds = Bounds { x, y, width, height };
                members.push(shape);
            }
        }
        members
    };
    let name = root.child("userShapes").and_then(|link| chart.relationships.part_named_by(link, "id"));
    let members = name.and_then(|name| chart.or_warn("broken-chart", chart.read_related(name, read)));
    let space = Bounds { x: Emu(0), y: Emu(0), width: emu(SIDE), height: emu(SIDE) };
    Group { member_space: Some(space), members: members.unwrap_or_default() }
}
