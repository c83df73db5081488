//! The slide, and the tools that work on it.
//!
//! ```text
//! egui's input --> Pointer --Board: what is under it--> Target --Tool--> Gesture --> commands --> Document
//! Scene --> Canvas (the slide, prompts and ghosts) --> Ink (handles, guides, paths and links)
//! ```

pub mod actions;
mod arrange;
mod board;
mod camera;
mod canvas;
mod clipboard;
mod colliders;
mod create;
mod emphasis;
mod flight;
mod gesture;
mod handles;
mod ink;
mod input;
mod lagging;
mod lines;
mod links;
mod overlay;
mod pictures;
mod posing;
mod press;
mod snap;
mod strip;
mod tables;
mod target;
mod tool;
mod trails;
mod transform;
mod typing;
pub(super) mod words;

use std::sync::Arc;

use egui::{Pos2, Sense, Ui, WidgetInfo, WidgetType};
use egui_phosphor::regular as icons;
use kinedeck::Ticks;
use kinedeck::edit::{Command, ShapeCommand, view};
use kinedeck::model::ShapeId;
use kinedeck::model::rig::RigId;
use kinedeck_picture::kurbo::Point;

use self::board::{Board, Boards};
use self::camera::Camera;
use self::canvas::Canvas;
use self::clipboard::Copied;
use self::colliders::Colliders;
use self::input::Clicks;
use self::press::Press;
use self::tool::Tool;
use self::trails::Trails;
use self::typing::Typing;
use super::chooser::Chooser;
use super::theme::{self, Colors};
use super::{Panel, PanelKind, Verb, Workspace, widgets};

#[derive(Default)]
pub struct Viewport {
    tool: Tool,
    camera: Camera,
    canvas: Canvas,
    boards: Boards,
    trails: Trails,
    press: Option<Press>,
    clicks: Clicks,
    typing: Option<Typing>,
    /// A text box that has just been drawn, and the length of the history with it. It goes again if it is left empty.
    new_text: Option<(ShapeId, usize)>,
    /// It is selected instead of any shape.
    link: Option<RigId>,
    copied: Option<Copied>,
    chooser: Option<Chooser>,
    /// Where the context menu was opened.
    menu_place: Point,
    /// By a menu or a dialog, in the last frame.
    was_covered: bool,
    ignores_guides: bool,
    hides_motion: bool,
    /// While they are shown.
    colliders: Option<Colliders>,
}

impl Panel for Viewport {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        widgets::toolbar(ui, |ui| self.show_strip(ui, workspace));
        let Some(board) = self.boards.current(workspace) else {
            return widgets::empty_state(
                ui,
                icons::PRESENTATION,
                "The deck has no slides. Add one from the Slide menu.",
            );
        };
        let response = ui.allocate_rect(ui.available_rect_before_wrap(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "The slide"));
        self.camera.mount(response.rect, board.area().size(), ui.pixels_per_point());
        if !self.camera.view().panel.is_positive() {
            return;
        }
        self.keep_up(workspace);
        self.hear(ui, &response, workspace);
        self.keep_up(workspace);
        if let Some(board) = self.boards.current(workspace) {
            self.paint(ui, &response, &board, workspace);
            response.context_menu(|ui| self.show_context_menu(ui, &board, workspace));
        }
    }

    fn show_windows(&mut self, workspace: &mut Workspace) {
        self.take_pictures(workspace);
        // Its tab may have gone behind another.
        if !matches!(workspace.focus, PanelKind::Viewport | PanelKind::Properties) {
            self.end_typing(workspace);
        }
        workspace.text_selection = self.typing.as_ref().map(|typing| (typing.place(), typing.range()));
    }

    fn obey(&mut self, verb: &Verb, workspace: &mut Workspace) -> bool {
        self.keep_up(workspace);
        if !self.obey_on_text(verb, workspace)
            && let Some(board) = self.boards.current(workspace)
        {
            self.obey_on_shapes(verb, &board, workspace);
        }
        true
    }
}

