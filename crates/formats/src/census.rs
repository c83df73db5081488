//! Counts what a page's XML asks for, so that one past a limit is refused before any of it is built.
//!
//! It goes by local names, which the two formats use for like things or not at all.

use std::fmt::Display;

use kinedeck_model::{Limit, Limits, PastLimit};

use crate::xml::{Element, Walk};

/// `what` names the page in the refusal.
pub fn check(page: Element, limits: &Limits, what: &dyn Display) -> Result<(), PastLimit> {
    Census { left: *limits }.visit(page, 1).map_err(|limit| limits.refusal(limit, what))
}

/// How many rows, columns or cells of an ODP table the element stands for.
pub fn repeats(element: Element) -> u64 {
    let attribute = if element.name() == "table-row" { "number-rows-repeated" } else { "number-columns-repeated" };
    element.value(attribute).unwrap_or(1).max(1)
}

struct Census {
    left: Limits,
}

impl Census {
    fn take(&mut self, limit: Limit, amount: u64) -> Result<(), Limit> {
        let left = (limit.field)(&mut self.left);
        *left = left.checked_sub(amount).ok_or(limit)?;
        Ok(())
    }

    /// The element will be built so many `times`.
    fn visit(&mut self, element: Element, mut times: u64) -> Result<(), Limit> {
        let mut take = |limit, each: u64| self.take(limit, each.saturating_mul(times));
        match element.name() {
            "sp" | "pic" | "cxnSp" | "grpSp" | "graphicFrame" | "contentPart" | "frame" | "g" | "custom-shape"
            | "rect" | "circle" | "ellipse" | "regular-polygon" | "caption" | "path" | "polygon" | "polyline"
            | "line" | "connector" | "measure" | "scene" | "control" | "page-thumbnail"
                if !matches!(element.parent_element().name(), "custGeom" | "pathLst" | "gradFill") =>
            {
                take(Limit::SHAPES, 1)?;
            }
            "p" | "h" | "r" | "br" | "fld" | "span" | "line-break" | "tab" => take(Limit::TEXT_RUNS, 1)?,
            "s" => take(Limit::TEXT_RUNS, 1).and(take(Limit::TEXT_BYTES, element.value("c").unwrap_or(1)))?,
            "tbl" => take(Limit::TABLE_CELLS, cells(element, "tr", "gridCol"))?,
            "table" => take(Limit::TABLE_CELLS, cells(element, "table-row", "table-column"))?,
            "pt" | "gd" | "arcTo" | "close" | "tav" | "equation" => take(Limit::PATH_POINTS, 1)?,
            "par" | "seq" | "iterate" | "set" | "transitionFilter" | "audio" | "video" | "command" | "cmd" => {
                take(Limit::TIMING_NODES, 1)?;
            }
            name if name.starts_with("anim") => take(Limit::TIMING_NODES, 1)?,
            "oMath" => return take(Limit::EQUATION_BYTES, element.range().len() as u64),
            // These are documents of their own, with limits of their own.
            "object" | "binary-data" | "chartSpace" => return Ok(()),
            _ => {}
        }
        for attribute in element.attributes() {
            if matches!(attribute.name(), "d" | "points" | "path" | "enhanced-path" | "values" | "keyTimes") {
                take(Limit::PATH_POINTS, pairs_of_numbers(attribute.value()))?;
            }
        }
        if element.parent_element().name() == "table-row" || element.name() == "table-row" {
            times = times.saturating_mul(repeats(element));
        }
        element.children().try_for_each(|child| match child.is_element() {
            true => self.visit(child, times),
            false => {
                let text = child.text().unwrap_or_default();
                // Indentation between elements is not text.
                let bytes = if matches!(element.name(), "t" | "p" | "span") { text } else { text.trim_ascii() }.len();
                self.take(Limit::TEXT_BYTES, times.saturating_mul(bytes as u64))
            }
        })
    }
}

/// Short rows are padded, so a table has all that its rows and columns make.
fn cells(table: Element, row: &str, column: &str) -> u64 {
    let count = |name| {
        let lines = table.descendants().filter(|line| line.name() == name);
        lines.map(repeats).fold(0, u64::saturating_add).max(1)
    };
    count(row).saturating_mul(count(column))
}

fn pairs_of_numbers(text: &str) -> u64 {
    let numbers = text.as_bytes().split(|byte| !byte.is_ascii_digit() && *byte != b'.').filter(|word| !word.is_empty());
    let others = text.bytes().filter(|byte| matches!(byte, b';' | b'z' | b'Z'));
    (numbers.count() / 2).max(others.count()) as u64
}
