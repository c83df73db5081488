//! Formatting as lists of attributes, so that what an edit changed is the difference of two lists.

use std::fmt::Display;
use std::sync::Arc;

use kinedeck_model::Media;

use crate::write::Xml;

pub const GRAPHIC: &str = "style:graphic-properties";
/// The standard gives cells no graphic properties, but Impress keeps their fill in them.
pub const CELL: &str = "loext:graphic-properties";
pub const PAGE: &str = "style:drawing-page-properties";
pub const PARAGRAPH: &str = "style:paragraph-properties";
pub const TEXT: &str = "style:text-properties";

#[derive(Clone)]
pub enum Value {
    Text(String),
    /// Names a gradient, hatch, dash or arrowhead, which is defined once the property is written.
    Definition(Xml<'static>),
    /// Names a picture fill, likewise.
    Picture(Arc<Media>),
    /// An element in place of an attribute.
    Child(Xml<'static>),
    /// Removes any attribute or child of this name.
    Absent,
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Definition(a), Self::Definition(b)) | (Self::Child(a), Self::Child(b)) => {
                a.fingerprint() == b.fingerprint()
            }
            (Self::Picture(a), Self::Picture(b)) => Arc::ptr_eq(a, b) || a.bytes == b.bytes,
            (Self::Absent, Self::Absent) => true,
            _ => false,
        }
    }
}

/// Attributes that mean something only together, and so are written together.
#[derive(Clone, PartialEq)]
pub struct Property {
    /// The element of a style that holds them.
    pub section: &'static str,
    pub values: Vec<(&'static str, Value)>,
}

impl Property {
    pub fn value(&mut self, name: &'static str, value: Value) -> &mut Self {
        self.values.push((name, value));
        self
    }

    pub fn set(&mut self, name: &'static str, text: impl Display) -> &mut Self {
        self.value(name, Value::Text(text.to_string()))
    }

    pub fn set_optional(&mut self, name: &'static str, text: Option<impl Display>) -> &mut Self {
        self.value(name, text.map_or(Value::Absent, |text| Value::Text(text.to_string())))
    }

    pub fn clear(&mut self, names: &[&'static str]) -> &mut Self {
        self.values.extend(names.iter().map(|name| (*name, Value::Absent)));
        self
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Properties(pub Vec<Property>);

impl Properties {
    pub fn add(&mut self, section: &'static str) -> &mut Property {
        self.0.push_mut(Property { section, values: Vec::new() })
    }

    #[must_use]
    pub fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// Those that `before` does not have.
    #[must_use]
    pub fn since(mut self, before: Option<Self>) -> Self {
        let before = before.unwrap_or_default();
        self.0.retain(|property| !before.0.contains(property));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
