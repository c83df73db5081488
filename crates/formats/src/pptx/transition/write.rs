//! The inverse of reading: every element that PowerPoint has is read once, and then looked up by its effect.

use std::sync::LazyLock;

use kinedeck_model::Warning;
use kinedeck_model::transition::{Axis, Direction, Effect, Fate, Transition, Wipe};

use crate::transition::Saved;

const SIDES: &str = "dir=l,r,u,d";
const AXES: &str = "dir=horz,vert";
const SPOKES: &str = "spokes=1,2,3,4,8";

/// Elements, and the values of each of their attributes.
const ELEMENTS: &[(&str, &[&str])] = &[
    ("p:circle p:diamond p:dissolve p:newsflash p:plus p:random p:wedge p14:flash p14:honeycomb", &[]),
    ("p:blinds p:checker p:comb p:randomBar p14:doors p14:window", &[AXES]),
    ("p:cover p:pull", &["dir=l,r,u,d,lu,ru,ld,rd"]),
    ("p:push p:wipe p14:pan p14:vortex", &[SIDES]),
    ("p:cut p:fade", &["thruBlk=0,1"]),
    ("p:split", &["orient=horz,vert", "dir=out,in"]),
    ("p:strips", &["dir=lu,ru,ld,rd"]),
    ("p:wheel p14:wheelReverse", &[SPOKES]),
    ("p:zoom p14:warp", &["dir=out,in"]),
    ("p14:ripple", &["dir=center,lu,ru,ld,rd"]),
    ("p14:glitter", &[SIDES, "pattern=diamond,hexagon"]),
    ("p14:prism", &[SIDES, "isContent=0,1", "isInverted=0,1"]),
    ("p14:switch p14:flip p14:ferris p14:gallery p14:conveyor", &["dir=l,r"]),
    ("p14:flythrough", &["dir=in,out", "hasBounce=0,1"]),
    ("p14:shred", &["pattern=strip,rectangle", "dir=in,out"]),
    ("p14:reveal", &["dir=l,r", "thruBlk=0,1"]),
    (
        "p15:prstTrans",
        &[
            "prst=fallOver,drape,curtains,wind,prestige,fracture,crush,peelOff,pageCurlDouble,pageCurlSingle,airplane,origami",
            "invX=0,1",
            "invY=0,1",
        ],
    ),
    ("p159:morph", &["option=byObject,byWord,byChar"]),
];

/// Each effect, with the name and attributes of its element.
static TAGS: LazyLock<Vec<(Effect, String)>> = LazyLock::new(|| {
    let tags = ELEMENTS.iter().flat_map(|(names, attributes)| {
        let names: Vec<String> = names.split(' ').map(String::from).collect();
        attributes.iter().filter_map(|attribute| attribute.split_once('=')).fold(names, |tags, (name, values)| {
            // Flags are off by default.
            let with =
                |tag: &String, value| if value == "0" { tag.clone() } else { format!("{tag} {name}=\"{value}\"") };
            tags.iter().flat_map(|tag| values.split(',').map(|value| with(tag, value))).collect()
        })
    });
    let read = |tag: String| {
        let markup = format!("<{}/>", tag.split_once(':')?.1);
        Some((super::effect(roxmltree::Document::parse(&markup).ok()?.root_element())?, tag))
    };
    tags.filter_map(read).collect()
});

fn tag(effect: &Effect) -> Option<String> {
    if let Effect::Wipe(Wipe { kind, subtype, reverse }) = effect
        && let ("pinWheelWipe", Ok(spokes)) = (kind.as_str(), subtype.parse::<u32>())
    {
        return Some(format!("{} spokes=\"{spokes}\"", if *reverse { "p14:wheelReverse" } else { "p:wheel" }));
    }
    TAGS.iter().find(|(known, _)| known == effect).map(|(_, tag)| tag.clone())
}

