//! Charts, as data and formatting. Readers fill in each application's defaults, so every part has its own style.
//!
//! Places are fractions of the chart's box. Number formats are spreadsheet codes such as `#,##0.0`; an empty one is
//! `General`.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{ColorMap, Group, LineStyle, Paragraph, PictureFill, Style, Theme};

/// What a run that is a [`crate::Field::Saved`] in a [`Label`]'s text may say, to be replaced by that [`LabelPart`].
pub const LABEL_FIELDS: [(&str, LabelPart); 5] = [
    ("[SERIES NAME]", LabelPart::Series),
    ("[CATEGORY NAME]", LabelPart::Category),
    ("[VALUE]", LabelPart::Value),
    ("[PERCENTAGE]", LabelPart::Percentage),
    ("[BUBBLE SIZE]", LabelPart::Size),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    /// The fill and the border of the whole.
    pub style: Arc<Style>,
    /// The title, then any subtitle.
    pub titles: Vec<Caption>,
    pub legend: Option<Legend>,
    /// The fill and the border of the area within the axes.
    pub wall: Arc<Style>,
    pub plot_box: Option<PlotBox>,
    /// Back to front.
    pub plots: Vec<Plot>,
    pub axes: Vec<Axis>,
    pub gaps: Gaps,
    /// Its bars, lines and areas are solid, and stand in a box whose back is the `wall`.
    pub depth: Option<Depth>,
    /// The values are also listed in a table under the category axis, in this style.
    pub table: Option<Arc<Style>>,
    /// Day 0 is 1 January 1904, and not the eve of 1900.
    pub dates_from_1904: bool,
    /// These two come from the slide where they are `None`.
    pub theme: Option<Arc<Theme>>,
    pub color_map: Option<ColorMap>,
    /// Shapes drawn on the chart.
    pub annotations: Group,
    /// The picture that its application saved of it.
    pub picture: Option<Arc<PictureFill>>,
}

impl Chart {
    /// In the order by which effects count them.
    pub fn series(&self) -> impl Iterator<Item = (&Plot, &Series)> {
        self.plots.iter().flat_map(|plot| plot.series.iter().map(move |series| (plot, series)))
    }
}

