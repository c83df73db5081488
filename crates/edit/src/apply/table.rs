use std::sync::Arc;

use kinedeck_model::{
    Anchor, Bounds, Cell, Color, ColorRole, Content, Deck, Emu, Fill, Limit, Limits, LineStyle, Paragraph, Row,
    ShapeId, Slide, Table,
};

use super::{create, length, paint};
use crate::refusal::{below, require};
use crate::tree::Path;
use crate::{Refusal, TableCommand};

/// PowerPoint opens no table with more rows or columns.
const MOST_LINES: usize = 1000;

/// A bold header row on the accent colour, over rows parted by thin rules.
pub fn new(rows: usize, columns: usize, limits: &Limits) -> Result<Table, Refusal> {
    check_size(rows, columns, limits)?;
    let cell = |is_header: bool| {
        let mut style =
            create::text_style(if is_header { ColorRole::Background1 } else { ColorRole::Text1 }, Anchor::Middle);
        style.fill = Some(if is_header { Fill::Solid(Color::theme(ColorRole::Accent1)) } else { Fill::None });
        style.text_box.wrap = None;
        style.paragraph.run.latin.weight = is_header.then_some(700);
        let mut cell = Cell { style, text: vec![Paragraph::default()], ..Cell::default() };
        let rule = Some(Fill::Solid(Color::theme(ColorRole::Accent1)));
        cell.borders.bottom = LineStyle { fill: rule, width: Some(Emu::from_points(0.75)), ..LineStyle::default() };
        cell.borders.top = cell.borders.bottom.clone();
        cell
    };
    let row = |index| Row { height: Emu(1), cells: vec![cell(index == 0); columns] };
    Ok(Table { column_widths: vec![Emu(1); columns], rows: (0..rows).map(row).collect(), ..Table::default() })
}

fn check_size(rows: usize, columns: usize, limits: &Limits) -> Result<(), Refusal> {
    require((1..=MOST_LINES).contains(&rows), "rows", "a table has 1 to 1000")?;
    require((1..=MOST_LINES).contains(&columns), "columns", "a table has 1 to 1000")?;
    let cells = limits.check(Limit::TABLE_CELLS, (rows * columns) as u64, "the table");
    cells.map_err(|refusal| Refusal::impossible("rows", refusal))
}

/// Shares the new width or height out in the old proportions.
pub fn resize(table: &mut Table, old: Bounds, new: Bounds) {
    fn share(parts: Vec<&mut Emu>, whole: Emu) {
        let total: f64 = parts.iter().map(|part| part.0.max(1) as f64).sum();
        parts.into_iter().for_each(|part| part.0 = (part.0.max(1) as f64 / total * whole.0 as f64).round() as i64);
    }
    if old.width != new.width {
        share(table.column_widths.iter_mut().collect(), new.width);
    }
    if old.height != new.height {
        share(table.rows.iter_mut().map(|row| &mut row.height).collect(), new.height);
    }
}

pub fn cell_mut(table: &mut Table, row: usize, column: usize) -> Result<&mut Cell, Refusal> {
    let row = below("row", row, table.rows.len())?;
    let cells = &mut table.rows[row].cells;
    let column = below("column", column, cells.len())?;
    require(!cells[column].covered, "cell", "it is hidden under a merged cell")?;
    Ok(&mut cells[column])
}

pub fn apply(deck: &Deck, slide: &mut Slide, id: ShapeId, command: &TableCommand) -> Result<(), Refusal> {
    let path = Path::to(slide, id)?;
    let shape = path.shape_mut(slide);
    let Content::Table(shared) = &mut shape.content else {
        return Err(Refusal::impossible("shape", "it is not a table"));
    };
    let old = shared.clone();
    let table = Arc::make_mut(shared);
    let (rows, columns) = (table.rows.len(), table.column_widths.len());
    require(rows > 0 && columns > 0, "shape", "the table has no cells")?;
    match command {
        TableCommand::InsertRow { at } => {
            check_size(rows + 1, columns, &deck.limits)?;
            insert_row(table, below("at", *at, rows + 1)?);
        }
        TableCommand::InsertColumn { at } => {
            check_size(rows, columns + 1, &deck.limits)?;
            let at = below("at", *at, columns + 1)?;
            sideways(table, |table| insert_row(table, at));
        }
        TableCommand::DeleteRow { at } => {
            check_size(rows - 1, columns, &deck.limits)?;
            delete_row(table, below("at", *at, rows)?);
        }
        TableCommand::DeleteColumn { at } => {
            check_size(rows, columns - 1, &deck.limits)?;
            let at = below("at", *at, columns)?;
            sideways(table, |table| delete_row(table, at));
        }
        TableCommand::SetRowHeight { row, height } => {
            table.rows[below("row", *row, rows)?].height = length("height", *height)?
        }
        TableCommand::SetColumnWidth { column, width } => {
            table.column_widths[below("column", *column, columns)?] = length("width", *width)?;
        }
        TableCommand::SetCellFill { row, column, fill } => {
            cell_mut(table, *row, *column)?;
            let size = (table.column_widths[*column].points(), table.rows[*row].height.points());
            cell_mut(table, *row, *column)?.style.fill = Some(paint::fill(deck, "fill", fill, size)?);
        }
        TableCommand::Merge { row, column, rows, columns } => merge(table, (*row, *column), (*rows, *columns))?,
    }
    table.apply_style();
    let size = |table: &Table| {
        let height: i64 = table.rows.iter().map(|row| row.height.0).sum();
        (table.column_widths.iter().map(|width| width.0).sum::<i64>(), height)
    };
    let ((width, height), (old_width, old_height)) = (size(table), size(&old));
    let bounds = &mut shape.placement.bounds;
    bounds.width = length("width", Emu((bounds.width.0 + width - old_width).max(0)).points())?;
    bounds.height = length("height", Emu((bounds.height.0 + height - old_height).max(0)).points())?;
    path.refit_groups(slide);
    Ok(())
}

