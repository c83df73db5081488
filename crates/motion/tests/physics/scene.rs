//! Builds one slide of 960 x 540 pt for a physics scene. The tests of baking and the benchmark share it.
#![allow(dead_code)]

use std::sync::{Arc, LazyLock};

use kinedeck_layout::{Fonts, Stage};
use kinedeck_model::physics::{Material, PhysicsEffect};
use kinedeck_model::timing::{
    Additive, Attribute, Behavior, CalcMode, ColorSpace, Condition, Event, FillMode, Leaf, Node, NodeKind, Part, Role,
    Span, Target, Timing, Value, Values,
};
use kinedeck_model::{
    Bounds, Color, Content, Deck, Emu, Fill, Geometry, Group, Paragraph, Run, Shape, ShapeId, Slide, SlideCell,
    TextSize, Ticks,
};
use kinedeck_motion::catalogue::{self, Setting};
use kinedeck_motion::{Clip, Pacing, ShapePose};

pub static FONTS: LazyLock<Arc<Fonts>> = LazyLock::new(|| Arc::new(Fonts::built_in()));

#[derive(Clone, Default)]
pub struct Scene {
    pub slide: Slide,
    /// The effects before the first click, and after each.
    groups: Vec<Vec<Node>>,
    made: u64,
}

pub fn seconds(seconds: f64) -> Ticks {
    Ticks::from_seconds(seconds)
}

impl Scene {
    /// A filled shape about this centre.
    pub fn shape(&mut self, preset: &str, (x, y): (f64, f64), (width, height): (f64, f64)) -> ShapeId {
        self.made += 1;
        let [x, y, width, height] = [x - width / 2.0, y - height / 2.0, width, height].map(Emu::from_points);
        let mut shape = Shape { id: ShapeId(self.made), name: format!("{preset} {}", self.made), ..Shape::default() };
        shape.placement.bounds = Bounds { x, y, width, height };
        shape.geometry = Geometry::Preset { name: preset.into(), adjustments: Vec::new() };
        shape.style.fill = Some(Fill::Solid(Color::rgb([(self.made * 37 % 200) as u8, 110, 200])));
        self.slide.page.shapes.push(Arc::new(shape));
        ShapeId(self.made)
    }

    pub fn block(&mut self, x: f64, y: f64, width: f64, height: f64) -> ShapeId {
        self.shape("rect", (x, y), (width, height))
    }

    pub fn ball(&mut self, x: f64, y: f64, radius: f64) -> ShapeId {
        self.shape("ellipse", (x, y), (2.0 * radius, 2.0 * radius))
    }

    /// In a frame of 600 x 160 pt that has no fill, from its top left.
    pub fn text(&mut self, x: f64, y: f64, text: &str, size: f64) -> ShapeId {
        let id = self.block(x, y, 600.0, 160.0);
        let shape = self.edit(id);
        shape.style.fill = Some(Fill::None);
        for line in text.lines() {
            let mut run = Run { text: line.into(), ..Run::default() };
            run.style.latin.size = Some(TextSize::Points(size));
            shape.text.push(Paragraph { runs: vec![run], ..Paragraph::default() });
        }
        id
    }

    pub fn group(&mut self, members: &[ShapeId]) -> ShapeId {
        let members: Vec<_> = self.slide.page.shapes.extract_if(.., |shape| members.contains(&shape.id)).collect();
        let boxes = || members.iter().map(|member| member.placement.bounds);
        let (x, y) = (
            boxes().map(|area| area.x).min().unwrap_or_default(),
            boxes().map(|area| area.y).min().unwrap_or_default(),
        );
        let width = Emu(boxes().map(|area| area.x.0 + area.width.0 - x.0).max().unwrap_or_default());
        let height = Emu(boxes().map(|area| area.y.0 + area.height.0 - y.0).max().unwrap_or_default());
        let id = self.block(0.0, 0.0, 0.0, 0.0);
        self.edit(id).placement.bounds = Bounds { x, y, width, height };
        self.edit(id).content = Content::Group(Group { member_space: None, members });
        id
    }

    pub fn edit(&mut self, id: ShapeId) -> &mut Shape {
        Arc::make_mut(self.slide.page.shapes.iter_mut().rfind(|shape| shape.id == id).expect("it is on the slide"))
    }

    /// Later effects wait for one more click.
    pub fn click(&mut self) {
        self.groups.resize(self.groups.len().max(1) + 1, Vec::new());
    }

    /// Adds an effect of one leaf, and returns the leaf's timing.
    pub fn play(&mut self, shape: ShapeId, begin: f64, duration: f64, behavior: Behavior) -> &mut Timing {
        let target = Some(Target { shape, part: Part::Whole });
        let leaf = Leaf { target, additive: Additive::Replace, accumulate: false, behavior };
        let timing = Timing { duration: Some(Span::Time(seconds(duration))), ..after(0.0) };
        let leaf = Node { timing, kind: NodeKind::Leaf(Box::new(leaf)), ..Node::default() };
        &mut self.add(Node { role: Some(Role::WithPrevious), ..parallel(after(begin), vec![leaf]) }).children[0].timing
    }

    pub fn simulate(&mut self, shape: ShapeId, begin: f64, duration: f64, effect: PhysicsEffect) -> &mut Timing {
        self.play(shape, begin, duration, Behavior::Physics(effect))
    }

    /// With no bounce.
    pub fn fall(&mut self, shape: ShapeId, begin: f64, duration: f64) -> &mut Timing {
        self.simulate(shape, begin, duration, clay())
    }

