//! Table styles: the deck's own, or PowerPoint's built-in ones, which a deck may name without defining.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use kinedeck_model::{Fill, LineStyle, Sides, Style, Table};
use oxml_drawing::table::{CT_TableStyle, CT_TableStyleList};
use roxmltree::Document;

use super::drawing::{color, fill, line, run};
use super::shape::ShapeReader;
use super::theme;
use super::units::Measure;
use crate::xml::{self, Element, Walk};

/// Gives each cell its parent style and inherited borders. `properties` is the `a:tblPr`.
pub fn apply(reader: &ShapeReader, properties: Option<Element>, table: &mut Table) {
    let source = reader.part.source;
    let Some(id) = properties.child("tableStyleId").and_then(|id| id.text()).map(|id| id.trim().to_uppercase()) else {
        return apply_definition(reader, properties, properties.child("tableStyle"), table);
    };
    let saved = source.table_styles.get_or_init(|| source.package.xml(source.table_styles_name.as_ref()?).ok());
    let saved = saved.as_ref().and_then(|xml| xml.parse(&source.package.limits).ok());
    if let Some(definition) = find(saved.as_ref(), &id) {
        return apply_definition(reader, properties, Some(definition), table);
    }
    let text = built_in(&id).unwrap_or_default();
    apply_definition(reader, properties, find(Document::parse(&text).ok().as_ref(), &id), table);
}

fn find<'a>(list: Option<&'a Document<'a>>, id: &str) -> Option<Element<'a>> {
    list?
        .root_element()
        .elements()
        .find(|style| style.text_of("styleId").is_some_and(|own| own.eq_ignore_ascii_case(id)))
}

/// As the XML of a list of one style, so that both kinds are read alike.
fn built_in(id: &str) -> Option<String> {
    let empty = format!(r#"<a:tblStyleLst xmlns:a="{}" def="{id}"/>"#, oxml_drawing::namespace::A_NS);
    let style = CT_TableStyle::builtin(id)?;
    let mut list = CT_TableStyleList::from_xml(empty.as_bytes()).ok()?;
    list.styles.push(style);
    Some(xml::decode(&list.to_xml().ok()?))
}

/// A block of cells that one part of a style formats.
struct Region {
    part: &'static str,
    rows: Range<usize>,
    columns: Range<usize>,
}

/// Later regions win over earlier ones.
fn regions(properties: Option<Element>, row_count: usize, column_count: usize) -> Vec<Region> {
    let edge = |flag| usize::from(properties.is_on(flag));
    let (rows, columns) = (0..row_count, 0..column_count);
    let (first_row, last_row) = (0..edge("firstRow"), row_count - edge("lastRow")..row_count);
    let (first_column, last_column) = (0..edge("firstCol"), column_count - edge("lastCol")..column_count);
    let mut regions = Vec::new();
    let mut add = |part, rows: &Range<usize>, columns: &Range<usize>| {
        regions.push(Region { part, rows: rows.clone(), columns: columns.clone() });
    };
    add("wholeTbl", &rows, &columns);
    if properties.is_on("bandRow") {
        for (row, part) in (first_row.end..last_row.start).zip(["band1H", "band2H"].into_iter().cycle()) {
            add(part, &(row..row + 1), &columns);
        }
    }
    if properties.is_on("bandCol") {
        for (column, part) in (first_column.end..last_column.start).zip(["band1V", "band2V"].into_iter().cycle()) {
            add(part, &rows, &(column..column + 1));
        }
    }
    add("lastCol", &rows, &last_column);
    add("firstCol", &rows, &first_column);
    add("lastRow", &last_row, &columns);
    add("seCell", &last_row, &last_column);
    add("swCell", &last_row, &first_column);
    add("firstRow", &first_row, &columns);
    add("neCell", &first_row, &last_column);
    add("nwCell", &first_row, &first_column);
    regions
}

fn apply_definition(reader: &ShapeReader, properties: Option<Element>, definition: Option<Element>, table: &mut Table) {
    let (row_count, column_count) = (table.rows.len(), table.column_widths.len());
    if row_count == 0 || column_count == 0 {
        return;
    }
    table.background = table.background.take().or_else(|| themed_fill(reader, definition.child("tblBg")));
    // The parts that cover each cell, and the line above and to the left of each, with one more row and column.
    let mut parts = vec![vec![Vec::new(); column_count]; row_count];
    let mut above = vec![vec![None; column_count]; row_count + 1];
    let mut before = vec![vec![None; column_count + 1]; row_count];
    for Region { part, rows, columns } in regions(properties, row_count, column_count) {
        let borders = definition.child(part).child("tcStyle").child("tcBdr");
        let paint = |edge: &mut Option<_>, at: usize, span: &Range<usize>, [start, inside, end]: [&str; 3]| {
            let side = if at == span.start {
                start
            } else if at == span.end {
                end
            } else {
                inside
            };
            *edge = borders.child(side).or(*edge);
        };
        for (row, column) in rows.clone().flat_map(|row| columns.clone().map(move |column| (row, column))) {
            parts[row][column].push(part);
            for step in 0..2 {
                paint(&mut above[row + step][column], row + step, &rows, ["top", "insideH", "bottom"]);
                paint(&mut before[row][column + step], column + step, &columns, ["left", "insideV", "right"]);
            }
        }
    }
    let mut chains = BTreeMap::new();
    for (row, cells) in table.rows.iter_mut().enumerate() {
        for (column, cell) in cells.cells.iter_mut().enumerate() {
            let parts = &parts[row][column];
            cell.style.parent = Some(chains.entry(parts).or_insert_with(|| chain(reader, definition, parts)).clone());
            let (row_after, column_after) =
                (row + cell.merged_rows as usize + 1, column + cell.merged_columns as usize + 1);
            let edges = [before[row][column], above[row][column], before[row][column_after], above[row_after][column]];
            let [left, top, right, bottom] = edges.map(|edge| border(reader, edge));
            cell.inherited_borders = Sides { left, top, right, bottom };
        }
    }
}

fn chain(reader: &ShapeReader, definition: Option<Element>, parts: &[&str]) -> Arc<Style> {
    parts.iter().filter_map(|part| definition.child(part)).fold(reader.text_styles.other.clone(), |parent, part| {
        let text = part.child("tcTxStyle");
        let fill = themed_fill(reader, part.child("tcStyle"));
        let mut style = Style { parent: Some(parent), fill, ..Style::default() };
        theme::apply_font_reference(&mut style, text.child("fontRef"));
        let run = &mut style.paragraph.run;
        run.fill = color::read(text).map(Fill::Solid).or(run.fill.take());
        run.latin.weight = text.flag("b").map(run::weight);
        run.latin.italic = text.flag("i");
        for (face, script) in [(&mut run.latin, "latin"), (&mut run.east_asian, "ea"), (&mut run.complex, "cs")] {
            face.font = run::font(text.child("font").child(script)).or(face.font.take());
        }
        Arc::new(style)
    })
}

fn themed_fill(reader: &ShapeReader, parent: Option<Element>) -> Option<Fill> {
    fill::read(reader.part, parent.child("fill")).or_else(|| reader.formats.fill(parent.child("fillRef")))
}

fn border(reader: &ShapeReader, side: Option<Element>) -> LineStyle {
    reader.formats.line(side.child("lnRef")).unwrap_or_else(|| line::read(reader.part, side.child("ln")))
}
