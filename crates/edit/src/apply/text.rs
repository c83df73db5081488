//! Changing the characters of text. Formatting and effects stay with their paragraphs.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use kinedeck_model::timing::{NodeKind, Part};
use kinedeck_model::{Content, Deck, Paragraph, Run, ShapeId, Slide, Style, all_shapes};
use similar::{Algorithm, DiffOp};

use super::{format, shape, table};
use crate::refusal::{below, require};
use crate::sequence::{self, Sequences};
use crate::tree::Path;
use crate::{Refusal, TextCommand, TextPlace};

/// How plain text spells a line break within a paragraph.
const LINE_BREAK: &str = "\u{b}";

pub fn apply(deck: &Deck, slide: &mut Slide, place: TextPlace, command: &TextCommand) -> Result<(), Refusal> {
    let changes_look = match command {
        TextCommand::Set(_) | TextCommand::Splice { .. } => false,
        TextCommand::Format { format, .. } => format.color.is_some() || format.link.is_some(),
        TextCommand::FormatParagraphs { .. } | TextCommand::FormatBox(_) => true,
    };
    if let (TextPlace::Shape(id), true) = (place, changes_look) {
        let is_fontwork = shape::is_fontwork(deck, Path::to(slide, id)?.shape(slide));
        require(!is_fontwork, "format", "of Fontwork, only the text and its font can be changed")?;
    }
    match command {
        TextCommand::Set(text) => rewrite(slide, place, |old| Ok(set(old, text))),
        TextCommand::Splice { range, text } => rewrite(slide, place, |old| splice(old, range.clone(), text)),
        TextCommand::Format { range, format } => format::runs(deck, text_mut(slide, place)?.0, range.clone(), format),
        TextCommand::FormatParagraphs { range, format } => {
            let (paragraphs, style) = text_mut(slide, place)?;
            format::paragraphs(paragraphs, style.as_deref(), range.clone(), format)
        }
        TextCommand::FormatBox(format) => {
            let is_shape = matches!(place, TextPlace::Shape(_));
            require(
                is_shape || (format.fit.is_none() && format.wrap.is_none()),
                "fit",
                "only a shape fits or wraps its text",
            )?;
            let style = text_mut(slide, place)?.1.ok_or_else(|| Refusal::impossible("text", "notes have no box"))?;
            format::text_box(deck, &mut style.text_box, format)
        }
    }
}

/// The paragraphs at a place, and the style that they inherit from.
pub fn paragraphs_at(slide: &Slide, place: TextPlace) -> Result<(&[Paragraph], Option<&Style>), Refusal> {
    let (TextPlace::Shape(id) | TextPlace::Cell(id, ..)) = place else { return Ok((&slide.notes, None)) };
    let shape = Path::to(slide, id)?.shape(slide);
    match (place, &shape.content) {
        (TextPlace::Cell(_, row, column), Content::Table(table)) => {
            let cells = &table.rows[below("row", row, table.rows.len())?].cells;
            let cell = &cells[below("column", column, cells.len())?];
            Ok((&cell.text, Some(&cell.style)))
        }
        (TextPlace::Cell(..), _) => Err(Refusal::impossible("shape", "it is not a table")),
        _ => Ok((&shape.text, Some(&shape.style))),
    }
}

fn text_mut(slide: &mut Slide, place: TextPlace) -> Result<(&mut Vec<Paragraph>, Option<&mut Style>), Refusal> {
    let (TextPlace::Shape(id) | TextPlace::Cell(id, ..)) = place else { return Ok((&mut slide.notes, None)) };
    let shape = Path::to(slide, id)?.shape_mut(slide);
    match (place, &mut shape.content) {
        (TextPlace::Cell(_, row, column), Content::Table(table)) => {
            let cell = table::cell_mut(Arc::make_mut(table), row, column)?;
            Ok((&mut cell.text, Some(&mut cell.style)))
        }
        (TextPlace::Cell(..), _) => Err(Refusal::impossible("shape", "it is not a table")),
        (_, content) => {
            let holds_text = *content == Content::Plain || !shape.text.is_empty();
            require(holds_text, "shape", "this kind of shape holds no text")?;
            Ok((&mut shape.text, Some(&mut shape.style)))
        }
    }
}

pub fn is_blank(paragraphs: &[Paragraph]) -> bool {
    paragraphs.len() <= 1 && paragraphs.iter().all(|paragraph| paragraph.runs.is_empty())
}

