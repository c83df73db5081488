//! Changes a deck as an editor does, and saves it.

use std::collections::BTreeSet;
use std::sync::Arc;

use kinedeck_formats::{Format, Lost};
use kinedeck_model::{Content, Deck, Shape, ShapeId, Slide, SlideCell, SlideId};

use super::fixture::{self, Fixture, TYPES};
use crate::archive;

pub struct Editor {
    source: Arc<[u8]>,
    as_read: Deck,
    pub deck: Deck,
    last_id: u64,
}

pub struct Saved {
    pub package: Fixture,
    pub deck: Deck,
    pub losses: Vec<Lost>,
    /// The parts that differ from the source's, or that only one of the two has.
    pub changed: Vec<String>,
}

impl Editor {
    pub fn talk() -> Self {
        Self::open(Fixture::talk().bytes())
    }

    pub fn open(source: Arc<[u8]>) -> Self {
        let deck = fixture::open(source.clone());
        Self { source, as_read: deck.clone(), deck, last_id: 1 << 63 }
    }

    pub fn fresh_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    pub fn slide(&mut self, index: usize, change: impl FnOnce(&mut Slide)) -> &mut Self {
        let mut slide = Slide::clone(self.deck.slides[index].get());
        change(&mut slide);
        self.deck.slides[index] = SlideCell::loaded(slide);
        self
    }

    /// Of the first slide, at its top or in a group there.
    pub fn shape(&mut self, name: &str, change: impl FnOnce(&mut Shape)) -> &mut Self {
        self.slide(0, |slide| {
            let holds = |shape: &Shape| shape.name == name || shape.members().iter().any(|member| member.name == name);
            let top = Arc::make_mut(slide.page.shapes.iter_mut().find(|shape| holds(shape)).expect("it is there"));
            match &mut top.content {
                Content::Group(group) if top.name != name => {
                    change(Arc::make_mut(group.members.iter_mut().find(|shape| holds(shape)).expect("it is there")));
                }
                _ => change(top),
            }
        })
    }

    /// Adds a copy of a slide, or of a layout's, at the end.
    pub fn add_slide(&mut self, like: &Slide) -> &mut Self {
        let id = SlideId(self.fresh_id());
        self.deck.slides.push(SlideCell::loaded(Slide { id, ..like.clone() }));
        self
    }

    pub fn copy_of(&mut self, name: &str) -> Shape {
        let shape = Shape::clone(fixture::shape(self.as_read.slides[0].get(), name));
        Shape { id: ShapeId(self.fresh_id()), name: format!("{name} copy"), ..shape }
    }

    pub fn save(&self) -> Saved {
        let saved = kinedeck_formats::write(&self.source, Format::Pptx, &self.as_read, &self.deck, Format::Pptx);
        let (bytes, losses) = saved.expect("the deck can be saved");
        let (before, after) = (archive::parts(&self.source), archive::parts(&bytes));
        let names: BTreeSet<_> = before.keys().chain(after.keys()).collect();
        let changed = names.into_iter().filter(|name| before.get(*name) != after.get(*name)).cloned().collect();
        let deck = fixture::open(bytes.into());
        for slide in &deck.slides {
            assert_eq!(slide.get().warnings, []);
        }
        Saved { package: Fixture(after), deck, losses, changed }
    }
}

impl Saved {
    pub fn slide(&self, index: usize) -> &Slide {
        self.deck.slides[index].get()
    }

    pub fn mentions(&self, text: &str) -> bool {
        self.package.0.values().any(|bytes| String::from_utf8_lossy(bytes).contains(text))
    }

    /// Every relationship leads to a part, every mention of one is listed, and every part has a content type.
    pub fn assert_is_sound(&self) -> &Self {
        let (parts, types) = (&self.package.0, self.package.text(TYPES));
        let values = |text: &str, attribute: &str| -> Vec<String> {
            text.split(attribute).skip(1).filter_map(|rest| Some(rest.split('"').nth(1)?.replace("%20", " "))).collect()
        };
        for name in parts.keys().filter(|name| *name != TYPES) {
            let (folder, file) = name.rsplit_once('/').expect("it is in a folder");
            let ending = file.rsplit('.').next().unwrap_or_default();
            assert!(types.contains(if ending == "xml" { name } else { ending }), "{name} has no type");
            if ending != "xml" {
                continue;
            }
            let links = format!("{folder}/_rels/{file}.rels");
            let links = if parts.contains_key(&links) { self.package.text(&links) } else { String::new() };
            for id in [" r:id=", " r:embed="].iter().flat_map(|attribute| values(&self.package.text(name), attribute)) {
                assert!(id.is_empty() || values(&links, " Id=").contains(&id), "{name} mentions {id}");
            }
            for target in values(&links, " Target=").iter().filter(|target| !target.contains(':')) {
                let part =
                    target.strip_prefix("../").map_or(format!("{folder}/{target}"), |rest| format!("ppt/{rest}"));
                assert!(parts.contains_key(&part), "{name} leads to {part}");
            }
        }
        for part in values(&types, " PartName=") {
            assert!(parts.contains_key(&part[1..]), "{part} has a type, but is not there");
        }
        self
    }
}
