//! The paragraphs and runs of a text body.

use std::borrow::Cow;
use std::collections::BTreeMap;

use kinedeck_model::{Field, Origin, Paragraph, ParagraphStyle, Run, RunStyle};

use super::drawing::{self, New};
use super::flatten;
use super::merge::Slots;
use super::part::PartWriter;
use crate::pptx::drawing::style::LEVELS;
use crate::pptx::escape;
use crate::write::Xml;

const LINK_COLOR_EXTENSION: &str = "{A12FA001-AC4F-418D-AE19-62706E023703}";

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Text<'t> {
    pub paragraphs: &'t [Paragraph],
    /// By level, the formatting that each paragraph has to spell out, because its holder has no place for it.
    pub levels: &'t [ParagraphStyle],
}

impl<'t> Text<'t> {
    pub fn of(paragraphs: &'t [Paragraph]) -> Self {
        Self { paragraphs, levels: &[] }
    }

    fn style(self, paragraph: &'t Paragraph) -> Cow<'t, ParagraphStyle> {
        match self.levels.get(usize::from(paragraph.level)) {
            Some(level) => Cow::Owned(flatten::paragraph(&paragraph.style, level)),
            None => Cow::Borrowed(&paragraph.style),
        }
    }
}

/// The children of an element, by where they start in its source.
struct Children<'a>(BTreeMap<usize, Xml<'a>>);

impl<'a> Children<'a> {
    fn of(parent: &mut Xml<'a>) -> Self {
        Self(parent.elements_mut().filter_map(|child| Some((child.source()?.range().start, child.clone()))).collect())
    }

    /// The child that is, or offers in several forms, what was read from `origin`.
    fn holder(&self, origin: Option<Origin>) -> Option<&Xml<'a>> {
        let start = origin?.start as usize;
        let (_, holder) = self.0.range(..=start).next_back()?;
        holder.source()?.range().contains(&start).then_some(holder)
    }

    fn find(&self, origin: Option<Origin>) -> Option<Xml<'a>> {
        self.holder(origin)?.clone().find_mut(origin?).cloned()
    }
}

