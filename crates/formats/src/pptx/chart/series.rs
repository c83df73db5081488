//! Plots, their series and their points.

use std::sync::Arc;

use kinedeck_model::chart::{
    Chart, ErrorBars, Fit, Mark, Marker, Plot, PlotKind, Series, Stacking, Symbol, Trend, TrendLabel,
};
use kinedeck_model::{Color, Fill, Style, Warning};

use super::{ChartReader, Settings, data};
use crate::chart::{MOST_AXES, MOST_EXTRAS, Spread, short};
use crate::xml::{Element, Walk};

/// In the order in which series take them.
pub const SYMBOLS: [(&str, Symbol); 9] = [
    ("diamond", Symbol::Diamond),
    ("square", Symbol::Square),
    ("triangle", Symbol::Triangle),
    ("x", Symbol::Cross),
    ("star", Symbol::Star),
    ("circle", Symbol::Circle),
    ("plus", Symbol::Plus),
    ("dot", Symbol::Dot),
    ("dash", Symbol::Dash),
];
pub const STACKINGS: [(&str, Stacking); 2] = [("stacked", Stacking::Stacked), ("percentStacked", Stacking::Percent)];

fn kind(plot: Element, view: Option<Element>) -> Option<PlotKind> {
    let share = |name, usual: f64| plot.amount(name).unwrap_or(usual) / 100.0;
    let pie = |start: Option<f64>, hole, squashed| PlotKind::Pie {
        start: start.unwrap_or(0.0),
        clockwise: true,
        hole,
        squashed,
    };
    Some(match plot.name().strip_suffix("Chart")? {
        "bar" => PlotKind::Bar { gap: share("gapWidth", 150.0), overlap: share("overlap", 0.0) },
        "bar3D" => {
            let is_stacked = plot.choice("grouping", &STACKINGS).is_some();
            PlotKind::Bar { gap: share("gapWidth", 150.0), overlap: f64::from(is_stacked) }
        }
        "line" | "line3D" | "stock" | "surface" | "surface3D" => PlotKind::Line,
        "area" | "area3D" => PlotKind::Area,
        "scatter" => PlotKind::Scatter,
        "bubble" => PlotKind::Bubble {
            scale: share("bubbleScale", 100.0),
            sized_by_width: plot.word("sizeRepresents") == Some("w"),
        },
        "radar" => PlotKind::Radar { filled: plot.word("radarStyle") == Some("filled") },
        "pie" | "ofPie" => pie(plot.amount("firstSliceAng"), 0.0, 1.0),
        "pie3D" => pie(view.amount("rotY"), 0.0, libm::sin(view.amount("rotX").unwrap_or(30.0).to_radians())),
        "doughnut" => pie(plot.amount("firstSliceAng"), share("holeSize", 50.0).clamp(0.01, 0.9), 1.0),
        _ => return None,
    })
}

fn simplification(plot: Element) -> Option<Warning> {
    match plot.name() {
        "ofPieChart" => {
            Some(Warning::approximated("chart-kind", "its second pie or bar is drawn as part of the first"))
        }
        "surfaceChart" | "surface3DChart" => Some(Warning::approximated("chart-kind", "its surface is drawn as lines")),
        _ => None,
    }
}

