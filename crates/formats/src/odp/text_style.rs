//! Paragraph and character formatting.

use std::sync::Arc;

use kinedeck_model::{
    Align, BaseColor, Baseline, Case, Color, Emu, FaceStyle, Fill, Font, LineSpacing, LineStyle, ParagraphStyle,
    RunStyle, Spacing, TabAlign, TextLine, TextShadow, TextSize,
};

use super::fill::with_opacity;
use super::sheet::Sheet;
use super::values::{Properties, Values, length, percentage, words};
use crate::xml::{Element, Walk};

/// The names of the attributes that differ by script.
struct FaceAttributes {
    name: &'static str,
    family: &'static str,
    size: &'static str,
    weight: &'static str,
    style: &'static str,
}

const LATIN: FaceAttributes = FaceAttributes {
    name: "font-name",
    family: "font-family",
    size: "font-size",
    weight: "font-weight",
    style: "font-style",
};
const EAST_ASIAN: FaceAttributes = FaceAttributes {
    name: "font-name-asian",
    family: "font-family-asian",
    size: "font-size-asian",
    weight: "font-weight-asian",
    style: "font-style-asian",
};
const COMPLEX: FaceAttributes = FaceAttributes {
    name: "font-name-complex",
    family: "font-family-complex",
    size: "font-size-complex",
    weight: "font-weight-complex",
    style: "font-style-complex",
};

/// What these styles set, the first winning.
pub fn paragraph(sheet: &Sheet, styles: &[Element]) -> ParagraphStyle {
    let properties = &Properties::of(styles, "paragraph-properties");
    let margins = properties.sides("margin");
    ParagraphStyle {
        align: properties.text_of("text-align").map(|align| match align {
            // To Impress, the start is the left and the end is the right, whichever way the text runs.
            "center" => Align::Center,
            "right" | "end" => Align::Right,
            "justify" if properties.text_of("text-align-last") == Some("justify") => Align::Distribute,
            "justify" => Align::Justify,
            _ => Align::Left,
        }),
        spaces_scripts: properties.text_of("text-autospace").map(|kind| kind != "none"),
        right_to_left: properties
            .text_of("writing-mode")
            .filter(|mode| *mode != "page")
            .map(|mode| mode.starts_with("rl")),
        indent: margins.left.and_then(length),
        end_indent: margins.right.and_then(length),
        first_line_indent: properties.length("text-indent"),
        line_spacing: properties.0.iter().copied().find_map(line_spacing),
        space_before: margins.top.and_then(length).map(Spacing::Length),
        space_after: margins.bottom.and_then(length).map(Spacing::Length),
        tab_stops: properties.child("tab-stops").map(|stops| stops.elements().filter_map(tab_stop).collect()),
        tab_interval: properties.length("tab-stop-distance").filter(|interval| interval.0 > 0),
        run: run(sheet, styles),
        ..ParagraphStyle::default()
    }
}

fn line_spacing(properties: Element) -> Option<LineSpacing> {
    let normal = (properties.text_of("line-height") == Some("normal")).then_some(1.0);
    (properties.percentage("line-height").or(normal).map(LineSpacing::Lines))
        .or_else(|| properties.length("line-height").map(LineSpacing::Exactly))
        .or_else(|| properties.length("line-height-at-least").map(LineSpacing::AtLeast))
        .or_else(|| properties.length("line-spacing").map(LineSpacing::Leading))
}

fn tab_stop(stop: Element) -> Option<(Emu, TabAlign)> {
    let align = match stop.text_of("type") {
        Some("center") => TabAlign::Center,
        Some("right") => TabAlign::Right,
        Some("char") => TabAlign::Decimal,
        _ => TabAlign::Left,
    };
    Some((stop.length("position")?, align))
}

