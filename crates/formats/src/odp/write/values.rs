//! Attribute values as OpenDocument spells them.

use kinedeck_model::{Emu, Ticks};

use crate::odp::values::length;
use crate::write::Xml;

const EMU_PER_CENTIMETRE: f64 = 360_000.0;

/// Without an exponent or trailing zeros.
pub fn decimal(number: f64, places: usize) -> String {
    let text = format!("{:.places$}", if number.is_finite() { number } else { 0.0 });
    match if places == 0 { &text } else { text.trim_end_matches('0').trim_end_matches('.') } {
        "-0" => "0".into(),
        trimmed => trimmed.into(),
    }
}

/// Six places tell every EMU from its neighbours, and some outlines jump between those.
pub fn centimetres(length: Emu) -> String {
    format!("{}cm", decimal(length.0 as f64 / EMU_PER_CENTIMETRE, 6))
}

/// Of a length in points.
pub fn distance(points: f64) -> String {
    centimetres(Emu::from_points(points))
}

pub fn percent(share: f64) -> String {
    format!("{}%", decimal(share * 100.0, 2))
}

pub fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn seconds(time: Ticks) -> String {
    format!("{}s", decimal(time.seconds(), 6))
}

pub fn iso_duration(time: Ticks) -> String {
    format!("PT{}S", decimal(time.seconds().max(0.0), 6))
}

/// Leaves the attribute as it is spelt if it is this long already.
pub fn set_distance(xml: &mut Xml, attribute: &str, points: f64) {
    if xml.get(attribute).and_then(length).is_none_or(|old| (old.points() - points).abs() > 0.002) {
        xml.set(attribute, distance(points));
    }
}
