//! What a press would take hold of, with the tool in hand.

use egui::CursorIcon;
use kinedeck::Ticks;
use kinedeck::model::ShapeId;
use kinedeck::model::rig::RigId;
use kinedeck_picture::kurbo::{Point, Rect};

use super::board::{Board, Hit, Item};
use super::gesture::{Gesture, Pointer};
use super::handles::{Cage, Handle};
use super::tables::{self, Border};
use super::tool::Tool;
use super::trails::Knob;
use super::{Viewport, links, posing, transform};

/// Screen points: of the rim by which a box is moved while its text is edited, and around the end of a line.
const RIM: f64 = 5.0;
const END_REACH: f64 = 8.0;

pub enum Target {
    Nothing,
    Knob(Knob),
    /// Of a path, with the time at which the shape is there.
    Dot(ShapeId, Ticks),
    Handle(Cage, Handle),
    /// With whether it is the last.
    LineEnd(ShapeId, bool),
    Border(Border),
    /// In the shape whose text is being edited; in a table, with the row and the column.
    Text(ShapeId, Option<(usize, usize)>),
    /// With the end, if it is on one.
    Link(RigId, Option<usize>),
    /// The shape that a press selects, which is the hit or a group around it.
    Shape(ShapeId, Hit),
}

/// What a selection is held by.
pub enum Grips {
    Cage(Cage),
    Ends(ShapeId, [Point; 2]),
}

impl Viewport {
    pub(super) fn grips(&self, board: &Board, items: &[&Item]) -> Option<Grips> {
        match (self.tool, items) {
            _ if self.typing.is_some() => None,
            (Tool::Pose, [only]) => Some(Grips::Cage(posing::cage(board, only))),
            (Tool::Select, [only]) if let Some(ends) = only.line_ends() => Some(Grips::Ends(only.id, ends)),
            (Tool::Select, _) => transform::cage(items).map(Grips::Cage),
            _ => None,
        }
    }

    pub(super) fn target(&self, board: &Board, selected: &[ShapeId], pointer: Pointer) -> Target {
        let shapes = || self.shape_or_ghost(board, selected, pointer);
        match self.tool {
            Tool::Hand | Tool::Text | Tool::Figure(_) | Tool::Line(_) => Target::Nothing,
            Tool::Link(_) => match links::link_at(board, pointer) {
                Some((id, end)) if end.is_none() || self.link == Some(id) => Target::Link(id, end),
                _ => Target::Nothing,
            },
            _ => self.control(board, selected, pointer).unwrap_or_else(shapes),
        }
    }

    /// The small things that lie over the shapes.
    fn control(&self, board: &Board, selected: &[ShapeId], pointer: Pointer) -> Option<Target> {
        let items = board.roots(selected);
        let grip = || match self.grips(board, &items)? {
            Grips::Cage(cage) => cage.handle_at(pointer).map(|handle| Target::Handle(cage, handle)),
            Grips::Ends(id, ends) => {
                ends.iter().position(|end| pointer.is_near(*end, END_REACH)).map(|end| Target::LineEnd(id, end == 1))
            }
        };
        let border = || match items[..] {
            [only] if self.tool == Tool::Select => Border::at(board, only, pointer).map(Target::Border),
            _ => None,
        };
        if self.typing.is_some() {
            return border().or_else(|| self.text_at(board, pointer));
        }
        let knob = self.trails.knob_at(pointer).filter(|_| self.takes_knobs(pointer)).cloned().map(Target::Knob);
        knob.or_else(grip).or_else(border).or_else(|| self.thread(board, pointer))
    }

    /// A link, or with the Pose tool a path. Over a shape that is no backdrop, they leave the shape to be dragged.
    fn thread(&self, board: &Board, pointer: Pointer) -> Option<Target> {
        let is_small = |item: &Item| item.extent().area() < board.area().area() / 4.0;
        let is_clear = || board.hit(pointer, |item| is_small(item) && !item.is_text()).is_none_or(|hit| !hit.is_firm);
        match self.tool {
            Tool::Select if !self.hides_motion => {
                let (id, end) = links::link_at(board, pointer)?;
                (self.link == Some(id) || end.is_none() && is_clear()).then_some(Target::Link(id, end))
            }
            Tool::Pose if !pointer.varies => {
                let (shape, time) = self.trails.dot_at(pointer)?;
                (!board.item(shape)?.posed_extent().contains(pointer.at) && is_clear())
                    .then_some(Target::Dot(shape, time))
            }
            _ => None,
        }
    }

