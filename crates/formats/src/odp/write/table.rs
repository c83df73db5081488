//! Tables.

use kinedeck_model::resolve::{Chain, Line, TextBox};
use kinedeck_model::{Cell, Emu, Fill, LineStyle, Sides, Table};
use kurbo::Size;

use super::Writer;
use super::properties::{CELL, PARAGRAPH, Properties};
use super::text::{Body, TextJob};
use super::values::centimetres;
use crate::write::Xml;
use crate::xml::{Element, Walk};

type Side = fn(&Sides<LineStyle>) -> &LineStyle;

impl<'a> Writer<'a> {
    /// The table of `frame`. It is patched while it has the cells that it was read with, and else written anew.
    pub fn table(&mut self, frame: &mut Xml<'a>, old: Option<&Table>, new: &Table, is_copy: bool) {
        let source = frame.source().child("table");
        let cells = |table: &Table| {
            table.rows.iter().map(|row| row.cells.iter().map(|cell| cell.origin).collect()).collect::<Vec<Vec<_>>>()
        };
        let old =
            old.filter(|old| cells(old) == cells(new) && source.is_some_and(|source| is_written_out(source, old)));
        let mut table = source.map_or_else(|| Xml::new("table:table"), Xml::of);
        let source = source.filter(|_| old.is_some());
        if new.right_to_left {
            self.scheme.approximate("table-direction", "its columns run from left to right");
        }

        let mut old_columns = source.all("table-column");
        let mut children = Vec::new();
        for (index, width) in new.column_widths.iter().enumerate() {
            let mut column = old_columns.next().map_or_else(|| Xml::new("table:table-column"), Xml::of);
            if old.is_none_or(|old| old.column_widths[index] != *width) {
                let mut changes = Properties::default();
                changes
                    .add("style:table-column-properties")
                    .set("style:column-width", centimetres(*width.max(&Emu(360))));
                self.restyle(&mut column, "table:style-name", "table-column", changes);
            }
            children.push(column);
        }
        let mut old_rows = source.all("table-row");
        for (index, row) in new.rows.iter().enumerate() {
            let mut xml = old_rows.next().map_or_else(|| Xml::new("table:table-row"), Xml::of);
            if old.is_none_or(|old| old.rows[index].height != row.height) {
                let mut changes = Properties::default();
                changes
                    .add("style:table-row-properties")
                    .set("style:row-height", centimetres(row.height.max(Emu(360))));
                self.restyle(&mut xml, "table:style-name", "table-row", changes);
            }
            let cells: Vec<_> =
                (0..row.cells.len()).map(|column| self.cell(old, new, (index, column), is_copy)).collect();
            xml.replace_elements(|_| true, cells, &[]);
            children.push(xml);
        }
        table.replace_elements(|child| child.name().starts_with("table-"), children, &[]);
        // The picture beside a table shows it as it was.
        frame.replace_child(&["table", "image"], Some(table), super::kind::FRAME_ORDER);
    }

    fn cell(&mut self, old: Option<&Table>, new: &Table, (row, column): (usize, usize), is_copy: bool) -> Xml<'a> {
        let (cell, old_cell) = (&new.rows[row].cells[column], old.map(|old| &old.rows[row].cells[column]));
        let name = if cell.covered { "table:covered-table-cell" } else { "table:table-cell" };
        let mut xml = old_cell.and_then(|old| self.element(old.origin?)).map_or_else(|| Xml::new(name), Xml::of);
        if old_cell.is_some_and(|old| old.covered != cell.covered) {
            xml.rename(name);
        }
        if old_cell.is_none_or(|old| (old.merged_columns, old.merged_rows) != (cell.merged_columns, cell.merged_rows)) {
            let span = |more: u32| (more > 0 && !cell.covered).then(|| u64::from(more) + 1);
            xml.set_optional("table:number-columns-spanned", span(cell.merged_columns));
            xml.set_optional("table:number-rows-spanned", span(cell.merged_rows));
        }
        let properties = self.cell_properties(new, row, column);
        let before = old.map(|old| self.scheme.quietly(|| self.cell_properties(old, row, column)));
        let is_styled = xml.get("table:style-name").is_some();
        // A style of its own hides the one that its row or column gave it.
        let keeps_style = is_styled || before.as_ref() == Some(&properties);
        self.restyle(&mut xml, "table:style-name", "table-cell", properties.since(before.filter(|_| keeps_style)));
        fn body(cell: &Cell) -> Body<'_> {
            Body { paragraphs: &cell.text, style: &cell.style }
        }
        let job = TextJob { old: old_cell.filter(|_| keeps_style).map(body), new: body(cell), shape: None, is_copy };
        if job.old.is_none() {
            xml.set_text("");
        }
        self.text(&mut xml, job, &[]);
        xml
    }

    fn cell_properties(&self, table: &Table, row: usize, column: usize) -> Properties {
        let (scheme, cell) = (&self.scheme, &table.rows[row].cells[column]);
        let mut properties = scheme.text_area(&TextBox::resolve(&cell.style, scheme.rules), CELL);
        let own_fill = Chain::new(cell.style.chain()).get(|style| &style.fill).filter(|fill| **fill != Fill::None);
        let width = table.column_widths.get(column).copied().unwrap_or_default();
        let size = Size::new(width.points(), table.rows[row].height.points());
        scheme.fill(own_fill.or(table.background.as_ref()).unwrap_or(&Fill::None), size, properties.add(CELL));

        let at = |row: Option<usize>, column: Option<usize>| table.rows.get(row?)?.cells.get(column?);
        let after = |index: usize, merged: u32| index.checked_add(merged as usize + 1);
        let sides: [(_, Side, _, Side); 4] = [
            ("fo:border-left", |own| &own.left, at(Some(row), column.checked_sub(1)), |other| &other.right),
            (
                "fo:border-right",
                |own| &own.right,
                at(Some(row), after(column, cell.merged_columns)),
                |other| &other.left,
            ),
            ("fo:border-top", |own| &own.top, at(row.checked_sub(1), Some(column)), |other| &other.bottom),
            ("fo:border-bottom", |own| &own.bottom, at(after(row, cell.merged_rows), Some(column)), |other| &other.top),
        ];
        for (attribute, side, neighbour, facing) in sides {
            let own = [Some(side(&cell.borders)), neighbour.map(|other| facing(&other.borders))];
            let inherited =
                [Some(side(&cell.inherited_borders)), neighbour.map(|other| facing(&other.inherited_borders))];
            properties
                .add(PARAGRAPH)
                .set(attribute, scheme.border(&Line::resolve(own.into_iter().chain(inherited).flatten())));
        }
        for (attribute, line) in ["style:diagonal-tl-br", "style:diagonal-bl-tr"].into_iter().zip(&cell.diagonals) {
            if line.fill.as_ref().is_some_and(|fill| *fill != Fill::None) {
                properties.add("style:table-cell-properties").set(attribute, scheme.border(&Line::resolve([line])));
            }
        }
        properties
    }
}

/// Whether each column, row and cell has an element of its own, directly under its parent.
fn is_written_out(source: Element, table: &Table) -> bool {
    let columns = table.column_widths.len();
    (source.all("table-column").count(), source.all("table-row").count()) == (columns, table.rows.len())
        && source.all("table-row").all(|row| row.elements().count() == columns)
}
