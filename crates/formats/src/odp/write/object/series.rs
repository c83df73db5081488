//! A chart's series, with their points, labels, trend lines and error bars.

use kinedeck_model::chart::{
    ErrorBars, Fit, LabelPart, LabelPlace, Mark, Numbers, Plot, PlotKind, Series, Stacking, Trend,
};
use kinedeck_model::{Fill, LineStyle};

use super::chart::{ChartWriter, New, Settings, class, number_cell};
use crate::odp::chart::BAR_SOLIDS;
use crate::odp::chart::series::{PLACES, SYMBOLS};
use crate::odp::write::values::distance;
use crate::write::Xml;

fn word<T: PartialEq>(table: &[(&'static str, T)], value: T) -> Option<&'static str> {
    table.iter().find(|(_, known)| *known == value).map(|(word, _)| *word)
}

impl ChartWriter<'_> {
    pub fn all_series(&mut self) -> Vec<New> {
        let chart = self.chart;
        chart.series().map(|(plot, series)| self.series(series, plot)).collect()
    }

    fn numbers(&mut self, heading: &str, numbers: &Numbers) -> (String, String) {
        self.column(heading, numbers.values.iter().copied().map(number_cell).collect())
    }

    fn series(&mut self, series: &Series, plot: &Plot) -> New {
        let counted = Numbers {
            values: (1..=series.values.values.len()).map(|x| Some(x as f64)).collect(),
            ..Numbers::default()
        };
        let x = if series.x.values.is_empty() { &counted } else { &series.x };
        // A bubble's own values are its sizes.
        let (own, domains) = match plot.kind {
            PlotKind::Bubble { .. } => (&series.sizes, vec![&series.values, x]),
            PlotKind::Scatter => (&series.values, vec![x]),
            _ => (&series.values, Vec::new()),
        };
        let domain = |numbers| Xml::new("chart:domain").with("table:cell-range-address", self.numbers("", numbers).1);
        let mut xml = Xml::new("chart:series").with_children(domains.into_iter().map(domain).collect::<Vec<_>>());
        let (heading, range) = self.numbers(&series.name, own);
        xml = (xml.with("chart:values-cell-range-address", range).with("chart:label-cell-address", heading))
            .with("chart:class", class(plot.kind).replace("ring", "circle"))
            .with("chart:attached-axis", if self.is_secondary(plot) { "secondary-y" } else { "primary-y" });
        for trend in &series.trends {
            xml.push(self.trend(trend));
        }
        for bars in &series.errors {
            xml.push(self.errors(bars));
        }
        let mut next = 0;
        for (index, mark) in series.points.range(..own.values.len()) {
            xml = xml.with_children(
                (*index > next).then(|| Xml::new("chart:data-point").with("chart:repeated", index - next)),
            );
            xml.push(self.marked(Xml::new("chart:data-point"), mark, series, plot));
            next = index + 1;
        }
        self.marked(xml, &series.mark, series, plot)
    }

    /// Styles a series or one of its points.
    fn marked(&mut self, xml: New, mark: &Mark, series: &Series, plot: &Plot) -> New {
        let (label, marker) = (mark.label.as_deref(), mark.marker.as_ref());
        let shows = |part| label.is_some_and(|label| label.parts.contains(&part));
        let number = [["none", "percentage"], ["value", "value-and-percentage"]];
        let kind = plot.kind;
        let usual_place = match kind {
            PlotKind::Bar { .. } if plot.stacking == Stacking::None => Some(LabelPlace::OutsideEnd),
            PlotKind::Line | PlotKind::Scatter => Some(LabelPlace::Right),
            _ => None,
        };
        let mut settings = Settings::new()
            .with("symbol-type", if marker.is_some() { "named-symbol" } else { "none" })
            .with_optional("symbol-name", marker.and_then(|marker| word(&SYMBOLS, marker.symbol)))
            .with_optional("symbol-width", marker.map(|marker| distance(marker.size)))
            .with_optional("symbol-height", marker.map(|marker| distance(marker.size)))
            .with("pie-offset", (mark.explosion * 100.0).round())
            .with_optional("solid-type", self.chart.depth.as_ref().and_then(|depth| word(&BAR_SOLIDS, depth.bars)))
            .with("link-data-style-to-source", false)
            .with(
                "data-label-number",
                number[usize::from(shows(LabelPart::Value))][usize::from(shows(LabelPart::Percentage))],
            )
            .with("data-label-text", shows(LabelPart::Category))
            .with_optional("label-position", label.and_then(|label| word(&PLACES, label.place.or(usual_place)?)));
        if let Some(label) = label.filter(|label| label.parts.len() > 1) {
            let text = Xml::new("text:p");
            let text = if label.separator == "\n" {
                text.with_child(Xml::new("text:line-break"))
            } else {
                text.with_text(&label.separator)
            };
            settings.0.push(Xml::new("chart:label-separator").with_child(text));
        }
        let mut properties = self.look(&mark.style);
        if matches!(kind, PlotKind::Line | PlotKind::Scatter | PlotKind::Radar { filled: false }) {
            // Impress gives a line and its markers one colour, which it reads from the stroke even where that is off.
            let line =
                mark.style.chain().find_map(|style| style.line.fill.as_ref()).filter(|fill| **fill != Fill::None);
            let fill = line.or(marker.and_then(|marker| marker.style.chain().find_map(|style| style.fill.as_ref())));
            let colored = self.stroked([&LineStyle { fill: fill.cloned(), ..LineStyle::default() }]);
            properties = colored.and(properties).and(self.filled(fill));
        }
        let properties = properties.and(label.map(|label| self.lettering(&label.style, None)).unwrap_or_default());
        let format = label.filter(|_| shows(LabelPart::Value)).and_then(|label| label.format.as_deref());
        self.styled(xml, settings, properties, Some(format.unwrap_or(&series.values.format)))
    }

    fn trend(&mut self, trend: &Trend) -> New {
        let settings = Settings::new();
        let (kind, settings) = match trend.fit {
            Fit::Polynomial(..=1) => ("linear", settings),
            Fit::Polynomial(degree) => ("polynomial", settings.with("regression-max-degree", degree)),
            Fit::Exponential => ("exponential", settings),
            Fit::Logarithmic => ("logarithmic", settings),
            Fit::Power => ("power", settings),
            Fit::MovingAverage(period) => ("moving-average", settings.with("regression-period", period.max(1))),
        };
        let settings = settings
            .with("regression-type", kind)
            .with_optional("regression-name", Some(&trend.name).filter(|name| !name.is_empty()));
        let equation = trend.label.as_ref().map(|label| {
            let xml = Xml::new("chart:equation").with("chart:display-equation", label.shows_equation);
            let xml = xml.with("chart:display-r-square", label.shows_r_squared);
            self.styled(xml, Settings::new(), self.lettering(&label.style, None), Some("0.0000"))
        });
        self.styled(
            Xml::new("chart:regression-curve").with_children(equation),
            settings,
            self.stroked([&trend.line]),
            None,
        )
    }

    fn errors(&mut self, bars: &ErrorBars) -> New {
        let (below, above): (Vec<_>, Vec<_>) =
            bars.lengths.iter().map(|(below, above)| (Some(*below), Some(*above))).unzip();
        let mut settings = Settings::new().with("error-category", "cell-range");
        for (side, values) in [("upper", above), ("lower", below)] {
            let range = self.numbers("", &Numbers { values, ..Numbers::default() }).1;
            settings =
                settings.with(&format!("error-{side}-indicator"), true).with(&format!("error-{side}-range"), range);
        }
        let xml = Xml::new("chart:error-indicator").with("chart:dimension", if bars.along_x { "x" } else { "y" });
        self.styled(xml, settings, self.stroked([&bars.line]), None)
    }
}
