//! Timing nodes cannot carry tags, so a baked leaf is known again by its values.

use kinedeck_model::timing::{Attribute, Behavior, Event, Node, NodeKind, Span, Value};
use kinedeck_model::{BaseColor, Color, ShapeId, Ticks};
use serde::{Deserialize, Serialize};

/// Seconds. Both formats count in milliseconds.
const TIME_ROUNDING: f64 = 0.0015;
/// For each key: of its time as a share, of a place as a fraction of the slide, and of an angle in degrees.
const SHARE_ROUNDING: f64 = 6e-4;
const PLACE_ROUNDING: f64 = 1e-6;
const ANGLE_ROUNDING: f64 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    X,
    Y,
    Rotation,
    Width,
    Height,
    Opacity,
    FillColor,
    Wait,
    Show,
    Hide,
    FadeIn,
    FadeOut,
}

/// What it does, its delay and duration in seconds, its number of keys, the sum of their times, and a weighted sum
/// of their values.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Mark(Kind, f64, f64, usize, f64, f64);

impl Mark {
    /// With its target. `None` for a node that baking would not have made.
    pub fn of(node: &Node) -> Option<(ShapeId, Self)> {
        let NodeKind::Leaf(leaf) = &node.kind else { return None };
        let (kind, keys) = match &leaf.behavior {
            Behavior::Animate { attribute: Attribute::X, values, .. } => (Kind::X, &values.keys[..]),
            Behavior::Animate { attribute: Attribute::Y, values, .. } => (Kind::Y, &values.keys[..]),
            Behavior::Animate { attribute: Attribute::Rotation, values, .. } => (Kind::Rotation, &values.keys[..]),
            Behavior::Animate { attribute: Attribute::Width, values, .. } => (Kind::Width, &values.keys[..]),
            Behavior::Animate { attribute: Attribute::Height, values, .. } => (Kind::Height, &values.keys[..]),
            Behavior::Animate { attribute: Attribute::Opacity, values, .. } => (Kind::Opacity, &values.keys[..]),
            Behavior::Animate { attribute: Attribute::FillColor, values, .. } => (Kind::FillColor, &values.keys[..]),
            Behavior::Animate { attribute: Attribute::SkewX, values, .. } => (Kind::Wait, &values.keys[..]),
            Behavior::Set { attribute: Attribute::Visibility, to: Value::Flag(shows) } => {
                (if *shows { Kind::Show } else { Kind::Hide }, &[][..])
            }
            Behavior::Filter { reveals, .. } => (if *reveals { Kind::FadeIn } else { Kind::FadeOut }, &[][..]),
            _ => return None,
        };
        let mut sum = 0.0;
        for (index, key) in keys.iter().enumerate() {
            sum += number(&key.value)? * (1.0 + index as f64 / keys.len() as f64);
        }
        let offset = node.timing.begin.iter().find(|begin| begin.event == Event::Offset);
        let duration = if let Some(Span::Time(duration)) = node.timing.duration { duration } else { Ticks::ZERO };
        let times = keys.iter().map(|key| key.time).sum();
        let [delay, duration, times, sum] =
            [offset.map_or(0.0, |begin| begin.delay.seconds()), duration.seconds(), times, sum]
                .map(|value| (value * 1e7).round() / 1e7);
        Some((leaf.target?.shape, Self(kind, delay, duration, keys.len(), times, sum)))
    }

    /// Whether the two differ by no more than another application's rounding.
    pub fn is_like(&self, other: &Self) -> bool {
        let (&Self(kind, delay, duration, keys, times, sum), count) = (self, self.3 as f64);
        let rounding = if matches!(kind, Kind::Rotation | Kind::Opacity) { ANGLE_ROUNDING } else { PLACE_ROUNDING };
        (kind, keys) == (other.0, other.3)
            && (delay - other.1).abs() <= TIME_ROUNDING
            && (duration - other.2).abs() <= TIME_ROUNDING
            && (times - other.4).abs() <= SHARE_ROUNDING * count
            && (sum - other.5).abs() <= rounding * count
    }
}

/// A number, the one in a formula such as `x+0.25` or `width*2`, or a sum that stands for a colour.
fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Number(number) => Some(*number),
        Value::Color(Color { base: BaseColor::Rgb([red, green, blue]), .. }) => {
            Some(f64::from(*red) + 3.0 * f64::from(*green) + 7.0 * f64::from(*blue))
        }
        Value::Formula(text) if let Some((_, factor)) = text.split_once('*') => {
            factor.trim_matches(['(', ')', ' ']).parse().ok()
        }
        Value::Formula(text) => match text.trim_matches(['(', ')']).strip_prefix(['x', 'y'])? {
            "" => Some(0.0),
            offset => offset.replace(' ', "").parse().ok(),
        },
        _ => None,
    }
}
