//! The drag that is going on. It follows the pointer itself, since its preview may move the widget that began it.

use std::sync::Arc;

use egui::{Area, CursorIcon, Frame, Key, Order, Pos2, Rect, Stroke, Ui, vec2};
use kinedeck::edit::{Command, SlideCommand};
use kinedeck::model::timing::NodeId;

use super::keys::{self, Lever};
use super::retime::{self, Edge, Proposal};
use super::snap::Snap;
use super::{Chart, Timeline, commands, seek};
use crate::edit::Workspace;
use crate::edit::theme::Colors;

/// Seconds.
const SHORTEST_TRANSITION: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Bar(NodeId),
    Edge(NodeId, Edge),
    /// On a curve, it changes a value too.
    Key(NodeId, usize, Option<Lever>),
    TransitionStart,
}

impl Grip {
    fn hint(self) -> &'static str {
        match self {
            Self::Bar(_) => {
                "Drop it among other effects to reorder · Shift keeps it in its click · Alt turns snapping off"
            }
            Self::Key(..) => "Shift takes later keys along · Alt turns snapping off",
            Self::Edge(..) | Self::TransitionStart => "Alt turns snapping off",
        }
    }
}

pub struct Gesture {
    pub grip: Grip,
    /// As it was when the drag began.
    pub chart: Arc<Chart>,
    origin: Pos2,
    origin_time: f64,
    playhead: Option<f64>,
    pub proposal: Proposal,
}

impl Gesture {
    /// The bars stand still under one that is moved, so that it can be aimed among them.
    pub fn frozen_chart(&self) -> Option<Arc<Chart>> {
        matches!(self.grip, Grip::Bar(_)).then(|| self.chart.clone())
    }
}

impl Timeline {
    pub(super) fn grab(&mut self, ui: &Ui, workspace: &mut Workspace, grip: Grip) {
        let Some((origin, chart)) = ui.input(|input| input.pointer.press_origin()).zip(self.chart(workspace)) else {
            return;
        };
        let (origin_time, playhead) = (self.axis.time(origin.x), workspace.playhead.time.map(|time| time.seconds()));
        self.gesture = Some(Gesture { grip, chart, origin, origin_time, playhead, proposal: Proposal::default() });
        ui.ctx().request_repaint();
    }

    pub(super) fn follow_gesture(&mut self, ui: &Ui, workspace: &mut Workspace) {
        let Some(mut gesture) = self.gesture.take() else { return };
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            return workspace.document.cancel_drag();
        }
        let (pointer, is_down) = ui.input(|input| (input.pointer.interact_pos(), input.pointer.primary_down()));
        if let Some(pointer) = pointer {
            self.scroll_towards(ui, pointer.x);
            gesture.proposal = self.propose(ui, workspace, &gesture, pointer).unwrap_or_default();
        }
        if is_down {
            self.gesture = Some(gesture);
        } else {
            workspace.document.finish_drag();
        }
    }

    fn propose(&self, ui: &Ui, workspace: &mut Workspace, gesture: &Gesture, pointer: Pos2) -> Option<Proposal> {
        let (chart, modifiers) = (&gesture.chart, ui.input(|input| input.modifiers));
        let (by, selected) = (self.axis.time(pointer.x) - gesture.origin_time, &workspace.document.selection().effects);
        let mut marks = chart.marks(selected);
        marks.extend(gesture.playhead.filter(|_| !matches!(gesture.grip, Grip::Key(..))));
        let snap = if modifiers.alt { Snap::off() } else { self.axis.snap(marks) };
        let (name, cursor, proposal) = match gesture.grip {
            Grip::Bar(id) => (
                "Move an effect",
                CursorIcon::Grabbing,
                retime::shift(chart, chart.bar(id)?, selected, by, &snap, modifiers.shift),
            ),
            Grip::Edge(id, edge) => {
                ("Stretch an effect", CursorIcon::ResizeHorizontal, retime::stretch(chart.bar(id)?, edge, by, &snap))
            }
            Grip::Key(id, key, lever) => {
                let (bar, (_, selected), pull) = (chart.bar(id)?, self.keys.as_ref()?, pointer - gesture.origin);
                let proposal = match lever.filter(|_| pull.y.abs() > pull.x.abs()) {
                    Some(lever) => keys::lift(bar, key, selected, lever, -pull.y)?,
                    None => keys::slide(bar, key, selected, by, &snap, modifiers.shift)?,
                };
                seek(workspace, bar.key_times().nth(key)? + proposal.shift);
                ("Move keys", CursorIcon::Grabbing, proposal)
            }
            Grip::TransitionStart => {
                let duration = retime::millis(-snap.time(chart.span.start + by, 0.0).0).max(SHORTEST_TRANSITION);
                let command =
                    Command::Slide(workspace.document.slide_id()?, SlideCommand::SetTransitionDuration(duration));
                workspace.document.drag("Stretch the transition", vec![command]);
                ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
                return Some(Proposal { hint: format!("Duration {duration:.2} s"), ..Proposal::default() });
            }
        };
        if proposal.edits != gesture.proposal.edits {
            let commands = commands(workspace, proposal.edits.clone());
            workspace.document.drag(name, commands);
            // The Viewport may have been drawn already.
            ui.ctx().request_repaint();
        }
        ui.ctx().set_cursor_icon(cursor);
        Some(proposal)
    }

    pub(super) fn show_gesture(&self, ui: &Ui, workspace: &mut Workspace, area: Rect) {
        let (Some(Gesture { grip, proposal, .. }), Some(pointer)) = (&self.gesture, ui.ctx().pointer_interact_pos())
        else {
            return;
        };
        workspace.hint = grip.hint().into();
        if let Some(time) = proposal.guide {
            ui.painter_at(area).vline(self.axis.x(time), area.y_range(), Stroke::new(1.5, Colors::of(ui).accent));
        }
        if !proposal.hint.is_empty() {
            let note = Area::new(ui.id().with("note")).order(Order::Tooltip).interactable(false).fade_in(false);
            note.fixed_pos(pointer + vec2(14.0, 18.0)).show(ui.ctx(), |ui| {
                Frame::popup(ui.style()).show(ui, |ui| ui.add(egui::Label::new(&proposal.hint).extend()));
            });
        }
    }
}
