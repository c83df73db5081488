//! Animated attributes and their values.

use kinedeck_model::Color;
use kinedeck_model::timing::{Attribute, Key, Value};

use crate::pptx::drawing::color;
use crate::pptx::units::{self, Measure};
use crate::xml::{Element, Walk};

/// The names of the shape's authored box in a formula, and the model's for the same.
pub const AUTHORED: [(&str, &str); 4] = [("#ppt_x", "x"), ("#ppt_y", "y"), ("#ppt_w", "width"), ("#ppt_h", "height")];

pub fn attribute(name: &str) -> Attribute {
    match name.to_ascii_lowercase().as_str() {
        "ppt_x" => Attribute::X,
        "ppt_y" => Attribute::Y,
        "ppt_w" => Attribute::Width,
        "ppt_h" => Attribute::Height,
        "r" | "ppt_r" | "style.rotation" => Attribute::Rotation,
        "xshear" => Attribute::SkewX,
        "yshear" => Attribute::SkewY,
        "style.opacity" => Attribute::Opacity,
        "style.visibility" => Attribute::Visibility,
        "fillcolor" | "fill.color" => Attribute::FillColor,
        "fill.type" | "fill.on" => Attribute::Filled,
        "stroke.on" => Attribute::Stroked,
        "stroke.color" | "strokecolor" => Attribute::LineColor,
        "style.color" => Attribute::TextColor,
        "ppt_c" => Attribute::Dim,
        "style.fontsize" => Attribute::FontSize,
        "style.fontweight" => Attribute::Bold,
        "style.fontstyle" => Attribute::Italic,
        "style.textdecorationunderline" => Attribute::Underline,
        "style.fontfamily" => Attribute::FontFamily,
        _ => Attribute::Unknown(name.into()),
    }
}

/// Of a `p:tavLst`. Keys without a time are spread evenly.
pub fn keys(attribute: &Attribute, list: Option<Element>) -> Vec<Key> {
    let intervals = list.all("tav").count().saturating_sub(1).max(1) as f64;
    let key = |(index, key): (usize, Element)| {
        let time = key.fraction("tm").unwrap_or(index as f64 / intervals).clamp(0.0, 1.0);
        let formula = key.text_of("fmla").filter(|text| !text.trim().is_empty()).map(formula);
        Key { time, value: typed(attribute, key.child("val")).unwrap_or(Value::Number(time)), formula }
    };
    list.all("tav").enumerate().map(key).collect()
}

/// The value in an element such as `p:to`, whatever type the file gives it.
pub fn typed(attribute: &Attribute, parent: Option<Element>) -> Option<Value> {
    let element = parent.elements().next()?;
    match element.name() {
        "clrVal" => color(Some(element)),
        _ => Some(parse(attribute, element.text_of("val")?)),
    }
}

pub fn parse(attribute: &Attribute, text: &str) -> Value {
    use Attribute::*;
    let text = text.trim();
    match attribute {
        Visibility | Filled | Stroked | Bold | Italic | Underline => {
            let is_off = |word: &&str| text.eq_ignore_ascii_case(word);
            Value::Flag(!["hidden", "false", "f", "0", "none", "normal"].iter().any(is_off))
        }
        FillColor | LineColor | TextColor | Dim => match text.parse::<svgtypes::Color>() {
            Ok(color) => Value::Color(Color::rgb([color.red, color.green, color.blue])),
            Err(_) => Value::Text(text.into()),
        },
        FontFamily | Unknown(_) => Value::Text(text.into()),
        _ => units::number(text).map_or_else(|| Value::Formula(formula(text)), Value::Number),
    }
}

pub fn color(parent: Option<Element>) -> Option<Value> {
    color::read(parent).map(Value::Color)
}

/// Of a `p:rgb` or `p:hsl`.
pub fn color_offset(element: Element) -> Value {
    let parts = match element.name() {
        "hsl" => [element.degrees("h"), element.fraction("s"), element.fraction("l")],
        _ => ["r", "g", "b"].map(|channel| element.fraction(channel)),
    };
    Value::ColorOffset(parts.map(Option::unwrap_or_default))
}

fn formula(text: &str) -> String {
    AUTHORED.iter().fold(text.to_owned(), |text, (written, name)| text.replace(written, name))
}
