//! From a press of the pointer to its release.

use std::sync::Arc;

use kinedeck::Ticks;
use kinedeck::edit::NewShape;
use kinedeck::model::ShapeId;
use kinedeck::model::rig::RigId;
use kinedeck::model::timing::NodeId;
use kinedeck_picture::kurbo::{Point, Rect};

use super::board::{Board, Hit};
use super::create::Create;
use super::flight::Flight;
use super::gesture::{Gesture, Outcome, Pointer};
use super::handles::Handle;
use super::lines::LineDrag;
use super::links::Tying;
use super::posing::Pose;
use super::target::Target;
use super::tool::Tool;
use super::trails::KnobKind;
use super::transform::Transform;
use super::{Viewport, clipboard, tables};
use crate::edit::Workspace;

/// Screen points. A pointer that strays less is clicking.
const DRAG_START: f64 = 4.0;
/// A preview rests for this long on its last pose.
const LINGER: Ticks = Ticks::from_millis(350);

pub struct Press {
    pub from: Point,
    pub pointer: Pointer,
    pub grip: Grip,
    click: Click,
    /// To go back to if it is cancelled.
    playhead: Option<Ticks>,
}

/// What dragging does.
pub enum Grip {
    Nothing,
    Pan,
    /// With the shapes that stay selected.
    Marquee(Vec<ShapeId>),
    Text,
    Edit(Box<dyn Gesture>),
}

/// What happens instead if the pointer is released where it was pressed.
enum Click {
    Nothing,
    Select(Vec<ShapeId>),
    Type(ShapeId),
    Then(Outcome),
}

fn edit(gesture: impl Gesture + 'static) -> Grip {
    Grip::Edit(Box::new(gesture))
}

impl Viewport {
    /// `clicks` is 2 for the second press of a double click.
    pub(super) fn begin_press(&mut self, pointer: Pointer, clicks: u32, workspace: &mut Workspace) -> Option<()> {
        workspace.playhead.stop();
        // Nothing can be aimed at in a transition.
        workspace.playhead.seek(workspace.playhead.time.filter(|time| *time >= Ticks::ZERO));
        self.keep_up(workspace);
        let board = self.boards.current(workspace)?;
        let target = self.target(&board, &workspace.document.selection().shapes, pointer);
        if !matches!(target, Target::Text(..) | Target::Border(_)) {
            self.end_typing(workspace);
        }
        let (board, id) = (self.boards.current(workspace)?, workspace.document.fresh_id());
        let (board, selected) = (&board, workspace.document.selection().shapes.clone());
        self.link = None;
        let mut click = Click::Nothing;
        let grip = match (target, self.tool) {
            (Target::Knob(knob), tool) => {
                workspace.document.select_effects(vec![knob.effect]);
                click = Click::Then(match &knob.kind {
                    KnobKind::Key(key) => Outcome::Keyed(knob.effect, key.time),
                    _ => Outcome::Solved(knob.effect),
                });
                match knob.kind {
                    KnobKind::Landing(_) if pointer.varies && tool != Tool::Pose => {
                        edit(Flight::throw_on(board, &knob, pointer, NodeId(id))?)
                    }
                    _ => edit(Flight::steer(board, &knob, knob.at, pointer)?),
                }
            }
            (Target::Handle(_, handle), Tool::Pose) => {
                edit(Pose::new(board, board.roots(&selected).first()?, handle, pointer, NodeId(id)))
            }
            (Target::Handle(_, handle), _) => edit(Transform::new(board, &selected, handle, pointer, ShapeId(id))?),
            (Target::Dot(shape, time), _) => {
                workspace.document.select_shapes(vec![shape]);
                workspace.playhead.seek(Some(time));
                let board = self.boards.current(workspace)?;
                edit(Pose::new(&board, board.item(shape)?, Handle::Body, pointer, NodeId(id)))
            }
            (Target::LineEnd(line, last), _) => edit(LineDrag::of_end(board, line, last)?),
            (Target::Border(border), _) => edit(border),
            (Target::Text(shape, cell), _) => {
                let is_same = self.typing.as_ref().is_some_and(|typing| typing.cell == cell);
                let typing = if is_same { self.typing.as_mut() } else { self.start_typing(shape, cell, workspace) };
                typing?.press(pointer.at, clicks, pointer.constrains && is_same);
                Grip::Text
            }
            (Target::Link(link, end), _) => {
                workspace.document.select_shapes(Vec::new());
                self.link = Some(link);
                end.and_then(|end| Tying::again(board, link, end)).map_or(Grip::Nothing, edit)
            }
            (Target::Shape(shape, hit), Tool::Select) => {
                let grip;
                (grip, click) = press_on_shape(board, (shape, &hit), pointer, clicks, ShapeId(id), workspace);
                grip
            }
            (Target::Shape(shape, _), tool) => {
                workspace.document.select_shapes(vec![shape]);
                let (item, id) = (board.item(shape)?, NodeId(id));
                match (tool, self.trails.first_landing(shape)) {
                    (Tool::Throw, Some(knob)) if !pointer.varies && board.time.is_none() => {
                        edit(Flight::steer(board, knob, item.staged.center, pointer)?)
                    }
                    (Tool::Throw, _) => edit(Flight::throw(board, item, pointer, id)),
                    (Tool::Bounce, _) => edit(Flight::drop(board, item, pointer, id)),
                    _ => edit(Pose::new(board, item, Handle::Body, pointer, id)),
                }
            }
            (Target::Nothing, Tool::Hand) => Grip::Pan,
            (Target::Nothing, Tool::Text) => edit(Create::new(board, NewShape::TextBox, pointer, ShapeId(id))),
            (Target::Nothing, Tool::Figure(name)) => {
                edit(Create::new(board, NewShape::Figure(name.into()), pointer, ShapeId(id)))
            }
            (Target::Nothing, Tool::Line(kind)) => edit(LineDrag::draw(board, kind, pointer, ShapeId(id))),
            (Target::Nothing, Tool::Link(tie)) => edit(Tying::new(board, tie, pointer, RigId(id))),
            (Target::Nothing, _) => {
                let kept = if pointer.constrains || pointer.varies { selected } else { Vec::new() };
                workspace.document.select_shapes(kept.clone());
                Grip::Marquee(kept)
            }
        };
        self.press = Some(Press { from: pointer.at, pointer, grip, click, playhead: workspace.playhead.time });
        Some(())
    }

