//! All that is drawn over the slide, and the cursor and the hint that go with it.

use egui::output::IMEOutput;
use egui::{CursorIcon, IMEPurpose, StrokeKind};
use egui_phosphor::regular as icons;
use kinedeck::model::ShapeId;
use kinedeck::model::resolve::Frame;
use kinedeck_picture::kurbo::{self, Affine};

use super::board::{Board, Item};
use super::ink::{Ink, corners};
use super::press::{Grip, Press};
use super::target::{Grips, Target};
use super::tool::Tool;
use super::{Viewport, lines, links, pictures};
use crate::edit::{PanelKind, Workspace};

impl Viewport {
    pub(super) fn paint_overlay(&self, ink: &Ink, board: &Board, workspace: &mut Workspace) {
        let (context, selected) = (ink.painter.ctx(), &workspace.document.selection().shapes);
        let modifiers = context.input(|input| input.modifiers);
        let pointer = ink.pointer.filter(|_| self.press.is_none()).map(|position| self.pointer(position, modifiers));
        let target = pointer.map(|pointer| self.target(board, selected, pointer));
        let is_playing = workspace.playhead.is_playing;

        for item in board.items.iter().filter(|item| item.is_shown && item.prompt.is_some()) {
            ink.dashed_frame(&item.staged.frame(), (1.0, egui::Color32::from_gray(150)));
        }
        if !self.hides_motion {
            links::paint(ink, board, self.link);
        }
        self.trails.paint(ink);
        if let Some(Target::Shape(shape, _)) = &target
            && let Some(item) = board.item(*shape).filter(|_| !selected.contains(shape) && !is_playing)
        {
            paint_posed(ink, item, 1.5);
        }
        if !is_playing {
            let outlined = workspace.outlined.iter().filter_map(|shape| board.item(*shape));
            outlined.for_each(|item| paint_posed(ink, item, 1.5));
            self.paint_selection(ink, board, selected);
        }
        match &self.typing {
            Some(typing) => typing.paint(ink),
            None => self.trails.paint_knobs(ink, board),
        }
        match (self.tool, pointer) {
            (Tool::Line(_), Some(_)) => lines::paint_sides(ink, board),
            (Tool::Link(tie), Some(pointer)) => links::paint_grip(ink, board, tie, pointer),
            _ => {}
        }
        if let Some(cursor) = self.press.as_ref().and_then(|press| paint_press(ink, press)) {
            context.set_cursor_icon(cursor);
        } else if let Some(target) = &target {
            context.set_cursor_icon(self.cursor(target, selected));
        }
        paint_drop_zone(ink);
        self.place_input_method(ink, workspace);
        if ink.pointer.is_some() || workspace.focus == PanelKind::Viewport && workspace.hint.is_empty() {
            workspace.hint = self.hint(board, selected, target.as_ref()).into();
        }
    }

    fn paint_selection(&self, ink: &Ink, board: &Board, selected: &[ShapeId]) {
        let (items, accent) = (board.roots(selected), ink.colors.accent);
        for item in selected.iter().filter_map(|shape| board.item(*shape)) {
            if let Some(group) = item.parent.and_then(|group| board.item(group)) {
                ink.dashed_frame(&group.staged.frame(), (1.0, accent.gamma_multiply(0.7)));
            }
            if item.is_locked {
                let gray = egui::Color32::from_gray(130);
                ink.dashed_frame(&item.staged.frame(), (1.0, gray));
                ink.badge(corners(&item.staged.frame())[1], icons::LOCK_SIMPLE, gray);
            }
        }
        let grips = self.grips(board, &items);
        let is_posed = |item: &Item| item.pose != Affine::IDENTITY && self.tool != Tool::Pose;
        for item in items.iter().filter(|item| items.len() > 1 || grips.is_none() || is_posed(item)) {
            paint_posed(ink, item, 1.0);
        }
        match grips {
            Some(Grips::Cage(cage)) => cage.paint(ink),
            Some(Grips::Ends(_, ends)) => ends.into_iter().for_each(|end| ink.round_handle(end, accent)),
            None => {}
        }
    }

