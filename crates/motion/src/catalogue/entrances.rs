//! Entrances and exits. Most are written once, as the way between the layout and somewhere else.

use kinedeck_model::timing::Attribute::{self, Height, Rotation, Width, X, Y};
use kinedeck_model::timing::{Behavior, Filter, Node, PresetClass, Value};
use kinedeck_model::transition::{Direction, Wipe};

use super::recipe::passing;
use super::{Entry, Parameter, Recipe};

const SIDES: &[(&str, u32)] = &[("bottom", 4), ("left", 8), ("right", 2), ("top", 1)];
const SIDES_AND_CORNERS: &[(&str, u32)] = &[
    ("bottom", 4),
    ("left", 8),
    ("right", 2),
    ("top", 1),
    ("bottom-left", 12),
    ("bottom-right", 6),
    ("top-left", 9),
    ("top-right", 3),
];
const CORNERS: &[(&str, u32)] = &[("bottom-left", 12), ("bottom-right", 6), ("top-left", 9), ("top-right", 3)];
const SPLITS: &[(&str, u32)] =
    &[("vertical-in", 21), ("vertical-out", 37), ("horizontal-in", 26), ("horizontal-out", 42)];

const EDGE: &[Parameter] =
    &[Parameter::choice("direction", "the side that it comes from or leaves by", SIDES_AND_CORNERS)];
const SIDE: &[Parameter] = &[Parameter::choice("direction", "the side that it comes from or leaves by", SIDES)];
const FIRST_SIDE: &[Parameter] = &[Parameter::choice("direction", "the side at which it starts", SIDES)];
const CORNER: &[Parameter] = &[Parameter::choice("direction", "the corner at which it ends", CORNERS)];
const SPLIT: &[Parameter] = &[Parameter::choice("direction", "the line, and the way from or to it", SPLITS)];
const AXIS: &[Parameter] =
    &[Parameter::choice("direction", "how the bars lie", &[("horizontal", 10), ("vertical", 5)])];
const SQUARES: &[Parameter] = &[Parameter::choice("direction", "how the squares fill", &[("across", 10), ("down", 5)])];
const IRIS: &[Parameter] = &[Parameter::choice("direction", "how the edge moves", &[("in", 16), ("out", 32)])];
const SPOKES: &[Parameter] =
    &[Parameter::choice("spokes", "how many", &[("one", 1), ("two", 2), ("three", 3), ("four", 4), ("eight", 8)])];
const LETTERS: &[Parameter] =
    &[Parameter::choice("by", "what takes a turn", &[("letter", 0), ("word", 0), ("paragraph", 0)])];

const fn entrance(
    name: &'static str,
    summary: &'static str,
    preset: &'static str,
    seconds: f64,
    parameters: &'static [Parameter],
    build: fn(&Recipe) -> Vec<Node>,
) -> Entry {
    Entry { name, class: PresetClass::Entrance, summary, seconds, preset, parameters, build }
}

impl Entry {
    /// This entrance, and the exit that goes the same way back.
    const fn with_exit(self, name: &'static str, summary: &'static str) -> [Self; 2] {
        [Self { ..self }, Self { name, summary, class: PresetClass::Exit, ..self }]
    }
}

