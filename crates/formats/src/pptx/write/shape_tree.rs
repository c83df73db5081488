//! The tree of shapes on a slide: where the XML of each one comes from.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::mem::discriminant;
use std::sync::Arc;

use kinedeck_model::{Content, Page, Shape, ShapeId, Slide, all_shapes};

use super::job::{Job, Opened};
use super::merge::{self, Slots};
use super::numbers::{self, Numbers};
use super::part::PartWriter;
use super::shape::ShapeWriter;
use super::{diagram, shape, timing};
use crate::pptx::layouts::empty_placeholder;
use crate::pptx::shape::is_shape;
use crate::write::{Originals, Xml};
use crate::xml::{Element, Walk};

/// A slide or a layout that shapes come from.
struct Home<'a> {
    opened: &'a Opened,
    /// `None` for a layout.
    slide: Option<(&'a Slide, Originals<'a>)>,
}

/// A shape as it was read.
#[derive(Clone, Copy)]
struct Source<'a> {
    shape: &'a Shape,
    page: &'a Page,
    opened: &'a Opened,
    element: Element<'a>,
    is_offered_by_layout: bool,
}

/// The other slides, and the layouts, that a slide has shapes from, by [`kinedeck_model::Origin::part`].
pub fn other_homes(job: &Job, old: &Slide, new: &Slide) -> BTreeMap<u32, Arc<Opened>> {
    let mut parts: BTreeSet<_> = all_shapes(&new.page.shapes).filter_map(|shape| Some(shape.origin?.part)).collect();
    parts.retain(|part| old.page.origin.is_none_or(|own| own.part != *part));
    let open = |part| {
        let name = job.save.package.name_at(part)?;
        Some((part, job.save.sources.get(&name, || Job::new(job.save, 0).open(&name)).ok()?))
    };
    parts.into_iter().filter_map(open).collect()
}

pub struct TreeWriter<'a> {
    part: &'a PartWriter<'a>,
    page: &'a Page,
    old_page: &'a Page,
    homes: BTreeMap<u32, Home<'a>>,
    /// A diagram that holds one of these is saved as a group.
    named: HashSet<ShapeId>,
    pub old_numbers: Numbers<'a>,
    pub numbers: Numbers<'a>,
    /// Whether a shape that is as it was can be left unopened, because all that it may name is there too.
    is_stable: bool,
    /// Whether a shape's old element has given way to one of another kind.
    pub has_replaced: Cell<bool>,
}

impl<'a> TreeWriter<'a> {
    pub fn new(part: &'a PartWriter, old: &'a Slide, new: &'a Slide, others: &'a BTreeMap<u32, Arc<Opened>>) -> Self {
        let home =
            |opened, slide: Option<&'a Slide>| Home { opened, slide: slide.map(|slide| (slide, Originals::of(slide))) };
        let own = old.page.origin.map(|origin| (origin.part, home(part.opened, Some(old))));
        let others = others.iter().map(|(index, opened)| (*index, home(opened, part.job.save.slide_of(*index))));
        let mut writer = Self {
            part,
            page: &new.page,
            old_page: &old.page,
            homes: others.chain(own).collect(),
            named: &timing::newly_named(new) | &numbers::glued(&new.page.shapes),
            old_numbers: Numbers::read(part.opened, &old.page.shapes),
            numbers: Numbers::default(),
            is_stable: false,
            has_replaced: Cell::default(),
        };
        let repair = old.id != new.id
            || old.timing != new.timing
            || numbers::order(&old.page.shapes) != numbers::order(&new.page.shapes);
        let enter = |shape: &Shape| writer.patchable(shape).is_none_or(|source| source.element.name() == "grpSp");
        writer.numbers = Numbers::assign(part.opened, &writer.old_numbers, &new.page.shapes, &enter, repair);
        writer.is_stable = writer.numbers.keeps(&writer.old_numbers) && parent_of(&old.page) == parent_of(&new.page);
        writer
    }

    /// Of a `p:cSld`.
    pub fn patch(&self, content: &mut Xml<'a>) {
        let controls = content.source().child("controls").map_or(0..0, |controls| controls.range());
        let is_control = |shape: &&Arc<Shape>| {
            self.patchable(shape).is_some_and(|source| {
                self.is_in_place(source, shape) && controls.contains(&source.element.range().start)
            })
        };
        let (controlled, free): (Vec<_>, Vec<_>) = self.page.shapes.iter().partition(is_control);
        content.entry("p:spTree").put("sp", free.into_iter().map(|shape| self.write(shape)).collect::<Vec<_>>());
        // The picture of a form control is read as a shape, but lives with the control.
        if let Some(list) = content.child_mut("controls") {
            let holds = |control: &Xml, shape: &Shape| {
                control
                    .source()
                    .zip(shape.origin)
                    .is_some_and(|(control, origin)| control.range().contains(&(origin.start as usize)))
            };
            let was_shown = |control: &Xml| self.old_page.shapes.iter().any(|shape| holds(control, shape));
            list.retain(|control| !was_shown(control) || controlled.iter().any(|shape| holds(control, shape)));
            for shape in controlled {
                if let Some(picture) = shape.origin.and_then(|origin| list.find_mut(origin)) {
                    *picture = self.write(shape);
                }
            }
        }
    }

