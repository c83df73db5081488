//! Charts: their marks, their scales, their labels and their pieces.

use std::sync::Arc;

use kinedeck_layout::Stage;
use kinedeck_model::chart::*;
use kinedeck_model::timing::{Additive, Behavior, Filter, Leaf, Node, NodeKind, Part, Target};
use kinedeck_model::{Content, Emu, LineStyle, Shape, SlideCell, Style, TextSize};
use kinedeck_picture::{Item, Picture};

use crate::fixture::{BLUE, FONTS, RED, WHITE, block, deck, painted, solid, staged};

fn filled(rgb: [u8; 3]) -> Arc<Style> {
    let line = LineStyle { fill: solid(rgb), width: Some(Emu::from_points(0.1)), ..LineStyle::default() };
    Arc::new(Style { fill: solid(rgb), line, ..Style::default() })
}

fn numbers(values: &[f64]) -> Numbers {
    Numbers { values: values.iter().copied().map(Some).collect(), ..Numbers::default() }
}

/// Red series, then blue ones. Its plot is the whole slide, and its axes are hidden.
fn bare(kind: PlotKind, values: &[&[f64]]) -> Chart {
    let series = |(values, color): (&&[f64], [u8; 3])| Series {
        values: numbers(values),
        mark: Mark { style: filled(color), ..Mark::default() },
        ..Series::default()
    };
    let series = values.iter().zip([RED, BLUE].into_iter().cycle()).map(series).collect();
    let mut style = Style::default();
    style.paragraph.run.latin.size = Some(TextSize::Points(8.0));
    let axis = Axis { hidden: true, between: true, style: Arc::new(style), ..Axis::default() };
    let of_values = Axis { kind: AxisKind::Value { logarithm: None, unit: 1.0 }, vertical: true, ..axis.clone() };
    let has_x = matches!(kind, PlotKind::Scatter | PlotKind::Bubble { .. });
    let axes = (!matches!(kind, PlotKind::Pie { .. })).then_some([0, 1]);
    Chart {
        plots: vec![Plot { kind, series, axes, ..Plot::default() }],
        axes: vec![if has_x { Axis { vertical: false, ..of_values.clone() } } else { axis }, of_values],
        plot_box: Some(PlotBox { position: (0.0, 0.0), size: (1.0, 1.0), holds_labels: false }),
        ..Chart::default()
    }
}

const BARS: PlotKind = PlotKind::Bar { gap: 0.0, overlap: 0.0 };
const PIE: PlotKind = PlotKind::Pie { start: 0.0, clockwise: true, hole: 0.0, squashed: 1.0 };

fn holder(chart: Chart) -> Shape {
    Shape { content: Content::Chart(Arc::new(chart)), ..block([0.0, 0.0, 200.0, 200.0]) }
}

fn texts(picture: &Picture) -> Vec<String> {
    let of_item = |item: &Item| match item {
        Item::Glyphs(run) => vec![run.text.to_string()],
        Item::Layer(layer) => texts(&layer.picture),
        _ => Vec::new(),
    };
    picture.items().iter().flat_map(of_item).collect()
}

/// The labels of one axis, with spaces between them.
fn labels(mut chart: Chart, axis: usize) -> String {
    chart.axes[axis].hidden = false;
    texts(&staged(holder(chart)).body).join(" ")
}

#[test]
fn bars_stand_side_by_side_and_are_as_tall_as_their_values() {
    let mut chart = bare(BARS, &[&[10.0, 2.5], &[5.0, 0.0]]);
    chart.axes[1].maximum = Some(10.0);
    let at = painted(holder(chart.clone()));
    assert_eq!([at(25, 5), at(75, 95), at(75, 105), at(125, 145), at(125, 155)], [RED, WHITE, BLUE, WHITE, RED]);
    (chart.axes[0].vertical, chart.axes[1].vertical) = (true, false);
    let at = painted(holder(chart));
    assert_eq!([at(195, 175), at(95, 125), at(105, 125)], [RED, BLUE, WHITE]);
}

