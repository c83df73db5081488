//! Radar plots: categories around a centre, and values along the spokes.

use kinedeck_model::chart::{AxisLabels, Chart, PlotKind};
use kinedeck_picture::kurbo::{Point, Rect, Size, Vec2};

use super::canvas::{Canvas, GROUND, segments, stroked};
use super::data::Plotted;
use super::lettering::{Lettering, font_size};
use super::ruler::{Ruler, Task};
use super::{lines, plot_box};
use crate::frame::direction;
use crate::paint::{line_of, polygon};

/// With more categories than this, only every so many has a spoke and a label.
const MOST_SPOKES: usize = 90;

pub fn draw(chart: &Chart, plots: &[Plotted], room: Rect, canvas: &mut Canvas) {
    let (first, context) = (&plots[0], canvas.context);
    let Some([around, outward]) = first.plot.axes.filter(|axes| axes.iter().all(|axis| *axis < chart.axes.len()))
    else {
        return;
    };
    let (categories, count) = (&chart.axes[around], first.count.max(1));
    let spokes = || (0..count).step_by(count.div_ceil(MOST_SPOKES));
    // Impress's own direction is anticlockwise.
    let turn = if categories.reversed == context.is_impress() { 360.0 } else { -360.0 };
    let way = |index: usize| direction(turn * index as f64 / count as f64 - 90.0);
    let name = |index| {
        let text = first.category_name(index, categories.format.as_deref(), chart);
        (index, Lettering::plain(&text, &categories.style, room.width() / 4.0, context))
    };
    let names: Vec<_> =
        spokes().filter(|_| !categories.hidden && categories.labels != AxisLabels::None).map(name).collect();
    let gap = 0.4 * font_size(&categories.style);
    let area = match plot_box(chart, canvas) {
        Some((area, false)) => area,
        given => {
            let outer = given.map_or(room, |(area, _)| area);
            let margin = names.iter().fold(Size::ZERO, |most, (_, name)| most.max(name.size())).min(outer.size() / 4.0);
            outer.inflate(-margin.width - gap, -margin.height - gap)
        }
    };
    let (center, radius) = (area.center(), (area.size().min_side() / 2.0).max(1.0));
    let ruler = Ruler::new(Task { chart, plots, index: outward, length: radius, depth: radius, context });
    let point = |index: usize, position: f64| center + way(index) * radius * ruler.share(ruler.clamp(position));
    let ring = |position: f64| polygon(spokes().map(|index| point(index, position)));

    canvas.shape(GROUND, ring(ruler.high), &chart.wall);
    for (line, ticks) in ruler.axis.gridlines.iter().zip(&ruler.ticks).rev() {
        if let Some(line) = line {
            canvas.stroke(GROUND, ticks.iter().copied().flat_map(ring).collect(), line);
        }
    }
    if !ruler.axis.hidden {
        let path = segments(spokes().map(|index| [center, center + way(index) * radius]));
        canvas.extend(GROUND, stroked(path, &line_of(&ruler.axis.style), context));
    }
    for plotted in plots {
        let PlotKind::Radar { filled } = plotted.plot.kind else { continue };
        for (number, series) in plotted.plot.series.iter().enumerate() {
            let placed =
                |(index, span): (usize, super::data::Span)| Some((index, point(index, ruler.of_value(span.top)?)));
            let points: Vec<(usize, Point)> = plotted.marks(number).filter_map(placed).collect();
            let (key, outline) = (plotted.key(number, None), polygon(points.iter().map(|(_, point)| *point)));
            match filled {
                true => canvas.shape(key, outline, &series.mark.style),
                false => canvas.extend(key, stroked(outline, &line_of(&series.mark.style), context)),
            }
            for (index, point) in points.into_iter().step_by(count.div_ceil(20 * MOST_SPOKES)) {
                lines::draw_point(chart, plotted, (number, index), point, canvas);
            }
        }
    }
    let beside = |label: &Lettering| Vec2::new(label.size().width / 2.0 + 2.0 * gap, 0.0);
    canvas.extend(GROUND, ruler.labels.iter().map(|(position, label)| label.at(point(0, *position) - beside(label))));
    for (index, name) in &names {
        let (way, size) = (way(*index), name.size());
        let reach = Vec2::new((2.0 * way.x).clamp(-1.0, 1.0) * size.width, way.y * size.height) / 2.0;
        canvas.extend(GROUND, [name.at(center + way * (radius + gap) + reach)]);
    }
}
