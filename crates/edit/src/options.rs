//! An effect's name and options, read back from its nodes. Files keep neither.

use kinedeck_formats::as_powerpoint;
use kinedeck_model::instrument::{Fulcrum, Instrument, KeyInterval};
use kinedeck_model::physics::{PhysicsEffect, Support};
use kinedeck_model::timing::{
    AfterEffectStart, Attribute, Behavior, Event, Interval, Node, NodeKind, PresetClass, TextUnit, Value,
};
use kinedeck_model::{Color, Deck};
use kinedeck_motion::catalogue::{self, COMMON, EffectOptions, Entry, Parameter, ParameterKind, Setting};
use kinedeck_picture::kurbo::{Affine, BezPath, PathEl, Point, Shape as _};

use crate::sequence;

/// These have commands of their own.
const TIMES: [&str; 3] = ["start", "duration", "delay"];

/// The entry of the catalogue that it is, whichever application made it.
pub fn entry_of(effect: &Node) -> Option<&'static Entry> {
    let preset = effect.preset.as_ref()?;
    let named = |name| catalogue::find(name).ok();
    if let Some(physics) = sequence::physics_of(effect) {
        return named(simulated(preset.class, physics)).filter(|_| !physics.impress_gravity);
    }
    if let Some(instrument) = effect.nodes().find_map(Node::instrument) {
        return solved(preset.class, instrument).and_then(named);
    }
    let number = as_powerpoint(preset).id;
    let entry = catalogue::entries().find(|entry| (entry.class, entry.preset) == (preset.class, &number))?;
    match entry.name {
        "appear" if matches!(effect.kind, NodeKind::Iterate(_)) => named("typewriter"),
        "grow" if scale(effect).is_some_and(|scale| scale < 1.0) => named("shrink"),
        "shake" => step(effect, &Attribute::X).map(|_| entry),
        "move-along" => Some(entry),
        _ => Some(entry).filter(|_| number != "0"),
    }
}

fn simulated(class: PresetClass, physics: &PhysicsEffect) -> &'static str {
    match (class, physics.support) {
        (PresetClass::Exit, _) => "scatter",
        (PresetClass::Entrance, _) => "assemble",
        (_, Support::Tipping { .. }) => "topple",
        (_, Support::Nail { .. } | Support::Hinge(..)) => "swing",
        _ if physics.launch.random_spin > 0.0 => "crumble",
        _ if physics.launch.velocity != (0.0, 0.0) => "shoot",
        _ => "fall",
    }
}

/// `None` for pose keys that an author has set.
fn solved(class: PresetClass, instrument: &Instrument) -> Option<&'static str> {
    let enters = class == PresetClass::Entrance;
    let keys = match instrument {
        Instrument::Throw(_) => return Some(if enters { "throw-in" } else { "throw" }),
        Instrument::Bounce(_) => return Some("bounce-in"),
        Instrument::Keys(keys) => keys,
    };
    let [first, last] = &keys.keys[..] else { return None };
    match first.center {
        Some(_) => None,
        _ if keys.follow_through.is_some() && first.interval == KeyInterval::Linear => {
            Some(if enters { "spring-in" } else { "spring-to" })
        }
        _ if last.center.is_some() => None,
        _ if matches!(first.fulcrum, Fulcrum::At(..)) => Some("tip-over"),
        _ => (keys.cycle.is_some() && first.scale.is_some()).then_some("breathe"),
    }
}

pub fn is_common(name: &str) -> bool {
    COMMON.iter().any(|common| common.name == name)
}

/// Those that [`crate::EffectCommand::SetOptions`] takes. Physics and instruments hold their own values.
pub fn parameters(effect: &Node) -> Vec<&'static Parameter> {
    let has_values = sequence::physics_of(effect).is_some() || effect.nodes().any(|node| node.instrument().is_some());
    let own = entry_of(effect).filter(|_| !has_values).into_iter().flat_map(|entry| entry.parameters);
    let common = COMMON.iter().filter(|common| !TIMES.contains(&common.name));
    own.filter(|own| !is_common(own.name)).chain(common).collect()
}

