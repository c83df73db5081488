//! A table's rows, columns and cells. A small map of it chooses the cells.

use std::ops::RangeInclusive;

use egui::{Pos2, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icons;
use kinedeck::edit::{Command, Paint, TableCommand, TextPlace, view};
use kinedeck::model::{ShapeId, Table};

use super::color::{self, FillChange};
use super::form::{Form, section};
use super::subject::Subject;
use crate::edit::fields::{self, Number, Shown};
use crate::edit::theme::Colors;

/// Points. The map of a long table is squeezed into this.
const TALLEST_MAP: f32 = 130.0;

/// Two opposite corners, each a row and a column.
#[derive(Clone, Copy, PartialEq)]
pub struct Cells(pub [(usize, usize); 2]);

impl Cells {
    pub const ALL: Self = Self([(0, 0), (usize::MAX, usize::MAX)]);

    fn spans(self, table: &Table) -> [RangeInclusive<usize>; 2] {
        let span = |first: usize, second: usize, count: usize| {
            let last = count.saturating_sub(1);
            first.min(second).min(last)..=first.max(second).min(last)
        };
        let [first, second] = self.0;
        [span(first.0, second.0, table.rows.len()), span(first.1, second.1, table.column_widths.len())]
    }

    /// Those that no merged cell covers.
    fn each(self, table: &Table) -> impl Iterator<Item = (usize, usize)> {
        let [rows, columns] = self.spans(table);
        let all = rows.flat_map(move |row| columns.clone().map(move |column| (row, column)));
        all.filter(|(row, column)| {
            table.rows.get(*row).and_then(|row| row.cells.get(*column)).is_some_and(|cell| !cell.covered)
        })
    }

    pub fn places(self, id: ShapeId, table: &Table) -> impl Iterator<Item = TextPlace> {
        self.each(table).map(move |(row, column)| TextPlace::Cell(id, row, column))
    }
}

pub fn show(ui: &mut Ui, form: &mut Form, subject: &Subject, id: ShapeId, table: &Table, cells: &mut Cells) {
    if table.rows.is_empty() || table.column_widths.is_empty() {
        return;
    }
    let slide = subject.slide.id;
    let command = move |command| Command::Table(slide, id, command);
    section(ui, "Table", |ui| {
        map(ui, table, cells);
        let [rows, columns] = cells.spans(table);
        let (row, column) = (*rows.start(), *columns.start());
        let many = |command: TableCommand, count| vec![command; count];
        let row_edits = [
            (vec![TableCommand::InsertRow { at: row }], icons::ROWS_PLUS_TOP, "Insert a row above"),
            (vec![TableCommand::InsertRow { at: rows.end() + 1 }], icons::ROWS_PLUS_BOTTOM, "Insert a row below"),
            (many(TableCommand::DeleteRow { at: row }, rows.clone().count()), icons::TRASH, "Delete rows"),
        ];
        let column_edits = [
            (vec![TableCommand::InsertColumn { at: column }], icons::COLUMNS_PLUS_LEFT, "Insert a column before"),
            (
                vec![TableCommand::InsertColumn { at: columns.end() + 1 }],
                icons::COLUMNS_PLUS_RIGHT,
                "Insert a column after",
            ),
            (many(TableCommand::DeleteColumn { at: column }, columns.clone().count()), icons::TRASH, "Delete columns"),
        ];
        let merge = |rows, columns| vec![TableCommand::Merge { row, column, rows, columns }];
        let merges = [
            (merge(rows.clone().count(), columns.clone().count()), "Merge", "Merge cells"),
            (merge(1, 1), "Split", "Split a cell"),
        ];
        for (title, edits) in [("Rows", &row_edits[..]), ("Columns", &column_edits), ("Cells", &merges)] {
            let items: Vec<_> = edits.iter().map(|edit| (edit, edit.1, edit.2)).collect();
            if let Some((commands, _, name)) = fields::row(ui, title, |ui| fields::segments(ui, &items, |_| false)) {
                form.change(name, commands.iter().cloned().map(command));
            }
        }
        let mut length =
            |name, shown| fields::row(ui, name, |ui| Number::length(name).within(1.0, 80_000.0).show(ui, shown));
        if let Some(height) = length("Row height", Shown::of(rows.clone().map(|row| table.rows[row].height.points()))) {
            form.set("Row height", rows.map(|row| command(TableCommand::SetRowHeight { row, height })));
        }
        let widths = Shown::of(columns.clone().map(|column| table.column_widths[column].points()));
        if let Some(width) = length("Column width", widths) {
            form.set("Column width", columns.map(|column| command(TableCommand::SetColumnWidth { column, width })));
        }
    });
    section(ui, "Cell fill", |ui| {
        let chosen: Vec<_> = cells.each(table).collect();
        let fill =
            |&(row, column): &_| view::fill(&subject.deck, slide, TextPlace::Cell(id, row, column)).ok().flatten();
        let set = move |(&(row, column), fill): (&(usize, usize), Paint)| {
            command(TableCommand::SetCellFill { row, column, fill })
        };
        match color::fill(ui, &subject.slide, &chosen.iter().map(fill).collect::<Vec<_>>()) {
            Some(FillChange::To(fills)) => form.set("Cell fill", chosen.iter().zip(fills).map(set)),
            Some(FillChange::WantsPicture) => form.pictures.ask("Fill with a picture", move |data| {
                chosen.iter().map(|cell| set((cell, Paint::Picture(data.clone())))).collect()
            }),
            None => {}
        }
    });
}

fn map(ui: &mut Ui, table: &Table, cells: &mut Cells) {
    let (rows, columns, colors) = (table.rows.len(), table.column_widths.len(), Colors::of(ui));
    let size = vec2(ui.available_width(), (16.0 * rows as f32).min(TALLEST_MAP));
    let (rect, response) = ui.allocate_exact_size(size, Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Map of the table"));
    let pitch = size / vec2(columns as f32, rows as f32);
    let cell_at =
        |point: Pos2| (((point.y - rect.top()) / pitch.y) as usize, ((point.x - rect.left()) / pitch.x) as usize);
    if let Some(pointer) = response.interact_pointer_pos() {
        let origin = if response.drag_started() {
            cell_at(ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer))
        } else {
            cells.0[0]
        };
        *cells = Cells([origin, cell_at(pointer)]);
    }
    let [chosen_rows, chosen_columns] = cells.spans(table);
    for (row, column) in Cells::ALL.each(table) {
        let cell = &table.rows[row].cells[column];
        let span = vec2(cell.merged_columns as f32 + 1.0, cell.merged_rows as f32 + 1.0);
        let own = Rect::from_min_size(rect.min + pitch * vec2(column as f32, row as f32), pitch * span).intersect(rect);
        let is_chosen = chosen_rows.contains(&row) && chosen_columns.contains(&column);
        let color = if is_chosen { colors.accent.gamma_multiply(0.6) } else { colors.hover };
        ui.painter().rect_filled(own.shrink((pitch.min_elem() / 8.0).min(1.0)), 2, color);
    }
    response.on_hover_text("Drag over the cells to work on. The Text tab formats them too.");
}
