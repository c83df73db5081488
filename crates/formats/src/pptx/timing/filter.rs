//! The filters of `p:animEffect`, by their SMIL names.

use kinedeck_model::Warning;
use kinedeck_model::timing::{Behavior, Filter};
use kinedeck_model::transition::Wipe;

use crate::pptx::part::Part;
use crate::xml::{Element, Walk};

/// A filter, the one that plays it in reverse, and their SMIL type and subtype.
pub const WIPES: [(&str, &str, &str, &str); 23] = [
    ("wipe(left)", "wipe(right)", "barWipe", "leftToRight"),
    ("wipe(up)", "wipe(down)", "barWipe", "topToBottom"),
    ("barn(outVertical)", "barn(inVertical)", "barnDoorWipe", "vertical"),
    ("barn(outHorizontal)", "barn(inHorizontal)", "barnDoorWipe", "horizontal"),
    ("box(out)", "box(in)", "irisWipe", "rectangle"),
    ("diamond(out)", "diamond(in)", "irisWipe", "diamond"),
    ("circle(out)", "circle(in)", "ellipseWipe", "horizontal"),
    ("plus(in)", "plus(out)", "fourBoxWipe", "cornersIn"),
    ("strips(downRight)", "strips(upLeft)", "waterfallWipe", "horizontalLeft"),
    ("strips(downLeft)", "strips(upRight)", "waterfallWipe", "horizontalRight"),
    ("blinds(horizontal)", "", "blindsWipe", "horizontal"),
    ("blinds(vertical)", "", "blindsWipe", "vertical"),
    ("randombar(horizontal)", "", "randomBarWipe", "horizontal"),
    ("randombar(vertical)", "", "randomBarWipe", "vertical"),
    ("checkerboard(across)", "", "checkerBoardWipe", "across"),
    ("checkerboard(down)", "", "checkerBoardWipe", "down"),
    ("wheel(1)", "", "pinWheelWipe", "oneBlade"),
    ("wheel(2)", "", "pinWheelWipe", "twoBladeVertical"),
    ("wheel(3)", "", "pinWheelWipe", "threeBlade"),
    ("wheel(4)", "", "pinWheelWipe", "fourBlade"),
    ("wheel(8)", "", "pinWheelWipe", "eightBlade"),
    ("wedge", "", "fanWipe", "centerTop"),
    ("dissolve", "", "dissolve", "default"),
];

/// `None` for a filter that changes nothing by itself: `image` only repeats the opacity that a `p:set` beside it gives.
pub fn read(part: &Part, element: Element) -> Option<Behavior> {
    // Of a list, the first is the one that is meant.
    let name = element.text_of("filter")?.split(';').next()?.trim();
    if name.is_empty() || name == "image" || element.text_of("transition") == Some("none") {
        return None;
    }
    let filter = named(name).unwrap_or_else(|| {
        part.warn(Warning::approximated("unknown-filter", format!("the effect {name:?} is played as a fade")));
        Filter::Fade
    });
    Some(Behavior::Filter { filter, reveals: element.text_of("transition") != Some("out") })
}

/// Ink is drawn, or undrawn, from the left. `element` is the `p:anim` of its progress.
pub fn replay(element: Element) -> Behavior {
    let end = element.child("tavLst").elements().last().child("val").child("fltVal").number("val");
    let reveals = end != Some(0.0);
    Behavior::Filter {
        filter: named(if reveals { "wipe(left)" } else { "wipe(right)" }).unwrap_or(Filter::Fade),
        reveals,
    }
}

fn named(name: &str) -> Option<Filter> {
    Some(match name {
        "fade" => Filter::Fade,
        "slide(fromTop)" => Filter::Slide(0.0, -1.0),
        "slide(fromBottom)" | "slide" => Filter::Slide(0.0, 1.0),
        "slide(fromLeft)" => Filter::Slide(-1.0, 0.0),
        "slide(fromRight)" => Filter::Slide(1.0, 0.0),
        _ => Filter::Wipe(WIPES.iter().find_map(|&(forward, backward, kind, subtype)| {
            let reverse = name.eq_ignore_ascii_case(backward);
            let is_bare = forward.split('(').next() == Some(name);
            let matches = reverse || is_bare || name.eq_ignore_ascii_case(forward);
            matches.then(|| Wipe { kind: kind.into(), subtype: subtype.into(), reverse })
        })?),
    })
}
