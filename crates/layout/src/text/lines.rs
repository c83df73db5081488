//! Breaks a paragraph into lines, and places each line's clusters along it.

use std::ops::Range;

use kinedeck_model::{Align, TabAlign};
use unicode_bidi::{BidiInfo, Level};

use super::bullet::Mark;
use super::paragraph::ShapedParagraph;
use super::shaping::{Cluster, ClusterKind, ShapedText};
use super::spacing::Measure;
use crate::fonts::Extents;

/// Text that overshoots by less than this, in points, fits: saved sizes are rounded.
const SLACK: f64 = 0.02;

pub struct Lines {
    pub lines: Vec<Line>,
    /// Of each cluster, in points.
    pub widths: Vec<f64>,
    /// Where the bullet starts, measured like [`Line::start`], and its width.
    pub mark: (f64, f64),
}

pub struct Line {
    pub clusters: Range<usize>,
    /// From the side on which lines start.
    pub start: f64,
    /// Without trailing spaces.
    pub width: f64,
    /// Single-spaced.
    pub extents: Extents,
    /// What its equations need, whatever the spacing.
    pub least: Option<Extents>,
}

/// Where a cluster lies.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub x: f64,
    pub width: f64,
    pub baseline: f64,
    /// Of its line, single-spaced.
    pub extents: Extents,
    /// A space at the end of a line, which nothing underlines.
    pub trails: bool,
}

pub fn natural_widths(text: &ShapedText, measure: &Measure) -> Vec<f64> {
    let sizes: Vec<(f64, f64)> = (text.spans.iter())
        .map(|span| (measure.size(span.size) * span.glyph_scale, measure.length(span.look.letter_spacing)))
        .collect();
    let width = |cluster: &Cluster| {
        let (size, spacing) = sizes[cluster.span];
        if cluster.advance == 0.0 { 0.0 } else { cluster.advance * size + spacing }
    };
    text.clusters.iter().map(width).collect()
}

impl Lines {
    /// `room` is infinite for text that does not wrap.
    pub fn new(paragraph: &ShapedParagraph, room: f64, measure: &Measure) -> Self {
        let mut widths = natural_widths(&paragraph.text, measure);
        let (indent, hang) = (measure.length(paragraph.indent), measure.length(paragraph.first_line_indent));
        let mark_width = match &paragraph.mark {
            Some(Mark::Text(label)) => natural_widths(label, measure).iter().sum(),
            Some(Mark::Picture(_, size)) => size.width * measure.font_scale,
            None => 0.0,
        };
        // Neither application lets a first line start outside the box.
        let outdented = (indent + hang).max(indent.min(0.0));
        let (mark_start, first_start) = match &paragraph.mark {
            None => (outdented, outdented),
            Some(_) if measure.is_impress() => {
                let text = paragraph.mark_room.map_or(indent, |room| indent + hang + measure.length(room));
                (outdented, (outdented + mark_width).max(text))
            }
            Some(_) if hang > 0.0 => (indent, indent + hang.max(mark_width)),
            Some(_) => (outdented, outdented + mark_width.max(-hang)),
        };
        let limit = room - measure.length(paragraph.end_indent) + SLACK;
        let clusters = &paragraph.text.clusters;
        let mut lines: Vec<Line> = Vec::new();
        let mut first = 0;
        loop {
            let start = if lines.is_empty() { first_start } else { indent };
            let end = fill_line(paragraph, &mut widths, first, start..limit, measure);
            let width = widths[first..inked_end(clusters, first..end)].iter().sum();
            let least = equation_extents(&paragraph.text, first..end, measure);
            lines.push(Line {
                clusters: first..end,
                start,
                width,
                extents: extents(paragraph, first..end, measure),
                least,
            });
            let is_broken = end > first && clusters[end - 1].kind == ClusterKind::LineBreak;
            if end == clusters.len() && !is_broken {
                return Self { lines, widths, mark: (mark_start, mark_width) };
            }
            first = end;
        }
    }

    /// The width that the longest line needs.
    pub fn reach(&self) -> f64 {
        self.lines.iter().map(|line| line.start + line.width).fold(0.0, f64::max)
    }

