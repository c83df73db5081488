//! A page's SMIL transition, and the older `presentation:transition-style`.

mod write;

use kinedeck_model::transition::{Axis, Direction, Effect, Transition, Wipe};
use kinedeck_model::{Ticks, Warning};

pub use self::write::attributes;
use super::values::{duration, rgb};
use crate::transition::restored;
use crate::xml::{Element, Walk};

/// A `draw:page`'s transition, from its timing root or else from its style's `style:drawing-page-properties`.
pub fn read(page: Element, properties: Option<Element>, warnings: &mut Vec<Warning>) -> Option<Transition> {
    let groups = page.child("par").all("par");
    let filter = groups.filter_map(|group| group.child("transitionFilter")).find(|filter| {
        // Effects on shapes lie deeper in the tree, and have targets.
        filter.text_of("type").is_some() && filter.text_of("targetElement").is_none()
    });
    let source = filter.or(properties)?;
    let (name, effect) = match source.text_of("type") {
        Some(kind) => (kind, effect(kind, source)),
        None => {
            let style = source.text_of("transition-style").filter(|style| *style != "none")?;
            (style, older_effect(style))
        }
    };
    if effect.is_none() {
        warnings.push(Warning::dropped("unknown-transition", format!("transition {name:?} is unknown")));
    }
    let by_speed = match properties.text_of("transition-speed") {
        Some("slow") => 3.0,
        Some("fast") => 1.0,
        _ => 2.0,
    };
    let own = filter.text_of("dur").and_then(duration).filter(|time| *time >= Ticks::ZERO);
    let duration = own.unwrap_or(Ticks::from_seconds(by_speed));
    let name = source.text_of("exact-transition").or(properties.text_of("exact-transition"));
    Some(Transition { effect: restored(effect?, name, write::nearest), duration })
}

fn effect(kind: &str, element: Element) -> Option<Effect> {
    let subtype = element.text_of("subtype").unwrap_or_default();
    let reverse = element.text_of("direction") == Some("reverse");
    let travel = subtype.strip_prefix("from").and_then(place).map_or(Direction::Right, Direction::opposite);
    let color = element.text_of("fadeColor").and_then(rgb).unwrap_or_default();
    Some(match (kind, subtype) {
        ("fade", "fadeOverColor" | "fadeToColor" | "fadeFromColor") => Effect::FadeThrough(color),
        ("fade", _) => Effect::Fade,
        ("barWipe", "fadeOverColor") => Effect::CutThroughBlack,
        ("slideWipe", _) if reverse => Effect::Uncover(travel),
        ("slideWipe", _) => Effect::Cover(travel),
        ("pushWipe", "combHorizontal") => Effect::Comb(Axis::Horizontal),
        ("pushWipe", "combVertical") => Effect::Comb(Axis::Vertical),
        ("pushWipe", _) => Effect::Push(if reverse { travel.opposite() } else { travel }),
        ("random", _) => Effect::Random,
        ("zoom", _) => Effect::Newsflash,
        ("miscShapeWipe", _) if let Some((_, effect)) = THREE_DIMENSIONAL.iter().find(|(name, _)| *name == subtype) => {
            effect.clone()
        }
        _ if Wipe::KINDS.split(' ').any(|known| known == kind) => Effect::Wipe(Wipe::new(kind, subtype, reverse)),
        _ => return None,
    })
}

/// Impress stores these under subtype names that it borrows from other wipes.
const THREE_DIMENSIONAL: &[(&str, Effect)] = &[
    ("across", Effect::Tiles),
    ("cornersOut", Effect::Cube { direction: Direction::Left, inside: false, content: false }),
    ("cornersIn", Effect::Cube { direction: Direction::Left, inside: true, content: false }),
    ("circle", Effect::Circles),
    ("fanOutHorizontal", Effect::Helix),
    ("leftToRight", Effect::Fall),
    ("topToBottom", Effect::TurnAround),
    ("topLeft", Effect::Iris),
    ("topRight", Effect::TurnDown),
    ("bottomRight", Effect::Rochade),
    ("bottomLeft", Effect::Venetian(Axis::Vertical)),
    ("topCenter", Effect::Venetian(Axis::Horizontal)),
    ("rightCenter", Effect::Static),
    ("bottomCenter", Effect::FineDissolve),
    ("vertical", Effect::Vortex(Direction::Right)),
    ("horizontal", Effect::Ripple(None)),
    ("diamond", Effect::Glitter { direction: Direction::Right, hexagons: true }),
    ("heart", Effect::Honeycomb),
];

/// The sides and corners by their SMIL and their older names, and the way to each from the centre.
const PLACES: &[(&str, &str, Direction)] = &[
    ("Left", "left", Direction::Left),
    ("Right", "right", Direction::Right),
    ("Top", "top", Direction::Up),
    ("Bottom", "bottom", Direction::Down),
    ("TopLeft", "upperleft", Direction::UpLeft),
    ("TopRight", "upperright", Direction::UpRight),
    ("BottomLeft", "lowerleft", Direction::DownLeft),
    ("BottomRight", "lowerright", Direction::DownRight),
];

fn place(name: &str) -> Option<Direction> {
    PLACES.iter().find(|(smil, older, _)| name == *smil || name == *older).map(|(.., direction)| *direction)
}

/// ODF 1.0's names, which libraries that write decks still use.
fn older_effect(style: &str) -> Option<Effect> {
    let wipe = |kind, subtype, reverse| Effect::Wipe(Wipe::new(kind, subtype, reverse));
    let words: Vec<&str> = style.split('-').collect();
    Some(match words[..] {
        ["fade", way, "center"] => wipe("irisWipe", "rectangle", way == "to"),
        ["fade", "from", side] => Effect::Wipe(Wipe::towards(place(side)?.opposite())),
        ["move" | "stretch", "from", side] => Effect::Cover(place(side)?.opposite()),
        ["roll", "from", side] => Effect::Push(place(side)?.opposite()),
        ["uncover", "to", side] => Effect::Uncover(place(side)?),
        ["wavyline", "from", side @ ("left" | "right")] => wipe("snakeWipe", "topLeftVertical", side == "right"),
        ["wavyline", "from", side] => wipe("snakeWipe", "topLeftHorizontal", side == "bottom"),
        [way @ ("spiralin" | "spiralout"), side] => {
            let subtype = if side == "left" { "topLeftClockwise" } else { "topRightCounterClockwise" };
            wipe("spiralWipe", subtype, way == "spiralout")
        }
        [axis, "stripes"] => wipe("blindsWipe", axis, false),
        [axis, "lines"] => wipe("randomBarWipe", axis, false),
        [axis, "checkerboard"] => wipe("checkerBoardWipe", if axis == "vertical" { "down" } else { "across" }, false),
        [way @ ("open" | "close"), axis] => wipe("barnDoorWipe", axis, way == "close"),
        [way @ ("open" | "close")] => wipe("irisWipe", "rectangle", way == "close"),
        ["interlocking", "vertical", _] => Effect::Comb(Axis::Vertical),
        ["interlocking", ..] => Effect::Comb(Axis::Horizontal),
        [way @ ("clockwise" | "counterclockwise")] => wipe("clockWipe", "clockwiseTwelve", way != "clockwise"),
        ["dissolve"] => wipe("dissolve", "", false),
        ["melt"] => wipe("waterfallWipe", "verticalLeft", false),
        ["fly", "away"] => Effect::Zoom { inward: true },
        ["random"] => Effect::Random,
        _ => return None,
    })
}
