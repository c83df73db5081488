//! A new chart part, with a workbook behind it so that PowerPoint can edit its data. All formatting is written out.

mod axis;
mod series;
mod workbook;

use std::fmt::Display;

use kinedeck_model::chart::{Caption, Chart, Depth, Legend, Plot, PlotKind};
use kinedeck_model::{Fill, LineStyle, Paragraph, Style};

use self::workbook::Workbook;
use super::changes::ContentType;
use super::drawing::{New, angle, around, valued};
use super::flatten;
use super::part::PartWriter;
use super::text::Text;
use crate::pptx::chart::{GAPS, LEGEND_SIDES};
use crate::write::Xml;

const WORKBOOK_TYPE: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

struct ChartWriter<'w> {
    part: &'w PartWriter<'w>,
    chart: &'w Chart,
    workbook: Workbook,
    /// The distinct pairs of axes. Each has two axes of its own in the file.
    pairs: Vec<[usize; 2]>,
}

fn setting(name: &str, value: impl Display) -> New {
    valued(&format!("c:{name}"), value)
}

fn switch(name: &str, on: bool) -> New {
    setting(name, u8::from(on))
}

/// The setting that the reader's `table` reads as `value`.
fn choice<T: PartialEq>(name: &str, table: &[(&str, T)], value: T) -> Option<New> {
    table.iter().find(|(_, known)| *known == value).map(|(word, _)| setting(name, word))
}

/// A `c:layout` by hand. `inner` says whether a plot's box leaves out its labels.
fn layout(position: Option<(f64, f64)>, size: Option<(f64, f64)>, inner: bool) -> Option<New> {
    let ((x, y), target) = (position?, inner.then(|| setting("layoutTarget", "inner")));
    let place = [setting("xMode", "edge"), setting("yMode", "edge"), setting("x", x), setting("y", y)];
    let size = size.into_iter().flat_map(|(width, height)| [setting("w", width), setting("h", height)]);
    Some(around("c:layout", Xml::new("c:manualLayout").with_children(target).with_children(place).with_children(size)))
}

impl PartWriter<'_> {
    /// Stores the chart, and gives the `a:graphicData` that leads to it.
    pub fn chart(&self, chart: &Chart) -> New {
        let name = self.job.fresh_name("ppt/charts/chart.xml");
        let empty = ["a", "r"].into_iter().fold(Xml::new("c:chartSpace"), Xml::declaring).to_part();
        self.job.changes.borrow_mut().put(&name, empty, ContentType::Office("officedocument.drawingml.chart"));
        self.or_lose(self.job.edit(&name, |part, root| {
            let mut pairs: Vec<_> = chart.plots.iter().filter_map(|plot| plot.axes).collect();
            pairs.sort_unstable();
            pairs.dedup();
            for child in (ChartWriter { part, chart, workbook: Workbook::default(), pairs }).space() {
                root.push(child);
            }
        }));
        let link = Xml::new("c:chart").with("r:id", self.link_to("chart", &name, false));
        around("a:graphicData", link).with("uri", self.job.save.dialect.graphic("chart"))
    }
}