    /// Appends a slot for each cluster of a line that lies `within` these edges. Returns the bullet's left edge.
    pub fn place(
        &self,
        paragraph: &ShapedParagraph,
        index: usize,
        within: Range<f64>,
        baseline: f64,
        slots: &mut Vec<Slot>,
    ) -> f64 {
        let (line, text) = (&self.lines[index], &*paragraph.text);
        let clusters = &text.clusters[line.clusters.clone()];
        let inked = inked_end(&text.clusters, line.clusters.clone()) - line.clusters.start;
        let spare = within.end - within.start - paragraph.end_indent - line.start - line.width;
        let is_last = index + 1 == self.lines.len();
        let shift = match (paragraph.align, paragraph.right_to_left) {
            (Align::Center, _) => spare / 2.0,
            (Align::End, _) | (Align::Right, false) | (Align::Left, true) => spare,
            _ => 0.0,
        };
        let first = slots.len();
        slots.extend(self.widths[line.clusters.clone()].iter().enumerate().map(|(index, width)| Slot {
            x: 0.0,
            width: if index < inked { *width } else { 0.0 },
            baseline,
            extents: line.extents,
            trails: index >= inked,
        }));
        let slots = &mut slots[first..];
        if spare > 0.0 && (paragraph.align == Align::Distribute || paragraph.align == Align::Justify && !is_last) {
            stretch(&clusters[..inked], slots, spare, paragraph.align == Align::Distribute);
        }
        let width: f64 = slots.iter().map(|slot| slot.width).sum();
        let left_edge = |start: f64, width: f64| match paragraph.right_to_left {
            true => within.end - shift - start - width,
            false => within.start + shift + start,
        };
        arrange(text, clusters, slots, left_edge(line.start, width));
        left_edge(self.mark.0, self.mark.1)
    }
}

/// Sets each slot's `x`, from `left` on in visual order.
pub fn arrange(text: &ShapedText, clusters: &[Cluster], slots: &mut [Slot], mut left: f64) {
    let put = |index: usize| {
        slots[index].x = left;
        left += slots[index].width;
    };
    let level = |cluster: &Cluster| text.spans[cluster.span].level;
    if clusters.iter().all(|cluster| level(cluster) == 0) {
        (0..clusters.len()).for_each(put);
    } else {
        let levels: Vec<Level> = clusters.iter().map(|cluster| Level::from(level(cluster))).collect();
        BidiInfo::reorder_visual(&levels).into_iter().for_each(put);
    }
}

/// Shares `spare` among the spaces after the last tab, or, with none, among the places where the line may break.
fn stretch(clusters: &[Cluster], slots: &mut [Slot], spare: f64, between_letters: bool) {
    let from = clusters.iter().rposition(|cluster| cluster.kind == ClusterKind::Tab).map_or(0, |tab| tab + 1);
    let gaps = from..clusters.len().saturating_sub(1);
    let has_spaces = gaps.clone().any(|index| clusters[index].kind == ClusterKind::Space);
    let gives = |index: &usize| {
        let cluster = &clusters[*index];
        between_letters || if has_spaces { cluster.kind == ClusterKind::Space } else { cluster.may_break_after }
    };
    let share = spare / gaps.clone().filter(gives).count() as f64;
    gaps.filter(gives).for_each(|index| slots[index].width += share);
}

fn inked_end(clusters: &[Cluster], range: Range<usize>) -> usize {
    let is_kept = |cluster: &Cluster| matches!(cluster.kind, ClusterKind::Ink | ClusterKind::Tab);
    range.start + clusters[range].iter().rposition(is_kept).map_or(0, |last| last + 1)
}

/// The end of the line that starts at cluster `first` and runs `along` these positions. Sizes its tabs.
fn fill_line(
    paragraph: &ShapedParagraph,
    widths: &mut [f64],
    first: usize,
    along: Range<f64>,
    measure: &Measure,
) -> usize {
    let clusters = &paragraph.text.clusters;
    let (mut pen, mut last_break) = (along.start, None);
    for (index, cluster) in clusters.iter().enumerate().skip(first) {
        match cluster.kind {
            ClusterKind::LineBreak => return index + 1,
            ClusterKind::Tab => widths[index] = tab_width(paragraph, widths, index, pen, measure),
            ClusterKind::Ink | ClusterKind::Space => {}
        }
        pen += widths[index];
        let hangs = || {
            paragraph.hanging_punctuation
                && matches!(&paragraph.text.text[cluster.text.clone()], "、" | "。" | "，" | "．")
        };
        if pen > along.end && cluster.kind != ClusterKind::Space && index > first && !hangs() {
            // A word longer than the line breaks wherever it must.
            return last_break.unwrap_or(index);
        }
        if cluster.may_break_after {
            last_break = Some(index + 1);
        }
    }
    clusters.len()
}

