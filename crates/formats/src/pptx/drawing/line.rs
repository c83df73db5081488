//! Outlines, dashes and arrowheads.

use kinedeck_model::{ArrowKind, Arrowhead, CompoundLine, Emu, LineCap, LineJoin, LineMeasure, LineStyle};

use super::fill;
use crate::pptx::part::Part;
use crate::pptx::units::Measure;
use crate::xml::{Element, Walk};

/// A theme's are copied to each shape that refers to it.
const MOST_DASHES: usize = 64;

/// Dash and gap lengths in turn, in line widths.
pub const PRESET_DASHES: [(&str, &[u8]); 11] = [
    ("solid", &[]),
    ("dot", &[1, 3]),
    ("dash", &[4, 3]),
    ("lgDash", &[8, 3]),
    ("dashDot", &[4, 3, 1, 3]),
    ("lgDashDot", &[8, 3, 1, 3]),
    ("lgDashDotDot", &[8, 3, 1, 3, 1, 3]),
    ("sysDot", &[1, 1]),
    ("sysDash", &[3, 1]),
    ("sysDashDot", &[3, 1, 1, 1]),
    ("sysDashDotDot", &[3, 1, 1, 1, 1, 1]),
];

/// Of an `a:ln`, or one of a cell's borders.
pub fn read(part: &Part, line: Option<Element>) -> LineStyle {
    LineStyle {
        fill: fill::read(part, line),
        width: line.length("w").map(|width| width.max(Emu(0))),
        dashes: line.child("prstDash").map(preset_dashes).or_else(|| line.child("custDash").map(custom_dashes)),
        cap: line.text_of("cap").map(|cap| match cap {
            "rnd" => LineCap::Round,
            "sq" => LineCap::Square,
            _ => LineCap::Flat,
        }),
        join: line.elements().find_map(|child| match child.name() {
            "round" => Some(LineJoin::Round),
            "bevel" => Some(LineJoin::Bevel),
            "miter" => Some(LineJoin::Miter),
            _ => None,
        }),
        compound: line.text_of("cmpd").map(|compound| match compound {
            "dbl" => CompoundLine::Double,
            "thickThin" => CompoundLine::ThickThin,
            "thinThick" => CompoundLine::ThinThick,
            "tri" => CompoundLine::Triple,
            _ => CompoundLine::Single,
        }),
        start: line.child("headEnd").and_then(arrowhead),
        end: line.child("tailEnd").and_then(arrowhead),
    }
}

fn preset_dashes(preset: Element) -> Vec<LineMeasure> {
    let named = PRESET_DASHES.into_iter().find(|(name, _)| Some(*name) == preset.text_of("val"));
    let (_, widths) = named.unwrap_or_default();
    widths.iter().map(|&length| LineMeasure::Widths(length.into())).collect()
}

fn custom_dashes(list: Element) -> Vec<LineMeasure> {
    let pair = |stop: Element| ["d", "sp"].map(|part| LineMeasure::Widths(stop.fraction(part).unwrap_or(1.0).max(0.0)));
    list.elements().take(MOST_DASHES).flat_map(pair).collect()
}

fn arrowhead(end: Element) -> Option<Arrowhead> {
    let kind = match end.text_of("type")? {
        "triangle" => ArrowKind::Triangle,
        "stealth" => ArrowKind::Stealth,
        "diamond" => ArrowKind::Diamond,
        "oval" => ArrowKind::Oval,
        "arrow" => ArrowKind::Open,
        _ => return Some(Arrowhead::None),
    };
    let [width, length] = ["w", "len"].map(|attribute| match end.text_of(attribute) {
        Some("sm") => 2.0,
        Some("lg") => 5.0,
        _ => 3.0,
    });
    Some(Arrowhead::Preset { kind, width, length })
}
