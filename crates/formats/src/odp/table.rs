//! Tables, with their templates, merged cells and repeated rows.

use kinedeck_model::{Bounds, Cell, Emu, LineStyle, Row, Sides, Table};

use super::page::PageReader;
use super::sheet::ROOT_FAMILY;
use super::values::{Properties, Values};
use super::{line, style};
use crate::census;
use crate::xml::{Element, Walk};

impl<'a> PageReader<'a> {
    pub fn table(&mut self, table: Element<'a>, bounds: Bounds) -> Table {
        let columns: Vec<_> = repeated(parts(table, "table-column")).collect();
        let rows: Vec<_> = repeated(parts(table, "table-row")).collect();
        let mut result = Table::default();
        for (row_index, row) in rows.iter().enumerate() {
            let cells: Vec<_> = repeated(row.elements()).take(columns.len()).collect();
            let cell = |(index, column): (usize, &Element<'a>)| {
                let Some(cell) = cells.get(index) else { return Cell::default() };
                let template = self.template_style(table, (row_index, rows.len()), (index, columns.len()));
                self.cell(*cell, [*row, *column], template)
            };
            let cells = columns.iter().enumerate().map(cell).collect();
            let height = self.extent(*row, "table-row", ["row-height", "min-row-height"]);
            result.rows.push(Row { height: height.unwrap_or(Emu(bounds.height.0 / rows.len() as i64)), cells });
        }
        let width = |column: &Element| self.extent(*column, "table-column", ["column-width"; 2]);
        result.column_widths =
            columns.iter().map(|column| width(column).unwrap_or(Emu(bounds.width.0 / columns.len() as i64))).collect();
        result
    }

    fn extent(&self, element: Element, family: &str, attributes: [&str; 2]) -> Option<Emu> {
        let styles = self.sheet.lineage(self.sheet.referenced(element, "style-name", family));
        let properties = Properties::of(&styles, &format!("{family}-properties"));
        attributes.into_iter().find_map(|attribute| properties.length(attribute))
    }

    /// The styles that the table's template gives a cell. Places are an index and a count.
    fn template_style(&self, table: Element, row: (usize, usize), column: (usize, usize)) -> Vec<Element<'a>> {
        let sheet = self.sheet;
        let template = sheet.named("table-template", table.text_of("template-name"));
        let uses = |option| table.flag(&format!("use-{option}-styles")) == Some(true);
        // Impress counts bands from zero, so "odd" is the second.
        let band = |index: usize, even, odd| if index.is_multiple_of(2) { even } else { odd };
        let regions = [
            ("first-row", row.0 == 0 && uses("first-row")),
            ("last-row", row.0 + 1 == row.1 && uses("last-row")),
            ("first-column", column.0 == 0 && uses("first-column")),
            ("last-column", column.0 + 1 == column.1 && uses("last-column")),
            (band(row.0, "even-rows", "odd-rows"), uses("banding-rows")),
            (band(column.0, "even-columns", "odd-columns"), uses("banding-columns")),
            ("body", true),
        ];
        let mut applying = regions.into_iter().filter(|(_, applies)| *applies);
        sheet.lineage(
            applying.find_map(|(region, _)| sheet.referenced(template.child(region)?, "style-name", "table-cell")),
        )
    }

    /// `lines` are the cell's row and column, which may give it a style.
    fn cell(&mut self, cell: Element<'a>, lines: [Element; 2], template: Vec<Element<'a>>) -> Cell {
        let sheet = self.sheet;
        let key = (sheet.referenced(cell, "style-name", "table-cell")).or_else(|| {
            lines.into_iter().find_map(|line| sheet.referenced(line, "default-cell-style-name", "table-cell"))
        });
        let root = sheet.find(ROOT_FAMILY, "cell");
        let own = sheet.lineage(key);
        let lineage = [&own[..], &template, &sheet.lineage(root)].concat();
        let mut parent = style::read(sheet, &lineage[own.len()..], template.len(), &mut self.warnings);
        parent.parent = root.map(|root| sheet.resolved(root).style.clone());
        let mut style = style::read(sheet, &lineage, own.len(), &mut self.warnings);
        style.parent = Some(parent.into());
        let span = |attribute| cell.value::<u32>(attribute).unwrap_or(1).saturating_sub(1);
        let lines = border_properties(&own);
        Cell {
            origin: Some(sheet.source.origin(cell)),
            merged_columns: span("number-columns-spanned"),
            merged_rows: span("number-rows-spanned"),
            covered: cell.name() == "covered-table-cell",
            text: self.text(cell, &style, &lineage),
            style,
            borders: borders(&lines),
            inherited_borders: borders(&border_properties(&template)),
            diagonals: ["diagonal-tl-br", "diagonal-bl-tr"].map(|diagonal| line::border(lines.text_of(diagonal))),
        }
    }
}

/// Each element as many times as it asks.
fn repeated<'a>(elements: impl IntoIterator<Item = Element<'a>>) -> impl Iterator<Item = Element<'a>> {
    elements.into_iter().flat_map(|element| std::iter::repeat_n(element, census::repeats(element) as usize))
}

/// A table's rows or columns, in or out of groups and headers.
pub fn parts<'a>(parent: Element<'a>, name: &str) -> Vec<Element<'a>> {
    let within = |child: Element<'a>| match child.name() {
        found if found == name => vec![child],
        "table-row" | "table-column" => Vec::new(),
        _ => parts(child, name),
    };
    parent.elements().flat_map(within).collect()
}

/// Impress keeps a cell's borders among its paragraph properties.
fn border_properties<'a>(styles: &[Element<'a>]) -> Properties<'a> {
    Properties(styles.iter().flat_map(|style| style.elements()).collect())
}

fn borders(properties: &Properties) -> Sides<LineStyle> {
    let Sides { left, top, right, bottom } = properties.sides("border");
    let [left, top, right, bottom] = [left, top, right, bottom].map(line::border);
    Sides { left, top, right, bottom }
}
