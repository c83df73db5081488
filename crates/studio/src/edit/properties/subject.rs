//! What is selected, read once for each state of the deck.

use std::sync::Arc;

use kinedeck::edit::Selection;
use kinedeck::edit::view::{self, EffectView, ShapeView, StyleView};
use kinedeck::model::{Content, Deck, Shape, ShapeId, Slide};

pub struct Subject {
    pub deck: Arc<Deck>,
    pub slide: Arc<Slide>,
    pub selection: Selection,
    pub shapes: Vec<(Arc<Shape>, ShapeView)>,
    /// The selected shapes, with each group replaced by its members.
    pub leaves: Vec<Arc<Shape>>,
    /// Of the leaves that take a fill and a line.
    pub styles: Vec<(ShapeId, StyleView)>,
    /// All of the slide's.
    pub effects: Vec<EffectView>,
}

impl Subject {
    pub fn read(deck: &Arc<Deck>, selection: &Selection) -> Option<Self> {
        let slide = deck.slides[view::slide_index(deck, selection.slide?).ok()?].get().clone();
        let all: std::collections::BTreeMap<_, _> =
            crate::edit::outliner::names::all_shapes(&slide).map(|shape| (shape.id, shape)).collect();
        let read = |id: &ShapeId| Some((Arc::clone(all.get(id)?), view::shape(deck, slide.id, *id).ok()?));
        let shapes: Vec<_> = selection.shapes.iter().filter_map(read).collect();
        let (mut leaves, mut pending) = (Vec::new(), shapes.iter().rev().map(|(shape, _)| shape).collect::<Vec<_>>());
        while let Some(shape) = pending.pop() {
            pending.extend(shape.members());
            leaves.extend(shape.members().is_empty().then(|| shape.clone()));
        }
        let takes_style = |shape: &&Arc<Shape>| {
            matches!(shape.content, Content::Plain | Content::Picture(_) | Content::Connector { .. })
        };
        let style = |shape: &Arc<Shape>| Some((shape.id, view::style(deck, slide.id, shape.id).ok()?));
        Some(Self {
            styles: leaves.iter().filter(takes_style).filter_map(style).collect(),
            effects: view::effects(deck, slide.id).ok()?,
            deck: deck.clone(),
            selection: selection.clone(),
            slide,
            shapes,
            leaves,
        })
    }

    pub fn ids(&self) -> impl Iterator<Item = ShapeId> {
        self.shapes.iter().map(|(shape, _)| shape.id)
    }

    pub fn views(&self) -> impl Iterator<Item = &ShapeView> + Clone {
        self.shapes.iter().map(|(_, view)| view)
    }

    /// Of a shape on the slide, as authored.
    pub fn center(&self, shape: ShapeId) -> (f64, f64) {
        let view = view::shape(&self.deck, self.slide.id, shape);
        view.map(|view| (view.x + view.width / 2.0, view.y + view.height / 2.0)).unwrap_or_default()
    }
}
