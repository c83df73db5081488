//! One axis, measured: its range, its ticks and its labels.

use kinedeck_model::chart::{Axis, AxisKind, AxisLabels, Chart, Crossing, DateUnit, PlotKind, Stacking};
use ssfmt::date_serial::{date_to_serial, serial_to_date};

use super::data::{Plotted, x_value};
use super::lettering::{Lettering, UNWRAPPED, date_system, font_size, rotation_of, spell};
use super::scale::{self, MOST_TICKS, Scale};
use crate::context::Context;

/// A line of text, in font sizes.
const LINE: f64 = 1.2;
/// Categories whose labels are measured to choose how all of them are set.
const SAMPLED: usize = 40;

/// Positions are in its own units: values, their exponents, or categories counted from 0.
pub struct Ruler<'a> {
    pub axis: &'a Axis,
    pub low: f64,
    pub high: f64,
    logarithm: Option<f64>,
    /// For a date axis, where each category lies.
    days: Vec<Option<f64>>,
    /// Major, then minor.
    pub ticks: [Vec<f64>; 2],
    pub labels: Vec<(f64, Lettering)>,
    /// Further rows of labels.
    pub groups: Vec<Vec<(f64, Lettering)>>,
}

/// What an axis is measured for.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub chart: &'a Chart,
    pub plots: &'a [Plotted<'a>],
    pub index: usize,
    /// Along the axis, and the most that its labels may take across it.
    pub length: f64,
    pub depth: f64,
    pub context: Context<'a>,
}

impl<'a> Task<'a> {
    /// The plots that use the axis, each with 0 if it is their x axis and 1 if not.
    fn users(self) -> impl Iterator<Item = (&'a Plotted<'a>, usize)> {
        self.plots
            .iter()
            .filter_map(move |plotted| Some((plotted, plotted.plot.axes?.iter().position(|axis| *axis == self.index)?)))
    }

    fn axis(self) -> &'a Axis {
        &self.chart.axes[self.index]
    }

    fn lettering(self, text: &str, width: f64) -> Lettering {
        Lettering::plain(text, &self.axis().style, width, self.context)
    }

    fn shows_labels(self) -> bool {
        !self.axis().hidden && self.axis().labels != AxisLabels::None
    }
}

impl<'a> Ruler<'a> {
    pub fn new(task: Task<'a>) -> Self {
        let (ticks, labels, groups) = Default::default();
        let mut ruler =
            Self { axis: task.axis(), low: 0.0, high: 1.0, logarithm: None, days: Vec::new(), ticks, labels, groups };
        match (ruler.axis.kind, task.users().next()) {
            (AxisKind::Value { logarithm, unit }, _) => {
                ruler.logarithm = logarithm.filter(|base| *base >= 2.0);
                ruler.measure_values(unit, task);
            }
            (AxisKind::Date { base, step }, Some((first, _))) if first.plot.categories.numbers.get(0).is_some() => {
                ruler.measure_dates(first, base, step, task);
            }
            (_, Some((first, _))) => ruler.measure_categories(first, task),
            (_, None) => {}
        }
        ruler
    }

    /// A value in this ruler's units. `None` if it has no logarithm.
    pub fn of_value(&self, value: f64) -> Option<f64> {
        match self.logarithm {
            Some(base) => (value > 0.0).then(|| libm::log(value) / libm::log(base)),
            None => Some(value),
        }
    }

    pub fn of_category(&self, index: usize) -> Option<f64> {
        if self.days.is_empty() { Some(index as f64) } else { *self.days.get(index)? }
    }

    /// 0 at the left or the bottom and 1 at the other end. Far outside, it stops growing.
    pub fn share(&self, position: f64) -> f64 {
        let share = ((position - self.low) / (self.high - self.low)).clamp(-1e3, 1e3);
        if self.axis.reversed { 1.0 - share } else { share }
    }

    pub fn clamp(&self, position: f64) -> f64 {
        position.max(self.low).min(self.high)
    }

