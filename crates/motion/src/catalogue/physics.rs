//! Effects that are simulated. Those with no `duration` last until their bodies are at rest.

use kinedeck_model::Ticks;
use kinedeck_model::physics::{Bodies, Launch, Material, PhysicsEffect, Support};
use kinedeck_model::timing::{Behavior, Filter, Node, PresetClass};

use super::{Entry, Parameter, Recipe};

const WHOLE: Parameter = into(&[("whole", 0), ("pieces", 0), ("paragraphs", 0), ("words", 0), ("letters", 0)]);
const PIECES: Parameter = into(&[("pieces", 0), ("whole", 0), ("paragraphs", 0), ("words", 0), ("letters", 0)]);
const SIDE: Parameter = Parameter::choice("direction", "the way it goes first", &[("right", 0), ("left", 0)]);
const FRICTION: Parameter = Parameter::number("friction", "0 is ice, and 1 is rubber", 0.5, 0.0, 10.0);
const DENSITY: Parameter = Parameter::number("density", "relative to other bodies", 1.0, 0.001, 1000.0);
const MOMENTUM: Parameter = Parameter::flag("momentum", "it keeps the speed of the motion before", true);
const THROUGH: Parameter = Parameter::flag("through", "it passes other shapes, and leaves the slide", false);
const SEED: Parameter = Parameter::number("seed", "another number gives another fall", 0.0, 0.0, 1e9);

const fn into(choices: &'static [(&'static str, u32)]) -> Parameter {
    Parameter::choice("into", "what moves as one body; pieces are a group's members, or letters", choices)
}

const fn bounce(usual: f64) -> Parameter {
    Parameter::number("bounce", "share of speed kept in a hit", usual, 0.0, 1.0)
}

const fn gravity(usual: f64) -> Parameter {
    Parameter::number("gravity", "a factor on the slide's", usual, -20.0, 20.0)
}

const fn damping(usual: f64) -> Parameter {
    Parameter::number("damping", "rate at which speed dies away, per second", usual, 0.0, 100.0)
}

const fn spin(usual: f64) -> Parameter {
    Parameter::number("spin", "degrees a second, clockwise", usual, -4500.0, 4500.0)
}

const fn speed(usual: f64) -> Parameter {
    Parameter::number("speed", "points a second", usual, 0.0, 10_000.0)
}

const fn stagger(usual: f64) -> Parameter {
    Parameter::number("stagger", "seconds over which the bodies are let go", usual, 0.0, 60.0)
}

