//! A chart's table, and the ranges that address it.

use std::iter::repeat_n;
use std::sync::Arc;

use kinedeck_model::chart::Numbers;

use crate::chart::{Allowance, short};
use crate::odp::table::parts;
use crate::xml::{Element, Walk};

#[derive(Clone, Default)]
pub struct Cell {
    pub text: Arc<str>,
    pub number: Option<f64>,
}

/// Row by row.
pub struct Cells(Vec<Vec<Cell>>);

pub fn text(element: Element) -> String {
    short(&element.descendants().filter(Element::is_text).filter_map(|text| text.text()).collect::<String>())
}

/// Days since the eve of 1900, as spreadsheets count them.
fn day_number(date: &str) -> Option<f64> {
    let date: jiff::civil::Date = date.get(..10)?.parse().ok()?;
    Some(f64::from((date - jiff::civil::date(1899, 12, 30)).get_days()))
}

/// The column and the row, from 0, of an address such as `local-table.$B$2`.
fn place(address: &str) -> Option<(usize, usize)> {
    let address = address.rsplit('.').next()?.replace('$', "");
    let (letters, digits) = address.split_at(address.find(|character: char| !character.is_ascii_uppercase())?);
    let next = |sum: usize, letter: u8| sum.checked_mul(26)?.checked_add(usize::from(letter - b'A') + 1);
    Some((letters.bytes().try_fold(0, next)?.checked_sub(1)?, digits.parse::<usize>().ok()?.checked_sub(1)?))
}

impl Cells {
    pub fn read(table: Option<Element>, allowance: &Allowance) -> Self {
        let cell = |element: Element| {
            let number = element.number("value").or_else(|| day_number(element.text_of("date-value")?));
            let text = element.all("p").map(text).collect::<Vec<_>>().join(" ").into();
            repeat_n(Cell { text, number }, allowance.take(element.value("number-columns-repeated").unwrap_or(1)))
        };
        let row = |element: Element| {
            let cells: Vec<Cell> = element.elements().flat_map(cell).collect();
            let extra = element.value::<usize>("number-rows-repeated").unwrap_or(1).saturating_sub(1);
            let width = cells.len().max(1);
            repeat_n(cells, 1 + allowance.take(extra.saturating_mul(width)) / width)
        };
        Self(table.into_iter().flat_map(|table| parts(table, "table-row")).flat_map(row).collect())
    }

    /// The rows of a range, as far as the table goes.
    pub fn rows(&self, range: Option<&str>) -> Vec<&[Cell]> {
        let corners = range.and_then(|range| {
            let (from, to) = range.split_once(':').unwrap_or((range, range));
            place(from).zip(place(to.split(' ').next()?))
        });
        let Some(((left, top), (right, bottom))) = corners else { return Vec::new() };
        let rows = self.0.iter().take(bottom.saturating_add(1)).skip(top);
        rows.map(|row| row.get(left..row.len().min(right.saturating_add(1))).unwrap_or_default()).collect()
    }

    /// The cells of a range that is one row or one column.
    pub fn line(&self, range: Option<&str>, allowance: &Allowance) -> Vec<Cell> {
        let rows = self.rows(range);
        let count = allowance.take(if let [row] = rows[..] { row.len() } else { rows.len() });
        match rows[..] {
            [row] => row[..count].to_vec(),
            _ => rows[..count].iter().map(|row| row.last().cloned().unwrap_or_default()).collect(),
        }
    }

    pub fn numbers(&self, range: Option<&str>, allowance: &Allowance) -> Numbers {
        Numbers { values: self.line(range, allowance).iter().map(|cell| cell.number).collect(), format: String::new() }
    }
}
