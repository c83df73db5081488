//! Chooses the ends and the steps of a value axis. Spreadsheets agree on the rules.

use kinedeck_model::chart::Axis;

/// More ticks than this are asked for only by mistake.
pub const MOST_TICKS: f64 = 500.0;

/// On a logarithmic axis, all of these are exponents.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    pub major: f64,
}

/// `data` is the least and the greatest value. An automatic step makes at most `most_steps` of them.
/// The axis ends at `cap` if the data is within it, as percentages are.
pub fn linear(axis: &Axis, data: (f64, f64), most_steps: f64, cap: Option<f64>) -> Scale {
    let (least, most) = (axis.minimum.unwrap_or(data.0), axis.maximum.unwrap_or(data.1));
    let (least, most) = if axis.minimum.is_some() { (least, most.max(least)) } else { (least.min(most), most) };
    let spread = most - least;
    // It starts at zero unless the values lie within a sixth of each other.
    let is_far = spread > 0.0 && spread < least.abs().max(most.abs()) / 6.0;
    let low = match axis.minimum {
        Some(fixed) => fixed,
        None if least >= 0.0 => {
            if is_far {
                least - spread / 2.0
            } else {
                0.0
            }
        }
        None => least,
    };
    let high = match axis.maximum {
        Some(fixed) => fixed,
        None if most <= 0.0 && least < 0.0 => {
            if is_far {
                most + spread / 2.0
            } else {
                0.0
            }
        }
        None => most,
    };
    // The data keeps clear of an automatic end by a twentieth.
    let (clearance, cap) = (0.05 * (high - low), cap.unwrap_or(f64::INFINITY));
    let low = if axis.minimum.is_none() && low < 0.0 { (low - clearance).max(-cap) } else { low };
    let high = if axis.maximum.is_none() && high > 0.0 { (high + clearance).min(cap) } else { high };
    let high = if high > low { high } else { low + low.abs().max(1.0) };
    if !(high - low).is_normal() {
        return Scale { low: 0.0, high: 1.0, major: 0.2 };
    }
    let stepped = |major: f64| {
        let low = axis.minimum.unwrap_or((low / major + 1e-9).floor() * major);
        let high = if axis.maximum.is_some() { high } else { low + ((high - low) / major - 1e-9).ceil() * major };
        Scale { low, high, major }
    };
    if let Some(major) = axis.major.filter(|major| *major > 0.0 && (high - low) / major <= MOST_TICKS) {
        return stepped(major);
    }
    let most_steps = most_steps.clamp(1.0, 10.0);
    let decade = libm::pow(10.0, libm::log10((high - low) / most_steps).floor());
    let fits = |scale: &Scale| (scale.high - scale.low) / scale.major <= most_steps + 1e-9;
    let mut candidates = [1.0, 2.0, 5.0, 10.0].into_iter().map(|factor| stepped(factor * decade));
    candidates.find(fits).unwrap_or_else(|| stepped(20.0 * decade))
}

/// `data` is the least and the greatest exponent. PowerPoint starts no higher than 1, so `from_one`.
pub fn logarithmic(axis: &Axis, base: f64, data: (f64, f64), most_steps: f64, from_one: bool) -> Scale {
    let exponent =
        |value: Option<f64>| value.filter(|value| *value > 0.0).map(|value| libm::log(value) / libm::log(base));
    let least = (data.0 + 1e-9).floor();
    let low = exponent(axis.minimum).unwrap_or(if from_one { least.min(0.0) } else { least });
    let high = exponent(axis.maximum).unwrap_or(low + (data.1 - low - 1e-9).ceil());
    let high = if high > low { high } else { low + 1.0 };
    let major = exponent(axis.major).filter(|major| *major > 0.0 && (high - low) / major <= MOST_TICKS);
    Scale { low, high, major: major.unwrap_or(((high - low) / most_steps.clamp(1.0, 20.0)).ceil()) }
}

impl Scale {
    /// From `low` to `high`. Sums are rounded, so that zero is zero and 0.3 is spelled as such.
    pub fn steps(self, step: f64) -> impl Iterator<Item = f64> {
        let count = ((self.high - self.low) / step + 1e-9).floor();
        let indices = (0..=count as u32).take_while(move |_| count <= 5.0 * MOST_TICKS);
        let rounded = move |value: f64| format!("{value:.12e}").parse().ok().filter(|_| value.abs() > 1e-9 * step);
        indices.map(move |index| rounded(self.low + step * f64::from(index)).unwrap_or(0.0))
    }
}
