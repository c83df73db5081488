//! Which slide, shape or timing node of the deck as read each one of the deck now comes from.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use kinedeck_model::timing::Node;
use kinedeck_model::{Deck, Origin, Shape, Slide, SlideCell, all_shapes};

/// Each index is that of a slide in the deck as read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairing {
    Untouched(usize),
    Changed(usize),
    /// A duplicate, which may have been changed since.
    Copy(usize),
    New,
}

impl Pairing {
    /// The slide as read that this one is, rather than copies.
    pub fn kept(self) -> Option<usize> {
        match self {
            Self::Untouched(index) | Self::Changed(index) => Some(index),
            Self::Copy(_) | Self::New => None,
        }
    }
}

/// One for each slide of `now`. Untouched slides are not loaded.
pub fn pair_slides(as_read: &Deck, now: &Deck) -> Vec<Pairing> {
    let by_id: HashMap<_, _> = as_read.slides.iter().enumerate().map(|(index, cell)| (cell.id(), index)).collect();
    let pair = |cell: &Arc<SlideCell>| match by_id.get(&cell.id()) {
        Some(&index) => {
            let old = &as_read.slides[index];
            if Arc::ptr_eq(old, cell) || old.get() == cell.get() {
                Pairing::Untouched(index)
            } else {
                Pairing::Changed(index)
            }
        }
        None => {
            // Whatever was copied has been loaded.
            let origin = cell.get().page.origin;
            let is_source =
                |old: &Arc<SlideCell>| origin.is_some() && old.is_loaded() && old.get().page.origin == origin;
            as_read.slides.iter().position(is_source).map_or(Pairing::New, Pairing::Copy)
        }
    };
    now.slides.iter().map(pair).collect()
}

/// The shapes, at any depth, and the timing nodes of a slide as read.
#[derive(Default)]
pub struct Originals<'a> {
    shapes: HashMap<Origin, &'a Arc<Shape>>,
    timing: Option<&'a Node>,
    nodes: OnceLock<HashMap<Origin, &'a Node>>,
}

impl<'a> Originals<'a> {
    pub fn of(slide: &'a Slide) -> Self {
        let shapes = all_shapes(&slide.page.shapes).filter_map(|shape| Some((shape.origin?, shape))).collect();
        Self { shapes, timing: slide.timing.as_deref(), nodes: OnceLock::new() }
    }

    /// What a shape was when read. If their ids differ, it is a copy of that.
    pub fn shape(&self, shape: &Shape) -> Option<&'a Arc<Shape>> {
        self.shapes.get(&shape.origin?).copied()
    }

    pub fn node(&self, node: &Node) -> Option<&'a Node> {
        let nodes = self.timing.into_iter().flat_map(Node::nodes);
        let by_origin = || nodes.filter_map(|node| Some((node.origin?, node))).collect();
        self.nodes.get_or_init(by_origin).get(&node.origin?).copied()
    }
}
