//! Custom shapes that are given depth.

use kinedeck_model::{Emu, Relief, Solid, View};

use super::values::{Properties, Values, length, numbers, words};
use crate::xml::{Element, Walk};

const USUAL_DEPTH: Emu = Emu(457_200);
const FIELD_OF_VIEW: f64 = 45.0;

/// Of a `draw:enhanced-geometry`.
pub fn read(geometry: Element, graphic: &Properties) -> Solid {
    let pair = |attribute, usual| numbers(geometry.text_of(attribute).unwrap_or_default()).try_into().unwrap_or(usual);
    let [tilt, swing]: [f64; 2] = pair("extrusion-rotation-angle", [0.0, 0.0]);
    let [amount, angle] = pair("extrusion-skew", [50.0, -135.0]);
    let is_parallel = geometry.text_of("projection") != Some("perspective");
    let (down, across) = libm::sincos(angle.to_radians());
    let slant = if is_parallel { (amount / 100.0).clamp(-1.0, 1.0) } else { 0.0 };
    let view = View {
        longitude: swing,
        latitude: -tilt,
        field_of_view: if is_parallel { 0.0 } else { FIELD_OF_VIEW },
        slant: (-slant * across, slant * down),
        ..View::default()
    };
    let depth = geometry.text_of("extrusion-depth").and_then(|text| length(words(text).next()?));
    let own_color = graphic.color("secondary-fill-color").filter(|_| geometry.flag("extrusion-color") == Some(true));
    let depth_color = own_color.or(graphic.color("fill-color"));
    Solid {
        view: Some(view),
        relief: Some(Relief { depth: depth.unwrap_or(USUAL_DEPTH), depth_color, ..Relief::default() }),
    }
}
