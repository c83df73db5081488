//! The common cases of the instruments, which solve the motion from where it ends.

use kinedeck_model::instrument::{Bounce, Cycle, Fulcrum, Instrument, KeyInterval, Keys, PoseKey, Spring, Throw};
use kinedeck_model::timing::{Behavior, Node, PresetClass};

use super::{Entry, Parameter, Recipe};

const TO: Parameter = Parameter::pair("to", "where its centre ends, in points; by default its place", None);
const APEX: Parameter =
    Parameter::optional("apex", "points above the higher end; sets the duration unless one is given", 0.01, 10_000.0);
const TURNS: Parameter = Parameter::number("turns", "whole turns clockwise; it lands upright", 0.0, -100.0, 100.0);
const FREQUENCY: Parameter = Parameter::number("frequency", "swings a second", 3.0, 0.1, 30.0);
const DAMPING: Parameter = Parameter::number("damping", "0 swings on, and 1 does not overshoot", 0.4, 0.0, 10.0);

const fn entry(
    name: &'static str,
    class: PresetClass,
    summary: &'static str,
    seconds: f64,
    parameters: &'static [Parameter],
    build: fn(&Recipe) -> Vec<Node>,
) -> Entry {
    Entry { name, class, summary, seconds, preset: "0", parameters, build }
}

/// None is a motion path, since other applications expect one of those to hold a path and these are saved as keys.
pub const SOLVED: &[Entry] = &[
    entry(
        "throw-in",
        PresetClass::Entrance,
        "is thrown onto its place",
        0.9,
        &[
            Parameter::pair("from", "where its centre starts, in points; by default off the lower left", None),
            APEX,
            TURNS,
        ],
        |recipe| {
            let from = recipe.pair("from").unwrap_or((-0.2 * recipe.slide.width, recipe.slide.height));
            vec![recipe.visibility(true), throw(recipe, Some(from))]
        },
    ),
    entry(
        "bounce-in",
        PresetClass::Entrance,
        "drops, and bounces to rest on its place",
        1.5,
        &[
            Parameter::optional("height", "points; by default from above the slide", 0.01, 10_000.0),
            Parameter::number("across", "points to the right of its place that it starts", 0.0, -10_000.0, 10_000.0),
            Parameter::number("bounces", "how many", 3.0, 0.0, 50.0),
            Parameter::number("bounce", "share of speed kept in each", 0.45, 0.0, 1.0),
        ],
        |recipe| {
            let bounce = Bounce {
                height: recipe.optional("height"),
                across: recipe.number("across"),
                bounces: recipe.number("bounces").round() as u32,
                restitution: recipe.number("bounce"),
                keeps_time: recipe.optional("duration").is_some(),
            };
            vec![recipe.visibility(true), leaf(recipe, Instrument::Bounce(bounce))]
        },
    ),
    entry("spring-in", PresetClass::Entrance, "pops up on a spring", 0.9, &[FREQUENCY, DAMPING], |recipe| {
        let [from, to] = [0.0, 1.0].map(|scale| PoseKey { scale: Some((scale, scale)), ..PoseKey::default() });
        vec![recipe.visibility(true), sprung(recipe, from, to)]
    }),
    entry(
        "throw",
        PresetClass::Emphasis,
        "flies in an arc to a place",
        0.9,
        &[TO, APEX, TURNS, Parameter::optional("scale", "a factor on its size as it lands", 0.01, 100.0)],
        |recipe| vec![throw(recipe, None)],
    ),
    entry(
        "spring-to",
        PresetClass::Emphasis,
        "goes to a place, overshoots and settles",
        1.0,
        &[Parameter::pair("to", "where its centre ends, in points; by default the middle", None), FREQUENCY, DAMPING],
        |recipe| {
            let to = recipe.pair("to").unwrap_or((recipe.slide / 2.0).into());
            vec![sprung(recipe, PoseKey::default(), PoseKey { center: Some(to), ..PoseKey::default() })]
        },
    ),
    entry(
        "tip-over",
        PresetClass::Emphasis,
        "tips onto its side over a lower corner",
        0.7,
        &[Parameter::choice("direction", "the side that it falls to", &[("right", 0), ("left", 0)])],
        |recipe| {
            let (corner, angle) = if recipe.text("direction") == "left" { (0.0, -90.0) } else { (1.0, 90.0) };
            let start = PoseKey { fulcrum: Fulcrum::At(corner, 1.0), ..PoseKey::default() };
            let end = PoseKey { time: 1.0, angle: Some(angle), ..PoseKey::default() };
            vec![keyed(recipe, Keys { keys: vec![start, end], ..Keys::default() })]
        },
    ),
    entry(
        "breathe",
        PresetClass::Emphasis,
        "swells and shrinks until the next click",
        2.0,
        &[Parameter::number("scale", "a factor on its size", 1.08, 0.0, 100.0)],
        |recipe| {
            let swollen = PoseKey {
                time: 1.0,
                scale: Some((recipe.number("scale"), recipe.number("scale"))),
                ..PoseKey::default()
            };
            let keys = vec![swollen, PoseKey { time: 2.0, ..PoseKey::default() }];
            vec![keyed(recipe, Keys { keys, cycle: Some(Cycle::default()), ..Keys::default() })]
        },
    ),
];

fn leaf(recipe: &Recipe, instrument: Instrument) -> Node {
    let mut node = recipe.leaf(Behavior::Instrument(Box::new(instrument)));
    node.fit_to_instrument();
    node
}

fn keyed(recipe: &Recipe, keys: Keys) -> Node {
    leaf(recipe, Instrument::Keys(keys.fitted(recipe.duration.seconds())))
}

fn throw(recipe: &Recipe, from: Option<(f64, f64)>) -> Node {
    let (to, apex, scale) = (recipe.pair("to"), recipe.optional("apex"), recipe.optional("scale"));
    let (keeps_time, turns) = (recipe.optional("duration").is_some(), recipe.number("turns").round() as i32);
    leaf(recipe, Instrument::Throw(Throw { to, from, apex, keeps_time, turns, scale }))
}

/// The keys take the first fifth of the time, and the spring the rest.
fn sprung(recipe: &Recipe, from: PoseKey, to: PoseKey) -> Node {
    let spring = Spring { frequency: recipe.number("frequency"), damping: recipe.number("damping"), settle: 0.8 };
    let keys = vec![PoseKey { interval: KeyInterval::Linear, ..from }, PoseKey { time: 0.2, ..to }];
    keyed(recipe, Keys { keys, follow_through: Some(spring), ..Keys::default() })
}
