//! What every tool is: a state machine from the pointer to commands. None needs a window.

use egui::CursorIcon;
use kinedeck::edit::Command;
use kinedeck::model::ShapeId;
use kinedeck::model::timing::NodeId;
use kinedeck_picture::kurbo::{Point, Vec2};

use super::ink::Ink;

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    /// On the slide.
    pub at: Point,
    /// The length on the slide of one screen point.
    pub pixel: f64,
    /// Shift: keeps to an axis, a proportion or a round angle.
    pub constrains: bool,
    /// Ctrl, or Command on a Mac: makes another one, or works from the centre.
    pub varies: bool,
    pub snaps: bool,
    /// It has left the place where it was pressed.
    pub has_moved: bool,
}

impl Pointer {
    /// `reach` is in screen points.
    pub fn is_near(&self, point: Point, reach: f64) -> bool {
        self.at.distance(point) <= reach * self.pixel
    }

    /// How far it has come, and along which axes it is free to go.
    pub fn travel(&self, from: Point) -> (Vec2, [bool; 2]) {
        let travel = self.at - from;
        match (self.constrains, travel.x.abs() > travel.y.abs()) {
            (false, _) => (travel, [true, true]),
            (true, true) => (Vec2::new(travel.x, 0.0), [true, false]),
            (true, false) => (Vec2::new(0.0, travel.y), [false, true]),
        }
    }
}

/// From a press to the release.
pub trait Gesture {
    /// Of its step in the history.
    fn name(&self) -> &'static str;

    /// All that it would do to the deck as it was at the press, if the pointer were released here.
    fn commands(&mut self, pointer: Pointer) -> Vec<Command>;

    /// Otherwise it does nothing until the pointer moves.
    fn acts_on_click(&self) -> bool {
        false
    }

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Grabbing
    }

    /// Its guides and measures.
    fn paint(&self, _ink: &Ink) {}

    fn outcome(&self) -> Outcome {
        Outcome::Nothing
    }
}

/// What the editor turns to once a gesture's commands are applied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Nothing,
    /// This shape is new, and so are this many in all, from it forwards.
    Added(ShapeId, usize),
    AddedText(ShapeId),
    /// The effect plays once.
    Solved(NodeId),
    /// The playhead goes this many seconds into the effect.
    Keyed(NodeId, f64),
}

/// Degrees clockwise from the right.
pub fn bearing(direction: Vec2) -> f64 {
    direction.atan2().to_degrees()
}