const PAIRS: &[[Entry; 2]] = &[
    entrance("appear", "shows at once", "1", 0.001, &[], |recipe| way(recipe, []))
        .with_exit("disappear", "hides at once"),
    entrance("fade-in", "fades in", "10", 0.5, &[], fade).with_exit("fade-out", "fades out"),
    entrance("fly-in", "flies in from off the slide", "2", 0.5, EDGE, fly).with_exit("fly-out", "flies off the slide"),
    entrance("wipe-in", "is uncovered by a straight edge", "22", 0.5, FIRST_SIDE, wipe)
        .with_exit("wipe-out", "is covered by a straight edge"),
    entrance("float-in", "drifts up as it fades in", "42", 1.0, &[], float)
        .with_exit("float-out", "drifts down as it fades out"),
    entrance("zoom-in", "grows from nothing as it fades in", "53", 0.5, &[], zoom)
        .with_exit("zoom-out", "shrinks to nothing as it fades out"),
    entrance("split-in", "opens like a pair of doors", "16", 0.5, SPLIT, split)
        .with_exit("split-out", "closes like a pair of doors"),
    entrance("peek-in", "slides out from behind its own edge", "12", 0.5, SIDE, peek)
        .with_exit("peek-out", "slides behind its own edge"),
    entrance("blinds-in", "opens like Venetian blinds", "3", 0.5, AXIS, blinds)
        .with_exit("blinds-out", "closes like Venetian blinds"),
    entrance("bars-in", "fills in with random bars", "14", 0.5, AXIS, bars)
        .with_exit("bars-out", "goes in random bars"),
    entrance("checkerboard-in", "fills in square by square", "5", 0.5, SQUARES, checkerboard)
        .with_exit("checkerboard-out", "goes square by square"),
    entrance("dissolve-in", "fills in with specks", "9", 0.5, &[], dissolve)
        .with_exit("dissolve-out", "goes in specks"),
    entrance("box-in", "is uncovered by a rectangle", "4", 1.0, IRIS, rectangle)
        .with_exit("box-out", "is covered by a rectangle"),
    entrance("circle-in", "is uncovered by an ellipse", "6", 1.0, IRIS, circle)
        .with_exit("circle-out", "is covered by an ellipse"),
    entrance("diamond-in", "is uncovered by a diamond", "8", 1.0, IRIS, diamond)
        .with_exit("diamond-out", "is covered by a diamond"),
    entrance("strips-in", "is uncovered by a stepped diagonal", "18", 0.5, CORNER, strips)
        .with_exit("strips-out", "is covered by a stepped diagonal"),
    entrance("wedge-in", "opens like a fan", "20", 1.0, &[], wedge)
        .with_exit("wedge-out", "is swept away by an opening fan"),
    entrance("wheel-in", "is swept in by turning spokes", "21", 1.0, SPOKES, wheel)
        .with_exit("wheel-out", "is swept away by turning spokes"),
    entrance("stretch-in", "widens from a line", "17", 0.5, &[], stretch).with_exit("collapse", "narrows to a line"),
    entrance("expand", "widens a little as it fades in", "55", 1.0, &[], expand)
        .with_exit("contract", "narrows a little as it fades out"),
    entrance("grow-and-turn", "grows through a quarter turn", "31", 1.0, &[], turn)
        .with_exit("shrink-and-turn", "shrinks through a quarter turn"),
    entrance("spin-in", "grows through a whole turn", "49", 0.5, &[], spin)
        .with_exit("spin-out", "shrinks through a whole turn"),
    entrance("swivel-in", "turns about its upright axis as it fades in", "45", 2.0, &[], swivel)
        .with_exit("swivel-out", "turns about its upright axis as it fades out"),
];
const TYPEWRITER: Entry =
    entrance("typewriter", "shows its text letter by letter", "1", 0.001, LETTERS, |recipe| way(recipe, []));

pub fn entrances() -> impl Iterator<Item = &'static Entry> {
    PAIRS.iter().map(|[entrance, _]| entrance).chain([&TYPEWRITER])
}

pub fn exits() -> impl Iterator<Item = &'static Entry> {
    PAIRS.iter().map(|[_, exit]| exit)
}

