//! Throwing and dropping shapes, and steering an instrument by its knobs.

use std::sync::Arc;

use kinedeck::edit::{Command, EffectCommand, InstrumentCommand, ShapeCommand, Start, view};
use kinedeck::model::ShapeId;
use kinedeck::model::instrument::{Bounce, Instrument, PoseKey, Throw};
use kinedeck::model::timing::NodeId;
use kinedeck_picture::kurbo::{Point, Rect, Size};

use super::board::{Board, Item};
use super::gesture::{Gesture, Outcome, Pointer};
use super::ink::Ink;
use super::snap::Snapper;
use super::trails::{Knob, KnobKind};

/// Points, of a new throw's arc and of a drop.
const LEAST_HEIGHT: f64 = 16.0;
/// A new throw rises by this share of the way that it goes across.
const LOFT: f64 = 0.3;

pub struct Flight {
    board: Arc<Board>,
    shape: ShapeId,
    effect: NodeId,
    task: Task,
    /// What is dragged: where it was, and the size of the shape around it.
    held: (Point, Size),
    from: Point,
    snapper: Snapper,
}

enum Task {
    /// After this effect, or else on a click of its own.
    Throw(Option<NodeId>),
    Drop,
    Steer(KnobKind),
}

impl Flight {
    fn new(board: &Arc<Board>, item: &Item, effect: NodeId, task: Task, held: Point, pointer: Pointer) -> Self {
        let (snapper, held) = (board.snapper(&[item.id]), (held, item.extent().size()));
        Self { board: board.clone(), shape: item.id, effect, task, held, from: pointer.at, snapper }
    }

    /// From where the slide's effects leave the shape.
    pub fn throw(board: &Arc<Board>, item: &Item, pointer: Pointer, effect: NodeId) -> Self {
        Self::new(board, item, effect, Task::Throw(None), item.pose * item.staged.center, pointer)
    }

    /// Onwards from a landing.
    pub fn throw_on(board: &Arc<Board>, knob: &Knob, pointer: Pointer, effect: NodeId) -> Option<Self> {
        Some(Self::new(board, board.item(knob.shape)?, effect, Task::Throw(Some(knob.effect)), knob.at, pointer))
    }

    /// A shape has one entrance, so one that bounces already is steered instead.
    pub fn drop(board: &Arc<Board>, item: &Item, pointer: Pointer, effect: NodeId) -> Self {
        let (effects, home) = (view::effects(&board.scene.deck, board.slide).unwrap_or_default(), item.staged.center);
        let known = effects.into_iter().filter(|effect| effect.shape == Some(item.id)).find_map(|effect| match effect
            .instrument
        {
            Some(Instrument::Bounce(bounce)) => Some((effect.id, Task::Steer(KnobKind::Drop(bounce, home)))),
            _ => None,
        });
        let (effect, task) = known.unwrap_or((effect, Task::Drop));
        Self::new(board, item, effect, task, home, pointer)
    }

    /// `held` is the point that goes with the pointer.
    pub fn steer(board: &Arc<Board>, knob: &Knob, held: Point, pointer: Pointer) -> Option<Self> {
        Some(Self::new(board, board.item(knob.shape)?, knob.effect, Task::Steer(knob.kind.clone()), held, pointer))
    }

    fn add(&self, instrument: Instrument, after: Option<NodeId>) -> Vec<Command> {
        let effects = after.and_then(|_| view::effects(&self.board.scene.deck, self.board.slide).ok());
        let earlier = effects.into_iter().flatten().find(|effect| Some(effect.id) == after);
        let (id, trigger) = (self.effect, earlier.as_ref().and_then(|effect| effect.trigger));
        let start = if after.is_some() { Start::AfterPrevious } else { Start::OnClick };
        let add = ShapeCommand::AddInstrument { id, instrument, start, trigger, duration: None };
        let order = earlier
            .map(|effect| Command::Effect(self.board.slide, id, EffectCommand::Reorder { to: effect.order + 1 }));
        [self.board.on_shape(self.shape, add)].into_iter().chain(order).collect()
    }
}

fn dropped(bounce: Bounce, from: Point, home: Point) -> Instrument {
    Instrument::Bounce(Bounce { height: Some((home.y - from.y).max(LEAST_HEIGHT)), across: from.x - home.x, ..bounce })
}

impl Gesture for Flight {
    fn name(&self) -> &'static str {
        match self.task {
            Task::Throw(_) => "Throw",
            Task::Drop => "Bounce into place",
            Task::Steer(KnobKind::Launch(_) | KnobKind::Landing(_) | KnobKind::Apex(..)) => "Aim a throw",
            Task::Steer(KnobKind::Drop(..)) => "Change a bounce",
            Task::Steer(KnobKind::Key(_)) => "Move a key",
        }
    }

    fn commands(&mut self, pointer: Pointer) -> Vec<Command> {
        let ((held, size), (travel, free)) = (self.held, pointer.travel(self.from));
        let free = if matches!(self.task, Task::Steer(KnobKind::Apex(..))) { [false; 2] } else { free };
        let to = held + travel + self.snapper.snap(Rect::from_center_size(held + travel, size), free, pointer);
        let set = InstrumentCommand::Set;
        let command = match &self.task {
            Task::Throw(after) => {
                // It stays on the slide if there is room.
                let headroom = held.y.min(to.y) - size.height / 2.0;
                let apex = (LOFT * (to.x - held.x).abs() + LEAST_HEIGHT).min(headroom).max(LEAST_HEIGHT).round();
                return self.add(
                    Instrument::Throw(Throw { to: Some(to.into()), apex: Some(apex), ..Throw::default() }),
                    *after,
                );
            }
            Task::Drop if pointer.has_moved => return self.add(dropped(Bounce::default(), to, held), None),
            Task::Drop => return self.add(Instrument::Bounce(Bounce::default()), None),
            Task::Steer(knob) => match knob.clone() {
                KnobKind::Launch(throw) => set(Instrument::Throw(Throw { from: Some(to.into()), ..throw })),
                KnobKind::Landing(throw) => set(Instrument::Throw(Throw { to: Some(to.into()), ..throw })),
                KnobKind::Apex(throw, y) => set(Instrument::Throw(Throw { apex: Some((y - to.y).max(1.0)), ..throw })),
                KnobKind::Drop(bounce, home) => set(dropped(bounce, to, home)),
                KnobKind::Key(key) => InstrumentCommand::SetKey(PoseKey { center: Some(to.into()), ..key }),
            },
        };
        vec![Command::Effect(self.board.slide, self.effect, EffectCommand::Instrument(command))]
    }

    fn acts_on_click(&self) -> bool {
        matches!(self.task, Task::Drop)
    }

    fn paint(&self, ink: &Ink) {
        self.snapper.paint(ink);
    }

    fn outcome(&self) -> Outcome {
        if matches!(self.task, Task::Steer(KnobKind::Key(_))) { Outcome::Nothing } else { Outcome::Solved(self.effect) }
    }
}