    /// By points across and down.
    pub fn shift(&mut self, shape: ShapeId, begin: f64, duration: f64, across: f64, down: f64) {
        for (attribute, by) in [(Attribute::X, across / 960.0), (Attribute::Y, down / 540.0)] {
            if by != 0.0 {
                self.play(shape, begin, duration, change(attribute, Value::Number(by)));
            }
        }
    }

    pub fn set_visible(&mut self, shape: ShapeId, begin: f64, is_visible: bool) {
        self.play(shape, begin, 0.001, Behavior::Set { attribute: Attribute::Visibility, to: Value::Flag(is_visible) });
    }

    /// From the catalogue, with the effect before it.
    pub fn animate(&mut self, shape: ShapeId, name: &str, options: &[(&str, Setting)]) {
        let options = options.iter().cloned().chain([("start", "with-previous".into())]);
        let options = options.map(|(name, value)| (name.to_owned(), value)).collect();
        let effect = catalogue::effect(name, &options, Target { shape, part: Part::Whole }, &deck_of(Slide::default()));
        self.add(effect.expect("the catalogue has it"));
    }

    fn add(&mut self, effect: Node) -> &mut Node {
        self.groups.resize(self.groups.len().max(1), Vec::new());
        let last = self.groups.len() - 1;
        self.groups[last].push_mut(effect)
    }

    /// With the durations of effects that last until rest worked out.
    pub fn deck(&self) -> Deck {
        let groups = self.groups.iter().enumerate().map(|(clicks, effects)| {
            let event = if clicks == 0 { Event::Offset } else { Event::Next };
            let timing = Timing { begin: vec![Condition { event, delay: Ticks::ZERO }], ..after(0.0) };
            parallel(timing, vec![parallel(after(0.0), effects.clone())])
        });
        let sequence = Node {
            role: Some(Role::MainSequence),
            kind: NodeKind::Sequence,
            ..parallel(Timing::default(), groups.collect())
        };
        let root = Node { role: Some(Role::Root), ..parallel(Timing::default(), vec![sequence]) };
        let slide = Slide { timing: Some(Arc::new(root)), ..self.slide.clone() };
        let deck = deck_of(slide.clone());
        let settled =
            kinedeck_motion::needs_settling(&slide).then(|| kinedeck_motion::settle(&deck, &stage_of(&deck), |_| {}));
        settled.flatten().map_or(deck, |root| deck_of(Slide { timing: Some(Arc::new(root)), ..slide }))
    }

    pub fn clip(&self) -> Clip {
        clip_of(&self.deck())
    }
}

pub fn deck_of(slide: Slide) -> Deck {
    let (width, height) = (Emu::from_points(960.0), Emu::from_points(540.0));
    Deck { width, height, slides: vec![SlideCell::loaded(slide)], ..Deck::default() }
}

pub fn stage_of(deck: &Deck) -> Arc<Stage> {
    Arc::new(Stage::new(deck, 0, &FONTS))
}

/// Each click comes a second after the slide is at rest.
pub fn clip_of(deck: &Deck) -> Clip {
    Clip::new(deck, stage_of(deck), &Pacing { hold: Ticks::ZERO, ..Pacing::default() })
}

pub fn pose(clip: &Clip, shape: ShapeId, time: f64) -> ShapePose {
    clip.poses(seconds(time)).into_iter().find(|pose| pose.shape == shape).expect("it is on the slide")
}

#[track_caller]
pub fn assert_at(clip: &Clip, shape: ShapeId, time: f64, x: f64, y: f64) {
    let center = pose(clip, shape, time).center;
    assert!(center.distance((x, y).into()) < 1.0, "at {time} s it is at {center:?}, and not at ({x}, {y})");
}

pub fn clay() -> PhysicsEffect {
    PhysicsEffect { material: Material { bounce: 0.0, friction: 0.5, density: 1.0 }, ..PhysicsEffect::default() }
}

pub fn thrown(across: f64, down: f64) -> PhysicsEffect {
    let mut effect = clay();
    effect.launch.velocity = (across, down);
    effect
}

pub fn change(attribute: Attribute, by: Value) -> Behavior {
    let values = Values { by: Some(by), ..Values::default() };
    Behavior::Animate { attribute, values, calc_mode: CalcMode::Linear, color_space: ColorSpace::Rgb }
}

fn after(delay: f64) -> Timing {
    let begin = vec![Condition { event: Event::Offset, delay: seconds(delay) }];
    Timing { begin, fill: Some(FillMode::Hold), ..Timing::default() }
}

fn parallel(timing: Timing, children: Vec<Node>) -> Node {
    Node { timing, children, ..Node::default() }
}

/// Boxes and balls in rows over the slide, which all fall for four seconds.
pub fn pile(count: usize) -> Scene {
    let mut scene = Scene::default();
    let pitch = (900.0 * 380.0 / count as f64).sqrt().min(60.0);
    let columns = (900.0 / pitch) as usize;
    for index in 0..count {
        let (column, row) = ((index % columns) as f64, (index / columns) as f64);
        let center = (30.0 + (column + 0.37 * (row % 3.0)) * pitch, 20.0 + row * pitch);
        let shape = scene.shape(["rect", "ellipse"][index % 2], center, (0.7 * pitch, 0.7 * pitch));
        scene.simulate(shape, 0.0, 4.0, PhysicsEffect::impress((0.0, 0.0), None, Some(0.3)));
    }
    scene
}
