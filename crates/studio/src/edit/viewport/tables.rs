//! A table's cells under the pointer, its inner borders, and the menu for its rows and columns.

use egui::{CursorIcon, Ui};
use egui_phosphor::regular as icons;
use kinedeck::edit::{Command, TableCommand};
use kinedeck::model::{Content, ShapeId, SlideId};
use kinedeck_layout::StagedCell;
use kinedeck_picture::kurbo::Point;

use super::board::{Board, Item};
use super::gesture::{Gesture, Pointer};
use crate::edit::{Document, widgets};

/// Screen points.
const REACH: f64 = 3.0;
/// Points, of a row or a column.
const LEAST_SIDE: f64 = 8.0;

pub fn cell_at(board: &Board, table: &Item, point: Point) -> Option<StagedCell> {
    let cells = if table.is_table() { board.scene.stage.cells(&table.staged) } else { return None };
    cells.into_iter().find(|cell| cell.frame.extent().contains(point))
}

/// The line after a column or a row.
#[derive(Clone, Copy, Debug)]
pub struct Border {
    slide: SlideId,
    table: ShapeId,
    index: usize,
    from: Point,
    size: f64,
    /// For a column: the width of the next one, which gives way.
    next: Option<f64>,
    /// -1 where columns run from the right.
    sign: f64,
}

impl Border {
    pub fn at(board: &Board, item: &Item, pointer: Pointer) -> Option<Self> {
        let Content::Table(table) = &item.staged.shape.content else { return None };
        let (reach, sign) = (REACH * pointer.pixel, if table.right_to_left { -1.0 } else { 1.0 });
        // Stepping back finds the cell that a border ends, from either side of it.
        let cell = cell_at(board, item, pointer.at - (sign * reach, reach))?;
        let (area, width) = (cell.frame.extent(), |column: usize| Some(table.column_widths.get(column)?.points()));
        let (slide, from, side) = (board.slide, pointer.at, if table.right_to_left { area.x0 } else { area.x1 });
        let border = |index, size, next| Self { slide, table: item.id, index, from, size, next, sign };
        if let Some(next) = width(cell.last_column + 1).filter(|_| (from.x - side).abs() <= reach) {
            return Some(border(cell.last_column, width(cell.last_column)?, Some(next)));
        }
        let is_inner = cell.row == cell.last_row && cell.row + 1 < table.rows.len();
        (is_inner && (from.y - area.y1).abs() <= reach).then(|| border(cell.row, area.height(), None))
    }
}

impl Gesture for Border {
    fn name(&self) -> &'static str {
        if self.next.is_some() { "Resize a column" } else { "Resize a row" }
    }

    fn commands(&mut self, pointer: Pointer) -> Vec<Command> {
        let (travel, index) = (pointer.at - self.from, self.index);
        let commands = match self.next {
            Some(next) => {
                let both = self.size + next;
                let width = (self.size + self.sign * travel.x).min(both - LEAST_SIDE).max(LEAST_SIDE.min(both));
                let set = |(column, width)| TableCommand::SetColumnWidth { column, width };
                [(index, width), (index + 1, both - width)].map(set).into()
            }
            None => vec![TableCommand::SetRowHeight { row: index, height: (self.size + travel.y).max(LEAST_SIDE) }],
        };
        commands.into_iter().map(|command| Command::Table(self.slide, self.table, command)).collect()
    }

    fn cursor(&self) -> CursorIcon {
        if self.next.is_some() { CursorIcon::ResizeColumn } else { CursorIcon::ResizeRow }
    }
}

pub fn show_menu(ui: &mut Ui, document: &mut Document, slide: SlideId, table: ShapeId, cell: StagedCell) {
    let lines = [
        (icons::ROWS_PLUS_TOP, "Insert a row above", TableCommand::InsertRow { at: cell.row }),
        (icons::ROWS_PLUS_BOTTOM, "Insert a row below", TableCommand::InsertRow { at: cell.last_row + 1 }),
        (icons::COLUMNS_PLUS_LEFT, "Insert a column before", TableCommand::InsertColumn { at: cell.column }),
        (icons::COLUMNS_PLUS_RIGHT, "Insert a column after", TableCommand::InsertColumn { at: cell.last_column + 1 }),
        (icons::ROWS, "Delete the row", TableCommand::DeleteRow { at: cell.row }),
        (icons::COLUMNS, "Delete the column", TableCommand::DeleteColumn { at: cell.column }),
    ];
    for (icon, name, command) in lines {
        if ui.add(widgets::menu_line(icon, name)).clicked() {
            document.perform(name, vec![Command::Table(slide, table, command)]);
        }
    }
}
