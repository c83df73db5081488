//! Plots on upright axes: finds the room for them, and draws the wall, the gridlines and the axes around their marks.

use kinedeck_model::chart::{AxisLabels, Chart, PlotKind};
use kinedeck_picture::kurbo::{Insets, Point, Rect, Shape as _, Size, Vec2};

use super::canvas::{Canvas, GROUND, segments, stroked};
use super::data::{Plotted, x_value};
use super::depth::{self, Viewer};
use super::lettering::{Lettering, font_size};
use super::ruler::{Ruler, Task};
use super::table::DataTable;
use super::{bars, lines, place_caption, plot_box, trend};
use crate::frame::direction;
use crate::paint::line_of;

/// A pair of axes, and the box that they span.
#[derive(Clone, Copy)]
pub struct Plane<'a> {
    pub x: &'a Ruler<'a>,
    pub y: &'a Ruler<'a>,
    pub area: Rect,
    pub viewer: Option<Viewer<'a>>,
}

impl Plane<'_> {
    /// From positions on the two rulers.
    pub fn point(&self, x: f64, y: f64) -> Point {
        self.viewer.map_or(self.flat(x, y), |viewer| viewer.sees(self.flat(x, y), 0.0))
    }

    /// The same, before a plot in three dimensions is turned.
    pub fn flat(&self, x: f64, y: f64) -> Point {
        let shares = (self.x.share(x), self.y.share(y));
        let (across, up) = if self.x.axis.vertical { (shares.1, shares.0) } else { shares };
        Point::new(self.area.x0 + across * self.area.width(), self.area.y1 - up * self.area.height())
    }

    /// Where a point of a series lies on the x axis.
    pub fn position(&self, plotted: &Plotted, series: usize, index: usize) -> Option<f64> {
        match plotted.has_x_values() {
            true => self.x.of_value(x_value(&plotted.plot.series[series], index)?),
            false => self.x.of_category(index),
        }
    }

    /// The position on the y axis at which the x axis lies.
    pub fn baseline(&self) -> f64 {
        self.y.crossed_at(self.x.axis.crossing)
    }

    /// Where a solid mark ends on the y axis: at `value` as far as the axis reaches, or else at the baseline.
    pub fn height(&self, value: Option<f64>) -> f64 {
        self.y.clamp(value.and_then(|value| self.y.of_value(value)).unwrap_or(self.baseline()))
    }

    /// The position on the y axis beside which the x axis has its labels, and the way from there to them.
    fn label_line(&self) -> (f64, Vec2) {
        let at = match self.x.axis.labels {
            AxisLabels::Low => self.y.low,
            AxisLabels::High => self.y.high,
            _ => self.baseline(),
        };
        let is_far = self.y.share(at) > 0.999;
        let outward = if self.x.axis.vertical { Vec2::new(-1.0, 0.0) } else { Vec2::new(0.0, 1.0) };
        (at, if is_far { -outward } else { outward })
    }

    /// Each label of the x axis, with its centre.
    fn labels(&self, gap: f64) -> Vec<(Point, &Lettering)> {
        let (at, outward) = self.label_line();
        let depth = |lettering: &Lettering| lettering.size().to_vec2().dot(outward).abs();
        let (mut placed, mut distance) = (Vec::new(), gap);
        for row in std::iter::once(&self.x.labels).chain(&self.x.groups) {
            for (position, lettering) in row {
                let mut center = self.point(*position, at) + outward * (distance + depth(lettering) / 2.0);
                // A slanted label points at its tick with its nearer end.
                let reach = direction(lettering.rotation) * (lettering.level_size.width / 2.0);
                if !self.x.axis.vertical && reach.y.abs() > 1e-6 {
                    center.x += reach.x * (reach.y * outward.y).signum();
                }
                placed.push((center, lettering));
            }
            distance += row.iter().map(|(_, lettering)| depth(lettering)).fold(0.0, f64::max) + gap;
        }
        placed
    }
}

struct Grid<'a> {
    chart: &'a Chart,
    rulers: Vec<Ruler<'a>>,
    area: Rect,
    viewer: Option<Viewer<'a>>,
    row_names: Vec<(Point, Lettering)>,
    is_impress: bool,
}

