//! Changes a deck's XML, and leaves it well formed.

use std::ops::Range;

use fastrand::Rng;
use roxmltree::{Attribute, Document, Node};

use crate::package::{Parts, packed, unpacked};
use crate::{Target, Vocabulary};

const EXTREMES: [&str; 20] = [
    "",
    "0",
    "-1",
    "1",
    "2",
    "0.0000001",
    "255",
    "5000",
    "65536",
    "21600000",
    "2147483647",
    "-2147483648",
    "4294967295",
    "9223372036854775807",
    "-9223372036854775808",
    "1e308",
    "1e-308",
    "NaN",
    "indefinite",
    "é",
];
/// Of formulas, paths, lists and units.
const SIGNS: &str = "+-*/%^(),;$?#. MLCQZNFSATUBWVXYGEHmlcqzsathv";

type Edit = (Range<usize>, String);

pub struct Mutator {
    pub target: Target,
    pub vocabulary: Vocabulary,
    /// For single values, and for parts that are not XML.
    pub change_bytes: fn(&mut Rng, &mut Vec<u8>),
}

impl Mutator {
    /// Up to `most_edits` in one part of `deck`. Elements and values may be taken from `donor`.
    pub fn mutated(&self, rng: &mut Rng, deck: &[u8], donor: &[u8], most_edits: usize) -> Option<Vec<u8>> {
        let (mut parts, donor) = (unpacked(deck), unpacked(donor));
        let (own, other) = (self.part(rng, &parts)?, self.part(rng, &donor)?);
        let text = |bytes| std::str::from_utf8(bytes).ok().and_then(|text| Document::parse(text).ok());
        let Some(document) = text(&parts[own].1) else {
            (self.change_bytes)(rng, &mut parts[own].1);
            return packed(&parts);
        };
        let donor = text(&donor[other].1);
        let (elements, spare) =
            (self.elements(rng, &document), self.elements(rng, donor.as_ref().unwrap_or(&document)));
        let count = rng.usize(1..=most_edits);
        let mut edits: Vec<_> = (0..count * 4).filter_map(|_| self.edit(rng, &elements, &spare)).take(count).collect();
        edits.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
        let (mut result, mut free_before) = (document.input_text().to_owned(), usize::MAX);
        for (range, new) in edits {
            if range.end <= free_before {
                free_before = range.start;
                result.replace_range(range, &new);
            }
        }
        // A donor's element may use a prefix that this part lacks.
        Document::parse(&result).ok()?;
        parts[own].1 = result.into_bytes();
        packed(&parts)
    }

    /// Mostly one that says what is on a slide.
    fn part(&self, rng: &mut Rng, parts: &Parts) -> Option<usize> {
        let is_free = self.target.is_whole_format() && rng.u8(..4) == 0;
        let kinds = ["content.xml", "/slides/s", "/charts/c", "/diagrams/", "/ink/"];
        let is_wanted = |name: &str| is_free || name.is_empty() || kinds.iter().any(|kind| name.contains(kind));
        let wanted: Vec<_> = (0..parts.len()).filter(|index| is_wanted(&parts[*index].0)).collect();
        rng.choice(wanted)
    }

