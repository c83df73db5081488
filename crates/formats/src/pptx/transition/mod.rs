//! `p:transition`, with the effects that PowerPoint 2010, 2013 and 2016 added.

mod write;

use kinedeck_model::transition::{Axis, Direction, Effect, Fate, MorphUnit, Transition, Wipe};
use kinedeck_model::{Ticks, Warning};

pub use self::write::write;
use crate::transition::restored;
use crate::xml::{Element, Walk};

/// The effect of a slide's `p:transition`, which may sit in `mc:AlternateContent`.
pub fn read(slide: Element, warnings: &mut Vec<Warning>) -> Option<Transition> {
    let branches = slide.all("AlternateContent").flat_map(Walk::elements);
    let mut unknown = None;
    let known = branches.chain([slide]).filter_map(|parent| parent.child("transition")).find_map(|transition| {
        let element = transition.elements().find(|child| !matches!(child.name(), "sndAc" | "extLst"))?;
        let effect = effect(element);
        if effect.is_none() {
            unknown.get_or_insert(element.text_of("prst").unwrap_or(element.name()));
        }
        let name = transition.child("extLst").elements().find_map(|extension| extension.child("exact")).text_of("name");
        Some(Transition { effect: restored(effect?, name, write::nearest), duration: duration(transition) })
    });
    if let Some(name) = unknown {
        warnings.push(match known {
            Some(_) => Warning::approximated("unknown-transition", format!("transition {name:?} plays its fallback")),
            None => Warning::dropped("unknown-transition", format!("transition {name:?} is unknown")),
        });
    }
    known
}

fn duration(transition: Element) -> Ticks {
    let by_speed = match transition.text_of("spd") {
        Some("slow") => 1000,
        Some("med") => 750,
        _ => 500,
    };
    Ticks::from_millis(transition.value::<u32>("dur").unwrap_or(by_speed).into())
}

fn effect(element: Element) -> Option<Effect> {
    let dir = element.text_of("dir").unwrap_or_default();
    let flag = |name| element.flag(name).unwrap_or(false);
    let side = side_of(dir).unwrap_or(Direction::Left);
    let sideways = if dir == "r" { Direction::Right } else { Direction::Left };
    let corner = corner_of(dir);
    let axis = if dir == "vert" { Axis::Vertical } else { Axis::Horizontal };
    let axis_name = |value: &str| if value == "vert" { "vertical" } else { "horizontal" };
    let wipe = |kind, subtype, reverse| Effect::Wipe(Wipe::new(kind, subtype, reverse));
    let wheel = |reverse| Effect::Wipe(Wipe::wheel(element.value("spokes").unwrap_or(4), reverse));
    let pattern = element.text_of("pattern");
    Some(match element.name() {
        "blinds" => wipe("blindsWipe", axis_name(dir), false),
        "checker" => wipe("checkerBoardWipe", if dir == "vert" { "down" } else { "across" }, false),
        "circle" => wipe("ellipseWipe", "circle", false),
        "comb" => Effect::Comb(axis),
        "cover" => Effect::Cover(corner.unwrap_or(side)),
        "cut" if flag("thruBlk") => Effect::CutThroughBlack,
        "cut" => Effect::Cut,
        "diamond" => wipe("irisWipe", "diamond", false),
        "dissolve" => wipe("dissolve", "", false),
        "fade" if flag("thruBlk") => Effect::FadeThrough([0; 3]),
        "fade" => Effect::Fade,
        "newsflash" => Effect::Newsflash,
        "plus" => wipe("fourBoxWipe", "cornersIn", true),
        "pull" => Effect::Uncover(corner.unwrap_or(side)),
        "push" => Effect::Push(side),
        "random" => Effect::Random,
        "randomBar" => wipe("randomBarWipe", axis_name(dir), false),
        "split" => wipe("barnDoorWipe", axis_name(element.text_of("orient").unwrap_or_default()), dir == "in"),
        "strips" => Effect::Wipe(Wipe::towards(corner.unwrap_or(Direction::UpLeft))),
        "wedge" => wipe("fanWipe", "centerTop", false),
        "wheel" => wheel(false),
        "wipe" => Effect::Wipe(Wipe::towards(side)),
        "zoom" => Effect::Zoom { inward: dir == "in" },

        "conveyor" => Effect::Conveyor(sideways),
        "doors" => Effect::Doors(axis),
        "ferris" => Effect::Ferris(sideways),
        "flash" => Effect::Flash,
        "flip" => Effect::Flip(sideways),
        "flythrough" => Effect::FlyThrough { inward: dir != "out", bounce: flag("hasBounce") },
        "gallery" => Effect::Gallery(sideways),
        // Here alone, `dir` names the side that the effect starts from.
        "glitter" => Effect::Glitter { direction: side.opposite(), hexagons: pattern == Some("hexagon") },
        "honeycomb" => Effect::Honeycomb,
        "pan" => Effect::Pan(side),
        "prism" => Effect::Cube { direction: side, inside: flag("isInverted"), content: flag("isContent") },
        "reveal" => Effect::Reveal { direction: sideways, through_black: flag("thruBlk") },
        "ripple" => Effect::Ripple(corner),
        "shred" => Effect::Shred { particles: pattern == Some("rectangle"), inward: dir != "out" },
        "switch" => Effect::Switch(sideways),
        "vortex" => Effect::Vortex(side),
        "warp" => Effect::Warp { inward: dir == "in" },
        "wheelReverse" => wheel(true),
        "window" => Effect::Window(axis),

        "prstTrans" => {
            Effect::Sheet { fate: fate(element.text_of("prst")?)?, mirrored: flag("invX"), upside_down: flag("invY") }
        }
        "morph" => Effect::Morph(match element.text_of("option") {
            Some("byWord") => MorphUnit::Word,
            Some("byChar") => MorphUnit::Letter,
            _ => MorphUnit::Object,
        }),
        _ => return None,
    })
}

fn side_of(dir: &str) -> Option<Direction> {
    match dir {
        "l" => Some(Direction::Left),
        "r" => Some(Direction::Right),
        "u" => Some(Direction::Up),
        "d" => Some(Direction::Down),
        _ => None,
    }
}

fn corner_of(dir: &str) -> Option<Direction> {
    match dir {
        "lu" => Some(Direction::UpLeft),
        "ru" => Some(Direction::UpRight),
        "ld" => Some(Direction::DownLeft),
        "rd" => Some(Direction::DownRight),
        _ => None,
    }
}

fn fate(preset: &str) -> Option<Fate> {
    Some(match preset {
        "fallOver" => Fate::FallOver,
        "drape" => Fate::Drape,
        "curtains" => Fate::Curtains,
        "wind" => Fate::Wind,
        "prestige" => Fate::Prestige,
        "fracture" => Fate::Fracture,
        "crush" => Fate::Crush,
        "peelOff" => Fate::PeelOff,
        "pageCurlDouble" => Fate::PageCurlDouble,
        "pageCurlSingle" => Fate::PageCurlSingle,
        "airplane" => Fate::Airplane,
        "origami" => Fate::Origami,
        _ => return None,
    })
}