    pub fn holds(&self, position: f64) -> bool {
        (-1e-6..=1.0 + 1e-6).contains(&self.share(position))
    }

    /// Where another axis crosses this one.
    pub fn crossed_at(&self, crossing: Crossing) -> f64 {
        let holds_values = matches!(self.axis.kind, AxisKind::Value { .. });
        self.clamp(match crossing {
            Crossing::Maximum => self.high,
            Crossing::Zero if holds_values => self.of_value(0.0).unwrap_or(self.low),
            Crossing::At(value) if holds_values => self.of_value(value).unwrap_or(self.low),
            Crossing::At(category) if self.days.is_empty() => self.low + category - 1.0,
            _ => self.low,
        })
    }

    fn measure_values(&mut self, unit: f64, task: Task) {
        let (axis, mut data) = (self.axis, None::<(f64, f64)>);
        let (mut format, mut is_percent) = (None, false);
        for (plotted, role) in task.users() {
            is_percent |= role == 1 && plotted.plot.stacking == Stacking::Percent;
            for (index, series) in plotted.plot.series.iter().enumerate() {
                format = format.or(Some(if role == 0 { &series.x.format } else { &series.values.format }));
                let bars = series.errors.iter().find(|bars| bars.along_x == (role == 0));
                for (point, span) in plotted.marks(index) {
                    let (below, above) = bars.and_then(|bars| bars.lengths.get(point).copied()).unwrap_or_default();
                    let value = if role == 0 { x_value(series, point) } else { Some(span.top) };
                    for position in value
                        .into_iter()
                        .flat_map(|value| [value - below, value + above])
                        .filter_map(|value| self.of_value(value))
                    {
                        data =
                            Some(data.map_or((position, position), |(least, most)| {
                                (least.min(position), most.max(position))
                            }));
                    }
                }
            }
        }
        let is_general = |code: &&String| code.is_empty() || code.eq_ignore_ascii_case("General");
        let format = match axis.format.as_ref().filter(|code| !is_percent || !is_general(code)) {
            None if is_percent => "0%",
            own => own.or(format).map_or("", String::as_str),
        };
        let ((least, most), logarithm) = (data.unwrap_or_default(), self.logarithm);
        // Bubbles need room around their centres.
        let has_bubbles = task.users().any(|(plotted, _)| matches!(plotted.plot.kind, PlotKind::Bubble { .. }));
        let data = (least, most + if has_bubbles { 0.12 * (most - least) } else { 0.0 });
        let choose = |room: f64| match logarithm {
            Some(base) => scale::logarithmic(axis, base, data, task.length / room, !task.context.is_impress()),
            None => scale::linear(axis, data, task.length / room, is_percent.then_some(1.0)),
        };
        let label = |position: f64| {
            let value = logarithm.map_or(position, |base| libm::pow(base, position));
            (position, task.lettering(&spell(value / unit, format, task.chart), UNWRAPPED))
        };
        let size = font_size(&axis.style);
        let mut scale = choose(if axis.vertical { LINE * size } else { 2.0 * size });
        if !axis.vertical {
            let widest = [scale.low, scale.high].map(|end| label(end).1.size().width).into_iter().fold(0.0, f64::max);
            scale = choose((widest + 0.5 * size).max(2.0 * size));
        }
        (self.low, self.high) = (scale.low, scale.high);
        let major: Vec<f64> = scale.steps(scale.major).collect();
        let minor = match logarithm {
            Some(base) => {
                let multiples = |decade: f64| {
                    (2..base.min(10.0) as u32).map(move |times| decade + libm::log(times.into()) / libm::log(base))
                };
                major.iter().copied().flat_map(multiples).filter(|position| *position < scale.high).collect()
            }
            None => {
                let usual = scale.major / if task.context.is_impress() { 2.0 } else { 5.0 };
                scale.steps(axis.minor.filter(|minor| *minor > 0.0).unwrap_or(usual)).collect()
            }
        };
        self.labels = major.iter().copied().filter(|_| task.shows_labels()).map(label).collect();
        self.ticks = [major, minor];
    }

