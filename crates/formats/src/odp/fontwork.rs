//! Fontwork: text that takes its shape's fill and line, and is bent along the shape's paths.

use std::sync::Arc;

use kinedeck_model::{
    Align, Anchor, Autofit, Emu, Fill, Geometry, LineSpacing, LineStyle, Shape, Sides, Spacing, Warning,
};

use crate::xml::{Element, Walk};

/// Office's shape types from number 136 on: each one's name in Impress, if it has one, and its warp.
const TYPES: [(&str, &str); 40] = [
    ("plain-text", "textPlain"),
    ("stop", "textStop"),
    ("triangle-up", "textTriangle"),
    ("triangle-down", "textTriangleInverted"),
    ("chevron-up", "textChevron"),
    ("chevron-down", "textChevronInverted"),
    ("", "textRingInside"),
    ("", "textRingOutside"),
    ("arch-up-curve", "textArchUp"),
    ("arch-down-curve", "textArchDown"),
    ("circle-curve", "textCircle"),
    ("open-circle-curve", "textButton"),
    ("arch-up-pour", "textArchUpPour"),
    ("arch-down-pour", "textArchDownPour"),
    ("circle-pour", "textCirclePour"),
    ("open-circle-pour", "textButtonPour"),
    ("curve-up", "textCurveUp"),
    ("curve-down", "textCurveDown"),
    ("fade-up-and-right", "textCascadeUp"),
    ("fade-up-and-left", "textCascadeDown"),
    ("wave", "textWave1"),
    ("", "textWave2"),
    ("", "textDoubleWave1"),
    ("", "textWave4"),
    ("inflate", "textInflate"),
    ("", "textDeflate"),
    ("", "textInflateBottom"),
    ("", "textDeflateBottom"),
    ("", "textInflateTop"),
    ("", "textDeflateTop"),
    ("", "textDeflateInflate"),
    ("", "textDeflateInflateDeflate"),
    ("fade-right", "textFadeRight"),
    ("fade-left", "textFadeLeft"),
    ("fade-up", "textFadeUp"),
    ("fade-down", "textFadeDown"),
    ("slant-up", "textSlantUp"),
    ("slant-down", "textSlantDown"),
    ("", "textCanUp"),
    ("", "textCanDown"),
];
const FIRST_TYPE: usize = 136;

fn warp(kind: &str) -> Option<&'static str> {
    let index = match (kind.strip_prefix("fontwork-"), kind.strip_prefix("ooxml-")) {
        (Some(name), _) => TYPES.iter().position(|(own, _)| *own == name)?,
        (_, Some(name)) => TYPES.iter().position(|(_, own)| *own == name)?,
        _ => kind.strip_prefix("mso-spt")?.parse::<usize>().ok()?.checked_sub(FIRST_TYPE)?,
    };
    Some(TYPES.get(index)?.1)
}

/// The `draw:type` for a warp.
pub fn type_of(warp: &str) -> Option<String> {
    let index = TYPES.iter().position(|(_, own)| *own == warp)?;
    Some(match TYPES[index].0 {
        "" => format!("mso-spt{}", FIRST_TYPE + index),
        name => format!("fontwork-{name}"),
    })
}

/// `geometry` is the shape's `draw:enhanced-geometry`.
pub fn apply(geometry: Element, shape: &mut Shape, warnings: &mut Vec<Warning>) {
    let warp = geometry.text_of("type").and_then(warp).unwrap_or_else(|| {
        warnings.push(Warning::approximated("text-warp", "its Fontwork text is drawn straight"));
        TYPES[0].1
    });
    let styles = || shape.style.chain();
    let fill = styles().find_map(|style| style.fill.clone());
    let outline = Arc::new(LineStyle {
        fill: styles().find_map(|style| style.line.fill.clone()),
        width: styles().find_map(|style| style.line.width),
        ..LineStyle::default()
    });
    let align = match styles().find_map(|style| style.text_box.horizontal_anchor) {
        Some(Anchor::Start) => Align::Left,
        Some(Anchor::End) => Align::Right,
        _ => Align::Center,
    };
    // Lines are one em apart, whatever the paragraphs say.
    for paragraph in &mut shape.text {
        let style = &mut paragraph.style;
        (style.align, style.line_spacing) = (Some(align), Some(LineSpacing::Lines(1.0 / 1.2)));
        (style.space_before, style.space_after) = (Some(Spacing::Length(Emu(0))), Some(Spacing::Length(Emu(0))));
        for run in &mut paragraph.runs {
            (run.style.fill, run.style.outline) = (fill.clone(), Some(outline.clone()));
        }
    }
    shape.geometry = Geometry::Rectangle;
    (shape.style.fill, shape.style.line.fill) = (Some(Fill::None), Some(Fill::None));
    let (text_box, none) = (&mut shape.style.text_box, Some(Emu(0)));
    text_box.insets = Sides { left: none, top: none, right: none, bottom: none };
    (text_box.wrap, text_box.autofit, text_box.warp) = (Some(false), Some(Autofit::None), Some(warp.into()));
    (text_box.font_independent_spacing, text_box.solid) = (Some(true), shape.style.solid.take());
}
