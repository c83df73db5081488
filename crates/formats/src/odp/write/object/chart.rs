//! A chart's document: its styles, its titles, its legend and its table.

use std::fmt::Display;

use kinedeck_model::chart::{Caption, Chart, Gaps, Legend, LegendSide, PlotKind, Stacking};
use kinedeck_model::resolve::{Chain, Line, Palette};
use kinedeck_model::{Fill, Limit, LineStyle, Page, RunStyle, ScriptClass, Style};
use kurbo::Size;

use super::data_style;
use crate::chart::column_name;
use crate::odp::chart::BAR_SOLIDS;
use crate::odp::write::properties::{GRAPHIC, Properties, TEXT, Value};
use crate::odp::write::scheme::Scheme;
use crate::odp::write::values::{decimal, distance};
use crate::write::Xml;

pub type New = Xml<'static>;

/// A style's `style:chart-properties`.
pub struct Settings(pub New);

impl Settings {
    pub fn new() -> Self {
        Self(Xml::new("style:chart-properties"))
    }

    pub fn with(self, name: &str, value: impl Display) -> Self {
        self.with_optional(name, Some(value))
    }

    pub fn with_optional(self, name: &str, value: Option<impl Display>) -> Self {
        Self(self.0.with_optional(&format!("chart:{name}"), value))
    }
}

pub struct ChartWriter<'c> {
    pub chart: &'c Chart,
    pub scheme: Scheme,
    size: Size,
    styles: Vec<New>,
    /// Gradients, hatches and dashes.
    definitions: Vec<New>,
    /// The table's columns, each from its heading down.
    columns: Vec<Vec<New>>,
}

/// The parts of the document, by name.
pub fn parts(chart: &Chart, size: Size, slide: &Scheme) -> Vec<(&'static str, Vec<u8>)> {
    let page = Page { theme: chart.theme.clone(), color_map: chart.color_map, ..Page::default() };
    let palette = if page.theme.is_some() { Palette::of(&page) } else { slide.palette };
    let scheme = Scheme {
        palette,
        theme: page.theme.or(slide.theme.clone()),
        lost: Default::default(),
        kept: Default::default(),
        ..*slide
    };
    let (styles, definitions, columns) = Default::default();
    let mut writer = ChartWriter { chart, scheme, size, styles, definitions, columns };
    let body = Xml::new("office:body").with_child(Xml::new("office:chart").with_child(writer.whole()));
    let has_groups = chart.plots.iter().any(|plot| !plot.categories.groups.is_empty());
    for (is_lost, message) in [
        (!chart.annotations.members.is_empty(), "the shapes that were drawn on the chart are left out"),
        (chart.table.is_some(), "the table under the chart is left out"),
        (has_groups, "the outer rows of the chart's category labels are left out"),
    ] {
        if is_lost {
            slide.drop("chart-part", message);
        }
    }
    slide.lost.borrow_mut().extend(writer.scheme.lost.take());
    let root = |name| Xml::new(name).with("office:version", "1.3");
    let content = root("office:document-content")
        .with_children([Xml::new("office:automatic-styles").with_children(writer.styles), body]);
    let styles = root("office:document-styles").with_child(Xml::new("office:styles").with_children(writer.definitions));
    vec![("content", content.declaring("chart").to_part()), ("styles", styles.to_part())]
}

pub fn class(kind: PlotKind) -> &'static str {
    match kind {
        PlotKind::Bar { .. } => "chart:bar",
        PlotKind::Line => "chart:line",
        PlotKind::Area => "chart:area",
        PlotKind::Scatter => "chart:scatter",
        PlotKind::Bubble { .. } => "chart:bubble",
        PlotKind::Radar { filled: false } => "chart:radar",
        PlotKind::Radar { filled: true } => "chart:filled-radar",
        PlotKind::Pie { hole: 0.0, .. } => "chart:circle",
        PlotKind::Pie { .. } => "chart:ring",
    }
}

pub fn text_cell(text: &str) -> New {
    Xml::new("table:table-cell").with("office:value-type", "string").with_child(Xml::new("text:p").with_text(text))
}

pub fn number_cell(number: Option<f64>) -> New {
    let text = number.map_or("NaN".into(), |number| number.to_string());
    text_cell(&text).with("office:value-type", "float").with("office:value", &text)
}

