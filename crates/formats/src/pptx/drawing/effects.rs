//! Shadows, glows, soft edges and reflections.

use kinedeck_model::{Effects, Emu, Reflection, Shadow};

use super::color;
use crate::pptx::units::{self, Measure};
use crate::xml::{Element, Walk};

/// Of the `a:effectLst` in `parent`. An empty list turns inherited effects off.
pub fn read(parent: Option<Element>) -> Option<Effects> {
    let list = parent.child("effectLst").or_else(|| parent.child("effectDag"))?;
    let radius = |name| list.child(name).length("rad").filter(|radius| radius.0 > 0);
    Some(Effects {
        shadow: list.child("outerShdw").or_else(|| list.child("prstShdw")).and_then(shadow),
        inner_shadow: list.child("innerShdw").and_then(shadow),
        glow: radius("glow").zip(color::read(list.child("glow"))),
        soft_edge: radius("softEdge"),
        reflection: list.child("reflection").map(reflection),
    })
}

fn shadow(element: Element) -> Option<Shadow> {
    let distance = element.length("dist").unwrap_or_default().0 as f64;
    let (sine, cosine) = libm::sincos(element.degrees("dir").unwrap_or(0.0).to_radians());
    Some(Shadow {
        color: color::read(Some(element))?,
        offset: (units::emu(distance * cosine), units::emu(distance * sine)),
        blur: element.length("blurRad").unwrap_or_default().max(Emu(0)),
        scale: ["sx", "sy"].map(|axis| element.fraction(axis).unwrap_or(1.0)).into(),
        skew: ["kx", "ky"]
            .map(|axis| libm::tan(element.degrees(axis).unwrap_or(0.0).clamp(-89.0, 89.0).to_radians()))
            .into(),
        anchor: element.alignment().unwrap_or((0.5, 1.0)),
    })
}

fn reflection(element: Element) -> Reflection {
    let share = |attribute, default: f64| element.fraction(attribute).unwrap_or(default).clamp(0.0, 1.0);
    Reflection {
        gap: element.length("dist").unwrap_or_default(),
        start_opacity: share("stA", 1.0),
        end_opacity: share("endA", 0.0),
        length: share("endPos", 1.0),
    }
}
