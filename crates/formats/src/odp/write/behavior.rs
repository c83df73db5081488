//! The leaves of the timing tree.

use kinedeck_model::formula::{Formula, Function};
use kinedeck_model::timing::{Additive, Attribute, Behavior, CalcMode, ColorSpace, Filter, Key, Leaf, Value, Values};
use kurbo::{Affine, BezPath};

use super::media;
use super::scheme::Scheme;
use super::values::{decimal, hex, percent};

pub type Attributes = Vec<(&'static str, Option<String>)>;

/// A transform's keys can only be evenly spaced, so others are sampled this many times.
const SAMPLES: u32 = 120;

fn number(number: f64) -> String {
    decimal(number, 6)
}

impl Scheme {
    /// The element and its attributes, apart from its clock and its target. `center` is the target's, as fractions.
    pub fn behavior(&self, leaf: &Leaf, center: (f64, f64)) -> Option<(&'static str, Attributes)> {
        let (name, mut attributes) = match &leaf.behavior {
            Behavior::Set { attribute, to } => {
                let name = attribute_name(attribute).into();
                ("anim:set", vec![("smil:attributeName", Some(name)), ("smil:to", Some(self.value(attribute, to)))])
            }
            Behavior::Animate { attribute, values, calc_mode, color_space } => {
                self.animate(attribute, values, *calc_mode, *color_space)
            }
            Behavior::Motion { path, from_slide_origin } => {
                let moved =
                    || Some((Affine::translate((-center.0, -center.1)) * BezPath::from_svg(path).ok()?).to_svg());
                let path = from_slide_origin.then(moved).flatten().unwrap_or_else(|| path.clone());
                ("anim:animateMotion", vec![("smil:attributeName", Some("transform".into())), ("svg:path", Some(path))])
            }
            Behavior::Filter { filter, reveals } => ("anim:transitionFilter", self.filter(filter, *reveals)),
            Behavior::Physics(effect) if effect.impress_gravity => {
                let [across, down] =
                    <[f64; 2]>::from(effect.launch.velocity).map(|points| number(points * 2540.0 / 72.0));
                let attributes = [
                    ("loext:velocity-x", across),
                    ("loext:velocity-y", down),
                    ("loext:density", number(effect.material.density)),
                    ("loext:bounciness", number(effect.material.bounce)),
                ];
                ("loext:animatePhysics", attributes.map(|(name, value)| (name, Some(value))).into())
            }
            Behavior::Physics(_) | Behavior::Instrument(_) => {
                self.drop("physics-effect", "a physics effect that was not baked is left out");
                return None;
            }
            Behavior::Media(command) => return Some(media::command(command)),
        };
        attributes.push(("smil:additive", (leaf.additive == Additive::Sum).then(|| "sum".into())));
        // The standard has no product, and Impress starts a `by` from the current value without one.
        attributes.push(("kinedeck:additive", (leaf.additive == Additive::Multiply).then(|| "multiply".into())));
        attributes.push(("smil:accumulate", leaf.accumulate.then(|| "sum".into())));
        Some((name, attributes))
    }

    fn filter(&self, filter: &Filter, reveals: bool) -> Attributes {
        let (kind, subtype, reverse) = match filter {
            Filter::Fade => ("fade", "crossfade", false),
            Filter::Wipe(wipe) => (
                &*wipe.kind,
                &*wipe.subtype,
                wipe.reverse != (!reveals && crate::odp::behavior::rewinds_on_exit(&wipe.kind)),
            ),
            Filter::Slide(across, down) => {
                self.approximate("effect-slide", "an effect that slides a shape into its box becomes a wipe");
                let sides =
                    if across.abs() > down.abs() { ["fromLeft", "fromRight"] } else { ["fromTop", "fromBottom"] };
                ("slideWipe", sides[usize::from(across + down > 0.0)], false)
            }
        };
        vec![
            ("smil:type", Some(kind.into())),
            ("smil:subtype", (!subtype.is_empty()).then(|| subtype.into())),
            ("smil:direction", reverse.then(|| "reverse".into())),
            ("smil:mode", (!reveals).then(|| "out".into())),
        ]
    }

    fn animate(
        &self,
        attribute: &Attribute,
        values: &Values,
        mode: CalcMode,
        space: ColorSpace,
    ) -> (&'static str, Attributes) {
        let is_color =
            matches!(attribute, Attribute::FillColor | Attribute::LineColor | Attribute::TextColor | Attribute::Dim);
        let is_transform = matches!(attribute, Attribute::Scale | Attribute::Translation)
            || (*attribute == Attribute::Rotation && values.keys.is_empty());
        let keys = if is_transform { evenly_spaced(&values.keys) } else { values.keys.clone() };
        let list = |item: &dyn Fn(&Key) -> String| {
            (!keys.is_empty()).then(|| keys.iter().map(item).collect::<Vec<_>>().join(";"))
        };
        let single = |value: &Option<Value>| value.as_ref().map(|value| self.value(attribute, value));
        let formula = keys.iter().find_map(|key| key.formula.as_ref());
        if keys.iter().rev().skip(1).any(|key| key.formula.as_ref() != formula) {
            self.approximate("effect-formula", "one formula serves all the keys of an effect");
        }
        let mut attributes = vec![
            (if is_transform { "svg:type" } else { "smil:attributeName" }, Some(attribute_name(attribute).into())),
            ("smil:values", list(&|key| self.value(attribute, &key.value))),
            ("anim:formula", formula.map(|text| self.formula(text))),
            ("smil:from", single(&values.from)),
            ("smil:to", single(&values.to)),
            ("smil:by", single(&values.by)),
        ];
        if is_transform {
            attributes.push(("smil:attributeName", Some("transform".into())));
            return ("anim:animateTransform", attributes);
        }
        let mode = match mode {
            CalcMode::Discrete => Some("discrete"),
            CalcMode::Linear => None,
            CalcMode::Paced => Some("paced"),
        };
        attributes.extend([("smil:keyTimes", list(&|key| number(key.time))), ("smil:calcMode", mode.map(Into::into))]);
        if !is_color {
            return ("anim:animate", attributes);
        }
        let (space, clockwise) =
            if let ColorSpace::Hsl { clockwise } = space { ("hsl", clockwise) } else { ("rgb", true) };
        let direction = if clockwise { "clockwise" } else { "counter-clockwise" };
        attributes.push(("anim:color-interpolation", Some(space.into())));
        attributes.push(("anim:color-interpolation-direction", Some(direction.into())));
        if let (Some(Value::ColorOffset(offset)), "rgb") = (&values.by, space) {
            attributes.retain(|(name, _)| *name != "smil:by");
            attributes.push(("smil:by", Some(hex(offset.map(|share| (share * 255.0).round() as u8)))));
        }
        ("anim:animateColor", attributes)
    }

    fn value(&self, attribute: &Attribute, value: &Value) -> String {
        match value {
            // A factor, which Impress spells as a size.
            Value::Number(factor) if *attribute == Attribute::FontSize => format!("{}pt", number(*factor)),
            Value::Number(amount) => number(*amount),
            Value::Formula(text) => self.formula(text),
            Value::Pair(x, y) => format!("{},{}", number(*x), number(*y)),
            Value::Flag(is_on) => {
                let words = match attribute {
                    Attribute::Visibility => ["hidden", "visible"],
                    Attribute::Bold => ["normal", "bold"],
                    Attribute::Italic => ["normal", "italic"],
                    _ => ["none", "solid"],
                };
                words[usize::from(*is_on)].into()
            }
            Value::Text(text) => text.clone(),
            Value::Color(color) => {
                let (hex, opacity) = self.color(color);
                if opacity < 1.0 {
                    self.approximate("effect-color", "an effect's see-through colour becomes solid");
                }
                hex
            }
            Value::ColorOffset([hue, saturation, lightness]) => {
                format!("hsl({},{},{})", number(*hue), percent(*saturation), percent(*lightness))
            }
        }
    }

    /// Impress knows fewer functions, and only the authored box.
    fn formula(&self, text: &str) -> String {
        let names = [("ppt_x", "x"), ("ppt_y", "y"), ("ppt_w", "width"), ("ppt_h", "height")];
        let text = names.iter().fold(text.to_owned(), |text, (current, authored)| text.replace(current, authored));
        let unknown = ["^", "%", "ln", "deg", "rad", "ceil", "floor", "sinh", "cosh", "tanh", "rand"];
        if !unknown.iter().any(|word| text.contains(word)) {
            return text;
        }
        Formula::parse(&text).ok().and_then(|formula| spell(&formula)).unwrap_or_else(|| {
            self.approximate("effect-formula", "an effect uses a function that Impress lacks");
            text
        })
    }
}

/// Longer than any formula that an application writes.
const LONGEST_FORMULA: usize = 4096;

fn spell(formula: &Formula) -> Option<String> {
    use Function::*;
    let (function, arguments) = match formula {
        Formula::Number(number) => return Some(format!("({number})")),
        Formula::Name(name) => return Some(name.to_string()),
        Formula::Call(function, arguments) => (function, arguments),
    };
    let parts: Vec<_> = arguments.iter().map(spell).collect::<Option<_>>()?;
    let (a, b) = (parts.first()?, parts.last()?);
    let text = match function {
        Add => format!("({a}+{b})"),
        Subtract => format!("({a}-{b})"),
        Multiply => format!("({a}*{b})"),
        Divide => format!("({a}/{b})"),
        Negate => format!("(0-{a})"),
        Power => match arguments.last()? {
            Formula::Number(count @ 1.0..=8.0) if count.fract() == 0.0 => {
                format!("({})", vec![&**a; *count as usize].join("*"))
            }
            _ => format!("exp({b}*log({a}))"),
        },
        Ln => format!("log({a})"),
        Degrees => format!("({a}*180/pi)"),
        Radians => format!("({a}*pi/180)"),
        Abs | Sqrt | Sin | Cos | Tan | Asin | Acos | Atan | Exp | Min | Max => {
            format!("{}({})", format!("{function:?}").to_lowercase(), parts.join(","))
        }
        _ => return None,
    };
    (text.len() < LONGEST_FORMULA).then_some(text)
}

fn evenly_spaced(keys: &[Key]) -> Vec<Key> {
    let steps = keys.len().saturating_sub(1).max(1) as f64;
    if (0..).zip(keys).all(|(index, key)| (key.time - f64::from(index) / steps).abs() < 1e-4) {
        return keys.into();
    }
    let sample = |index: u32| {
        let time = f64::from(index) / f64::from(SAMPLES);
        let next = keys.partition_point(|key| key.time < time).min(keys.len() - 1);
        let (from, to) = (&keys[next.saturating_sub(1)], &keys[next]);
        let share = if to.time > from.time { ((time - from.time) / (to.time - from.time)).min(1.0) } else { 1.0 };
        let value = match (&from.value, &to.value) {
            (Value::Pair(x, y), Value::Pair(end_x, end_y)) => {
                Value::Pair(x + (end_x - x) * share, y + (end_y - y) * share)
            }
            (value, _) => value.clone(),
        };
        Key { time, value, formula: None }
    };
    (0..=SAMPLES).map(sample).collect()
}

fn attribute_name(attribute: &Attribute) -> &str {
    match attribute {
        Attribute::X => "x",
        Attribute::Y => "y",
        Attribute::Width => "width",
        Attribute::Height => "height",
        Attribute::Rotation => "rotate",
        Attribute::Scale => "scale",
        Attribute::Translation => "translate",
        Attribute::SkewX => "skewX",
        Attribute::SkewY => "skewY",
        Attribute::Opacity => "opacity",
        Attribute::Visibility => "visibility",
        Attribute::FillColor => "fill-color",
        Attribute::Filled => "fill",
        Attribute::Stroked => "stroke",
        Attribute::LineColor => "stroke-color",
        Attribute::TextColor => "color",
        Attribute::Dim => "dim",
        Attribute::FontSize => "font-size",
        Attribute::Bold => "font-weight",
        Attribute::Italic => "font-style",
        Attribute::Underline => "text-underline",
        Attribute::FontFamily => "font-family",
        Attribute::Unknown(name) => name,
    }
}
