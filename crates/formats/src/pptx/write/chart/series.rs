//! Plots, series, points and labels.

use kinedeck_model::chart::{
    ErrorBars, Fit, Label, LabelPart, LabelPlace, Mark, Numbers, Plot, PlotKind, Series, Stacking, Symbol, Trend,
};

use super::axis::{ROW_AXIS, number_format};
use super::{ChartWriter, choice, setting, switch};
use crate::pptx::chart::BAR_SOLIDS;
use crate::pptx::chart::label::PLACES;
use crate::pptx::chart::series::{STACKINGS, SYMBOLS};
use crate::pptx::write::drawing::{New, around};
use crate::write::Xml;

/// In the schema's order.
const PARTS: [(&str, LabelPart); 5] = [
    ("showVal", LabelPart::Value),
    ("showCatName", LabelPart::Category),
    ("showSerName", LabelPart::Series),
    ("showPercent", LabelPart::Percentage),
    ("showBubbleSize", LabelPart::Size),
];

fn percent(name: &str, share: f64, least: f64, most: f64) -> New {
    setting(name, (share * 100.0).round().clamp(least, most))
}

/// PowerPoint refuses a file whose labels are in a place that their kind of plot does not offer.
fn offers(plot: &Plot, place: LabelPlace) -> bool {
    use LabelPlace::*;
    match plot.kind {
        PlotKind::Bar { .. } => {
            matches!(place, Center | InsideEnd | InsideBase) || place == OutsideEnd && plot.stacking == Stacking::None
        }
        PlotKind::Line | PlotKind::Scatter | PlotKind::Bubble { .. } => {
            matches!(place, Center | Left | Right | Above | Below)
        }
        PlotKind::Pie { hole: 0.0, .. } => matches!(place, Center | InsideEnd | OutsideEnd | BestFit),
        _ => false,
    }
}