    /// For `count` categories from position `first` on.
    fn set_range(&mut self, first: f64, count: f64) -> f64 {
        let overhang = if self.axis.between || count < 2.0 { 0.5 } else { 0.0 };
        (self.low, self.high) = (first - overhang, first + count.max(1.0) - 1.0 + overhang);
        overhang
    }

    fn measure_categories(&mut self, first: &Plotted, task: Task) {
        let count = task.users().map(|(plotted, _)| plotted.count).max().unwrap_or(0);
        let overhang = self.set_range(0.0, count as f64);
        let slot = task.length / (self.high - self.low);
        let name = |index| first.category_name(index, self.axis.format.as_deref(), task.chart);
        let sample: Vec<String> = (0..count).step_by(count.div_ceil(SAMPLED).max(1)).map(name).collect();
        let (width, rotation, room) = self.arrange(&sample, slot, task);
        let step =
            self.axis.major.unwrap_or((room / slot - 1e-6).ceil()).max(count as f64 / MOST_TICKS).max(1.0) as usize;
        if task.shows_labels() && task.chart.table.is_none() {
            let label = |index| (index as f64, Lettering { rotation, ..task.lettering(&name(index), width) });
            self.labels = (0..count).step_by(step).map(label).collect();
            let row = |groups: &Vec<(usize, String)>| {
                let ends = groups.iter().skip(1).map(|(start, _)| *start).chain([count]);
                let label = |((start, text), end): (&(usize, String), usize)| {
                    let spanned = end.saturating_sub(*start).max(1) as f64;
                    (
                        *start as f64 + (spanned - 1.0) / 2.0,
                        task.lettering(text, if self.axis.vertical { task.depth } else { spanned * slot }),
                    )
                };
                groups
                    .iter()
                    .zip(ends)
                    .take(MOST_TICKS as usize)
                    .filter(|((start, _), _)| *start < count)
                    .map(label)
                    .collect()
            };
            self.groups = first.plot.categories.groups.iter().map(row).collect();
        }
        let scale = Scale { low: self.low, high: self.high, major: if slot < 3.0 { step as f64 } else { 1.0 } };
        self.ticks =
            [scale.steps(scale.major).collect(), scale.steps(scale.major / 2.0).filter(|_| overhang > 0.0).collect()];
    }

    /// How labels are set: the width that they wrap to, their angle, and the room along the axis that each needs.
    fn arrange(&self, sample: &[String], slot: f64, task: Task) -> (f64, f64, f64) {
        let (line, fixed) = (LINE * font_size(&self.axis.style), rotation_of(&self.axis.style));
        if self.axis.vertical {
            return (task.depth, fixed.unwrap_or(0.0), 0.9 * line);
        }
        let longest_word = |text: &String| {
            text.split_whitespace().max_by_key(|word| word.len()).map(|word| match word.is_ascii() {
                true => task.lettering(word, UNWRAPPED).level_size.width,
                // Other scripts may break between any two letters.
                false => task.lettering(word, UNWRAPPED).level_size.width.min(4.0 * line),
            })
        };
        let widest = sample.iter().filter_map(longest_word).fold(0.0, f64::max) + 0.15 * line;
        let is_short = widest < 2.0 * line && sample.iter().all(|text| !text.contains(' '));
        let rotation = fixed.unwrap_or(match () {
            () if widest <= slot || is_short => 0.0,
            () if slot >= line * std::f64::consts::SQRT_2 => -45.0,
            () => -90.0,
        });
        match rotation {
            0.0 => ((widest / slot).ceil().max(1.0) * slot, 0.0, widest),
            _ => (task.depth, rotation, (line / libm::sin(rotation.to_radians()).abs()).min(widest.max(line))),
        }
    }