pub fn plain_text(paragraphs: &[Paragraph]) -> String {
    paragraphs.iter().map(line_of).collect::<Vec<_>>().join("\n")
}

fn line_of(paragraph: &Paragraph) -> String {
    paragraph.plain_text().replace('\n', LINE_BREAK)
}

/// The text of each paragraph, as runs hold it.
fn lines(text: &str) -> Vec<String> {
    text.replace("\r\n", "\n").split(['\n', '\r']).map(|line| line.replace(LINE_BREAK, "\n")).collect()
}

/// Each new paragraph, with the index of the old one that it goes on being.
type Rewritten = Vec<(Paragraph, Option<usize>)>;

fn rewrite(
    slide: &mut Slide,
    place: TextPlace,
    change: impl FnOnce(&[Paragraph]) -> Result<Rewritten, Refusal>,
) -> Result<(), Refusal> {
    let text = text_mut(slide, place)?.0;
    let blank = [Paragraph::default()];
    let old = if text.is_empty() { &blank } else { &text[..] };
    let (new, mut sources): (Vec<_>, Vec<_>) = change(old)?.into_iter().unzip();
    if new == old {
        return Ok(());
    }
    // A shape without text has no paragraph to animate.
    if is_blank(&new) {
        sources.fill(None);
    }
    let (old_lengths, new_lengths) = (lengths(old), lengths(&new));
    *text = new;
    if let TextPlace::Shape(id) = place {
        retarget(slide, id, &sources, &old_lengths, &new_lengths);
    }
    Ok(())
}

fn set(old: &[Paragraph], text: &str) -> Rewritten {
    let (before, after) = (old.iter().map(Paragraph::plain_text).collect::<Vec<_>>(), lines(text));
    let mut new = Rewritten::new();
    for step in similar::capture_diff_slices(Algorithm::Myers, &before, &after) {
        let mut olds = step.old_range();
        for index in step.new_range() {
            let line = &after[index];
            new.push(match (olds.next(), &step) {
                (Some(source), DiffOp::Equal { .. }) => (old[source].clone(), Some(source)),
                (Some(source), _) => (retyped(&old[source], &before[source], line), Some(source)),
                (None, _) => (fresh(&old[step.old_range().end.saturating_sub(1)], line), None),
            });
        }
    }
    // A paragraph that only moved is still the same one.
    let kept: BTreeSet<usize> = new.iter().filter_map(|(_, source)| *source).collect();
    let mut free: BTreeMap<&String, Vec<usize>> = BTreeMap::new();
    for source in (0..old.len()).rev().filter(|source| !kept.contains(source)) {
        free.entry(&before[source]).or_default().push(source);
    }
    for (own, line) in new.iter_mut().zip(&after).filter(|((_, source), _)| source.is_none()) {
        if let Some(source) = free.get_mut(line).and_then(Vec::pop) {
            *own = (old[source].clone(), Some(source));
        }
    }
    new
}

/// Retypes the words that differ, so that those around them keep their formatting.
fn retyped(paragraph: &Paragraph, old: &str, new: &str) -> Paragraph {
    fn words(text: &str) -> Vec<&str> {
        text.split_inclusive(char::is_whitespace).collect()
    }
    let (old, new) = (words(old), words(new));
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let count = |words: &[&str]| words.iter().map(|word| word.chars().count()).sum::<usize>();
    let range = count(&old[..head])..count(&old[..old.len() - tail]);
    let typed = typed_at(paragraph, range.start, !range.is_empty(), &new[head..new.len() - tail].concat());
    assemble(paragraph, cut(paragraph, 0..range.start), typed, cut(paragraph, range.end..usize::MAX))
}

/// A new paragraph that looks like the start of `like`.
fn fresh(like: &Paragraph, line: &str) -> Paragraph {
    assemble(like, Vec::new(), Run { link: None, ..typed_at(like, 0, true, line) }, Vec::new())
}

