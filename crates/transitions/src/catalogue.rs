//! The transitions by the names that users type: `name`, or `name:option`.

use std::sync::LazyLock;

use heck::ToKebabCase;
use kinedeck_model::transition::{Axis, Direction, Effect, Fate, MorphUnit, Transition, Wipe};
use kinedeck_model::{Ticks, nearest_names};

use crate::wipe::PATTERNS;

pub struct Entry {
    pub name: String,
    pub summary: String,
    pub family: Family,
    /// What it lasts when it is chosen by name.
    pub duration: Ticks,
    /// Never empty; the first is the default. If it is the only one, its name is empty.
    pub options: Vec<Variant>,
}

pub struct Variant {
    pub name: String,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Flat,
    /// The nineteen that Impress draws with OpenGL.
    Impress,
    PowerPoint,
    /// Every SMIL wipe, by its own name.
    Wipe,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnknownName {
    #[error("no transition is called {name:?}; the nearest are {}", nearest.join(", "))]
    Transition { name: String, nearest: Vec<&'static str> },
    #[error("transition {name:?} has no option {option:?}; it has {}", if options.is_empty() { "none" } else { options })]
    Option { name: String, option: String, options: String },
}

impl Entry {
    /// What a user types for `variant`.
    pub fn full_name(&self, variant: &Variant) -> String {
        if variant.name.is_empty() { self.name.clone() } else { format!("{}:{}", self.name, variant.name) }
    }

    pub fn option_names(&self) -> String {
        self.options.iter().map(|variant| variant.name.as_str()).collect::<Vec<_>>().join(", ")
    }
}

/// Every built-in transition, grouped by family.
pub fn catalogue() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> =
        LazyLock::new(|| [flat(), impress(), powerpoint(), wipes()].into_iter().flatten().collect());
    &ENTRIES
}

/// The transition that `text` names, such as `cube-outside` or `push:left`. Case and word separators are free.
pub fn lookup(text: &str) -> Result<Transition, UnknownName> {
    let (name, option) = text.split_once(':').unwrap_or((text, ""));
    let (name, option) = (name.to_kebab_case(), option.to_kebab_case());
    let entry = catalogue().iter().find(|entry| entry.name == name).ok_or_else(|| unknown(&name))?;
    let variant = entry.options.iter().find(|variant| option.is_empty() || variant.name == option);
    let variant = variant.ok_or_else(|| UnknownName::Option { name, option, options: entry.option_names() })?;
    Ok(Transition { effect: variant.effect.clone(), duration: entry.duration })
}

fn unknown(name: &str) -> UnknownName {
    let nearest = nearest_names(name, catalogue().iter().map(|entry| entry.name.as_str()));
    UnknownName::Transition { name: name.into(), nearest }
}

/// The name to show for an effect, with its option.
pub fn name_of(effect: &Effect) -> String {
    let named = |entry: &Entry| Some(entry.full_name(entry.options.iter().find(|variant| variant.effect == *effect)?));
    catalogue().iter().find_map(named).unwrap_or_else(|| match effect {
        Effect::Shader { file, .. } => file.to_string(),
        Effect::Wipe(wipe) => format!("{}:{}", wipe.kind.to_kebab_case(), wipe.subtype.to_kebab_case()),
        Effect::FadeThrough([red, green, blue]) => format!("fade:through-{red:02x}{green:02x}{blue:02x}"),
        other => format!("{other:?}").to_kebab_case(),
    })
}

type Choices<T> = [(&'static str, T)];

const SIDEWAYS: &Choices<Direction> = &[("left", Direction::Left), ("right", Direction::Right)];
const SIDES: &Choices<Direction> = &[SIDEWAYS[0], SIDEWAYS[1], ("up", Direction::Up), ("down", Direction::Down)];
/// For those that Impress plays from left to right.
const SIDES_FROM_RIGHT: &Choices<Direction> = &[SIDES[1], SIDES[0], SIDES[2], SIDES[3]];
const CORNERS: &Choices<Direction> = &[
    ("up-left", Direction::UpLeft),
    ("up-right", Direction::UpRight),
    ("down-left", Direction::DownLeft),
    ("down-right", Direction::DownRight),
];
const AXES: &Choices<Axis> = &[("vertical", Axis::Vertical), ("horizontal", Axis::Horizontal)];
const AXIS_NAMES: &Choices<&str> = &[("horizontal", "horizontal"), ("vertical", "vertical")];
const OUT_IN: &Choices<bool> = &[("out", false), ("in", true)];
const IN_OUT: &Choices<bool> = &[OUT_IN[1], OUT_IN[0]];

fn only(effect: Effect) -> Vec<Variant> {
    vec![Variant { name: String::new(), effect }]
}

fn each<T: Clone>(choices: &Choices<T>, effect: impl Fn(T) -> Effect) -> Vec<Variant> {
    choices.iter().map(|(name, choice)| Variant { name: (*name).into(), effect: effect(choice.clone()) }).collect()
}

/// Each of `variants(false)`, and then each of `variants(true)` with `word` added to its name.
fn also(word: &str, variants: impl Fn(bool) -> Vec<Variant>) -> Vec<Variant> {
    let marked = |variant: Variant| Variant { name: format!("{} {word}", variant.name).to_kebab_case(), ..variant };
    let plain =
        |variant: Variant| if variant.name.is_empty() { Variant { name: "plain".into(), ..variant } } else { variant };
    variants(false).into_iter().map(plain).chain(variants(true).into_iter().map(marked)).collect()
}

fn entry(family: Family, millis: i64, name: &str, summary: &str, options: Vec<Variant>) -> Entry {
    Entry { name: name.into(), summary: summary.into(), family, duration: Ticks::from_millis(millis), options }
}

fn wipe(kind: &str, subtype: &str, reverse: bool) -> Effect {
    Effect::Wipe(Wipe::new(kind, subtype, reverse))
}

fn flat() -> Vec<Entry> {
    let entry = |name, summary, options| entry(Family::Flat, 1000, name, summary, options);
    let compass = [SIDES, CORNERS].concat();
    let fades = [
        ("smooth", Effect::Fade),
        ("through-black", Effect::FadeThrough([0; 3])),
        ("through-white", Effect::FadeThrough([255; 3])),
    ];
    let cuts = [("plain", Effect::Cut), ("through-black", Effect::CutThroughBlack)];
    let spokes = [("4", 4), ("1", 1), ("2", 2), ("3", 3), ("8", 8)];
    let checkers = [("across", "across"), ("down", "down")];
    let figure = |kind, subtype, reversed: bool| each(OUT_IN, |inward| wipe(kind, subtype, inward != reversed));
    vec![
        entry("fade", "One slide blends into the next", each(&fades, |effect| effect)),
        entry("cut", "The new slide appears at once", each(&cuts, |effect| effect)),
        entry("flash", "The old slide burns out to white", only(Effect::Flash)),
        entry("push", "The new slide pushes the old one off", each(SIDES, Effect::Push)),
        entry("cover", "The new slide moves over the old one", each(&compass, Effect::Cover)),
        entry("uncover", "The old slide moves off the new one", each(&compass, Effect::Uncover)),
        entry("comb", "Strips are pushed opposite ways", each(&[AXES[1], AXES[0]], Effect::Comb)),
        entry("wipe", "A straight edge crosses the slide", each(SIDES, |side| Effect::Wipe(Wipe::towards(side)))),
        entry("strips", "A stepped edge runs to a corner", each(CORNERS, |way| Effect::Wipe(Wipe::towards(way)))),
        entry(
            "split",
            "Two edges part from the middle",
            also("in", |inward| each(AXIS_NAMES, |axis| wipe("barnDoorWipe", axis, inward))),
        ),
        entry(
            "wheel",
            "Spokes sweep round",
            also("reverse", |reverse| each(&spokes, |spokes| Effect::Wipe(Wipe::wheel(spokes, reverse)))),
        ),
        entry("wedge", "A fan opens from twelve o'clock", only(wipe("fanWipe", "centerTop", false))),
        entry("box", "A rectangle grows or shrinks", figure("irisWipe", "rectangle", false)),
        entry("circle", "A circle grows or shrinks", figure("ellipseWipe", "circle", false)),
        entry("diamond", "A diamond grows or shrinks", figure("irisWipe", "diamond", false)),
        entry("plus", "A cross grows or shrinks", figure("fourBoxWipe", "cornersIn", true)),
        entry("blinds", "Six slats open", each(AXIS_NAMES, |axis| wipe("blindsWipe", axis, false))),
        entry("bars", "Thin bars appear at random", each(AXIS_NAMES, |axis| wipe("randomBarWipe", axis, false))),
        entry("checkers", "A chequerboard fills in", each(&checkers, |way| wipe("checkerBoardWipe", way, false))),
        entry("dissolve", "Cells appear at random", only(wipe("dissolve", "", false))),
        entry("random", "One of the flat transitions, picked by the deck", only(Effect::Random)),
    ]
}

fn cubes(inside: bool, content: bool) -> Vec<Variant> {
    each(SIDES, |direction| Effect::Cube { direction, inside, content })
}

fn impress() -> Vec<Entry> {
    let entry = |name, summary, options| entry(Family::Impress, 2000, name, summary, options);
    let glitters = also("diamonds", |diamonds| {
        each(SIDES_FROM_RIGHT, |direction| Effect::Glitter { direction, hexagons: !diamonds })
    });
    let mut ripples = each(&[("center", None)], Effect::Ripple);
    ripples.extend(each(CORNERS, |corner| Effect::Ripple(Some(corner))));
    vec![
        entry("tiles", "Tiles flip in a wave", only(Effect::Tiles)),
        entry("cube-outside", "The slides are faces of a turning cube", cubes(false, false)),
        entry("cube-inside", "The slides are walls of a turning room", cubes(true, false)),
        entry("circles", "Rings flip, each on its own axis", only(Effect::Circles)),
        entry("helix", "Strips twist round, top first", only(Effect::Helix)),
        entry("fall", "The old slide tips towards the viewer", only(Effect::Fall)),
        entry("turn-around", "A card turns over on a shiny floor", only(Effect::TurnAround)),
        entry("iris", "A shutter closes and opens", only(Effect::Iris)),
        entry("turn-down", "The new slide swings down from a corner", only(Effect::TurnDown)),
        entry("rochade", "The slides trade places on a shiny floor", only(Effect::Rochade)),
        entry("venetian-vertical", "Upright three-sided slats turn", only(Effect::Venetian(Axis::Vertical))),
        entry("venetian-horizontal", "Level three-sided slats turn", only(Effect::Venetian(Axis::Horizontal))),
        entry("static", "Television noise takes over and clears", only(Effect::Static)),
        entry("fine-dissolve", "Grains switch at random", only(Effect::FineDissolve)),
        entry("vortex", "Tiny tiles whirl away and gather", each(SIDES_FROM_RIGHT, Effect::Vortex)),
        entry("ripple", "Waves spread as on water", ripples),
        entry("glitter", "Sequins flip in a wave", glitters),
        entry("honeycomb", "The view flies through walls of hexagons", only(Effect::Honeycomb)),
        entry("newsflash", "The slides spin away and back", only(Effect::Newsflash)),
    ]
}

fn powerpoint() -> Vec<Entry> {
    let slow = |name, summary, options| entry(Family::PowerPoint, 2000, name, summary, options);
    let entry = |name, summary, options| entry(Family::PowerPoint, 1500, name, summary, options);
    let sheet = |name, summary, fate| {
        let mirrors = |upside_down| also("mirrored", |mirrored| only(Effect::Sheet { fate, mirrored, upside_down }));
        slow(name, summary, also("upside-down", mirrors))
    };
    let units = [("object", MorphUnit::Object), ("word", MorphUnit::Word), ("letter", MorphUnit::Letter)];
    let flights = also("bounce", |bounce| each(IN_OUT, |inward| Effect::FlyThrough { inward, bounce }));
    let shreds = also("particles", |particles| each(IN_OUT, |inward| Effect::Shred { particles, inward }));
    let reveals =
        also("through-black", |through_black| each(SIDEWAYS, |direction| Effect::Reveal { direction, through_black }));
    vec![
        slow("morph", "Matching shapes, words or letters move to their new places", each(&units, Effect::Morph)),
        entry("zoom", "One slide grows out of the other", each(OUT_IN, |inward| Effect::Zoom { inward })),
        entry("warp", "The view rushes from one slide to the next", each(OUT_IN, |inward| Effect::Warp { inward })),
        entry("switch", "The slides swing apart and change order", each(SIDEWAYS, Effect::Switch)),
        entry("flip", "A thick card is tossed over", each(SIDEWAYS, Effect::Flip)),
        entry("gallery", "The view walks along a wall of slides", each(SIDEWAYS, Effect::Gallery)),
        entry("doors", "The old slide opens, and the new one comes through", each(AXES, Effect::Doors)),
        slow("shred", "The slides are cut to ribbons or confetti", shreds),
        slow("reveal", "The slides drift behind a soft travelling veil", reveals),
        entry("pan", "The content glides over a still background", each(SIDES, Effect::Pan)),
        entry("ferris", "The content rides a great wheel", each(SIDEWAYS, Effect::Ferris)),
        entry("conveyor", "The content rides a slanting belt", each(SIDEWAYS, Effect::Conveyor)),
        entry("rotate", "The content is on a turning cube", cubes(false, true)),
        entry("orbit", "The content is on the walls of a turning room", cubes(true, true)),
        entry("window", "The content opens like shutters", each(AXES, Effect::Window)),
        entry("fly-through", "The view flies through the content", flights),
        sheet("fall-over", "The old slide topples backwards", Fate::FallOver),
        sheet("drape", "The new slide swings down like a cloth", Fate::Drape),
        sheet("curtains", "The old slide is drawn aside in folds", Fate::Curtains),
        sheet("wind", "The old slide flutters and blows away", Fate::Wind),
        sheet("prestige", "The old slide is whisked off like a conjuror's cloth", Fate::Prestige),
        sheet("fracture", "The old slide shatters", Fate::Fracture),
        sheet("crush", "The old slide is crumpled and dropped", Fate::Crush),
        sheet("peel-off", "The old slide peels from a corner", Fate::PeelOff),
        sheet("page-curl-double", "A page of an open book turns", Fate::PageCurlDouble),
        sheet("page-curl-single", "The whole slide turns as one page", Fate::PageCurlSingle),
        sheet("airplane", "The old slide folds into a dart and flies off", Fate::Airplane),
        sheet("origami", "The old slide folds into a bird and flaps away", Fate::Origami),
    ]
}

fn wipes() -> Vec<Entry> {
    let kinds = PATTERNS.chunk_by(|a, b| a.kind == b.kind).filter(|patterns| patterns[0].kind.ends_with("Wipe"));
    let entries = kinds.map(|patterns| {
        let kind = patterns[0].kind;
        let subtypes = || patterns.iter().flat_map(|pattern| pattern.subtypes);
        let options = also("reverse", |reverse| {
            subtypes()
                .map(|(name, _)| Variant { name: name.to_kebab_case(), effect: wipe(kind, name, reverse) })
                .collect()
        });
        entry(Family::Wipe, 1000, &kind.to_kebab_case(), &format!("SMIL's {kind}"), options)
    });
    entries.collect()
}
