//! Impress's own habits: how it shrinks text, where it breaks lines, and where it puts bullets and wide blocks.

use kinedeck_model::{Align, ScriptClass};

use super::lines::Slot;
use super::paragraph::ShapedParagraph;
use super::shaping::ShapedText;
use super::spacing::Measure;
use super::stack::Stack;

/// Shrinking gives up after this many tries.
const TRIES: usize = 10;
/// A path is broken at a slash only if no space comes within this many characters before it.
const LONG_PATH: usize = 66;

/// The font scale at which text is shown in a box of this `height`.
///
/// Each try scales the last by the root of how far it missed, in whole per cent, and the largest that fitted wins. So
/// the result is often a little under the largest that would fit. Empty paragraphs at the end do not count.
pub fn shrunk_scale(
    paragraphs: &[ShapedParagraph],
    height: f64,
    stack: impl Fn(&[ShapedParagraph], f64) -> Stack,
) -> f64 {
    let counted = paragraphs.iter().rposition(|paragraph| !paragraph.text.text.is_empty()).map_or(0, |last| last + 1);
    let (mut tried, mut best) = (Vec::new(), None::<f64>);
    let mut percent = 100.0;
    while tried.len() < TRIES && !tried.contains(&percent) {
        let ratio = height / stack(&paragraphs[..counted], percent / 100.0).size.height.max(f64::MIN_POSITIVE);
        if ratio >= 1.0 {
            best = Some(best.map_or(percent, |best| best.max(percent)));
        }
        tried.push(percent);
        percent = (percent * ratio.max(0.0).sqrt()).floor().clamp(1.0, 100.0);
    }
    best.unwrap_or(percent) / 100.0
}

/// Whether a line may break after the slash that ends `text`.
pub fn breaks_after_slash(text: &str) -> bool {
    !text.chars().rev().take(LONG_PATH).any(char::is_whitespace)
}

/// A link is a field: it moves to the next line whole, and is cut only if it is wider than that.
pub fn keep_links_whole(text: &mut ShapedText) {
    let link = |cluster: usize| text.spans[text.clusters[cluster].span].look.link.as_ref();
    let breaks: Vec<_> = (1..text.clusters.len())
        .map(|next| (link(next - 1), link(next)))
        .map(|(before, after)| before.or(after).map(|_| before != after))
        .collect();
    for (cluster, may_break) in text.clusters.iter_mut().zip(breaks) {
        cluster.may_break_after = may_break.unwrap_or(cluster.may_break_after);
    }
}

/// Wherever East Asian text meets other text, the first is followed by a fifth of its line height.
pub fn space_scripts(text: &mut ShapedText) {
    for next in 1..text.clusters.len() {
        let [before, after] = [next - 1, next].map(|cluster| &text.spans[text.clusters[cluster].span]);
        if (before.class == ScriptClass::EastAsian) != (after.class == ScriptClass::EastAsian) {
            text.clusters[next - 1].advance += before.asked.extents.height() / 5.0;
        }
    }
}

/// Whether the line that starts at this cluster goes on with a link that was cut. It then lies only its ascent lower.
pub fn continues_link(text: &ShapedText, first: usize) -> bool {
    let link = |cluster: usize| text.spans[text.clusters.get(cluster)?.span].look.link.as_ref();
    first > 0 && link(first).is_some() && link(first) == link(first - 1)
}

/// The baseline of a bullet that is a symbol: its font's box is centred on the line.
pub fn symbol_baseline(symbol: &ShapedText, line: &Slot, measure: &Measure) -> f64 {
    let Some(span) = symbol.spans.first() else { return line.baseline };
    let own = span.asked.extents;
    line.baseline
        + (line.extents.descent - line.extents.ascent + measure.size(span.size) * (own.ascent - own.descent)) / 2.0
}

/// The share of its excess that a block which is too wide for its shape has on the left.
pub fn overhang(paragraphs: &[ShapedParagraph]) -> f64 {
    match paragraphs.first().map(|first| first.align) {
        Some(Align::Center) => 0.5,
        Some(Align::Right | Align::End) => 1.0,
        _ => 0.0,
    }
}