    fn measure_dates(&mut self, first: &Plotted, base: Option<DateUnit>, step: Option<DateUnit>, task: Task) {
        let (axis, system, days) = (self.axis, date_system(task.chart), &first.plot.categories.numbers);
        let date = |day: f64| serial_to_date(day.clamp(1.0, 2_958_465.0), system).unwrap_or((1900, 1, 1));
        let closest =
            days.values.windows(2).filter_map(|pair| Some((pair[1]? - pair[0]?).abs())).fold(f64::INFINITY, f64::min);
        let base = base.unwrap_or(match closest {
            365.0.. => DateUnit::Years,
            28.0.. => DateUnit::Months,
            _ => DateUnit::Days,
        });
        let position = |day: f64| match (base, date(day)) {
            (DateUnit::Days, _) => day.clamp(0.0, 2_958_465.0).floor(),
            (DateUnit::Months, (year, month, _)) => f64::from(12 * year) + f64::from(month - 1),
            (DateUnit::Years, (year, ..)) => f64::from(year),
        };
        self.days = days.values.iter().map(|day| day.map(position)).collect();
        let known = || self.days.iter().flatten().copied();
        let start = axis.minimum.map_or_else(|| known().fold(f64::INFINITY, f64::min), position);
        let end = axis.maximum.map_or_else(|| known().fold(start, f64::max), position).max(start);
        let overhang = self.set_range(start, end - start + 1.0);

        let first_day = match base {
            DateUnit::Days => start,
            DateUnit::Months => date_to_serial(start as i32 / 12, start as u32 % 12 + 1, 1, system),
            DateUnit::Years => date_to_serial(start as i32, 1, 1, system),
        };
        let format = axis.format.as_deref().unwrap_or(&days.format);
        let name = |day| spell(day, if format.is_empty() { "m/d/yyyy" } else { format }, task.chart);
        let length_of = |unit| [1.0, 30.44, 365.25][unit as usize];
        let points_per_day = task.length / (self.high - self.low) / length_of(base);
        let line = LINE * font_size(&axis.style);
        let usual = [
            (1.0, 0),
            (2.0, 0),
            (7.0, 0),
            (14.0, 0),
            (1.0, 1),
            (2.0, 1),
            (3.0, 1),
            (6.0, 1),
            (1.0, 2),
            (2.0, 2),
            (5.0, 2),
            (10.0, 2),
        ];
        let mut usual =
            usual.into_iter().map(|(count, unit)| (count, [DateUnit::Days, DateUnit::Months, DateUnit::Years][unit]));
        let is_roomy = |(count, unit): &(f64, DateUnit)| {
            length_of(*unit) >= length_of(base) && count * length_of(*unit) * points_per_day >= line
        };
        let fixed = axis.major.map(|count| (count.max(1.0).floor(), step.unwrap_or(base)));
        let (count, unit) = fixed.or_else(|| usual.find(is_roomy)).unwrap_or((100.0, DateUnit::Years));
        let (width, rotation, _) = self.arrange(&[name(first_day)], count * length_of(unit) * points_per_day, task);
        let (year, month, day) = date(first_day);
        let nth = |index: u32| {
            let months =
                f64::from(month - 1) + f64::from(index) * count * if unit == DateUnit::Years { 12.0 } else { 1.0 };
            match unit {
                DateUnit::Days => first_day + f64::from(index) * count,
                _ => date_to_serial(
                    (f64::from(year) + months / 12.0).min(10_000.0) as i32,
                    (months % 12.0) as u32 + 1,
                    day.min(28),
                    system,
                ),
            }
        };
        for day in (0..MOST_TICKS as u32).map(nth).take_while(|day| *day <= 2_958_465.0 && position(*day) <= end) {
            self.ticks[0].push(position(day) - overhang);
            if task.shows_labels() {
                self.labels.push((position(day), Lettering { rotation, ..task.lettering(&name(day), width) }));
            }
        }
    }
}
