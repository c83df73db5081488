//! Outlines, dashes and arrowheads.

use kinedeck_model::{ArrowKind, Arrowhead, CompoundLine, Emu, Fill, LineCap, LineJoin, LineMeasure, LineStyle};
use kurbo::{BezPath, PathEl, Shape as _};

use super::{New, unless_empty, valued};
use crate::pptx::drawing::line::PRESET_DASHES;
use crate::pptx::write::part::PartWriter;
use crate::write::Xml;

/// The schema's bound.
const WIDEST: i64 = 20_116_800;
/// Lengths that are given in line widths count at least this much for one.
const THINNEST: Emu = Emu(9_525);
/// PowerPoint sizes an arrowhead as if its line were at least this wide.
const THINNEST_FOR_ARROWS: Emu = Emu(25_400);

impl PartWriter<'_> {
    /// An `a:ln`, or one of a cell's borders.
    pub fn line(&self, name: &str, line: &LineStyle) -> Option<New> {
        let cap = line.cap.map(|cap| match cap {
            LineCap::Flat => "flat",
            LineCap::Round => "rnd",
            LineCap::Square => "sq",
        });
        let compound = line.compound.map(|compound| match compound {
            CompoundLine::Single => "sng",
            CompoundLine::Double => "dbl",
            CompoundLine::ThickThin => "thickThin",
            CompoundLine::ThinThick => "thinThick",
            CompoundLine::Triple => "tri",
        });
        let join = line.join.map(|join| match join {
            LineJoin::Miter => Xml::new("a:miter").with("lim", self.percentage(8.0)),
            LineJoin::Round => Xml::new("a:round"),
            LineJoin::Bevel => Xml::new("a:bevel"),
        });
        let fill = line.fill.as_ref().map(|fill| match fill {
            Fill::Picture(_) | Fill::Group | Fill::SlideBackground => {
                self.approximate("line-fill", "a line cannot be filled that way, and is left unfilled");
                Xml::new("a:noFill")
            }
            _ => self.fill(fill),
        });
        let width = line.width.unwrap_or_default();
        let children = [
            fill,
            line.dashes.as_ref().map(|dashes| self.dashes(dashes, width.max(THINNEST))),
            join,
            line.start.as_ref().map(|end| self.arrowhead("a:headEnd", end, width)),
            line.end.as_ref().map(|end| self.arrowhead("a:tailEnd", end, width)),
        ];
        let xml = Xml::new(name).with_optional("w", line.width.map(|width| width.0.clamp(0, WIDEST)));
        unless_empty(
            xml.with_optional("cap", cap).with_optional("cmpd", compound).with_children(children.into_iter().flatten()),
        )
    }

    fn dashes(&self, dashes: &[LineMeasure], width: Emu) -> New {
        let in_widths = |measure: &LineMeasure| match *measure {
            LineMeasure::Widths(count) => count.max(0.0),
            LineMeasure::Length(length) => length.0.max(0) as f64 / width.0 as f64,
        };
        let lengths: Vec<_> = dashes.iter().map(in_widths).collect();
        let is_same = |preset: &[u8]| preset.iter().map(|&count| f64::from(count)).eq(lengths.iter().copied());
        if let Some((name, _)) = PRESET_DASHES.iter().find(|(_, preset)| is_same(preset)) {
            return valued("a:prstDash", name);
        }
        let stop = |pair: &[f64]| {
            Xml::new("a:ds").with("d", self.percentage(pair[0])).with("sp", self.percentage(pair[pair.len() - 1]))
        };
        Xml::new("a:custDash").with_children(lengths.chunks(2).map(stop))
    }

    fn arrowhead(&self, name: &str, end: &Arrowhead, line_width: Emu) -> New {
        let (kind, width, length) = match end {
            Arrowhead::None => return Xml::new(name).with("type", "none"),
            Arrowhead::Preset { kind, width, length } => (*kind, *width, *length),
            Arrowhead::Outline { path, width, .. } => {
                self.approximate("arrowhead", "an arrowhead becomes the nearest of PowerPoint's");
                let outline = BezPath::from_svg(path).unwrap_or_default();
                let width = width.0 as f64 / line_width.max(THINNEST_FOR_ARROWS).0 as f64;
                let size = outline.bounding_box().size();
                (nearest_arrow(&outline), width, width * size.height / size.width)
            }
        };
        let kind = match kind {
            ArrowKind::Triangle => "triangle",
            ArrowKind::Stealth => "stealth",
            ArrowKind::Diamond => "diamond",
            ArrowKind::Oval => "oval",
            ArrowKind::Open => "arrow",
        };
        let size = |widths: f64| {
            if widths < 2.5 {
                "sm"
            } else if widths < 4.0 {
                "med"
            } else {
                "lg"
            }
        };
        Xml::new(name).with("type", kind).with("w", size(width)).with("len", size(length))
    }
}

/// By where the outline is widest, and by how much of its box it covers: a triangle covers half.
fn nearest_arrow(outline: &BezPath) -> ArrowKind {
    let bounds = outline.bounding_box();
    let cover = outline.area().abs() / bounds.area();
    let leftmost = outline.iter().filter_map(|element| element.end_point()).min_by(|a, b| a.x.total_cmp(&b.x));
    let is_widest_midway = leftmost.is_some_and(|point| (point.y - bounds.center().y).abs() < bounds.height() / 5.0);
    let is_curved = outline.iter().any(|element| matches!(element, PathEl::CurveTo(..) | PathEl::QuadTo(..)));
    match cover {
        _ if is_widest_midway && is_curved => ArrowKind::Oval,
        _ if is_widest_midway || cover > 0.9 => ArrowKind::Diamond,
        0.45.. => ArrowKind::Triangle,
        0.33.. => ArrowKind::Stealth,
        _ => ArrowKind::Open,
    }
}
