//! Pies and doughnuts.

use std::sync::Arc;

use kinedeck_model::Style;
use kinedeck_model::chart::{Chart, LabelPlace, PlotKind};
use kinedeck_picture::kurbo::{Affine, BezPath, Point, Rect, Shape as _, Size, Vec2};
use kinedeck_picture::{Color, Item, Paint};

use super::canvas::{Canvas, GROUND};
use super::data::Plotted;
use super::plot_box;
use super::point_label::PointLabel;
use crate::frame::direction;
use crate::paint::polygon;

/// Thinner slices than this many make could not be seen.
const MOST_SLICES: usize = 2000;
/// The thickness of a pie that is seen edge on, in radii.
const THICKNESS: f64 = 0.25;

struct Slice<'a> {
    index: usize,
    /// Degrees clockwise from the right; the lesser first.
    angles: (f64, f64),
    /// In radii.
    shift: Vec2,
    style: &'a Arc<Style>,
    label: Option<PointLabel>,
}

impl Slice<'_> {
    fn heading(&self) -> Vec2 {
        direction((self.angles.0 + self.angles.1) / 2.0)
    }
}

/// Points along an arc of the unit circle, close enough to pass for it.
fn arc((from, to): (f64, f64)) -> impl DoubleEndedIterator<Item = Vec2> + Clone {
    let steps = (to - from).ceil().max(1.0);
    (0..=steps as u32).map(move |step| direction(from + (to - from) * f64::from(step) / steps))
}

fn sector(angles: (f64, f64), (inner, outer): (f64, f64)) -> BezPath {
    let rim = |radius: f64| arc(angles).map(move |way| (way * radius).to_point());
    match (angles.1 - angles.0 > 359.999, inner > 0.0) {
        (true, true) => polygon(rim(outer)).into_iter().chain(polygon(rim(inner))).collect(),
        (true, false) => polygon(rim(outer)),
        (false, true) => polygon(rim(outer).chain(rim(inner).rev())),
        (false, false) => polygon(rim(outer).chain([Point::ZERO])),
    }
}

fn slices<'a>(
    chart: &Chart,
    plotted: &Plotted<'a>,
    number: usize,
    (start, clockwise): (f64, bool),
    canvas: &Canvas,
) -> Vec<Slice<'a>> {
    let series = &plotted.plot.series[number];
    let total: f64 = plotted.marks(number).map(|(_, span)| span.top.abs()).sum();
    let mut edge = start.rem_euclid(360.0) - 90.0;
    let slice = |(index, span): (usize, super::data::Span)| {
        let sweep = Some(360.0 * span.top.abs() / total).filter(|sweep| sweep.is_finite() && *sweep > 0.0)?;
        let next = if clockwise { edge + sweep } else { edge - sweep };
        let (angles, mark) = ((edge.min(next), edge.max(next)), series.mark_at(index));
        edge = next;
        let label = PointLabel::new(chart, plotted, (number, index), canvas);
        Some(Slice {
            index,
            angles,
            shift: direction((angles.0 + angles.1) / 2.0) * mark.explosion,
            style: &mark.style,
            label,
        })
    };
    plotted.marks(number).filter_map(slice).take(MOST_SLICES).collect()
}

