//! Category, date and value axes.

use kinedeck_model::chart::{Axis, AxisKind, AxisLabels, Caption, Crossing, DateUnit, TickMarks};

use super::{ChartReader, Settings};
use crate::chart::short;
use crate::xml::{Element, Walk};

pub const DATE_UNITS: [(&str, DateUnit); 3] =
    [("days", DateUnit::Days), ("months", DateUnit::Months), ("years", DateUnit::Years)];
pub const LABEL_SIDES: [(&str, AxisLabels); 4] =
    [("none", AxisLabels::None), ("nextTo", AxisLabels::Beside), ("low", AxisLabels::Low), ("high", AxisLabels::High)];
pub const TICK_MARKS: [(&str, TickMarks); 4] = [
    ("none", TickMarks { inside: false, outside: false }),
    ("in", TickMarks { inside: true, outside: false }),
    ("out", TickMarks { inside: false, outside: true }),
    ("cross", TickMarks { inside: true, outside: true }),
];
pub const CROSSINGS: [(&str, Crossing); 3] =
    [("autoZero", Crossing::Zero), ("min", Crossing::Minimum), ("max", Crossing::Maximum)];
const DISPLAY_UNITS: [(&str, f64); 9] = [
    ("hundreds", 1e2),
    ("thousands", 1e3),
    ("tenThousands", 1e4),
    ("hundredThousands", 1e5),
    ("millions", 1e6),
    ("tenMillions", 1e7),
    ("hundredMillions", 1e8),
    ("billions", 1e9),
    ("trillions", 1e12),
];

/// The code of an element's `c:numFmt`, unless it follows the data's.
pub fn number_format(element: Option<Element>) -> Option<String> {
    let format = element.child("numFmt").filter(|format| format.flag("sourceLinked") != Some(true));
    format.text_of("formatCode").map(short)
}

/// Such as `Ten Thousands`.
fn unit_name(code: &str) -> String {
    let spell = |(index, letter): (usize, char)| match index {
        0 => letter.to_uppercase().to_string(),
        _ if letter.is_uppercase() => format!(" {letter}"),
        _ => letter.into(),
    };
    short(code).chars().enumerate().map(spell).collect()
}

impl ChartReader<'_> {
    /// A plot whose axis is missing gets a hidden one.
    pub(super) fn axis(&self, element: Option<Element>, holds_values: bool, vertical: bool) -> Axis {
        let (scaling, units) = (element.child("scaling"), element.child("dispUnits"));
        let kind = if holds_values {
            let unit = units.choice("builtInUnit", &DISPLAY_UNITS).or(units.amount("custUnit"));
            AxisKind::Value {
                logarithm: scaling.amount("logBase"),
                unit: unit.filter(|unit| *unit > 0.0).unwrap_or(1.0),
            }
        } else if element.name() == "dateAx" {
            let [base, step] = ["baseTimeUnit", "majorTimeUnit"].map(|name| element.choice(name, &DATE_UNITS));
            AxisKind::Date { base, step }
        } else {
            AxisKind::Category
        };
        let gridlines = |(name, strength)| Some(self.looks.line(element.child(name)?, self.looks.rule(strength)));
        let title = |title| self.caption(Some(title), "Axis Title", self.looks.axis_title(vertical));
        let unit_label = || {
            let name =
                units.word("builtInUnit").map(unit_name).or(units.word("custUnit").map(|unit| format!("x {unit}")));
            let caption = self.caption(Some(units.child("dispUnitsLbl")?), &name?, self.looks.axis_title(vertical));
            Some(Caption { position: None, ..caption })
        };
        let crossing = element.amount("crossesAt").map(Crossing::At).or(element.choice("crosses", &CROSSINGS));
        let hidden = element.is_none() || element.has("delete");
        Axis {
            kind,
            vertical,
            hidden,
            reversed: scaling.word("orientation") == Some("maxMin"),
            crossing: crossing.unwrap_or_default(),
            style: self.looks.styled(element, self.looks.ruled()),
            title: element.child("title").map(title).or_else(unit_label),
            minimum: scaling.amount("min"),
            maximum: scaling.amount("max"),
            major: element.amount("majorUnit").or(element.amount("tickLblSkip")),
            minor: element.amount("minorUnit"),
            between: false,
            labels: element.choice("tickLblPos", &LABEL_SIDES).unwrap_or_default(),
            format: number_format(element),
            ticks: [("majorTickMark", TICK_MARKS[2].1), ("minorTickMark", TICK_MARKS[0].1)]
                .map(|(name, usual)| element.choice(name, &TICK_MARKS).unwrap_or(usual)),
            gridlines: [("majorGridlines", 0.75), ("minorGridlines", 0.5)].map(gridlines),
        }
    }
}
