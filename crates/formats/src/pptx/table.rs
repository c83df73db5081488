//! Tables.

use std::sync::Arc;

use kinedeck_model::{Cell, Content, Emu, Row, Sides, Style, Table};

use super::drawing::{fill, line, style, text, text_box};
use super::part::Part;
use super::shape::ShapeReader;
use super::units::Measure;
use super::{alternate, table_style};
use crate::xml::{Element, Walk};

/// Of an `a:tbl`.
pub fn read(reader: &ShapeReader, element: Element) -> Option<Content> {
    let columns = element.child("tblGrid").all("gridCol");
    let column_widths: Vec<Emu> = columns.map(|column| size(column, "w")).collect();
    let (column_count, row_count) = (column_widths.len(), element.all("tr").count());
    let written = element.all("tr").map(|row| row.elements().count()).sum::<usize>();
    let cell_count = column_count.saturating_mul(row_count);
    if cell_count > written * 8 || (column_count == 0 && written > 0) {
        return None;
    }
    let row = |(index, row): (usize, Element)| {
        let elements = alternate::children(Some(row)).into_iter().filter(|cell| cell.name() == "tc");
        let mut cells: Vec<Cell> = (elements.zip((0..column_count).rev()))
            .map(|(element, columns_after)| cell(reader.part, element, columns_after, row_count - index - 1))
            .collect();
        cells.resize_with(column_count, Cell::default);
        Row { height: size(row, "h"), cells }
    };
    let properties = element.child("tblPr");
    let mut table = Table {
        column_widths,
        rows: element.all("tr").enumerate().map(row).collect(),
        right_to_left: properties.is_on("rtl"),
        background: fill::read(reader.part, properties),
        style: None,
    };
    table_style::apply(reader, properties, &mut table);
    Some(Content::Table(Arc::new(table)))
}

fn size(element: Element, attribute: &str) -> Emu {
    element.length(attribute).unwrap_or_default().max(Emu(0))
}

fn cell(part: &Part, element: Element, columns_after: usize, rows_after: usize) -> Cell {
    let (properties, body) = (element.child("tcPr"), element.child("txBody"));
    let further =
        |attribute, room: usize| element.value(attribute).unwrap_or(1_usize).saturating_sub(1).min(room) as u32;
    let border = |name| line::read(part, properties.child(name));
    let [left, top, right, bottom] = ["lnL", "lnT", "lnR", "lnB"].map(border);
    Cell {
        origin: Some(part.origin(element)),
        merged_columns: further("gridSpan", columns_after),
        merged_rows: further("rowSpan", rows_after),
        covered: element.is_on("hMerge") || element.is_on("vMerge"),
        style: Style {
            fill: fill::read(part, properties),
            text_box: text_box::of_cell(properties),
            ..style::list(part, body.child("lstStyle"))
        },
        borders: Sides { left, top, right, bottom },
        diagonals: ["lnTlToBr", "lnBlToTr"].map(border),
        text: text::paragraphs(part, body),
        ..Cell::default()
    }
}
