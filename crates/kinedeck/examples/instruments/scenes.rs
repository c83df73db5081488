//! One slide for each instrument, built with the commands that any editor sends.

use kinedeck::Presentation;
use kinedeck::edit::{
    Command, DeckCommand, Editor, End, Frame, LayoutChoice, NewShape, Refusal, RigCommand, Route, ShapeCommand,
    SlideCommand, Start,
};
use kinedeck::model::instrument::{Bounce, Cycle, Fulcrum, Instrument, KeyInterval, Keys, PoseKey, Spring, Throw};
use kinedeck::model::rig::{Anchor, Datum, GraphNode, Link, LinkKind, Operation, RigId};
use kinedeck::model::timing::NodeId;
use kinedeck::model::{ShapeId, SlideId};

type Build = fn(&mut Scene) -> Result<(), Refusal>;

pub const SCENES: [(&str, Build); 10] = [
    ("throw", throw),
    ("bounce", bounce),
    ("keys", keys),
    ("follow-through", follow_through),
    ("physical", physical),
    ("fulcrum", fulcrum),
    ("links", links),
    ("graph", graph),
    ("cycle", cycle),
    ("time", time),
];

pub fn deck() -> Result<Presentation, Refusal> {
    let mut presentation = Presentation::blank();
    let editor = presentation.edit();
    let first = editor.deck().slides[0].id();
    for (name, build) in SCENES {
        editor.transaction(name, |editor| {
            let (slide, layout) = (SlideId(editor.fresh_id()), Some(LayoutChoice::Name("Blank".into())));
            editor.apply(Command::Deck(DeckCommand::AddSlide { id: slide, layout, at: None }))?;
            build(&mut Scene { editor, slide })
        })?;
    }
    editor.apply(Command::Slide(first, SlideCommand::Delete))?;
    Ok(presentation)
}

pub struct Scene<'a> {
    editor: &'a mut Editor,
    slide: SlideId,
}

impl Scene<'_> {
    fn add(&mut self, shape: NewShape, frame: Frame) -> Result<ShapeId, Refusal> {
        let id = ShapeId(self.editor.fresh_id());
        self.editor
            .apply(Command::Slide(self.slide, SlideCommand::AddShape { id, shape, frame, name: None }))
            .map(|()| id)
    }

    fn figure(
        &mut self,
        name: &str,
        color: &str,
        (x, y): (f64, f64),
        (width, height): (f64, f64),
    ) -> Result<ShapeId, Refusal> {
        let id =
            self.add(NewShape::Figure(name.into()), Frame::new(x - width / 2.0, y - height / 2.0, width, height))?;
        self.editor.apply(Command::Shape(self.slide, id, ShapeCommand::SetFill(color.into()))).map(|()| id)
    }

    fn ball(&mut self, color: &str, center: (f64, f64)) -> Result<ShapeId, Refusal> {
        self.figure("ellipse", color, center, (36.0, 36.0))
    }

    fn play(&mut self, shape: ShapeId, instrument: Instrument) -> Result<(), Refusal> {
        let (id, start) = (NodeId(self.editor.fresh_id()), Start::WithPrevious);
        let command = ShapeCommand::AddInstrument { id, instrument, start, trigger: None, duration: None };
        self.editor.apply(Command::Shape(self.slide, shape, command))
    }

    fn node(&mut self, operation: Operation, input: Option<(&str, RigId)>) -> Result<RigId, Refusal> {
        let id = RigId(self.editor.fresh_id());
        let node = GraphNode {
            inputs: input.map(|(name, from)| (name.into(), from)).into_iter().collect(),
            ..GraphNode::new(id, "", operation)
        };
        self.editor.apply(Command::Slide(self.slide, SlideCommand::Rig(RigCommand::SetNode(node)))).map(|()| id)
    }

    fn link(&mut self, kind: LinkKind) -> Result<(), Refusal> {
        let link = Link { id: RigId(self.editor.fresh_id()), kind };
        self.editor.apply(Command::Slide(self.slide, SlideCommand::Rig(RigCommand::SetLink(link))))
    }
}

/// Keys of a time and a centre.
fn through(interval: KeyInterval, keys: &[(f64, f64, f64)]) -> Keys {
    let key = |&(time, x, y): &(f64, f64, f64)| PoseKey { time, center: Some((x, y)), interval, ..PoseKey::default() };
    Keys { keys: keys.iter().map(key).collect(), ..Keys::default() }
}

fn throw(scene: &mut Scene) -> Result<(), Refusal> {
    let throw = Throw { to: Some((860.0, 400.0)), ..Throw::default() };
    let wedge = scene.figure("right-triangle", "royalblue", (100.0, 460.0), (70.0, 50.0))?;
    scene.play(wedge, Instrument::Throw(Throw { apex: Some(330.0), turns: 1, ..throw.clone() }))?;
    let ball = scene.ball("tomato", (100.0, 460.0))?;
    scene.play(ball, Instrument::Throw(Throw { apex: Some(90.0), ..throw }))
}

fn bounce(scene: &mut Scene) -> Result<(), Refusal> {
    scene.figure("rectangle", "gainsboro", (480.0, 488.0), (880.0, 20.0))?;
    let ball = scene.ball("tomato", (840.0, 460.0))?;
    scene.play(
        ball,
        Instrument::Bounce(Bounce { height: Some(400.0), across: -740.0, restitution: 0.65, ..Bounce::default() }),
    )
}

