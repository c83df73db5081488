//! Bullets and indents. OpenDocument gives a paragraph its level and its bullet by the lists around it.

use std::collections::BTreeMap;

use kinedeck_model::{Bullet, Emu, Fill, Numerals, TextRules, TextSize};

use super::Writer;
use super::properties::{PARAGRAPH, Properties};
use super::scheme::Scheme;
use super::text_style::Setting;
use super::values::{centimetres, percent};
use crate::odp::text::DEEPEST_LEVEL;
use crate::write::Xml;
use crate::xml::{Element, Walk};

/// All that a paragraph's place in a list decides.
#[derive(Clone, PartialEq)]
pub struct Listing {
    level: u8,
    pub mark: Bullet,
    color: Option<String>,
    family: Option<String>,
    /// Times the size of the text.
    scale: f64,
    /// For a picture that has no size of its own.
    picture_side: Emu,
    indent: Emu,
    first_line: Emu,
}

impl Listing {
    pub fn new(level: u8, setting: &Setting, scheme: &Scheme) -> Self {
        let chain = &setting.chain;
        let mark = chain.get(|own| &own.bullet.mark).cloned().unwrap_or(Bullet::None);
        let scale = match chain.value(|own| own.bullet.size) {
            Some(TextSize::Relative(factor)) => factor,
            Some(TextSize::Points(points)) => setting.size(points) / setting.first_size(),
            None => 1.0,
        };
        let needs_side = matches!(mark, Bullet::Picture { size: None, .. });
        // In PowerPoint a bullet follows the colour that its text would have without a link.
        let linked = setting.first_run().filter(|run| run.link.is_some() && scheme.rules == TextRules::PowerPoint);
        let unlinked = linked.and_then(|run| match chain.of_run(&run.style).get(|own| &own.fill)? {
            Fill::Solid(color) => Some(color),
            _ => None,
        });
        let color = chain.get(|own| &own.bullet.color).and_then(Option::as_ref).or(unlinked);
        let font = chain.get(|own| &own.bullet.font).and_then(Option::as_ref);
        Self {
            level: level.min(DEEPEST_LEVEL),
            mark,
            color: color.map(|color| scheme.color(color).0),
            family: font.and_then(|font| scheme.family(font)),
            scale,
            picture_side: Emu::from_points(if needs_side { 0.7 * scale * setting.first_size() } else { 0.0 }),
            indent: chain.value(|own| own.indent).unwrap_or_default(),
            first_line: chain.value(|own| own.first_line_indent).unwrap_or_default(),
        }
    }

    fn has_mark(&self) -> bool {
        self.mark != Bullet::None
    }

    pub fn is_in_list(&self) -> bool {
        self.has_mark() || self.level > 0
    }

    /// The room that the list leaves for the bullet.
    fn label_width(&self) -> Emu {
        Emu(if self.has_mark() { (-self.first_line.0).max(0) } else { 0 })
    }

    /// The paragraph's own indents, which those of its list add to.
    pub fn indents(&self) -> Properties {
        let mut properties = Properties::default();
        (properties
            .add(PARAGRAPH)
            .set("fo:margin-left", centimetres(if self.is_in_list() { Emu(0) } else { self.indent })))
        .set("fo:text-indent", centimetres(Emu(self.first_line.0 + self.label_width().0)));
        properties
    }
}

/// The list that a paragraph goes in.
pub enum Place<'a> {
    Outside,
    /// The one that it was read from.
    AsRead {
        paragraph: Element<'a>,
        level: u8,
    },
    New(Listing),
}

impl<'a> Place<'a> {
    /// The name of the list style that it had.
    fn old_style(&self) -> Option<&'a str> {
        let Self::AsRead { paragraph, .. } = self else { return None };
        let mut lists = paragraph.ancestors().skip(1).take_while(|outer| outer.name().starts_with("list"));
        lists.find_map(|outer| outer.text_of("style-override").or(outer.text_of("style-name")))
    }

    fn level(&self) -> u8 {
        match self {
            Self::Outside => 0,
            Self::AsRead { level, .. } => *level,
            Self::New(listing) => listing.level,
        }
    }

    /// A header has no bullet.
    fn item(&self) -> Xml<'a> {
        let (has_mark, start) = match self {
            Self::AsRead { paragraph, .. } => {
                let item = paragraph.parent_element();
                (item.name() == "list-item" && paragraph.prev_sibling_element().is_none(), item.value("start-value"))
            }
            Self::New(Listing { mark: Bullet::Number { start, restart: true, .. }, .. }) => (true, Some(*start)),
            Self::New(_) | Self::Outside => (true, None),
        };
        if has_mark {
            Xml::new("text:list-item").with_optional("text:start-value", start)
        } else {
            Xml::new("text:list-header")
        }
    }
}

type Entry<'a> = (Place<'a>, Xml<'a>);

