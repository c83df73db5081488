//! Character properties.

use std::sync::Arc;

use kinedeck_model::{Baseline, Case, Effects, FaceStyle, Font, RunStyle, ScriptClass, TextLine, TextShadow, TextSize};

use super::{color, effects, fill, line};
use crate::pptx::part::Part;
use crate::pptx::units::Measure;
use crate::xml::{Element, Walk};

/// How large PowerPoint sets superscripts and subscripts.
pub const SCRIPT_SCALE: f64 = 2.0 / 3.0;

/// Of an `a:rPr`, `a:defRPr` or `a:endParaRPr`.
pub fn read(part: &Part, properties: Option<Element>) -> RunStyle {
    let Some(properties) = properties else { return RunStyle::default() };
    let face = |script| FaceStyle { font: font(properties.child(script)), ..FaceStyle::default() };
    let effects = effects::read(Some(properties));
    let underline_fill = properties.child("uFill").or_else(|| properties.child("uFillTx"));
    RunStyle {
        latin: FaceStyle {
            size: size(properties, "sz"),
            weight: properties.flag("b").map(weight),
            italic: properties.flag("i"),
            ..face("latin")
        },
        east_asian: face("ea"),
        complex: face("cs"),
        symbol_font: font(properties.child("sym")),
        fill: fill::read(part, Some(properties)),
        outline: properties.child("ln").map(|outline| Arc::new(line::read(part, Some(outline)))),
        highlight: properties.child("highlight").map(|highlight| color::read(Some(highlight))),
        underline: properties.text_of("u").map(text_line),
        underline_color: underline_fill.map(|fill| color::read(fill.child("solidFill"))),
        strike: properties.text_of("strike").map(text_line),
        baseline: (properties.fraction("baseline"))
            .map(|rise| Baseline { rise, scale: if rise == 0.0 { 1.0 } else { SCRIPT_SCALE } }),
        case: properties.text_of("cap").map(|case| match case {
            "all" => Case::Upper,
            "small" => Case::SmallCaps,
            _ => Case::AsTyped,
        }),
        letter_spacing: properties.text_length("spc"),
        kerning_from: properties.number("kern").map(|size| if size == 0.0 { f64::INFINITY } else { size / 100.0 }),
        shadow: effects.as_ref().map(|effects| {
            effects.shadow.clone().map_or(TextShadow::None, |shadow| TextShadow::Custom(Arc::new(shadow)))
        }),
        effects: effects.map(|effects| Arc::new(Effects { shadow: None, ..effects })),
        link_keeps_color: link_keeps_color(properties),
        language: properties.text_of("lang").map(Arc::from),
    }
}

pub fn weight(bold: bool) -> u16 {
    if bold { 700 } else { 400 }
}

/// Within the schema's bounds.
pub fn size(element: Element, attribute: &str) -> Option<TextSize> {
    Some(TextSize::Points((element.number(attribute)? / 100.0).clamp(1.0, 4000.0)))
}

/// Of an element with a `typeface`, which may name one of the theme's, as `+mj-lt` does.
pub fn font(element: Option<Element>) -> Option<Font> {
    let name = element.text_of("typeface").filter(|name| !name.is_empty())?;
    let Some((set @ ("+mj" | "+mn"), script)) = name.split_once('-') else {
        return Some(Font::Family(name.into()));
    };
    let script = match script {
        "ea" => ScriptClass::EastAsian,
        "cs" => ScriptClass::Complex,
        _ => ScriptClass::Latin,
    };
    Some(Font::Theme { heading: set == "+mj", script })
}

fn text_line(name: &str) -> TextLine {
    match name {
        "none" | "noStrike" => TextLine::None,
        "dbl" | "dblStrike" => TextLine::Double,
        "heavy" => TextLine::Heavy,
        "dotted" | "dottedHeavy" => TextLine::Dotted,
        _ if name.starts_with("wavy") => TextLine::Wavy,
        _ if name.starts_with("dash") || name.starts_with("dot") => TextLine::Dashed,
        _ => TextLine::Single,
    }
}

fn link_keeps_color(properties: Element) -> Option<bool> {
    let extensions = properties.child("hlinkClick").child("extLst");
    extensions
        .elements()
        .find_map(|extension| extension.child("hlinkClr"))
        .map(|color| color.text_of("val") == Some("tx"))
}