impl Viewport {
    /// Where a point of the slide was on the screen, when the panel was last shown.
    pub fn on_screen(&self, x: f64, y: f64) -> Pos2 {
        self.camera.view().on_screen(Point::new(x, y))
    }

    fn choose(&mut self, tool: Tool, workspace: &mut Workspace) {
        self.end_typing(workspace);
        (self.tool, workspace.focus) = (tool, PanelKind::Viewport);
        self.hides_motion &= !tool.is_motion();
        // These work on the layout.
        if matches!(tool, Tool::Link(_) | Tool::Line(_) | Tool::Text) {
            workspace.playhead.seek(None);
        }
    }

    /// Follows the deck, the selection and the playhead, whoever has changed them.
    fn keep_up(&mut self, workspace: &mut Workspace) {
        let Some(board) = self.boards.current(workspace) else { return };
        let selected = workspace.document.selection().shapes.clone();
        let goes_on = |typing: &mut Typing| {
            typing.slide == board.slide && selected == [typing.shape] && board.time.is_none() && typing.follow(&board)
        };
        if !self.typing.as_mut().is_none_or(goes_on) {
            self.end_typing(workspace);
        }
        let links = &board.scene.stage.slide.rig.links;
        self.link.take_if(|id| !selected.is_empty() || links.iter().all(|link| link.id != *id));
        match self.hides_motion {
            true => self.trails = Trails::default(),
            false => self.trails.update(&board, &selected, self.tool.is_motion(), workspace),
        }
    }

    fn start_typing(
        &mut self,
        shape: ShapeId,
        cell: Option<(usize, usize)>,
        workspace: &mut Workspace,
    ) -> Option<&mut Typing> {
        self.end_typing(workspace);
        workspace.playhead.seek(None);
        workspace.document.select_shapes(vec![shape]);
        self.typing = Typing::new(&*self.boards.current(workspace)?, shape, cell);
        self.typing.as_mut()
    }

    fn end_typing(&mut self, workspace: &mut Workspace) {
        let (Some(typing), Some((shape, steps))) = (self.typing.take(), self.new_text.take()) else { return };
        let (document, slide) = (&mut workspace.document, typing.slide);
        if !typing.is_blank() || view::find_shape(document.deck(), slide, shape).is_err() {
            return;
        }
        document.finish_solving();
        if document.editor().position() == steps {
            let selection = document.selection().clone();
            document.go_to(steps - 1);
            document.select(selection);
        } else {
            let delete = Command::Shape(slide, shape, ShapeCommand::Delete);
            document.perform("Delete an empty text box", vec![delete]);
        }
    }

    fn paint(&mut self, ui: &Ui, response: &egui::Response, board: &Arc<Board>, workspace: &mut Workspace) {
        let (view, colors) = (self.camera.view(), Colors::of(ui));
        let mut extras: Vec<_> = board.prompts(self.typing.as_ref().map(|typing| typing.shape)).collect();
        extras.extend(self.trails.ghosts(board));
        extras.extend(self.colliders.iter_mut().flat_map(|colliders| colliders.layers(board, workspace)));
        // In a transition, no shape is where its marks would be.
        let is_entering = board.time.is_some_and(|time| time < Ticks::ZERO);
        extras.retain(|_| !is_entering);
        let (painter, frame) = (ui.painter_at(view.panel), board.scene.frame(board.time));
        self.canvas.paint(&painter, view, board.area().size(), &frame, extras, colors.canvas);
        let pointer =
            ui.input(|input| input.pointer.latest_pos()).filter(|_| response.hovered() || self.press.is_some());
        if is_entering {
            return;
        }
        // Slides are mostly light whatever the editor's theme, and the deeper colours also carry white text.
        self.paint_overlay(&ink::Ink { painter, view, colors: theme::LIGHT, pointer }, board, workspace);
    }
}
