//! Lists of text styles by outline level, and the defaults beneath them all.

use std::sync::Arc;

use kinedeck_model::{
    Anchor, Autofit, Color, ColorRole, Emu, FaceStyle, Fill, Font, LineCap, LineJoin, LineStyle, ParagraphStyle,
    RunStyle, ScriptClass, Sides, Style, TextBoxStyle, TextSize,
};

use super::paragraph;
use crate::pptx::part::Part;
use crate::xml::{Element, Walk};

pub const LEVELS: [&str; 9] =
    ["lvl1pPr", "lvl2pPr", "lvl3pPr", "lvl4pPr", "lvl5pPr", "lvl6pPr", "lvl7pPr", "lvl8pPr", "lvl9pPr"];

/// Of an `a:lstStyle`, or any other list of levels.
pub fn list(part: &Part, list: Option<Element>) -> Style {
    let count = LEVELS.iter().rposition(|level| list.child(level).is_some()).map_or(0, |last| last + 1);
    Style {
        levels: LEVELS[..count].iter().map(|level| paragraph::read(part, list.child(level))).collect(),
        paragraph: paragraph::read(part, list.child("defPPr")),
        ..Style::default()
    }
}

/// The deck's `p:defaultTextStyle`, over what PowerPoint does where a file says nothing.
pub fn deck_defaults(part: &Part, element: Option<Element>) -> Arc<Style> {
    let face = |script| FaceStyle { font: Some(Font::Theme { heading: false, script }), ..FaceStyle::default() };
    let run = RunStyle {
        latin: FaceStyle { size: Some(TextSize::Points(18.0)), ..face(ScriptClass::Latin) },
        east_asian: face(ScriptClass::EastAsian),
        complex: face(ScriptClass::Complex),
        fill: Some(Fill::Solid(Color::theme(ColorRole::Text1))),
        ..RunStyle::default()
    };
    let (across, down) = (Some(Emu(91_440)), Some(Emu(45_720)));
    let application = Style {
        fill: Some(Fill::None),
        line: LineStyle {
            fill: Some(Fill::None),
            width: Some(Emu(9_525)),
            cap: Some(LineCap::Flat),
            join: Some(LineJoin::Round),
            ..LineStyle::default()
        },
        text_box: TextBoxStyle {
            insets: Sides { left: across, top: down, right: across, bottom: down },
            vertical_anchor: Some(Anchor::Start),
            horizontal_anchor: Some(Anchor::Full),
            wrap: Some(true),
            autofit: Some(Autofit::None),
            outer_spacing: Some(false),
            ..TextBoxStyle::default()
        },
        paragraph: ParagraphStyle { tab_interval: Some(Emu(914_400)), run, ..ParagraphStyle::default() },
        ..Style::default()
    };
    Arc::new(Style { parent: Some(Arc::new(application)), ..list(part, element) })
}
