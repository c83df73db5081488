//! Stage 3 of the scene update, during a drag.

use std::time::Instant;

use kinedeck::Presentation;
use kinedeck::edit::{Command, End, Frame, NewShape, RigCommand, Route, ShapeCommand, SlideCommand, Start};
use kinedeck::model::ShapeId;
use kinedeck::model::instrument::{Instrument, Keys, PoseKey, Spring, Throw};
use kinedeck::model::rig::{Anchor, GraphNode, Link, LinkKind, Operation, RigId};
use kinedeck::model::timing::NodeId;

use crate::{Bench, report};

const SHAPES: u32 = 50;
const MOVES: u32 = 200;

/// A chain of 40 shapes on rods, and 10 labels. Each has keys or a throw, and 10 connectors join them.
pub fn run(_: &Bench) {
    let mut presentation = Presentation::blank();
    let editor = presentation.edit();
    let (slide, shape) = (editor.deck().slides[0].id(), |index: u32| ShapeId(1 << 63 | 1 << 32 | u64::from(index)));
    let mut commands = Vec::new();
    for index in 0..SHAPES {
        let (x, y) = (40.0 + 17.0 * f64::from(index), 200.0 + 15.0 * f64::from(index % 2));
        let add = |id, shape, frame| Command::Slide(slide, SlideCommand::AddShape { id, shape, frame, name: None });
        commands.push(add(shape(index), NewShape::Figure("ellipse".into()), Frame::new(x, y, 12.0, 12.0)));
        let key = |step: u32| PoseKey {
            time: f64::from(step) * 0.3,
            center: Some((x, 90.0 * f64::from(step))),
            ..PoseKey::default()
        };
        let instrument = match index % 5 {
            0 => Instrument::Throw(Throw { to: Some((x, 450.0)), apex: Some(100.0), turns: 1, ..Throw::default() }),
            _ => Instrument::Keys(Keys {
                keys: (1..5).map(key).collect(),
                follow_through: Some(Spring::default()),
                physical: 0.5,
                cycle: None,
            }),
        };
        let (id, start) = (NodeId(editor.fresh_id()), Start::WithPrevious);
        commands.push(Command::Shape(
            slide,
            shape(index),
            ShapeCommand::AddInstrument { id, instrument, start, trigger: None, duration: None },
        ));
        let id = RigId(editor.fresh_id());
        commands.push(Command::Slide(
            slide,
            SlideCommand::Rig(match index {
                0 => RigCommand::SetLink(Link { id, kind: LinkKind::Pin(shape(0)) }),
                1..40 => RigCommand::SetLink(Link {
                    id,
                    kind: LinkKind::Rod { ends: [index - 1, index].map(shape).map(Anchor::center_of), length: None },
                }),
                _ => RigCommand::SetNode(GraphNode::new(
                    id,
                    "",
                    Operation::Follow { shape: shape(index), leader: shape(index - 25), turns: false, offset: None },
                )),
            }),
        ));
        if index >= 40 {
            let connector = NewShape::Connector {
                from: End::Shape(shape(index)),
                to: End::Shape(shape(index - 30)),
                route: Route::Straight,
            };
            commands.push(add(shape(index + SHAPES), connector, Frame::default()));
        }
    }
    editor.nudge("Build", commands).expect("the scene is valid");

    editor.begin("Drag");
    let mut times = Vec::new();
    for step in 0..MOVES {
        editor.rewind();
        let frame = Frame::at(700.0 - f64::from(step), 215.0 + 1.5 * f64::from(step));
        editor.apply(Command::Shape(slide, shape(39), ShapeCommand::Place(frame))).expect("the place is valid");
        let start = Instant::now();
        std::hint::black_box(editor.preview().expect("the links hold"));
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    times.sort_by(f64::total_cmp);
    report("stage 3, 50 keyed and linked shapes: median", times[times.len() / 2], "ms");
    report("stage 3, 50 keyed and linked shapes: slowest", times[times.len() - 1], "ms");
}