    fn source(&self, shape: &Shape) -> Option<Source<'a>> {
        let origin = shape.origin?;
        let home = self.homes.get(&origin.part)?;
        let (slide, old) = match &home.slide {
            Some((slide, originals)) => (*slide, originals.shape(shape)?),
            None => self.part.job.save.placeholder(origin)?,
        };
        let (opened, element) = (home.opened, home.opened.element(origin.start)?);
        Some(Source { shape: old, page: &slide.page, opened, element, is_offered_by_layout: home.slide.is_none() })
    }

    /// The source, if its element can hold the shape as it is now.
    fn patchable(&self, shape: &Shape) -> Option<Source<'a>> {
        self.source(shape).filter(|&Source { shape: old, element, is_offered_by_layout, .. }| {
            let holds_content = match (&old.content, element.name()) {
                (Content::Table(_), _) | (_, "sp" | "pic" | "cxnSp" | "grpSp") => true,
                (Content::Group(_), _) => {
                    diagram::is_intact(old, shape)
                        && numbers::order(shape.members()).iter().all(|id| !self.named.contains(id))
                }
                _ => old.content == shape.content,
            };
            let holds_text =
                is_offered_by_layout || !matches!(element.name(), "pic" | "cxnSp") || !shape::has_text(shape);
            discriminant(&old.content) == discriminant(&shape.content)
                && old.placeholder == shape.placeholder
                && holds_content
                && holds_text
        })
    }

    /// Whether the shape is its source, rather than a copy of it.
    fn is_in_place(&self, source: Source, shape: &Shape) -> bool {
        source.shape.id == shape.id && std::ptr::eq(source.opened, self.part.opened)
    }

    fn write(&self, shape: &Shape) -> Xml<'a> {
        self.part.on_shape(&shape.name, || {
            let mut xml = match self.patchable(shape) {
                Some(source) if self.is_stable && self.is_in_place(source, shape) && is_same(source.shape, shape) => {
                    return Xml::of(alternatives(source.element).unwrap_or(source.element));
                }
                Some(source) => self.patched(source, shape),
                None => {
                    let replaced = self.source(shape).map(|source| source.element);
                    if replaced.name() == "graphicFrame" {
                        self.has_replaced.set(true);
                        self.part.approximate("object", "once edited, a diagram or an object is saved as plain shapes");
                    }
                    self.writer().fresh(shape, replaced.and_then(slot))
                }
            };
            if let Some(group) = own_form(&mut xml, shape).filter(|xml| xml.name() == "grpSp") {
                group.put("sp", shape.members().iter().map(|member| self.write(member)).collect::<Vec<_>>());
            }
            xml
        })
    }

    /// The picture of an embedded object has an id too, which nothing uses but a copy must not repeat.
    fn number_inner_pictures(&self, frame: &mut Xml, shape: &Shape) {
        let number = self.numbers.of(shape.id).and_then(|number| number.parse::<u32>().ok()).unwrap_or(0);
        frame.visit(&mut |inner| {
            if inner.name() == "nvPicPr" {
                inner.entry("p:cNvPr").set("id", number | 1 << 30);
            }
        });
    }

    fn writer(&self) -> ShapeWriter<'_> {
        ShapeWriter { part: self.part, numbers: &self.numbers }
    }

    /// Less the members of a group.
    #[inline(never)]
    fn patched(&self, source: Source<'a>, shape: &Shape) -> Xml<'a> {
        let (old, writer) = (source.shape, self.writer());
        // Under another layout, a placeholder would take another place.
        let must_place = shape.placeholder.is_some() && parent_of(source.page) != parent_of(self.page);
        if source.is_offered_by_layout {
            let mut xml = empty_placeholder(source.element);
            writer.patch(&mut xml, Some(old), shape, must_place);
            return xml;
        }
        let looks_the_same = (&old.text, &old.style, &old.geometry) == (&shape.text, &shape.style, &shape.geometry)
            && (old.content == shape.content || !shape.members().is_empty());
        // What was read from a fallback is all that we can keep true.
        let holder = alternatives(source.element)
            .filter(|_| looks_the_same || source.element.parent_element().name() == "Choice");
        let mut xml = Xml::of(holder.unwrap_or(source.element));
        if !self.is_in_place(source, shape) {
            if let Some(group) = own_form(&mut xml, shape).filter(|xml| xml.name() == "grpSp") {
                group.put("sp", None);
            }
            self.part.adopt(&mut xml, source.opened);
            if source.element.name() == "graphicFrame" {
                self.number_inner_pictures(&mut xml, shape);
            }
        }
        if holder.is_none() {
            writer.patch(&mut xml, Some(old), shape, must_place);
            return xml;
        }
        for form in xml.elements_mut().filter_map(|branch| branch.elements_mut().next()) {
            if looks_the_same || form.source() == Some(source.element) {
                writer.patch(form, Some(old), shape, must_place);
            } else {
                *form = writer.fresh(shape, slot(source.element));
            }
        }
        xml
    }
}

fn parent_of(page: &Page) -> Option<kinedeck_model::Origin> {
    page.parent.as_ref()?.origin
}

fn is_same(old: &Shape, new: &Shape) -> bool {
    std::ptr::eq(old, new) || old == new
}

/// The `mc:AlternateContent` that offers this shape, and it alone, in several forms.
fn alternatives(shape: Element) -> Option<Element> {
    let branch =
        shape.parent_element().filter(|branch| branch.elements().filter(|form| is_shape(*form)).nth(1).is_none())?;
    branch
        .parent_element()
        .filter(|parent| parent.name() == "AlternateContent" && matches!(branch.name(), "Choice" | "Fallback"))
}

/// Of those forms, the one that was read.
fn own_form<'x, 'a>(xml: &'x mut Xml<'a>, shape: &Shape) -> Option<&'x mut Xml<'a>> {
    if xml.name() == merge::kind(xml) { Some(xml) } else { xml.find_mut(shape.origin?) }
}

/// The `p:ph` of a shape.
fn slot(shape: Element<'_>) -> Option<Xml<'static>> {
    let slot = empty_placeholder(shape).child("nvSpPr")?.child("nvPr")?.child("ph");
    slot.filter(|_| shape.elements().find_map(|child| child.child("nvPr")).child("ph").is_some())
}
