//! Axes, with their gridlines and titles.

use kinedeck_model::chart::{Axis, AxisKind, AxisLabels, Crossing, DateUnit, TickMarks};

use super::{ChartReader, GREY, ruled, settings};
use crate::xml::{Element, Walk};

impl ChartReader<'_> {
    /// A plot whose axis is missing gets a hidden one.
    pub(super) fn axis(&self, element: Option<Element>, holds_values: bool, vertical: bool) -> Axis {
        let own = &settings(self.sheet, element);
        let is = |attribute| own.flag(attribute) == Some(true);
        let dates = element.child("date-scale");
        let unit = |attribute| match dates.text_of(attribute)? {
            "years" => Some(DateUnit::Years),
            "months" => Some(DateUnit::Months),
            _ => Some(DateUnit::Days),
        };
        let format = self.number_format(element, "data-style-name");
        let is_dated = element.text_of("axis-type") == Some("date")
            || dates.is_some() && format.as_ref().is_some_and(|code| code.contains("yy"));
        let kind = match (holds_values, is_dated) {
            (true, _) => AxisKind::Value { logarithm: is("logarithmic").then_some(10.0), unit: 1.0 },
            (false, true) => AxisKind::Date { base: unit("base-time-unit"), step: unit("major-interval-unit") },
            (false, false) => AxisKind::Category,
        };
        let is_secondary = element.text_of("name").is_some_and(|name| name.starts_with("secondary"));
        let gridlines = |(class, color)| {
            let grid = element.all("grid").find(|grid| grid.text_of("class").unwrap_or("major") == class)?;
            Some(self.line(Some(grid), color))
        };
        let ticks = |(class, outside)| TickMarks {
            inside: own.flag(&format!("tick-marks-{class}-inner")).unwrap_or(false),
            outside: own.flag(&format!("tick-marks-{class}-outer")).unwrap_or(outside),
        };
        let major = own.number("interval-major").or(dates.number("major-interval-value"));
        Axis {
            kind,
            vertical,
            hidden: element.is_none() || own.flag("visible") == Some(false),
            reversed: is("reverse-direction"),
            crossing: match own.text_of("axis-position") {
                Some("start") => Crossing::Minimum,
                Some("end") => Crossing::Maximum,
                None if is_secondary => Crossing::Maximum,
                _ => own.number("axis-position").filter(|at| *at != 0.0).map_or(Crossing::Zero, Crossing::At),
            },
            style: self.style(element, ruled()),
            title: element.child("title").map(|title| self.caption(title, 9.0)),
            minimum: own.number("minimum"),
            maximum: own.number("maximum"),
            major,
            minor: major.map(|major| major / own.number("interval-minor-divisor").unwrap_or(2.0)),
            between: false,
            labels: match own.text_of("axis-label-position") {
                _ if !is("display-label") => AxisLabels::None,
                Some("outside-start") => AxisLabels::Low,
                Some("outside-end") => AxisLabels::High,
                _ => AxisLabels::Beside,
            },
            format: format.filter(|_| is_dated || own.flag("link-data-style-to-source") != Some(true)),
            ticks: [("major", true), ("minor", false)].map(ticks),
            gridlines: [("major", GREY), ("minor", [0xDD; 3])].map(gridlines),
        }
    }
}
