//! Trend lines and error bars.

use kinedeck_model::chart::{ErrorBars, Fit, Trend};
use kinedeck_picture::kurbo::{BezPath, Point};

use super::bars;
use super::canvas::{Canvas, clipped, polyline, segments, stroked};
use super::data::{Plotted, x_value};
use super::grid::Plane;
use crate::style::Line;

/// Points on a fitted curve.
const STEPS: u32 = 100;
/// Half the width of an error bar's end, in points.
const CAP: f64 = 2.25;

pub fn draw(plotted: &Plotted, plane: &Plane, canvas: &mut Canvas) {
    for (number, series) in
        plotted.plot.series.iter().enumerate().filter(|(_, series)| series.trends.len() + series.errors.len() > 0)
    {
        // Categories are fitted as 1, 2, 3 and so on.
        let has_x = plotted.has_x_values();
        let x = |index| if has_x { x_value(series, index) } else { Some(plane.x.of_category(index)? + 1.0) };
        let data: Vec<_> =
            plotted.marks(number).filter_map(|(index, span)| Some((index, Point::new(x(index)?, span.top)))).collect();
        let place = |point: Point, offset: f64| {
            let x = if has_x { plane.x.of_value(point.x)? } else { point.x - 1.0 + offset };
            Some(plane.point(x, plane.y.of_value(point.y)?)).filter(|point| point.is_finite())
        };
        let offset = bars::lane(plotted, number).0;
        let mut items = Vec::new();
        for bars in &series.errors {
            let path = error_bars(bars, &data, |point| place(point, offset));
            items.extend(stroked(path, &Line::resolve([&bars.line]), canvas.context));
        }
        let points: Vec<Point> = data.iter().map(|(_, point)| *point).collect();
        for trend in &series.trends {
            let path = polyline(course(trend, &points).into_iter().filter_map(|point| place(point, 0.0)));
            items.extend(stroked(path, &Line::resolve([&trend.line]), canvas.context));
        }
        canvas.extend(plotted.key(number, None), [clipped(items, plane.area.inflate(CAP, CAP))]);
    }
}

fn error_bars(bars: &ErrorBars, data: &[(usize, Point)], place: impl Fn(Point) -> Option<Point>) -> BezPath {
    let mut ends = Vec::new();
    for (index, point) in data {
        let (below, above) = bars.lengths.get(*index).copied().unwrap_or_default();
        for length in [-below, above].into_iter().filter(|length| *length != 0.0) {
            let moved = *point + if bars.along_x { (length, 0.0) } else { (0.0, length) };
            let Some((from, to)) = place(*point).zip(place(moved)).filter(|(from, to)| from != to) else { continue };
            let across = (to - from).normalize().turn_90() * CAP;
            ends.push([from, to]);
            ends.extend(bars.capped.then_some([to - across, to + across]));
        }
    }
    segments(ends)
}

/// The line's points, in the data's own coordinates.
fn course(trend: &Trend, data: &[Point]) -> Vec<Point> {
    let (degree, log_x, log_y) = match trend.fit {
        Fit::Polynomial(degree) => (usize::from(degree.clamp(1, 6)), false, false),
        Fit::Exponential => (1, false, true),
        Fit::Logarithmic => (1, true, false),
        Fit::Power => (1, true, true),
        Fit::MovingAverage(period) => {
            let mean = |window: &[Point]| window.iter().map(|point| point.y).sum::<f64>() / window.len() as f64;
            return data
                .windows(period.max(1).into())
                .map(|window| Point::new(window[window.len() - 1].x, mean(window)))
                .collect();
        }
    };
    let straighten = |value: f64, log| if log { libm::log(value) } else { value };
    let (least, most) = data
        .iter()
        .fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), point| (least.min(point.x), most.max(point.x)));
    // Powers of large numbers lose precision, so x is fitted as a share of its range.
    let unit = |x: f64| if log_x { libm::log(x) } else { (x - least) / (most - least) };
    let straight = data.iter().map(|point| Point::new(unit(point.x), straighten(point.y, log_y)));
    let Some(factors) = least_squares(straight.filter(|point| point.is_finite()), degree) else { return Vec::new() };
    let (start, end) = (least - trend.reach.0, most + trend.reach.1);
    let point = |step| {
        let x = start + (end - start) * f64::from(step) / f64::from(STEPS);
        let y = factors.iter().rev().fold(0.0, |sum, factor| sum * unit(x) + factor);
        Point::new(x, if log_y { libm::exp(y) } else { y })
    };
    (0..=STEPS).map(point).collect()
}

/// The factors of the nearest polynomial, from the constant up. `None` if the points do not settle it.
fn least_squares(points: impl Iterator<Item = Point>, degree: usize) -> Option<Vec<f64>> {
    let size = degree + 1;
    let mut rows = vec![vec![0.0; size + 1]; size];
    for point in points {
        let powers: Vec<f64> = std::iter::successors(Some(1.0), |power| Some(power * point.x)).take(size).collect();
        for (row, own) in rows.iter_mut().zip(&powers) {
            row.iter_mut().zip(powers.iter().chain([&point.y])).for_each(|(sum, other)| *sum += own * other);
        }
    }
    // The matrix is positive definite, so elimination needs no pivoting.
    for column in 0..size {
        let pivot = Some(rows[column][column]).filter(|pivot| *pivot > 1e-12)?;
        let scaled: Vec<f64> = rows[column].iter().map(|entry| entry / pivot).collect();
        for row in &mut rows {
            let factor = row[column];
            row.iter_mut().zip(&scaled).for_each(|(entry, own)| *entry -= factor * own);
        }
        rows[column] = scaled;
    }
    Some(rows.iter().map(|row| row[size]).collect())
}
