//! Charts, from the values that their part caches. The workbook behind them is never opened.

mod annotation;
pub mod axis;
mod data;
pub mod label;
mod look;
pub mod series;

use std::sync::Arc;

use kinedeck_model::chart::{BarSolid, Caption, Chart, Depth, Gaps, Legend, LegendSide, PlotBox, PlotKind};
use kinedeck_model::{Content, Style};

use self::look::Looks;
use super::drawing::{color, text};
use super::part::Part;
use super::shape::ShapeReader;
use super::{alternate, theme};
use crate::chart::{Allowance, damaged, plain_text};
use crate::xml::{Element, Walk};

pub const LEGEND_SIDES: [(&str, LegendSide); 5] = [
    ("l", LegendSide::Left),
    ("t", LegendSide::Top),
    ("r", LegendSide::Right),
    ("b", LegendSide::Bottom),
    ("tr", LegendSide::TopRight),
];
pub const GAPS: [(&str, Gaps); 3] = [("gap", Gaps::Break), ("zero", Gaps::Zero), ("span", Gaps::Span)];

pub const BAR_SOLIDS: [(&str, BarSolid); 6] = [
    ("box", BarSolid::Box),
    ("cylinder", BarSolid::Cylinder),
    ("cone", BarSolid::Cone),
    ("pyramid", BarSolid::Pyramid),
    ("coneToMax", BarSolid::Cone),
    ("pyramidToMax", BarSolid::Pyramid),
];

/// A chart's settings are child elements with a `val`.
trait Settings<'a>: Walk<'a> {
    fn word(self, name: &str) -> Option<&'a str> {
        self.child(name).text_of("val")
    }

    /// Strict files write percentages with their sign.
    fn amount(self, name: &str) -> Option<f64> {
        super::units::number(self.word(name)?.trim_end_matches('%'))
    }

    /// A switch with no value is on.
    fn switch(self, name: &str) -> Option<bool> {
        Some(self.child(name)?.flag("val").unwrap_or(true))
    }

    fn has(self, name: &str) -> bool {
        self.switch(name) == Some(true)
    }

    fn choice<T: Copy>(self, name: &str, table: &[(&str, T)]) -> Option<T> {
        let word = self.word(name)?;
        table.iter().find(|(known, _)| *known == word).map(|(_, value)| *value)
    }
}

impl<'a, T: Walk<'a>> Settings<'a> for T {}

struct ChartReader<'r> {
    part: &'r Part<'r>,
    looks: Looks<'r>,
    allowance: Allowance,
}

/// `link` is the frame's `c:chart`.
pub fn read(slide: &ShapeReader, link: Element) -> Content {
    let read = |part: &Part, root: Element| {
        let reader = ChartReader {
            part,
            looks: Looks::new(part, slide.formats, root),
            allowance: Allowance::new(part.source.package.limits),
        };
        let mut chart = reader.chart(root)?;
        part.adopt(reader.allowance.warning().as_slice());
        chart.annotations = annotation::read(slide, part, root);
        Some(chart)
    };
    let name = slide.part.relationships.part_named_by(link, "id");
    let problem = match name.map(|name| slide.part.read_related(name, read)) {
        Some(Ok(Some(chart))) => return Content::Chart(Arc::new(chart)),
        Some(Ok(None)) => damaged("it has no plot of a known kind"),
        Some(Err(error)) => damaged(error),
        None => damaged("it is not in the file"),
    };
    slide.part.warn(problem);
    Content::Unsupported
}

