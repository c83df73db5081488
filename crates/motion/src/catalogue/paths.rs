//! Motion paths. Each goes on from wherever the target is, so they can follow each other.

use kinedeck_model::timing::{Additive, Behavior, Node, PresetClass};
use kinedeck_picture::kurbo::{Affine, BezPath};

use super::recipe::combined;
use super::{Entry, Parameter, ParameterKind, Recipe};
use crate::path::Path;

const EASE_IN: Parameter = Parameter::number("ease-in", "share of the time spent speeding up", 0.5, 0.0, 1.0);
const EASE_OUT: Parameter = Parameter::number("ease-out", "share of the time spent slowing down", 0.5, 0.0, 1.0);
const TRAVEL: &[Parameter] =
    &[Parameter::pair("offset", "how far it goes, in points", Some((200.0, 0.0))), EASE_IN, EASE_OUT];
const CORNER: &[Parameter] =
    &[Parameter::pair("offset", "how far it goes, in points", Some((200.0, 100.0))), EASE_IN, EASE_OUT];
const ROUND: &[Parameter] = &[Parameter::number("size", "points across", 150.0, 1.0, 10_000.0), EASE_IN, EASE_OUT];
const DRAWN: &[Parameter] = &[
    Parameter { name: "path", help: "in points from where it starts", kind: ParameterKind::Path("M 0 0 L 200 0") },
    EASE_IN,
    EASE_OUT,
];

const fn path(
    name: &'static str,
    summary: &'static str,
    preset: &'static str,
    parameters: &'static [Parameter],
    build: fn(&Recipe) -> Vec<Node>,
) -> Entry {
    Entry { name, class: PresetClass::Path, summary, seconds: 1.0, preset, parameters, build }
}

pub const PATHS: &[Entry] = &[
    path("move", "goes in a straight line", "42", TRAVEL, |recipe| travel(recipe, "M 0 0 L 1 0")),
    path("move-arc", "goes over an arch", "44", TRAVEL, |recipe| travel(recipe, "M 0 0 Q .5 -.6 1 0")),
    path("move-zigzag", "goes in a zigzag", "38", TRAVEL, |recipe| {
        travel(recipe, "M 0 0 L .125 -.125 .375 .125 .625 -.125 .875 .125 1 0")
    }),
    path("move-wave", "goes along a wave", "40", TRAVEL, |recipe| {
        travel(recipe, "M 0 0 Q .125 -.25 .25 0 T .5 0 T .75 0 T 1 0")
    }),
    path("move-turn", "goes across, and then round a corner", "50", CORNER, |recipe| {
        let (across, down) = recipe.pair("offset").unwrap_or_default();
        follow(recipe, "M 0 0 L .6 0 Q 1 0 1 .4 L 1 1", Affine::scale_non_uniform(across, down))
    }),
    path("move-circle", "goes round a circle and back", "1", ROUND, |recipe| {
        follow(recipe, "M 0 0 A .5 .5 0 0 1 0 1 A .5 .5 0 0 1 0 0 Z", Affine::scale(recipe.number("size")))
    }),
    path("move-square", "goes round a square and back", "7", ROUND, |recipe| {
        follow(recipe, "M 0 0 L 1 0 1 1 0 1 Z", Affine::scale(recipe.number("size")))
    }),
    path("move-eight", "goes round a figure of eight and back", "26", ROUND, |recipe| {
        follow(
            recipe,
            "M 0 0 C .667 -.667 .667 .667 0 0 C -.667 -.667 -.667 .667 0 0",
            Affine::scale(recipe.number("size")),
        )
    }),
    path("move-along", "follows a path of your own", "0", DRAWN, |recipe| {
        follow(recipe, recipe.text("path"), Affine::IDENTITY)
    }),
];

/// `outline` runs from (0, 0) to (1, 0). Its top stays on top, whichever way it is sent.
fn travel(recipe: &Recipe, outline: &str) -> Vec<Node> {
    let (across, down) = recipe.pair("offset").unwrap_or_default();
    let upright = if across < 0.0 { -1.0 } else { 1.0 };
    follow(recipe, outline, Affine::new([across, down, -down * upright, across * upright, 0.0, 0.0]))
}

/// `to_points` takes the outline to points on the slide.
fn follow(recipe: &Recipe, outline: &str, to_points: Affine) -> Vec<Node> {
    let to_fractions = Affine::scale_non_uniform(recipe.slide.width.recip(), recipe.slide.height.recip());
    let path = svg(&(to_fractions * to_points * Path::read(outline).unwrap_or_default()));
    vec![combined(Additive::Sum, recipe.leaf(Behavior::Motion { path, from_slide_origin: false }))]
}

/// With only the commands and the spacing that both applications read.
fn svg(path: &BezPath) -> String {
    use kinedeck_picture::kurbo::{PathSeg, Point};
    let spell = |command: &str, points: &[Point]| {
        points.iter().fold(command.to_owned(), |text, point| format!("{text} {:.7} {:.7}", point.x, point.y))
    };
    let start = path.elements().first().and_then(|element| element.end_point()).unwrap_or_default();
    let segments = path.segments().map(|segment| match (segment, segment.to_cubic()) {
        (PathSeg::Line(line), _) => spell(" L", &[line.p1]),
        (_, curve) => spell(" C", &[curve.p1, curve.p2, curve.p3]),
    });
    std::iter::once(spell("M", &[start])).chain(segments).collect()
}