/// Does nothing for a plot of another kind.
pub fn draw(chart: &Chart, plotted: &Plotted, room: Rect, canvas: &mut Canvas) {
    let PlotKind::Pie { start, clockwise, hole, squashed } = plotted.plot.kind else { return };
    let count = plotted.plot.series.len().min(if hole > 0.0 { 32 } else { 1 });
    let rings: Vec<_> = (0..count).map(|number| slices(chart, plotted, number, (start, clockwise), canvas)).collect();
    let usual_place = if hole > 0.0 { LabelPlace::Center } else { LabelPlace::BestFit };
    let place = |label: &PointLabel| if hole > 0.0 { LabelPlace::Center } else { label.place.unwrap_or(usual_place) };

    let squashed = squashed.clamp(0.15, 1.0);
    let depth = THICKNESS * (1.0 - squashed * squashed).sqrt();
    let reach = 1.0 + rings.iter().flatten().map(|slice| slice.shift.length()).fold(0.0, f64::max);
    let area = plot_box(chart, canvas).map(|(area, _)| area).unwrap_or_else(|| {
        let labels = rings.iter().flatten().filter_map(|slice| slice.label.as_ref());
        let outside = labels.filter(|label| place(label) == LabelPlace::OutsideEnd).map(|label| label.lettering.size());
        let margin = outside.fold(Size::new(canvas.gap(), canvas.gap()) / 2.0, Size::max).min(room.size() / 4.0);
        room.inflate(-margin.width, -margin.height)
    });
    let radius = (area.width() / (2.0 * reach)).min(area.height() / (2.0 * reach * squashed + depth));
    let center = area.center() - Vec2::new(0.0, depth * radius / 2.0);
    let to_chart = Affine::translate(center.to_vec2()) * Affine::scale_non_uniform(radius, radius * squashed);
    if !canvas.context.is_impress() && chart.axes.is_empty() {
        canvas.shape(
            GROUND,
            to_chart.transform_rect_bbox(Rect::new(-reach, -reach, reach, reach)).to_path(0.0),
            &chart.wall,
        );
    }

    for (number, mut ring) in rings.into_iter().enumerate() {
        let radii = [number, number + 1].map(|edge| hole + (1.0 - hole) * edge as f64 / count as f64);
        let shift =
            |slice: &Slice| to_chart * Affine::translate(if number + 1 == count { slice.shift } else { Vec2::ZERO });
        if depth > 0.0 {
            ring.sort_by(|a, b| a.heading().y.total_cmp(&b.heading().y));
            for slice in &ring {
                draw_sides(slice, shift(slice), depth * radius, plotted.key(number, Some(slice.index)), canvas);
            }
        }
        for slice in ring {
            let (placing, way, sweep) = (shift(&slice), slice.heading(), slice.angles.1 - slice.angles.0);
            canvas.shape(
                plotted.key(number, Some(slice.index)),
                placing * sector(slice.angles, radii.into()),
                slice.style,
            );
            let Some(mut label) = slice.label else { continue };
            let at = |radius: f64| placing * (way * radius).to_point();
            let size = label.lettering.size();
            let across = (way.y * size.width).abs() + (way.x * size.height).abs();
            let fits = sweep > 100.0 || 0.7 * radius * squashed * sweep.to_radians() > across;
            // A label that was dragged inwards lies on its slice.
            let is_pulled_out = canvas.point(label.offset()).to_vec2().dot(way) > 0.0;
            label.leader = plotted.plot.leader_lines.clone().filter(|_| is_pulled_out).map(|line| (at(radii[1]), line));
            match place(&label) {
                LabelPlace::Center | LabelPlace::InsideBase => label.draw_at(at((radii[0] + radii[1]) / 2.0), canvas),
                LabelPlace::InsideEnd => label.draw_beside(at(1.0), -way, 0.06 * radius, canvas),
                LabelPlace::BestFit if fits => label.draw_beside(at(1.0), -way, 0.12 * radius, canvas),
                _ => label.draw_beside(at(1.0) + Vec2::new(0.0, depth * radius * way.y.max(0.0)), way, 3.0, canvas),
            }
        }
    }
}

/// The two cut faces of a slice that is seen from the side, and the part of its rim that faces the viewer.
fn draw_sides(slice: &Slice, placing: Affine, depth: f64, key: super::canvas::Key, canvas: &mut Canvas) {
    let (from, to) = slice.angles;
    let cuts = [from, to].map(|angle| vec![Vec2::ZERO, direction(angle)]);
    let fronts = [-360.0, 0.0, 360.0].map(|turn: f64| (from.max(turn), to.min(turn + 180.0)));
    let rims = fronts.into_iter().filter(|(from, to)| from < to).map(|angles| arc(angles).collect());
    for edge in cuts.into_iter().chain(rims) {
        let top = edge.iter().map(|way| placing * way.to_point());
        let face = polygon(top.clone().chain(top.rev().map(|point| point + Vec2::new(0.0, depth))));
        let shade = Item::fill(&face, Paint::Solid(Color::BLACK.with_alpha(0.3)));
        canvas.shape(key, face, slice.style);
        canvas.extend(key, [shade]);
    }
}
