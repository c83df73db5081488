//! Animated attributes and their values.

use kinedeck_model::timing::{Attribute, Value};

use super::TimingWriter;
use crate::pptx::timing::value::AUTHORED;
use crate::pptx::write::drawing::{New, valued};

/// As `element` spells it.
pub fn name<'a>(attribute: &'a Attribute, element: &str) -> &'a str {
    match attribute {
        Attribute::X => "ppt_x",
        Attribute::Y => "ppt_y",
        Attribute::Width => "ppt_w",
        Attribute::Height => "ppt_h",
        Attribute::Rotation if element == "p:animRot" => "r",
        Attribute::Rotation => "style.rotation",
        Attribute::SkewX => "xshear",
        Attribute::SkewY => "yshear",
        Attribute::Opacity => "style.opacity",
        Attribute::Visibility => "style.visibility",
        Attribute::FillColor => "fillcolor",
        Attribute::Filled => "fill.on",
        Attribute::Stroked => "stroke.on",
        Attribute::LineColor => "stroke.color",
        Attribute::TextColor => "style.color",
        Attribute::Dim => "ppt_c",
        Attribute::FontSize => "style.fontSize",
        Attribute::Bold => "style.fontWeight",
        Attribute::Italic => "style.fontStyle",
        Attribute::Underline => "style.textDecorationUnderline",
        Attribute::FontFamily => "style.fontFamily",
        // These are lowered to the four sides of the box before they get here.
        Attribute::Scale | Attribute::Translation => "",
        Attribute::Unknown(name) => name,
    }
}

pub fn is_color(attribute: &Attribute) -> bool {
    matches!(attribute, Attribute::FillColor | Attribute::LineColor | Attribute::TextColor | Attribute::Dim)
}

/// Whether it has to win over the formatting of each run.
pub fn is_of_text(attribute: &Attribute) -> bool {
    use Attribute::*;
    matches!(attribute, TextColor | Dim | FontSize | Bold | Italic | Underline | FontFamily)
}

/// A `valueType`.
pub fn kind(attribute: &Attribute) -> &'static str {
    use Attribute::*;
    match attribute {
        _ if is_color(attribute) => "clr",
        Visibility | Filled | Stroked | Bold | Italic | Underline | FontFamily | Unknown(_) => "str",
        _ => "num",
    }
}

pub fn text(attribute: &Attribute, value: &Value) -> String {
    match (value, attribute) {
        (Value::Number(number), _) => number.to_string(),
        (Value::Formula(text), _) => formula(text),
        (Value::Flag(true), Attribute::Visibility) => "visible".into(),
        (Value::Flag(false), Attribute::Visibility) => "hidden".into(),
        (Value::Flag(true), Attribute::Bold) => "bold".into(),
        (Value::Flag(true), Attribute::Italic) => "italic".into(),
        (Value::Flag(false), Attribute::Bold | Attribute::Italic) => "normal".into(),
        (Value::Flag(flag), _) => flag.to_string(),
        (Value::Text(text), _) => text.clone(),
        (Value::Pair(..) | Value::Color(_) | Value::ColorOffset(_), _) => String::new(),
    }
}

/// With PowerPoint's names for the authored box.
pub fn formula(text: &str) -> String {
    let is_boundary = |letter: char| !letter.is_ascii_alphanumeric() && !"_#.".contains(letter);
    let respell = |piece: &str| {
        let word = piece.trim_end_matches(is_boundary);
        let known = AUTHORED.into_iter().chain([("ln", "log")]).find(|(_, name)| *name == word);
        known.map_or(piece.to_owned(), |(written, _)| format!("{written}{}", &piece[word.len()..]))
    };
    text.split_inclusive(is_boundary).map(respell).collect()
}

impl TimingWriter<'_> {
    /// The child of a `p:to` or `p:val`.
    pub(super) fn variant(&self, attribute: &Attribute, value: &Value) -> New {
        match value {
            Value::Color(color) => self.part.colored("p:clrVal", color),
            Value::Number(number) if *attribute != Attribute::Opacity => valued("p:fltVal", number),
            _ => valued("p:strVal", text(attribute, value)),
        }
    }
}