impl ChartWriter<'_> {
    fn whole(&mut self) -> New {
        let chart = self.chart;
        let titles = ["chart:title", "chart:subtitle"].into_iter().zip(&chart.titles);
        let mut children: Vec<_> = titles.map(|(name, caption)| self.caption(name, caption)).collect();
        children.extend(chart.legend.as_ref().map(|legend| self.legend(legend)));
        children.extend([self.plot_area(), self.table()]);
        let xml = Xml::new("chart:chart")
            .with("svg:width", distance(self.size.width))
            .with("svg:height", distance(self.size.height));
        let xml = xml.with("chart:class", class(chart.plots.first().map_or(PlotKind::Line, |plot| plot.kind)));
        self.styled(xml, Settings::new(), self.look(&chart.style), None).with_children(children)
    }

    fn plot_area(&mut self) -> New {
        let (chart, first) = (self.chart, self.chart.plots.first().cloned().unwrap_or_default());
        let is_sideways = first.axes.and_then(|[x, _]| chart.axes.get(x)).is_some_and(|axis| axis.vertical);
        let gaps = match chart.gaps {
            Gaps::Break => "leave-gap",
            Gaps::Zero => "use-zero",
            Gaps::Span => "ignore",
        };
        let start = if let PlotKind::Pie { start, .. } = first.kind {
            Some((90.0 - start).round().rem_euclid(360.0))
        } else {
            None
        };
        let depth = chart.depth.as_ref();
        let solid = depth.and_then(|depth| BAR_SOLIDS.into_iter().find(|(_, solid)| *solid == depth.bars));
        let view = match first.kind {
            // Impress stands a pie up, and then tips it back.
            PlotKind::Pie { squashed: squashed @ ..1.0, .. } => {
                Some((-libm::acos(squashed.max(0.0)).to_degrees(), 0.0))
            }
            _ => depth.map(|depth| (depth.tilt, depth.turn)),
        };
        let settings = Settings::new()
            .with("stacked", first.stacking == Stacking::Stacked)
            .with("percentage", first.stacking == Stacking::Percent)
            .with("vertical", is_sideways)
            .with_optional("three-dimensional", view.map(|_| true))
            .with_optional("deep", depth.map(|depth| depth.has_rows))
            .with_optional("right-angled-axes", depth.map(|depth| depth.field_of_view.is_none()))
            .with_optional("solid-type", solid.map(|(name, _)| name))
            .with("treat-empty-cells", gaps)
            .with_optional("angle-offset", start)
            .with_optional("interpolation", chart.series().any(|(_, series)| series.smooth).then_some("cubic-spline"));
        let mut xml = Xml::new("chart:plot-area").with("chart:data-source-has-labels", "both");
        if let Some((tilt, turn)) = view {
            let ((sin_x, cos_x), (sin_y, cos_y)) = (libm::sincos(tilt.to_radians()), libm::sincos(-turn.to_radians()));
            let columns =
                [cos_y, sin_x * sin_y, -cos_x * sin_y, 0.0, cos_x, sin_x, sin_y, -sin_x * cos_y, cos_x * cos_y];
            xml.set(
                "dr3d:transform",
                format!("matrix ({} 0cm 0cm 0cm)", columns.map(|entry| decimal(entry, 6)).join(" ")),
            );
            xml.set(
                "dr3d:projection",
                if depth.is_some_and(|depth| depth.field_of_view.is_some()) { "perspective" } else { "parallel" },
            );
        }
        if view.is_some() {
            // Impress's own camera is turned already, and its own light is dim.
            let scene = [("vrp", "(0 0 90000)"), ("vpn", "(0 0 1)"), ("vup", "(0 1 0)"), ("ambient-color", "#777777")];
            scene.into_iter().for_each(|(name, value)| xml.set(&format!("dr3d:{name}"), value));
        }
        if let Some(own) = chart.plot_box {
            xml = self.placed(xml, Some(own.position), Some(own.size));
            let inner = self.placed(Xml::new("chart:coordinate-region"), Some(own.position), Some(own.size));
            xml = xml.with_children((!own.holds_labels).then_some(inner));
        }
        let (axes, series) = (self.axes(&first), self.all_series());
        let wall = self.styled(Xml::new("chart:wall"), Settings::new(), self.look(&chart.wall), None);
        let floor =
            depth.map(|depth| self.styled(Xml::new("chart:floor"), Settings::new(), self.look(&depth.floor), None));
        self.styled(xml, settings, Properties::default(), None)
            .with_children(axes)
            .with_children(series)
            .with_child(wall)
            .with_children(floor)
    }

    fn placed(&self, mut xml: New, position: Option<(f64, f64)>, size: Option<(f64, f64)>) -> New {
        for (names, pair) in [(["svg:x", "svg:y"], position), (["svg:width", "svg:height"], size)] {
            xml.set_optional(names[0], pair.map(|(across, _)| distance(across * self.size.width)));
            xml.set_optional(names[1], pair.map(|(_, down)| distance(down * self.size.height)));
        }
        xml
    }

    pub fn caption(&mut self, name: &str, caption: &Caption) -> New {
        let lines: Vec<_> = caption.text.iter().map(|line| line.plain_text()).collect();
        let mut text = Xml::new("text:p");
        for (index, line) in lines.iter().enumerate() {
            text = text.with_children((index > 0).then(|| Xml::new("text:line-break")));
            text.push_text(line);
        }
        let first_run = caption.text.first().and_then(|line| line.runs.first()).map(|run| &run.style);
        let xml = self.placed(Xml::new(name), caption.position, None).with_child(text);
        self.styled(xml, Self::turned(&caption.style), self.lettering(&caption.style, first_run), None)
    }

    pub fn turned(style: &Style) -> Settings {
        let rotation = style.chain().find_map(|style| style.text_box.rotation);
        Settings(
            Settings::new().0.with_optional(
                "style:rotation-angle",
                rotation.map(|degrees| decimal((-degrees).rem_euclid(360.0), 2)),
            ),
        )
    }

    fn legend(&mut self, legend: &Legend) -> New {
        let side = match legend.side {
            LegendSide::Left => "start",
            LegendSide::Top => "top",
            LegendSide::Right => "end",
            LegendSide::Bottom => "bottom",
            LegendSide::TopRight => "top-end",
        };
        let xml = self.placed(Xml::new("chart:legend").with("chart:legend-position", side), legend.position, None);
        self.styled(xml, Settings::new(), self.look(&legend.style).and(self.lettering(&legend.style, None)), None)
    }

    /// Adds a column to the table. Gives the address of its heading, and the range of its cells.
    pub fn column(&mut self, heading: &str, cells: Vec<New>) -> (String, String) {
        let (name, last) = (column_name(self.columns.len()), cells.len().max(1) + 1);
        self.columns.push([text_cell(heading)].into_iter().chain(cells).collect());
        (format!("local-table.${name}$1"), format!("local-table.${name}$2:.${name}${last}"))
    }

    fn table(&mut self) -> New {
        let mut columns: Vec<_> = std::mem::take(&mut self.columns).into_iter().map(Vec::into_iter).collect();
        let (width, limits) = (columns.len().max(1), self.scheme.limits);
        let mut count = columns.iter().map(ExactSizeIterator::len).max().unwrap_or(0);
        // Short columns are padded, so one long series makes the table far larger than the data.
        if let Err(refusal) = limits.check(Limit::CHART_VALUES, (count * width) as u64, "its table") {
            self.scheme.drop("huge-chart", &format!("a chart is cut short: {refusal}"));
            count = limits.chart_values as usize / width;
        }
        let mut row = || {
            let cells = columns.iter_mut().map(|column| column.next().unwrap_or_else(|| number_cell(None)));
            Xml::new("table:table-row").with_children(cells)
        };
        let others = Xml::new("table:table-column").with("table:number-columns-repeated", width.max(2) - 1);
        Xml::new("table:table").with("table:name", "local-table").with_children([
            Xml::new("table:table-header-columns").with_child(Xml::new("table:table-column")),
            Xml::new("table:table-columns").with_child(others),
            Xml::new("table:table-header-rows").with_child(row()),
            Xml::new("table:table-rows").with_children((1..count.max(2)).map(|_| row())),
        ])
    }

    pub fn filled(&self, fill: Option<&Fill>) -> Properties {
        let mut properties = Properties::default();
        let fill = fill.filter(|fill| !matches!(fill, Fill::Picture(_) | Fill::Pattern(_))).unwrap_or(&Fill::None);
        self.scheme.fill(fill, self.size, properties.add(GRAPHIC));
        properties
    }

    pub fn stroked<'s>(&self, lines: impl IntoIterator<Item = &'s LineStyle>) -> Properties {
        self.scheme.line(&Line::resolve(lines))
    }

    /// A style's fill and line.
    pub fn look(&self, style: &Style) -> Properties {
        self.filled(style.chain().find_map(|style| style.fill.as_ref()))
            .and(self.stroked(style.chain().map(|style| &style.line)))
    }

    /// A style's text, under that of a `run`.
    pub fn lettering(&self, style: &Style, run: Option<&RunStyle>) -> Properties {
        let chain = Chain::new(run.into_iter().chain(style.chain().map(|style| &style.paragraph.run)));
        let (face, mut properties) = (chain.face(ScriptClass::Latin), Properties::default());
        let color = chain.get(|run| &run.fill).and_then(|fill| self.scheme.plain_color(fill));
        (properties.add(TEXT).set("fo:font-size", format!("{}pt", decimal(face.size, 2))))
            .set("fo:font-weight", if face.weight >= 600 { "bold" } else { "normal" })
            .set("fo:font-style", if face.italic { "italic" } else { "normal" })
            .set_optional("fo:font-family", face.font.and_then(|font| self.scheme.family(font)))
            .set_optional("fo:color", color.map(|(digits, _)| digits));
        properties
    }

    /// Gives `xml` a style of its own. `format` is a spreadsheet's number format.
    pub fn styled(&mut self, xml: New, settings: Settings, properties: Properties, format: Option<&str>) -> New {
        let name = format!("ch{}", self.styles.len() + 1);
        let mut style =
            Xml::new("style:style").with("style:name", &name).with("style:family", "chart").with_child(settings.0);
        for property in properties.0 {
            let section =
                style.ensure_child(property.section, &["chart-properties", "graphic-properties", "text-properties"]);
            for (attribute, value) in property.values {
                match value {
                    Value::Text(text) => section.set(attribute, text),
                    Value::Definition(definition) => {
                        let name = format!("Definition{}", self.definitions.len() + 1);
                        section.set(attribute, &name);
                        self.definitions.push(definition.with("draw:name", name));
                    }
                    _ => {}
                }
            }
        }
        if let Some(format) = format {
            style.set("style:data-style-name", format!("N{name}"));
            self.styles.push(data_style::of_code(format).with("style:name", format!("N{name}")));
        }
        self.styles.push(style);
        xml.with("chart:style-name", name)
    }
}
