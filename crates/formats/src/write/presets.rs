//! The names that Impress and the numbers that PowerPoint give the same effects.

use kinedeck_model::timing::{Preset, PresetClass};

/// By PowerPoint's number, from 1. A dash is a number that is not used.
const ENTRANCES: &str = "appear fly-in venetian-blinds box checkerboard circle fly-in-slow diamond dissolve-in fade-in \
    flash-once peek-in plus random-bars spiral-in split stretchy diagonal-squares swivel wedge wheel wipe zoom random \
    boomerang bounce colored-lettering movie-credits ease-in float turn-and-grow - - breaks pinwheel - rise-up \
    falling-in thread unfold whip ascend center-revolve - fade-in-and-swivel - descend sling spin-in compress magnify \
    curve-up fade-in-and-zoom glide expand flip - fold";
const EXITS: &str = "disappear fly-out venetian-blinds box checkerboard circle crawl-out diamond dissolve fade-out \
    flash-once peek-out plus random-bars spiral-out split collapse diagonal-squares swivel wedge wheel wipe zoom random \
    boomerang bounce colored-lettering movie-credits ease-out float turn-and-grow - - breaks pinwheel - sink-down \
    swish thread unfold whip descend center-revolve - fade-out-and-swivel - ascend sling spin-out stretchy magnify \
    curve-down fade-out-and-zoom glide contract flip - fold";
const EMPHASES: &str = "fill-color font font-color font-size font-style grow-and-shrink line-color spin transparency \
    bold-flash - - - blast bold-reveal color-over-by-word - reveal-underline color-blend color-over-by-letter \
    complementary-color complementary-color-2 contrasting-color darken desaturate flash-bulb flicker grow-with-color - \
    lighten style-emphasis teeter vertical-highlight wave blink shimmer";
const PATHS: &str = "circle right-triangle diamond hexagon 5-point-star crescent-moon square trapezoid heart octagon \
    6-point-star oval equal-triangle parallelogram pentagon 4-point-star 8-point-star teardrop pointy-star \
    curved-square curved-x vertical-figure-8 curvy-star loop-de-loop buzz-saw horizontal-figure-8 peanut figure-8-four \
    neutron swoosh bean clover inverted-triangle inverted-square left turn-down-right arc-down zigzag s-curve-2 \
    sine-wave bounce-left down turn-up arc-up heartbeat spiral-right wave curvy-left diagonal-down-right turn-down \
    arc-left funnel spring bounce-right spiral-left diagonal-up-right turn-up-right arc-right s-curve-1 decaying-wave \
    curvy-right stairs-down right up";
const MEDIA: &str = "start toggle-pause stop";

/// PowerPoint's subtypes, and Impress's for effects whose names contain the first word. The first match wins.
const SUBTYPES: &[(&str, u32, &str)] = &[
    ("wheel", 1, "1"),
    ("wheel", 2, "2"),
    ("wheel", 3, "3"),
    ("wheel", 4, "4"),
    ("wheel", 8, "8"),
    ("checkerboard", 5, "downward"),
    ("checkerboard", 10, "across"),
    ("stretchy", 10, "across"),
    ("collapse", 10, "across"),
    ("diagonal-squares", 3, "right-to-top"),
    ("diagonal-squares", 6, "right-to-bottom"),
    ("diagonal-squares", 9, "left-to-top"),
    ("diagonal-squares", 12, "left-to-bottom"),
    ("", 1, "from-top"),
    ("", 2, "from-right"),
    ("", 3, "from-top-right"),
    ("", 4, "from-bottom"),
    ("", 5, "vertical"),
    ("", 6, "from-bottom-right"),
    ("", 8, "from-left"),
    ("", 9, "from-top-left"),
    ("", 10, "horizontal"),
    ("", 12, "from-bottom-left"),
    ("", 16, "in"),
    ("", 21, "vertical-in"),
    ("", 26, "horizontal-in"),
    ("", 32, "out"),
    ("", 36, "out-from-screen-center"),
    ("", 37, "vertical-out"),
    ("", 42, "horizontal-out"),
    ("", 272, "in-slightly"),
    ("", 288, "out-slightly"),
    ("", 528, "in-from-screen-center"),
];

fn catalogue(class: PresetClass) -> (&'static str, &'static str) {
    match class {
        PresetClass::Entrance => ("ooo-entrance-", ENTRANCES),
        PresetClass::Exit => ("ooo-exit-", EXITS),
        PresetClass::Emphasis => ("ooo-emphasis-", EMPHASES),
        PresetClass::Path => ("ooo-motionpath-", PATHS),
        PresetClass::Media => ("ooo-media-", MEDIA),
        PresetClass::Other => ("", ""),
    }
}

/// A number that Impress has no name for gives an empty id.
pub fn as_impress(preset: &Preset) -> Preset {
    let Ok(number) = preset.id.parse::<usize>() else { return preset.clone() };
    let (prefix, names) = catalogue(preset.class);
    let name = number.checked_sub(1).and_then(|index| names.split_whitespace().nth(index)).filter(|name| *name != "-");
    let name = name.or((preset.class == PresetClass::Path).then_some("polygon"));
    let subtype = SUBTYPES.iter().find(|(effect, number, _)| {
        matches!(preset.class, PresetClass::Entrance | PresetClass::Exit)
            && name.is_some_and(|name| name.contains(effect))
            && preset.subtype.parse() == Ok(*number)
    });
    Preset {
        class: preset.class,
        id: name.map(|name| format!("{prefix}{name}")).unwrap_or_default(),
        subtype: subtype.map(|(.., subtype)| (*subtype).into()).unwrap_or_default(),
    }
}

/// A name that PowerPoint has no number for gives 0, which it calls a custom effect.
pub fn as_powerpoint(preset: &Preset) -> Preset {
    if preset.id.parse::<u32>().is_ok() {
        return preset.clone();
    }
    let (prefix, names) = catalogue(preset.class);
    let index = names.split_whitespace().position(|name| preset.id.strip_prefix(prefix) == Some(name));
    let subtype = SUBTYPES.iter().find(|(.., subtype)| *subtype == preset.subtype);
    Preset {
        class: preset.class,
        id: index.map_or(0, |index| index + 1).to_string(),
        subtype: subtype.map_or(0, |(_, number, _)| *number).to_string(),
    }
}