fn splice(old: &[Paragraph], range: Range<usize>, text: &str) -> Result<Rewritten, Refusal> {
    let ((first, start), (last, end)) = locate_range(old, &range)?;
    let mut lines = lines(text);
    // Typing over whole paragraphs, with their ends, leaves the next one untouched.
    let spares_last = start == 0 && end == 0 && lines.last().is_some_and(String::is_empty);
    let replaced = first..last + usize::from(!spares_last);
    lines.truncate(lines.len() - usize::from(spares_last));
    let kept = |range: Range<usize>| range.map(|index| (old[index].clone(), Some(index)));
    let typed = lines.iter().enumerate().map(|(index, line)| {
        let source = Some(first + index).filter(|source| replaced.contains(source));
        let like = &old[source.unwrap_or(replaced.end.saturating_sub(1).max(first))];
        let head = if index == 0 { cut(&old[first], 0..start) } else { Vec::new() };
        let is_last = index + 1 == lines.len() && !spares_last;
        let tail = if is_last { cut(&old[last], end..usize::MAX) } else { Vec::new() };
        (assemble(like, head, typed_at(&old[first], start, !range.is_empty(), line), tail), source)
    });
    Ok(kept(0..first).chain(typed).chain(kept(replaced.end..old.len())).collect())
}

/// A paragraph's index, and a count of characters into it.
pub type Spot = (usize, usize);

pub fn locate_range(paragraphs: &[Paragraph], range: &Range<usize>) -> Result<(Spot, Spot), Refusal> {
    let lengths = lengths(paragraphs);
    let spots = locate(&lengths, range.start).zip(locate(&lengths, range.end)).filter(|_| range.start <= range.end);
    let count = (lengths.iter().sum::<usize>() + lengths.len()).saturating_sub(1);
    spots.ok_or_else(|| Refusal::impossible("range", format!("{range:?} is not within the {count} characters")))
}

fn locate(lengths: &[usize], mut offset: usize) -> Option<Spot> {
    for (index, length) in lengths.iter().enumerate() {
        match offset.checked_sub(length + 1) {
            Some(rest) => offset = rest,
            None => return Some((index, offset)),
        }
    }
    None
}

fn lengths(paragraphs: &[Paragraph]) -> Vec<usize> {
    paragraphs.iter().map(|paragraph| paragraph.runs.iter().map(|run| run.text.chars().count()).sum()).collect()
}

/// The runs within a range of characters. Part of a field or an equation is plain text.
pub fn cut(paragraph: &Paragraph, range: Range<usize>) -> Vec<Run> {
    let mut end = 0;
    let part = |run: &Run| {
        let start = std::mem::replace(&mut end, 0);
        end = start + run.text.chars().count();
        if range.start <= start && end <= range.end && start < range.end {
            return Some(run.clone());
        }
        let (skipped, taken) = (range.start.saturating_sub(start), range.end.saturating_sub(start.max(range.start)));
        let text: String = run.text.chars().skip(skipped).take(taken).collect();
        (!text.is_empty()).then(|| plain(run.clone(), text))
    };
    paragraph.runs.iter().filter_map(part).collect()
}

/// `text` formatted like the character that it replaces, or else like the one before it.
fn typed_at(paragraph: &Paragraph, offset: usize, replaces: bool, text: &str) -> Run {
    let offset = if replaces { offset } else { offset.saturating_sub(1) };
    let like = cut(paragraph, offset..offset + 1).pop().or_else(|| paragraph.runs.last().cloned());
    let like = like.unwrap_or_else(|| Run { style: paragraph.end_style.clone(), ..Run::default() });
    plain(like, text.into())
}

fn is_plain(run: &Run) -> bool {
    run.field.is_none() && run.equation.is_none()
}

/// Ordinary text that is formatted as `like` is.
fn plain(like: Run, text: String) -> Run {
    Run { text, field: None, equation: None, origin: like.origin.filter(|_| is_plain(&like)), ..like }
}

fn assemble(like: &Paragraph, head: Vec<Run>, typed: Run, tail: Vec<Run>) -> Paragraph {
    let style = typed.style.clone();
    let runs = joined(head.into_iter().chain([typed]).chain(tail));
    let end_style = if runs.is_empty() { style } else { like.end_style.clone() };
    Paragraph { runs, end_style, style: like.style.clone(), ..*like }
}

/// Without empty runs, and with the parts of a run that was cut put together again.
pub fn joined(runs: impl IntoIterator<Item = Run>) -> Vec<Run> {
    let mut runs: Vec<_> = runs.into_iter().filter(|run| !run.text.is_empty() || !is_plain(run)).collect();
    runs.dedup_by(|next, run| {
        let same = is_plain(run)
            && is_plain(next)
            && (run.origin, &run.style, &run.link) == (next.origin, &next.style, &next.link);
        if same {
            run.text.push_str(&next.text);
        }
        same
    });
    runs
}

