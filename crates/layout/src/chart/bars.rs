//! Columns and bars.

use kinedeck_model::chart::{Chart, LabelPlace, PlotKind, Stacking};
use kinedeck_picture::kurbo::{Rect, Shape as _};

use super::canvas::Canvas;
use super::data::Plotted;
use super::grid::Plane;
use super::point_label::PointLabel;

/// How far a series' bars lie from the middle of their category, and their width, both in categories.
pub fn lane(plotted: &Plotted, series: usize) -> (f64, f64) {
    let PlotKind::Bar { gap, overlap } = plotted.plot.kind else { return (0.0, 0.0) };
    let (others, step) = (plotted.plot.series.len() as f64 - 1.0, 1.0 - overlap.clamp(-1.0, 1.0));
    let width = 1.0 / (1.0 + others * step + gap.clamp(0.0, 5.0));
    ((series as f64 - others / 2.0) * step * width, width)
}

pub fn draw(chart: &Chart, plotted: &Plotted, plane: &Plane, canvas: &mut Canvas) {
    let usual_place = if plotted.plot.stacking == Stacking::None { LabelPlace::OutsideEnd } else { LabelPlace::Center };
    let rising = (plane.point(0.0, plane.y.high) - plane.point(0.0, plane.y.low)).normalize();
    for (number, series) in plotted.plot.series.iter().enumerate() {
        let (offset, width) = lane(plotted, number);
        for (index, span) in plotted.marks(number) {
            let Some(middle) = plane.x.of_category(index).filter(|middle| plane.x.holds(*middle)) else { continue };
            let (middle, base, top) = (middle + offset, plane.height(span.base), plane.height(Some(span.top)));
            if base != top {
                let bar =
                    Rect::from_points(plane.point(middle - width / 2.0, base), plane.point(middle + width / 2.0, top));
                canvas.shape(plotted.key(number, Some(index)), bar.to_path(0.0), &series.mark_at(index).style);
            }
            let Some(label) = PointLabel::new(chart, plotted, (number, index), canvas) else { continue };
            let (foot, head) = (plane.point(middle, base), plane.point(middle, top));
            let outward = if top < base { -rising } else { rising };
            match label.place.unwrap_or(usual_place) {
                LabelPlace::Center => label.draw_at(foot.midpoint(head), canvas),
                LabelPlace::InsideEnd => label.draw_beside(head, -outward, 2.0, canvas),
                LabelPlace::InsideBase => label.draw_beside(foot, outward, 2.0, canvas),
                _ => label.draw_beside(head, outward, 2.0, canvas),
            }
        }
    }
}
