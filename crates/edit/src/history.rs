use std::sync::Arc;

use kinedeck_model::timing::NodeId;
use kinedeck_model::{Deck, ShapeId, SlideId};

/// What the author has picked. Commands never read it; undo and redo restore it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub slide: Option<SlideId>,
    pub shapes: Vec<ShapeId>,
    pub effects: Vec<NodeId>,
}

#[derive(Clone)]
pub(crate) struct State {
    pub deck: Arc<Deck>,
    pub selection: Selection,
}

/// One command of the history. It holds the state on its other side, so undo and redo are the same swap.
pub(crate) struct Step {
    pub name: String,
    pub other: State,
}

#[derive(Default)]
pub(crate) struct History {
    /// Oldest first.
    pub done: Vec<Step>,
    /// The next to redo is last.
    pub undone: Vec<Step>,
}

impl History {
    pub fn push(&mut self, name: String, old: State) {
        self.undone.clear();
        self.done.push(Step { name, other: old });
    }

    /// Returns the name of the step that was undone.
    pub fn undo(&mut self, state: &mut State) -> Option<String> {
        swap(&mut self.done, &mut self.undone, state)
    }

    pub fn redo(&mut self, state: &mut State) -> Option<String> {
        swap(&mut self.undone, &mut self.done, state)
    }
}

fn swap(from: &mut Vec<Step>, to: &mut Vec<Step>, state: &mut State) -> Option<String> {
    let mut step = from.pop()?;
    std::mem::swap(&mut step.other, state);
    let name = step.name.clone();
    to.push(step);
    Some(name)
}