pub fn run(sheet: &Sheet, styles: &[Element]) -> RunStyle {
    let properties = &Properties::of(styles, "text-properties");
    if properties.0.is_empty() {
        return RunStyle::default();
    }
    let optional_color = |attribute| properties.text_of(attribute).map(|_| properties.color(attribute));
    let case = properties.text_of("text-transform").map(|transform| match transform {
        "uppercase" => Case::Upper,
        "lowercase" => Case::Lower,
        "capitalize" => Case::Title,
        _ => Case::AsTyped,
    });
    let variant = properties.text_of("font-variant");
    // Impress shows black text in relief as white.
    let is_in_relief = matches!(properties.text_of("font-relief"), Some("embossed" | "engraved"));
    let shown = |color: Color| if is_in_relief && color == Color::rgb([0; 3]) { Color::rgb([255; 3]) } else { color };
    // Outlined letters are white, within a hairline of their colour.
    let outline = (properties.flag("text-outline") == Some(true)).then(|| {
        let fill = Some(Fill::Solid(color(properties).unwrap_or(Color::rgb([0; 3]))));
        Arc::new(LineStyle { fill, width: Some(Emu(0)), ..LineStyle::default() })
    });
    RunStyle {
        latin: face(sheet, properties, &LATIN),
        east_asian: face(sheet, properties, &EAST_ASIAN),
        complex: face(sheet, properties, &COMPLEX),
        fill: outline.as_ref().map(|_| Color::rgb([255; 3])).or(color(properties).map(shown)).map(Fill::Solid),
        outline,
        highlight: optional_color("background-color"),
        underline: text_line(properties, ["text-underline-style", "text-underline-type", "text-underline-width"]),
        underline_color: optional_color("text-underline-color"),
        strike: text_line(properties, ["text-line-through-style", "text-line-through-type", "text-line-through-width"]),
        baseline: properties.text_of("text-position").and_then(baseline),
        case: if variant == Some("small-caps") {
            Some(Case::SmallCaps)
        } else {
            case.or(variant.and(Some(Case::AsTyped)))
        },
        letter_spacing: properties.text_of("letter-spacing").map(|spacing| length(spacing).unwrap_or_default()),
        kerning_from: properties.flag("letter-kerning").map(|kerned| if kerned { 0.0 } else { f64::INFINITY }),
        shadow: (properties.text_of("text-shadow"))
            .map(|shadow| if shadow == "none" { TextShadow::None } else { TextShadow::Automatic })
            .filter(|_| !is_in_relief)
            .or(is_in_relief.then_some(TextShadow::Automatic)),
        language: language(properties).map(Into::into),
        ..RunStyle::default()
    }
}

fn color(properties: &Properties) -> Option<Color> {
    let nearest = properties.nearest_with(["color", "use-window-font-color"])?;
    if nearest.flag("use-window-font-color") == Some(true) {
        return Some(Color { base: BaseColor::Automatic, changes: Vec::new() });
    }
    Some(with_opacity(nearest.color("color")?, nearest.percentage("opacity")))
}

fn face(sheet: &Sheet, properties: &Properties, attributes: &FaceAttributes) -> FaceStyle {
    let family = properties.nearest_with([attributes.name, attributes.family]).and_then(|nearest| {
        let name = nearest.text_of(attributes.name);
        sheet.named("font-face", name).text_of("font-family").or(nearest.text_of(attributes.family)).or(name)
    });
    let first_family = family.and_then(|families| families.split([',', ';']).next());
    let size = properties.text_of(attributes.size).and_then(|size| {
        percentage(size).map(TextSize::Relative).or_else(|| Some(TextSize::Points(length(size)?.points())))
    });
    FaceStyle {
        font: (first_family.map(|family| family.trim_matches([' ', '\'', '"'])))
            .filter(|family| !family.is_empty())
            .map(|family| Font::Family(family.into())),
        size,
        weight: properties.text_of(attributes.weight).map(weight),
        italic: properties.text_of(attributes.style).map(|style| style != "normal"),
    }
}

pub fn weight(text: &str) -> u16 {
    text.parse().unwrap_or(if text == "bold" { 700 } else { 400 })
}

fn text_line(properties: &Properties, [style, count, width]: [&str; 3]) -> Option<TextLine> {
    Some(match (properties.text_of(style)?, properties.text_of(count)) {
        ("none", _) | (_, Some("none")) => TextLine::None,
        ("dotted", _) => TextLine::Dotted,
        ("dash" | "long-dash" | "dot-dash" | "dot-dot-dash", _) => TextLine::Dashed,
        ("wave", _) => TextLine::Wavy,
        (_, Some("double")) => TextLine::Double,
        _ if matches!(properties.text_of(width), Some("bold" | "thick")) => TextLine::Heavy,
        _ => TextLine::Single,
    })
}

fn baseline(position: &str) -> Option<Baseline> {
    let mut words = words(position);
    let rise = words.next()?;
    let scale = words.next().and_then(percentage).unwrap_or(0.58);
    // The automatic positions line up the tops or the bottoms of the two sizes, taking the ascent as 0.8.
    let rise = match rise {
        "super" => 0.8 * (1.0 - scale),
        "sub" => -0.2 * (1.0 - scale),
        other => percentage(other)?,
    };
    Some(Baseline { rise, scale: if rise == 0.0 { 1.0 } else { scale } })
}

fn language(properties: &Properties) -> Option<String> {
    let language = properties.text_of("language").filter(|language| !matches!(*language, "zxx" | "none"))?;
    Some(match properties.text_of("country") {
        None | Some("none") => language.into(),
        Some(country) => format!("{language}-{country}"),
    })
}