pub const SIMULATED: &[Entry] = &[
    Entry {
        name: "fall",
        class: PresetClass::Emphasis,
        summary: "drops, and lands on whatever is below",
        seconds: 2.0,
        preset: "0",
        parameters: &[
            WHOLE,
            bounce(0.35),
            FRICTION,
            DENSITY,
            gravity(1.0),
            damping(0.0),
            spin(0.0),
            stagger(0.3),
            MOMENTUM,
            THROUGH,
            SEED,
        ],
        build: |recipe| vec![simulate(recipe, effect(recipe))],
    },
    Entry {
        name: "shoot",
        class: PresetClass::Emphasis,
        summary: "is thrown, and bounces about",
        seconds: 3.0,
        preset: "0",
        parameters: &[
            Parameter::pair("velocity", "points a second, right and down", Some((700.0, -700.0))),
            WHOLE,
            bounce(0.5),
            FRICTION,
            DENSITY,
            gravity(1.0),
            damping(0.3),
            spin(180.0),
            stagger(0.3),
            MOMENTUM,
            THROUGH,
            SEED,
        ],
        build: |recipe| vec![simulate(recipe, effect(recipe))],
    },
    Entry {
        name: "topple",
        class: PresetClass::Emphasis,
        summary: "tips over its lower corner, and falls",
        seconds: 3.0,
        preset: "0",
        parameters: &[
            SIDE,
            WHOLE,
            bounce(0.2),
            FRICTION,
            DENSITY,
            gravity(1.0),
            damping(0.0),
            stagger(0.3),
            THROUGH,
            SEED,
        ],
        build: |recipe| {
            let support = Support::Tipping { to_the_right: side(recipe) > 0.0 };
            vec![simulate(recipe, PhysicsEffect { support, ..effect(recipe) })]
        },
    },
    Entry {
        name: "crumble",
        class: PresetClass::Emphasis,
        summary: "its letters come loose and fall in a heap",
        seconds: 3.0,
        preset: "0",
        parameters: &[
            PIECES,
            bounce(0.25),
            FRICTION,
            DENSITY,
            gravity(1.0),
            damping(0.3),
            speed(70.0),
            stagger(0.7),
            MOMENTUM,
            THROUGH,
            SEED,
        ],
        build: |recipe| {
            let effect = effect(recipe);
            let launch = Launch { random_speed: recipe.number("speed"), random_spin: 240.0, ..effect.launch };
            vec![simulate(recipe, PhysicsEffect { launch, ..effect })]
        },
    },
    Entry {
        name: "swing",
        class: PresetClass::Emphasis,
        summary: "is knocked, and swings on a nail until it hangs as before",
        seconds: 4.0,
        preset: "0",
        parameters: &[
            SIDE,
            WHOLE,
            Parameter::number("angle", "degrees of the first swing", 14.0, 0.0, 90.0),
            damping(3.0),
            stagger(0.4),
        ],
        build: |recipe| {
            // Its foot goes to the right when it turns anticlockwise.
            let support = Support::Nail { swing: -side(recipe) * recipe.number("angle") };
            vec![simulate(recipe, PhysicsEffect { support, hits_shapes: false, hits_edges: false, ..effect(recipe) })]
        },
    },
    Entry {
        name: "scatter",
        class: PresetClass::Exit,
        summary: "bursts into pieces that fly off",
        seconds: 1.0,
        preset: "0",
        parameters: &[PIECES, speed(650.0), gravity(0.6), damping(0.8), SEED],
        build: |recipe| {
            let fade = recipe.leaf(Behavior::Filter { filter: Filter::Fade, reveals: false });
            vec![simulate(recipe, burst(recipe)), recipe.during(0.5, 1.0, fade), recipe.visibility(false)]
        },
    },
    Entry {
        name: "assemble",
        class: PresetClass::Entrance,
        summary: "its pieces fly together: a scatter played backwards",
        seconds: 1.2,
        preset: "0",
        parameters: &[PIECES, speed(420.0), gravity(0.0), damping(0.0), SEED],
        build: |recipe| {
            let mut film = simulate(recipe, burst(recipe));
            // Backwards, the slow start of the film is a soft landing.
            (film.timing.speed, film.timing.accelerate) = (Some(-1.0), 1.0);
            let fade = recipe.leaf(Behavior::Filter { filter: Filter::Fade, reveals: true });
            vec![recipe.visibility(true), film, recipe.during(0.0, 0.35, fade)]
        },
    },
];

fn simulate(recipe: &Recipe, effect: PhysicsEffect) -> Node {
    recipe.leaf(Behavior::Physics(effect))
}

fn side(recipe: &Recipe) -> f64 {
    if recipe.text("direction") == "left" { -1.0 } else { 1.0 }
}

/// From those of the usual options that the entry has.
fn effect(recipe: &Recipe) -> PhysicsEffect {
    let usual = PhysicsEffect::default();
    let number = |name, usual| recipe.optional(name).unwrap_or(usual);
    PhysicsEffect {
        bodies: match recipe.text("into") {
            "pieces" => Bodies::Pieces,
            "paragraphs" => Bodies::Paragraphs,
            "words" => Bodies::Words,
            "letters" => Bodies::Letters,
            _ => Bodies::Whole,
        },
        material: Material {
            density: number("density", usual.material.density),
            friction: number("friction", usual.material.friction),
            bounce: number("bounce", usual.material.bounce),
        },
        gravity_scale: number("gravity", usual.gravity_scale),
        damping: recipe.number("damping"),
        launch: Launch {
            velocity: recipe.pair("velocity").unwrap_or_default(),
            spin: recipe.number("spin"),
            keeps_momentum: recipe.flag("momentum"),
            stagger: Ticks::from_seconds(recipe.number("stagger")),
            seed: recipe.number("seed") as u64,
            ..Launch::default()
        },
        hits_shapes: !recipe.flag("through"),
        hits_edges: !recipe.flag("through"),
        until_rest: recipe.optional("duration").is_none(),
        ..usual
    }
}

/// Pieces fly apart, and nothing is in their way.
fn burst(recipe: &Recipe) -> PhysicsEffect {
    let (effect, speed) = (effect(recipe), recipe.number("speed"));
    // Under gravity they are tossed up a little, so that they arc.
    let velocity = (0.0, -0.6 * speed * effect.gravity_scale.clamp(-1.0, 1.0));
    let launch =
        Launch { velocity, burst: 0.7 * speed, random_speed: 0.6 * speed, random_spin: 400.0, ..effect.launch };
    PhysicsEffect { launch, hits_shapes: false, hits_edges: false, until_rest: false, ..effect }
}