/// Aims effects at where their paragraphs are now, and drops those whose paragraphs are gone.
fn retarget(
    slide: &mut Slide,
    shape: ShapeId,
    sources: &[Option<usize>],
    old_lengths: &[usize],
    new_lengths: &[usize],
) {
    let survivors = |first: usize, last: usize| {
        let is_survivor = |source: &Option<usize>| source.is_some_and(|source| (first..=last).contains(&source));
        sources.iter().position(is_survivor).zip(sources.iter().rposition(is_survivor))
    };
    let start_of = |index: usize| new_lengths[..index].iter().sum::<usize>() + index;
    let moved = |part: Part| match part {
        Part::Paragraphs { first, last } => survivors(first as usize, last as usize)
            .map(|(first, last)| Part::Paragraphs { first: first as u32, last: last as u32 }),
        Part::Characters { start, end } => {
            let (first, from) = locate(old_lengths, start as usize)?;
            let (last, to) =
                locate(old_lengths, end.saturating_sub(1) as usize).unwrap_or((old_lengths.len() - 1, usize::MAX));
            let (new_first, new_last) = survivors(first, last)?;
            let reaches_end = to.saturating_add(1) >= old_lengths[last];
            let to = if reaches_end { new_lengths[new_last] } else { to.min(new_lengths[new_last]) };
            let start = start_of(new_first) + from.min(new_lengths[new_first]);
            Some(Part::Characters { start: start as u32, end: (start_of(new_last) + to + 1) as u32 })
        }
        other => Some(other),
    };
    let Some(root) = &mut slide.timing else { return };
    let parts = root.leaves().filter_map(|leaf| leaf.target).filter(|target| target.shape == shape);
    let changes: Vec<_> =
        parts.map(|target| (target.part, moved(target.part))).filter(|(old, new)| Some(*old) != *new).collect();
    if changes.iter().any(|(_, new)| new.is_none()) {
        let mut sequences = Sequences::of(slide);
        sequences.retain_leaves(&mut |leaf| {
            leaf.target.is_none_or(|target| target.shape != shape || moved(target.part).is_some())
        });
        sequences.store(slide);
    }
    if let Some(root) = slide.timing.as_mut().filter(|_| !changes.is_empty()) {
        sequence::each_node_mut(Arc::make_mut(root), &mut |node| {
            if let NodeKind::Leaf(leaf) = &mut node.kind
                && let Some(target) = leaf.target.as_mut().filter(|target| target.shape == shape)
            {
                target.part = moved(target.part).unwrap_or(target.part);
            }
        });
    }
}

/// Every match on a slide, in the order of its text: where it is, and the index of what it matched.
///
/// Of two that start together, the longer wins.
pub fn matches(slide: &Slide, sought: &[&str]) -> Vec<(TextPlace, Range<usize>, usize)> {
    let mut texts = vec![(TextPlace::Notes, &slide.notes)];
    for shape in all_shapes(&slide.page.shapes) {
        texts.push((TextPlace::Shape(shape.id), &shape.text));
        let Content::Table(table) = &shape.content else { continue };
        for (row, line) in table.rows.iter().enumerate() {
            let shown = line.cells.iter().enumerate().filter(|(_, cell)| !cell.covered);
            texts.extend(shown.map(|(column, cell)| (TextPlace::Cell(shape.id, row, column), &cell.text)));
        }
    }
    let mut found = Vec::new();
    for (place, paragraphs) in texts {
        let (text, mut end) = (plain_text(paragraphs), 0);
        for (start, (byte, _)) in text.char_indices().enumerate() {
            let here = (0..sought.len()).filter(|index| start >= end && text[byte..].starts_with(sought[*index]));
            if let Some(index) = here.max_by_key(|index| sought[*index].len()) {
                end = start + sought[index].chars().count();
                found.push((place, start..end, index));
            }
        }
    }
    found
}

/// `None` if the slide has no match.
pub fn replace_all(slide: &Slide, pairs: &[(String, String)]) -> Option<Slide> {
    let found = matches(slide, &pairs.iter().map(|(old, _)| old.as_str()).collect::<Vec<_>>());
    let mut slide = (!found.is_empty()).then(|| slide.clone())?;
    for (place, range, index) in found.into_iter().rev() {
        rewrite(&mut slide, place, |old| splice(old, range, &pairs[index].1)).ok()?;
    }
    Some(slide)
}