fn keys(scene: &mut Scene) -> Result<(), Refusal> {
    for (interval, color, y) in [
        (KeyInterval::Linear, "gray", 150.0),
        (KeyInterval::Clamped, "royalblue", 315.0),
        (KeyInterval::Bezier, "tomato", 480.0),
    ] {
        let ball = scene.ball(color, (80.0, y))?;
        scene.play(
            ball,
            Instrument::Keys(through(interval, &[(0.4, 240.0, y - 90.0), (1.6, 720.0, y - 90.0), (2.0, 880.0, y)])),
        )?;
    }
    Ok(())
}

fn follow_through(scene: &mut Scene) -> Result<(), Refusal> {
    let card = scene.figure("rounded-rectangle", "royalblue", (100.0, 440.0), (70.0, 44.0))?;
    let path = through(KeyInterval::Linear, &[(0.35, 250.0, 180.0), (0.7, 720.0, 180.0)]);
    let spring = Spring { frequency: 1.8, damping: 0.3, settle: 1.2 };
    scene.play(card, Instrument::Keys(Keys { follow_through: Some(spring), ..path }))
}

fn physical(scene: &mut Scene) -> Result<(), Refusal> {
    let mut path = through(
        KeyInterval::Linear,
        &[(0.4, 200.0, 120.0), (0.8, 380.0, 440.0), (1.0, 520.0, 440.0), (2.0, 880.0, 440.0)],
    );
    path.keys[2].airborne = true;
    for (physical, color) in [(0.0, "silver"), (1.0, "tomato")] {
        let ball = scene.ball(color, (70.0, 440.0))?;
        scene.play(ball, Instrument::Keys(Keys { physical, ..path.clone() }))?;
    }
    Ok(())
}

fn fulcrum(scene: &mut Scene) -> Result<(), Refusal> {
    scene.figure("rectangle", "gainsboro", (480.0, 470.0), (880.0, 20.0))?;
    let bar = scene.figure("rectangle", "royalblue", (340.0, 280.0), (70.0, 360.0))?;
    let standing = PoseKey { fulcrum: Fulcrum::At(1.0, 1.0), ..PoseKey::default() };
    let fallen = PoseKey { time: 1.0, angle: Some(90.0), color: Some([255, 99, 71]), ..PoseKey::default() };
    scene.play(bar, Instrument::Keys(Keys { keys: vec![standing, fallen], ..Keys::default() }))
}

fn links(scene: &mut Scene) -> Result<(), Refusal> {
    let mut last = scene.ball("gray", (120.0, 80.0))?;
    scene.link(LinkKind::Pin(last))?;
    for index in 1..=6 {
        let center = (120.0 + 115.0 * f64::from(index), 80.0 + 50.0 * f64::from(index % 2));
        let bead = scene.ball(if index == 6 { "tomato" } else { "royalblue" }, center)?;
        scene.link(LinkKind::Rod { ends: [last, bead].map(Anchor::center_of), length: None })?;
        scene.add(
            NewShape::Connector { from: End::Shape(last), to: End::Shape(bead), route: Route::Straight },
            Frame::default(),
        )?;
        last = bead;
    }
    scene.play(last, Instrument::Keys(through(KeyInterval::Clamped, &[(1.5, 700.0, 470.0)])))
}

fn graph(scene: &mut Scene) -> Result<(), Refusal> {
    let post = scene.figure("rectangle", "gray", (90.0, 270.0), (60.0, 60.0))?;
    let ball = scene.ball("tomato", (420.0, 470.0))?;
    let line = scene.add(
        NewShape::Connector { from: End::Shape(post), to: End::Shape(ball), route: Route::Straight },
        Frame::default(),
    )?;
    let label = scene.figure("rounded-rectangle", "gold", (261.0, 350.0), (50.0, 24.0))?;
    let pointer = scene.figure("arrow", "royalblue", (640.0, 470.0), (90.0, 36.0))?;
    scene.node(Operation::Follow { shape: label, leader: line, turns: false, offset: None }, None)?;
    scene.node(Operation::LookAt { shape: pointer, target: ball, angle: 0.0 }, None)?;
    scene.play(ball, Instrument::Throw(Throw { to: Some((880.0, 200.0)), apex: Some(130.0), ..Throw::default() }))
}

fn cycle(scene: &mut Scene) -> Result<(), Refusal> {
    let ball = scene.ball("tomato", (100.0, 400.0))?;
    let mut lap = through(
        KeyInterval::Bezier,
        &[(0.25, 270.0, 280.0), (0.5, 190.0, 160.0), (0.75, 130.0, 280.0), (1.0, 330.0, 400.0)],
    );
    (lap.keys[1].scale, lap.keys[1].opacity) = (Some((2.0, 2.0)), Some(0.5));
    (lap.keys[3].scale, lap.keys[3].opacity) = (Some((1.0, 1.0)), Some(1.0));
    scene.play(ball, Instrument::Keys(Keys { cycle: Some(Cycle { laps: Some(3), travels: true }), ..lap }))
}

fn time(scene: &mut Scene) -> Result<(), Refusal> {
    let (ball, time) = (scene.ball("royalblue", (0.0, 0.0))?, scene.node(Operation::Time { length: 2.0 }, None)?);
    for (datum, formula) in [(Datum::X, "480 + 380 * sin(pi * t)"), (Datum::Y, "270 + 180 * sin(2 * pi * t)")] {
        let value = scene.node(Operation::Formula(formula.into()), Some(("t", time)))?;
        scene.node(Operation::Write(ball, datum), Some(("value", value)))?;
    }
    Ok(())
}
