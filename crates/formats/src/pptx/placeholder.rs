//! Finding the shape of a layout or master that a placeholder inherits from.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_model::{Geometry, Placeholder, Placement, Shape, Style};

use crate::xml::{Element, Walk};

/// The index of a placeholder whose place in the layout is gone.
const ORPHAN: u32 = u32::MAX;

/// A `p:ph`.
#[derive(Clone, Copy)]
pub struct Slot {
    pub kind: Placeholder,
    index: u32,
}

impl Slot {
    pub fn of(shape: Element) -> Option<Self> {
        let element = shape.elements().find_map(|child| child.child("nvPr")).child("ph")?;
        let kind = match element.text_of("type").unwrap_or_default() {
            "title" | "ctrTitle" => Placeholder::Title,
            "subTitle" => Placeholder::Subtitle,
            "body" => Placeholder::Body,
            "hdr" => Placeholder::Header,
            "ftr" => Placeholder::Footer,
            "dt" => Placeholder::DateTime,
            "sldNum" => Placeholder::SlideNumber,
            _ => Placeholder::Object,
        };
        Some(Self { kind, index: element.value("idx").unwrap_or(0) })
    }

    /// The kind of the master's placeholder that it descends from.
    pub fn family(self) -> Placeholder {
        match self.kind {
            Placeholder::Subtitle | Placeholder::Object => Placeholder::Body,
            other => other,
        }
    }

    /// From the closest match to the loosest.
    fn keys(self) -> [Key; 3] {
        [Key::Index(self.family() as u8, self.index), Key::Kind(self.kind as u8), Key::Family(self.family() as u8)]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Index(u8, u32),
    Kind(u8),
    Family(u8),
}

/// What a placeholder hands down.
pub struct Inheritance {
    pub placement: Placement,
    pub geometry: Geometry,
    pub style: Arc<Style>,
}

/// The placeholders of a page.
#[derive(Default)]
pub struct Placeholders(BTreeMap<Key, Arc<Inheritance>>);

impl Placeholders {
    pub fn add(&mut self, slot: Slot, shape: &Shape) {
        let style = Arc::new(shape.style.clone());
        let inheritance = Arc::new(Inheritance { placement: shape.placement, geometry: shape.geometry.clone(), style });
        for key in slot.keys() {
            self.0.entry(key).or_insert_with(|| inheritance.clone());
        }
    }

    /// A placeholder that matches none of a layout's by index or kind goes on to the master's.
    pub fn over(mut self, parent: &Self) -> Self {
        let families = parent.0.iter().filter(|(key, _)| matches!(key, Key::Family(_)));
        self.0.extend(families.map(|(key, inheritance)| (*key, inheritance.clone())));
        self
    }

    pub fn find(&self, slot: Slot) -> Option<&Inheritance> {
        let is_orphan = slot.index == ORPHAN && slot.family() == Placeholder::Body;
        slot.keys().iter().skip(if is_orphan { 2 } else { 0 }).find_map(|key| self.0.get(key)).map(Arc::as_ref)
    }
}
