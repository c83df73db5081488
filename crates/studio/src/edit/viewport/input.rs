//! The window's events, as presses, keys, zooms and pans.

use egui::{Event, EventFilter, Key, Modifiers, MouseWheelUnit, PointerButton, Popup, Pos2, Response, Ui};
use kinedeck_picture::kurbo::Vec2;

use super::gesture::Pointer;
use super::target::Target;
use super::tool::Tool;
use super::typing::Typing;
use super::{Viewport, transform};
use crate::edit::{PanelKind, Workspace, actions};

/// Seconds and screen points, between the presses of a double click.
const DOUBLE_CLICK: (f64, f32) = (0.4, 5.0);
/// Points: of an arrow key, with Shift, and with Ctrl.
const NUDGES: [f64; 3] = [1.0, 10.0, 0.1];

/// Counts presses that follow each other quickly. egui counts only on release, which is too late to drag by words.
#[derive(Default)]
pub struct Clicks {
    last: (f64, Pos2),
    count: u32,
}

impl Clicks {
    fn press(&mut self, time: f64, position: Pos2) -> u32 {
        let (then, there) = std::mem::replace(&mut self.last, (time, position));
        let follows = time - then <= DOUBLE_CLICK.0 && there.distance(position) <= DOUBLE_CLICK.1;
        self.count = if follows { self.count + 1 } else { 1 };
        self.count
    }
}

impl Viewport {
    pub(super) fn pointer(&self, position: Pos2, modifiers: Modifiers) -> Pointer {
        let view = self.camera.view();
        Pointer {
            at: view.on_slide(position),
            pixel: 1.0 / view.scale,
            constrains: modifiers.shift,
            varies: modifiers.command,
            snaps: self.ignores_guides == modifiers.alt,
            has_moved: false,
        }
    }