    /// Tells the system that text is wanted, and where its list of candidates goes.
    fn place_input_method(&self, ink: &Ink, workspace: &Workspace) {
        let Some(typing) = self.typing.as_ref().filter(|_| workspace.is_typing) else { return };
        let rect = ink.view.area_on_screen(kurbo::Rect::from_points(typing.bar().p0, typing.bar().p1));
        let output =
            IMEOutput { purpose: IMEPurpose::Normal, rect, cursor_rect: rect, should_interrupt_composition: false };
        ink.painter.ctx().output_mut(|platform| platform.ime = Some(output));
    }

    fn hint(&self, board: &Board, selected: &[ShapeId], target: Option<&Target>) -> &'static str {
        let is_dragging =
            self.press.as_ref().is_some_and(|press| press.pointer.has_moved && matches!(press.grip, Grip::Edit(_)));
        match (target, self.tool) {
            (_, Tool::Select) if is_dragging => {
                "Shift constrains. Ctrl copies, or resizes from the centre. Alt switches snapping. Escape cancels."
            }
            _ if self.typing.is_some() => {
                "Ctrl+B, I and U for bold, italic and underline. Tab indents, or goes to the next cell. Escape finishes."
            }
            (Some(Target::Knob(_)), Tool::Select) => "Drag to steer the motion, or click to see it.",
            (Some(Target::Dot(..)), _) => "Click to put the playhead here, or drag to bend the path with a new key.",
            _ if self.link.is_some() => "Drag an end to move it. Delete removes the link.",
            (_, Tool::Select) if board.time.is_some() && !selected.is_empty() => {
                "This moves the shape in the layout. To set a key at the playhead, take the Pose tool (P)."
            }
            (_, Tool::Select) if !selected.is_empty() => {
                "Drag to move, and Ctrl+drag to copy. Arrows nudge. Enter or a double click edits the text."
            }
            (_, tool) => tool.hint(),
        }
    }
}

/// Its box, or for a line the line itself, where effects have put it.
fn paint_posed(ink: &Ink, item: &Item, width: f32) {
    if item.line_ends().is_some() {
        return ink.path(&(item.pose * &item.staged.outline), (width + 0.5, ink.colors.accent));
    }
    let corners = corners(&item.staged.frame()).map(|corner| ink.view.on_slide(ink.place(item.pose * corner)));
    ink.line(corners.into_iter().cycle().take(5), (width, ink.colors.accent));
}

/// Returns the cursor for it.
fn paint_press(ink: &Ink, Press { from, pointer, grip, .. }: &Press) -> Option<CursorIcon> {
    match grip {
        Grip::Pan => Some(CursorIcon::Grabbing),
        Grip::Text => Some(CursorIcon::Text),
        Grip::Marquee(_) if pointer.has_moved => {
            let frame = Frame::upright(kurbo::Rect::from_points(*from, pointer.at));
            ink.fill(corners(&frame), ink.colors.accent.gamma_multiply(0.12));
            ink.frame(&frame, (1.0, ink.colors.accent));
            None
        }
        Grip::Edit(gesture) => {
            if pointer.has_moved {
                gesture.paint(ink);
            }
            Some(gesture.cursor())
        }
        _ => None,
    }
}

/// While a picture's file is dragged over the window.
fn paint_drop_zone(ink: &Ink) {
    let is_offered = |input: &egui::InputState| {
        input.raw.hovered_files.iter().any(|file| file.path.as_deref().is_some_and(pictures::is_picture))
    };
    if ink.painter.ctx().input(is_offered) {
        let (area, accent) = (ink.view.panel.shrink(8.0), ink.colors.accent);
        ink.painter.rect(area, 10, accent.gamma_multiply(0.12), (2.0, accent), StrokeKind::Inside);
        ink.tag(ink.view.on_slide(area.center()), egui::Vec2::ZERO, "Drop to add the picture", accent);
    }
}