    /// With Ctrl, the Pose tool adds a key instead of moving one.
    fn takes_knobs(&self, pointer: Pointer) -> bool {
        !(self.tool == Tool::Pose && pointer.varies)
    }

    fn text_at(&self, board: &Board, pointer: Pointer) -> Option<Target> {
        let item = board.item(self.typing.as_ref()?.shape)?;
        let (frame, rim) = (item.staged.frame(), RIM * pointer.pixel);
        let own = frame.transform().inverse() * pointer.at;
        let is_on_words = item.staged.paragraphs.iter().any(|paragraph| paragraph.bounds.contains(pointer.at));
        if is_on_words || frame.own_box().inset(-rim).contains(own) {
            return Some(Target::Text(
                item.id,
                tables::cell_at(board, item, pointer.at).map(|cell| (cell.row, cell.column)),
            ));
        }
        let rim = frame.own_box().inset(rim).contains(own);
        rim.then(|| Target::Shape(item.id, Hit { lineage: board.lineage(item.id), is_firm: false }))
    }

    fn shape_or_ghost(&self, board: &Board, selected: &[ShapeId], pointer: Pointer) -> Target {
        let hit = board.hit(pointer, |_| true);
        let inked = hit.as_ref().filter(|hit| hit.is_firm).and_then(|hit| board.item(*hit.lineage.last()?));
        // The empty part of a selected box, and a ghost, give way to any ink but that of something far larger.
        let prevails = |area: Rect| inked.is_none_or(|item| item.extent().area() > 2.0 * area.area());
        let holds = |item: &&Item| {
            let frame = item.staged.frame();
            let is_on_it = hit.as_ref().is_some_and(|hit| hit.is_firm && hit.lineage.contains(&item.id));
            let is_within = frame.own_box().contains(frame.transform().inverse() * pointer.at);
            self.tool == Tool::Select && !is_on_it && is_within && item.line_ends().is_none() && prevails(item.extent())
        };
        if let Some(item) = board.roots(selected).into_iter().rfind(holds) {
            return Target::Shape(item.id, Hit { lineage: board.lineage(item.id), is_firm: false });
        }
        let is_clear = |knob: &&Knob| board.item(knob.shape).is_some_and(|item| prevails(item.extent()));
        let ghost = self
            .trails
            .ghost_at(board, pointer)
            .filter(is_clear)
            .filter(|_| self.typing.is_none() && self.takes_knobs(pointer));
        match (ghost, hit) {
            (Some(knob), _) => Target::Knob(knob.clone()),
            (None, Some(hit)) => Target::Shape(level(board, selected, &hit), hit),
            (None, None) => Target::Nothing,
        }
    }

    pub(super) fn cursor(&self, target: &Target, selected: &[ShapeId]) -> CursorIcon {
        match (target, self.tool) {
            (Target::Handle(cage, handle), _) => cage.cursor(*handle),
            (Target::Border(border), _) => border.cursor(),
            (Target::Text(..), _) | (_, Tool::Text) => CursorIcon::Text,
            (Target::Link(_, None) | Target::Dot(..), _) => CursorIcon::PointingHand,
            (Target::LineEnd(..), _) | (_, Tool::Figure(_) | Tool::Line(_) | Tool::Link(_)) => CursorIcon::Crosshair,
            (Target::Shape(id, _), Tool::Select) if selected.contains(id) => CursorIcon::Move,
            (Target::Shape(..), Tool::Select) => CursorIcon::Default,
            (Target::Knob(_) | Target::Link(..) | Target::Shape(..), _) | (_, Tool::Hand) => CursorIcon::Grab,
            (Target::Nothing, _) => CursorIcon::Default,
        }
    }
}

/// A selected shape stays selected. Otherwise a click goes as deep into groups as the selection is.
fn level(board: &Board, selected: &[ShapeId], hit: &Hit) -> ShapeId {
    let is_open = |group: &&ShapeId| selected.iter().any(|id| id != *group && board.lineage(*id).contains(group));
    let depth = hit.lineage.iter().take_while(is_open).count().min(hit.lineage.len() - 1);
    hit.lineage.iter().copied().rfind(|id| selected.contains(id)).unwrap_or(hit.lineage[depth])
}
