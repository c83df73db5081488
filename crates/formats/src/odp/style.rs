//! Graphic, presentation and cell styles as the model's sparse [`Style`].

use kinedeck_model::{Anchor, Autofit, Fill, ParagraphStyle, Sides, Style, TextBoxStyle, TextFlow, Warning};

use super::sheet::Sheet;
use super::values::{Properties, Values, length};
use super::{fill, line, text_style};
use crate::xml::{Element, Walk};

const OUTLINE_LEVELS: usize = 9;

/// What the first `own` styles of `lineage` set.
///
/// A fill or an arrowhead is one value in the model, but several attributes here, each inherited separately. A style
/// that sets any of them gets the whole value.
pub fn read(sheet: &Sheet, lineage: &[Element], own: usize, warnings: &mut Vec<Warning>) -> Style {
    let inherited = Properties::of(lineage, "graphic-properties");
    let styles = &lineage[..own];
    let graphic = Properties::of(styles, "graphic-properties");
    let cell = Properties::of(styles, "table-cell-properties");
    let fill = if graphic.mentions(&["fill", "opacity", "repeat"]) {
        Some(fill::read(sheet, &inherited, warnings))
    } else {
        cell.text_of("background-color").map(|_| cell.color("background-color").map_or(Fill::None, Fill::Solid))
    };
    Style {
        fill,
        line: line::read(sheet, &graphic, &inherited),
        effects: graphic.mentions(&["shadow", "glow", "softedge"]).then(|| line::effects(&inherited).into()),
        text_box: text_box(&Properties([graphic.0, cell.0].concat()), &Properties::of(styles, "paragraph-properties")),
        paragraph: text_style::paragraph(sheet, styles),
        ..Style::default()
    }
}

/// A master has a style for each outline level, each built on the one before. Shapes name only the first.
pub fn outline_levels(sheet: &Sheet, style: Element) -> Vec<ParagraphStyle> {
    let Some(stem) = style.text_of("name").and_then(|name| name.strip_suffix("-outline1")) else {
        return Vec::new();
    };
    let mut deeper = Vec::new();
    let mut levels = vec![ParagraphStyle::default()];
    for level in 2..=OUTLINE_LEVELS {
        deeper.splice(0..0, sheet.named("presentation", Some(&format!("{stem}-outline{level}"))));
        levels.push(text_style::paragraph(sheet, &deeper));
    }
    // Lists go one level deeper than the styles do.
    levels.extend(levels.last().cloned());
    levels
}

pub fn flow(properties: &Properties) -> Option<TextFlow> {
    Some(match properties.text_of("writing-mode")? {
        "tb-rl" | "tb" | "tb-lr" => TextFlow::EastAsianVertical,
        "tb-rl90" => TextFlow::Down,
        "bt-lr" => TextFlow::Up,
        _ => TextFlow::Horizontal,
    })
}

fn text_box(graphic: &Properties, paragraph: &Properties) -> TextBoxStyle {
    let anchor = |name| match name {
        "top" | "left" => Some(Anchor::Start),
        "middle" | "center" => Some(Anchor::Middle),
        "bottom" | "right" => Some(Anchor::End),
        "justify" => Some(Anchor::Full),
        _ => None,
    };
    let vertical = graphic.text_of("textarea-vertical-align").or_else(|| graphic.text_of("vertical-align"));
    let Sides { left, top, right, bottom } = graphic.sides("padding");
    let [left, top, right, bottom] = [left, top, right, bottom].map(|side| side.and_then(length));
    TextBoxStyle {
        insets: Sides { left, top, right, bottom },
        vertical_anchor: vertical
            .and_then(anchor)
            .map(|found| if found == Anchor::Full { Anchor::Start } else { found }),
        horizontal_anchor: graphic.text_of("textarea-horizontal-align").and_then(anchor),
        flow: flow(graphic).filter(|flow| *flow != TextFlow::Horizontal).or_else(|| flow(paragraph)),
        columns: graphic.child("columns").map(|columns| {
            (columns.value("column-count").unwrap_or(1).max(1), columns.length("column-gap").unwrap_or_default())
        }),
        font_independent_spacing: paragraph.flag("font-independent-line-spacing"),
        ..TextBoxStyle::default()
    }
}

/// The kinds of shape that give the same style different meanings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextHolder {
    TextBox,
    CustomShape,
    /// Rectangles, lines, paths and pictures, whose text never wraps.
    Drawing,
}

/// Whether text wraps, and how it and its shape adapt to each other.
pub fn fitting(graphic: &Properties, holder: TextHolder) -> (bool, Autofit) {
    let fit = graphic.text_of("fit-to-size");
    let scaling = if fit == Some("shrink-to-fit") || graphic.flag("shrink-to-fit") == Some(true) {
        Some(Autofit::Shrink)
    } else {
        matches!(fit, Some("true" | "all")).then_some(Autofit::Stretch)
    };
    let height = graphic.flag("auto-grow-height");
    let (wrap, growth) = match holder {
        TextHolder::TextBox => {
            let width = graphic.flag("auto-grow-width") == Some(true) && scaling.is_none();
            let height = height != Some(false);
            (!width, (width || height).then_some(Autofit::Grow { width, height }))
        }
        TextHolder::CustomShape => {
            (graphic.text_of("wrap-option") == Some("wrap"), (height == Some(true)).then_some(Autofit::GrownWhenSaved))
        }
        TextHolder::Drawing => (false, None),
    };
    (wrap, scaling.or(growth).unwrap_or(Autofit::None))
}
