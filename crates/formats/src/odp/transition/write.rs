//! The inverse of reading.

use kinedeck_model::Warning;
use kinedeck_model::transition::{Axis, Direction, Effect, Fate, Transition, Wipe};

use super::{PLACES, THREE_DIMENSIONAL};
use crate::transition::Saved;

/// The attributes of a page's `anim:transitionFilter`. What Impress will show differently goes to `losses`.
pub fn attributes(transition: &Transition, losses: &mut Vec<Warning>) -> Vec<(&'static str, String)> {
    let Saved { effect, name, loss } = Saved::new(&transition.effect, nearest, "Impress");
    // A cut is a fade that takes no time, so nothing is lost.
    let cut = transition.effect == Effect::Cut;
    losses.extend(loss.filter(|_| !cut));
    let seconds = if cut { 0.001 } else { (transition.duration.seconds() * 1000.0).round() / 1000.0 };
    let (kind, subtype, reverse) = names(&effect).unwrap_or(("fade", "crossfade".into(), false));
    let color = match effect {
        Effect::FadeThrough([red, green, blue]) => Some(format!("#{red:02x}{green:02x}{blue:02x}")),
        Effect::CutThroughBlack => Some("#000000".into()),
        _ => None,
    };
    let attributes = [
        ("smil:dur", Some(format!("{seconds}s"))),
        ("smil:type", Some(kind.into())),
        ("smil:subtype", Some(subtype).filter(|subtype| !subtype.is_empty())),
        ("smil:direction", reverse.then(|| "reverse".into())),
        ("smil:fadeColor", color),
        ("kinedeck:exact-transition", name),
    ];
    attributes.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// The type, the subtype, and whether it is reversed. `None` if Impress lacks the effect.
fn names(effect: &Effect) -> Option<(&str, String, bool)> {
    let from = |travel: &Direction| {
        PLACES.iter().find(|(.., place)| *place == travel.opposite()).map(|(name, ..)| format!("from{name}"))
    };
    let plain = |kind, subtype: &str| Some((kind, subtype.to_owned(), false));
    match effect {
        Effect::Fade => plain("fade", "crossfade"),
        Effect::FadeThrough(_) => plain("fade", "fadeOverColor"),
        Effect::CutThroughBlack => plain("barWipe", "fadeOverColor"),
        Effect::Cover(travel) => Some(("slideWipe", from(travel)?, false)),
        Effect::Uncover(travel) => Some(("slideWipe", from(travel)?, true)),
        Effect::Push(travel) => Some(("pushWipe", from(travel)?, false)),
        Effect::Comb(Axis::Horizontal) => plain("pushWipe", "combHorizontal"),
        Effect::Comb(Axis::Vertical) => plain("pushWipe", "combVertical"),
        Effect::Random => plain("random", ""),
        Effect::Newsflash => plain("zoom", "rotateIn"),
        Effect::Wipe(wipe) if stand_in(wipe).is_none() => Some((&wipe.kind, wipe.subtype.clone(), wipe.reverse)),
        _ => plain("miscShapeWipe", THREE_DIMENSIONAL.iter().find(|(_, known)| known == effect)?.0),
    }
}

/// For a wipe that Impress has no geometry for.
fn stand_in(wipe: &Wipe) -> Option<Wipe> {
    Some(match wipe.kind.trim_end_matches("Wipe") {
        "bowTie" | "barnVee" | "saloonDoor" => Wipe::new("barnDoorWipe", "vertical", wipe.reverse),
        "eye" | "roundRect" | "miscShape" => Wipe::new("ellipseWipe", "circle", wipe.reverse),
        "windshield" => Wipe::wheel(2, wipe.reverse),
        "pinWheel" if wipe.subtype.parse::<u32>().is_ok() => Wipe::wheel(8, wipe.reverse),
        _ => return None,
    })
}

pub(super) fn nearest(effect: &Effect) -> Effect {
    let wipe = |kind, subtype, reverse| Effect::Wipe(Wipe::new(kind, subtype, reverse));
    let cube = |inside| Effect::Cube { direction: Direction::Left, inside, content: false };
    match *effect {
        _ if names(effect).is_some() => effect.clone(),
        Effect::Wipe(ref pattern) => stand_in(pattern).map_or(Effect::Fade, Effect::Wipe),
        Effect::Flash => Effect::FadeThrough([255; 3]),
        Effect::Cube { inside, .. } => cube(inside),
        Effect::Vortex(_) | Effect::Shred { .. } => Effect::Vortex(Direction::Right),
        Effect::Ripple(_) => Effect::Ripple(None),
        Effect::Glitter { .. } => Effect::Glitter { direction: Direction::Right, hexagons: true },
        Effect::Zoom { inward } | Effect::Warp { inward } | Effect::FlyThrough { inward, .. } => {
            wipe("irisWipe", "rectangle", !inward)
        }
        Effect::Pan(travel) | Effect::Ferris(travel) | Effect::Gallery(travel) | Effect::Conveyor(travel) => {
            Effect::Push(travel)
        }
        Effect::Switch(_) => Effect::Rochade,
        Effect::Flip(_) => Effect::TurnAround,
        Effect::Doors(Axis::Horizontal) | Effect::Window(Axis::Horizontal) => wipe("barnDoorWipe", "horizontal", false),
        Effect::Doors(_) | Effect::Window(_) => wipe("barnDoorWipe", "vertical", false),
        Effect::Reveal { through_black: true, .. } => Effect::FadeThrough([0; 3]),
        Effect::Sheet { fate, .. } => match fate {
            Fate::FallOver => Effect::Fall,
            Fate::Drape => Effect::Cover(Direction::Down),
            Fate::Curtains => wipe("barnDoorWipe", "vertical", false),
            Fate::Wind | Fate::Airplane | Fate::Origami => Effect::Uncover(Direction::Right),
            Fate::Prestige => Effect::Uncover(Direction::Up),
            Fate::Fracture | Fate::Crush => Effect::Uncover(Direction::Down),
            Fate::PeelOff | Fate::PageCurlDouble | Fate::PageCurlSingle => Effect::Uncover(Direction::Left),
        },
        _ => Effect::Fade,
    }
}