    pub(super) fn drag(&mut self, pointer: Pointer, workspace: &mut Workspace) -> Option<()> {
        let press = self.press.as_mut()?;
        let has_moved = press.pointer.has_moved || !pointer.is_near(press.from, DRAG_START);
        press.pointer = Pointer { has_moved, ..pointer };
        match &mut press.grip {
            _ if !has_moved => {}
            Grip::Nothing => {}
            Grip::Pan => {
                let view = self.camera.view();
                self.camera.pan(view.on_screen(pointer.at) - view.on_screen(press.from));
            }
            Grip::Marquee(kept) => {
                let (board, area) = (self.boards.current(workspace)?, Rect::from_points(press.from, pointer.at));
                let caught = board
                    .outermost()
                    .filter(|item| area.contains_rect(item.posed_extent()) && !kept.contains(&item.id));
                workspace.document.select_shapes(kept.iter().copied().chain(caught.map(|item| item.id)).collect());
            }
            Grip::Text => self.typing.as_mut()?.drag_to(pointer.at),
            Grip::Edit(gesture) => {
                let commands = gesture.commands(press.pointer);
                workspace.document.drag(gesture.name(), commands);
                if let Outcome::Keyed(effect, seconds) = gesture.outcome() {
                    seek_into(effect, seconds, workspace);
                } else if workspace.playhead.time.is_some()
                    && workspace.document.effects().iter().any(|effect| effect.physics.is_some())
                {
                    // Each move would have to simulate up to the playhead.
                    workspace.playhead.seek(None);
                }
            }
        }
        Some(())
    }

