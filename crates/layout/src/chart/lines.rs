//! Lines, scatter plots, areas and bubbles, and the strokes and candles that join a line plot's series.

use kinedeck_model::chart::{Chart, Gaps, LabelPlace};
use kinedeck_picture::Item;
use kinedeck_picture::kurbo::{BezPath, Circle, Point, Rect, Shape as _};

use super::canvas::{Canvas, clipped, painted, segments, stroked};
use super::data::Plotted;
use super::grid::Plane;
use super::marker;
use super::point_label::PointLabel;
use crate::paint::{line_of, polygon, polyline};

/// A series with more points than this is not cut up for effects by category.
const MOST_STRIPS: usize = 200;
/// A series with more points than this shows only every so many of its markers.
const MOST_MARKERS: usize = 20_000;

/// Each mark of a series: its category and where it lies.
fn points(plotted: &Plotted, series: usize, plane: &Plane) -> Vec<(usize, Point)> {
    let placed = |(index, span): (usize, super::data::Span)| {
        Some((index, plane.point(plane.position(plotted, series, index)?, plane.y.of_value(span.top)?)))
    };
    plotted.marks(series).filter_map(placed).collect()
}

/// A curve through the points. Each has the heading of its neighbours' chord, and bends within its shorter leg.
fn smooth(points: &[Point]) -> BezPath {
    let handle = |index: usize| {
        let (before, own, after) =
            (points[index.saturating_sub(1)], points[index], points[(index + 1).min(points.len() - 1)]);
        let legs = (own.distance(before), own.distance(after));
        let chord = (after - before) / (3.0 * (legs.0 + legs.1).max(1e-9));
        (own - chord * legs.0, own + chord * legs.1)
    };
    let mut path = polyline(points.first().copied());
    for (index, point) in points.iter().enumerate().skip(1) {
        path.curve_to(handle(index - 1).1, handle(index).0, *point);
    }
    path
}

/// Adds a whole line or area, cut into a strip for each category if effects need that.
fn add(
    items: Vec<Item>,
    plotted: &Plotted,
    series: usize,
    points: &[(usize, Point)],
    plane: &Plane,
    canvas: &mut Canvas,
) {
    let area = plane.area.inflate(2.0, 2.0);
    if !canvas.builds_by_category() || points.len() > MOST_STRIPS {
        let is_inside = points.iter().all(|(_, point)| area.contains(*point));
        return canvas.extend(plotted.key(series, None), if is_inside { items } else { vec![clipped(items, area)] });
    }
    for (before, (index, point)) in points.iter().zip(points.iter().skip(1)) {
        // Strips overlap a little, so that no seam shows between them.
        let strip = match plane.x.axis.vertical {
            true => Rect::new(area.x0, before.1.y, area.x1, point.y).abs().inflate(0.0, 0.4),
            false => Rect::new(before.1.x, area.y0, point.x, area.y1).abs().inflate(0.4, 0.0),
        };
        canvas.extend(plotted.key(series, Some(*index)), [clipped(items.clone(), strip)]);
    }
}

pub fn draw(chart: &Chart, plotted: &Plotted, plane: &Plane, canvas: &mut Canvas) {
    draw_joins(plotted, plane, canvas);
    for (number, series) in plotted.plot.series.iter().enumerate() {
        let points = points(plotted, number, plane);
        let mut items = Vec::new();
        for run in points.chunk_by(|a, b| chart.gaps == Gaps::Span || a.0 + 1 == b.0).filter(|run| run.len() > 1) {
            let places: Vec<Point> = run.iter().map(|(_, point)| *point).collect();
            let path = if series.smooth { smooth(&places) } else { polyline(places) };
            // The stretch that leads to a point has that point's style.
            let lines: Vec<_> = run[1..].iter().map(|(index, _)| &series.mark_at(*index).style).collect();
            let mut first = 0;
            for same in lines.chunk_by(|a, b| std::sync::Arc::ptr_eq(a, b)) {
                let mut stretch = polyline([run[first].1]);
                stretch.extend(path.elements()[first + 1..=first + same.len()].iter().copied());
                items.extend(stroked(stretch, &line_of(same[0]), canvas.context));
                first += same.len();
            }
        }
        add(canvas.with_effects(items, &series.mark.style), plotted, number, &points, plane, canvas);
        let shown = points.iter().filter(|(_, point)| plane.area.inflate(0.01, 0.01).contains(*point));
        for (index, point) in shown.step_by(points.len().div_ceil(MOST_MARKERS).max(1)) {
            draw_point(chart, plotted, (number, *index), *point, canvas);
        }
    }
}

