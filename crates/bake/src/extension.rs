//! Extension text: a JSON object whose members are sections, on a slide or on a shape.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_model::{Shape, ShapeId, Slide, Warning, all_shapes, change_shapes};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

const VERSION: u64 = 1;
const TAG: &str = "tag";

/// Names a shape within its slide. Unlike an id, it is the same after a save.
pub type Tag = u32;

/// A slide's sections, without the version. Those that nobody takes are kept.
#[derive(Clone, Default)]
pub struct Extension(Map<String, Value>);

impl Extension {
    pub fn read(text: Option<&str>) -> Result<Self, Warning> {
        let Some(text) = text else { return Ok(Self::default()) };
        let mut sections: Map<_, _> = serde_json::from_str(text).map_err(|cause| unreadable("data", &cause))?;
        match sections.shift_remove("version").as_ref().and_then(Value::as_u64) {
            Some(VERSION) => Ok(Self(sections)),
            Some(newer) if newer > VERSION => {
                let message = format!(
                    "it was saved in format version {newer} by a newer kinedeck; it plays as ordinary animation, and that data is kept"
                );
                Err(Warning::approximated("newer-format", message))
            }
            _ => Err(unreadable("data", &"it has no version")),
        }
    }

    pub fn text(&self) -> Arc<str> {
        let version = ("version".to_owned(), VERSION.into());
        text([version].into_iter().chain(self.0.clone()).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, name: &str, section: &impl Serialize) {
        self.0.extend(serde_json::to_value(section).ok().map(|section| (name.to_owned(), section)));
    }

    /// One that cannot be read stays, with a warning.
    pub fn take<T: DeserializeOwned>(&mut self, name: &str, warnings: &mut Vec<Warning>) -> Option<T> {
        let section =
            T::deserialize(self.0.get(name)?).map_err(|cause| warnings.push(unreadable(name, &cause))).ok()?;
        self.0.shift_remove(name);
        Some(section)
    }

    /// Changes the sections of a shape. Text that is not such an object is left alone.
    pub fn of_shape(shape: &mut Shape, change: impl FnOnce(&mut Self)) {
        if let Ok(sections) = shape.extension.as_deref().map_or(Ok(Map::new()), serde_json::from_str) {
            let mut extension = Self(sections);
            change(&mut extension);
            shape.extension = (!extension.is_empty()).then(|| text(extension.0));
        }
    }
}

/// XML cannot hold two characters that JSON leaves as they are.
fn text(sections: Map<String, Value>) -> Arc<str> {
    Value::Object(sections).to_string().replace('\u{fffe}', "\\ufffe").replace('\u{ffff}', "\\uffff").into()
}

fn unreadable(what: &str, cause: &dyn std::fmt::Display) -> Warning {
    Warning::approximated(
        "broken-extension",
        format!("kinedeck's own {what} cannot be read, and is kept as it is: {cause}"),
    )
}

/// The tags of one slide's shapes.
#[derive(Default)]
pub struct Tags {
    shapes: BTreeMap<Tag, ShapeId>,
    tags: BTreeMap<ShapeId, Tag>,
}

impl Tags {
    /// Of shapes that have the same tag, as duplicates do, the one furthest back keeps it.
    pub fn of(slide: &Slide) -> Self {
        let mut found = Self::default();
        for shape in all_shapes(&slide.page.shapes) {
            let sections = shape.extension.as_deref().and_then(|text| serde_json::from_str::<Value>(text).ok());
            let tag = sections.and_then(|sections| Tag::try_from(sections.get(TAG)?.as_u64()?).ok());
            if let Some(tag) = tag.filter(|tag| !found.shapes.contains_key(tag)) {
                found.shapes.insert(tag, shape.id);
                found.tags.insert(shape.id, tag);
            }
        }
        found
    }

    pub fn shape(&self, tag: Tag) -> Option<ShapeId> {
        self.shapes.get(&tag).copied()
    }

    /// Gives it one if it has none.
    pub fn tag(&mut self, shape: ShapeId) -> Tag {
        *self.tags.entry(shape).or_insert_with(|| {
            let tag = self.shapes.last_key_value().map_or(1, |(last, _)| last.wrapping_add(1));
            self.shapes.insert(tag, shape);
            tag
        })
    }

    pub fn write(&self, slide: &mut Slide) {
        let is_concerned = |shape: &Shape| self.tags.contains_key(&shape.id) || shape.extension.is_some();
        change_shapes(&mut slide.page.shapes, &is_concerned, &mut |shape| {
            let tag = self.tags.get(&shape.id);
            Extension::of_shape(shape, |extension| match tag {
                Some(tag) => extension.add(TAG, tag),
                None => drop(extension.0.shift_remove(TAG)),
            });
        });
    }

    pub fn erase(slide: &mut Slide) {
        Self::default().write(slide);
    }
}