/// One `p:transition`, or one `mc:AlternateContent` that holds two; and what PowerPoint will show differently.
pub fn write(transition: &Transition) -> (String, Option<Warning>) {
    let Saved { effect, name, loss } = Saved::new(&transition.effect, nearest, "PowerPoint");
    let tag = tag(&effect).unwrap_or_else(|| "p:fade".into());
    let millis = (transition.duration.seconds() * 1000.0).round() as u32;
    let (speed, usual_millis) = match millis {
        0..=500 => ("fast", 500),
        501..1000 => ("med", 750),
        _ => ("slow", 1000),
    };
    let extension = name.map_or_else(String::new, |name| {
        format!(r#"<p:extLst><p:ext uri="urn:kinedeck:transition"><kinedeck:exact name="{name}"/></p:ext></p:extLst>"#)
    });
    let element =
        |duration: &str, inside: &str| format!(r#"<p:transition spd="{speed}"{duration}>{inside}</p:transition>"#);
    let inside = format!("<{tag}/>{extension}");
    let (requires, fallback) = match tag.split(':').next() {
        Some("p") if millis == usual_millis => return (element("", &inside), loss),
        Some("p") | None => ("p14", inside.as_str()),
        Some(prefix) => (prefix, "<p:fade/>"),
    };
    let (choice, fallback) = (element(&format!(r#" p14:dur="{millis}""#), &inside), element("", fallback));
    let branches =
        format!(r#"<mc:Choice Requires="{requires}">{choice}</mc:Choice><mc:Fallback>{fallback}</mc:Fallback>"#);
    (format!("<mc:AlternateContent>{branches}</mc:AlternateContent>"), loss)
}

pub(super) fn nearest(effect: &Effect) -> Effect {
    let wipe = |kind, subtype| Effect::Wipe(Wipe::new(kind, subtype, false));
    match effect {
        _ if tag(effect).is_some() => effect.clone(),
        Effect::FadeThrough(color) if color.iter().all(|channel| *channel > 127) => Effect::Flash,
        Effect::FadeThrough(_) => Effect::FadeThrough([0; 3]),
        Effect::Push(direction) => Effect::Cover(*direction),
        Effect::Wipe(pattern) => nearest_wipe(pattern),
        Effect::Tiles => wipe("checkerBoardWipe", "across"),
        Effect::Circles | Effect::Iris => wipe("ellipseWipe", "circle"),
        Effect::Helix | Effect::TurnAround => Effect::Flip(Direction::Left),
        Effect::Fall => Effect::Sheet { fate: Fate::FallOver, mirrored: false, upside_down: false },
        Effect::TurnDown => Effect::Cover(Direction::Down),
        Effect::Rochade => Effect::Switch(Direction::Right),
        Effect::Venetian(Axis::Vertical) => wipe("blindsWipe", "vertical"),
        Effect::Venetian(Axis::Horizontal) => wipe("blindsWipe", "horizontal"),
        Effect::Static | Effect::FineDissolve => wipe("dissolve", ""),
        _ => Effect::Fade,
    }
}

fn nearest_wipe(Wipe { kind, subtype, reverse }: &Wipe) -> Effect {
    let wipe = |kind, subtype, reverse| Effect::Wipe(Wipe::new(kind, subtype, reverse));
    let mentions = |words: [&str; 2]| words.iter().any(|word| subtype.to_lowercase().contains(word));
    let axis = if mentions(["vertical", "diagonal"]) { "vertical" } else { "horizontal" };
    let travel =
        |direction: Direction| Effect::Wipe(Wipe::towards(if *reverse { direction.opposite() } else { direction }));
    match kind.trim_end_matches("Wipe") {
        "blinds" | "randomBar" => wipe(kind, axis, false),
        "checkerBoard" => wipe(kind, if subtype == "down" { "down" } else { "across" }, false),
        "dissolve" => wipe(kind, "", false),
        "barnDoor" | "barnVee" | "barnZigZag" | "bowTie" | "saloonDoor" => wipe("barnDoorWipe", axis, *reverse),
        "pinWheel" if subtype.starts_with("two") => Effect::Wipe(Wipe::wheel(2, *reverse)),
        "pinWheel" | "clock" | "singleSweep" | "spiral" => Effect::Wipe(Wipe::wheel(1, *reverse)),
        "doubleSweep" | "windshield" | "boxSnakes" => Effect::Wipe(Wipe::wheel(2, *reverse)),
        "fan" | "doubleFan" => wipe("fanWipe", "centerTop", false),
        "iris" if subtype != "diamond" => Effect::Zoom { inward: *reverse },
        "iris" | "miscDiagonal" | "triangle" | "arrowHead" | "star" => wipe("irisWipe", "diamond", false),
        "fourBox" => wipe("fourBoxWipe", "cornersIn", true),
        "box" | "diagonal" | "waterfall" if mentions(["right", "bottomleft"]) => travel(Direction::DownLeft),
        "box" | "diagonal" | "waterfall" => travel(Direction::DownRight),
        "bar" | "zigZag" | "vee" if !mentions(["toptobottom", "down"]) => travel(Direction::Right),
        "bar" | "zigZag" | "vee" | "snake" | "parallelSnakes" => travel(Direction::Down),
        _ => wipe("ellipseWipe", "circle", false),
    }
}