impl ChartWriter<'_> {
    pub(super) fn plot(&mut self, index: usize) -> New {
        let (chart, plot) = (self.chart, &self.chart.plots[index]);
        let grouping =
            |usual| choice("grouping", &STACKINGS, plot.stacking).unwrap_or_else(|| setting("grouping", usual));
        let lines = [("c:dropLines", &plot.drop_lines), ("c:hiLowLines", &plot.range_lines)];
        let [drops, ranges] = lines.map(|(name, line)| line.as_ref().map(|line| self.line(name, line)));
        let (name, before, after) = match plot.kind {
            PlotKind::Bar { gap, overlap } => {
                let is_sideways = plot.axes.and_then(|[x, _]| chart.axes.get(x)).is_some_and(|axis| axis.vertical);
                let before = vec![setting("barDir", if is_sideways { "bar" } else { "col" }), grouping("clustered")];
                ("bar", before, vec![percent("gapWidth", gap, 0.0, 500.0), percent("overlap", overlap, -100.0, 100.0)])
            }
            PlotKind::Line => {
                let candles = plot.candles.as_ref().map(|styles| {
                    let bars = ["c:upBars", "c:downBars"].into_iter().zip(styles);
                    Xml::new("c:upDownBars")
                        .with_children(bars.map(|(name, style)| around(name, self.shape_properties(style))))
                });
                (
                    "line",
                    vec![grouping("standard")],
                    [drops, ranges, candles, Some(switch("marker", true))].into_iter().flatten().collect(),
                )
            }
            PlotKind::Area => ("area", vec![grouping("standard")], Vec::from_iter(drops)),
            PlotKind::Scatter => ("scatter", vec![setting("scatterStyle", "lineMarker")], Vec::new()),
            PlotKind::Bubble { scale, sized_by_width } => {
                let measure = setting("sizeRepresents", if sized_by_width { "w" } else { "area" });
                ("bubble", Vec::new(), vec![percent("bubbleScale", scale, 0.0, 300.0), measure])
            }
            PlotKind::Radar { filled } => {
                ("radar", vec![setting("radarStyle", if filled { "filled" } else { "marker" })], Vec::new())
            }
            PlotKind::Pie { start, clockwise, hole, squashed } => {
                if !clockwise {
                    self.part.approximate("chart-direction", "its slices now run clockwise");
                }
                let start = setting("firstSliceAng", start.round().rem_euclid(360.0));
                match (hole > 0.0, squashed < 1.0) {
                    (true, _) => ("doughnut", Vec::new(), vec![start, percent("holeSize", hole, 10.0, 90.0)]),
                    (false, true) => ("pie3D", Vec::new(), Vec::new()),
                    (false, false) => ("pie", Vec::new(), vec![start]),
                }
            }
        };
        let (name, before, after) = match self.depth() {
            None => (name.to_owned(), before, after),
            Some(depth) => {
                let kept = |mut list: Vec<New>, names: &[&str]| {
                    list.retain(|setting| names.contains(&setting.name()));
                    list
                };
                let (mut before, mut after) = (kept(before, &["barDir"]), kept(after, &["gapWidth", "dropLines"]));
                before.push(grouping(if depth.has_rows || name != "bar" { "standard" } else { "clustered" }));
                after.push(percent("gapDepth", depth.gap, 0.0, 500.0));
                after.extend(choice("shape", &BAR_SOLIDS, depth.bars).filter(|_| name == "bar"));
                (format!("{name}3D"), before, after)
            }
        };
        let first: usize = chart.plots[..index].iter().map(|earlier| earlier.series.len()).sum();
        let categories = match &plot.categories.names[..] {
            [] => self.workbook.numbers("c:cat", "", &plot.categories.numbers),
            names => Some(self.workbook.names(names)),
        };
        let series: Vec<_> = plot
            .series
            .iter()
            .zip(first..)
            .map(|(series, number)| self.series(series, number, plot, categories.clone()))
            .collect();
        let ids = plot
            .axes
            .into_iter()
            .flat_map(|pair| self.axis_ids(pair))
            .chain(self.depth().map(|_| ROW_AXIS))
            .map(|id| setting("axId", id));
        let xml =
            Xml::new(&format!("c:{name}Chart")).with_children(before).with_child(switch("varyColors", plot.varied));
        xml.with_children(series).with_children(after).with_children(ids)
    }

    fn series(&mut self, series: &Series, number: usize, plot: &Plot, categories: Option<New>) -> New {
        let kind = plot.kind;
        let has_x = matches!(kind, PlotKind::Scatter | PlotKind::Bubble { .. });
        let x = if has_x { self.workbook.numbers("c:xVal", "", &series.x) } else { categories };
        let name = self.workbook.heading(&series.name);
        let values = self.workbook.numbers(if has_x { "c:yVal" } else { "c:val" }, &series.name, &series.values);
        let sizes = self.workbook.numbers("c:bubbleSize", "", &series.sizes);
        let has_axes = !matches!(kind, PlotKind::Pie { .. } | PlotKind::Radar { .. }) && self.depth().is_none();
        let point = |(index, mark): (&usize, &Mark)| {
            around("c:dPt", setting("idx", index))
                .with_children(self.mark(mark, kind))
                .with_child(self.shape_properties(&mark.style))
        };
        let errors = series.errors.iter().take(if has_x || kind == PlotKind::Area { 2 } else { 1 });
        Xml::new("c:ser")
            .with_children([
                setting("idx", number),
                setting("order", number),
                name,
                self.shape_properties(&series.mark.style),
            ])
            .with_children(self.mark(&series.mark, kind))
            .with_children(series.points.iter().map(point))
            .with_children(self.labels(series, plot))
            .with_children(series.trends.iter().filter(|_| has_axes).map(|trend| self.trend(trend)))
            .with_children(errors.filter(|_| has_axes).map(|bars| self.errors(bars, has_x)))
            .with_children([x, values, sizes].into_iter().flatten())
            .with_children(matches!(kind, PlotKind::Line | PlotKind::Scatter).then(|| switch("smooth", series.smooth)))
    }

    /// The one setting that a series or a point has in this kind of plot.
    fn mark(&self, mark: &Mark, kind: PlotKind) -> Option<New> {
        Some(match (kind, &mark.marker) {
            (PlotKind::Area, _) => return None,
            (PlotKind::Bar { .. } | PlotKind::Bubble { .. }, _) => switch("invertIfNegative", false),
            (PlotKind::Pie { .. }, _) => percent("explosion", mark.explosion, 0.0, 400.0),
            (_, None) => around("c:marker", setting("symbol", "none")),
            (_, Some(marker)) => {
                let symbol = if marker.symbol == Symbol::TriangleDown { Symbol::Triangle } else { marker.symbol };
                let rest =
                    [setting("size", marker.size.round().clamp(2.0, 72.0)), self.shape_properties(&marker.style)];
                Xml::new("c:marker").with_children(choice("symbol", &SYMBOLS, symbol)).with_children(rest)
            }
        })
    }

    fn labels(&self, series: &Series, plot: &Plot) -> Option<New> {
        let own = series.points.iter().filter(|(_, mark)| mark.label != series.mark.label).map(|(index, mark)| {
            let xml = around("c:dLbl", setting("idx", index));
            let Some(label) = &mark.label else { return xml.with_child(switch("delete", true)) };
            let text = (!label.text.is_empty()).then(|| self.rich_text(&label.text, &label.style));
            xml.with_children(text).with_children(self.label(label, plot))
        });
        let own: Vec<_> = own.collect();
        let usual = self.label(series.mark.label.as_deref().unwrap_or(&Label::default()), plot);
        (series.mark.label.is_some() || !own.is_empty())
            .then(|| Xml::new("c:dLbls").with_children(own).with_children(usual))
    }

    fn label(&self, label: &Label, plot: &Plot) -> Vec<New> {
        let mut children = vec![number_format(label.format.as_deref())];
        children.extend(self.formatting(&label.style));
        children.extend(
            label
                .place
                .filter(|place| offers(plot, *place) && self.depth().is_none())
                .and_then(|place| choice("dLblPos", &PLACES, place)),
        );
        children.push(switch("showLegendKey", false));
        children.extend(PARTS.map(|(name, part)| switch(name, label.parts.contains(&part))));
        children.push(Xml::new("c:separator").with_text(&label.separator));
        children
    }

    fn trend(&self, trend: &Trend) -> New {
        let (kind, detail) = match trend.fit {
            Fit::Polynomial(..=1) => ("linear", None),
            Fit::Polynomial(degree) => ("poly", Some(setting("order", degree.min(6)))),
            Fit::Exponential => ("exp", None),
            Fit::Logarithmic => ("log", None),
            Fit::Power => ("power", None),
            Fit::MovingAverage(period) => ("movingAvg", Some(setting("period", period.max(2)))),
        };
        Xml::new("c:trendline")
            .with_children((!trend.name.is_empty()).then(|| Xml::new("c:name").with_text(&trend.name)))
            .with_children([
                Xml::new("c:spPr").with_children(self.outline(&trend.line)),
                setting("trendlineType", kind),
            ])
            .with_children(detail)
            .with_children([setting("forward", trend.reach.1), setting("backward", trend.reach.0)])
            .with_child(switch("dispRSqr", trend.label.as_ref().is_some_and(|label| label.shows_r_squared)))
            .with_child(switch("dispEq", trend.label.as_ref().is_some_and(|label| label.shows_equation)))
    }

    fn errors(&self, bars: &ErrorBars, has_x: bool) -> New {
        let lengths = |name, pick: fn(&(f64, f64)) -> f64| {
            let values = bars.lengths.iter().map(|pair| Some(pick(pair))).collect();
            around(name, super::workbook::number_cache("c:numLit", &Numbers { values, format: String::new() }))
        };
        Xml::new("c:errBars")
            .with_children(has_x.then(|| setting("errDir", if bars.along_x { "x" } else { "y" })))
            .with_children([
                setting("errBarType", "both"),
                setting("errValType", "cust"),
                switch("noEndCap", !bars.capped),
            ])
            .with_children([lengths("c:plus", |pair| pair.1), lengths("c:minus", |pair| pair.0)])
            .with_child(Xml::new("c:spPr").with_children(self.outline(&bars.line)))
    }
}
