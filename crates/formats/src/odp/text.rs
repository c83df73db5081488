//! Paragraphs, lists, spans, fields and white space.

use kinedeck_model::{Action, BaseColor, Field, Fill, Paragraph, Run, Style};

use super::list::ListPlace;
use super::page::PageReader;
use super::text_style;
use super::values::Properties;
use crate::xml::{Element, Walk};

pub const DEEPEST_LEVEL: u8 = 9;

/// The runs of one paragraph, as they are gathered.
struct Runs<'a> {
    runs: Vec<Run>,
    /// The styles of the open spans, innermost first.
    styles: Vec<Element<'a>>,
    link: Option<Action>,
    /// White space in the XML counts only after something else.
    skips_space: bool,
}

impl<'a> PageReader<'a> {
    /// The text in `container`, whose shape or cell has this style and this `lineage` of style elements.
    pub fn text(&mut self, container: Element<'a>, style: &Style, lineage: &[Element<'a>]) -> Vec<Paragraph> {
        let graphic = Properties::of(lineage, "graphic-properties");
        let list_style = graphic.child("list-style");
        let mut paragraphs = Vec::new();
        for child in container.elements() {
            match child.name() {
                "p" | "h" => paragraphs.push(self.paragraph(child)),
                "list" => {
                    self.list(child, ListPlace { style: list_style, level: 0, item: None }, style, &mut paragraphs)
                }
                _ => {}
            }
        }
        // Impress writes one empty paragraph for a shape without text.
        if matches!(&paragraphs[..], [only] if only.runs.is_empty()) {
            paragraphs.clear();
        }
        paragraphs
    }

    fn list(&mut self, list: Element<'a>, outer: ListPlace<'a>, shape: &Style, paragraphs: &mut Vec<Paragraph>) {
        let sheet = self.sheet;
        let named = |element, attribute| Some(sheet.element(sheet.referenced(element, attribute, "list-style")?));
        let style = named(list, "style-name").or(outer.style);
        for item in list.elements() {
            let style = named(item, "style-override").or(style);
            let mut place =
                ListPlace { style, level: outer.level, item: Some(item).filter(|_| item.name() == "list-item") };
            for child in item.elements() {
                match child.name() {
                    "p" | "h" => {
                        let mut paragraph = self.paragraph(child);
                        self.apply_list(&mut paragraph, place, shape);
                        paragraphs.push(paragraph);
                    }
                    "list" => {
                        self.list(
                            child,
                            ListPlace { level: (place.level + 1).min(DEEPEST_LEVEL), ..place },
                            shape,
                            paragraphs,
                        );
                    }
                    _ => continue,
                }
                place.item = None;
            }
        }
    }

    fn paragraph(&mut self, element: Element<'a>) -> Paragraph {
        let sheet = self.sheet;
        let styles = |element, family| sheet.lineage(sheet.referenced(element, "style-name", family));
        let mut runs = Runs { runs: Vec::new(), styles: Vec::new(), link: None, skips_space: true };
        self.inline(element, &mut runs);
        // An empty paragraph keeps its character formatting in an empty span.
        let empty_span = element.all("span").last().filter(|_| runs.runs.is_empty());
        Paragraph {
            origin: Some(sheet.source.origin(element)),
            style: text_style::paragraph(sheet, &styles(element, "paragraph")),
            runs: runs.runs,
            end_style: empty_span.map(|span| text_style::run(sheet, &styles(span, "text"))).unwrap_or_default(),
            ..Paragraph::default()
        }
    }

    fn inline(&mut self, parent: Element<'a>, runs: &mut Runs<'a>) {
        for node in parent.children() {
            if node.is_text() {
                let text = collapse(node.text().unwrap_or_default(), &mut runs.skips_space);
                self.push_run(node, text, None, runs);
                continue;
            }
            let saved = || node.descendants().filter(Element::is_text).filter_map(|text| text.text()).collect();
            let (text, field) = match node.name() {
                "s" => (" ".repeat(node.value("c").unwrap_or(1)), None),
                "tab" => ("\t".into(), None),
                "line-break" => ("\n".into(), None),
                "page-number" => (saved(), Some(Field::SlideNumber)),
                "page-count" => (saved(), Some(Field::SlideCount)),
                "page-name" => (saved(), Some(Field::SlideName)),
                "header" => (saved(), Some(Field::Header)),
                "footer" => (saved(), Some(Field::Footer)),
                "date-time" => (saved(), Some(Field::DateTime)),
                "date" | "time" | "author-name" | "file-name" | "measure" => (saved(), Some(Field::Saved)),
                "" | "object" | "binary-data" | "annotation" | "note" | "ruby-text" | "event-listeners" | "number" => {
                    continue;
                }
                _ => {
                    self.span(node, runs);
                    continue;
                }
            };
            runs.skips_space = false;
            self.push_run(node, text, field, runs);
        }
    }

    /// Any element that only wraps text.
    fn span(&mut self, span: Element<'a>, runs: &mut Runs<'a>) {
        let styles = self.sheet.lineage(self.sheet.referenced(span, "style-name", "text"));
        let (count, outer_link) = (styles.len(), runs.link.clone());
        runs.styles.splice(0..0, styles);
        if span.name() == "a" {
            runs.link = span.text_of("href").and_then(|href| self.link(href));
        }
        self.inline(span, runs);
        runs.styles.drain(..count);
        runs.link = outer_link;
    }

    /// Text, spaces, tabs and breaks that stand side by side in one element make one run, whose origin spans them.
    fn push_run(&self, node: Element, text: String, field: Option<Field>, runs: &mut Runs) {
        if text.is_empty() && field.is_none() {
            return;
        }
        let origin = self.sheet.source.origin(node);
        if let Some(Run { origin: Some(last), text: last_text, field: None, .. }) = runs.runs.last_mut()
            && last.end == origin.start
            && field.is_none()
        {
            last.end = origin.end;
            last_text.push_str(&text);
            return;
        }
        let mut style = text_style::run(self.sheet, &runs.styles);
        // A link has the colour of a span around it, but not that of its paragraph or its shape.
        let is_colored = matches!(&style.fill, Some(Fill::Solid(color)) if color.base != BaseColor::Automatic);
        style.link_keeps_color = (runs.link.is_some() && is_colored).then_some(true);
        runs.runs.push(Run { origin: Some(origin), text, field, style, link: runs.link.clone(), equation: None });
    }
}

/// Each stretch of white space becomes one space.
fn collapse(text: &str, skips_space: &mut bool) -> String {
    let kept = |letter: char| {
        let is_space = letter.is_ascii_whitespace();
        let skipped = std::mem::replace(skips_space, is_space) && is_space;
        (!skipped).then_some(if is_space { ' ' } else { letter })
    };
    text.chars().filter_map(kept).collect()
}
