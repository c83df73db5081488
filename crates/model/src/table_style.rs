//! Table styles that go by position: first and last rows and columns, and alternate bands between them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::{LineStyle, Sides, Style, Table};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableStyle {
    /// What lies beneath all of `parts`.
    pub base: Arc<Style>,
    pub parts: BTreeMap<TablePart, PartStyle>,
    /// Which parts the table has turned on.
    pub rows: Banding,
    pub columns: Banding,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Banding {
    pub first: bool,
    pub last: bool,
    pub bands: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TablePart {
    Whole,
    OddRows,
    EvenRows,
    OddColumns,
    EvenColumns,
    FirstColumn,
    LastColumn,
    FirstRow,
    LastRow,
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PartStyle {
    /// Without a parent.
    pub style: Style,
    /// Above the part, between its rows, and below it.
    pub level_borders: [Option<LineStyle>; 3],
    /// Before the part, between its columns, and after it.
    pub upright_borders: [Option<LineStyle>; 3],
}

/// A part, with the rows and the columns of a block of cells that it formats.
type Region = (TablePart, Range<usize>, Range<usize>);

impl Banding {
    /// The first line, the banded ones and the last, out of `count`.
    fn split(self, count: usize) -> [Range<usize>; 3] {
        let (first, last) = (0..usize::from(self.first), count - usize::from(self.last)..count);
        let banded = if self.bands { first.end..last.start } else { 0..0 };
        [first, banded, last]
    }
}

impl TableStyle {
    /// Later regions win over earlier ones.
    fn regions(&self, row_count: usize, column_count: usize) -> Vec<Region> {
        use TablePart::*;
        let (rows, columns) = (0..row_count, 0..column_count);
        let [first_row, banded_rows, last_row] = self.rows.split(row_count);
        let [first_column, banded_columns, last_column] = self.columns.split(column_count);
        let mut regions = Vec::new();
        let mut add = |part, rows: &Range<usize>, columns: &Range<usize>| {
            regions.push((part, rows.clone(), columns.clone()));
        };
        add(Whole, &rows, &columns);
        for (row, part) in banded_rows.zip([OddRows, EvenRows].into_iter().cycle()) {
            add(part, &(row..row + 1), &columns);
        }
        for (column, part) in banded_columns.zip([OddColumns, EvenColumns].into_iter().cycle()) {
            add(part, &rows, &(column..column + 1));
        }
        add(LastColumn, &rows, &last_column);
        add(FirstColumn, &rows, &first_column);
        add(LastRow, &last_row, &columns);
        add(BottomRight, &last_row, &last_column);
        add(BottomLeft, &last_row, &first_column);
        add(FirstRow, &first_row, &columns);
        add(TopRight, &first_row, &last_column);
        add(TopLeft, &first_row, &first_column);
        regions
    }

    fn chain(&self, parts: &[TablePart]) -> Arc<Style> {
        let over = |parent, part: &PartStyle| Arc::new(Style { parent: Some(parent), ..part.style.clone() });
        parts.iter().filter_map(|part| self.parts.get(part)).fold(self.base.clone(), over)
    }
}

impl Table {
    /// Gives each cell what the table's `style`, if it has one, says at the cell's position.
    pub fn apply_style(&mut self) {
        let (row_count, column_count) = (self.rows.len(), self.column_widths.len());
        let Some(style) = self.style.as_deref().filter(|_| row_count > 0 && column_count > 0) else { return };
        // The parts that cover each cell, and the line above and to the left of each, with one more row and column.
        let mut parts = vec![vec![Vec::new(); column_count]; row_count];
        let mut above = vec![vec![None; column_count]; row_count + 1];
        let mut before = vec![vec![None; column_count + 1]; row_count];
        let side = |at: usize, span: &Range<usize>| usize::from(at > span.start) + usize::from(at == span.end);
        for (part, rows, columns) in style.regions(row_count, column_count) {
            let Some(own) = style.parts.get(&part) else { continue };
            for (row, column) in rows.clone().flat_map(|row| columns.clone().map(move |column| (row, column))) {
                parts[row][column].push(part);
                for step in 0..2 {
                    let (level, upright) = (&mut above[row + step][column], &mut before[row][column + step]);
                    *level = own.level_borders[side(row + step, &rows)].as_ref().or(*level);
                    *upright = own.upright_borders[side(column + step, &columns)].as_ref().or(*upright);
                }
            }
        }
        let mut chains = BTreeMap::new();
        for (row, line) in self.rows.iter_mut().enumerate() {
            for (column, cell) in line.cells.iter_mut().enumerate().take(column_count) {
                let parts = &parts[row][column];
                cell.style.parent = Some(chains.entry(parts).or_insert_with(|| style.chain(parts)).clone());
                let row_after = (row + cell.merged_rows as usize + 1).min(row_count);
                let column_after = (column + cell.merged_columns as usize + 1).min(column_count);
                let edges =
                    [before[row][column], above[row][column], before[row][column_after], above[row_after][column]];
                let [left, top, right, bottom] = edges.map(|edge| edge.cloned().unwrap_or_default());
                cell.inherited_borders = Sides { left, top, right, bottom };
            }
        }
    }
}