impl<'a> Writer<'a> {
    /// Wraps paragraphs in lists. Neighbours share one for as long as a single style can serve them.
    pub fn lists(&mut self, paragraphs: Vec<Entry<'a>>) -> Vec<Xml<'a>> {
        let mut blocks = Vec::new();
        let mut paragraphs = paragraphs.into_iter().peekable();
        while let Some((place, paragraph)) = paragraphs.next() {
            let mut levels = BTreeMap::new();
            let (is_old, old_style) = (matches!(place, Place::AsRead { .. }), place.old_style());
            let mut joins = |place: &Place| match place {
                Place::Outside => false,
                Place::AsRead { .. } => is_old && place.old_style() == old_style,
                Place::New(listing) => {
                    !is_old && levels.entry(listing.level).or_insert_with(|| listing.clone()) == listing
                }
            };
            if !joins(&place) {
                blocks.push(paragraph);
                continue;
            }
            // A header can only open a list.
            let mut members = vec![(place, paragraph)];
            members.extend(std::iter::from_fn(|| {
                paragraphs.next_if(|(place, _)| place.item().name() == "list-item" && joins(place))
            }));
            let style = if is_old {
                old_style.map(str::to_owned)
            } else {
                let style = self.list_style(levels.values());
                Some(self.automatic_style(style))
            };
            blocks.push(nest(&mut members.into_iter().peekable(), 0).with_optional("text:style-name", style));
        }
        blocks
    }

    pub fn list_style<'l>(&mut self, levels: impl Iterator<Item = &'l Listing>) -> Xml<'a> {
        Xml::new("text:list-style").with_children(levels.map(|listing| self.list_level(listing)))
    }

    fn list_level(&mut self, listing: &Listing) -> Xml<'a> {
        let label = listing.label_width();
        let mut room = Xml::new("style:list-level-properties")
            .with("text:space-before", centimetres(Emu(listing.indent.0 - label.0)))
            .with("text:min-label-width", centimetres(label));
        let level = |name| Xml::new(name).with("text:level", listing.level + 1);
        let mut look = match &listing.color {
            Some(color) => Xml::new("style:text-properties").with("fo:color", color),
            None => Xml::new("style:text-properties").with("style:use-window-font-color", true),
        };
        look.set("fo:font-size", percent(listing.scale));
        let style = match &listing.mark {
            Bullet::None => level("text:list-level-style-number").with("style:num-format", ""),
            Bullet::Text(mark) => {
                let is_symbol = |family: &&String| ["dings", "Symbol"].iter().any(|part| family.contains(part));
                look.set_optional("fo:font-family", listing.family.as_ref());
                look.set_optional("style:font-charset", listing.family.as_ref().filter(is_symbol).map(|_| "x-symbol"));
                level("text:list-level-style-bullet").with("text:bullet-char", mark.chars().next().unwrap_or('•'))
            }
            Bullet::Number { numerals, prefix, suffix, start, .. } => level("text:list-level-style-number")
                .with("style:num-format", number_format(*numerals))
                .with_optional("style:num-prefix", Some(prefix).filter(|text| !text.is_empty()))
                .with_optional("style:num-suffix", Some(suffix).filter(|text| !text.is_empty()))
                .with_optional("text:start-value", Some(start).filter(|start| **start > 1)),
            Bullet::Picture { media, size } => {
                let (width, height) = size.unwrap_or((listing.picture_side, listing.picture_side));
                room = room.with("fo:width", centimetres(width)).with("fo:height", centimetres(height));
                room = room.with("style:vertical-pos", "middle").with("style:vertical-rel", "line");
                return self.files.embed(level("text:list-level-style-image"), media).with_child(room);
            }
        };
        style.with_child(room).with_child(look)
    }
}

/// A list of the entries that follow, down to the first that is shallower than `level`.
fn nest<'a>(entries: &mut std::iter::Peekable<std::vec::IntoIter<Entry<'a>>>, level: u8) -> Xml<'a> {
    let mut list = Xml::new("text:list");
    while entries.peek().is_some_and(|(place, _)| place.level() >= level) {
        let mut item = match entries.next_if(|(place, _)| place.level() == level) {
            Some((place, paragraph)) => place.item().with_child(paragraph),
            None => Xml::new("text:list-item"),
        };
        if entries.peek().is_some_and(|(place, _)| place.level() > level) {
            item.push(nest(entries, level + 1));
        }
        list.push(item);
    }
    list
}

fn number_format(numerals: Numerals) -> &'static str {
    match numerals {
        Numerals::Arabic => "1",
        Numerals::LowerLatin => "a",
        Numerals::UpperLatin => "A",
        Numerals::LowerRoman => "i",
        Numerals::UpperRoman => "I",
        Numerals::FullWidthArabic => "１, ２, ３, ...",
        Numerals::Circled => "①, ②, ③, ...",
        Numerals::Chinese => "一, 二, 三, ...",
        Numerals::Hebrew => "א, ב, ג, ...",
        Numerals::ArabicLetters => "أ, ب, ت, ...",
    }
}
