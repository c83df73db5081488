//! Moving, resizing and turning the selection.

use std::sync::Arc;

use egui::CursorIcon;
use kinedeck::edit::{self, Command, End, ShapeCommand, SlideCommand};
use kinedeck::model::resolve::frame::turn;
use kinedeck::model::resolve::{Frame, Space};
use kinedeck::model::{Content, ShapeId};
use kinedeck_picture::kurbo::Vec2;

use super::board::{Board, Item, extent, ids};
use super::gesture::{Gesture, Outcome, Pointer};
use super::handles::{Cage, Handle, Hold};
use super::ink::Ink;

/// One shape's own box, or the upright box around several.
pub fn cage(items: &[&Item]) -> Option<Cage> {
    let frame = if let [only] = items { only.staged.frame() } else { Frame::upright(extent(items)?) };
    let is_picture = |item: &&Item| matches!(item.staged.shape.content, Content::Picture(_) | Content::Equation(_));
    Some(Cage {
        frame,
        turns: !items.iter().any(|item| item.is_table()),
        is_proportional: items.iter().all(is_picture),
    })
}

pub fn place(board: &Board, item: &Item, frame: Frame) -> Command {
    let corner = frame.center - frame.size.to_vec2() / 2.0;
    let may_turn = !item.is_table();
    let frame = edit::Frame {
        rotation: may_turn.then_some(frame.rotation),
        flip_horizontal: may_turn.then_some(frame.flip.x < 0.0),
        flip_vertical: may_turn.then_some(frame.flip.y < 0.0),
        ..edit::Frame::new(corner.x, corner.y, frame.size.width, frame.size.height)
    };
    board.on_shape(item.id, ShapeCommand::Place(frame))
}

fn shifted(frame: Frame, shift: Vec2) -> ShapeCommand {
    let corner = frame.center - frame.size.to_vec2() / 2.0 + shift;
    ShapeCommand::Place(edit::Frame::at(corner.x, corner.y))
}

/// A connector that leaves the shape that it is glued to comes loose.
pub fn moves(board: &Board, items: &[&Item], shift: Vec2) -> Vec<Command> {
    let (mut commands, moving) = (Vec::new(), ids(items));
    for item in items.iter().filter(|_| shift != Vec2::ZERO) {
        commands.push(board.on_shape(item.id, shifted(board.authored(item), shift)));
        let Content::Connector { start, end } = item.staged.shape.content else { continue };
        for ((last, glue), end) in [(false, start), (true, end)].into_iter().zip(item.line_ends().into_iter().flatten())
        {
            if glue.is_some_and(|(shape, _)| !board.lineage(shape).iter().any(|id| moving.contains(id))) {
                let to = End::Point(end.x + shift.x, end.y + shift.y);
                commands.push(board.on_shape(item.id, ShapeCommand::MoveEnd { last, to }));
            }
        }
    }
    commands
}

/// The backmost copy gets `id`. That of a single shape lies just in front of it, in the same group.
pub fn copies(board: &Board, items: &[&Item], id: ShapeId, shift: Vec2) -> Vec<Command> {
    match items {
        [only] => vec![
            board.on_shape(only.id, ShapeCommand::Duplicate { id, name: None }),
            board.on_shape(id, shifted(board.authored(only), shift)),
        ],
        _ => vec![board.on_slide(SlideCommand::DuplicateShapes { id, shapes: ids(items), shift: shift.into() })],
    }
}

/// Turns them together, about the centre of `cage`.
pub fn turns(board: &Board, items: &[&Item], cage: &Frame, degrees: f64) -> Vec<Command> {
    let turned = |item: &&Item| {
        let own = board.authored(item);
        let center = turn(degrees) * (own.center - cage.center).to_point() + cage.center.to_vec2();
        place(board, item, Frame { center, rotation: own.rotation + degrees, ..own })
    };
    items.iter().map(turned).collect()
}

/// Takes them from the upright box `old` to `new`, as a group would its members.
pub fn stretches(board: &Board, items: &[&Item], old: &Frame, new: &Frame) -> Vec<Command> {
    let space = Space::within(new, old.placement().bounds);
    items.iter().map(|item| place(board, item, space.place(&board.authored(item).placement()))).collect()
}

pub struct Transform {
    board: Arc<Board>,
    shapes: Vec<ShapeId>,
    hold: Hold,
    /// For the copies, if Ctrl is held.
    id: ShapeId,
    is_copying: bool,
}

impl Transform {
    pub fn new(
        board: &Arc<Board>,
        selected: &[ShapeId],
        handle: Handle,
        pointer: Pointer,
        id: ShapeId,
    ) -> Option<Self> {
        let items = board.roots(selected);
        let (shapes, cage) = (ids(&items), cage(&items)?);
        let hold = Hold::new(cage, handle, pointer.at, board.snapper(&shapes));
        Some(Self { board: board.clone(), shapes, hold, id, is_copying: false })
    }
}

impl Gesture for Transform {
    fn name(&self) -> &'static str {
        match self.hold.handle {
            Handle::Body if self.is_copying => "Duplicate",
            Handle::Body => "Move",
            Handle::Side(_) => "Resize",
            Handle::Turn => "Rotate",
        }
    }

    fn commands(&mut self, pointer: Pointer) -> Vec<Command> {
        let (board, old, new) = (&self.board, self.hold.cage.frame, self.hold.drag(pointer));
        let items = board.roots(&self.shapes);
        self.is_copying = pointer.varies && self.hold.handle == Handle::Body;
        match (self.hold.handle, &items[..]) {
            (Handle::Body, _) if self.is_copying => copies(board, &items, self.id, new.center - old.center),
            (Handle::Body, _) => moves(board, &items, new.center - old.center),
            (Handle::Turn, _) => turns(board, &items, &old, new.rotation - old.rotation),
            (Handle::Side(_), [only]) => vec![place(board, only, new)],
            (Handle::Side(_), _) => stretches(board, &items, &old, &new),
        }
    }

    fn cursor(&self) -> CursorIcon {
        if self.is_copying { CursorIcon::Copy } else { self.hold.cursor() }
    }

    fn paint(&self, ink: &Ink) {
        self.hold.paint(ink);
    }

    fn outcome(&self) -> Outcome {
        if self.is_copying { Outcome::Added(self.id, self.shapes.len()) } else { Outcome::Nothing }
    }
}