#[test]
fn stacks_pile_up_on_each_side_of_zero_or_share_the_height() {
    let mut chart = bare(PlotKind::Bar { gap: 0.0, overlap: 1.0 }, &[&[1.0, 1.0], &[3.0, -2.0]]);
    chart.plots[0].stacking = Stacking::Stacked;
    (chart.axes[1].minimum, chart.axes[1].maximum) = (Some(-4.0), Some(4.0));
    let at = painted(holder(chart.clone()));
    assert_eq!([at(50, 90), at(50, 5), at(150, 90), at(150, 145), at(150, 155)], [RED, BLUE, RED, BLUE, WHITE]);
    chart.plots[0].stacking = Stacking::Percent;
    (chart.axes[1].minimum, chart.axes[1].maximum) = (Some(0.0), None);
    let at = painted(holder(chart));
    assert_eq!([at(50, 2), at(50, 145), at(50, 155)], [BLUE, BLUE, RED]);
}

#[test]
fn scales_are_chosen_as_a_spreadsheet_chooses_them() {
    let scale = |values: &[f64]| labels(bare(BARS, &[values]), 1);
    assert_eq!(scale(&[1.8, 5.0]), "0 1 2 3 4 5 6");
    assert_eq!(scale(&[0.1, 0.28]), "0 0.05 0.1 0.15 0.2 0.25 0.3");
    assert_eq!(scale(&[-30.0, 55.0]), "-40 -30 -20 -10 0 10 20 30 40 50 60");
    assert_eq!(scale(&[1010.0, 1090.0]), "960 980 1000 1020 1040 1060 1080 1100");
    let mut chart = bare(BARS, &[&[30.0, 4000.0]]);
    (chart.axes[1].kind, chart.axes[1].format) =
        (AxisKind::Value { logarithm: Some(10.0), unit: 1.0 }, Some("$#,##0".into()));
    assert_eq!(labels(chart, 1), "$1 $10 $100 $1,000 $10,000");
}

#[test]
fn a_date_axis_has_a_place_for_every_month() {
    let mut chart = bare(BARS, &[&[1.0, 1.0, 1.0]]);
    // The first of January, February and April 2024.
    chart.plots[0].categories.numbers = Numbers { format: "mmm".into(), ..numbers(&[45292.0, 45323.0, 45383.0]) };
    chart.axes[0].kind = AxisKind::Date { base: None, step: None };
    let at = painted(holder(chart.clone()));
    assert_eq!([25, 75, 125, 175].map(|x| at(x, 190)), [RED, RED, WHITE, RED]);
    assert_eq!(labels(chart, 0), "Jan Feb Mar Apr");
}

#[test]
fn slices_run_clockwise_from_the_top_and_say_their_share() {
    let mut chart = bare(PIE, &[&[1.0, 3.0]]);
    let series = &mut chart.plots[0].series[0];
    series.points.insert(1, Mark { style: filled(BLUE), ..Mark::default() });
    let at = painted(holder(chart.clone()));
    assert_eq!([at(140, 60), at(140, 140), at(60, 60), at(5, 5)], [RED, BLUE, BLUE, WHITE]);
    let label =
        Label { parts: vec![LabelPart::Value, LabelPart::Percentage], separator: ";".into(), ..Label::default() };
    chart.plots[0].series[0].mark.label = Some(Arc::new(label));
    assert_eq!(texts(&staged(holder(chart)).body), ["1;25%"]);
}

