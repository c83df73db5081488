//! Paragraphs, spans, fields and white space.

use std::collections::HashSet;

use kinedeck_model::{Bullet, Field, Origin, Paragraph, Run, RunStyle, ShapeId, Style, TextRules};

use super::Writer;
use super::list::{Listing, Place};
use super::text_style::Setting;
use crate::write::Xml;
use crate::xml::{Element, Walk};

/// The text of a shape, a cell or a slide's notes.
#[derive(Clone, Copy)]
pub struct Body<'s> {
    pub paragraphs: &'s [Paragraph],
    pub style: &'s Style,
}

#[derive(Clone, Copy)]
pub struct TextJob<'s> {
    /// What the element holds and what its style gives, where that is known. All else is written out.
    pub old: Option<Body<'s>>,
    pub new: Body<'s>,
    /// The shape, for effects that name its paragraphs.
    pub shape: Option<ShapeId>,
    /// The element is a second copy of its source, so it may not repeat the source's ids.
    pub is_copy: bool,
}

/// A paragraph as it is to be, and as the file would show it if nothing were written.
struct Pair<'s> {
    new: &'s Paragraph,
    old: Option<&'s Paragraph>,
    setting: Setting<'s>,
    inherited: Option<Setting<'s>>,
}

impl<'a> Writer<'a> {
    /// `order` is that of the container's children.
    pub fn text(&mut self, container: &mut Xml<'a>, job: TextJob, order: &[&str]) {
        let rules = self.scheme.rules;
        let old_paragraphs = job.old.map_or(&[][..], |old| old.paragraphs);
        let mut is_in_place = old_paragraphs.len() == job.new.paragraphs.len();
        let mut seen = HashSet::new();
        let (mut entries, mut space_after) = (Vec::new(), 0.0);
        for (index, new) in job.new.paragraphs.iter().enumerate() {
            let old = old_paragraphs.iter().find(|old| old.origin.is_some() && old.origin == new.origin);
            let source = old.and_then(|old| self.element(old.origin?));
            // What a paragraph inherits follows its level.
            let unwritten = Paragraph { level: new.level, ..old.cloned().unwrap_or_default() };
            let inherited = job.old.map(|body| Setting::new(&unwritten, body.style, rules));
            let mut pair = Pair { new, old, setting: Setting::new(new, job.new.style, rules), inherited };
            // PowerPoint adds the spaces between two paragraphs, and Impress takes the larger.
            if rules == TextRules::PowerPoint {
                let after = pair.setting.gap(pair.setting.chain.value(|own| own.space_after));
                let has_space = pair.setting.gap(pair.setting.chain.value(|own| own.space_before)) > 0.0;
                pair.setting.owed = std::mem::replace(&mut space_after, after) * f64::from(has_space);
            }

            let mut listing = Listing::new(new.level, &pair.setting, &self.scheme);
            // Impress shows the bullet of an empty paragraph, and PowerPoint does not.
            if rules == TextRules::PowerPoint && !new.runs.iter().any(is_shown) {
                listing.mark = Bullet::None;
            }
            let old_listing = old
                .zip(job.old)
                .map(|(old, body)| Listing::new(old.level, &Setting::new(old, body.style, rules), &self.scheme));
            let keeps_list = old_listing.as_ref() == Some(&listing);
            is_in_place &= keeps_list && old_paragraphs.get(index).is_some_and(|old| old.origin == new.origin);

            let mut xml = source.map_or_else(|| Xml::new("text:p"), Xml::of);
            let mut changes = pair.setting.paragraph().since(pair.inherited.as_ref().map(Setting::paragraph));
            if !keeps_list {
                changes = changes.and(listing.indents());
            }
            self.restyle(&mut xml, "text:style-name", "paragraph", changes);
            self.runs(&mut xml, &pair);
            if job.is_copy || !seen.insert(new.origin) {
                super::names::forget(&mut xml);
            }
            if let Some(shape) = job.shape {
                self.names.name_paragraph(shape, index as u32, &mut xml);
            }
            let place = match source.filter(|_| keeps_list) {
                Some(paragraph) if paragraph.parent_element().name().starts_with("list") => {
                    Place::AsRead { paragraph, level: new.level }
                }
                None if listing.is_in_list() => Place::New(listing),
                _ => Place::Outside,
            };
            entries.push((place, xml));
        }
        let origins: Vec<Origin> = old_paragraphs.iter().filter_map(|old| old.origin).collect();
        if is_in_place && origins.iter().all(|origin| container.find_mut(*origin).is_some()) {
            for (origin, (_, xml)) in origins.into_iter().zip(entries) {
                container.find_mut(origin).into_iter().for_each(|old| *old = xml.clone());
            }
        } else {
            container.replace_elements(|child| matches!(child.name(), "p" | "h" | "list"), self.lists(entries), order);
        }
    }

