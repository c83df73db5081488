//! The options of effects, and their checks.

use std::collections::BTreeMap;
use std::fmt;

use kinedeck_model::Color;
use kinedeck_picture::kurbo::Size;
use serde::{Deserialize, Serialize};

use crate::path::Path;

/// By name. `_` in a name stands for `-`.
pub type EffectOptions = BTreeMap<String, Setting>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Setting {
    Flag(bool),
    Number(f64),
    Pair(f64, f64),
    Text(String),
}

pub struct Parameter {
    pub name: &'static str,
    pub help: &'static str,
    pub kind: ParameterKind,
}

/// A `usual` of `None` leaves the choice to the effect.
pub enum ParameterKind {
    Flag(bool),
    Number {
        usual: Option<f64>,
        least: f64,
        most: f64,
    },
    /// Across and down, in points.
    Pair(Option<(f64, f64)>),
    /// Each with PowerPoint's subtype for it, or 0. The first is the usual one.
    Choice(&'static [(&'static str, u32)]),
    Color(&'static str),
    /// SVG path data, in points.
    Path(&'static str),
    /// A count, `until-click` or `forever`.
    Repeat,
}

/// Points. Far beyond any slide.
const MOST_DISTANCE: f64 = 100_000.0;
const MOST_REPEATS: f64 = 1000.0;

/// What every effect takes.
pub const COMMON: &[Parameter] = &[
    Parameter::choice("start", "when it starts", &[("on-click", 0), ("with-previous", 0), ("after-previous", 0)]),
    Parameter::optional("duration", "seconds", 0.001, 3600.0),
    Parameter::number("delay", "seconds", 0.0, 0.0, 3600.0),
    Parameter::choice("by", "what takes a turn", &[("whole", 0), ("paragraph", 0), ("word", 0), ("letter", 0)]),
    Parameter::optional("interval", "seconds between turns", 0.001, 3600.0),
    Parameter { name: "repeat", help: "how often it plays", kind: ParameterKind::Repeat },
    Parameter::flag("auto-reverse", "it plays back to its start", false),
    Parameter::number("ease-in", "share of the time spent speeding up", 0.0, 0.0, 1.0),
    Parameter::number("ease-out", "share of the time spent slowing down", 0.0, 0.0, 1.0),
    Parameter::choice("then", "afterwards", &[("stay", 0), ("hide", 0), ("hide-on-click", 0), ("dim-on-click", 0)]),
];

impl Parameter {
    pub const fn number(name: &'static str, help: &'static str, usual: f64, least: f64, most: f64) -> Self {
        Self { name, help, kind: ParameterKind::Number { usual: Some(usual), least, most } }
    }

    pub const fn optional(name: &'static str, help: &'static str, least: f64, most: f64) -> Self {
        Self { name, help, kind: ParameterKind::Number { usual: None, least, most } }
    }

    pub const fn flag(name: &'static str, help: &'static str, usual: bool) -> Self {
        Self { name, help, kind: ParameterKind::Flag(usual) }
    }

    pub const fn pair(name: &'static str, help: &'static str, usual: Option<(f64, f64)>) -> Self {
        Self { name, help, kind: ParameterKind::Pair(usual) }
    }

    pub const fn choice(name: &'static str, help: &'static str, choices: &'static [(&'static str, u32)]) -> Self {
        Self { name, help, kind: ParameterKind::Choice(choices) }
    }

    pub fn usual(&self) -> Option<Setting> {
        match self.kind {
            ParameterKind::Flag(usual) => Some(Setting::Flag(usual)),
            ParameterKind::Number { usual, .. } => usual.map(Setting::Number),
            ParameterKind::Pair(usual) => usual.map(|(x, y)| Setting::Pair(x, y)),
            ParameterKind::Choice(choices) => choices.first().map(|(name, _)| (*name).into()),
            ParameterKind::Color(usual) | ParameterKind::Path(usual) => Some(usual.into()),
            ParameterKind::Repeat => Some(Setting::Number(1.0)),
        }
    }

    pub fn accepts(&self, setting: &Setting) -> bool {
        match (&self.kind, setting) {
            (ParameterKind::Flag(_), Setting::Flag(_)) => true,
            (&ParameterKind::Number { least, most, .. }, Setting::Number(value)) => (least..=most).contains(value),
            (ParameterKind::Pair(_), Setting::Pair(x, y)) => x.abs() <= MOST_DISTANCE && y.abs() <= MOST_DISTANCE,
            (ParameterKind::Choice(choices), Setting::Text(text)) => choices.iter().any(|(name, _)| name == text),
            (ParameterKind::Color(_), Setting::Text(text)) => Color::named(text).is_some(),
            (ParameterKind::Path(_), Setting::Text(text)) => Path::read(text).is_ok_and(|path| {
                Path::new(&(kinedeck_picture::kurbo::Affine::scale(0.01) * path), Size::new(1.0, 1.0)).is_ok()
            }),
            (ParameterKind::Repeat, Setting::Number(count)) => *count > 0.0 && *count <= MOST_REPEATS,
            (ParameterKind::Repeat, Setting::Text(text)) => text == "until-click" || text == "forever",
            _ => false,
        }
    }

    /// What it accepts, in words.
    pub fn expected(&self) -> String {
        match self.kind {
            ParameterKind::Flag(_) => "true or false".into(),
            ParameterKind::Number { least, most, .. } => format!("a number from {least} to {most}"),
            ParameterKind::Pair(_) => "two numbers, across and down".into(),
            ParameterKind::Choice(choices) => choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(" | "),
            ParameterKind::Color(_) => {
                "a CSS colour, accent1 to accent6, text1, text2, background1, background2 or link".into()
            }
            ParameterKind::Path(_) => "SVG path data".into(),
            ParameterKind::Repeat => format!("a count up to {MOST_REPEATS} | until-click | forever"),
        }
    }
}

impl From<&str> for Setting {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<f64> for Setting {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Setting {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<(f64, f64)> for Setting {
    fn from((x, y): (f64, f64)) -> Self {
        Self::Pair(x, y)
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(flag) => write!(formatter, "{flag}"),
            Self::Number(number) => write!(formatter, "{number}"),
            Self::Pair(x, y) => write!(formatter, "({x}, {y})"),
            Self::Text(text) => formatter.write_str(text),
        }
    }
}
