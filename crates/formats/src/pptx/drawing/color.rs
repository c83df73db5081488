//! Colours and colour maps.

use kinedeck_model::{BaseColor, Channel, Color, ColorChange, ColorMap, ColorRole};
use oxml_drawing::color::linear_to_srgb;

use crate::pptx::units::Measure;
use crate::xml::{Element, Walk};

/// `phClr`: in a theme's formats, the colour that a reference to them gives. PresentationML has no automatic colour,
/// so that value is free to mark it until the reference is resolved.
pub const OF_REFERENCE: BaseColor = BaseColor::Automatic;

/// Real colours have up to four. A theme's are copied to each shape that refers to it.
pub const MOST_CHANGES: usize = 16;

/// In the order of [`ColorRole`].
pub const ROLES: [(&str, ColorRole); 16] = [
    ("dk1", ColorRole::Dark1),
    ("lt1", ColorRole::Light1),
    ("dk2", ColorRole::Dark2),
    ("lt2", ColorRole::Light2),
    ("accent1", ColorRole::Accent1),
    ("accent2", ColorRole::Accent2),
    ("accent3", ColorRole::Accent3),
    ("accent4", ColorRole::Accent4),
    ("accent5", ColorRole::Accent5),
    ("accent6", ColorRole::Accent6),
    ("hlink", ColorRole::Link),
    ("folHlink", ColorRole::FollowedLink),
    ("tx1", ColorRole::Text1),
    ("bg1", ColorRole::Background1),
    ("tx2", ColorRole::Text2),
    ("bg2", ColorRole::Background2),
];

/// Each may be followed by `Mod` or `Off`.
pub const CHANNELS: [(&str, Channel); 7] = [
    ("alpha", Channel::Alpha),
    ("hue", Channel::Hue),
    ("sat", Channel::Saturation),
    ("lum", Channel::Luminance),
    ("red", Channel::Red),
    ("green", Channel::Green),
    ("blue", Channel::Blue),
];

/// The colour among the children of `parent`.
pub fn read(parent: Option<Element>) -> Option<Color> {
    parent.elements().find_map(from_element)
}

pub fn from_element(element: Element) -> Option<Color> {
    let value = element.text_of("val").unwrap_or_default();
    let fraction = |attribute| element.fraction(attribute).unwrap_or(0.0).clamp(0.0, 1.0);
    let mut color = match element.name() {
        "srgbClr" => Color::rgb(hexadecimal(value)?),
        "schemeClr" if value == "phClr" => Color { base: OF_REFERENCE, changes: Vec::new() },
        "schemeClr" => Color::theme(role(value)?),
        "sysClr" => Color::rgb(element.text_of("lastClr").and_then(hexadecimal).unwrap_or_else(|| system(value))),
        "prstClr" => Color::rgb(preset(value)?),
        "scrgbClr" => Color::rgb(["r", "g", "b"].map(|part| (linear_to_srgb(fraction(part)) * 255.0).round() as u8)),
        "hslClr" => Color::rgb([255, 0, 0])
            .with(ColorChange::Set(Channel::Hue, element.degrees("hue").unwrap_or(0.0)))
            .with(ColorChange::Set(Channel::Saturation, fraction("sat")))
            .with(ColorChange::Set(Channel::Luminance, fraction("lum"))),
        _ => return None,
    };
    color.changes.extend(element.elements().filter_map(change).take(MOST_CHANGES));
    Some(color)
}

/// Of a `p:clrMap` or `a:overrideClrMapping`.
pub fn map(element: Element) -> ColorMap {
    let usual = ColorMap::default().0;
    ColorMap(std::array::from_fn(|index| {
        let entry = element.text_of(ROLES[index].0).and_then(role);
        entry.map_or(usual[index], |role| usual[role as usize])
    }))
}

fn channels(rgb: u32) -> [u8; 3] {
    let [_, red, green, blue] = rgb.to_be_bytes();
    [red, green, blue]
}

pub fn hexadecimal(text: &str) -> Option<[u8; 3]> {
    u32::from_str_radix(text.trim().trim_start_matches('#'), 16).ok().map(channels)
}

fn role(name: &str) -> Option<ColorRole> {
    ROLES.iter().find(|(known, _)| *known == name).map(|(_, role)| *role)
}

/// For a system colour that was saved without its value.
fn system(name: &str) -> [u8; 3] {
    match name {
        "window" | "highlightText" | "btnHighlight" => [255; 3],
        "btnFace" | "menu" | "3dLight" => [240; 3],
        _ => [0; 3],
    }
}

/// The names are those of CSS, with three words cut short.
fn preset(name: &str) -> Option<[u8; 3]> {
    let spelt_out = [("dk", "dark"), ("lt", "light"), ("med", "medium")].iter().find_map(|(short, long)| {
        Some(format!("{long}{}", name.strip_prefix(short).filter(|rest| rest.starts_with(char::is_uppercase))?))
    });
    let color: svgtypes::Color = spelt_out.as_deref().unwrap_or(name).parse().ok()?;
    Some([color.red, color.green, color.blue])
}

fn change(element: Element) -> Option<ColorChange> {
    Some(match element.name() {
        "tint" => ColorChange::Tint(element.fraction("val")?),
        "shade" => ColorChange::Shade(element.fraction("val")?),
        "comp" => ColorChange::Complement,
        "inv" => ColorChange::Invert,
        "gray" => ColorChange::Gray,
        name => {
            let (channel, operation) =
                CHANNELS.iter().find_map(|(prefix, channel)| Some((*channel, name.strip_prefix(prefix)?)))?;
            let amount = if channel == Channel::Hue { element.degrees("val") } else { element.fraction("val") };
            match operation {
                "" => ColorChange::Set(channel, amount?),
                "Off" => ColorChange::Add(channel, amount?),
                "Mod" => ColorChange::Multiply(channel, element.fraction("val")?),
                _ => return None,
            }
        }
    })
}
