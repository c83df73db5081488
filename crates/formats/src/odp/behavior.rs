//! The leaves of the timing tree: what changes, and through which values.

use kinedeck_model::physics::PhysicsEffect;
use kinedeck_model::timing::{Additive, Attribute, Behavior, CalcMode, ColorSpace, Filter, Key, Value, Values};
use kinedeck_model::transition::Wipe;
use kinedeck_model::{Color, Warning};

use super::text_style::weight;
use super::values::{numbers, quantity, rgb, words};
use crate::xml::{Element, Walk};

pub fn additive(element: Element) -> Additive {
    match element.text_of("additive") {
        Some("sum") => Additive::Sum,
        Some("multiply") => Additive::Multiply,
        _ => Additive::Replace,
    }
}

pub fn read(element: Element) -> Result<Behavior, Warning> {
    Ok(match element.name() {
        "set" => {
            let attribute = attribute(element);
            Behavior::Set { to: value(&attribute, element.text_of("to").unwrap_or_default()), attribute }
        }
        "animate" | "animateColor" | "animateTransform" => animate(element, attribute(element)),
        "animateMotion" => match element.text_of("path") {
            Some(path) => Behavior::Motion { path: path.into(), from_slide_origin: false },
            None => animate(element, Attribute::Translation),
        },
        "transitionFilter" => {
            Behavior::Filter { filter: filter(element), reveals: element.text_of("mode") != Some("out") }
        }
        "animatePhysics" => {
            let velocity = ["velocity-x", "velocity-y"].map(|axis| element.number(axis).unwrap_or(0.0));
            Behavior::Physics(PhysicsEffect::impress(
                velocity.into(),
                element.number("density"),
                element.number("bounciness"),
            ))
        }
        other => return Err(Warning::dropped("unknown-effect", format!("the animation {other:?} is not played"))),
    })
}

fn attribute(element: Element) -> Attribute {
    let name = element.text_of(if element.name() == "animateTransform" { "type" } else { "attributeName" });
    match name.unwrap_or_default() {
        "x" => Attribute::X,
        "y" => Attribute::Y,
        "width" => Attribute::Width,
        "height" => Attribute::Height,
        "rotate" => Attribute::Rotation,
        "scale" => Attribute::Scale,
        "translate" => Attribute::Translation,
        "skewX" => Attribute::SkewX,
        "skewY" => Attribute::SkewY,
        "opacity" => Attribute::Opacity,
        "visibility" => Attribute::Visibility,
        "fill-color" => Attribute::FillColor,
        "fill" => Attribute::Filled,
        "stroke" => Attribute::Stroked,
        "stroke-color" => Attribute::LineColor,
        "color" => Attribute::TextColor,
        "dim" => Attribute::Dim,
        "font-size" => Attribute::FontSize,
        "font-weight" => Attribute::Bold,
        "font-style" => Attribute::Italic,
        "text-underline" => Attribute::Underline,
        "font-family" => Attribute::FontFamily,
        other => Attribute::Unknown(other.into()),
    }
}

fn value(attribute: &Attribute, text: &str) -> Value {
    let text = text.trim();
    let typed = match attribute {
        Attribute::Visibility => Some(Value::Flag(matches!(text, "visible" | "true"))),
        Attribute::Filled | Attribute::Stroked | Attribute::Underline => {
            Some(Value::Flag(!matches!(text, "none" | "false")))
        }
        Attribute::Bold => Some(Value::Flag(weight(text) >= 600)),
        Attribute::Italic => Some(Value::Flag(text != "normal")),
        Attribute::FontFamily | Attribute::Unknown(_) => None,
        Attribute::FillColor | Attribute::LineColor | Attribute::TextColor | Attribute::Dim => {
            rgb(text).map(|channels| Value::Color(Color::rgb(channels)))
        }
        Attribute::Scale | Attribute::Translation => match numbers(text)[..] {
            [x, y] => Some(Value::Pair(x, y)),
            [both] => Some(Value::Pair(both, both)),
            _ => None,
        },
        _ => Some(number(text).map_or_else(|| Value::Formula(text.into()), Value::Number)),
    };
    typed.unwrap_or_else(|| Value::Text(text.into()))
}