    fn runs(&mut self, paragraph: &mut Xml<'a>, pair: &Pair) {
        let changes = |writer: &Self, new: &RunStyle, is_link, old: &RunStyle| {
            let scheme = &writer.scheme;
            let before = pair.inherited.as_ref().map(|setting| scheme.quietly(|| scheme.run(setting, old, false)));
            scheme.run(&pair.setting, new, is_link).since(before)
        };
        let old_runs = pair.old.map_or(&[][..], |old| &old.runs);
        let mut is_same = pair.old.is_some() && old_runs.len() == pair.new.runs.len();
        let mut spans = Vec::new();
        let shown = pair.new.runs.iter().filter(|run| is_shown(run));
        let runs: Vec<_> = shown.flat_map(|run| with_symbols_apart(run, &pair.setting)).collect();
        for (index, run) in runs.iter().enumerate() {
            let old = old_runs.iter().find(|old| old.origin.is_some() && old.origin == run.origin);
            if run.equation.is_some() {
                self.scheme.approximate("equation", "an equation within text is written on one line, as plain text");
            }
            let changes =
                changes(self, &run.style, run.link.is_some(), &old.map(|old| old.style.clone()).unwrap_or_default());
            let content = |run: &Run| (run.origin, run.text.clone(), run.field, run.link.clone());
            is_same &= changes.is_empty() && old_runs.get(index).map(content) == Some(content(run));
            spans.push((run, old, changes));
        }
        let end = runs.is_empty().then(|| changes(self, &pair.new.end_style, false, &RunStyle::default()));
        let old_end = pair.old.map(|old| changes(self, &old.end_style, false, &RunStyle::default()));
        if is_same && (end.is_none() || end == old_end && pair.old.is_some_and(|old| old.style == pair.new.style)) {
            return;
        }
        paragraph.set_text("");
        let mut follows_text = false;
        for (run, old, changes) in spans {
            let source = old.and_then(|old| self.element(old.origin?));
            let ancestors = source.into_iter().flat_map(|source| source.ancestors());
            let outer = ancestors.take_while(|outer| !matches!(outer.name(), "p" | "h"));
            let mut outer = outer.filter(|outer| outer.name() == "span").map(emptied);
            let mut span = outer.next().unwrap_or_else(|| Xml::new("text:span"));
            self.restyle(&mut span, "text:style-name", "text", changes);
            match run.link.as_ref().and_then(|link| self.href(link)) {
                Some(href) => {
                    let mut link = Xml::new("text:a").with("xlink:href", href).with("xlink:type", "simple");
                    content(&mut link, run, source, &mut follows_text);
                    span.push(link);
                }
                None => content(&mut span, run, source, &mut follows_text),
            }
            paragraph.push(outer.fold(span, |inner, outer| outer.with_child(inner)));
        }
        // An empty paragraph keeps its character formatting in an empty span.
        if let Some(changes) = end.filter(|changes| !changes.is_empty()) {
            let mut span = Xml::new("text:span");
            self.restyle(&mut span, "text:style-name", "text", changes);
            paragraph.push(span);
        }
    }
}

pub fn is_shown(run: &Run) -> bool {
    !run.text.is_empty() || run.field.is_some()
}

/// OpenDocument has no font for symbols beside the text's own, so they become runs of their own.
fn with_symbols_apart(run: &Run, setting: &Setting) -> Vec<Run> {
    let is_symbol = |letter: &char| ('\u{f020}'..='\u{f0ff}').contains(letter);
    let letters: Vec<char> = run.text.chars().collect();
    let font = setting.chain.of_run(&run.style).get(|own| &own.symbol_font);
    if font.is_none() || run.field.is_some() || !letters.iter().any(is_symbol) {
        return vec![run.clone()];
    }
    let piece = |letters: &[char]| {
        let mut piece = Run { text: letters.iter().collect(), ..run.clone() };
        if letters.iter().any(is_symbol) {
            piece.style.latin.font = font.cloned();
            (piece.style.east_asian.font, piece.style.complex.font) = (font.cloned(), font.cloned());
        }
        piece
    };
    letters.chunk_by(|a, b| is_symbol(a) == is_symbol(b)).map(piece).collect()
}

fn emptied(element: Element) -> Xml {
    let mut xml = Xml::of(element);
    xml.set_text("");
    xml
}

/// `source` is the element of the field that it was, if it was one.
fn content<'a>(parent: &mut Xml<'a>, run: &Run, source: Option<Element<'a>>, follows_text: &mut bool) {
    let field = match run.field {
        Some(Field::SlideNumber) => Xml::new("text:page-number").with_text(&run.text),
        Some(Field::SlideCount) => Xml::new("text:page-count").with_text(&run.text),
        Some(Field::SlideName) => Xml::new("loext:page-name").with_text(&run.text),
        Some(Field::Header) => Xml::new("presentation:header"),
        Some(Field::Footer) => Xml::new("presentation:footer"),
        Some(Field::DateTime) => Xml::new("presentation:date-time"),
        Some(Field::Saved) if let Some(source) = source => emptied(source).with_text(&run.text),
        Some(Field::Saved) | None => return spell(parent, &run.text, follows_text),
    };
    parent.push(field);
    *follows_text = true;
}

/// A space counts only after something else, and other white space never does, so the rest become elements.
fn spell(parent: &mut Xml, text: &str, follows_text: &mut bool) {
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let is_plain = |letter: char| !matches!(letter, ' ' | '\t' | '\n' | '\r' | '\u{b}');
        let length = match first {
            ' ' => rest.find(|letter| letter != ' '),
            _ if is_plain(first) => rest.find(|letter| !is_plain(letter)),
            _ => Some(1),
        };
        let piece;
        (piece, rest) = rest.split_at(length.unwrap_or(rest.len()));
        match first {
            ' ' => {
                parent.push_text(&piece[..usize::from(*follows_text)]);
                let count = piece.len() - usize::from(*follows_text);
                if count > 0 {
                    parent.push(Xml::new("text:s").with_optional("text:c", (count > 1).then_some(count)));
                }
            }
            '\t' => parent.push(Xml::new("text:tab")),
            '\n' | '\r' | '\u{b}' => parent.push(Xml::new("text:line-break")),
            _ => parent.push_text(piece),
        }
        *follows_text = is_plain(first);
    }
}
