//! The values of a plot as they are drawn: stacked, and with gaps filled.

use kinedeck_model::chart::{Chart, Gaps, Plot, PlotKind, Series, Stacking};

use super::canvas::Key;
use super::lettering::spell;

pub struct Plotted<'a> {
    pub plot: &'a Plot,
    /// The number of series in the plots before it.
    first_series: usize,
    /// How many categories it has.
    pub count: usize,
    /// By series and category. `None` where there is no mark.
    pub spans: Vec<Vec<Option<Span>>>,
    /// By category, of the values' magnitudes.
    pub totals: Vec<f64>,
}

#[derive(Clone, Copy)]
pub struct Span {
    /// `None` if it stands on the axis.
    pub base: Option<f64>,
    pub top: f64,
}

impl<'a> Plotted<'a> {
    pub fn all(chart: &'a Chart) -> Vec<Self> {
        let mut counted = 0;
        let plotted = |plot: &'a Plot| {
            counted += plot.series.len();
            Self::new(plot, counted - plot.series.len(), chart.gaps)
        };
        chart.plots.iter().map(plotted).collect()
    }

    fn new(plot: &'a Plot, first_series: usize, gaps: Gaps) -> Self {
        let lengths = plot.series.iter().map(|series| series.values.values.len());
        let count = lengths.chain([plot.categories.names.len()]).max().unwrap_or(0);
        let mut totals = vec![0.0; count];
        for series in &plot.series {
            totals
                .iter_mut()
                .zip(&series.values.values)
                .for_each(|(total, value)| *total += value.unwrap_or(0.0).abs());
        }
        let is_bar = matches!(plot.kind, PlotKind::Bar { .. });
        let fills_gaps =
            !is_bar && (gaps == Gaps::Zero || plot.stacking != Stacking::None || plot.kind == PlotKind::Area);
        // Bars pile up on each side of zero. Lines and areas keep one running sum.
        let mut piles: Vec<[Option<f64>; 2]> = vec![[None; 2]; count];
        let spans = |series: &Series| {
            let span = |(index, value): (usize, &Option<f64>)| {
                let value = value.or(fills_gaps.then_some(0.0))?;
                let value = match plot.stacking {
                    Stacking::None => return Some(Span { base: None, top: value }),
                    Stacking::Stacked => value,
                    Stacking::Percent => value / f64::max(totals[index], f64::MIN_POSITIVE),
                };
                let pile = &mut piles[index][usize::from(is_bar && value < 0.0)];
                let top = pile.unwrap_or(0.0) + value;
                Some(Span { base: pile.replace(top), top })
            };
            series.values.values.iter().enumerate().map(span).collect()
        };
        Self { plot, first_series, count, spans: plot.series.iter().map(spans).collect(), totals }
    }

    pub fn key(&self, series: usize, category: Option<usize>) -> Key {
        (Some((self.first_series + series) as u32), category.map(|category| category as u32))
    }

    /// Each mark of a series, with its category.
    pub fn marks(&self, series: usize) -> impl Iterator<Item = (usize, Span)> {
        self.spans[series].iter().enumerate().filter_map(|(index, span)| Some((index, (*span)?)))
    }

    pub fn has_x_values(&self) -> bool {
        matches!(self.plot.kind, PlotKind::Scatter | PlotKind::Bubble { .. })
    }

    /// `format` wins over the categories' own.
    pub fn category_name(&self, index: usize, format: Option<&str>, chart: &Chart) -> String {
        category_name(self.plot, index, format, chart)
    }
}

pub fn category_name(plot: &Plot, index: usize, format: Option<&str>, chart: &Chart) -> String {
    let (names, numbers) = (&plot.categories.names, &plot.categories.numbers);
    match numbers.get(index) {
        Some(number) => spell(number, format.unwrap_or(&numbers.format), chart),
        None if names.is_empty() && numbers.values.is_empty() => (index + 1).to_string(),
        None => names.get(index).cloned().unwrap_or_default(),
    }
}

/// Of a scatter or bubble plot's point.
pub fn x_value(series: &Series, index: usize) -> Option<f64> {
    if series.x.values.is_empty() { Some(index as f64 + 1.0) } else { series.x.get(index) }
}
