//! A set paragraph as the lines and steps that a caret moves along.

use kinedeck_model::Paragraph;

use super::draw::SetParagraph;
use super::lines::natural_widths;
use super::paragraph::shown_text;
use super::shaping::{ClusterKind, ShapedText};
use crate::caret::{CaretLine, Step};
use crate::context::Context;

impl SetParagraph {
    /// `source` is what it was set from, and `start` the offset of its first character.
    pub(crate) fn caret_lines(&self, source: &Paragraph, start: usize, context: Context) -> Vec<CaretLine> {
        let shaped = &*self.text.shaped;
        let (offsets, widths) = (offsets(source, shaped, start, context), natural_widths(shaped, &self.measure));
        let (mut lines, mut shown) = (Vec::<CaretLine>::new(), 0);
        let mut baseline = None;
        for ((cluster, slot), natural) in shaped.clusters.iter().zip(&self.text.slots).zip(widths) {
            let own = &shaped.text[cluster.text.clone()];
            let first = shown;
            shown = (first + own.chars().count()).min(offsets.len() - 1);
            if baseline.replace(slot.baseline) != Some(slot.baseline) {
                lines.push(CaretLine { range: offsets[first]..offsets[first], area: slot.area(), steps: Vec::new() });
            }
            let Some(line) = lines.last_mut() else { continue };
            if cluster.kind == ClusterKind::LineBreak {
                baseline = None;
                continue;
            }
            let sign = if shaped.spans[cluster.span].level % 2 == 1 { -1.0 } else { 1.0 };
            // Spaces at the end of a line take no room, but the caret must move as they are typed.
            let (from, width) = match line.steps.last().filter(|_| slot.trails) {
                Some(last) => (last.edges[1], natural),
                None if slot.trails => (slot.x, natural),
                None => (if sign < 0.0 { slot.x + slot.width } else { slot.x }, slot.width),
            };
            // The letters of a Latin ligature share its width.
            let parts = if own.is_ascii() { shown - first } else { 1 };
            for part in 0..parts {
                let range = offsets[first + part]..offsets[if part + 1 == parts { shown } else { first + part + 1 }];
                let edges = [part, part + 1].map(|count| from + sign * width * count as f64 / parts as f64);
                (line.area.x0, line.area.x1) = (line.area.x0.min(edges[1]), line.area.x1.max(edges[1]));
                line.range.end = range.end;
                match line.steps.last_mut().filter(|last| last.range.is_empty()) {
                    Some(field) => (field.range.end, field.edges[1]) = (range.end, edges[1]),
                    None => line.steps.push(Step { range, edges }),
                }
            }
        }
        let end = offsets[offsets.len() - 1];
        lines.extend(self.empty_line.map(|slot| CaretLine { range: end..end, area: slot.area(), steps: Vec::new() }));
        lines
    }
}

/// For each character that is shown, and for the end: the offset in the source. A field or an equation shows other
/// text than it holds, so all of that stands for its start.
fn offsets(source: &Paragraph, shaped: &ShapedText, mut start: usize, context: Context) -> Vec<usize> {
    let (mut offsets, shown): (_, Vec<char>) = (Vec::new(), shaped.text.chars().collect());
    for run in &source.runs {
        let length = run.text.chars().count();
        if run.equation.is_some() && shown.get(offsets.len()) == Some(&'\u{FFFC}') {
            offsets.push(start);
        } else if run.field.is_some() {
            offsets.extend(shown_text(run, context).chars().map(|_| start));
        } else {
            offsets.extend(start..start + length);
        }
        start += length;
    }
    offsets.push(start);
    offsets
}
