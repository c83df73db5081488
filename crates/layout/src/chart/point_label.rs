//! The label of one point: what it says, and how it is put beside its mark.

use std::sync::Arc;

use kinedeck_model::LineStyle;
use kinedeck_model::chart::{Chart, LABEL_FIELDS, Label, LabelPart, LabelPlace, PlotKind};
use kinedeck_picture::kurbo::{Point, Rect, Size, Vec2};

use super::canvas::{Canvas, Key, segments};
use super::data::{Plotted, x_value};
use super::lettering::{Lettering, font_size, spell};

/// Points.
const SHORTEST_LEADER: f64 = 6.0;

pub struct PointLabel {
    pub place: Option<LabelPlace>,
    pub lettering: Lettering,
    source: Arc<Label>,
    key: Key,
    /// The point that a line leads to it from, if it ends up apart from that.
    pub leader: Option<(Point, LineStyle)>,
}

impl PointLabel {
    /// `None` if that point of that series has none.
    pub fn new(chart: &Chart, plotted: &Plotted, (number, index): (usize, usize), canvas: &Canvas) -> Option<Self> {
        let series = &plotted.plot.series[number];
        let source = series.mark_at(index).label.clone().filter(|_| canvas.has_room_for_labels())?;
        let (value, format) = (series.values.get(index)?, source.format.as_deref());
        let is_percent_format = format.is_some_and(|code| code.contains('%'));
        let shows_percentage = source.parts.contains(&LabelPart::Percentage);
        let spelled = |part: LabelPart| match part {
            LabelPart::Series => series.name.clone(),
            LabelPart::Category if plotted.has_x_values() => {
                spell(x_value(series, index).unwrap_or(0.0), &series.x.format, chart)
            }
            LabelPart::Category => plotted.category_name(index, None, chart),
            // With both shown, a format goes to the one that it suits.
            LabelPart::Value => {
                let own = format.filter(|_| !(shows_percentage && is_percent_format));
                spell(value, own.unwrap_or(&series.values.format), chart)
            }
            LabelPart::Percentage => {
                let total = match plotted.plot.kind {
                    PlotKind::Pie { .. } => series.values.values.iter().flatten().map(|value| value.abs()).sum(),
                    _ => plotted.totals[index],
                };
                spell(
                    value.abs() / f64::max(total, f64::MIN_POSITIVE),
                    format.filter(|_| is_percent_format).unwrap_or("0%"),
                    chart,
                )
            }
            LabelPart::Size => spell(series.sizes.get(index).unwrap_or(0.0), &series.sizes.format, chart),
        };
        let width = (0.2 * canvas.size.width).max(8.0 * font_size(&source.style));
        let mut lettering = if source.text.is_empty() {
            let parts: Vec<String> = source.parts.iter().copied().map(spelled).collect();
            Lettering::plain(&parts.join(&source.separator), &source.style, width, canvas.context)
        } else {
            let mut text = source.text.clone();
            for run in text.iter_mut().flat_map(|paragraph| &mut paragraph.runs).filter(|run| run.field.is_some()) {
                if let Some((_, part)) = LABEL_FIELDS.iter().find(|(prompt, _)| *prompt == run.text) {
                    run.text = spelled(*part);
                }
            }
            Lettering::new(&text, &source.style, width, canvas.context)
        };
        if !canvas.context.is_impress() {
            lettering.level_size += Size::new(6.0, 3.0);
        }
        Some(Self { place: source.place, lettering, key: plotted.key(number, Some(index)), source, leader: None })
    }

    /// How far its author has moved it, in fractions of the chart.
    pub fn offset(&self) -> (f64, f64) {
        self.source.offset
    }

    /// Where its centre lies if its box is `gap` away from `anchor`, in the direction of the unit vector `way`.
    fn center_beside(&self, anchor: Point, way: Vec2, gap: f64) -> Point {
        let size = self.lettering.size();
        anchor + way * gap + Vec2::new(way.x * size.width, way.y * size.height) / 2.0 / way.x.abs().max(way.y.abs())
    }

    pub fn draw_beside(self, anchor: Point, way: Vec2, gap: f64, canvas: &mut Canvas) {
        let center = self.center_beside(anchor, way, gap);
        self.draw_at(center, canvas);
    }

    /// Beside a marker of this `radius`, or on it.
    pub fn draw_near(self, point: Point, radius: f64, usual: LabelPlace, canvas: &mut Canvas) {
        let way = match self.place.unwrap_or(usual) {
            LabelPlace::Left => (-1.0, 0.0),
            LabelPlace::Right | LabelPlace::BestFit => (1.0, 0.0),
            LabelPlace::Above | LabelPlace::OutsideEnd => (0.0, -1.0),
            LabelPlace::Below => (0.0, 1.0),
            LabelPlace::Center | LabelPlace::InsideEnd | LabelPlace::InsideBase => return self.draw_at(point, canvas),
        };
        self.draw_beside(point, way.into(), radius + 1.5, canvas);
    }

    /// It is moved as its author moved it, but never out of the chart.
    pub fn draw_at(self, center: Point, canvas: &mut Canvas) {
        let moved = center + canvas.point(self.source.offset).to_vec2();
        let area = Rect::from_center_size(moved, self.lettering.size());
        let back = |start: f64, end: f64, limit: f64| (-start).max(0.0) - (end - limit).max(0.0);
        let kept =
            moved + Vec2::new(back(area.x0, area.x1, canvas.size.width), back(area.y0, area.y1, canvas.size.height));
        if let Some((from, line)) = self.leader.as_ref().filter(|_| self.source.offset != (0.0, 0.0)) {
            let area = Rect::from_center_size(kept, self.lettering.size());
            let to = Point::new(from.x.max(area.x0).min(area.x1), from.y.max(area.y0).min(area.y1));
            if from.distance(to) > SHORTEST_LEADER {
                canvas.stroke(self.key, segments([[*from, to]]), line);
            }
        }
        canvas.label(self.key, self.lettering.boxed(kept, &self.source.style, canvas.context));
    }
}
