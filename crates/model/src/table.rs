use std::sync::Arc;

use crate::{Emu, Fill, LineStyle, Origin, Paragraph, Sides, Style, TableStyle};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub column_widths: Vec<Emu>,
    pub rows: Vec<Row>,
    pub right_to_left: bool,
    pub background: Option<Fill>,
    /// What gives cells their parent style and inherited borders, where that goes by their position.
    pub style: Option<Arc<TableStyle>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// The least height; text makes a row taller.
    pub height: Emu,
    /// One for each column, covered ones included.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub origin: Option<Origin>,
    /// How many further columns and rows it covers.
    pub merged_columns: u32,
    pub merged_rows: u32,
    /// Hidden under a merged cell.
    pub covered: bool,
    /// The table's style, as it applies at this cell, is the parent.
    pub style: Style,
    pub borders: Sides<LineStyle>,
    /// The table style's borders at this cell. Its own and its neighbours' `borders` win over them.
    pub inherited_borders: Sides<LineStyle>,
    /// Top left to bottom right, then bottom left to top right.
    pub diagonals: [LineStyle; 2],
    pub text: Vec<Paragraph>,
}
