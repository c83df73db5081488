//! Everything that a document defines by name, and the inheritance between its styles.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use kinedeck_model::{Style, Warning};

use super::source::{Handle, Source};
use super::style;
use crate::xml::{Element, Walk};

/// The family of the built-in styles that no file can name.
pub const ROOT_FAMILY: &str = "root";

/// A definition's place in its [`Sheet`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(usize);

struct Definition {
    handle: Handle,
    /// A style's family, or else the element's name, such as `gradient` or `list-style`.
    kind: Box<str>,
    /// An automatic style is seen only from its own part.
    automatic: bool,
    parent: Option<Key>,
    resolved: OnceLock<Resolved>,
}

/// A style in the model's terms, and the problems of whatever uses it.
pub struct Resolved {
    pub style: Arc<Style>,
    pub warnings: Vec<Warning>,
}

pub struct Sheet {
    pub source: Source,
    definitions: Vec<Definition>,
    by_name: HashMap<Box<str>, Vec<Key>>,
}

impl Sheet {
    pub fn new(source: Source) -> Self {
        let mut definitions = Vec::new();
        let mut by_name: HashMap<Box<str>, Vec<Key>> = HashMap::new();
        for section in source.roots().flat_map(Walk::elements).filter(|section| section.name() != "body") {
            for element in section.elements() {
                // A family's default style has no name.
                let name = element.text_of("name").or_else(|| element.text_of("style-name")).unwrap_or_default();
                let kind = element.text_of("family").unwrap_or(element.name()).into();
                let automatic = section.name() == "automatic-styles";
                by_name.entry(name.into()).or_default().push(Key(definitions.len()));
                let handle = source.handle(element);
                definitions.push(Definition { handle, kind, automatic, parent: None, resolved: OnceLock::new() });
            }
        }
        let mut sheet = Self { source, definitions, by_name };
        sheet.link_parents();
        sheet
    }

    fn link_parents(&mut self) {
        let keys = (0..self.definitions.len()).map(Key);
        for key in keys.clone() {
            self.definitions[key.0].parent = self.declared_parent(key);
        }
        // A cycle is a chain without an end, so one check cuts both.
        let longest = self.source.limits.nesting.max(8) as usize;
        for key in keys {
            if self.ancestry(key).nth(longest).is_some() {
                self.definitions[key.0].parent = self.implied_parent(key);
            }
        }
    }

    fn declared_parent(&self, key: Key) -> Option<Key> {
        let named = self.element(key).text_of("parent-style-name").and_then(|name| {
            let mut families = [&*self.definitions[key.0].kind, "graphic", "presentation"].into_iter();
            let families = families.by_ref().take(if self.is_for_shapes(key) { 3 } else { 1 });
            families.filter_map(|family| self.find(family, name)).find(|parent| *parent != key)
        });
        named.or_else(|| self.implied_parent(key))
    }

    fn is_for_shapes(&self, key: Key) -> bool {
        matches!(&*self.definitions[key.0].kind, "graphic" | "presentation" | ROOT_FAMILY)
    }

    /// Styles of shapes end in the file's default style, and that in Impress's.
    fn implied_parent(&self, key: Key) -> Option<Key> {
        let definition = &self.definitions[key.0];
        let root = self.find(ROOT_FAMILY, "").filter(|root| *root != key && self.is_for_shapes(key))?;
        let default = self.find("graphic", "").filter(|default| *default != key);
        let standard =
            self.find("graphic", "standard").filter(|_| definition.automatic && &*definition.kind == "graphic");
        standard.or(default).or(Some(root))
    }

    fn matching(&self, kind: &str, name: &str) -> impl Iterator<Item = (Key, &Definition)> {
        let named = self.by_name.get(name).into_iter().flatten().map(|key| (*key, &self.definitions[key.0]));
        named.filter(move |(_, definition)| &*definition.kind == kind)
    }

    /// Whether anything at all has this name.
    pub fn defines(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// A definition that the whole document sees.
    pub fn find(&self, kind: &str, name: &str) -> Option<Key> {
        self.matching(kind, name).find(|(_, definition)| !definition.automatic).map(|(key, _)| key)
    }

    pub fn named(&self, kind: &str, name: Option<&str>) -> Option<Element<'_>> {
        self.find(kind, name.filter(|name| !name.is_empty())?).map(|key| self.element(key))
    }

    /// What one of an element's attributes names: an automatic style of the element's own part, or else a common one.
    pub fn referenced(&self, from: Element, attribute: &str, kind: &str) -> Option<Key> {
        let name = from.text_of(attribute).filter(|name| !name.is_empty())?;
        let part = self.source.handle(from).part;
        let local = self.matching(kind, name).find(|(_, found)| found.automatic && found.handle.part == part);
        local.map(|(key, _)| key).or_else(|| self.find(kind, name))
    }

    pub fn element(&self, key: Key) -> Element<'_> {
        self.source.element(self.definitions[key.0].handle)
    }

    fn ancestry(&self, key: Key) -> impl Iterator<Item = Key> {
        std::iter::successors(Some(key), |key| self.definitions[key.0].parent)
    }

    /// A style's element, then its ancestors'.
    pub fn lineage(&self, key: Option<Key>) -> Vec<Element<'_>> {
        key.into_iter().flat_map(|key| self.ancestry(key)).map(|key| self.element(key)).collect()
    }

    /// A shape's style. Each is converted once, so shapes share their parents.
    pub fn resolved(&self, key: Key) -> &Resolved {
        let definition = &self.definitions[key.0];
        definition.resolved.get_or_init(|| {
            let parent = definition.parent.map(|parent| self.resolved(parent));
            let mut warnings = Vec::new();
            let mut style = style::read(self, &self.lineage(Some(key)), 1, &mut warnings);
            if let Some(parent) = parent {
                style.parent = Some(parent.style.clone());
                if style.fill.is_none() {
                    warnings.extend_from_slice(&parent.warnings);
                }
            }
            let element = self.element(key);
            let name = element.text_of("display-name").or_else(|| element.text_of("name"));
            style.name = name.filter(|name| !definition.automatic && !name.is_empty()).map(str::to_owned);
            style.levels = style::outline_levels(self, element);
            Resolved { style: Arc::new(style), warnings }
        })
    }
}
