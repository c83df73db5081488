//! Trend lines and error bars.

use kinedeck_model::chart::{Chart, ErrorBars, Fit, Trend, TrendLabel};
use kinedeck_picture::kurbo::{BezPath, Point};

use super::bars;
use super::canvas::{Canvas, clipped, segments, stroked};
use super::data::{Plotted, x_value};
use super::grid::Plane;
use super::lettering::{Lettering, UNWRAPPED, spell};
use crate::paint::polyline;
use crate::style::Line;

/// Points on a fitted curve.
const STEPS: u32 = 100;
/// Half the width of an error bar's end, in points.
const CAP: f64 = 2.25;

pub fn draw(chart: &Chart, plotted: &Plotted, plane: &Plane, canvas: &mut Canvas) {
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
            let curve = Curve::fitted(trend.fit, &points);
            let course = curve.as_ref().map_or_else(|| moving_average(trend.fit, &points), |curve| curve.course(trend));
            let course: Vec<_> = course.into_iter().filter_map(|point| place(point, 0.0)).collect();
            let end = course.iter().rfind(|point| plane.area.inflate(1.0, 1.0).contains(**point));
            if let (Some(curve), Some(label), Some(end)) = (&curve, &trend.label, end) {
                let lettering =
                    Lettering::plain(&curve.describe(label, &points, chart), &label.style, UNWRAPPED, canvas.context);
                let center = *end - lettering.size().to_vec2() / 2.0 + canvas.point(label.offset).to_vec2();
                let center = Point::new(center.x, center.y.max(lettering.size().height / 2.0));
                canvas.label(plotted.key(number, None), lettering.boxed(center, &label.style, canvas.context));
            }
            let path = polyline(course);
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

/// Empty for any other fit.
fn moving_average(fit: Fit, data: &[Point]) -> Vec<Point> {
    let Fit::MovingAverage(period) = fit else { return Vec::new() };
    let mean = |window: &[Point]| window.iter().map(|point| point.y).sum::<f64>() / window.len() as f64;
    data.windows(period.max(1).into()).map(|window| Point::new(window[window.len() - 1].x, mean(window))).collect()
}

/// A polynomial through the data, or through its logarithms.
struct Curve {
    /// From the constant up.
    factors: Vec<f64>,
    log_x: bool,
    log_y: bool,
    /// Of x.
    range: (f64, f64),
}

impl Curve {
    fn fitted(fit: Fit, data: &[Point]) -> Option<Self> {
        let (degree, log_x, log_y) = match fit {
            Fit::Polynomial(degree) => (usize::from(degree.clamp(1, 6)), false, false),
            Fit::Exponential => (1, false, true),
            Fit::Logarithmic => (1, true, false),
            Fit::Power => (1, true, true),
            Fit::MovingAverage(_) => return None,
        };
        let widen = |(least, most): (f64, f64), point: &Point| (least.min(point.x), most.max(point.x));
        let range = data.iter().fold((f64::INFINITY, f64::NEG_INFINITY), widen);
        let curve = Self { factors: Vec::new(), log_x, log_y, range };
        Some(Self { factors: least_squares(curve.straightened(data), degree)?, ..curve })
    }

    /// Powers of large numbers lose precision, so x is fitted as a share of its range.
    fn unit(&self, x: f64) -> f64 {
        if self.log_x { libm::log(x) } else { (x - self.range.0) / (self.range.1 - self.range.0) }
    }

    fn straightened(&self, data: &[Point]) -> impl Iterator<Item = Point> {
        let straighten =
            |point: &Point| Point::new(self.unit(point.x), if self.log_y { libm::log(point.y) } else { point.y });
        data.iter().map(straighten).filter(|point| point.is_finite())
    }

    fn polynomial(&self, unit: f64) -> f64 {
        self.factors.iter().rev().fold(0.0, |sum, factor| sum * unit + factor)
    }

    /// The line's points, in the data's own coordinates.
    fn course(&self, trend: &Trend) -> Vec<Point> {
        let (start, end) = (self.range.0 - trend.reach.0, self.range.1 + trend.reach.1);
        let point = |step| {
            let x = start + (end - start) * f64::from(step) / f64::from(STEPS);
            let y = self.polynomial(self.unit(x));
            Point::new(x, if self.log_y { libm::exp(y) } else { y })
        };
        (0..=STEPS).map(point).collect()
    }

    fn describe(&self, label: &TrendLabel, data: &[Point], chart: &Chart) -> String {
        let number = |value: f64| {
            let code = if value.abs() < 1e-4 && value != 0.0 { "0E+00" } else { "0.####" };
            spell(value, code, chart).trim_end_matches('.').to_owned()
        };
        let points: Vec<_> = self.straightened(data).collect();
        let mean = points.iter().map(|point| point.y).sum::<f64>() / points.len() as f64;
        let squares =
            |guess: &dyn Fn(f64) -> f64| points.iter().map(|point| (point.y - guess(point.x)).powi(2)).sum::<f64>();
        let explained = 1.0 - squares(&|x| self.polynomial(x)) / squares(&|_| mean).max(f64::MIN_POSITIVE);
        let lines = [
            label.shows_equation.then(|| format!("y = {}", self.equation(number).replace("+ -", "- "))),
            label.shows_r_squared.then(|| format!("R² = {}", number(explained))),
        ];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn equation(&self, number: impl Fn(f64) -> String) -> String {
        let mut factors = self.factors.clone();
        if !self.log_x {
            // Multiplies out the shift and the scale of `unit`, by Horner's rule.
            let (shift, scale) = (self.unit(0.0), self.unit(1.0) - self.unit(0.0));
            factors.fill(0.0);
            for own in self.factors.iter().rev() {
                let lower = std::iter::once(*own).chain(factors.iter().map(|factor| factor * scale));
                factors = factors.iter().zip(lower).map(|(factor, lower)| factor * shift + lower).collect();
            }
        }
        let term = |(factor, power): (&f64, &str)| format!("{}{power}", number(*factor));
        match (self.log_x, self.log_y) {
            (true, true) => format!("{}x^{}", number(libm::exp(factors[0])), number(factors[1])),
            (false, true) => format!("{}e^({}x)", number(libm::exp(factors[0])), number(factors[1])),
            (true, false) => format!("{}ln(x) + {}", number(factors[1]), number(factors[0])),
            (false, false) => {
                let terms = factors.iter().zip(["", "x", "x²", "x³", "x⁴", "x⁵", "x⁶"]).map(term);
                terms.rev().collect::<Vec<_>>().join(" + ")
            }
        }
    }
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
