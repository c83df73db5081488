//! An editor on an empty slide of 1000 x 500 pt.

use std::sync::Arc;

use kinedeck_edit::{Command, Editor, EffectCommand, Frame, InstrumentCommand, NewShape, Outline, Refusal};
use kinedeck_edit::{RigCommand, ShapeCommand, SlideCommand, Start};
use kinedeck_model::instrument::{Instrument, KeyInterval, Keys, PoseKey};
use kinedeck_model::rig::{GraphNode, Link, LinkKind, Operation, RigId};
use kinedeck_model::timing::NodeId;
use kinedeck_model::{ShapeId, Slide, SlideId};
use kinedeck_motion::rig::{ShapeBox, boxes};
use kinedeck_motion::{Clip, ShapePose};
use kinedeck_picture::kurbo::Point;

use crate::fixture::{FONTS, change, clip_of, deck_of, seconds};

pub struct Workshop {
    pub editor: Editor,
    pub slide: SlideId,
}

impl Workshop {
    pub fn new() -> Self {
        let mut deck = deck_of(&["", ""]);
        change(&mut deck, 0, |slide| slide.page.shapes.clear());
        Self { slide: deck.slides[0].id(), editor: Editor::new(deck, Arc::new(|| FONTS.clone())) }
    }

    pub fn slide(&self) -> &Slide {
        self.editor.deck().slides[0].get()
    }

    pub fn on_shape(&mut self, shape: ShapeId, command: ShapeCommand) -> Result<(), Refusal> {
        self.editor.apply(Command::Shape(self.slide, shape, command))
    }

    pub fn add(&mut self, shape: NewShape, frame: Frame) -> ShapeId {
        let id = ShapeId(self.editor.fresh_id());
        self.editor.apply(Command::Slide(self.slide, SlideCommand::AddShape { id, shape, frame, name: None })).unwrap();
        id
    }

    /// With no line around it.
    pub fn figure(&mut self, name: &str, (x, y): (f64, f64), (width, height): (f64, f64)) -> ShapeId {
        let frame = Frame { width: Some(width), height: Some(height), ..Frame::at(x - width / 2.0, y - height / 2.0) };
        let id = self.add(NewShape::Figure(name.into()), frame);
        let none: Outline = serde_json::from_str(r#"{"color": "none"}"#).unwrap();
        self.on_shape(id, ShapeCommand::SetOutline(none)).unwrap();
        id
    }

    /// 20 pt wide, with this centre.
    pub fn square(&mut self, x: f64, y: f64) -> ShapeId {
        self.figure("rectangle", (x, y), (20.0, 20.0))
    }

    pub fn of(&self, shape: ShapeId) -> ShapeBox {
        boxes(self.slide())[&shape]
    }

    pub fn drag(&mut self, shape: ShapeId, x: f64, y: f64) -> Result<(), Refusal> {
        let size = self.of(shape).size;
        self.on_shape(shape, ShapeCommand::Place(Frame::at(x - size.width / 2.0, y - size.height / 2.0)))
    }

    /// After the effects before it.
    pub fn try_play(
        &mut self,
        shape: ShapeId,
        instrument: Instrument,
        duration: Option<f64>,
    ) -> Result<NodeId, Refusal> {
        let (id, start) = (NodeId(self.editor.fresh_id()), Start::AfterPrevious);
        self.on_shape(shape, ShapeCommand::AddInstrument { id, instrument, start, trigger: None, duration })
            .map(|()| id)
    }

    pub fn keys(&mut self, shape: ShapeId, keys: Keys) -> NodeId {
        self.try_play(shape, Instrument::Keys(keys), None).unwrap()
    }

    pub fn animate(&mut self, shape: ShapeId, effect: &str, start: Start, options: &str) -> NodeId {
        let (id, options) = (NodeId(self.editor.fresh_id()), serde_json::from_str(options).unwrap());
        let command =
            ShapeCommand::Animate { id, effect: effect.into(), start, trigger: None, paragraph: None, options };
        self.on_shape(shape, command).unwrap();
        id
    }

    pub fn adjust(&mut self, effect: NodeId, command: InstrumentCommand) -> Result<(), Refusal> {
        self.editor.apply(Command::Effect(self.slide, effect, EffectCommand::Instrument(command)))
    }

    pub fn rig(&mut self, command: RigCommand) -> Result<(), Refusal> {
        self.editor.apply(Command::Slide(self.slide, SlideCommand::Rig(command)))
    }

    pub fn node(&mut self, name: &str, operation: Operation, inputs: &[(&str, RigId)]) -> Result<RigId, Refusal> {
        let mut node = GraphNode::new(RigId(self.editor.fresh_id()), name, operation);
        node.inputs = inputs.iter().map(|(name, source)| (name.to_string(), *source)).collect();
        let id = node.id;
        self.rig(RigCommand::SetNode(node)).map(|()| id)
    }

    pub fn link(&mut self, kind: LinkKind) -> RigId {
        let id = RigId(self.editor.fresh_id());
        self.rig(RigCommand::SetLink(Link { id, kind })).unwrap();
        id
    }

    pub fn clip(&self) -> Clip {
        clip_of(self.editor.deck())
    }
}

pub fn pose_of(clip: &Clip, shape: ShapeId, time: f64) -> ShapePose {
    clip.poses(seconds(time)).into_iter().find(|pose| pose.shape == shape).unwrap()
}

pub fn place(clip: &Clip, shape: ShapeId, time: f64) -> Point {
    pose_of(clip, shape, time).center
}

/// How long its effects take, less the pause after them.
pub fn playing_time(clip: &Clip) -> f64 {
    clip.pace().length.seconds() - 1.0
}

/// Keys of a time and a centre.
pub fn through(interval: KeyInterval, keys: &[(f64, f64, f64)]) -> Keys {
    let key = |&(time, x, y): &(f64, f64, f64)| PoseKey { time, center: Some((x, y)), interval, ..PoseKey::default() };
    Keys { keys: keys.iter().map(key).collect(), ..Keys::default() }
}

#[track_caller]
pub fn assert_within(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_at(actual: Point, expected: impl Into<Point>, tolerance: f64) {
    let expected = expected.into();
    assert!(actual.distance(expected) <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