    fn elements<'a>(&self, rng: &mut Rng, document: &'a Document) -> Vec<Node<'a, 'a>> {
        let mut elements: Vec<_> = document.descendants().filter(Node::is_element).skip(1).collect();
        if rng.u8(..8) > 0 && !self.target.is_whole_format() {
            let subjects = self.target.subjects();
            elements.retain(|element| element.ancestors().any(|own| subjects.contains(&own.tag_name().name())));
        }
        elements
    }

    fn edit(&self, rng: &mut Rng, elements: &[Node], spare: &[Node]) -> Option<Edit> {
        let element = *rng.choice(elements)?;
        let (range, name) = (element.range(), element.tag_name().name());
        let after_name = range.start + markup(element).find([' ', '\n', '\r', '\t', '/', '>'])?;
        let known = rng.choice(element.attributes().collect::<Vec<_>>()).filter(|_| rng.bool());
        let known = known.map_or(name, |attribute| attribute.name());
        let first_child = element.first_child().map(|child| child.range().start);
        let insert = |new: String| match first_child {
            Some(at) => Some((at..at, new)),
            None => {
                let tag = markup(element).strip_suffix("/>")?;
                Some((element.range(), format!("{tag}>{new}</{}>", &tag[1..after_name - range.start])))
            }
        };
        match rng.u8(..if self.target.is_whole_format() { 18 } else { 32 }) {
            0 => Some((range, String::new())),
            1 => Some((range, markup(element).repeat([2, 2, 3, 20][rng.usize(..4)]))),
            2 => Some((range, markup(*rng.choice(spare)?).into())),
            3 | 4 => {
                let likes: Vec<_> =
                    spare.iter().filter(|other| other.parent().is_some_and(|own| own.has_tag_name(name))).collect();
                insert(markup(*rng.choice(likes)?).into())
            }
            5 | 6 => {
                let new = self.vocabulary.near(rng, name)?;
                let attributes = [self.attribute(rng, new)?, format!(r#" val="{}""#, self.word(rng, new)?)];
                insert(format!("<{new}{}/>", attributes[rng.usize(..2)]))
            }
            7 => {
                let (new, old) = (self.vocabulary.near(rng, name)?, markup(element));
                let rest = &old[after_name - range.start..];
                let rest =
                    if rest.ends_with("/>") { rest.into() } else { format!("{}</{new}>", rest.rsplit_once("</")?.0) };
                Some((range, format!("<{new}{rest}")))
            }
            8 | 9 => Some((after_name..after_name, self.attribute(rng, known)?)),
            10 => Some((rng.choice(element.attributes().collect::<Vec<_>>())?.range(), String::new())),
            11 => {
                let text = element.first_child().filter(Node::is_text)?;
                Some((text.range(), self.value(rng, name, text.text()?, spare)?))
            }
            _ => {
                // The longer of two, since long values hold what has a grammar.
                let attributes: Vec<Attribute> = element.attributes().collect();
                let pair = [rng.choice(&attributes)?, rng.choice(&attributes)?];
                let attribute = pair.into_iter().max_by_key(|own| own.value().len())?;
                Some((attribute.range_value(), self.value(rng, attribute.name(), attribute.value(), spare)?))
            }
        }
    }

    /// A new attribute. The readers go by local names, so it needs no prefix.
    fn attribute(&self, rng: &mut Rng, known: &str) -> Option<String> {
        let name = self.vocabulary.near(rng, known)?;
        Some(format!(r#" {name}="{}""#, self.word(rng, name)?))
    }

    fn word(&self, rng: &mut Rng, known: &str) -> Option<String> {
        let unit = ["", "", "", "cm", "%", "s"][rng.usize(..6)];
        let word = self.vocabulary.near(rng, known).filter(|_| rng.bool());
        word.map(Into::into).or_else(|| Some(format!("{}{unit}", rng.choice(EXTREMES)?)))
    }

    /// A changed value, escaped.
    fn value(&self, rng: &mut Rng, name: &str, old: &str, spare: &[Node]) -> Option<String> {
        let span = |rng: &mut Rng, text: &str| {
            let [from, to] = [(); 2].map(|()| text.floor_char_boundary(rng.usize(..=text.len())));
            from.min(to)..from.max(to)
        };
        let (range, new): Edit = match rng.u8(..12) {
            0 => (0..old.len(), self.vocabulary.near(rng, old)?.into()),
            1 => (0..old.len(), self.word(rng, name)?),
            2 | 3 => {
                let attributes: Vec<_> = rng.choice(spare)?.attributes().collect();
                let other = rng.choice(attributes)?.value();
                if rng.bool() { (0..old.len(), other.into()) } else { (span(rng, old), other[span(rng, other)].into()) }
            }
            4 => {
                let range = span(rng, old);
                (range.clone(), old[range].repeat([0, 2, 10, 200][rng.usize(..4)]))
            }
            5 => {
                let at = span(rng, old).end;
                (at..at, SIGNS.chars().nth(rng.usize(..SIGNS.len()))?.into())
            }
            6 => {
                let range = run_of(rng, old, u8::is_ascii_alphabetic)?;
                (range.clone(), self.vocabulary.near(rng, &old[range])?.into())
            }
            7 => {
                let mut bytes = old.into();
                (self.change_bytes)(rng, &mut bytes);
                (0..old.len(), String::from_utf8_lossy(&bytes).replace(char::is_control, " "))
            }
            // One number of the value, so that units, paths and formulas stay well formed around it.
            _ => (run_of(rng, old, u8::is_ascii_digit).unwrap_or(0..old.len()), rng.choice(EXTREMES)?.into()),
        };
        let value = [&old[..range.start], &new, &old[range.end..]].concat();
        Some(value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;").replace('\'', "&apos;"))
    }
}

fn markup<'a>(element: Node<'a, 'a>) -> &'a str {
    &element.document().input_text()[element.range()]
}

/// A longest stretch of bytes of one kind.
fn run_of(rng: &mut Rng, text: &str, is_of_kind: fn(&u8) -> bool) -> Option<Range<usize>> {
    let fits = |at: &usize| is_of_kind(&text.as_bytes()[*at]);
    let at = rng.choice((0..text.len()).filter(fits).collect::<Vec<_>>())?;
    Some(at - (0..at).rev().take_while(fits).count()..at + (at..text.len()).take_while(fits).count())
}