/// One that cannot be told from the nodes is left out.
pub fn read(deck: &Deck, effect: &Node, color_name: &dyn Fn(&Color) -> String) -> EffectOptions {
    let (timing, width, height) = (&effect.timing, deck.width.points(), deck.height.points());
    let turns = if let NodeKind::Iterate(turns) = &effect.kind { Some(turns) } else { None };
    let path = effect.leaves().find_map(|leaf| match &leaf.behavior {
        Behavior::Motion { path, .. } => Some(Affine::scale_non_uniform(width, height) * BezPath::from_svg(path).ok()?),
        _ => None,
    });
    let rounded = |number: f64| (number * 1000.0).round() / 1000.0;
    let number = |number: Option<f64>| number.map(|number| Setting::Number(rounded(number)));
    let setting = |parameter: &Parameter| match (parameter.name, &parameter.kind) {
        ("by", _) => Some(Setting::from(match turns.map(|turns| turns.unit) {
            None => "whole",
            Some(TextUnit::Paragraph) => "paragraph",
            Some(TextUnit::Word) => "word",
            Some(TextUnit::Letter) => "letter",
        })),
        ("interval", _) => number(turns.map(|turns| match turns.interval {
            Interval::Time(time) => time.seconds().max(0.001),
            Interval::ShareOfDuration(share) => (share * sequence::duration(effect).seconds()).max(0.001),
        })),
        ("repeat", _) => match timing.repeat_count.unwrap_or(1.0) {
            count if count.is_finite() => number(Some(count)),
            _ if timing.end.iter().any(|end| end.event == Event::Next) => Some("until-click".into()),
            _ => Some("forever".into()),
        },
        ("auto-reverse", _) => Some(timing.auto_reverse.into()),
        ("ease-in", _) => number(Some(timing.accelerate)),
        ("ease-out", _) => number(Some(timing.decelerate)),
        ("then", _) => Some(afterwards(effect).into()),
        ("scale", _) => number(scale(effect)),
        ("angle", _) => number(step(effect, &Attribute::Rotation)),
        ("distance", _) => {
            let across = step(effect, &Attribute::X).map(|share| share * width);
            number(across.or(step(effect, &Attribute::Y).map(|share| -share * height)))
        }
        ("opacity", _) => number(ends(effect).find_map(|end| match end {
            (Attribute::Opacity, Value::Number(opacity)) => Some(*opacity),
            _ => None,
        })),
        ("offset", _) => {
            let end = path.as_ref()?.elements().last()?.end_point()?;
            Some((rounded(end.x), rounded(end.y)).into())
        }
        ("size", _) => number(path.as_ref().map(|path| path.bounding_box().width().round())),
        (_, ParameterKind::Path(_)) => {
            let mut path = path.clone()?;
            path.elements_mut().iter_mut().for_each(|element| *element = round_path(*element));
            Some(Setting::Text(path.to_svg()))
        }
        (_, ParameterKind::Color(_)) => ends(effect).find_map(|end| match end {
            (_, Value::Color(color)) => Some(Setting::Text(color_name(color))),
            _ => None,
        }),
        (_, ParameterKind::Choice(choices)) => {
            let subtype = as_powerpoint(effect.preset.as_ref()?).subtype;
            choices.iter().find(|(_, number)| subtype.parse() == Ok(*number)).map(|(name, _)| (*name).into())
        }
        _ => None,
    };
    let read =
        |parameter: &Parameter| Some((parameter.name.into(), setting(parameter).filter(|own| parameter.accepts(own))?));
    parameters(effect).into_iter().filter_map(read).collect()
}

/// To a hundredth of a point, for a person to read.
fn round_path(element: PathEl) -> PathEl {
    let near = |point: Point| Point::new((point.x * 100.0).round() / 100.0, (point.y * 100.0).round() / 100.0);
    match element {
        PathEl::MoveTo(to) => PathEl::MoveTo(near(to)),
        PathEl::LineTo(to) => PathEl::LineTo(near(to)),
        PathEl::QuadTo(first, to) => PathEl::QuadTo(near(first), near(to)),
        PathEl::CurveTo(first, second, to) => PathEl::CurveTo(near(first), near(second), near(to)),
        PathEl::ClosePath => element,
    }
}

fn afterwards(effect: &Node) -> &'static str {
    let Some((start, after)) = effect.after_effects.first() else { return "stay" };
    match (start, ends(after).any(|(attribute, _)| *attribute == Attribute::Visibility)) {
        (AfterEffectStart::EffectEnd, true) => "hide",
        (AfterEffectStart::NextClick, true) => "hide-on-click",
        (_, false) => "dim-on-click",
    }
}

/// The value that each leaf ends on. Those of after-effects come last.
fn ends(effect: &Node) -> impl Iterator<Item = (&Attribute, &Value)> {
    effect.leaves().filter_map(|leaf| match &leaf.behavior {
        Behavior::Set { attribute, to } => Some((attribute, to)),
        Behavior::Animate { attribute, values, .. } => Some((attribute, values.to.as_ref()?)),
        _ => None,
    })
}

fn first_by<'a>(effect: &'a Node, wanted: &Attribute) -> Option<&'a Value> {
    effect.leaves().find_map(|leaf| match &leaf.behavior {
        Behavior::Animate { attribute, values, .. } if attribute == wanted => values.by.as_ref(),
        _ => None,
    })
}

fn step(effect: &Node, attribute: &Attribute) -> Option<f64> {
    if let Value::Number(by) = first_by(effect, attribute)? { Some(*by) } else { None }
}

fn scale(effect: &Node) -> Option<f64> {
    if let Value::Pair(gain, _) = first_by(effect, &Attribute::Scale)? { Some(1.0 + gain) } else { None }
}