impl<'a> Grid<'a> {
    fn new(chart: &'a Chart, plots: &'a [Plotted<'a>], area: Rect, canvas: &Canvas<'a>) -> Self {
        let ruler = |index: usize| {
            let (length, depth) = match chart.axes[index].vertical {
                true => (area.height(), 0.4 * canvas.size.width),
                false => (area.width(), 0.5 * canvas.size.height),
            };
            Ruler::new(Task { chart, plots, index, length, depth, context: canvas.context })
        };
        let has_solids = |plotted: &Plotted| {
            matches!(plotted.plot.kind, PlotKind::Bar { .. } | PlotKind::Line | PlotKind::Area)
                && plotted.count * plotted.plot.series.len() <= depth::MOST_SOLIDS
        };
        let viewer = chart.depth.as_ref().filter(|_| plots.iter().all(has_solids)).and_then(|depth| {
            Some(Viewer::new(depth, plots.first()?, area, chart.axes.get(plots[0].plot.axes?[0])?.vertical))
        });
        Self {
            chart,
            viewer,
            row_names: viewer.map(|viewer| viewer.row_names(&plots[0], canvas)).unwrap_or_default(),
            rulers: (0..chart.axes.len()).map(ruler).collect(),
            area,
            is_impress: canvas.context.is_impress(),
        }
    }

    fn plane(&self, [x, y]: [usize; 2]) -> Option<Plane<'_>> {
        Some(Plane { x: self.rulers.get(x)?, y: self.rulers.get(y)?, area: self.area, viewer: self.viewer })
    }

    /// For each axis, the plane in which it is `x` and the axis that it crosses is `y`.
    fn axes(&self) -> impl Iterator<Item = Plane<'_>> {
        (0..self.rulers.len()).filter_map(|index| {
            let pair = self.chart.plots.iter().find_map(|plot| plot.axes.filter(|pair| pair.contains(&index)))?;
            self.plane([index, pair[usize::from(pair[0] == index)]])
        })
    }

    fn tick_length(&self, plane: &Plane) -> f64 {
        if self.is_impress { 4.25 } else { 0.3 * font_size(&plane.x.axis.style) }
    }

    /// From an axis to its labels.
    fn label_gap(&self, plane: &Plane) -> f64 {
        let axis = plane.x.axis;
        match (self.is_impress, axis.vertical) {
            (true, _) => 2.83 + if axis.ticks[0].outside { self.tick_length(plane) } else { 0.0 },
            (false, true) => 0.9 * font_size(&axis.style),
            (false, false) => 0.6 * font_size(&axis.style),
        }
    }

    /// How far the labels reach past the area on each side.
    fn margins(&self) -> Insets {
        let mut reach = self.area;
        for plane in self.axes() {
            for (center, lettering) in plane.labels(self.label_gap(&plane)) {
                reach = reach.union(Rect::from_center_size(center, lettering.size()));
            }
        }
        for (center, name) in &self.row_names {
            reach = reach.union(Rect::from_center_size(*center, name.size()));
        }
        reach - self.area
    }

    fn draw_gridlines(&self, canvas: &mut Canvas) {
        for level in [1, 0] {
            for plane in self.axes() {
                let Some(line) = &plane.x.axis.gridlines[level] else { continue };
                let across = |at: &f64| [plane.y.low, plane.y.high].map(|end| plane.flat(*at, end));
                let lines = plane.x.ticks[level].iter().map(across);
                let path = match self.viewer {
                    Some(viewer) => lines.flat_map(|ends| viewer.gridline(ends)).collect(),
                    None => segments(lines),
                };
                canvas.stroke(GROUND, path, line);
            }
        }
    }

    fn draw_axes(&self, canvas: &mut Canvas) {
        canvas.extend(GROUND, self.row_names.iter().map(|(center, name)| name.at(*center)));
        for plane in self.axes().filter(|plane| !plane.x.axis.hidden) {
            let (axis, at) = (plane.x.axis, plane.baseline());
            let mut ends = vec![[plane.x.low, plane.x.high].map(|end| plane.point(end, at))];
            for (level, marks) in axis.ticks.iter().enumerate().filter(|(_, marks)| marks.inside || marks.outside) {
                let reach = plane.label_line().1 * self.tick_length(&plane) * [1.0, 0.7][level];
                let reach = [reach * f64::from(marks.outside), -reach * f64::from(marks.inside)];
                ends.extend(plane.x.ticks[level].iter().map(|tick| reach.map(|reach| plane.point(*tick, at) + reach)));
            }
            canvas.extend(GROUND, stroked(segments(ends), &line_of(&axis.style), canvas.context));
            canvas.extend(
                GROUND,
                plane.labels(self.label_gap(&plane)).into_iter().map(|(center, lettering)| lettering.at(center)),
            );
        }
    }
}