/// Its marker and its label.
pub fn draw_point(
    chart: &Chart,
    plotted: &Plotted,
    (number, index): (usize, usize),
    point: Point,
    canvas: &mut Canvas,
) {
    let marker = plotted.plot.series[number].mark_at(index).marker.as_ref();
    if let Some(marker) = marker {
        canvas.extend(plotted.key(number, Some(index)), marker::draw(marker, point, canvas.context));
    }
    if let Some(label) = PointLabel::new(chart, plotted, (number, index), canvas) {
        let usual = if canvas.context.is_impress() { LabelPlace::Above } else { LabelPlace::Right };
        label.draw_near(point, marker.map_or(1.0, |marker| marker.size / 2.0), usual, canvas);
    }
}

fn draw_joins(plotted: &Plotted, plane: &Plane, canvas: &mut Canvas) {
    let plot = plotted.plot;
    if plot.drop_lines.is_none() && plot.range_lines.is_none() && plot.candles.is_none() {
        return;
    }
    for index in 0..plotted.count.min(MOST_MARKERS) {
        let height =
            |spans: &Vec<Option<super::data::Span>>| Some(plane.y.clamp(plane.y.of_value((*spans.get(index)?)?.top)?));
        let heights: Vec<f64> = plotted.spans.iter().filter_map(height).collect();
        let (Some(x), Some(&open), Some(&close)) = (plane.x.of_category(index), heights.first(), heights.last()) else {
            continue;
        };
        let (least, most) =
            heights.iter().fold((open, open), |(least, most), height| (least.min(*height), most.max(*height)));
        let key = plotted.key(0, Some(index));
        let drop = [least.min(plane.baseline()), most.max(plane.baseline())];
        for (line, ends) in [(&plot.drop_lines, drop), (&plot.range_lines, [least, most])] {
            if let Some(line) = line {
                canvas.stroke(key, segments([ends.map(|end| plane.point(x, end))]), line);
            }
        }
        if let Some(styles) = &plot.candles {
            let candle = Rect::from_points(plane.point(x - 0.2, open), plane.point(x + 0.2, close));
            canvas.shape(key, candle.to_path(0.0), &styles[usize::from(close < open)]);
        }
    }
}

pub fn draw_areas(chart: &Chart, plotted: &Plotted, plane: &Plane, canvas: &mut Canvas) {
    for (number, series) in plotted.plot.series.iter().enumerate() {
        let height = |value: Option<f64>| value.and_then(|value| plane.y.of_value(value)).unwrap_or(plane.baseline());
        let ends = |(index, span): (usize, super::data::Span)| {
            let x = plane.x.of_category(index)?;
            Some((index, [span.base, Some(span.top)].map(|end| plane.point(x, height(end)))))
        };
        let columns: Vec<_> = plotted.marks(number).filter_map(ends).collect();
        let tops: Vec<_> = columns.iter().map(|(index, [_, top])| (*index, *top)).collect();
        let outline = polygon(tops.iter().map(|(_, top)| *top).chain(columns.iter().rev().map(|(_, [base, _])| *base)));
        let items = canvas.with_effects(painted(outline, &series.mark.style, canvas.context), &series.mark.style);
        add(items, plotted, number, &tops, plane, canvas);
        for (index, [base, top]) in columns {
            if let Some(label) = PointLabel::new(chart, plotted, (number, index), canvas) {
                label.draw_at(base.midpoint(top), canvas);
            }
        }
    }
    draw_joins(plotted, plane, canvas);
}

pub fn draw_bubbles(
    chart: &Chart,
    plotted: &Plotted,
    (scale, by_width): (f64, bool),
    plane: &Plane,
    canvas: &mut Canvas,
) {
    let sizes = plotted.plot.series.iter().flat_map(|series| series.sizes.values.iter().flatten());
    let largest = sizes.fold(f64::MIN_POSITIVE, |most, size| most.max(*size));
    let largest_radius = scale.clamp(0.0, 3.0) * plane.area.size().min_side() / 8.0;
    for (number, series) in plotted.plot.series.iter().enumerate() {
        let shown = points(plotted, number, plane)
            .into_iter()
            .filter(|(_, center)| plane.area.inflate(0.01, 0.01).contains(*center));
        for (index, center) in shown.take(MOST_MARKERS) {
            let share =
                if series.sizes.values.is_empty() { 1.0 } else { series.sizes.get(index).unwrap_or(0.0) / largest };
            if share <= 0.0 {
                continue;
            }
            let radius = largest_radius * if by_width { share } else { share.sqrt() };
            canvas.shape(
                plotted.key(number, Some(index)),
                Circle::new(center, radius).to_path(0.01),
                &series.mark_at(index).style,
            );
            if let Some(label) = PointLabel::new(chart, plotted, (number, index), canvas) {
                label.draw_near(center, radius, LabelPlace::Right, canvas);
            }
        }
    }
}
