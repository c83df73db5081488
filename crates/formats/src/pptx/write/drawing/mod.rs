//! DrawingML's properties: each file makes the XML for one kind of value. What a sparse style leaves out is left out.

mod color;
mod effects;
mod fill;
mod geometry;
mod line;
mod paragraph;
mod picture;
mod run;
mod solid;
mod text_box;

use kinedeck_model::Emu;

use crate::pptx::units::ANGLE_UNITS_PER_DEGREE;
use crate::write::Xml;

/// The schema's bound on coordinates.
const LARGEST_COORDINATE: i64 = 27_273_042_316_900;

/// XML that borrows nothing.
pub type New = Xml<'static>;

pub fn coordinate(length: Emu) -> i64 {
    length.0.clamp(-LARGEST_COORDINATE, LARGEST_COORDINATE)
}

pub fn extent(length: Emu) -> i64 {
    coordinate(length).max(0)
}

/// For an attribute of 32 bits.
fn short(length: Emu) -> i64 {
    length.0.clamp(i32::MIN.into(), i32::MAX.into())
}

pub fn angle(degrees: f64) -> i32 {
    (degrees * ANGLE_UNITS_PER_DEGREE).round() as i32
}

/// From 0 up to a full turn.
fn direction(degrees: f64) -> i32 {
    angle(degrees % 360.0).rem_euclid(angle(360.0))
}

fn hundredths_of_a_point(length: Emu) -> i32 {
    (length.points() * 100.0).round() as i32
}

/// The nearest of the nine points of a box.
fn alignment((across, down): (f64, f64)) -> &'static str {
    let third = |share: f64| ((share * 2.0).round() as usize).min(2);
    ["tl", "t", "tr", "l", "ctr", "r", "bl", "b", "br"][third(down) * 3 + third(across)]
}

pub fn flag(value: Option<bool>) -> Option<u8> {
    value.map(u8::from)
}

/// For a flag that is off by default.
pub fn on(value: bool) -> Option<u8> {
    value.then_some(1)
}

/// An element whose `val` is all that it has.
pub fn valued(name: &str, value: impl std::fmt::Display) -> New {
    Xml::new(name).with("val", value)
}

/// An element around one other.
pub fn around<'a>(name: &str, child: Xml<'a>) -> Xml<'a> {
    Xml::new(name).with_child(child)
}

/// `None` for an element that says nothing.
pub fn unless_empty(xml: New) -> Option<New> {
    (xml != Xml::new(xml.qualified_name())).then_some(xml)
}

/// The same for the same `seed`, so that a deck always saves as the same bytes.
pub fn guid(seed: impl std::hash::Hash) -> String {
    let hash =
        std::hash::BuildHasher::hash_one(&std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::new(), seed);
    format!("{{{:08X}-0000-4000-8000-{:012X}}}", hash >> 32, hash & 0xFFFF_FFFF)
}
