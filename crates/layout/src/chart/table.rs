//! The table of values under a category axis.

use std::sync::Arc;

use kinedeck_model::Style;
use kinedeck_model::chart::Chart;
use kinedeck_picture::kurbo::{Insets, Point, Rect};

use super::canvas::{Canvas, GROUND, segments, stroked};
use super::data::Plotted;
use super::legend::Swatch;
use super::lettering::{Lettering, UNWRAPPED, font_size, spell};
use crate::context::Context;
use crate::paint::line_of;

/// Past these, its cells would be too small to read, and it is left out.
const MOST_ROWS: usize = 40;
const MOST_COLUMNS: usize = 100;

pub struct DataTable<'a> {
    style: &'a Arc<Style>,
    /// The categories, then each series.
    rows: Vec<Row>,
    columns: usize,
    heading_width: f64,
}

struct Row {
    heading: Option<(Swatch, Lettering)>,
    cells: Vec<Lettering>,
    height: f64,
}

impl<'a> DataTable<'a> {
    pub fn new(chart: &'a Chart, plots: &[Plotted], width: f64, context: Context) -> Option<Self> {
        let (style, first) = (chart.table.as_ref()?, plots.first()?);
        if !(1..=MOST_COLUMNS).contains(&first.count) || chart.series().count() > MOST_ROWS {
            return None;
        }
        let size = font_size(style);
        let row = |heading, width, text: &dyn Fn(usize) -> String| {
            let cells: Vec<_> =
                (0..first.count).map(|index| Lettering::plain(&text(index), style, width, context)).collect();
            let height = cells.iter().map(|cell| cell.size().height).fold(size, f64::max) + 0.3 * size;
            Row { heading, cells, height }
        };
        let mut rows =
            vec![row(None, 0.8 * width / first.count as f64, &|index| first.category_name(index, None, chart))];
        rows.extend(chart.series().map(|(plot, series)| {
            let heading =
                (Swatch::new(plot.kind, &series.mark), Lettering::plain(&series.name, style, UNWRAPPED, context));
            let value = |index| series.values.get(index).map(|value| spell(value, &series.values.format, chart));
            row(Some(heading), UNWRAPPED, &|index| value(index).unwrap_or_default())
        }));
        let headings = rows.iter().flat_map(|row| &row.heading);
        let heading_width =
            headings.map(|(swatch, name)| swatch.width(size) + name.size().width + size).fold(0.0, f64::max);
        Some(Self { style, rows, columns: first.count, heading_width })
    }

    /// Margins around the plot that hold the table too.
    pub fn widen(&self, margins: Insets) -> Insets {
        let height = self.rows.iter().map(|row| row.height).sum::<f64>();
        Insets { x0: margins.x0.max(self.heading_width), y1: margins.y1.max(height), ..margins }
    }

    pub fn draw(&self, plot: Rect, canvas: &mut Canvas) {
        let (size, left) = (font_size(self.style), plot.x0 - self.heading_width);
        let edge = |column: f64| plot.x0 + plot.width() * column / self.columns as f64;
        let (mut rules, mut top) = (Vec::new(), plot.y1);
        for row in &self.rows {
            let (middle, bottom) = (top + row.height / 2.0, top + row.height);
            canvas.extend(
                GROUND,
                row.cells
                    .iter()
                    .zip(0..)
                    .map(|(cell, column)| cell.at(Point::new(edge(f64::from(column) + 0.5), middle))),
            );
            if let Some((swatch, name)) = &row.heading {
                let key = swatch.width(size);
                canvas.extend(
                    GROUND,
                    swatch.draw(Point::new(left + 0.3 * size + key / 2.0, middle), key, size, canvas.context),
                );
                canvas.extend(GROUND, [name.at(Point::new(left + 0.6 * size + key + name.size().width / 2.0, middle))]);
                rules.push([Point::new(left, top), Point::new(left, bottom)]);
            }
            rules.push([Point::new(left, bottom), Point::new(plot.x1, bottom)]);
            top = bottom;
        }
        rules.extend((0..=self.columns).map(|column| [plot.y1, top].map(|y| Point::new(edge(column as f64), y))));
        canvas.extend(GROUND, stroked(segments(rules), &line_of(self.style), canvas.context));
    }
}