impl PartWriter<'_> {
    /// Of a `p:txBody` or `a:txBody` that holds `old`. PowerPoint wants at least one paragraph.
    pub fn patch_text(&self, body: &mut Xml, old: Text, new: Text) {
        if old == new && body.child_mut("p").is_some() {
            return;
        }
        let sources = Children::of(body);
        let by_start: BTreeMap<_, _> = old.paragraphs.iter().filter_map(|was| Some((was.origin?.start, was))).collect();
        let holding = |origin: Origin| {
            let (_, was) = by_start.range(..=origin.start).next_back()?;
            was.origin.filter(|own| own.part == origin.part && origin.end <= own.end).map(|_| *was)
        };
        let write = |paragraph: &Paragraph| {
            let was = paragraph.origin.and_then(holding).filter(|was| was.origin == paragraph.origin);
            let (empty, source) = (Paragraph::default(), was.and_then(|was| sources.find(was.origin)));
            let (was, before, mut xml) = match was.zip(source) {
                Some((was, xml)) if was == paragraph && old.levels == new.levels => return xml,
                Some((was, xml)) => (was, old, xml),
                None => (&empty, Text::default(), Xml::new("a:p")),
            };
            let (mut old_style, style) = (before.style(was), new.style(paragraph));
            // An equation aligns its paragraph by itself, which text in its place does not.
            if was.runs.iter().any(|run| run.equation.is_some()) && was.runs != paragraph.runs {
                old_style.to_mut().align = None;
            }
            xml.merge_child(&self.own_properties(was, &old_style), &self.own_properties(paragraph, &style));
            // A run may have come from another paragraph, when two were joined.
            let mut homes = BTreeMap::new();
            let mut runs = Vec::new();
            for run in &paragraph.runs {
                let source = run.origin.and_then(holding).and_then(|home| {
                    let children = homes.entry(home.origin?.start).or_insert_with(|| {
                        sources.find(home.origin).map_or(Children(BTreeMap::new()), |mut xml| Children::of(&mut xml))
                    });
                    let was = home.runs.iter().find(|was| was.origin == run.origin)?;
                    Some((was, old.style(home), children.holder(run.origin)?.clone()))
                });
                let source = source.as_ref().map(|(was, style, xml)| (*was, &style.run, xml));
                self.write_run(source, run, &style.run, &mut runs);
            }
            xml.put("r", runs);
            xml.merge_child(&self.end_properties(was, &old_style.run), &self.end_properties(paragraph, &style.run));
            xml
        };
        match new.paragraphs {
            [] => body.put("p", [write(&Paragraph::default())]),
            paragraphs => body.put("p", paragraphs.iter().map(write).collect::<Vec<_>>()),
        }
    }

    /// PowerPoint ignores the defaults for runs that are written here, so each run repeats them.
    fn own_properties(&self, paragraph: &Paragraph, style: &ParagraphStyle) -> New {
        let style = ParagraphStyle { run: paragraph.style.run.clone(), ..style.clone() };
        let level = (paragraph.level > 0).then(|| usize::from(paragraph.level).min(LEVELS.len() - 1));
        self.paragraph_properties("a:pPr", &style).with_optional("lvl", level)
    }

    fn end_properties(&self, paragraph: &Paragraph, defaults: &RunStyle) -> New {
        match paragraph.runs[..] {
            [] => self.run_properties("a:endParaRPr", &flatten::run(&paragraph.end_style, defaults)),
            _ => self.run_properties("a:endParaRPr", &paragraph.end_style),
        }
    }

    fn linked_properties(&self, run: &Run, defaults: &RunStyle) -> New {
        let (style, mut link) = (flatten::run(&run.style, defaults), self.action(run.link.as_ref()));
        if let Some(link) = link.as_mut().filter(|_| style.link_keeps_color == Some(true)) {
            link.set_extension("a", LINK_COLOR_EXTENSION, Some(drawing::valued("ahyp:hlinkClr", "tx")));
        }
        self.run_properties("a:rPr", &style).with_children(link)
    }

    /// Each line break is an element of its own.
    fn write_run<'a>(
        &self,
        source: Option<(&Run, &RunStyle, &Xml<'a>)>,
        run: &Run,
        defaults: &RunStyle,
        runs: &mut Vec<Xml<'a>>,
    ) {
        let is_plain = |xml: &Xml| matches!(xml.name(), "r" | "br" | "fld");
        // What we cannot edit, such as an equation, stays for as long as its text does.
        if let Some((was, old_defaults, xml)) = source
            && was.text == run.text
            && (!is_plain(xml) || (was, old_defaults) == (run, defaults))
        {
            return runs.push(xml.clone());
        }
        let source = source.filter(|(.., xml)| is_plain(xml));
        let old = source.map_or(Xml::new("a:rPr"), |(was, defaults, _)| self.linked_properties(was, defaults));
        let new = self.linked_properties(run, defaults);
        if let Some(mathml) = &run.equation {
            let plain =
                Xml::new("a:r").with_children([new.clone(), Xml::new("a:t").with_text(&escape::encode(&run.text))]);
            if let Some(equation) = super::equation::alternatives(mathml, &new, plain) {
                return runs.push(equation);
            }
        }
        let field = run.field.and_then(field_type);
        let is_same_field = source.is_some_and(|(was, ..)| was.field == run.field);
        let mut push = |name: &str, text: Option<&str>| {
            let mut xml = match source {
                Some((.., xml)) if is_same_field && name.strip_prefix("a:") == Some(xml.name()) => xml.clone(),
                _ => {
                    let id = (name == "a:fld").then(|| drawing::guid(field));
                    let xml = Xml::new(name).with_optional("type", id.as_ref().and(field)).with_optional("id", id);
                    xml.with_children(source.and_then(|(.., xml)| xml.child("rPr")))
                }
            };
            xml.merge_child(&old, &new);
            if let Some(text) =
                text.filter(|text| xml.source().is_none() || source.is_none_or(|(was, ..)| was.text != *text))
            {
                xml.entry("a:t").set_text(&escape::encode(text));
            }
            runs.push(xml);
        };
        if field.is_some() || (run.field.is_some() && is_same_field) {
            return push("a:fld", Some(&run.text));
        }
        for (index, line) in run.text.split('\n').enumerate() {
            if index > 0 {
                push("a:br", None);
            }
            if !line.is_empty() || run.text.is_empty() {
                push("a:r", Some(line));
            }
        }
    }
}

/// The others are written as the text that they show. Only Impress knows the last two of these.
fn field_type(field: Field) -> Option<&'static str> {
    match field {
        Field::SlideNumber => Some("slidenum"),
        Field::SlideCount => Some("slidecount"),
        Field::SlideName => Some("slidename"),
        Field::Header | Field::Footer | Field::DateTime | Field::Saved => None,
    }
}
