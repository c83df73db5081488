//! A copy-on-write XML element. What is not changed keeps the bytes that it was read from, wherever it is put.
//!
//! Names are spelt with the prefixes of [`super::namespaces`], whatever the part itself uses. Children are looked up
//! by local name, and an `order` lists local names as the schema has them.

use std::fmt::Display;

use kinedeck_model::Origin;
use roxmltree::Document;

use super::{namespaces, serialize};
use crate::xml::{Element, Walk};

#[derive(Clone, Debug, PartialEq)]
pub struct Xml<'a> {
    pub(super) source: Option<Element<'a>>,
    /// `None` is the source's.
    pub(super) name: Option<String>,
    /// Attributes that are set, or removed, on top of the source's.
    pub(super) changes: Vec<(String, Option<String>)>,
    /// `None` until they are asked for.
    pub(super) children: Option<Vec<Child<'a>>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Child<'a> {
    Element(Xml<'a>),
    Text(String),
    /// Text and comments as the source spells them.
    Kept(&'a str),
    /// An element that declares its own namespaces.
    Markup(String),
}

impl<'a> Child<'a> {
    fn element(&self) -> Option<&Xml<'a>> {
        if let Self::Element(xml) = self { Some(xml) } else { None }
    }

    fn element_mut(&mut self) -> Option<&mut Xml<'a>> {
        if let Self::Element(xml) = self { Some(xml) } else { None }
    }
}

/// The innermost element that holds the start of a range. For the origin of an element, that is the element.
pub fn element_at<'a>(document: &'a Document<'a>, origin: Origin) -> Option<Element<'a>> {
    let (start, node) = (origin.start as usize, |index: usize| document.get_node(index.into()));
    // Nodes are numbered in the order of their starts, so bisection finds the last that starts no later.
    let (mut last, mut past) = (0, document.descendants().len());
    while past - last > 1 {
        let middle = last.midpoint(past);
        *(if node(middle)?.range().start <= start { &mut last } else { &mut past }) = middle;
    }
    node(last)?.ancestors().find(|node| node.is_element() && node.range().contains(&start))
}

impl<'a> Xml<'a> {
    pub fn new(name: &str) -> Self {
        Self { source: None, name: Some(name.into()), changes: Vec::new(), children: Some(Vec::new()) }
    }

    pub fn of(element: Element<'a>) -> Self {
        Self { source: Some(element), name: None, changes: Vec::new(), children: None }
    }

    /// One element of our own making, which needs no namespace declarations. `None` if it is not well formed.
    pub fn parse(markup: &str) -> Option<Self> {
        let mut usual = namespaces::USUAL[1..].to_vec();
        usual.dedup_by_key(|(prefix, _)| *prefix);
        let declarations: String = usual.iter().map(|(prefix, uri)| format!(" xmlns:{prefix}=\"{uri}\"")).collect();
        let text = format!("<fragment{declarations}>{markup}</fragment>");
        Self::owned(Document::parse(&text).ok()?.root_element().first_element_child()?)
    }

    fn owned(element: Element) -> Option<Self> {
        let mut xml = Self::new(&namespaces::qualified(element.tag_name().namespace(), element.name())?);
        for prefix in element.attribute("Requires").unwrap_or_default().split_whitespace() {
            xml = xml.declaring(prefix);
        }
        for attribute in element.attributes() {
            xml.set(&namespaces::qualified(attribute.namespace(), attribute.name())?, attribute.value());
        }
        for child in element.children() {
            if child.is_element() {
                xml.push(Self::owned(child)?);
            } else if child.is_text() {
                xml.push_text(child.text()?);
            }
        }
        Some(xml)
    }

