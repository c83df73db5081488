//! Series, and the plots that they make up.

use std::sync::Arc;

use kinedeck_model::chart::{
    AxisKind, Categories, Chart, ErrorBars, Fit, Label, LabelPart, LabelPlace, Mark, Marker, Numbers, Plot, PlotKind,
    Series, Stacking, Symbol, Trend, TrendLabel,
};
use kinedeck_model::{Color, Fill, LineStyle, Style};

use super::{ChartReader, cells, lettered, lineage, settings};
use crate::chart::{MOST_EXTRAS, Spread, over, plain_text, short, solid_line};
use crate::odp::values::{Properties, Values};
use crate::xml::{Element, Walk};

/// What series and slices take in turn, where they have no colour.
const PALETTE: [u32; 12] = [
    0x004586, 0xFF420E, 0xFFD320, 0x579D1C, 0x7E0021, 0x83CAFF, 0x314004, 0xAECF00, 0x4B1F6F, 0xFF950E, 0xC5000B,
    0x0084D1,
];
/// The first four are what series take in turn.
pub const SYMBOLS: [(&str, Symbol); 10] = [
    ("square", Symbol::Square),
    ("diamond", Symbol::Diamond),
    ("arrow-down", Symbol::TriangleDown),
    ("arrow-up", Symbol::Triangle),
    ("circle", Symbol::Circle),
    ("x", Symbol::Cross),
    ("plus", Symbol::Plus),
    ("asterisk", Symbol::Star),
    ("horizontal-bar", Symbol::Dash),
    ("horizontal-bar", Symbol::Dot),
];
pub const PLACES: [(&str, LabelPlace); 9] = [
    ("center", LabelPlace::Center),
    ("inside", LabelPlace::InsideEnd),
    ("near-origin", LabelPlace::InsideBase),
    ("outside", LabelPlace::OutsideEnd),
    ("left", LabelPlace::Left),
    ("right", LabelPlace::Right),
    ("top", LabelPlace::Above),
    ("bottom", LabelPlace::Below),
    ("avoid-overlap", LabelPlace::BestFit),
];

fn usual_color(index: usize) -> Color {
    Color::rgb([16, 8, 0].map(|shift| (PALETTE[index % PALETTE.len()] >> shift) as u8))
}

fn class<'a>(element: Element<'a>) -> Option<&'a str> {
    element.text_of("class")?.rsplit(':').next()
}

fn look_up<T: Copy>(table: &[(&str, T)], word: Option<&str>) -> Option<T> {
    table.iter().find(|(known, _)| Some(*known) == word).map(|(_, value)| *value)
}