/// `area` less `margins`, but never smaller than a fifth of it.
fn within(area: Rect, margins: Insets) -> Rect {
    let inner = area - margins;
    let least = area.size() * 0.2;
    let size = Size::new((inner.x1 - inner.x0).max(least.width), (inner.y1 - inner.y0).max(least.height));
    Rect::from_origin_size((inner.x0.min(area.x1 - size.width), inner.y0.min(area.y1 - size.height)), size)
}

pub fn draw(chart: &Chart, plots: &[Plotted], mut room: Rect, canvas: &mut Canvas) {
    let rough = Grid::new(chart, plots, room, canvas);
    let mut titles = Vec::new();
    let mut taken = Insets::ZERO;
    for plane in rough.axes() {
        let Some(title) = &plane.x.axis.title else { continue };
        let (outward, longest) =
            (plane.label_line().1, if plane.x.axis.vertical { room.height() } else { room.width() });
        let lettering = Lettering::of_caption(title, longest, canvas.context);
        let depth = lettering.size().to_vec2().dot(outward).abs();
        let side = |share: f64| (depth + canvas.gap() / 2.0) * share.max(0.0);
        let (x, y) = (outward.x, outward.y);
        taken = Insets::new(taken.x0 + side(-x), taken.y0 + side(-y), taken.x1 + side(x), taken.y1 + side(y));
        let center = room.center() + outward * ((room.size().to_vec2().dot(outward).abs() - depth) / 2.0);
        titles.push((title, lettering, center, plane.x.axis.vertical));
    }
    let padding = if canvas.context.is_impress() { 0.0 } else { canvas.gap() / 2.0 };
    room = within(room.inflate(-padding, -padding), taken);

    let table = DataTable::new(chart, plots, room.width(), canvas.context);
    let area = match plot_box(chart, canvas) {
        Some((area, false)) => area,
        given => {
            // Labels depend on the room and the room on the labels, which settles in two rounds.
            let outer = given.map_or(room, |(area, _)| area);
            let inside = |margins| within(outer, table.as_ref().map_or(margins, |table| table.widen(margins)));
            inside(Grid::new(chart, plots, inside(rough.margins()), canvas).margins())
        }
    };
    let grid = Grid::new(chart, plots, area, canvas);

    match grid.viewer {
        Some(viewer) => viewer.draw_walls(chart, canvas),
        None => canvas.shape(GROUND, grid.area.to_path(0.0), &chart.wall),
    }
    grid.draw_gridlines(canvas);
    // Areas lie behind bars, and bars behind the axes and the lines.
    let mut ordered: Vec<_> =
        plots.iter().filter_map(|plotted| Some((plotted, grid.plane(plotted.plot.axes?)?))).collect();
    let is_solid = |plotted: &Plotted| matches!(plotted.plot.kind, PlotKind::Area | PlotKind::Bar { .. });
    ordered.sort_by_key(|(plotted, _)| plotted.plot.kind != PlotKind::Area);
    if let Some(viewer) = grid.viewer {
        ordered.drain(..).for_each(|(plotted, plane)| depth::draw(chart, plotted, &plane, &viewer, canvas));
    }
    for (plotted, plane) in ordered.iter().filter(|(plotted, _)| is_solid(plotted)) {
        match plotted.plot.kind {
            PlotKind::Bar { .. } => bars::draw(chart, plotted, plane, canvas),
            _ => lines::draw_areas(chart, plotted, plane, canvas),
        }
    }
    grid.draw_axes(canvas);
    for (plotted, plane) in &ordered {
        match plotted.plot.kind {
            PlotKind::Line | PlotKind::Scatter => lines::draw(chart, plotted, plane, canvas),
            PlotKind::Bubble { scale, sized_by_width } => {
                lines::draw_bubbles(chart, plotted, (scale, sized_by_width), plane, canvas)
            }
            _ => {}
        }
        trend::draw(chart, plotted, plane, canvas);
    }
    if let Some(table) = table {
        table.draw(grid.area, canvas);
    }
    for (title, lettering, center, is_vertical) in titles {
        let middle = grid.area.center();
        let usual = if is_vertical { Point::new(center.x, middle.y) } else { Point::new(middle.x, center.y) };
        canvas.extend(GROUND, place_caption(title, &lettering, usual, canvas));
    }
}