impl<'w> ChartWriter<'w> {
    /// PowerPoint combines no plot in three dimensions with another.
    fn depth(&self) -> Option<&'w Depth> {
        let is_solid = |plot: &Plot| matches!(plot.kind, PlotKind::Bar { .. } | PlotKind::Line | PlotKind::Area);
        self.chart.depth.as_ref().filter(|_| matches!(&self.chart.plots[..], [only] if is_solid(only)))
    }

    /// The `c:view3D`, the floor and the walls.
    fn room(&self, depth: &Depth) -> [New; 4] {
        let view = Xml::new("c:view3D")
            .with_child(setting("rotX", depth.tilt.round().clamp(-90.0, 90.0)))
            .with_child(setting("rotY", depth.turn.round().rem_euclid(360.0)))
            .with_child(setting("depthPercent", (depth.thickness * 100.0).round().clamp(20.0, 2000.0)))
            .with_child(switch("rAngAx", depth.field_of_view.is_none()))
            .with_children(
                depth.field_of_view.map(|angle| setting("perspective", (2.0 * angle).round().clamp(0.0, 240.0))),
            );
        let wall = |name, style| around(name, self.shape_properties(style));
        [
            view,
            wall("c:floor", &depth.floor),
            wall("c:sideWall", &depth.side_wall),
            wall("c:backWall", &self.chart.wall),
        ]
    }

    /// The children of the `c:chartSpace`.
    fn space(mut self) -> Vec<New> {
        let chart = self.chart;
        let plots: Vec<_> = (0..chart.plots.len()).map(|index| self.plot(index)).collect();
        let table = chart.table.as_ref().map(|style| {
            let switches =
                ["showHorzBorder", "showVertBorder", "showOutline", "showKeys"].map(|name| switch(name, true));
            Xml::new("c:dTable").with_children(switches).with_children(self.formatting(style))
        });
        let area = Xml::new("c:plotArea")
            .with_children(chart.plot_box.and_then(|own| layout(Some(own.position), Some(own.size), !own.holds_labels)))
            .with_children(plots)
            .with_children(self.axes())
            .with_children(table)
            .with_children(self.depth().is_none().then(|| self.shape_properties(&chart.wall)));
        let view = chart.plots.iter().find_map(|plot| match plot.kind {
            PlotKind::Pie { squashed: squashed @ ..1.0, hole: 0.0, start, .. } => {
                let tilt = setting("rotX", libm::asin(squashed.max(0.0)).to_degrees().round());
                Some(Xml::new("c:view3D").with_children([tilt, setting("rotY", start.round().rem_euclid(360.0))]))
            }
            _ => None,
        });
        let whole = Xml::new("c:chart")
            .with_children(self.title(&chart.titles))
            .with_child(switch("autoTitleDeleted", chart.titles.is_empty()))
            .with_children(view)
            .with_children(self.depth().into_iter().flat_map(|depth| self.room(depth)))
            .with_child(area)
            .with_children(chart.legend.as_ref().map(|legend| self.legend(legend)))
            .with_child(switch("plotVisOnly", true))
            .with_children(choice("dispBlanksAs", &GAPS, chart.gaps));
        let mut children = vec![switch("date1904", chart.dates_from_1904), switch("roundedCorners", false), whole];
        children.extend(self.formatting(&chart.style));
        if let Some(bytes) = self.workbook.finish() {
            let name = self.part.job.fresh_name("ppt/embeddings/data.xlsx");
            self.part.job.changes.borrow_mut().put(&name, bytes, ContentType::OfExtension(WORKBOOK_TYPE));
            children.push(
                around("c:externalData", switch("autoUpdate", false))
                    .with("r:id", self.part.link_to("package", &name, false)),
            );
        }
        children
    }

    fn outline(&self, line: &LineStyle) -> Option<New> {
        self.part.line("a:ln", &LineStyle { fill: line.fill.clone().or(Some(Fill::None)), ..line.clone() })
    }

    fn shape_properties(&self, style: &Style) -> New {
        let flat = flatten::style(style, 1);
        around("c:spPr", self.part.fill(&flat.fill.unwrap_or(Fill::None))).with_children(self.outline(&flat.line))
    }

    /// An element that is only a line, such as `c:majorGridlines`.
    fn line(&self, name: &str, line: &LineStyle) -> New {
        around(name, Xml::new("c:spPr").with_children(self.outline(line)))
    }

    fn body(&self, name: &str, style: &Style) -> New {
        let rotation = style.chain().find_map(|style| style.text_box.rotation);
        let properties =
            Xml::new("a:bodyPr").with_optional("rot", rotation.map(|degrees| angle(degrees.clamp(-90.0, 90.0))));
        Xml::new(name).with_children([properties, Xml::new("a:lstStyle")])
    }

    /// A `c:spPr` and a `c:txPr`.
    fn formatting(&self, style: &Style) -> [New; 2] {
        let defaults = self.part.run_properties("a:defRPr", &flatten::style(style, 1).levels[0].run);
        [self.shape_properties(style), self.body("c:txPr", style).with_child(around("a:p", around("a:pPr", defaults)))]
    }

    /// A `c:tx`.
    fn rich_text(&self, paragraphs: &[Paragraph], style: &Style) -> New {
        let mut body = self.body("c:rich", style);
        self.part.patch_text(&mut body, Text::default(), Text { paragraphs, levels: &flatten::style(style, 1).levels });
        around("c:tx", body)
    }

    /// A subtitle becomes the title's second line.
    fn title(&self, captions: &[Caption]) -> Option<New> {
        let first = captions.first()?;
        let lines = captions.iter().flat_map(|caption| {
            let level = flatten::style(&caption.style, 1).levels.swap_remove(0);
            caption
                .text
                .iter()
                .map(move |line| Paragraph { style: flatten::paragraph(&line.style, &level), ..line.clone() })
        });
        let title = around("c:title", self.rich_text(&lines.collect::<Vec<_>>(), &first.style));
        let rest = [switch("overlay", first.overlays), self.shape_properties(&first.style)];
        Some(title.with_children(layout(first.position, None, false)).with_children(rest))
    }

    fn legend(&self, legend: &Legend) -> New {
        let hidden = |index| Xml::new("c:legendEntry").with_children([setting("idx", index), switch("delete", true)]);
        Xml::new("c:legend")
            .with_children(choice("legendPos", &LEGEND_SIDES, legend.side))
            .with_children(legend.hidden.iter().map(hidden))
            .with_children(layout(legend.position.filter(|_| legend.size.is_some()), legend.size, false))
            .with_child(switch("overlay", legend.overlays))
            .with_children(self.formatting(&legend.style))
    }
}