#[test]
fn a_line_breaks_at_a_gap_unless_it_spans_it_and_a_trend_follows_its_points() {
    let thick = LineStyle { fill: solid(RED), width: Some(Emu::from_points(6.0)), ..LineStyle::default() };
    let mut chart = bare(PlotKind::Line, &[&[1.0, 1.0, 1.0]]);
    chart.axes[1].maximum = Some(2.0);
    let series = &mut chart.plots[0].series[0];
    (series.values.values[1], series.mark.style) = (None, Arc::new(Style { line: thick.clone(), ..Style::default() }));
    assert_eq!(painted(holder(chart.clone()))(100, 100), WHITE);
    assert_eq!(painted(holder(Chart { gaps: Gaps::Span, ..chart }))(100, 100), RED);

    let mut chart = bare(PlotKind::Scatter, &[&[1.0, 4.0, 9.0]]);
    (chart.axes[0].maximum, chart.axes[1].maximum) = (Some(4.0), Some(16.0));
    chart.plots[0].series[0].trends.push(Trend {
        label: None,
        fit: Fit::Polynomial(2),
        name: String::new(),
        line: thick,
        reach: (0.0, 1.0),
    });
    // 3.5 squared is 12.25.
    assert_eq!(painted(holder(chart))(175, 47), RED);
}

#[test]
fn a_chart_is_cut_into_the_pieces_that_effects_aim_at() {
    let pieces = |aimed: &[(Option<u32>, Option<u32>)]| {
        let mut deck = deck([holder(bare(BARS, &[&[1.0, 2.0], &[3.0, 4.0]]))]);
        let mut slide = (**deck.slides[0].get()).clone();
        let leaf = |&(series, category): &(Option<u32>, Option<u32>)| {
            let target = Some(Target { shape: slide.page.shapes[0].id, part: Part::Graphic { series, category } });
            let behavior = Behavior::Filter { filter: Filter::Fade, reveals: true };
            Node {
                kind: NodeKind::Leaf(Box::new(Leaf {
                    target,
                    additive: Additive::Replace,
                    accumulate: false,
                    behavior,
                })),
                ..Node::default()
            }
        };
        slide.timing = Some(Arc::new(Node { children: aimed.iter().map(leaf).collect(), ..Node::default() }));
        deck.slides[0] = SlideCell::loaded(slide);
        let span =
            |piece: &kinedeck_layout::StagedPiece| [piece.bounds.x0, piece.bounds.x1].map(|edge| edge.round() as i32);
        Stage::new(&deck, 0, &FONTS).shapes[0].pieces.iter().map(span).collect::<Vec<_>>()
    };
    assert!(pieces(&[]).is_empty());
    assert_eq!(pieces(&[(Some(0), None), (Some(1), None)]), [[0, 150], [50, 200]]);
    assert_eq!(pieces(&[(None, Some(0)), (None, Some(1))]), [[0, 100], [100, 200]]);
    assert_eq!(pieces(&[(Some(1), Some(0))]), [[0, 150], [50, 100], [150, 200]]);
}

#[test]
fn no_number_format_causes_a_panic() {
    let pieces: Vec<_> =
        r##"0 # ? , . % E+ e- / ; @ " \ _ * [ ] [h] [$€-407] [>5] [Red] yy mmmmm d h ss AM/PM B2 é 9 General"##
            .split(' ')
            .collect();
    let mut chart = bare(BARS, &[&[1.8, 5.0]]);
    chart.axes[1].format = Some("é]General".into());
    assert_eq!(labels(chart, 1), "0 1 2 3 4 5 6");
    fastrand::seed(1);
    for _ in 0..200 {
        let mut chart = bare(BARS, &[&[[-0.004, 1234.5, 45000.7, 1e17][fastrand::usize(..4)]]]);
        chart.axes[1].format =
            Some((0..fastrand::usize(1..9)).map(|_| pieces[fastrand::usize(..pieces.len())]).collect());
        chart.plot_box = Some(PlotBox { position: (0.0, 0.0), size: (1.0, 0.1), holds_labels: false });
        assert!(labels(chart, 1).len() < 2000);
    }
}