fn tab_width(paragraph: &ShapedParagraph, widths: &[f64], index: usize, pen: f64, measure: &Measure) -> f64 {
    // Impress measures tabs from the indent; PowerPoint from the box, with a hanging indent as one more stop.
    let origin = if measure.is_impress() { measure.length(paragraph.indent) } else { 0.0 };
    let is_ahead = |(stop, _): &(f64, TabAlign)| *stop > pen + SLACK;
    let own = paragraph.tab_stops.iter().map(|(stop, align)| (origin + measure.length(*stop), *align)).find(is_ahead);
    let hanging = Some((measure.length(paragraph.indent), TabAlign::Left)).filter(is_ahead);
    let interval = measure.length(paragraph.tab_interval);
    let regular = origin + (((pen + SLACK - origin) / interval).floor() + 1.0) * interval;
    let (stop, align) =
        own.into_iter().chain(hanging).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((regular, TabAlign::Left));
    if align == TabAlign::Left {
        return stop - pen;
    }
    let text = &paragraph.text;
    let ends_field = |cluster: &Cluster| {
        matches!(cluster.kind, ClusterKind::Tab | ClusterKind::LineBreak)
            || align == TabAlign::Decimal && &text.text[cluster.text.clone()] == "."
    };
    let field = text.clusters.iter().zip(widths).skip(index + 1).take_while(|(cluster, _)| !ends_field(cluster));
    let field: f64 = field.map(|(_, width)| width).sum();
    (stop - pen - if align == TabAlign::Center { field / 2.0 } else { field }).max(0.0)
}

fn extents(paragraph: &ShapedParagraph, range: Range<usize>, measure: &Measure) -> Extents {
    let text = &paragraph.text;
    if let Some((typeface, size)) = paragraph.after_break.as_ref().filter(|_| range.is_empty()) {
        return measure.extents(typeface, measure.size(*size));
    }
    // A line break counts only on a line that has nothing else; the line after a final one takes its size too.
    let range = match &text.clusters[range.clone()] {
        [] => range.start.saturating_sub(1)..range.end,
        [_, .., last] if last.kind == ClusterKind::LineBreak => range.start..range.end - 1,
        _ => range,
    };
    let clusters = &text.clusters[range];
    let (Some(first), Some(last)) = (clusters.first(), clusters.last()) else {
        return measure.extents(&paragraph.empty.0, measure.size(paragraph.empty.1));
    };
    let (mut most, mut tallest) = (Extents::default(), 0.0_f64);
    for span in &text.spans[first.span..=last.span] {
        let size = measure.size(span.size);
        let mut own = measure.extents(&span.asked, size);
        if measure.is_impress() {
            let baseline = span.look.baseline;
            own.ascent = own.ascent.max(own.ascent * baseline.scale + baseline.rise * size);
            own.descent = own.descent.max(own.descent * baseline.scale - baseline.rise * size);
        }
        most = most.max(own);
        tallest = tallest.max(own.height());
    }
    // In PowerPoint a second font moves the baseline, but never makes the line taller.
    let factor = if measure.is_impress() { 1.0 } else { tallest / most.height() };
    Extents { ascent: most.ascent * factor, descent: most.descent * factor }
}

/// Of the tallest equations among these clusters, if there are any.
fn equation_extents(text: &ShapedText, range: Range<usize>, measure: &Measure) -> Option<Extents> {
    let spans = text.clusters[range].iter().map(|cluster| &text.spans[cluster.span]);
    spans
        .filter_map(|span| Some(crate::math::extents(span.look.formula.as_ref()?, measure.size(span.size))))
        .reduce(Extents::max)
}
