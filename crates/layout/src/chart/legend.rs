//! The legend: a key and a name for each series, or for each category where points differ in colour.

use kinedeck_model::chart::{Chart, Fit, Legend, LegendSide, Mark, Marker, PlotKind, Stacking};
use kinedeck_model::{LineStyle, Style};
use kinedeck_picture::Item;
use kinedeck_picture::kurbo::{Point, Rect, Shape as _, Size, Vec2};

use super::canvas::{Canvas, painted, segments, stroked};
use super::data::category_name;
use super::lettering::{Lettering, font_size};
use super::marker;
use crate::context::Context;
use crate::paint::line_of;

const MOST_ENTRIES: usize = 255;

/// A sample of how a series is drawn.
pub struct Swatch {
    mark: Mark,
    is_line: bool,
}

impl Swatch {
    pub fn new(kind: PlotKind, mark: &Mark) -> Self {
        let is_line = matches!(kind, PlotKind::Line | PlotKind::Scatter | PlotKind::Radar { filled: false });
        Self { mark: mark.clone(), is_line }
    }

    fn of_line(line: &LineStyle) -> Self {
        Self {
            mark: Mark { style: Style { line: line.clone(), ..Style::default() }.into(), ..Mark::default() },
            is_line: true,
        }
    }

    /// Beside text of this size.
    pub fn width(&self, size: f64) -> f64 {
        if self.is_line && line_of(&self.mark.style).fill != kinedeck_model::Fill::None { 20.0 } else { 0.55 * size }
    }

    pub fn draw(&self, center: Point, width: f64, size: f64, context: Context) -> Vec<Item> {
        if !self.is_line {
            return painted(
                Rect::from_center_size(center, (width, 0.55 * size)).to_path(0.0),
                &self.mark.style,
                context,
            );
        }
        let mut line = line_of(&self.mark.style);
        line.width = line.width.min(0.5 * size);
        let mut items =
            stroked(segments([[-0.5, 0.5].map(|end| center + Vec2::new(end * width, 0.0))]), &line, context);
        if let Some(own) = &self.mark.marker {
            items.extend(marker::draw(&Marker { size: own.size.min(0.7 * size), ..own.clone() }, center, context));
        }
        items
    }
}

fn entries(legend: &Legend, chart: &Chart, is_upright: bool) -> Vec<(Swatch, String)> {
    let mut entries = Vec::new();
    for plot in &chart.plots {
        match plot.series.first() {
            Some(series) if plot.varied => {
                let entry =
                    |index| (Swatch::new(plot.kind, series.mark_at(index)), category_name(plot, index, None, chart));
                entries.extend((0..series.values.values.len().min(MOST_ENTRIES)).map(entry));
            }
            _ => entries
                .extend(plot.series.iter().map(|series| (Swatch::new(plot.kind, &series.mark), series.name.clone()))),
        }
    }
    for (series, trend) in chart.series().flat_map(|(_, series)| series.trends.iter().map(move |trend| (series, trend)))
    {
        let kind = match trend.fit {
            Fit::Polynomial(..=1) => "Linear".into(),
            Fit::Polynomial(_) => "Poly.".into(),
            Fit::Exponential => "Expon.".into(),
            Fit::Logarithmic => "Log.".into(),
            Fit::Power => "Power".into(),
            Fit::MovingAverage(period) => format!("{period} per. Mov. Avg."),
        };
        let name = if trend.name.is_empty() { format!("{kind} ({})", series.name) } else { trend.name.clone() };
        entries.push((Swatch::of_line(&trend.line), name));
    }
    let shown = entries.into_iter().enumerate().filter(|(index, _)| !legend.hidden.contains(index));
    let mut entries: Vec<_> = shown.map(|(_, entry)| entry).take(MOST_ENTRIES).collect();
    // A list beside the plot follows the order in which the series lie on it.
    let runs_upward = chart.plots.first().is_some_and(|plot| {
        let is_sideways = plot.axes.and_then(|[x, _]| chart.axes.get(x)).is_some_and(|axis| axis.vertical);
        !plot.varied && is_sideways == (plot.stacking == Stacking::None)
    });
    if runs_upward && is_upright {
        entries.reverse();
    }
    entries
}