impl ChartReader<'_> {
    /// Series that share a kind and a value axis make one plot.
    pub(super) fn plots(&self, area: Option<Element>, chart: &mut Chart) {
        let find = |dimension: &str, secondary: bool| {
            let is_secondary = |axis: &Element| axis.text_of("name").is_some_and(|name| name.starts_with("secondary"));
            area.all("axis")
                .find(|axis| axis.text_of("dimension") == Some(dimension) && is_secondary(axis) == secondary)
        };
        let stacking = match ["percentage", "stacked"].map(|name| self.settings.flag(name) == Some(true)) {
            [true, _] => Stacking::Percent,
            [_, true] => Stacking::Stacked,
            _ => Stacking::None,
        };
        let sideways = self.settings.flag("vertical") == Some(true);
        let (mut keys, mut axes) = (Vec::new(), [None; 3]);
        let allowed = self.allowance.series(area.all("series").count());
        for (index, element) in area.all("series").take(allowed).enumerate() {
            let secondary = element.text_of("attached-axis") == Some("secondary-y");
            let Some(kind) = self.kind(element, find("y", secondary), stacking, allowed) else { continue };
            let place = keys.iter().position(|key| *key == (kind, secondary)).unwrap_or_else(|| {
                let mut axis = |slot: usize, element, holds_values| {
                    *axes[slot].get_or_insert_with(|| {
                        chart.axes.push(self.axis(element, holds_values, sideways == (slot == 0)));
                        chart.axes.len() - 1
                    })
                };
                let is_pie = matches!(kind, PlotKind::Pie { .. });
                let pair = (!is_pie).then(|| {
                    let x = axis(0, find("x", false), matches!(kind, PlotKind::Scatter | PlotKind::Bubble { .. }));
                    [x, axis(1 + usize::from(secondary), find("y", secondary), true)]
                });
                let is_dated = pair.is_some_and(|[x, _]| matches!(chart.axes[x].kind, AxisKind::Date { .. }));
                let is_main = element.text_of("class").is_none() || class(element) == class(self.chart);
                let stacking = if is_main { stacking } else { Stacking::None };
                let categories = self.categories(find("x", false).child("categories"), is_dated);
                keys.push((kind, secondary));
                chart.plots.push(Plot { kind, stacking, axes: pair, categories, varied: is_pie, ..Plot::default() });
                chart.plots.len() - 1
            });
            let plot = &mut chart.plots[place];
            let mut series = self.series(element, kind, index);
            // Later series of a scatter chart may leave out the x values that they share with the first.
            if let Some(first) = plot.series.first().filter(|_| series.x.values.is_empty()) {
                series.x.values = first.x.values[..self.allowance.take(first.x.values.len())].to_vec();
            }
            plot.series.push(series);
        }
        for plot in &mut chart.plots {
            self.finish(plot, area);
            if let Some([x, _]) = plot.axes {
                chart.axes[x].between |= matches!(plot.kind, PlotKind::Bar { .. }) || plot.range_lines.is_some();
            }
        }
    }

    fn finish(&self, plot: &mut Plot, area: Option<Element>) {
        // Rings lie along the x axis, from the inside out unless that is reversed.
        let x_axis = area.all("axis").find(|axis| axis.text_of("dimension") == Some("x"));
        let is_inward = settings(self.sheet, x_axis).flag("reverse-direction") == Some(true);
        if is_inward && matches!(plot.kind, PlotKind::Pie { hole: 0.01.., .. }) {
            plot.series.reverse();
        }
        if class(self.chart) == Some("stock") && plot.kind == PlotKind::Line {
            plot.range_lines = Some(self.line(area.child("stock-range-line"), [0; 3]));
            let candle = |(name, level)| {
                let fill = Some(Fill::Solid(Color::rgb([level; 3])));
                self.style(
                    area.child(name),
                    Style { fill, line: solid_line(Color::rgb([0; 3]), 0), ..Style::default() },
                )
            };
            let has_candles = self.settings.flag("japanese-candle-stick") == Some(true);
            plot.candles = has_candles.then(|| [("stock-gain-marker", 255), ("stock-loss-marker", 0)].map(candle));
            plot.series.iter_mut().for_each(|series| series.mark.style = Arc::default());
        }
    }

    /// `count` is that of the series that are read, each of which is a ring of a doughnut.
    fn kind(&self, series: Element, value_axis: Option<Element>, stacking: Stacking, count: usize) -> Option<PlotKind> {
        let axis = &settings(self.sheet, value_axis);
        let pie = |hole| PlotKind::Pie {
            start: 90.0 - self.settings.number("angle-offset").unwrap_or(90.0),
            clockwise: axis.flag("reverse-direction") == Some(true),
            hole,
            squashed: if self.settings.flag("three-dimensional") == Some(true) { 0.5 } else { 1.0 },
        };
        let rings = count as f64;
        Some(match class(series).or(class(self.chart))? {
            "circle" if class(self.chart) == Some("ring") => pie(1.0 / (1.0 + rings)),
            "ring" => pie(1.0 / (1.0 + rings)),
            "circle" => pie(0.0),
            "bar" => {
                let overlap = if stacking == Stacking::None { axis.number("overlap").unwrap_or(0.0) } else { 100.0 };
                PlotKind::Bar { gap: axis.number("gap-width").unwrap_or(100.0) / 100.0, overlap: overlap / 100.0 }
            }
            "line" | "stock" | "surface" => PlotKind::Line,
            "area" => PlotKind::Area,
            "scatter" => PlotKind::Scatter,
            "bubble" => PlotKind::Bubble { scale: 1.0, sized_by_width: false },
            "radar" => PlotKind::Radar { filled: false },
            "filled-radar" => PlotKind::Radar { filled: true },
            _ => return None,
        })
    }

    fn categories(&self, element: Option<Element>, is_dated: bool) -> Categories {
        let range = element.text_of("cell-range-address");
        if is_dated {
            return Categories { numbers: self.cells.numbers(range, &self.allowance), ..Categories::default() };
        }
        let names = self.cells.line(range, &self.allowance).iter().map(|cell| short(&cell.text)).collect();
        Categories { names, ..Categories::default() }
    }

    fn series(&self, element: Element, kind: PlotKind, index: usize) -> Series {
        let numbers = |range| self.cells.numbers(range, &self.allowance);
        let own = numbers(element.text_of("values-cell-range-address"));
        let own = Numbers { format: self.number_format(Some(element), "data-style-name").unwrap_or_default(), ..own };
        let mut domains = element.all("domain").map(|domain| numbers(domain.text_of("cell-range-address")));
        let mut domain = || domains.next().unwrap_or_default();
        // A bubble's own values are its sizes.
        let (values, x, sizes) = match kind {
            PlotKind::Bubble { .. } => (domain(), domain(), own),
            _ => (own, domain(), Numbers::default()),
        };
        let name = self.cells.line(element.text_of("label-cell-address"), &self.allowance);
        let name = name.first().map(|cell| short(&cell.text)).filter(|name| !name.is_empty());
        let mut series = Series {
            name: name.unwrap_or_else(|| format!("Series {}", index + 1)),
            smooth: self.settings.text_of("interpolation").is_some_and(|kind| kind.ends_with("spline")),
            mark: self.mark(element, None, kind, (index, index)),
            trends: element.all("regression-curve").take(MOST_EXTRAS).filter_map(|curve| self.trend(curve)).collect(),
            values,
            x,
            sizes,
            ..Series::default()
        };
        series.errors =
            element.all("error-indicator").take(MOST_EXTRAS).map(|bars| self.errors(bars, &series)).collect();
        let count = series.values.values.len();
        let repeated = |point| std::iter::repeat_n(Some(point), Walk::value(point, "repeated").unwrap_or(1));
        let points = element.all("data-point").flat_map(repeated).chain(std::iter::repeat(None)).take(count);
        let is_pie = matches!(kind, PlotKind::Pie { .. });
        let styled = points.enumerate().filter(|(_, point)| is_pie || point.text_of("style-name").is_some());
        for (place, point) in styled {
            series.points.insert(place, self.mark(element, point, kind, (index, if is_pie { place } else { index })));
        }
        series
    }

    /// Of a series, or of one of its points. `turns` pick the usual symbol and the usual colour.
    fn mark(&self, series: Element, point: Option<Element>, kind: PlotKind, turns: (usize, usize)) -> Mark {
        let styles = [lineage(self.sheet, point), lineage(self.sheet, Some(series))].concat();
        let own = &Properties([Properties::of(&styles, "chart-properties").0, self.settings.0.clone()].concat());
        let color = usual_color(turns.1);
        let is_line = matches!(kind, PlotKind::Line | PlotKind::Scatter | PlotKind::Radar { filled: false });
        let line = if is_line { solid_line(color.clone(), 28_800) } else { LineStyle::default() };
        let fill = Some(Fill::Solid(color));
        let mut style = self.style(Some(series), Style { fill: fill.clone(), line, ..lettered(10.0) });
        if matches!(kind, PlotKind::Pie { .. }) {
            style = over(Style { fill, ..Style::default() }, &style);
        }
        if point.is_some() {
            style = self.restyled(point, &style);
        }
        let symbol = match own.text_of("symbol-type") {
            Some("automatic") => Some(SYMBOLS[turns.0 % 4].1),
            Some("named-symbol") => look_up(&SYMBOLS, own.text_of("symbol-name")).or(Some(Symbol::Square)),
            _ => None,
        };
        let marker = symbol.filter(|_| is_line).map(|symbol| {
            let fill = style.chain().find_map(|style| style.fill.clone());
            let line = LineStyle { fill: fill.clone(), ..LineStyle::default() };
            let size = own.length("symbol-width").map_or(7.0, |width| width.points().clamp(1.0, 72.0));
            Marker { symbol, size, style: Arc::new(Style { fill, line, ..Style::default() }) }
        });
        let explosion = (own.number("pie-offset").unwrap_or(0.0) / 100.0).clamp(0.0, 4.0);
        Mark { marker, label: self.label(series, point, own, &style), style, explosion }
    }

    fn label(
        &self,
        series: Element,
        point: Option<Element>,
        own: &Properties,
        style: &Arc<Style>,
    ) -> Option<Arc<Label>> {
        let number = own.text_of("data-label-number").unwrap_or_default();
        let parts = [
            (LabelPart::Category, own.flag("data-label-text") == Some(true)),
            (LabelPart::Series, own.flag("data-label-series") == Some(true)),
            (LabelPart::Value, number.contains("value")),
            (LabelPart::Percentage, number.contains("percentage")),
        ];
        let parts: Vec<_> = parts.into_iter().filter(|(_, shown)| *shown).map(|(part, _)| part).collect();
        parts.first()?;
        let separator = own.child("label-separator").child("p").map(|separator| match separator.child("line-break") {
            Some(_) => "\n".into(),
            None => cells::text(separator),
        });
        let has_own_format = !parts.contains(&LabelPart::Value) && own.flag("link-data-style-to-source") == Some(false);
        let line = LineStyle { fill: Some(Fill::None), ..LineStyle::default() };
        Some(Arc::new(Label {
            parts,
            separator: separator.unwrap_or_else(|| " ".into()),
            text: point.child("data-label").all("p").take(16).flat_map(|line| plain_text(&cells::text(line))).collect(),
            format: self.number_format(Some(series), "percentage-data-style-name").filter(|_| has_own_format),
            place: look_up(&PLACES, own.text_of("label-position")),
            offset: (0.0, 0.0),
            style: over(Style { fill: Some(Fill::None), line, ..Style::default() }, style),
        }))
    }

    fn trend(&self, element: Element) -> Option<Trend> {
        let own = &settings(self.sheet, Some(element));
        let fit = match own.text_of("regression-type")? {
            "linear" => Fit::Polynomial(1),
            "polynomial" => Fit::Polynomial(own.value("regression-max-degree").unwrap_or(2)),
            "exponential" => Fit::Exponential,
            "logarithmic" => Fit::Logarithmic,
            "power" => Fit::Power,
            "moving-average" => Fit::MovingAverage(own.value("regression-period").unwrap_or(2)),
            _ => return None,
        };
        let [before, after] = ["regression-extrapolate-backward", "regression-extrapolate-forward"]
            .map(|name| own.number(name).unwrap_or(0.0));
        let name = short(own.text_of("regression-name").unwrap_or_default());
        let equation = element.child("equation");
        let [shows_equation, shows_r_squared] =
            ["display-equation", "display-r-square"].map(|name| equation.flag(name) == Some(true));
        let label = (shows_equation || shows_r_squared).then(|| TrendLabel {
            shows_equation,
            shows_r_squared,
            offset: (0.0, 0.0),
            style: self.style(equation, lettered(10.0)),
        });
        Some(Trend { fit, name, line: self.line(Some(element), [0; 3]), reach: (before, after), label })
    }

    fn errors(&self, element: Element, series: &Series) -> ErrorBars {
        let own = &settings(self.sheet, Some(element));
        let along_x = element.text_of("dimension") == Some("x");
        let [below, above] = ["lower", "upper"].map(|side| {
            let amount = |name: &str| own.number(name).unwrap_or(0.0);
            let spread = match own.text_of("error-category") {
                _ if own.flag(&format!("error-{side}-indicator")) == Some(false) => Spread::Fixed(0.0),
                Some("cell-range") => {
                    Spread::Listed(self.cells.numbers(own.text_of(&format!("error-{side}-range")), &self.allowance))
                }
                Some("percentage") => Spread::Share(amount("error-percentage") / 100.0),
                Some("standard-deviation") => Spread::Deviations(1.0),
                Some("standard-error") => Spread::StandardError,
                _ => Spread::Fixed(amount(&format!("error-{side}-limit"))),
            };
            spread.lengths(if along_x { &series.x } else { &series.values })
        });
        ErrorBars {
            along_x,
            lengths: below.into_iter().zip(above).collect(),
            line: self.line(Some(element), [0; 3]),
            capped: true,
        }
    }
}