/// The third dimension of a plot on axes. Angles are degrees.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Depth {
    /// How far from above it is seen.
    pub tilt: f64,
    /// How far from the right it is seen.
    pub turn: f64,
    /// `None` keeps the front upright and at right angles, and only shifts what lies behind it.
    pub field_of_view: Option<f64>,
    /// Of a mark, in widths of a bar.
    pub thickness: f64,
    /// Between rows, in thicknesses.
    pub gap: f64,
    /// Each series stands in a row of its own, the first in front.
    pub has_rows: bool,
    /// Rows are labelled with their series' names, in this style.
    pub row_names: Option<Arc<Style>>,
    pub floor: Arc<Style>,
    pub side_wall: Arc<Style>,
    pub bars: BarSolid,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BarSolid {
    #[default]
    Box,
    Cylinder,
    Cone,
    Pyramid,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caption {
    pub text: Vec<Paragraph>,
    /// Its text box's `rotation` turns it.
    pub style: Arc<Style>,
    /// Of its top left corner, if the author has moved it.
    pub position: Option<(f64, f64)>,
    /// The plot makes no room for it.
    pub overlays: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Legend {
    pub side: LegendSide,
    pub style: Arc<Style>,
    pub position: Option<(f64, f64)>,
    pub size: Option<(f64, f64)>,
    pub overlays: bool,
    /// Indices of the entries that are left out.
    pub hidden: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LegendSide {
    Left,
    Top,
    #[default]
    Right,
    Bottom,
    TopRight,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlotBox {
    pub position: (f64, f64),
    pub size: (f64, f64),
    /// The axes' labels lie within it too.
    pub holds_labels: bool,
}

/// What a line does at a missing value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gaps {
    #[default]
    Break,
    Zero,
    Span,
}

/// Series of one kind on one pair of axes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plot {
    pub kind: PlotKind,
    pub stacking: Stacking,
    /// Indices into [`Chart::axes`]: of the categories or x values, then of the values. Pies have none.
    pub axes: Option<[usize; 2]>,
    pub categories: Categories,
    pub series: Vec<Series>,
    /// Each point has its own colour, and the legend lists the categories.
    pub varied: bool,
    /// From each slice to its label, where that lies apart from it.
    pub leader_lines: Option<LineStyle>,
    /// From each point to the category axis.
    pub drop_lines: Option<LineStyle>,
    /// From the highest to the lowest value in each category.
    pub range_lines: Option<LineStyle>,
    /// Bars from the first series to the last: their style where that is a rise, and where it is a fall.
    pub candles: Option<[Arc<Style>; 2]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PlotKind {
    /// Both in widths of a bar: the gap between categories, and how far neighbours in one category overlap.
    Bar {
        gap: f64,
        overlap: f64,
    },
    #[default]
    Line,
    Area,
    Scatter,
    /// `scale` is 1 where the largest bubble is a quarter as wide as the plot's shorter side.
    Bubble {
        scale: f64,
        sized_by_width: bool,
    },
    Radar {
        filled: bool,
    },
    /// A doughnut has a `hole`, as a share of its radius, and a ring for each series from the inside out.
    /// `start` is degrees clockwise from the top. A pie seen from the side has its height `squashed` to this share.
    Pie {
        start: f64,
        clockwise: bool,
        hole: f64,
        squashed: f64,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stacking {
    #[default]
    None,
    Stacked,
    Percent,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Categories {
    /// Empty where they are `numbers`. With neither, they are counted from 1.
    pub names: Vec<String>,
    pub numbers: Numbers,
    /// Further rows of labels, from the inside out: each label with the first category that it spans.
    pub groups: Vec<Vec<(usize, String)>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Numbers {
    /// Finite.
    pub values: Vec<Option<f64>>,
    pub format: String,
}

impl Numbers {
    pub fn get(&self, index: usize) -> Option<f64> {
        *self.values.get(index)?
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Series {
    pub name: String,
    pub values: Numbers,
    /// For scatter and bubble plots. If empty, points are counted from 1.
    pub x: Numbers,
    pub sizes: Numbers,
    pub smooth: bool,
    pub mark: Mark,
    /// The points that differ from `mark`.
    pub points: BTreeMap<usize, Mark>,
    pub trends: Vec<Trend>,
    pub errors: Vec<ErrorBars>,
}

impl Series {
    pub fn mark_at(&self, index: usize) -> &Mark {
        self.points.get(&index).unwrap_or(&self.mark)
    }
}

/// How a point is shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mark {
    /// Of its bar, slice, bubble or area, or of the line that leads to it.
    pub style: Arc<Style>,
    pub marker: Option<Marker>,
    pub label: Option<Arc<Label>>,
    /// How far a slice is pulled out, in radii.
    pub explosion: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    pub symbol: Symbol,
    /// Points.
    pub size: f64,
    pub style: Arc<Style>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Circle,
    Square,
    Diamond,
    Triangle,
    TriangleDown,
    Cross,
    Plus,
    Star,
    Dash,
    Dot,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub parts: Vec<LabelPart>,
    pub separator: String,
    /// Shown instead of `parts` unless it is empty. See [`LABEL_FIELDS`].
    pub text: Vec<Paragraph>,
    /// `None` takes that of the values.
    pub format: Option<String>,
    /// `None` is the usual one for the kind of plot.
    pub place: Option<LabelPlace>,
    /// How far the author has moved it from there.
    pub offset: (f64, f64),
    pub style: Arc<Style>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelPart {
    Series,
    Category,
    Value,
    Percentage,
    Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelPlace {
    Center,
    InsideEnd,
    InsideBase,
    OutsideEnd,
    Left,
    Right,
    Above,
    Below,
    /// Inside a slice if there is room, and else outside.
    BestFit,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trend {
    pub fit: Fit,
    /// Empty for the usual one, such as `Linear (Sales)`.
    pub name: String,
    pub line: LineStyle,
    /// How far it goes on before the first point and after the last.
    pub reach: (f64, f64),
    pub label: Option<TrendLabel>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TrendLabel {
    pub shows_equation: bool,
    /// The share of the variance that the fit explains.
    pub shows_r_squared: bool,
    /// How far the author has moved it from the end of the line.
    pub offset: (f64, f64),
    pub style: Arc<Style>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// Of this degree; 1 is a straight line.
    Polynomial(u8),
    Exponential,
    Logarithmic,
    Power,
    /// Over this many points.
    MovingAverage(u8),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ErrorBars {
    pub along_x: bool,
    /// For each point, the lengths below and above it.
    pub lengths: Vec<(f64, f64)>,
    pub line: LineStyle,
    pub capped: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Axis {
    pub kind: AxisKind,
    pub vertical: bool,
    /// Its line, ticks and labels are left out. Its title and gridlines stay.
    pub hidden: bool,
    pub reversed: bool,
    /// Where it lies on the other axis of its plots.
    pub crossing: Crossing,
    /// Its line, and its labels' text. They turn as needed unless the text box has a `rotation`.
    pub style: Arc<Style>,
    pub title: Option<Caption>,
    /// These four are chosen from the data where they are `None`. For categories, `major` is the step between labels.
    pub minimum: Option<f64>,
    pub maximum: Option<f64>,
    pub major: Option<f64>,
    pub minor: Option<f64>,
    /// Categories lie between ticks, and not on them.
    pub between: bool,
    pub labels: AxisLabels,
    /// `None` takes that of the data.
    pub format: Option<String>,
    /// Each of these is for the major steps, then the minor ones.
    pub ticks: [TickMarks; 2],
    pub gridlines: [Option<LineStyle>; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AxisKind {
    #[default]
    Category,
    /// The categories are days. `base` is the width of one, and `step` the unit of [`Axis::major`].
    Date { base: Option<DateUnit>, step: Option<DateUnit> },
    /// Labels show values divided by `unit`.
    Value { logarithm: Option<f64>, unit: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateUnit {
    Days,
    Months,
    Years,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Crossing {
    /// Or as near to it as the other axis goes.
    #[default]
    Zero,
    Minimum,
    Maximum,
    /// A value, or a category counted from 1.
    At(f64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AxisLabels {
    None,
    #[default]
    Beside,
    /// At the least or the greatest end of the other axis.
    Low,
    High,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TickMarks {
    pub inside: bool,
    pub outside: bool,
}
