//! Drawing figures and text boxes.

use std::sync::Arc;

use egui::CursorIcon;
use kinedeck::edit::{Command, Frame, NewShape, SlideCommand, TextBoxFormat, TextCommand, TextPlace};
use kinedeck::model::ShapeId;
use kinedeck_picture::kurbo::{Point, Rect, Size, Vec2};

use super::board::Board;
use super::gesture::{Gesture, Outcome, Pointer};
use super::ink::Ink;
use super::snap::Snapper;

/// Points, of what a click makes.
const FIGURE: Size = Size::new(120.0, 120.0);
const TEXT_BOX: Size = Size::new(40.0, 29.0);

pub struct Create {
    board: Arc<Board>,
    id: ShapeId,
    shape: NewShape,
    from: Point,
    snapper: Snapper,
    area: Rect,
}

impl Create {
    pub fn new(board: &Arc<Board>, shape: NewShape, pointer: Pointer, id: ShapeId) -> Self {
        let mut snapper = board.snapper(&[]);
        let from = snapper.snap_point(pointer.at, [true, true], pointer);
        Self { board: board.clone(), id, shape, from, snapper, area: Rect::ZERO }
    }

    fn is_text(&self) -> bool {
        self.shape == NewShape::TextBox
    }

    fn dragged(&mut self, pointer: Pointer) -> Rect {
        let span = self.snapper.snap_point(pointer.at, [!pointer.constrains; 2], pointer) - self.from;
        let side = span.x.abs().max(span.y.abs());
        let span = if pointer.constrains { Vec2::new(side.copysign(span.x), side.copysign(span.y)) } else { span };
        let area = Rect::from_points(if pointer.varies { self.from - span } else { self.from }, self.from + span);
        area.with_size(area.size().max(if self.is_text() { TEXT_BOX } else { Size::new(1.0, 1.0) }))
    }
}

impl Gesture for Create {
    fn name(&self) -> &'static str {
        if self.is_text() { "Add a text box" } else { "Add a shape" }
    }

    fn commands(&mut self, pointer: Pointer) -> Vec<Command> {
        self.area = match (pointer.has_moved, self.is_text()) {
            (true, _) => self.dragged(pointer),
            (false, true) => Rect::from_origin_size(self.from - Vec2::new(7.0, TEXT_BOX.height / 2.0), TEXT_BOX),
            (false, false) => Rect::from_center_size(self.from, FIGURE),
        };
        // Without a height, a text box grows with its text.
        let height = (!self.is_text()).then_some(self.area.height());
        let frame = Frame { width: Some(self.area.width()), height, ..Frame::at(self.area.x0, self.area.y0) };
        let add = SlideCommand::AddShape { id: self.id, shape: self.shape.clone(), frame, name: None };
        let unwrap = TextCommand::FormatBox(TextBoxFormat { wrap: Some(false), ..TextBoxFormat::default() });
        let unwrap = Command::Text(self.board.slide, TextPlace::Shape(self.id), unwrap);
        [self.board.on_slide(add)].into_iter().chain((self.is_text() && !pointer.has_moved).then_some(unwrap)).collect()
    }

    fn acts_on_click(&self) -> bool {
        true
    }

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Crosshair
    }

    fn paint(&self, ink: &Ink) {
        self.snapper.paint(ink);
        ink.frame(&kinedeck::model::resolve::Frame::upright(self.area), (1.0, ink.colors.accent));
        ink.readout(&format!("{:.0} × {:.0}", self.area.width(), self.area.height()));
    }

    fn outcome(&self) -> Outcome {
        if self.is_text() { Outcome::AddedText(self.id) } else { Outcome::Added(self.id, 1) }
    }
}