/// A font size is a factor even where it is spelt `1.5pt`.
fn number(text: &str) -> Option<f64> {
    match quantity(text)? {
        (number, "" | "pt") => Some(number),
        (number, "%") => Some(number / 100.0),
        _ => None,
    }
}

/// `hsl(0,-12%,-25%)`, or a colour to add.
fn color_offset(text: &str) -> Option<Value> {
    let offset = match text.trim().strip_prefix("hsl(") {
        Some(parts) => words(parts.trim_end_matches(')')).map_while(number).collect::<Vec<_>>().try_into().ok()?,
        None => rgb(text).filter(|_| text.starts_with('#'))?.map(|channel| f64::from(channel) / 255.0),
    };
    Some(Value::ColorOffset(offset))
}

fn animate(element: Element, attribute: Attribute) -> Behavior {
    let calc_mode = match element.text_of("calcMode") {
        Some("discrete") => CalcMode::Discrete,
        Some("paced") => CalcMode::Paced,
        _ => CalcMode::Linear,
    };
    let list = |name| element.text_of(name).unwrap_or_default().split(';').filter(|item| !item.trim().is_empty());
    let (count, times) = (list("values").count(), list("keyTimes").map_while(number).collect::<Vec<_>>());
    // Without their own times, discrete values each get an equal share, and the others end on the last.
    let steps = if calc_mode == CalcMode::Discrete { count } else { count.saturating_sub(1) };
    let key = |(index, text)| Key {
        time: if times.len() == count { times[index] } else { index as f64 / steps.max(1) as f64 },
        value: value(&attribute, text),
        formula: element.text_of("formula").filter(|formula| !formula.is_empty()).map(Into::into),
    };
    let single = |name| element.text_of(name).map(|text| value(&attribute, text));
    let values = Values {
        keys: list("values").enumerate().map(key).collect(),
        from: single("from"),
        to: single("to"),
        by: element.text_of("by").and_then(color_offset).or_else(|| single("by")),
    };
    let color_space = match element.text_of("color-interpolation") {
        Some("hsl") => {
            ColorSpace::Hsl { clockwise: element.text_of("color-interpolation-direction") != Some("counter-clockwise") }
        }
        _ => ColorSpace::Rgb,
    };
    Behavior::Animate { attribute, values, calc_mode, color_space }
}

fn filter(element: Element) -> Filter {
    let [kind, subtype] = ["type", "subtype"].map(|name| element.text_of(name).unwrap_or_default());
    let (kind, subtype, reverse) = match (kind, subtype) {
        ("fade", _) => return Filter::Fade,
        // On a shape, Impress plays a slide as a plain wipe.
        ("slideWipe", "fromLeft" | "fromRight") => ("barWipe", "leftToRight", subtype == "fromRight"),
        ("slideWipe", "fromTop" | "fromBottom") => ("barWipe", "topToBottom", subtype == "fromBottom"),
        _ => (kind, subtype, element.text_of("direction") == Some("reverse")),
    };
    let reverse = reverse != (element.text_of("mode") == Some("out") && rewinds_on_exit(kind));
    Filter::Wipe(Wipe { kind: kind.into(), subtype: subtype.into(), reverse })
}

/// Impress plays an exit as the entrance backwards, where the model takes away what the entrance would show.
/// It makes an exception of bars, and for patterns of cells the two look alike.
pub fn rewinds_on_exit(kind: &str) -> bool {
    !matches!(kind, "barWipe" | "blindsWipe" | "checkerBoardWipe" | "randomBarWipe" | "dissolve")
}
