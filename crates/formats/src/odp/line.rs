//! Lines, arrowheads, cell borders, and the effects around a shape.

use kinedeck_model::{
    Arrowhead, Color, CompoundLine, Effects, Emu, Fill, LineCap, LineJoin, LineMeasure, LineStyle, Shadow,
};

use super::fill::with_opacity;
use super::sheet::Sheet;
use super::values::{Properties, Values, length, rgb, words};
use crate::xml::{Element, Walk};

/// Of each length in a dash pattern.
const MOST_DASHES: usize = 32;

/// What `own` sets, completed from `inherited`.
pub fn read(sheet: &Sheet, own: &Properties, inherited: &Properties) -> LineStyle {
    let sets = |attributes: &[&str]| attributes.iter().any(|attribute| own.text_of(attribute).is_some());
    let stroke = inherited.text_of("stroke");
    let pattern = sheet.named("stroke-dash", inherited.text_of("stroke-dash")).filter(|_| stroke == Some("dash"));
    let fill = || {
        let opacity = inherited.percentage("stroke-opacity").or_else(|| inherited.number("stroke-opacity"));
        let color = inherited.color("stroke-color").filter(|_| stroke != Some("none"));
        color.map_or(Fill::None, |color| Fill::Solid(with_opacity(color, opacity)))
    };
    let arrowhead = |marker| own.mentions(&[marker]).then(|| arrowhead(sheet, inherited, marker));
    LineStyle {
        fill: sets(&["stroke", "stroke-color", "stroke-opacity"]).then(fill),
        width: own.length("stroke-width"),
        dashes: sets(&["stroke", "stroke-dash"]).then(|| pattern.map(dashes).unwrap_or_default()),
        cap: own.text_of("stroke-linecap").map(|cap| match cap {
            "round" => LineCap::Round,
            "square" => LineCap::Square,
            _ => LineCap::Flat,
        }),
        join: own.text_of("stroke-linejoin").map(|join| match join {
            "miter" | "middle" => LineJoin::Miter,
            "round" => LineJoin::Round,
            _ => LineJoin::Bevel,
        }),
        start: arrowhead("marker-start"),
        end: arrowhead("marker-end"),
        ..LineStyle::default()
    }
}

fn dashes(pattern: Element) -> Vec<LineMeasure> {
    // Without a length, it is a dot.
    let measure = |attribute| match (pattern.percentage(attribute), pattern.length(attribute)) {
        (Some(widths), _) if widths > 0.0 => LineMeasure::Widths(widths),
        (_, Some(length)) if length.0 > 0 => LineMeasure::Length(length),
        _ => LineMeasure::Widths(1.0),
    };
    let series = |(count, length)| {
        [measure(length), measure("distance")].repeat(pattern.value(count).unwrap_or(0).min(MOST_DASHES))
    };
    [("dots1", "dots1-length"), ("dots2", "dots2-length")].into_iter().flat_map(series).collect()
}

fn arrowhead(sheet: &Sheet, properties: &Properties, marker: &str) -> Arrowhead {
    let path = sheet.named("marker", properties.text_of(marker)).text_of("d");
    match (path, properties.length(&format!("{marker}-width"))) {
        (Some(path), Some(width)) if width.0 > 0 => {
            let centered = properties.flag(&format!("{marker}-center")) == Some(true);
            Arrowhead::Outline { path: path.into(), width, centered }
        }
        _ => Arrowhead::None,
    }
}

/// A border as in CSS: `0.5pt solid #000000`, or `none`.
pub fn border(text: Option<&str>) -> LineStyle {
    let Some(text) = text else { return LineStyle::default() };
    let has = |style| words(text).any(|word| word == style);
    let width = words(text).find_map(length).filter(|width| width.0 > 0 && !has("none") && !has("hidden"));
    let color = Color::rgb(words(text).find_map(rgb).unwrap_or_default());
    let dash = [("dotted", 1.0), ("dashed", 4.0)].into_iter().find(|(style, _)| has(style));
    LineStyle {
        fill: Some(width.map_or(Fill::None, |_| Fill::Solid(color))),
        width,
        dashes: dash.map(|(_, widths)| vec![LineMeasure::Widths(widths), LineMeasure::Widths(2.0)]),
        compound: has("double").then_some(CompoundLine::Double),
        ..LineStyle::default()
    }
}

pub fn effects(properties: &Properties) -> Effects {
    let length = |attribute| properties.length(attribute).unwrap_or_default();
    let radius = |attribute| Some(length(attribute)).filter(|radius| *radius > Emu(0));
    let color = |attribute, opacity| with_opacity(properties.color(attribute).unwrap_or(Color::rgb([0; 3])), opacity);
    Effects {
        shadow: (properties.text_of("shadow") == Some("visible")).then(|| Shadow {
            color: color("shadow-color", properties.percentage("shadow-opacity")),
            offset: (length("shadow-offset-x"), length("shadow-offset-y")),
            blur: length("shadow-blur"),
            scale: (1.0, 1.0),
            skew: (0.0, 0.0),
            anchor: (0.5, 0.5),
        }),
        glow: radius("glow-radius").map(|radius| {
            (radius, color("glow-color", properties.percentage("glow-transparency").map(|clear| 1.0 - clear)))
        }),
        soft_edge: radius("softedge-radius"),
        ..Effects::default()
    }
}