impl ChartReader<'_> {
    /// Adds the plots of a `c:plotArea`, and the axes that they use.
    pub(super) fn plots(&self, area: Element, view: Option<Element>, chart: &mut Chart) {
        let count = area.elements().flat_map(|plot| plot.all("ser")).count();
        let (allowed, mut axis_ids) = (self.allowance.series(count), Vec::new());
        let plots = area.elements().filter_map(|element| Some((element, kind(element, view)?)));
        for (element, kind) in plots.take(2 * MOST_AXES) {
            self.part.adopt(simplification(element).as_slice());
            let mut plot = self.plot(element, kind, count, allowed.saturating_sub(chart.series().count()));
            if !matches!(kind, PlotKind::Pie { .. }) {
                let sideways = element.word("barDir") == Some("bar");
                let mut ids = element.all("axId").map(|id| id.text_of("val"));
                let pair = [ids.next().flatten(), ids.next().flatten()];
                let find = |id| area.elements().find(|axis| axis.name().ends_with("Ax") && axis.word("axId") == id);
                let [x, y] = [0, 1].map(|place| {
                    let holds_values = place == 1 || matches!(kind, PlotKind::Scatter | PlotKind::Bubble { .. });
                    axis_ids.iter().position(|known| *known == (pair[place], place)).unwrap_or_else(|| {
                        axis_ids.push((pair[place], place));
                        chart.axes.push(self.axis(find(pair[place]), holds_values, sideways == (place == 0)));
                        chart.axes.len() - 1
                    })
                });
                let between =
                    find(pair[1]).word("crossBetween").map_or(kind != PlotKind::Area, |word| word == "between");
                chart.axes[x].between |= between || matches!(kind, PlotKind::Bar { .. });
                plot.axes = Some([x, y]);
            }
            chart.plots.push(plot);
        }
    }

    /// The chart has `count` series in all, and room for `most` more.
    fn plot(&self, element: Element, kind: PlotKind, count: usize, most: usize) -> Plot {
        let mut listed: Vec<_> = element.all("ser").take(most).collect();
        listed.sort_by_key(|series| series.child("order").value::<u32>("val"));
        let is_pie = matches!(kind, PlotKind::Pie { .. });
        let can_vary = is_pie || count == 1 && !matches!(kind, PlotKind::Area | PlotKind::Radar { filled: true });
        let has_own_color = |series: &Element| {
            let properties = series.child("spPr");
            properties.elements().chain(properties.child("ln").elements()).any(|child| child.name() == "solidFill")
        };
        let varied =
            can_vary && element.switch("varyColors").unwrap_or(is_pie) && (is_pie || !listed.iter().any(has_own_color));
        let line = |name| Some(self.looks.line(element.child(name)?, self.looks.rule(1.0)));
        let candle = |bars: Element, name, level| {
            let fill = Some(Fill::Solid(Color::rgb([level; 3])));
            self.looks.styled(bars.child(name), Style { fill, line: self.looks.rule(1.0), ..Style::default() })
        };
        let labels = listed.first().and_then(|series| series.child("dLbls")).or(element.child("dLbls"));
        let mut plot = Plot {
            kind,
            stacking: element.choice("grouping", &STACKINGS).unwrap_or_default(),
            categories: self.categories(listed.iter().find_map(|series| series.child("cat"))),
            varied,
            leader_lines: labels
                .has("showLeaderLines")
                .then(|| self.looks.line(labels.child("leaderLines").unwrap_or(element), self.looks.rule(1.0))),
            drop_lines: line("dropLines"),
            range_lines: line("hiLowLines"),
            candles: element
                .child("upDownBars")
                .map(|bars| [candle(bars, "upBars", 255), candle(bars, "downBars", 64)]),
            ..Plot::default()
        };
        plot.series = listed.into_iter().map(|series| self.series(series, &plot, count)).collect();
        plot
    }

    fn series(&self, element: Element, plot: &Plot, count: usize) -> Series {
        let index = element.child("idx").value::<u16>("val").map_or(0, usize::from);
        let name = Some(data::name(element.child("tx"))).filter(|name| !name.is_empty());
        let mut series = Series {
            name: name.unwrap_or_else(|| format!("Series{}", index + 1)),
            values: self.numbers(element.child("val").or(element.child("yVal"))),
            x: self.numbers(element.child("xVal")),
            sizes: self.numbers(element.child("bubbleSize")),
            smooth: element.has("smooth"),
            mark: self.mark(element, plot.kind, &self.looks.color(index, count), index),
            trends: element.all("trendline").take(MOST_EXTRAS).filter_map(|trend| self.trend(trend)).collect(),
            ..Series::default()
        };
        let labels = element.child("dLbls").or(element.parent_element().child("dLbls"));
        let label_style = Arc::new(self.looks.text());
        series.mark.label = self.label(labels, &label_style);
        series.errors = element.all("errBars").take(MOST_EXTRAS).map(|bars| self.errors(bars, &series)).collect();

        let points = series.values.values.len();
        for point in 0..points {
            let is_inverted =
                element.has("invertIfNegative") && series.values.get(point).is_some_and(|value| value < 0.0);
            let label = series.mark.label.clone();
            if is_inverted {
                series
                    .points
                    .insert(point, Mark { style: self.looks.inverted(&series.mark.style), ..series.mark.clone() });
            } else if plot.varied {
                series.points.insert(
                    point,
                    Mark { label, ..self.mark(element, plot.kind, &self.looks.color(point, points), index) },
                );
            }
        }
        let label_style = self.looks.restyled(labels, &label_style);
        let styled = || element.all("dPt").chain(labels.all("dLbl"));
        for own in styled().take(self.allowance.take(styled().count())) {
            let Some(point) = own.child("idx").value("val") else { continue };
            let mark = series.points.entry(point).or_insert_with(|| series.mark.clone());
            if own.name() == "dLbl" {
                mark.label = self.label(Some(own), &label_style);
            } else {
                self.restyle(mark, own);
            }
        }
        series
    }

    /// What a `c:ser` gives its points.
    fn mark(&self, series: Element, kind: PlotKind, color: &Color, index: usize) -> Mark {
        let plot = series.parent_element();
        let is_line = matches!(kind, PlotKind::Line | PlotKind::Scatter | PlotKind::Radar { filled: false });
        let is_bare = plot.switch("marker") == Some(false) && series.child("marker").is_none()
            || plot.word("radarStyle") == Some("standard")
            || plot.name().contains("3D")
            || plot.name().starts_with("surface");
        let marker =
            Marker { symbol: SYMBOLS[index % SYMBOLS.len()].1, size: 7.0, style: self.looks.marker(color).into() };
        let mut mark = Mark {
            style: Arc::new(if is_line { self.looks.stroked(color) } else { self.looks.filled(color) }),
            marker: (is_line && !is_bare).then_some(marker),
            ..Mark::default()
        };
        self.restyle(&mut mark, series);
        mark
    }

    /// Applies a `c:ser` or a `c:dPt`.
    fn restyle(&self, mark: &mut Mark, element: Element) {
        mark.style = self.looks.restyled(Some(element), &mark.style);
        mark.explosion =
            element.amount("explosion").map_or(mark.explosion, |percent| (percent / 100.0).clamp(0.0, 4.0));
        let own = element.child("marker");
        let symbol = own.choice("symbol", &SYMBOLS);
        // One point may have a marker where its series has none.
        let added = symbol.filter(|_| element.name() == "dPt").map(|symbol| {
            let fill = mark.style.chain().find_map(|style| style.line.fill.clone());
            Marker { symbol, size: 7.0, style: Arc::new(Style { fill, ..Style::default() }) }
        });
        mark.marker =
            mark.marker.take().or(added).filter(|_| own.word("symbol") != Some("none")).map(|marker| Marker {
                symbol: symbol.unwrap_or(marker.symbol),
                size: own.amount("size").unwrap_or(marker.size).clamp(2.0, 72.0),
                style: self.looks.restyled(own, &marker.style),
            });
    }

    fn trend(&self, element: Element) -> Option<Trend> {
        let whole = |name| element.amount(name).unwrap_or(2.0) as u8;
        let fit = match element.word("trendlineType").unwrap_or("linear") {
            "linear" => Fit::Polynomial(1),
            "poly" => Fit::Polynomial(whole("order")),
            "exp" => Fit::Exponential,
            "log" => Fit::Logarithmic,
            "power" => Fit::Power,
            "movingAvg" => Fit::MovingAverage(whole("period")),
            _ => return None,
        };
        let [shows_equation, shows_r_squared] = ["dispEq", "dispRSqr"].map(|name| element.has(name));
        let label = (shows_equation || shows_r_squared).then(|| TrendLabel {
            shows_equation,
            shows_r_squared,
            offset: super::pair(element.child("trendlineLbl"), ["x", "y"]).unwrap_or_default(),
            style: self.looks.styled(element.child("trendlineLbl"), self.looks.text()),
        });
        let [before, after] = ["backward", "forward"].map(|name| element.amount(name).unwrap_or(0.0));
        let name = short(element.child("name").and_then(|name| name.text()).unwrap_or_default());
        Some(Trend { fit, name, line: self.looks.line(element, self.looks.rule(1.0)), reach: (before, after), label })
    }

    fn errors(&self, element: Element, series: &Series) -> ErrorBars {
        let along_x = element.word("errDir") == Some("x");
        let data = if along_x { &series.x } else { &series.values };
        let amount = element.child("val").number("val").unwrap_or(1.0);
        let [below, above] = [("minus", "plus"), ("plus", "minus")].map(|(side, other)| {
            let spread = match element.word("errValType") {
                _ if element.word("errBarType") == Some(other) => Spread::Fixed(0.0),
                Some("cust") => Spread::Listed(self.numbers(element.child(side))),
                Some("percentage") => Spread::Share(amount / 100.0),
                Some("stdDev") => Spread::Deviations(amount),
                Some("stdErr") => Spread::StandardError,
                _ => Spread::Fixed(amount),
            };
            spread.lengths(data)
        });
        let line = self.looks.line(element, self.looks.rule(1.0));
        ErrorBars { along_x, lengths: below.into_iter().zip(above).collect(), line, capped: !element.has("noEndCap") }
    }
}