impl ChartReader<'_> {
    fn chart(&self, root: Element) -> Option<Chart> {
        let element = root.child("chart");
        let area = element.child("plotArea")?;
        let mut chart = Chart {
            style: self.looks.styled(Some(root), self.looks.area()),
            legend: element.child("legend").map(|legend| self.legend(legend)),
            wall: self.looks.styled(Some(area), self.looks.wall()),
            plot_box: plot_box(area),
            gaps: element.choice("dispBlanksAs", &GAPS).unwrap_or_default(),
            table: area.child("dTable").map(|table| self.looks.styled(Some(table), self.looks.ruled())),
            dates_from_1904: root.has("date1904"),
            theme: self.part.relationships.part("themeOverride").and_then(|_| theme::of_page(self.part, None).0),
            color_map: root.child("clrMapOvr").map(color::map),
            ..Chart::default()
        };
        self.plots(area, element.child("view3D"), &mut chart);
        chart.plots.first()?;
        chart.depth = self.depth(element, area);
        if chart.depth.is_some() {
            chart.wall = self.looks.styled(element.child("backWall"), self.looks.wall());
        }

        // A chart of one series is named after it.
        let is_pie = matches!(chart.plots[0].kind, PlotKind::Pie { hole: 0.0, .. });
        let only = chart.series().next().filter(|_| is_pie || chart.series().count() == 1);
        let name = only.map(|(_, series)| series.name.clone()).filter(|_| area.descendants().any(is_series_name));
        let title = element.child("title");
        if title.is_some() || name.is_some() && element.switch("autoTitleDeleted") == Some(false) {
            chart.titles.push(self.caption(title, name.as_deref().unwrap_or("Chart Title"), self.looks.title()));
        }
        Some(chart)
    }

    /// Of a `c:chart`, and its `c:plotArea`.
    fn depth(&self, chart: Option<Element>, area: Element) -> Option<Depth> {
        let plot = area.elements().find(|plot| matches!(plot.name(), "bar3DChart" | "line3DChart" | "area3DChart"))?;
        let (view, rows) = (chart.child("view3D"), area.child("serAx"));
        let is_bar = plot.name() == "bar3DChart";
        let bars = plot.child("ser").choice("shape", &BAR_SOLIDS).or(plot.choice("shape", &BAR_SOLIDS));
        Some(Depth {
            tilt: view.amount("rotX").unwrap_or(15.0).clamp(-90.0, 90.0),
            turn: view.amount("rotY").unwrap_or(20.0) % 360.0,
            // The file counts half degrees.
            field_of_view: (view.switch("rAngAx") == Some(false))
                .then(|| view.amount("perspective").unwrap_or(30.0) / 2.0),
            thickness: view.amount("depthPercent").unwrap_or(100.0).clamp(20.0, 2000.0) / 100.0,
            gap: plot.amount("gapDepth").unwrap_or(150.0).clamp(0.0, 500.0) / 100.0,
            has_rows: plot.word("grouping").map_or(!is_bar, |grouping| grouping == "standard"),
            row_names: rows
                .filter(|axis| !axis.has("delete"))
                .map(|axis| self.looks.styled(Some(axis), self.looks.text())),
            floor: self.looks.styled(chart.child("floor"), self.looks.ruled()),
            side_wall: self.looks.styled(chart.child("sideWall"), self.looks.wall()),
            bars: bars.unwrap_or_default(),
        })
    }

    /// Of a `c:title`, which shows `usual` if it has no text.
    fn caption(&self, title: Option<Element>, usual: &str, base: Style) -> Caption {
        let rich = title.child("tx").child("rich");
        let linked = Some(data::name(title.child("tx"))).filter(|name| !name.is_empty());
        let mut text = text::paragraphs(self.part, rich);
        if text.iter().all(|paragraph| paragraph.runs.is_empty()) {
            text = plain_text(linked.as_deref().unwrap_or(usual));
        }
        let style = self.looks.styled(title, base);
        Caption { text, style, position: pair(title, ["x", "y"]), overlays: title.has("overlay") }
    }

    fn legend(&self, legend: Element) -> Legend {
        let hidden = legend.all("legendEntry").filter(|entry| entry.has("delete"));
        Legend {
            side: legend.choice("legendPos", &LEGEND_SIDES).unwrap_or_default(),
            style: self.looks.styled(Some(legend), self.looks.text()),
            position: pair(Some(legend), ["x", "y"]),
            size: pair(Some(legend), ["w", "h"]),
            overlays: legend.has("overlay"),
            hidden: hidden.filter_map(|entry| entry.child("idx").value("val")).collect(),
        }
    }
}

fn is_series_name(element: Element) -> bool {
    element.name() == "tx" && element.parent_element().name() == "ser"
}

/// Two of the fractions by which an element has been placed by hand.
fn pair(element: Option<Element>, names: [&str; 2]) -> Option<(f64, f64)> {
    let layout = alternate::child(element, "layout").child("manualLayout");
    let [first, second] = names.map(|name| layout.amount(name).map(|share| share.clamp(-1.0, 1.0)));
    first.zip(second)
}

fn plot_box(area: Element) -> Option<PlotBox> {
    Some(PlotBox {
        position: pair(Some(area), ["x", "y"])?,
        size: pair(Some(area), ["w", "h"])?,
        holds_labels: area.child("layout").child("manualLayout").word("layoutTarget") != Some("inner"),
    })
}
