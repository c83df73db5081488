//! Tables.

use std::collections::{BTreeSet, HashMap};

use kinedeck_model::{Cell, Emu, LineStyle, Origin, ParagraphStyle, Sides, Style, Table};

use super::drawing::{New, extent, on};
use super::flatten;
use super::merge::Slots;
use super::part::PartWriter;
use super::text::Text;
use crate::write::Xml;

impl PartWriter<'_> {
    /// Of an `a:tbl` that holds `old`, or an empty one. Rows and columns are known by their cells.
    pub fn patch_table(&self, xml: &mut Xml, old: Option<&Table>, new: &Table) {
        let properties = |table: &Table| {
            let fill = table.background.as_ref().map(|fill| self.fill(fill));
            Xml::new("a:tblPr").with_optional("rtl", on(table.right_to_left)).with_children(fill)
        };
        xml.entry("a:tblPr").merge(&old.map_or(Xml::new("a:tblPr"), properties), &properties(new));
        let old_rows = old.map_or(&[][..], |old| &old.rows);
        let places: HashMap<Origin, (usize, usize)> = (old_rows.iter().enumerate())
            .flat_map(|(y, row)| row.cells.iter().enumerate().filter_map(move |(x, cell)| Some((cell.origin?, (y, x)))))
            .collect();
        let place = |cell: &Cell| places.get(&cell.origin?).copied();

        let grid = xml.entry("a:tblGrid");
        let mut sources = Sources::of(grid, "gridCol");
        let column = |(index, width): (usize, &Emu)| {
            let from = new.rows.iter().find_map(|row| place(row.cells.get(index)?)).map(|(_, column)| column);
            sources.take(from).unwrap_or_else(|| Xml::new("a:gridCol")).with("w", extent(*width))
        };
        grid.put("gridCol", new.column_widths.iter().enumerate().map(column).collect::<Vec<_>>());

        let mut sources = Sources::of(xml, "tr");
        let mut rows = Vec::new();
        for row in &new.rows {
            let from = row.cells.iter().find_map(place).map(|(row, _)| row);
            let mut row_xml = sources.take(from).unwrap_or_else(|| Xml::new("a:tr")).with("h", extent(row.height));
            let cell = |cell: &Cell| {
                let source = place(cell).and_then(|(y, x)| {
                    Some((&old_rows[y].cells[x], sources.all.get_mut(y)?.find_mut(cell.origin?)?.clone()))
                });
                self.cell(source, cell, old.is_some())
            };
            row_xml.put("tc", row.cells.iter().map(cell).collect::<Vec<_>>());
            rows.push(row_xml);
        }
        xml.put("tr", rows);
        mark_covered(xml, new);
    }

    /// Without a table style to inherit from, a cell spells out all its formatting.
    fn cell<'a>(&self, source: Option<(&Cell, Xml<'a>)>, cell: &Cell, has_style: bool) -> Xml<'a> {
        let empty = Cell::default();
        let (old, mut xml) = source.unwrap_or_else(|| (&empty, Xml::new("a:tc")));
        if xml.source().is_some() && old == cell {
            return xml;
        }
        let depth = flatten::depth(&cell.text);
        let flat = (!has_style).then(|| flat_cell(cell, depth));
        let cell = flat.as_ref().unwrap_or(cell);
        xml.merge(&self.cell_element(old), &self.cell_element(cell));
        // PowerPoint ignores a cell's list of styles.
        let levels = |style: &Style| -> Vec<ParagraphStyle> { flatten::own_levels(&flatten::outright(style), depth) };
        let body = xml.entry("a:txBody");
        body.entry("a:bodyPr");
        let (old_levels, levels) = (levels(&old.style), levels(&cell.style));
        let was = Text { paragraphs: &old.text, levels: if old.origin.is_some() { &old_levels } else { &[] } };
        self.patch_text(body, was, Text { paragraphs: &cell.text, levels: &levels });
        xml
    }

    fn cell_element(&self, cell: &Cell) -> New {
        let Sides { left, top, right, bottom } = &cell.borders;
        let [falling, rising] = &cell.diagonals;
        let lines = [
            ("a:lnL", left),
            ("a:lnR", right),
            ("a:lnT", top),
            ("a:lnB", bottom),
            ("a:lnTlToBr", falling),
            ("a:lnBlToTr", rising),
        ];
        let properties = (self.cell_properties(&cell.style.text_box))
            .with_children(lines.into_iter().filter_map(|(name, line)| self.line(name, line)))
            .with_children(cell.style.fill.as_ref().map(|fill| self.fill(fill)));
        let span = |further: u32| (further > 0).then(|| further + 1);
        let xml = Xml::new("a:tc").with_optional("rowSpan", span(cell.merged_rows));
        xml.with_optional("gridSpan", span(cell.merged_columns)).with_child(properties)
    }
}

/// Says of each covered cell whether it is covered from the left or from above, as PowerPoint needs to know.
fn mark_covered(xml: &mut Xml, table: &Table) {
    let (mut from_left, mut from_above) = (BTreeSet::new(), BTreeSet::new());
    for (y, (row, row_xml)) in table.rows.iter().zip(xml.elements_mut().filter(|row| row.name() == "tr")).enumerate() {
        let cells = row.cells.iter().zip(row_xml.elements_mut().filter(|cell| cell.name() == "tc"));
        for (x, (cell, cell_xml)) in cells.enumerate() {
            let is_below = from_above.contains(&(y, x));
            cell_xml.set_optional("hMerge", on(cell.covered && (from_left.contains(&(y, x)) || !is_below)));
            cell_xml.set_optional("vMerge", on(cell.covered && is_below));
            if cell.covered {
                continue;
            }
            for down in y..=(y + cell.merged_rows as usize).min(table.rows.len()) {
                for across in x..=(x + cell.merged_columns as usize).min(row.cells.len()) {
                    from_left.extend((across > x).then_some((down, across)));
                    from_above.extend((down > y).then_some((down, across)));
                }
            }
        }
    }
}

fn flat_cell(cell: &Cell, depth: usize) -> Cell {
    let (own, inherited) = (&cell.borders, &cell.inherited_borders);
    let side = |pick: fn(&Sides<LineStyle>) -> &LineStyle| flatten::line(pick(own), pick(inherited));
    let borders = Sides {
        left: side(|sides| &sides.left),
        top: side(|sides| &sides.top),
        right: side(|sides| &sides.right),
        bottom: side(|sides| &sides.bottom),
    };
    Cell { style: flatten::style(&flatten::outright(&cell.style), depth), borders, ..cell.clone() }
}

/// The rows or the columns of a file. Each may hold an id, so each is used only once.
struct Sources<'a> {
    all: Vec<Xml<'a>>,
    used: BTreeSet<usize>,
}

impl<'a> Sources<'a> {
    fn of(parent: &mut Xml<'a>, name: &str) -> Self {
        let all = parent.elements_mut().filter(|child| child.name() == name).map(|child| child.clone()).collect();
        Self { all, used: BTreeSet::new() }
    }

    fn take(&mut self, index: Option<usize>) -> Option<Xml<'a>> {
        self.all.get(index.filter(|index| self.used.insert(*index))?).cloned()
    }
}