    pub(super) fn hear(&mut self, ui: &Ui, response: &Response, workspace: &mut Workspace) {
        let (events, time) = ui.input(|input| (input.events.clone(), input.time));
        // The Escape or the click that closes a menu is the menu's, even if that has gone by now.
        let is_covered = Popup::is_any_open(ui.ctx()) || ui.memory(|memory| memory.top_modal_layer().is_some());
        let is_free = !std::mem::replace(&mut self.was_covered, is_covered) && !is_covered;
        if !is_free && !is_covered {
            ui.ctx().request_repaint();
        }
        let is_over =
            is_free && (response.hovered() || response.is_pointer_button_down_on() || response.drag_stopped());
        let has_keys = |viewport: &Self, workspace: &Workspace| {
            is_free
                && (workspace.has_keys(PanelKind::Viewport)
                    || viewport.typing.is_some() && workspace.has_keys(PanelKind::Properties))
        };
        for event in &events {
            match *event {
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if is_over && response.rect.contains(pos) =>
                {
                    take_focus(response);
                    let (pointer, clicks) = (self.pointer(pos, modifiers), self.clicks.press(time, pos));
                    match button {
                        _ if self.press.is_some() => {}
                        PointerButton::Primary => _ = self.begin_press(pointer, clicks, workspace),
                        PointerButton::Secondary => self.aim_menu(pointer, workspace),
                        _ => {}
                    }
                }
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, modifiers } => {
                    self.end_press(self.pointer(pos, modifiers), workspace);
                }
                Event::Key { key: Key::Escape, pressed: true, .. } if self.press.is_some() => {
                    self.cancel_press(workspace)
                }
                _ if self.press.is_some() => {}
                Event::MouseWheel { unit: MouseWheelUnit::Line, delta, modifiers, .. }
                    if is_over && self.camera.is_fitted() && modifiers.is_none() =>
                {
                    turn_slide(delta.y, workspace);
                }
                _ if !has_keys(self, workspace) => {}
                Event::Key { key: Key::Escape, pressed: true, .. } => self.escape(workspace),
                Event::Key { key: Key::Y, pressed: true, modifiers, .. } if modifiers.command => {
                    workspace.request(&actions::REDO)
                }
                _ if let Some(typing) = &mut self.typing => {
                    let before = typing.bar();
                    typing.hear(event, workspace, &mut self.boards);
                    self.keep_up(workspace);
                    if let Some(bar) = self.typing.as_ref().map(Typing::bar).filter(|bar| *bar != before) {
                        self.camera.reveal(bar.midpoint());
                    }
                }
                Event::Key { key, pressed: true, modifiers, .. } => _ = self.key(key, modifiers, workspace),
                _ => {}
            }
        }
        let (position, modifiers, is_down) =
            ui.input(|input| (input.pointer.latest_pos(), input.modifiers, input.pointer.primary_down()));
        match position {
            // The release went elsewhere, and the studio has finished the drag.
            _ if !is_down => self.press = None,
            Some(position) => _ = self.drag(self.pointer(position, modifiers), workspace),
            None => {}
        }
        self.steer_camera(ui, response, is_over);
        if has_keys(self, workspace) {
            // Otherwise Tab and the arrows would move egui's focus to some button, and Enter would press it.
            take_focus(response);
            let filter = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
            workspace.is_typing |= self.typing.is_some();
        } else {
            response.surrender_focus();
        }
    }

    /// While the slide is fitted, a wheel turns slides instead.
    fn steer_camera(&mut self, ui: &Ui, response: &Response, is_over: bool) {
        let (zoom, scroll) = ui.input(|input| (f64::from(input.zoom_delta()), input.smooth_scroll_delta));
        if response.dragged_by(PointerButton::Middle) {
            self.camera.pan(response.drag_delta());
        } else if is_over && zoom != 1.0 {
            self.camera.set_zoom(self.camera.zoom() * zoom, response.hover_pos());
        } else if is_over && !self.camera.is_fitted() {
            self.camera.pan(scroll);
        }
    }

    /// The menu is for what is under the pointer.
    fn aim_menu(&mut self, pointer: Pointer, workspace: &mut Workspace) {
        let Some(board) = self.boards.current(workspace) else { return };
        let document = &mut workspace.document;
        self.menu_place = pointer.at;
        match self.target(&board, &document.selection().shapes, pointer) {
            Target::Shape(shape, _) if !document.selection().shapes.contains(&shape) => {
                document.select_shapes(vec![shape])
            }
            Target::Link(link, _) => {
                document.select_shapes(Vec::new());
                self.link = Some(link);
            }
            Target::Nothing => {
                document.select_shapes(Vec::new());
                self.link = None;
            }
            _ => {}
        }
    }

    /// Steps back: out of the text, the tool, the group, the selection, and last the playhead.
    fn escape(&mut self, workspace: &mut Workspace) {
        let (board, selected) = (self.boards.current(workspace), &workspace.document.selection().shapes);
        let group = selected.first().and_then(|shape| board.as_ref()?.item(*shape)?.parent);
        if self.typing.is_some() {
            self.end_typing(workspace);
        } else if self.tool != Tool::Select {
            self.tool = Tool::Select;
        } else if self.link.take().is_some() || !selected.is_empty() {
            workspace.document.select_shapes(group.into_iter().collect());
        } else {
            workspace.playhead.seek(None);
        }
    }

    fn key(&mut self, key: Key, modifiers: Modifiers, workspace: &mut Workspace) -> Option<()> {
        let (board, selected) = (self.boards.current(workspace)?, workspace.document.selection().shapes.clone());
        let direction = match key {
            Key::ArrowLeft => Vec2::new(-1.0, 0.0),
            Key::ArrowRight => Vec2::new(1.0, 0.0),
            Key::ArrowUp => Vec2::new(0.0, -1.0),
            Key::ArrowDown => Vec2::new(0.0, 1.0),
            Key::Enter => return self.enter(workspace),
            Key::Tab => {
                let own = selected.last().and_then(|shape| board.item(*shape));
                let beside =
                    board.items.iter().filter(|item| item.parent == own.and_then(|own| own.parent) && !item.is_locked);
                let mut shapes: Vec<_> = beside.map(|item| item.id).collect();
                if modifiers.shift {
                    shapes.reverse();
                }
                let next = shapes.iter().skip_while(|shape| Some(*shape) != selected.last()).nth(1).or(shapes.first());
                workspace.document.select_shapes(vec![*next?]);
                return Some(());
            }
            _ => return None,
        };
        if selected.is_empty() {
            turn_slide(-(direction.x + direction.y) as f32, workspace);
        } else {
            let step = NUDGES[if modifiers.command { 2 } else { usize::from(modifiers.shift) }];
            workspace.document.nudge("Nudge", transform::moves(&board, &board.roots(&selected), direction * step));
        }
        Some(())
    }

    /// Into the selected group, or into the text of the selected shape, all of which is then selected.
    pub(super) fn enter(&mut self, workspace: &mut Workspace) -> Option<()> {
        let board = self.boards.current(workspace)?;
        let [item] = board.roots(&workspace.document.selection().shapes)[..] else { return None };
        workspace.focus = PanelKind::Viewport;
        if !item.staged.members.is_empty() {
            workspace.document.select_shapes(item.staged.members.iter().map(|member| member.shape.id).collect());
        } else if item.takes_text() {
            self.tool = Tool::Select;
            self.start_typing(item.id, item.is_table().then_some((0, 0)), workspace)?.select_all();
        }
        Some(())
    }
}

/// Asking for it again would interrupt an input method.
fn take_focus(response: &Response) {
    if !response.ctx.memory(|memory| memory.has_focus(response.id)) {
        response.request_focus();
    }
}

/// Upwards is back.
fn turn_slide(upwards: f32, workspace: &mut Workspace) {
    let (document, step) = (&mut workspace.document, isize::from(upwards < 0.0) - isize::from(upwards > 0.0));
    let index = document.slide_index().and_then(|index| index.checked_add_signed(step));
    if let Some(slide) = index.and_then(|index| document.deck().slides.get(index)) {
        document.select_slide(slide.id());
    }
}
