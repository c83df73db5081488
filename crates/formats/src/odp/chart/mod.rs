//! Charts, from the table that their document holds.

mod axis;
mod cells;
mod number_format;
pub mod series;

use std::sync::Arc;

use kinedeck_model::chart::{BarSolid, Caption, Chart, Depth, Gaps, Legend, LegendSide, PlotBox};
use kinedeck_model::{Color, Emu, Fill, Font, LineStyle, Style, TextSize, Warning};

use self::cells::Cells;
use super::sheet::Sheet;
use super::style;
use super::values::{Properties, Values, emu};
use crate::chart::{Allowance, damaged, over, plain_text, short, solid_line};
use crate::xml::{Element, Walk};

/// Of axes, gridlines and walls.
const GREY: [u8; 3] = [0xB3; 3];

pub const BAR_SOLIDS: [(&str, BarSolid); 4] = [
    ("cuboid", BarSolid::Box),
    ("cylinder", BarSolid::Cylinder),
    ("cone", BarSolid::Cone),
    ("pyramid", BarSolid::Pyramid),
];

struct ChartReader<'a> {
    sheet: &'a Sheet,
    chart: Element<'a>,
    /// Of the `chart:plot-area`.
    settings: Properties<'a>,
    cells: Cells,
    allowance: Allowance,
}

/// Of a `chart:chart`.
pub fn read<'a>(sheet: &'a Sheet, element: Element<'a>, warnings: &mut Vec<Warning>) -> Option<Chart> {
    let allowance = Allowance::new(sheet.source.limits);
    let area = element.child("plot-area");
    let cells = Cells::read(element.child("table"), &allowance);
    let reader = ChartReader { sheet, chart: element, settings: settings(sheet, area), cells, allowance };
    let white = Some(Fill::Solid(Color::rgb([255; 3])));
    let caption = |(name, size)| Some(reader.caption(element.child(name)?, size));
    let mut chart = Chart {
        style: reader.style(Some(element), Style { fill: white, ..lettered(10.0) }),
        titles: [("title", 13.0), ("subtitle", 11.0)].into_iter().filter_map(caption).collect(),
        legend: element.child("legend").map(|legend| reader.legend(legend)),
        wall: reader.style(area.child("wall"), Style::default()),
        plot_box: reader.plot_box(area.child("coordinate-region"), false).or_else(|| reader.plot_box(area, true)),
        gaps: match reader.settings.text_of("treat-empty-cells") {
            Some("use-zero") => Gaps::Zero,
            Some("ignore") => Gaps::Span,
            _ => Gaps::Break,
        },
        table: element.child("data-table").map(|table| reader.style(Some(table), ruled())),
        ..Chart::default()
    };
    reader.plots(area, &mut chart);
    warnings.extend(reader.allowance.warning());
    if reader.settings.flag("three-dimensional") == Some(true) && !chart.axes.is_empty() {
        chart.depth = Some(reader.depth(area));
    }
    if chart.plots.is_empty() {
        warnings.push(damaged("it has no series of a known kind"));
        return None;
    }
    Some(chart)
}

fn lineage<'a>(sheet: &'a Sheet, element: Option<Element>) -> Vec<Element<'a>> {
    sheet.lineage(element.and_then(|element| sheet.referenced(element, "style-name", "chart")))
}

fn settings<'a>(sheet: &'a Sheet, element: Option<Element>) -> Properties<'a> {
    Properties::of(&lineage(sheet, element), "chart-properties")
}

/// Black text of this size, with no fill and no line.
fn lettered(points: f64) -> Style {
    let mut style = Style::default();
    let run = &mut style.paragraph.run;
    run.latin.font = Some(Font::Family("Liberation Sans".into()));
    (run.latin.size, run.fill) = (Some(TextSize::Points(points)), Some(Fill::Solid(Color::rgb([0; 3]))));
    style
}

fn ruled() -> Style {
    Style { line: solid_line(Color::rgb(GREY), 0), ..lettered(10.0) }
}