/// Runs `change` with rows and columns exchanged.
fn sideways(table: &mut Table, change: impl FnOnce(&mut Table)) {
    fn transpose(table: &mut Table) {
        let mut rows: Vec<_> = table.column_widths.drain(..).map(|height| Row { height, cells: Vec::new() }).collect();
        for old in table.rows.drain(..) {
            table.column_widths.push(old.height);
            for (row, cell) in rows.iter_mut().zip(old.cells) {
                row.cells.push(Cell { merged_rows: cell.merged_columns, merged_columns: cell.merged_rows, ..cell });
            }
        }
        table.rows = rows;
    }
    transpose(table);
    change(table);
    transpose(table);
}

/// Each merged cell that starts above row `at` and reaches it, with its column.
fn reaching(table: &mut Table, at: usize) -> impl Iterator<Item = (usize, &mut Cell)> {
    table.rows[..at].iter_mut().enumerate().flat_map(move |(row, line)| {
        line.cells
            .iter_mut()
            .enumerate()
            .filter(move |(_, cell)| !cell.covered && row + cell.merged_rows as usize >= at)
    })
}

fn insert_row(table: &mut Table, at: usize) {
    // Under a header row, the row below is the better model.
    let mut row = table.rows[if at <= 1 { at.min(table.rows.len() - 1) } else { at - 1 }].clone();
    for cell in &mut row.cells {
        (cell.merged_rows, cell.merged_columns, cell.covered) = (0, 0, false);
        clear(cell);
    }
    for (column, cell) in reaching(table, at) {
        cell.merged_rows += 1;
        row.cells.iter_mut().skip(column).take(cell.merged_columns as usize + 1).for_each(|cell| cell.covered = true);
    }
    table.rows.insert(at, row);
}

fn delete_row(table: &mut Table, at: usize) {
    reaching(table, at).for_each(|(_, cell)| cell.merged_rows -= 1);
    let removed = table.rows.remove(at);
    for (below, cell) in table.rows.get_mut(at).into_iter().flat_map(|row| &mut row.cells).zip(removed.cells) {
        if !cell.covered && cell.merged_rows > 0 {
            *below = Cell { merged_rows: cell.merged_rows - 1, ..cell };
        }
    }
}

/// Leaves one empty paragraph that types like the first.
fn clear(cell: &mut Cell) {
    cell.text.truncate(1);
    for paragraph in &mut cell.text {
        if let Some(run) = std::mem::take(&mut paragraph.runs).into_iter().next() {
            paragraph.end_style = run.style;
        }
    }
}

fn merge(table: &mut Table, (row, column): (usize, usize), (rows, columns): (usize, usize)) -> Result<(), Refusal> {
    let first = cell_mut(table, row, column)?;
    let old =
        (std::mem::take(&mut first.merged_rows) as usize + 1, std::mem::take(&mut first.merged_columns) as usize + 1);
    require((1..=table.rows.len() - row).contains(&rows), "rows", "they reach past the table")?;
    require((1..=table.column_widths.len() - column).contains(&columns), "columns", "they reach past the table")?;
    fn others(table: &mut Table, first: (usize, usize), span: (usize, usize)) -> impl Iterator<Item = &mut Cell> {
        let rows = table.rows.iter_mut().skip(first.0).take(span.0);
        rows.flat_map(move |row| row.cells.iter_mut().skip(first.1).take(span.1)).skip(1)
    }
    others(table, (row, column), old).for_each(|cell| cell.covered = false);
    let mut gathered = Vec::new();
    for cell in others(table, (row, column), (rows, columns)) {
        require(
            !cell.covered && cell.merged_rows + cell.merged_columns == 0,
            "cell",
            "another merged cell is in the way",
        )?;
        gathered.extend(cell.text.iter().filter(|paragraph| !paragraph.runs.is_empty()).cloned());
        cell.covered = true;
        clear(cell);
    }
    let first = cell_mut(table, row, column)?;
    (first.merged_rows, first.merged_columns) = (rows as u32 - 1, columns as u32 - 1);
    if !gathered.is_empty() {
        first.text.retain(|paragraph| !paragraph.runs.is_empty());
        first.text.extend(gathered);
    }
    Ok(())
}