    pub fn source(&self) -> Option<Element<'a>> {
        self.source
    }

    /// Without its prefix.
    pub fn name(&self) -> &str {
        self.name.as_deref().map_or(self.source.name(), namespaces::local)
    }

    /// As it was made. Only the local name of an element that was read.
    pub fn qualified_name(&self) -> &str {
        self.name.as_deref().unwrap_or(self.source.name())
    }

    /// The children of an element that was made, or whose children have been asked for.
    pub fn opened(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().flatten().filter_map(Child::element)
    }

    pub fn rename(&mut self, name: &str) {
        self.open();
        self.name = Some(name.into());
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.set(name, value);
        self
    }

    #[must_use]
    pub fn with_optional(mut self, name: &str, value: Option<impl Display>) -> Self {
        self.set_optional(name, value);
        self
    }

    #[must_use]
    pub fn with_child(self, child: Self) -> Self {
        self.with_children([child])
    }

    #[must_use]
    pub fn with_children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.open().extend(children.into_iter().map(Child::Element));
        self
    }

    #[must_use]
    pub fn with_text(mut self, text: &str) -> Self {
        self.push_text(text);
        self
    }

    /// Binds one of the usual prefixes here, for its descendants or for a value that mentions it.
    #[must_use]
    pub fn declaring(self, prefix: &str) -> Self {
        self.with_optional(&format!("xmlns:{prefix}"), namespaces::uris(prefix).next())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        match self.changes.iter().find(|(changed, _)| changed == name) {
            Some((_, value)) => value.as_deref(),
            None => self.as_read(name),
        }
    }

    fn as_read(&self, name: &str) -> Option<&'a str> {
        Some(self.source?.attributes().find(|attribute| namespaces::names(name, attribute))?.value())
    }

    /// Those in the usual namespaces.
    pub fn attributes(&self) -> Vec<(String, String)> {
        let read = self.source.iter().flat_map(Element::attributes).filter_map(|attribute| {
            let name = namespaces::qualified(attribute.namespace(), attribute.name())?;
            self.changes.iter().all(|(changed, _)| *changed != name).then(|| (name, attribute.value().into()))
        });
        read.chain(self.changes.iter().filter_map(|(name, value)| Some((name.clone(), value.clone()?)))).collect()
    }

    pub fn set(&mut self, name: &str, value: impl Display) {
        self.set_optional(name, Some(value));
    }

    pub fn remove(&mut self, name: &str) {
        self.set_optional(name, None::<&str>);
    }

    pub fn set_optional(&mut self, name: &str, value: Option<impl Display>) {
        let value = value.map(|value| value.to_string());
        let is_change = self.as_read(name) != value.as_deref();
        let at = self.changes.iter().position(|(changed, _)| changed == name);
        let place = at.map_or(self.changes.len()..self.changes.len(), |at| at..at + 1);
        self.changes.splice(place, is_change.then(|| (name.into(), value)));
    }

    fn open(&mut self) -> &mut Vec<Child<'a>> {
        let source = self.source;
        self.children.get_or_insert_with(|| {
            let Some(source) = source else { return Vec::new() };
            let (text, content) = (source.document().input_text(), serialize::content_range(source));
            let (mut children, mut at) = (Vec::new(), content.start);
            for child in source.elements() {
                children.extend((at < child.range().start).then(|| Child::Kept(&text[at..child.range().start])));
                children.push(Child::Element(Self::of(child)));
                at = child.range().end;
            }
            children.extend((at < content.end).then(|| Child::Kept(&text[at..content.end])));
            children
        })
    }

    pub fn elements_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        self.open().iter_mut().filter_map(Child::element_mut)
    }

    pub fn child_mut(&mut self, name: &str) -> Option<&mut Self> {
        self.elements_mut().find(|child| child.name() == name)
    }

    /// A copy of the first child with this name.
    pub fn child(&self, name: &str) -> Option<Self> {
        match &self.children {
            Some(children) => children.iter().filter_map(Child::element).find(|child| child.name() == name).cloned(),
            None => self.source.child(name).map(Self::of),
        }
    }

    /// This element or the descendant that was read from `origin`, if it is still under its own parent.
    pub fn find_mut(&mut self, origin: Origin) -> Option<&mut Self> {
        let start = origin.start as usize;
        if self.source?.range().start == start {
            return Some(self);
        }
        let holds = |child: &&mut Self| child.source.is_some_and(|source| source.range().contains(&start));
        self.elements_mut().find(holds)?.find_mut(origin)
    }

    /// This element and then every one below it, as each visit leaves them.
    pub fn visit(&mut self, visitor: &mut dyn FnMut(&mut Self)) {
        visitor(self);
        self.elements_mut().for_each(|child| child.visit(visitor));
    }

    /// The local name and the value of every attribute, its descendants' included, whatever the namespace.
    pub fn each_attribute(&self, visitor: &mut dyn FnMut(&str, &str)) {
        for attribute in self.source.iter().flat_map(Element::attributes) {
            if !self.changes.iter().any(|(name, _)| namespaces::names(name, &attribute)) {
                visitor(attribute.name(), attribute.value());
            }
        }
        for (name, value) in &self.changes {
            value.iter().for_each(|value| visitor(namespaces::local(name), value));
        }
        match &self.children {
            Some(children) => {
                children.iter().filter_map(Child::element).for_each(|child| child.each_attribute(visitor))
            }
            None => (self.source.iter().flat_map(|source| source.descendants().skip(1)))
                .flat_map(|below| below.attributes())
                .for_each(|attribute| visitor(attribute.name(), attribute.value())),
        }
    }

    pub fn push(&mut self, child: Self) {
        self.open().push(Child::Element(child));
    }

    /// Adds the root of another part, as [`Self::to_part`] gave it.
    pub fn push_part(&mut self, part: &[u8]) {
        let text = String::from_utf8_lossy(part);
        let root = text.match_indices('<').find(|(at, _)| !text[at + 1..].starts_with(['?', '!']));
        self.open().extend(root.map(|(at, _)| Child::Markup(text[at..].into())));
    }

    pub fn push_text(&mut self, text: &str) {
        if !text.is_empty() {
            self.open().push(Child::Text(text.into()));
        }
    }

    /// Replaces all of its content.
    pub fn set_text(&mut self, text: &str) {
        self.children = Some(Vec::new());
        self.push_text(text);
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&Self) -> bool) {
        self.open().retain(|child| child.element().is_none_or(&mut keep));
    }

    /// Before the first child that `order` lists later. A name that is not listed comes before all that are.
    pub fn insert_ordered(&mut self, child: Self, order: &[&str]) {
        self.replace_elements(|_| false, [child], order);
    }

    /// The first child with this name, which is added if there is none.
    pub fn ensure_child(&mut self, name: &str, order: &[&str]) -> &mut Self {
        let local = namespaces::local(name);
        if self.child_mut(local).is_none() {
            self.insert_ordered(Self::new(name), order);
        }
        self.child_mut(local).expect("the child was just added")
    }

    /// Puts `child`, or nothing, in place of all children with these names.
    pub fn replace_child(&mut self, names: &[&str], child: Option<Self>, order: &[&str]) {
        self.replace_elements(|old| names.contains(&old.name()), child, order);
    }

    /// Puts `new` in the places of the children that are `old`, one for one, so that all between them stays.
    /// Any more follow the last of them, or go where `order` says if there were none.
    pub fn replace_elements(
        &mut self,
        is_old: impl Fn(&Self) -> bool,
        new: impl IntoIterator<Item = Self>,
        order: &[&str],
    ) {
        let rank = |xml: &Self| order.iter().position(|listed| *listed == xml.name());
        let mut new = new.into_iter().peekable();
        let own = new.peek().and_then(rank);
        self.replace_before(is_old, new, |child| rank(child) > own);
    }

    /// As [`Self::replace_elements`]. If no child is `old`, they go before the first that `is_later`.
    pub fn replace_before(
        &mut self,
        is_old: impl Fn(&Self) -> bool,
        new: impl IntoIterator<Item = Self>,
        is_later: impl Fn(&Self) -> bool,
    ) {
        let mut new = new.into_iter();
        let (mut children, mut end) = (Vec::new(), None);
        for child in std::mem::take(self.open()) {
            if child.element().is_some_and(&is_old) {
                children.extend(new.next().map(Child::Element));
                end = Some(children.len());
            } else {
                children.push(child);
            }
        }
        let later = || children.iter().position(|child| child.element().is_some_and(&is_later));
        let end = end.or_else(later).unwrap_or(children.len());
        children.splice(end..end, new.map(Child::Element));
        self.children = Some(children);
    }
}
