//! Compares two decks by what they mean.
//!
//! Each is described as a tree of facts about resolved values, so origins, ids, the make-up of style chains and the
//! coordinates inside groups do not count. Numbers may differ by what the formats round away.

mod paint;
mod shape;
mod text;
mod timing;

use std::collections::HashMap;
use std::fmt::{self, Debug};

use kinedeck_model::resolve::Palette;
use kinedeck_model::{Action, Deck, Fill, Page, ShapeId, Slide, SlideId, Style, all_shapes};
use kurbo::Size;

/// How far lengths may be apart, in points. Impress keeps hundredths of a millimetre.
const LENGTH: f64 = 0.05;
/// The same for seconds and for fractions.
const FINE: f64 = 0.002;

/// One way in which two decks differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Such as `slide 2, shape 3 "Title", paragraph 1, alignment`.
    pub place: String,
    pub first: String,
    pub second: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {} against {}", self.place, self.first, self.second)
    }
}

/// Empty if the decks are the same. Loads every slide.
pub fn differences(first: &Deck, second: &Deck) -> Vec<Difference> {
    let mut found = Vec::new();
    compare(&describe(first), &describe(second), "", &mut found);
    found
}

struct Fact {
    name: &'static str,
    value: String,
    /// For the numbers in `value`; `None` where it is the author's text.
    tolerance: Option<f64>,
}

#[derive(Default)]
struct Subject {
    label: String,
    facts: Vec<Fact>,
    parts: Vec<Subject>,
}

impl Subject {
    fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    fn exact(&mut self, name: &'static str, value: impl Debug) {
        self.facts.push(Fact { name, value: format!("{value:?}"), tolerance: None });
    }

    fn near(&mut self, name: &'static str, value: impl Debug, tolerance: f64) {
        self.facts.push(Fact { name, value: format!("{value:?}"), tolerance: Some(tolerance) });
    }
}

impl Fact {
    fn agrees_with(&self, other: &Self) -> bool {
        fn words(value: &str) -> impl Iterator<Item = &str> {
            value
                .split(|letter: char| !(letter.is_alphanumeric() || ".-".contains(letter)))
                .filter(|word| !word.is_empty())
        }
        let is_near = |tolerance: f64| {
            let agree = |(a, b): (&str, &str)| {
                a == b
                    || a.parse::<f64>().ok().zip(b.parse::<f64>().ok()).is_some_and(|(a, b)| (a - b).abs() <= tolerance)
            };
            words(&self.value).count() == words(&other.value).count()
                && words(&self.value).zip(words(&other.value)).all(agree)
        };
        self.value == other.value || self.tolerance.is_some_and(is_near)
    }
}

fn compare(first: &Subject, second: &Subject, outer: &str, found: &mut Vec<Difference>) {
    let place = if first.label.is_empty() { outer.into() } else { format!("{outer}{}, ", first.label) };
    let mut differ =
        |name: &str, first, second| found.push(Difference { place: format!("{place}{name}"), first, second });
    // A fact that only one has follows from another that differs.
    for fact in &first.facts {
        if let Some(other) = second.facts.iter().find(|other| other.name == fact.name && !fact.agrees_with(other)) {
            differ(fact.name, fact.value.clone(), other.value.clone());
        }
    }
    if first.parts.len() != second.parts.len() {
        let labels =
            |subject: &Subject| format!("{:?}", subject.parts.iter().map(|part| &part.label).collect::<Vec<_>>());
        return differ("parts", labels(first), labels(second));
    }
    first.parts.iter().zip(&second.parts).for_each(|(first, second)| compare(first, second, &place, found));
}

/// What describing one slide needs. Each subject adds its methods in its own module.
struct Describer<'a> {
    deck: &'a Deck,
    page: &'a Page,
    palette: Palette,
    /// Every shape's place in the order of drawing.
    numbers: HashMap<ShapeId, usize>,
}

fn slide_number(deck: &Deck, id: SlideId) -> Option<usize> {
    deck.slides.iter().position(|cell| cell.id() == id).map(|index| index + 1)
}

fn describe(deck: &Deck) -> Subject {
    let mut subject = Subject::default();
    subject.exact("title", deck.title.trim());
    subject.near("size", (deck.width.points(), deck.height.points()), LENGTH);
    subject.exact("show", (deck.show.looping, deck.show.ignore_timings));
    let numbers = |slides: &[SlideId]| slides.iter().filter_map(|id| slide_number(deck, *id)).collect::<Vec<_>>();
    subject.exact(
        "custom shows",
        deck.show.custom_shows.iter().map(|(name, slides)| (name, numbers(slides))).collect::<Vec<_>>(),
    );
    subject.exact(
        "sections",
        deck.sections.iter().map(|(name, first)| (name, slide_number(deck, *first))).collect::<Vec<_>>(),
    );
    subject.parts = (1..).zip(&deck.slides).map(|(number, cell)| describe_slide(deck, number, cell.get())).collect();
    subject
}

/// OpenDocument needs every slide to have a name of its own: `page3`, or `Outlook (2)`.
fn given_name(name: &str) -> &str {
    let is_number = |digits: &str| digits.parse::<u32>().is_ok();
    match name.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (")) {
        _ if name.strip_prefix("page").is_some_and(is_number) => "",
        Some((stem, count)) if is_number(count) => given_name(stem),
        _ => name,
    }
}

fn describe_slide(deck: &Deck, number: usize, slide: &Slide) -> Subject {
    let page = &slide.page;
    let numbers = all_shapes(&page.shapes).map(|shape| shape.id).zip(1..).collect();
    let describer = Describer { deck, page, palette: Palette::of(page), numbers };
    let mut subject = Subject::new(format!("slide {number}"));
    subject.exact("name", given_name(&page.name));
    subject.exact("layout", page.parent.as_ref().map(|layout| &layout.name));
    subject.exact("hidden", slide.hidden);
    subject.exact("hides the layout's shapes", page.hides_parent_shapes);
    subject.exact("footers", &slide.footers);
    let background = page.chain().find_map(|page| page.background.as_ref()).unwrap_or(&Fill::None);
    describer.fill(&mut subject, background, Size::new(deck.width.points(), deck.height.points()));
    subject.exact("transition", slide.transition.as_ref().map(|transition| &transition.effect));
    subject.near(
        "transition's length",
        slide.transition.as_ref().map(|transition| transition.duration.seconds()),
        FINE,
    );
    subject.near("advance", (slide.advance.after.map(|time| time.seconds()), slide.advance.ignores_click), FINE);
    let joints = slide.physics.joints.iter().map(|joint| {
        (
            joint.kind,
            describer.numbers.get(&joint.shape),
            joint.at,
            joint.other.map(|id| describer.numbers.get(&id)),
            joint.other_at,
        )
    });
    subject.near("physics", (slide.physics.gravity, slide.physics.open_edges, joints.collect::<Vec<_>>()), LENGTH);
    subject.exact("extension", &slide.extension);
    let notes = Subject { parts: describer.text(&slide.notes, &Style::default()), ..Subject::new("notes") };
    subject.parts = vec![describer.shapes(), notes, describer.timing(slide.timing.as_deref())];
    subject
}

impl Describer<'_> {
    fn action(&self, action: Option<&Action>) -> Option<String> {
        match action? {
            Action::GoTo(id) => slide_number(self.deck, *id).map(|number| format!("slide {number}")),
            other => Some(format!("{other:?}")),
        }
    }
}
