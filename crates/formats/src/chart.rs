//! What charts come to in either format: caps on their size, and the sums behind error bars.

use std::cell::Cell;
use std::sync::Arc;

use kinedeck_model::chart::Numbers;
use kinedeck_model::{Color, Emu, Fill, Limit, Limits, LineStyle, Paragraph, Run, Style, Warning};

pub const MOST_AXES: usize = 8;
/// Trend lines, and sets of error bars, on one series.
pub const MOST_EXTRAS: usize = 4;
/// Characters in a name or a number format.
pub const LONGEST_TEXT: usize = 255;

/// Counts the cells of one chart, which a short file could declare without end.
pub struct Allowance {
    limits: Limits,
    asked: Cell<u64>,
    series: Cell<u64>,
}

impl Allowance {
    pub fn new(limits: Limits) -> Self {
        Self { limits, asked: Cell::new(0), series: Cell::new(0) }
    }

    /// How many of `count` further cells may be read.
    pub fn take(&self, count: usize) -> usize {
        let before = self.asked.replace(self.asked.get().saturating_add(count as u64));
        (count as u64).min(self.limits.chart_values.saturating_sub(before)) as usize
    }

    /// How many of the chart's `count` series may be read.
    pub fn series(&self, count: usize) -> usize {
        self.series.set(count as u64);
        (count as u64).min(self.limits.chart_series) as usize
    }

    pub fn warning(&self) -> Option<Warning> {
        let values = self.limits.check(Limit::CHART_VALUES, self.asked.get(), "it");
        let cause = values.and(self.limits.check(Limit::CHART_SERIES, self.series.get(), "it")).err()?;
        Some(Warning::dropped("huge-chart", format!("the chart is cut short: {cause}")))
    }
}

pub fn damaged(cause: impl std::fmt::Display) -> Warning {
    Warning::dropped("broken-chart", format!("the chart cannot be read: {cause}"))
}

pub fn short(text: &str) -> String {
    text.chars().take(LONGEST_TEXT).collect()
}

/// Of a spreadsheet's column, counted from 0: `A` to `Z`, then `AA`.
pub fn column_name(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.into() } else { format!("{}{last}", column_name(index / 26 - 1)) }
}

pub fn plain_text(text: &str) -> Vec<Paragraph> {
    vec![Paragraph { runs: vec![Run { text: text.into(), ..Run::default() }], ..Paragraph::default() }]
}

pub fn solid_line(color: Color, width: i64) -> LineStyle {
    LineStyle { fill: Some(Fill::Solid(color)), width: Some(Emu(width)), ..LineStyle::default() }
}

/// `own` over `parent`.
pub fn over(own: Style, parent: &Arc<Style>) -> Arc<Style> {
    Arc::new(Style { parent: Some(parent.clone()), ..own })
}

/// How long error bars are.
pub enum Spread {
    Fixed(f64),
    /// Of each value; 1 is all of it.
    Share(f64),
    Deviations(f64),
    StandardError,
    Listed(Numbers),
}

impl Spread {
    /// One for each of `data`.
    pub fn lengths(&self, data: &Numbers) -> Vec<f64> {
        let known = || data.values.iter().flatten();
        let count = known().count() as f64;
        let mean = known().sum::<f64>() / count;
        let deviation = (known().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0)).sqrt();
        let length = |index| match self {
            Self::Fixed(length) => *length,
            Self::Share(share) => share * data.get(index).unwrap_or(0.0).abs(),
            Self::Deviations(times) => times * deviation,
            Self::StandardError => deviation / count.sqrt(),
            Self::Listed(listed) if listed.values.len() == 1 => listed.get(0).unwrap_or(0.0),
            Self::Listed(listed) => listed.get(index).unwrap_or(0.0),
        };
        (0..data.values.len()).map(length).map(|length| if length.is_finite() { length } else { 0.0 }).collect()
    }
}
