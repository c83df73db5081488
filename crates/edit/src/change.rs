//! The difference between two states of a deck. Whatever they share is skipped unread.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_model::{Content, Deck, Shape, ShapeId, Slide, SlideCell, SlideId, all_shapes};
use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Changes {
    pub deck: Vec<Field>,
    /// In the new order, then those removed.
    pub slides: Vec<SlideChange>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SlideChange {
    pub id: SlideId,
    pub fields: Vec<Field>,
    /// Members of groups included. Empty for a slide that was added or removed.
    pub shapes: Vec<ShapeChange>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ShapeChange {
    pub id: ShapeId,
    pub fields: Vec<Field>,
}

/// What changed about a deck, a slide or a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Added,
    Removed,
    /// Which slides, shapes or members it holds, or their order.
    Order,
    Name,
    Hidden,
    Sections,
    Shows,
    Background,
    Notes,
    Transition,
    Advance,
    Effects,
    Physics,
    /// The update graph, or the links.
    Rig,
    Description,
    Placement,
    Geometry,
    Style,
    /// A picture, a table, or what a connector is glued to.
    Content,
    Text,
    Link,
    Other,
}

impl Changes {
    pub fn between(old: &Deck, new: &Deck) -> Self {
        let deck = differing([
            (Field::Order, !old.slides.iter().map(|cell| cell.id()).eq(new.slides.iter().map(|cell| cell.id()))),
            (Field::Name, old.title != new.title),
            (Field::Sections, old.sections != new.sections),
            (Field::Shows, old.show != new.show),
        ]);
        let whole = |id, field| SlideChange { id, fields: vec![field], shapes: Vec::new() };
        let (touched, removed) = touched_slides(old, new);
        let changed = touched.into_iter().filter_map(|(before, index)| match (before, &new.slides[index]) {
            (Some(before), cell) => SlideChange::between(before.get(), cell.get()),
            (None, cell) => Some(whole(cell.id(), Field::Added)),
        });
        Self { deck, slides: changed.chain(removed.into_iter().map(|id| whole(id, Field::Removed))).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.deck.is_empty() && self.slides.is_empty()
    }
}

type Touched<'a> = (Option<&'a Arc<SlideCell>>, usize);

/// The index of each slide of `new` that `old` does not share, with its old self; and the slides that are gone.
pub(crate) fn touched_slides<'a>(old: &'a Deck, new: &Deck) -> (Vec<Touched<'a>>, Vec<SlideId>) {
    let shared = |(a, b): &(&Arc<SlideCell>, &Arc<SlideCell>)| Arc::ptr_eq(a, b);
    let head = old.slides.iter().zip(&new.slides).take_while(shared).count();
    let tail = old.slides[head..].iter().rev().zip(new.slides[head..].iter().rev()).take_while(shared).count();
    let mut before: BTreeMap<_, _> = old.slides[head..old.slides.len() - tail].iter().map(|c| (c.id(), c)).collect();
    let paired = (head..new.slides.len() - tail).map(|index| (before.remove(&new.slides[index].id()), index));
    let touched = paired.filter(|(cell, index)| cell.is_none_or(|cell| !Arc::ptr_eq(cell, &new.slides[*index])));
    (touched.collect(), before.into_keys().collect())
}

impl SlideChange {
    pub(crate) fn between(old: &Slide, new: &Slide) -> Option<Self> {
        let mut before: BTreeMap<_, _> = all_shapes(&old.page.shapes).map(|shape| (shape.id, shape)).collect();
        let mut shapes = Vec::new();
        for shape in all_shapes(&new.page.shapes) {
            let fields = before.remove(&shape.id).map_or_else(|| vec![Field::Added], |old| shape_fields(old, shape));
            shapes.extend((!fields.is_empty()).then_some(ShapeChange { id: shape.id, fields }));
        }
        shapes.extend(before.into_keys().map(|id| ShapeChange { id, fields: vec![Field::Removed] }));
        let same_timing = old.timing.as_ref().map(Arc::as_ptr) == new.timing.as_ref().map(Arc::as_ptr);
        let mut fields = differing([
            (Field::Order, !same_ids(&old.page.shapes, &new.page.shapes)),
            (Field::Name, old.page.name != new.page.name),
            (Field::Hidden, old.hidden != new.hidden),
            (Field::Background, old.page.background != new.page.background),
            (Field::Notes, old.notes != new.notes),
            (Field::Transition, old.transition != new.transition),
            (Field::Advance, old.advance != new.advance),
            (Field::Effects, !same_timing && old.timing != new.timing),
            (Field::Physics, old.physics != new.physics),
            (Field::Rig, old.rig != new.rig),
        ]);
        if fields.is_empty() && shapes.is_empty() {
            fields.extend((old != new).then_some(Field::Other));
        }
        (!fields.is_empty() || !shapes.is_empty()).then_some(Self { id: new.id, fields, shapes })
    }
}

fn shape_fields(old: &Arc<Shape>, new: &Arc<Shape>) -> Vec<Field> {
    if Arc::ptr_eq(old, new) {
        return Vec::new();
    }
    let is_group = matches!((&old.content, &new.content), (Content::Group(_), Content::Group(_)));
    let same_content = match (&old.content, &new.content) {
        (Content::Picture(old), Content::Picture(new)) if Arc::ptr_eq(old, new) => true,
        (old, new) => is_group || old == new,
    };
    let mut fields = differing([
        (Field::Order, !same_ids(old.members(), new.members())),
        (Field::Name, old.name != new.name),
        (Field::Description, old.description != new.description),
        (Field::Hidden, old.hidden != new.hidden),
        (Field::Placement, old.placement != new.placement),
        (Field::Geometry, old.geometry != new.geometry),
        (Field::Style, old.style != new.style),
        (Field::Content, !same_content),
        (Field::Text, old.text != new.text),
        (Field::Link, old.action != new.action),
        (Field::Physics, old.physics != new.physics),
    ]);
    if fields.is_empty() && !is_group && old != new {
        fields.push(Field::Other);
    }
    fields
}

fn same_ids(old: &[Arc<Shape>], new: &[Arc<Shape>]) -> bool {
    old.iter().map(|shape| shape.id).eq(new.iter().map(|shape| shape.id))
}

fn differing<const N: usize>(checks: [(Field, bool); N]) -> Vec<Field> {
    checks.into_iter().filter_map(|(field, differs)| differs.then_some(field)).collect()
}