#[test]
fn absurd_values_are_drawn_without_a_panic() {
    const ODD: [f64; 12] = [0.0, -0.0, 1.0, -1.0, 0.3, 7.0, 45000.0, 1e-300, 1e18, -1e18, 1e308, -1e308];
    const CODES: [&str; 10] =
        ["", "0.0%", "yyyy-mm-dd", "[h]:mm:ss.000", "# ??/??", "0.00E+00", "[", "\"é", "é;;[<1]", "#,,,\\"];
    for seed in 0..400 {
        let odd = || ODD[fastrand::usize(..ODD.len())];
        let maybe = || fastrand::bool().then(odd);
        let some = || Numbers {
            values: (0..fastrand::usize(..5)).map(|_| maybe().or_else(maybe)).collect(),
            format: CODES[fastrand::usize(..CODES.len())].into(),
        };
        fastrand::seed(seed);
        let kinds = [
            PlotKind::Bar { gap: odd(), overlap: odd() },
            PlotKind::Line,
            PlotKind::Area,
            PlotKind::Scatter,
            PlotKind::Bubble { scale: odd(), sized_by_width: false },
            PlotKind::Radar { filled: fastrand::bool() },
            PlotKind::Pie { start: odd(), clockwise: false, hole: [0.0, 0.5][fastrand::usize(..2)], squashed: odd() },
        ];
        let mut chart = bare(kinds[seed as usize % kinds.len()], &[&[], &[]]);
        (chart.plot_box, chart.legend) = (
            None,
            Some(Legend { size: maybe().zip(maybe()).filter(|(a, b)| a.abs() + b.abs() <= 2.0), ..Legend::default() }),
        );
        let plot = &mut chart.plots[0];
        (plot.categories.numbers, plot.stacking) =
            (some(), [Stacking::None, Stacking::Stacked, Stacking::Percent][fastrand::usize(..3)]);
        for series in &mut plot.series {
            (series.values, series.x, series.sizes, series.smooth) = (some(), some(), some(), fastrand::bool());
            series.mark.label =
                Some(Arc::new(Label { parts: vec![LabelPart::Value, LabelPart::Percentage], ..Label::default() }));
            let line = filled(RED).line.clone();
            series.trends.push(Trend {
                label: None,
                fit: Fit::Polynomial(fastrand::u8(..)),
                name: String::new(),
                line,
                reach: (odd(), odd()),
            });
        }
        for axis in &mut chart.axes {
            (axis.hidden, axis.minimum, axis.maximum, axis.major, axis.minor) =
                (false, maybe(), maybe(), maybe(), maybe());
            axis.kind = match axis.kind {
                AxisKind::Category if fastrand::bool() => AxisKind::Date { base: None, step: None },
                AxisKind::Value { .. } => AxisKind::Value { logarithm: maybe(), unit: 1.0 },
                other => other,
            };
        }
        let bounds = staged(holder(chart)).body.bounds();
        assert!(bounds.is_none_or(|bounds| bounds.is_finite()), "seed {seed}");
    }
}

#[test]
fn a_solid_bar_shows_its_front_its_top_and_its_darker_side() {
    let depth = Depth { tilt: 30.0, turn: 30.0, thickness: 1.0, ..Depth::default() };
    let mut chart = Chart { depth: Some(depth), ..bare(BARS, &[&[1.0]]) };
    chart.axes[1].maximum = Some(1.0);
    let at = painted(holder(chart));
    assert_eq!((at(60, 140), at(10, 10), at(190, 190)), (RED, WHITE, WHITE));
    let (top, side) = (at(100, 30), at(170, 100));
    assert!(side[0] < top[0] && top[0] < 255 && side[1..] == [0, 0], "{top:?} {side:?}");
}

#[test]
fn a_trend_line_states_its_equation() {
    let mut chart = bare(PlotKind::Line, &[&[0.0, 3.0, 10.0, 21.0]]);
    let style = chart.axes[0].style.clone();
    let label = Some(TrendLabel { shows_equation: true, shows_r_squared: true, offset: (0.0, 0.0), style });
    let trend =
        Trend { fit: Fit::Polynomial(2), name: String::new(), line: LineStyle::default(), reach: (0.0, 0.0), label };
    chart.plots[0].series[0].trends.push(trend);
    let shown = texts(&staged(holder(chart)).body).concat();
    assert!(shown.contains("y = 2x² - 3x + 1") && shown.contains("R² = 1"), "{shown}");
}