impl ChartReader<'_> {
    fn style(&self, element: Option<Element>, usual: Style) -> Arc<Style> {
        self.restyled(element, &Arc::new(usual))
    }

    fn restyled(&self, element: Option<Element>, base: &Arc<Style>) -> Arc<Style> {
        let styles = lineage(self.sheet, element);
        let graphic = Properties::of(&styles, "graphic-properties");
        let mut own = style::read(self.sheet, &styles, styles.len(), &mut Vec::new());
        // Here a colour alone asks for a solid fill, and a line keeps its usual colour.
        if graphic.text_of("fill").is_none() {
            let color = graphic
                .color("fill-color")
                .map(|color| super::fill::with_opacity(color, graphic.percentage("opacity")));
            own.fill = color.map(Fill::Solid).or(own.fill.filter(|_| graphic.percentage("opacity") == Some(0.0)));
        }
        if graphic.text_of("stroke-color").is_none() && graphic.text_of("stroke") != Some("none") {
            own.line.fill = None;
        }
        // Degrees anticlockwise.
        let angle = settings(self.sheet, element).text_of("rotation-angle").and_then(super::values::quantity);
        own.text_box.rotation = angle.map(|(degrees, _)| 180.0 - (degrees + 180.0).rem_euclid(360.0));
        over(own, base)
    }

    /// Of an element that is only a line, such as `chart:grid`.
    fn line(&self, element: Option<Element>, usual: [u8; 3]) -> LineStyle {
        let own = self.style(element, Style::default()).line.clone();
        LineStyle { fill: own.fill.or(Some(Fill::Solid(Color::rgb(usual)))), width: own.width.or(Some(Emu(0))), ..own }
    }

    /// Two lengths of an element, as fractions of the chart.
    fn pair(&self, element: Option<Element>, names: [&str; 2]) -> Option<(f64, f64)> {
        let share = |name, whole| {
            let whole = self.chart.length(whole).unwrap_or(emu(0.0)).0;
            (whole > 0).then_some((element.length(name)?.0 as f64 / whole as f64).clamp(-1.0, 1.0))
        };
        share(names[0], "width").zip(share(names[1], "height"))
    }

    /// Of the `chart:plot-area`.
    fn depth(&self, area: Option<Element>) -> Depth {
        // The columns of the scene's matrix. The third is where the axis towards the viewer has been turned to.
        let matrix = area.text_of("transform").and_then(|text| text.split_once("matrix")).map(|(_, rest)| rest);
        let numbers =
            matrix.unwrap_or_default().split([' ', '(', ')', ',']).filter_map(|word| word.parse::<f64>().ok());
        let (tilt, turn) = match numbers.skip(6).take(3).collect::<Vec<_>>()[..] {
            [x, y, z] if (x + y + z).is_finite() => {
                (libm::atan2(-y, z).to_degrees(), libm::atan2(-x, libm::hypot(y, z)).to_degrees())
            }
            _ => (15.0, 20.0),
        };
        let solid =
            settings(self.sheet, area.child("series")).text_of("solid-type").or(self.settings.text_of("solid-type"));
        let (wall, rows) = (area.child("wall"), area.all("axis").find(|axis| axis.text_of("dimension") == Some("z")));
        Depth {
            tilt,
            turn,
            field_of_view: (self.settings.flag("right-angled-axes") != Some(true)).then_some(15.0),
            thickness: 1.0,
            gap: 0.5,
            has_rows: self.settings.flag("deep") == Some(true),
            row_names: rows.map(|axis| self.style(Some(axis), lettered(10.0))),
            floor: self.style(area.child("floor"), Style::default()),
            side_wall: self.style(wall, Style::default()),
            bars: BAR_SOLIDS.iter().find(|(name, _)| Some(*name) == solid).map_or(BarSolid::Box, |(_, solid)| *solid),
        }
    }

    fn plot_box(&self, element: Option<Element>, holds_labels: bool) -> Option<PlotBox> {
        Some(PlotBox {
            position: self.pair(element, ["x", "y"])?,
            size: self.pair(element, ["width", "height"])?,
            holds_labels,
        })
    }

    fn caption(&self, element: Element, points: f64) -> Caption {
        Caption {
            text: element.all("p").take(16).flat_map(|line| plain_text(&cells::text(line))).collect(),
            style: self.style(Some(element), lettered(points)),
            position: self.pair(Some(element), ["x", "y"]),
            overlays: false,
        }
    }

    fn legend(&self, element: Element) -> Legend {
        Legend {
            side: match element.text_of("legend-position") {
                Some("start" | "top-start" | "bottom-start") => LegendSide::Left,
                Some("top") => LegendSide::Top,
                Some("bottom") => LegendSide::Bottom,
                Some("top-end") => LegendSide::TopRight,
                _ => LegendSide::Right,
            },
            style: self.style(Some(element), lettered(10.0)),
            position: self.pair(Some(element), ["x", "y"]),
            size: self.pair(Some(element), ["width", "height"]),
            overlays: element.flag("overlay") == Some(true),
            hidden: Vec::new(),
        }
    }

    /// The number format that an element's style names with `attribute`.
    fn number_format(&self, element: Option<Element>, attribute: &str) -> Option<String> {
        let style = lineage(self.sheet, element).into_iter().find(|style| style.text_of(attribute).is_some())?;
        let kinds = ["number-style", "percentage-style", "currency-style", "date-style", "time-style"];
        let key = kinds.into_iter().find_map(|kind| self.sheet.referenced(style, attribute, kind))?;
        Some(short(&number_format::code(self.sheet.element(key))))
    }
}