/// How the target differs from its layout while it is away.
enum Away {
    /// The attribute has this formula's value.
    At(Attribute, &'static str),
    /// The attribute is this much greater.
    Off(Attribute, f64),
    Behind(Filter),
    /// The attribute follows a formula of `$`, which is 0 as the effect starts.
    Along(Attribute, &'static str),
}

const FADED: Away = Away::Behind(Filter::Fade);
const NARROW: Away = Away::At(Width, "0");
const FLAT: Away = Away::At(Height, "0");

/// An exit starts from wherever earlier effects left the target. Neither leaves a value behind but visibility.
fn way(recipe: &Recipe, differences: impl IntoIterator<Item = Away>) -> Vec<Node> {
    let enters = recipe.class() == PresetClass::Entrance;
    let authored = |attribute: &Attribute| match attribute {
        X => "x",
        Y => "y",
        Width => "width",
        Height => "height",
        _ => "0",
    };
    let value = |text: &str| text.parse().map_or_else(|_| Value::Formula(text.into()), Value::Number);
    let from = |attribute: Attribute, away: &str| {
        let keys = [(0.0, value(away)), (1.0, value(authored(&attribute)))];
        recipe.keys(attribute, keys)
    };
    let leaf = |away| match away {
        Away::Behind(filter) => passing(recipe.leaf(Behavior::Filter { filter, reveals: enters })),
        Away::At(attribute, away) if enters => from(attribute, away),
        Away::At(attribute, away) => passing(recipe.to(attribute, value(away))),
        Away::Off(Rotation, by) if enters => from(Rotation, &by.to_string()),
        Away::Off(attribute, by) if enters => from(attribute.clone(), &format!("{}+{by}", authored(&attribute))),
        Away::Off(attribute, by) => passing(recipe.by(attribute, Value::Number(by))),
        Away::Along(attribute, formula) => passing(recipe.formula(attribute, formula)),
    };
    let mut leaves: Vec<_> = differences.into_iter().map(leaf).collect();
    leaves.insert(if enters { 0 } else { leaves.len() }, recipe.visibility(enters));
    leaves
}

/// A unit step towards the side or corner that the option `direction` names.
fn side(recipe: &Recipe) -> (f64, f64) {
    let has = |word| f64::from(recipe.text("direction").contains(word));
    (has("right") - has("left"), has("bottom") - has("top"))
}

fn masked(recipe: &Recipe, kind: &str, subtype: &str, reverse: bool) -> Vec<Node> {
    way(recipe, [Away::Behind(Filter::Wipe(Wipe::new(kind, subtype, reverse)))])
}

fn fade(recipe: &Recipe) -> Vec<Node> {
    way(recipe, [FADED])
}

fn fly(recipe: &Recipe) -> Vec<Node> {
    let (across, down) = side(recipe);
    let x = Away::At(X, if across > 0.0 { "1+width/2" } else { "0-width/2" });
    let y = Away::At(Y, if down > 0.0 { "1+height/2" } else { "0-height/2" });
    way(recipe, (across != 0.0).then_some(x).into_iter().chain((down != 0.0).then_some(y)))
}

fn wipe(recipe: &Recipe) -> Vec<Node> {
    let (across, down) = side(recipe);
    masked(recipe, "barWipe", if across == 0.0 { "topToBottom" } else { "leftToRight" }, across + down > 0.0)
}

fn float(recipe: &Recipe) -> Vec<Node> {
    way(recipe, [FADED, Away::Off(Y, 0.1)])
}

fn zoom(recipe: &Recipe) -> Vec<Node> {
    way(recipe, [NARROW, FLAT, FADED])
}

fn split(recipe: &Recipe) -> Vec<Node> {
    let (line, way) = recipe.text("direction").split_once('-').unwrap_or_default();
    masked(recipe, "barnDoorWipe", line, way == "in")
}

fn peek(recipe: &Recipe) -> Vec<Node> {
    let (across, down) = side(recipe);
    way(recipe, [Away::Behind(Filter::Slide(across, down))])
}

fn blinds(recipe: &Recipe) -> Vec<Node> {
    masked(recipe, "blindsWipe", recipe.text("direction"), false)
}

fn bars(recipe: &Recipe) -> Vec<Node> {
    masked(recipe, "randomBarWipe", recipe.text("direction"), false)
}

fn checkerboard(recipe: &Recipe) -> Vec<Node> {
    masked(recipe, "checkerBoardWipe", recipe.text("direction"), false)
}

fn dissolve(recipe: &Recipe) -> Vec<Node> {
    masked(recipe, "dissolve", "default", false)
}

fn rectangle(recipe: &Recipe) -> Vec<Node> {
    masked(recipe, "irisWipe", "rectangle", recipe.text("direction") == "in")
}

fn circle(recipe: &Recipe) -> Vec<Node> {
    masked(recipe, "ellipseWipe", "horizontal", recipe.text("direction") == "in")
}

fn diamond(recipe: &Recipe) -> Vec<Node> {
    masked(recipe, "irisWipe", "diamond", recipe.text("direction") == "in")
}

fn strips(recipe: &Recipe) -> Vec<Node> {
    let direction = match recipe.text("direction") {
        "bottom-left" => Direction::DownLeft,
        "bottom-right" => Direction::DownRight,
        "top-left" => Direction::UpLeft,
        _ => Direction::UpRight,
    };
    way(recipe, [Away::Behind(Filter::Wipe(Wipe::towards(direction)))])
}

fn wedge(recipe: &Recipe) -> Vec<Node> {
    masked(recipe, "fanWipe", "centerTop", false)
}

fn wheel(recipe: &Recipe) -> Vec<Node> {
    way(recipe, [Away::Behind(Filter::Wipe(Wipe::wheel(recipe.subtype(), false)))])
}

fn stretch(recipe: &Recipe) -> Vec<Node> {
    way(recipe, [NARROW])
}

fn expand(recipe: &Recipe) -> Vec<Node> {
    way(recipe, [Away::At(Width, "width*0.7"), FADED])
}

fn turn(recipe: &Recipe) -> Vec<Node> {
    way(recipe, [NARROW, FLAT, Away::Off(Rotation, 90.0), FADED])
}

fn spin(recipe: &Recipe) -> Vec<Node> {
    way(recipe, [NARROW, FLAT, Away::Off(Rotation, 360.0), FADED])
}

fn swivel(recipe: &Recipe) -> Vec<Node> {
    let enters = recipe.class() == PresetClass::Entrance;
    way(recipe, [FADED, Away::Along(Width, if enters { "width*sin(2.5*pi*$)" } else { "width*cos(2.5*pi*$)" })])
}
