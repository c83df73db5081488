//! Attribute values: lengths, percentages, angles, colours and durations.

use kinedeck_model::{Color, Emu, Sides, Ticks};

use crate::xml::{Element, Walk};

/// Impress works in hundredths of a millimetre, and path data and formulas show it.
pub const EMU_PER_HUNDREDTH_MM: f64 = 360.0;
/// A kilometre. Lengths stop here, so that sums of them cannot overflow.
const LONGEST: f64 = 3.6e10;

pub fn emu(length: f64) -> Emu {
    Emu(length.clamp(-LONGEST, LONGEST).round() as i64)
}

/// A finite number and the unit that follows it.
pub fn quantity(text: &str) -> Option<(f64, &str)> {
    let text = text.trim();
    let digits = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '%');
    let number = digits.trim_end().parse::<f64>().ok().filter(|number| number.is_finite())?;
    Some((number, &text[digits.len()..]))
}

pub fn length(text: &str) -> Option<Emu> {
    let (number, unit) = quantity(text)?;
    let scale = match unit {
        "cm" => 360_000.0,
        "mm" => 36_000.0,
        "in" | "inch" => 914_400.0,
        "pt" => Emu::PER_POINT,
        "pc" => 12.0 * Emu::PER_POINT,
        "px" => 9_525.0,
        "" => EMU_PER_HUNDREDTH_MM,
        _ => return None,
    };
    Some(emu(number * scale))
}

/// 100% is 1.
pub fn percentage(text: &str) -> Option<f64> {
    quantity(text).filter(|(_, unit)| *unit == "%").map(|(number, _)| number / 100.0)
}

pub fn rgb(text: &str) -> Option<[u8; 3]> {
    let color: svgtypes::Color = text.trim().parse().ok()?;
    (color.alpha > 0).then_some([color.red, color.green, color.blue])
}

/// A SMIL clock value (`0.5s`, `200ms`, `0:01:30`) or an ISO duration (`PT00H00M02.5S`).
pub fn duration(text: &str) -> Option<Ticks> {
    let text = text.trim();
    let seconds = if text.starts_with('P') {
        text.parse::<jiff::SignedDuration>().ok()?.as_secs_f64()
    } else if text.contains(':') {
        text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + quantity(part)?.0))?
    } else {
        match quantity(text)? {
            (number, "s" | "") => number,
            (number, "ms") => number / 1000.0,
            (number, "min") => number * 60.0,
            (number, "h") => number * 3600.0,
            _ => return None,
        }
    };
    Some(Ticks::from_seconds(seconds))
}

/// The items of a list that spaces or commas separate.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|word| !word.is_empty())
}

pub fn numbers(text: &str) -> Vec<f64> {
    words(text).map_while(|word| Some(quantity(word)?.0)).collect()
}

/// Typed lookups on an element or on [`Properties`].
pub trait Values<'a>: Walk<'a> {
    fn length(self, attribute: &str) -> Option<Emu> {
        length(self.text_of(attribute)?)
    }

    fn percentage(self, attribute: &str) -> Option<f64> {
        percentage(self.text_of(attribute)?)
    }

    fn color(self, attribute: &str) -> Option<Color> {
        rgb(self.text_of(attribute)?).map(Color::rgb)
    }

    /// Degrees. Impress writes a bare number in tenths of a degree, whatever the standard says.
    fn angle(self, attribute: &str) -> Option<f64> {
        match quantity(self.text_of(attribute)?)? {
            (number, "") => Some(number / 10.0),
            (number, "deg") => Some(number),
            (number, "rad") => Some(number.to_degrees()),
            (number, "grad") => Some(number * 0.9),
            _ => None,
        }
    }

    /// `shorthand-left` and its kin, each falling back on `shorthand` itself.
    fn sides(self, shorthand: &str) -> Sides<Option<&'a str>> {
        let side = |side| self.text_of(&format!("{shorthand}-{side}")).or_else(|| self.text_of(shorthand));
        Sides { left: side("left"), top: side("top"), right: side("right"), bottom: side("bottom") }
    }
}

impl<'a, T: Walk<'a>> Values<'a> for T {}

/// Property elements of one kind from a line of styles, nearest first. The first that has an attribute gives it.
#[derive(Default)]
pub struct Properties<'a>(pub Vec<Element<'a>>);

impl<'a> Properties<'a> {
    /// `kind` is a property element's name, such as `text-properties`.
    pub fn of(styles: &[Element<'a>], kind: &str) -> Self {
        Self(styles.iter().flat_map(|style| style.all(kind)).collect())
    }

    /// Whether any attribute's name starts with one of these.
    pub fn mentions(&self, prefixes: &[&str]) -> bool {
        let mut attributes = self.0.iter().flat_map(Element::attributes);
        attributes.any(|attribute| prefixes.iter().any(|prefix| attribute.name().starts_with(prefix)))
    }

    /// The nearest element that has either attribute, for two spellings of one property.
    pub fn nearest_with(&self, attributes: [&str; 2]) -> Option<Element<'a>> {
        self.0.iter().copied().find(|element| attributes.iter().any(|name| element.text_of(name).is_some()))
    }
}

impl<'a> Walk<'a> for &Properties<'a> {
    fn name(self) -> &'a str {
        self.0.first().copied().name()
    }

    fn elements(self) -> impl Iterator<Item = Element<'a>> {
        self.0.iter().flat_map(|element| element.elements())
    }

    fn text_of(self, attribute: &str) -> Option<&'a str> {
        self.0.iter().find_map(|element| element.text_of(attribute))
    }
}
