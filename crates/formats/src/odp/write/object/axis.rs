//! A chart's axes. OpenDocument has one for the categories, and a primary and a secondary one for values.

use kinedeck_model::chart::{Axis, AxisKind, AxisLabels, Crossing, Plot, PlotKind, Stacking};

use super::chart::{ChartWriter, New, Settings, number_cell, text_cell};
use crate::write::Xml;

impl ChartWriter<'_> {
    pub fn is_secondary(&self, plot: &Plot) -> bool {
        plot.axes.map(|[_, y]| y) != self.chart.plots.first().and_then(|first| first.axes).map(|[_, y]| y)
    }

    /// Also makes the table's first column.
    pub fn axes(&mut self, first: &Plot) -> Vec<New> {
        let (chart, categories) = (self.chart, &first.categories);
        let cells = match &categories.names[..] {
            [] if categories.numbers.values.is_empty() => {
                let count = chart.series().map(|(_, series)| series.values.values.len()).max().unwrap_or(0);
                (1..=count).map(|number| text_cell(&number.to_string())).collect()
            }
            [] => categories.numbers.values.iter().copied().map(number_cell).collect(),
            names => names.iter().map(|name| text_cell(name)).collect(),
        };
        let range = Xml::new("chart:categories").with("table:cell-range-address", self.column("", cells).1);
        // Pies and radar plots keep their direction on an axis, and Impress's own is anticlockwise.
        let is_clockwise = matches!(first.kind, PlotKind::Pie { clockwise: true, .. });
        let unseen = Axis { hidden: true, reversed: is_clockwise, ..Axis::default() };
        let axis = |plot: &Plot, role: usize| plot.axes.and_then(|pair| chart.axes.get(pair[role])).unwrap_or(&unseen);
        let is_round = matches!(first.kind, PlotKind::Radar { .. });
        let x =
            Axis { reversed: first.axes.is_some() && axis(first, 0).reversed != is_round, ..axis(first, 0).clone() };
        let mut written =
            vec![self.axis(&x, "primary-x", first, Some(range)), self.axis(axis(first, 1), "primary-y", first, None)];
        if let Some(second) = chart.plots.iter().find(|plot| self.is_secondary(plot)) {
            written.push(self.axis(axis(second, 1), "secondary-y", second, None));
        }
        written
    }

    /// The axis of the `categories`, if they are given, or else of the plot's values.
    fn axis(&mut self, axis: &Axis, name: &str, plot: &Plot, categories: Option<New>) -> New {
        let is_logarithmic = matches!(axis.kind, AxisKind::Value { logarithm: Some(_), .. });
        let of_values = |value: Option<f64>| value.filter(|_| matches!(axis.kind, AxisKind::Value { .. }));
        let crossing = match axis.crossing {
            Crossing::Zero => "0".into(),
            Crossing::Minimum => "start".into(),
            Crossing::Maximum => "end".into(),
            Crossing::At(value) => value.to_string(),
        };
        let labels = match axis.labels {
            AxisLabels::Low => "outside-start",
            AxisLabels::High => "outside-end",
            _ => "near-axis",
        };
        let mut settings = Self::turned(&axis.style)
            .with("visible", !axis.hidden)
            .with("display-label", !axis.hidden && axis.labels != AxisLabels::None)
            .with("axis-label-position", labels)
            .with("axis-position", crossing)
            .with("reverse-direction", axis.reversed)
            .with("logarithmic", is_logarithmic)
            .with("link-data-style-to-source", false)
            .with_optional("minimum", of_values(axis.minimum))
            .with_optional("maximum", of_values(axis.maximum))
            .with_optional("interval-major", of_values(axis.major));
        for (class, marks) in ["major", "minor"].into_iter().zip(axis.ticks) {
            settings = settings
                .with(&format!("tick-marks-{class}-inner"), marks.inside)
                .with(&format!("tick-marks-{class}-outer"), marks.outside);
        }
        if let (PlotKind::Bar { gap, overlap }, None) = (plot.kind, &categories) {
            settings = settings.with("gap-width", (gap * 100.0).round()).with("overlap", (overlap * 100.0).round());
        }
        settings.0.set("text:line-break", categories.is_some());
        let of_data = match (&categories, plot.series.first()) {
            (Some(_), Some(series)) if !series.x.values.is_empty() => &series.x.format,
            (None, _) if plot.stacking == Stacking::Percent => "0%",
            (None, Some(series)) => &series.values.format,
            _ => &plot.categories.numbers.format,
        };
        let mut xml = Xml::new("chart:axis").with("chart:dimension", &name[name.len() - 1..]).with("chart:name", name);
        if matches!(axis.kind, AxisKind::Date { .. }) {
            xml = xml.with("chartooo:axis-type", "date").with_child(Xml::new("chartooo:date-scale"));
        }
        xml = xml
            .with_children(axis.title.as_ref().map(|title| self.caption("chart:title", title)))
            .with_children(categories);
        for (class, line) in ["major", "minor"].into_iter().zip(&axis.gridlines).filter(|(_, line)| line.is_some()) {
            xml.push(self.styled(
                Xml::new("chart:grid").with("chart:class", class),
                Settings::new(),
                self.stroked(line),
                None,
            ));
        }
        let properties =
            self.stroked(axis.style.chain().map(|style| &style.line)).and(self.lettering(&axis.style, None));
        self.styled(xml, settings, properties, Some(axis.format.as_deref().unwrap_or(of_data)))
    }
}