    pub(super) fn end_press(&mut self, pointer: Pointer, workspace: &mut Workspace) -> Option<()> {
        self.drag(pointer, workspace);
        let Press { pointer, grip, click, .. } = self.press.take()?;
        match (grip, click) {
            (Grip::Edit(mut gesture), _) if pointer.has_moved || gesture.acts_on_click() => {
                let commands = gesture.commands(pointer);
                workspace.document.drag(gesture.name(), commands);
                let before = workspace.document.committed().clone();
                workspace.document.finish_drag();
                if !Arc::ptr_eq(&before, workspace.document.deck()) {
                    self.turn_to(gesture.outcome(), workspace);
                }
            }
            _ if pointer.has_moved => {}
            (_, Click::Nothing) => {}
            (_, Click::Select(shapes)) => workspace.document.select_shapes(shapes),
            (_, Click::Then(outcome)) => _ = self.turn_to(outcome, workspace),
            (_, Click::Type(shape)) => {
                let board = self.boards.current(workspace)?;
                let point = board.item(shape)?.pose.inverse() * pointer.at;
                let cell = tables::cell_at(&board, board.item(shape)?, point).map(|cell| (cell.row, cell.column));
                self.start_typing(shape, cell, workspace)?.press(point, 1, false);
            }
        }
        Some(())
    }

    pub(super) fn cancel_press(&mut self, workspace: &mut Workspace) {
        if let Some(press) = self.press.take() {
            workspace.document.cancel_drag();
            workspace.playhead.seek(press.playhead);
        }
    }

    pub(super) fn turn_to(&mut self, outcome: Outcome, workspace: &mut Workspace) -> Option<()> {
        match outcome {
            Outcome::Nothing => {}
            Outcome::Added(first, count) => {
                self.tool = Tool::Select;
                clipboard::select_added(&mut workspace.document, first, count);
            }
            Outcome::AddedText(shape) => {
                self.tool = Tool::Select;
                workspace.document.finish_solving();
                self.start_typing(shape, None, workspace)?;
                self.new_text = Some((shape, workspace.document.editor().position()));
            }
            Outcome::Solved(effect) => {
                workspace.document.select_effects(vec![effect]);
                let span = *workspace.scene()?.clip().effect_spans().get(&effect)?;
                workspace.playhead.preview(span.begin, span.end + LINGER);
            }
            Outcome::Keyed(effect, seconds) => {
                workspace.document.select_effects(vec![effect]);
                seek_into(effect, seconds, workspace);
            }
        }
        Some(())
    }
}

fn seek_into(effect: NodeId, seconds: f64, workspace: &mut Workspace) {
    if let Some(span) = workspace.scene().and_then(|scene| scene.clip().effect_spans().remove(&effect)) {
        workspace.playhead.seek(Some(span.begin + Ticks::from_seconds(seconds)));
    }
}

/// With the Select tool. Clicks go from a group to its member, and from a shape to its text.
fn press_on_shape(
    board: &Arc<Board>,
    (shape, hit): (ShapeId, &Hit),
    pointer: Pointer,
    clicks: u32,
    id: ShapeId,
    workspace: &mut Workspace,
) -> (Grip, Click) {
    let selected = workspace.document.selection().shapes.clone();
    let (was_selected, adds) = (selected.contains(&shape), pointer.constrains || pointer.varies);
    let others: Vec<_> = selected.iter().copied().filter(|other| *other != shape && (adds || was_selected)).collect();
    let with_it = [&others[..], &[shape]].concat();
    let (innermost, deeper) =
        (hit.lineage[hit.lineage.len() - 1], hit.lineage.iter().skip_while(|id| **id != shape).nth(1));
    let wants_typing = |shape| {
        board.item(shape).is_some_and(|item| match clicks {
            1 => item.prompt.is_some() || item.is_text() && was_selected && hit.is_firm,
            _ => item.takes_text(),
        })
    };
    let click = match deeper {
        _ if adds => Click::Select(if was_selected { others.clone() } else { with_it.clone() }),
        _ if !others.is_empty() => Click::Select(vec![shape]),
        Some(_) if clicks > 1 && !board.item(innermost).is_some_and(|item| item.is_text()) => {
            Click::Select(vec![innermost])
        }
        Some(member) if clicks == 1 && was_selected => Click::Select(vec![*member]),
        _ if (deeper.is_none() || clicks > 1) && wants_typing(innermost) => Click::Type(innermost),
        _ => Click::Select(vec![shape]),
    };
    // A drag that starts on the empty part of a box is after what lies within it.
    if !hit.is_firm && !was_selected {
        return (Grip::Marquee(others), click);
    }
    if !was_selected {
        workspace.document.select_shapes(with_it.clone());
    }
    (Transform::new(board, &with_it, Handle::Body, pointer, id).map_or(Grip::Nothing, edit), click)
}
