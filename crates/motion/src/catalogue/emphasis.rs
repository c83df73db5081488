//! Effects that draw the eye to something that is already there.

use kinedeck_model::timing::Attribute::{
    Bold, FillColor, Filled, LineColor, Opacity, Rotation, Scale, Stroked, TextColor, Underline, Visibility, X, Y,
};
use kinedeck_model::timing::{Additive, Node, PresetClass, Value};

use super::recipe::{combined, passing};
use super::{Entry, Parameter, ParameterKind, Recipe};

const COLOR: &[Parameter] =
    &[Parameter { name: "color", help: "the new colour", kind: ParameterKind::Color("accent2") }];
const LETTERS: Parameter = Parameter::choice("by", "what takes a turn", &[("letter", 0), ("word", 0), ("whole", 0)]);

const fn scale(usual: f64) -> [Parameter; 1] {
    [Parameter::number("scale", "a factor on its size", usual, 0.0, 100.0)]
}

const fn angle(usual: f64) -> [Parameter; 1] {
    [Parameter::number("angle", "degrees clockwise", usual, -36_000.0, 36_000.0)]
}

const fn emphasis(
    name: &'static str,
    summary: &'static str,
    preset: &'static str,
    seconds: f64,
    parameters: &'static [Parameter],
    build: fn(&Recipe) -> Vec<Node>,
) -> Entry {
    Entry { name, class: PresetClass::Emphasis, summary, seconds, preset, parameters, build }
}

pub const EMPHASES: &[Entry] = &[
    emphasis("pulse", "swells and comes back", "26", 0.5, &scale(1.1), |recipe| {
        vec![there_and_back(recipe, resize(recipe))]
    }),
    emphasis("grow", "grows, and stays so", "6", 1.0, &scale(1.5), |recipe| vec![resize(recipe)]),
    emphasis("shrink", "shrinks, and stays so", "6", 1.0, &scale(0.5), |recipe| vec![resize(recipe)]),
    emphasis("spin", "turns about its centre", "8", 1.0, &angle(360.0), |recipe| {
        vec![recipe.by(Rotation, Value::Number(recipe.number("angle")))]
    }),
    emphasis("teeter", "rocks from side to side", "32", 1.0, &angle(3.0), |recipe| {
        wobble(recipe, |share| recipe.by(Rotation, Value::Number(share * recipe.number("angle"))))
    }),
    emphasis(
        "shake",
        "shakes from side to side",
        "0",
        0.5,
        &[Parameter::number("distance", "points", 10.0, 0.0, 1000.0)],
        |recipe| {
            wobble(recipe, |share| recipe.by(X, Value::Number(share * recipe.number("distance") / recipe.slide.width)))
        },
    ),
    emphasis(
        "wave",
        "hops letter by letter",
        "34",
        0.5,
        &[Parameter::number("distance", "points", 24.0, 0.0, 1000.0), LETTERS],
        |recipe| {
            vec![there_and_back(recipe, recipe.by(Y, Value::Number(-recipe.number("distance") / recipe.slide.height)))]
        },
    ),
    emphasis("blink", "hides for half of the time", "35", 1.0, &[], |recipe| {
        vec![passing(recipe.keys(Visibility, [(0.0, Value::Flag(false)), (0.5, Value::Flag(true))]))]
    }),
    emphasis(
        "transparency",
        "becomes see-through",
        "9",
        0.5,
        &[Parameter::number("opacity", "1 is solid", 0.5, 0.0, 1.0)],
        |recipe| vec![recipe.to(Opacity, Value::Number(recipe.number("opacity")))],
    ),
    emphasis("fill-color", "changes the colour of its fill", "1", 1.0, COLOR, |recipe| {
        vec![recipe.to(FillColor, recipe.color("color")), recipe.set(Filled, Value::Flag(true))]
    }),
    emphasis("line-color", "changes the colour of its line", "7", 1.0, COLOR, |recipe| {
        vec![recipe.to(LineColor, recipe.color("color")), recipe.set(Stroked, Value::Flag(true))]
    }),
    emphasis("font-color", "changes the colour of its text", "3", 1.0, COLOR, |recipe| {
        vec![recipe.to(TextColor, recipe.color("color"))]
    }),
    emphasis("color-pulse", "flashes its fill in a colour", "27", 0.5, COLOR, |recipe| {
        vec![there_and_back(recipe, recipe.to(FillColor, recipe.color("color")))]
    }),
    emphasis("darken", "darkens its colours", "24", 0.5, &[], |recipe| recolor(recipe, [0.0, -0.1, -0.2])),
    emphasis("lighten", "lightens its colours", "30", 0.5, &[], |recipe| recolor(recipe, [0.0, 0.1, 0.2])),
    emphasis("desaturate", "turns its colours grey", "25", 0.5, &[], |recipe| recolor(recipe, [0.0, -1.0, 0.0])),
    emphasis("contrasting-color", "takes the opposite hues", "23", 0.5, &[], |recipe| {
        recolor(recipe, [180.0, 0.0, 0.0])
    }),
    emphasis("bold", "makes its text bold", "15", 0.001, &[], |recipe| vec![recipe.set(Bold, Value::Flag(true))]),
    emphasis("bold-flash", "makes its text bold for a moment", "10", 1.0, &[], |recipe| {
        vec![passing(recipe.set(Bold, Value::Flag(true)))]
    }),
    emphasis("underline", "underlines its text letter by letter", "18", 0.001, &[LETTERS], |recipe| {
        vec![recipe.set(Underline, Value::Flag(true))]
    }),
];

fn resize(recipe: &Recipe) -> Node {
    let gain = recipe.number("scale") - 1.0;
    combined(Additive::Multiply, recipe.by(Scale, Value::Pair(gain, gain)))
}

fn there_and_back(recipe: &Recipe, leaf: Node) -> Node {
    let mut leaf = passing(recipe.during(0.0, 0.5, leaf));
    (leaf.timing.auto_reverse, leaf.timing.accelerate, leaf.timing.decelerate) = (true, 0.5, 0.5);
    leaf
}

/// Twice to each side and back to the middle. `step` moves by this many times the reach.
fn wobble(recipe: &Recipe, step: impl Fn(f64) -> Node) -> Vec<Node> {
    let steps = [(0.0, 0.125, 1.0), (0.125, 0.375, -2.0), (0.375, 0.625, 2.0), (0.625, 0.875, -2.0), (0.875, 1.0, 1.0)];
    steps.map(|(from, to, share)| recipe.during(from, to, step(share))).into()
}

/// By degrees of hue, and fractions of saturation and lightness.
fn recolor(recipe: &Recipe, offset: [f64; 3]) -> Vec<Node> {
    [TextColor, FillColor, LineColor].map(|attribute| recipe.by(attribute, Value::ColorOffset(offset))).into()
}
