//! Drawing lines and connectors, and dragging their ends.

use std::sync::Arc;

use egui::CursorIcon;
use kinedeck::edit::{Command, End, Frame, NewShape, Outline, Route, ShapeCommand, SlideCommand};
use kinedeck::model::resolve::frame::direction;
use kinedeck::model::{Content, ShapeId};
use kinedeck_picture::kurbo::{Point, Vec2};

use super::board::{Board, Item};
use super::gesture::{Gesture, Outcome, Pointer, bearing};
use super::ink::Ink;
use super::snap::Snapper;

/// Screen points. An end is glued from this far away.
const GLUE_REACH: f64 = 10.0;
/// Of the line that a click makes.
const USUAL_SPAN: Vec2 = Vec2::new(120.0, 0.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Plain,
    Arrow,
    /// It takes hold of a shape anywhere, and not only at the middle of a side.
    Connector(Route),
}

/// In the order of [`End::Side`].
fn sides(item: &Item) -> [Point; 4] {
    let frame = item.staged.frame();
    let shares = [(0.5, 0.0), (0.0, 0.5), (0.5, 1.0), (1.0, 0.5)];
    shares.map(|(x, y)| frame.transform() * Point::new(x * frame.size.width, y * frame.size.height))
}

fn takes_glue(item: &Item) -> bool {
    item.is_shown && !item.is_locked && item.staged.members.is_empty() && item.line_ends().is_none()
}

/// What an end that is let go here is glued to, and about where it then is.
fn glue(board: &Board, pointer: Pointer, anywhere: bool) -> Option<(End, Point)> {
    let on_side = |item: &Item| {
        let near = sides(item).into_iter().enumerate().find(|(_, side)| pointer.is_near(*side, GLUE_REACH));
        near.filter(|_| takes_glue(item)).map(|(side, place)| (End::Side(item.id, side), place))
    };
    let within = || board.hit(pointer, takes_glue).filter(|hit| anywhere && hit.is_firm)?.lineage.pop();
    let found = board.items.iter().rev().find_map(on_side).or_else(|| Some((End::Shape(within()?), pointer.at)));
    found.filter(|_| pointer.snaps || anywhere)
}

/// The places for glue on the shapes around the pointer.
pub fn paint_sides(ink: &Ink, board: &Board) {
    let Some(pointer) = ink.pointer.map(|pointer| ink.view.on_slide(pointer)) else { return };
    let reach = GLUE_REACH / ink.view.scale;
    let near =
        board.items.iter().filter(|item| item.extent().inflate(reach, reach).contains(pointer) && takes_glue(item));
    for side in near.flat_map(sides) {
        ink.round_handle(side, ink.colors.accent);
        if side.distance(pointer) <= reach {
            ink.dot(side, 5.0, ink.colors.accent);
        }
    }
}

pub struct LineDrag {
    board: Arc<Board>,
    id: ShapeId,
    task: Task,
    /// Of the end that stays.
    fixed: Point,
    snapper: Snapper,
}

enum Task {
    Draw(LineKind, End),
    MoveEnd { last: bool, is_connector: bool },
}

impl LineDrag {
    pub fn draw(board: &Arc<Board>, kind: LineKind, pointer: Pointer, id: ShapeId) -> Self {
        let mut snapper = board.snapper(&[]);
        let free = snapper.snap_point(pointer.at, [true, true], pointer);
        let glued = glue(board, pointer, matches!(kind, LineKind::Connector(_)));
        let (start, fixed) = glued.unwrap_or((End::Point(free.x, free.y), free));
        Self { board: board.clone(), id, task: Task::Draw(kind, start), fixed, snapper }
    }

    pub fn of_end(board: &Arc<Board>, id: ShapeId, last: bool) -> Option<Self> {
        let item = board.item(id)?;
        let task = Task::MoveEnd { last, is_connector: matches!(item.staged.shape.content, Content::Connector { .. }) };
        let fixed = item.line_ends()?[usize::from(!last)];
        Some(Self { board: board.clone(), id, task, fixed, snapper: board.snapper(&[id]) })
    }

    fn end(&mut self, pointer: Pointer) -> End {
        let shape = |end: End| if let End::Shape(id) | End::Side(id, _) = end { Some(id) } else { None };
        let glued = match self.task {
            Task::Draw(kind, start) => glue(&self.board, pointer, matches!(kind, LineKind::Connector(_)))
                .filter(|(end, _)| shape(*end) != shape(start) || matches!(end, End::Side(..)) && *end != start),
            Task::MoveEnd { is_connector, .. } => glue(&self.board, pointer, false).filter(|_| is_connector),
        };
        let is_free = glued.is_none() && !pointer.constrains;
        let (snapped, span) = (self.snapper.snap_point(pointer.at, [is_free; 2], pointer), pointer.at - self.fixed);
        let place = match (pointer.has_moved, pointer.constrains) {
            (false, _) => self.fixed + USUAL_SPAN,
            (true, true) => self.fixed + direction((bearing(span) / 45.0).round() * 45.0) * span.length(),
            (true, false) => snapped,
        };
        glued.map_or(End::Point(place.x, place.y), |(end, _)| end)
    }
}

impl Gesture for LineDrag {
    fn name(&self) -> &'static str {
        match self.task {
            Task::Draw(LineKind::Connector(_), _) => "Add a connector",
            Task::Draw(..) => "Add a line",
            Task::MoveEnd { .. } => "Move the end of a line",
        }
    }

    fn commands(&mut self, pointer: Pointer) -> Vec<Command> {
        let (to, board, id) = (self.end(pointer), &self.board, self.id);
        match self.task {
            Task::MoveEnd { last, .. } => vec![board.on_shape(id, ShapeCommand::MoveEnd { last, to })],
            Task::Draw(_, from) if from == to => Vec::new(),
            Task::Draw(kind, from) => {
                let route = if let LineKind::Connector(route) = kind { route } else { Route::Straight };
                let (shape, frame) = (NewShape::Connector { from, to, route }, Frame::default());
                let head = Outline { end_arrow: Some(kind != LineKind::Plain), ..Outline::default() };
                vec![
                    board.on_slide(SlideCommand::AddShape { id, shape, frame, name: None }),
                    board.on_shape(id, ShapeCommand::SetOutline(head)),
                ]
            }
        }
    }

    fn acts_on_click(&self) -> bool {
        matches!(self.task, Task::Draw(_, End::Point(..)))
    }

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Crosshair
    }

    fn paint(&self, ink: &Ink) {
        self.snapper.paint(ink);
        if !matches!(self.task, Task::MoveEnd { is_connector: false, .. }) {
            paint_sides(ink, &self.board);
        }
    }

    fn outcome(&self) -> Outcome {
        if matches!(self.task, Task::Draw(..)) { Outcome::Added(self.id, 1) } else { Outcome::Nothing }
    }
}