/// Takes its place out of `room`.
pub fn draw(legend: &Legend, chart: &Chart, room: &mut Rect, canvas: &Canvas) -> Vec<Item> {
    let (context, size) = (canvas.context, font_size(&legend.style));
    let given = legend.size.map(|size| canvas.point(size).to_vec2().to_size().max(Size::new(1.0, 1.0)));
    let is_upright = !matches!(legend.side, LegendSide::Top | LegendSide::Bottom);
    let entries = entries(legend, chart, is_upright);
    if entries.is_empty() {
        return Vec::new();
    }
    let most = given.unwrap_or(if is_upright {
        Size::new(room.width() / 3.0, room.height())
    } else {
        Size::new(0.95 * room.width(), room.height() / 2.0)
    });
    let key = entries.iter().map(|(swatch, _)| swatch.width(size)).fold(0.0, f64::max);
    let (lead, pad) = (key + 0.3 * size, 0.4 * size);
    let name = |(_, name): &(Swatch, String)| {
        Lettering::plain(name, &legend.style, (most.width - lead - pad).max(3.0 * size), context)
    };
    let names: Vec<Lettering> = entries.iter().map(name).collect();
    let widths: Vec<f64> = names.iter().map(|name| lead + name.size().width + 2.0 * pad).collect();
    let (widest, total) = (widths.iter().copied().fold(0.0, f64::max), widths.iter().sum::<f64>());
    let line = names.iter().map(|name| name.size().height).fold(0.0, f64::max);
    let row_height = line + if context.is_impress() { 0.25 * size } else { 0.2 * size + 3.5 };

    // In one row each entry has its own width; in a grid all have the widest one's.
    let is_row = (!is_upright || given.is_some()) && total <= most.width;
    let fitting = if is_upright && given.is_none() { 1 } else { (most.width / widest).max(1.0) as usize };
    let rows = if is_row { 1 } else { entries.len().div_ceil(fitting) };
    let columns = entries.len().div_ceil(rows);
    let rows = rows.min((most.height / line).max(1.0) as usize);
    let needed = Size::new(
        if is_row { total } else { widest * columns as f64 },
        (row_height * rows as f64).min(most.height.max(line)),
    );
    let outer = given.unwrap_or(needed);
    let (middle, half) = (canvas.size.to_rect().center(), outer.to_vec2() / 2.0);
    let center = match legend.side {
        LegendSide::Left => Point::new(room.x0 + half.x, room.center().y),
        LegendSide::Right => Point::new(room.x1 - half.x, room.center().y),
        LegendSide::TopRight => Point::new(room.x1 - half.x, room.y0 + half.y),
        LegendSide::Top => Point::new(middle.x, room.y0 + half.y),
        LegendSide::Bottom => Point::new(middle.x, room.y1 - half.y),
    };
    let area = Rect::from_center_size(legend.position.map_or(center, |corner| canvas.point(corner) + half), outer);
    match legend.side {
        _ if legend.overlays => {}
        LegendSide::Left => room.x0 += needed.width + canvas.gap(),
        LegendSide::Right | LegendSide::TopRight => room.x1 -= needed.width + canvas.gap(),
        LegendSide::Top => room.y0 += needed.height + canvas.gap(),
        LegendSide::Bottom => room.y1 -= needed.height + canvas.gap(),
    }

    let mut items = painted(area.to_path(0.0), &legend.style, context);
    let spare = (outer.width - needed.width).max(0.0) / columns as f64;
    let mut left = area.x0;
    for (index, ((swatch, _), name)) in entries.iter().zip(&names).enumerate().take(rows * columns) {
        if index % columns == 0 {
            left = area.x0;
        }
        let start = Point::new(
            left + spare / 2.0 + pad,
            area.y0 + outer.height * ((index / columns) as f64 + 0.5) / rows as f64,
        );
        items.extend(swatch.draw(start + Vec2::new(key / 2.0, 0.0), key, size, context));
        items.push(name.at(start + Vec2::new(lead + name.size().width / 2.0, 0.0)));
        left += spare + if is_row { widths[index] } else { widest };
    }
    items
}
