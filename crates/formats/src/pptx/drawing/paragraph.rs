//! Paragraph properties.

use kinedeck_model::{Align, Emu, LineSpacing, ParagraphStyle, Spacing, TabAlign};

use super::{bullet, run};
use crate::pptx::part::Part;
use crate::pptx::units::Measure;
use crate::xml::{Element, Walk};

/// Of an `a:pPr`, or one level of a list of styles.
pub fn read(part: &Part, properties: Option<Element>) -> ParagraphStyle {
    let Some(properties) = properties else { return ParagraphStyle::default() };
    ParagraphStyle {
        align: properties.text_of("algn").map(|align| match align {
            "ctr" => Align::Center,
            "r" => Align::Right,
            "just" | "justLow" => Align::Justify,
            "dist" | "thaiDist" => Align::Distribute,
            _ => Align::Left,
        }),
        right_to_left: properties.flag("rtl"),
        indent: properties.length("marL"),
        end_indent: properties.length("marR"),
        first_line_indent: properties.length("indent"),
        line_spacing: spacing(properties.child("lnSpc")).map(|spacing| match spacing {
            Spacing::Lines(lines) => LineSpacing::Lines(lines),
            Spacing::Length(length) => LineSpacing::Exactly(length),
        }),
        space_before: spacing(properties.child("spcBef")),
        space_after: spacing(properties.child("spcAft")),
        tab_stops: properties.child("tabLst").map(|list| list.elements().filter_map(tab_stop).collect()),
        tab_interval: properties.length("defTabSz"),
        breaks_korean_words: properties.flag("latinLnBrk"),
        hanging_punctuation: properties.flag("hangingPunct"),
        spaces_scripts: None,
        bullet: bullet::read(part, properties),
        run: run::read(part, properties.child("defRPr")),
    }
}

fn spacing(element: Option<Element>) -> Option<Spacing> {
    let lines = element.child("spcPct").fraction("val").map(Spacing::Lines);
    lines.or_else(|| element.child("spcPts").text_length("val").map(Spacing::Length))
}

fn tab_stop(tab: Element) -> Option<(Emu, TabAlign)> {
    let align = match tab.text_of("algn") {
        Some("ctr") => TabAlign::Center,
        Some("r") => TabAlign::Right,
        Some("dec") => TabAlign::Decimal,
        _ => TabAlign::Left,
    };
    Some((tab.length("pos")?, align))
}
