//! The simple types of attributes. Strict files spell some of them with a unit, as in `50%` and `2cm`.

use kinedeck_model::{Emu, Sides, Ticks};

use crate::xml::Walk;

/// The schema's bound on coordinates. It keeps their sums far from overflow.
const LARGEST_COORDINATE: f64 = 27_273_042_316_900.0;
const EMU_PER_UNIT: [(&str, f64); 6] =
    [("mm", 36_000.0), ("cm", 360_000.0), ("in", 914_400.0), ("pt", 12_700.0), ("pc", 152_400.0), ("pi", 152_400.0)];
pub const ANGLE_UNITS_PER_DEGREE: f64 = 60_000.0;

/// Never infinite or NaN.
pub fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn emu(length: f64) -> Emu {
    Emu(length.clamp(-LARGEST_COORDINATE, LARGEST_COORDINATE).round() as i64)
}

pub trait Measure<'a>: Walk<'a> {
    fn length(self, attribute: &str) -> Option<Emu> {
        let text = self.text_of(attribute)?;
        let with_unit = || EMU_PER_UNIT.iter().find_map(|(unit, size)| Some(number(text.strip_suffix(unit)?)? * size));
        number(text).or_else(with_unit).map(emu)
    }

    /// Of an attribute in hundredths of a point.
    fn text_length(self, attribute: &str) -> Option<Emu> {
        self.number(attribute).map(|size| emu(size * Emu::PER_POINT / 100.0)).or_else(|| self.length(attribute))
    }

    /// 1 is 100%.
    fn fraction(self, attribute: &str) -> Option<f64> {
        let text = self.text_of(attribute)?;
        match text.strip_suffix('%') {
            Some(percent) => Some(number(percent)? / 100.0),
            None => Some(number(text)? / 100_000.0),
        }
    }

    fn degrees(self, attribute: &str) -> Option<f64> {
        Some(self.number(attribute)? / ANGLE_UNITS_PER_DEGREE)
    }

    fn milliseconds(self, attribute: &str) -> Option<Ticks> {
        Some(Ticks::from_seconds(self.number(attribute)? / 1000.0))
    }

    /// Whether a flag that is off by default is on.
    fn is_on(self, attribute: &str) -> bool {
        self.flag(attribute) == Some(true)
    }

    /// Of an element such as `a:srcRect`.
    fn insets(self) -> Sides<f64> {
        let [left, top, right, bottom] = ["l", "t", "r", "b"].map(|side| self.fraction(side).unwrap_or(0.0));
        Sides { left, top, right, bottom }
    }

    /// The point that `algn` names, as fractions of a box.
    fn alignment(self) -> Option<(f64, f64)> {
        let index = ["tl", "t", "tr", "l", "ctr", "r", "bl", "b", "br"]
            .into_iter()
            .position(|name| Some(name) == self.text_of("algn"))?;
        Some(((index % 3) as f64 / 2.0, (index / 3) as f64 / 2.0))
    }
}

impl<'a, T: Walk<'a>> Measure<'a> for T {}
