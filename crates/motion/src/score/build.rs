//! Flattens the authored tree: spells out iteration, triggers and after-effects, and resolves what is inherited.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_model::physics::Bodies;
use kinedeck_model::timing::{
    AfterEffectStart, Behavior, Condition, EndSync, Event, FillMode, Leaf, Node, NodeId, NodeKind, Restart, Role, Span,
    Target, TextUnit, Timing,
};
use kinedeck_model::{Shape, Slide, Ticks, Warning};
use kinedeck_picture::kurbo::Size;

use super::actor::Shapes;
use super::length::{self, MOST_UNITS};
use super::{Actor, Change, Entry, Gesture, Kind, Listener, Piece, Score, Signal, Step};
use crate::clock::{Clock, INSTANT, MOST_LENGTH};

/// Past this many nodes on a slide, effects no longer go through text piece by piece.
const MOST_NODES: usize = 200_000;
/// Delays add up over a slide, so they may be longer than effects.
const MOST_DELAY: Ticks = Ticks::from_millis(6 * 3_600_000);

pub fn build(slide: &Slide, size: Size) -> Score {
    let mut builder = Builder {
        score: Score::default(),
        shapes: Shapes::of(slide),
        size,
        changes: BTreeMap::new(),
        named: BTreeMap::new(),
        conditions: Vec::new(),
        at_next_click: Vec::new(),
    };
    for &shape in builder.shapes.0.keys() {
        builder.score.actor(Actor { shape, piece: Piece::Whole });
    }
    let root = builder.open(Kind::Parallel, &for_the_slide(), &Context::default());
    if let Some(tree) = &slide.timing {
        builder.add(tree, &tree.timing, Context { parent: Some(root), ..Context::default() });
    }
    // The graph's own time is waited for, and skipped, as an effect is.
    if let Some(length) = crate::rig::time_length(&slide.rig) {
        let timing = Timing { duration: Some(Span::Time(length)), ..Timing::default() };
        builder.open(Kind::Parallel, &timing, &Context { parent: Some(root), ..Context::default() });
    }
    builder.close(root);
    builder.listen();
    builder.score
}

struct Builder<'a> {
    score: Score,
    shapes: Shapes<'a>,
    size: Size,
    /// By the leaf's address, so that the turns of an iteration share one.
    changes: BTreeMap<*const Leaf, Arc<Change>>,
    /// The last node of each name.
    named: BTreeMap<NodeId, usize>,
    /// Each node's conditions other than offsets, and whether they start it.
    conditions: Vec<(usize, bool, Condition)>,
    /// After-effects that join the next click's group.
    at_next_click: Vec<&'a Node>,
}

/// What a node takes from those around it.
#[derive(Clone, Copy, Default)]
struct Context<'a> {
    parent: Option<usize>,
    effect: Option<usize>,
    /// The shape that warnings name.
    about: &'a str,
    fill: Option<FillMode>,
    restart: Option<Restart>,
    easing: (f64, f64),
    triggered: bool,
    is_click_group: bool,
    /// In a turn of an iteration: the target, the piece that stands for it, and whether the turn is the first.
    turn: Option<(Target, Piece, bool)>,
}

impl<'a> Builder<'a> {
    fn add(&mut self, node: &'a Node, timing: &Timing, mut context: Context<'a>) {
        let is_click_group = std::mem::take(&mut context.is_click_group);
        let is_effect = node.is_effect();
        let outer = context;
        // Some files give the containers around an effect its role too, but never its preset.
        if is_effect && (context.effect.is_none() || node.preset.is_some()) {
            self.score.effect_ids.insert(self.score.nodes.len(), node.id);
        }
        if is_effect && context.effect.is_none() {
            let shape = length::first_target(node).and_then(|target| self.shapes.get(target.shape));
            (context.effect, context.about) = (Some(self.score.nodes.len()), shape.map_or("", |shape| &shape.name));
            self.score.effects += usize::from(node.preset.is_some() || node.role.is_some());
        }
        context.fill = timing.fill_default.or(context.fill);
        context.restart = timing.restart_default.or(context.restart);
        context.triggered |= node.role == Some(Role::InteractiveSequence);

        let index = match (&node.kind, node.role) {
            (NodeKind::Leaf(leaf), _) => self.leaf(leaf, timing, context),
            (NodeKind::Iterate(iterate), _) => {
                let turns = length::turns(node, iterate, &self.shapes)
                    .filter(|_| context.turn.is_none() && self.score.nodes.len() < MOST_NODES);
                match turns {
                    Some((target, turns)) => self.iteration(node, timing, target, &turns, context),
                    None => self.container(node, Kind::Parallel, timing, is_click_group, context),
                }
            }
            (_, Some(Role::Root)) => self.container(node, Kind::Parallel, &for_the_slide(), false, context),
            (_, Some(Role::MainSequence | Role::InteractiveSequence)) => self.click_sequence(node, context),
            (NodeKind::Sequence, _) => self.container(node, Kind::Sequence, timing, is_click_group, context),
            (NodeKind::Parallel, _) => self.container(node, Kind::Parallel, timing, is_click_group, context),
        };
        self.named.insert(node.id, index);
        for (start, after_effect) in &node.after_effects {
            match start {
                AfterEffectStart::NextClick => self.at_next_click.push(after_effect),
                AfterEffectStart::EffectEnd => {
                    let begin = vec![Condition { event: Event::Never, delay: Ticks::ZERO }];
                    let listener = Listener { node: self.score.nodes.len(), starts: true, delay: Ticks::ZERO };
                    self.score.listeners.entry(Signal::End(index)).or_default().push(listener);
                    self.add(after_effect, &Timing { begin, ..after_effect.timing.clone() }, outer);
                }
            }
        }
    }

    fn container(
        &mut self,
        node: &'a Node,
        kind: Kind,
        timing: &Timing,
        is_click_group: bool,
        context: Context<'a>,
    ) -> usize {
        let index = self.open(kind, timing, &context);
        let context = self.inside(index, timing, context);
        if is_click_group {
            for after_effect in std::mem::take(&mut self.at_next_click) {
                self.add(after_effect, &after_effect.timing, context);
            }
        }
        for child in &node.children {
            self.add(child, &child.timing, context);
        }
        self.close(index)
    }

    /// It runs for as long as the slide is up. Its trigger, if it has one, stands for its groups' clicks.
    fn click_sequence(&mut self, node: &'a Node, context: Context<'a>) -> usize {
        let timing = Timing { restart: node.timing.restart, ..for_the_slide() };
        let index = self.open(Kind::Sequence, &timing, &context);
        let context = Context { is_click_group: true, ..self.inside(index, &timing, context) };
        let trigger = &node.timing.begin;
        let has_trigger = context.triggered && length::offset(&node.timing).is_none();
        for (at, group) in node.children.iter().enumerate() {
            let waits = at == 0 || group.timing.begin.iter().any(|begin| begin.event == Event::Next);
            let begin = if has_trigger && waits { trigger } else { &group.timing.begin };
            self.add(group, &Timing { begin: begin.clone(), ..group.timing.clone() }, context);
        }
        self.at_next_click.clear();
        self.close(index)
    }

    fn iteration(
        &mut self,
        node: &'a Node,
        timing: &Timing,
        target: Target,
        turns: &[(Piece, Ticks)],
        context: Context<'a>,
    ) -> usize {
        let (whole, each) = length::split(timing);
        let index = self.open(Kind::Parallel, &whole, &context);
        let context = self.inside(index, &whole, context);
        let is_sane = turns.iter().all(|(_, delay)| *delay <= MOST_LENGTH);
        if !is_sane {
            self.warn_of_absurd_time(&context);
        }
        for (at, &(piece, delay)) in turns.iter().enumerate() {
            let begin = vec![Condition { event: Event::Offset, delay: if is_sane { delay } else { Ticks::ZERO } }];
            let timing = Timing { begin, fill: Some(FillMode::Hold), ..each.clone() };
            let context = Context { turn: Some((target, piece, at == 0)), ..context };
            self.container(node, Kind::Parallel, &timing, false, context);
        }
        self.close(index)
    }

    fn leaf(&mut self, leaf: &Leaf, timing: &Timing, context: Context) -> usize {
        let index = self.open(Kind::Leaf(self.score.leaves.len()), timing, &context);
        let shape = leaf.target.and_then(|target| self.shapes.get(target.shape));
        let name = shape.map_or(context.about, |shape| &shape.name);
        let change = self.changes.entry(leaf).or_insert_with(|| {
            let (change, warning) = Change::new(leaf, self.size);
            self.score.warnings.extend(warning.map(|warning| warning.on_shape(name)));
            Arc::new(change)
        });
        let mut step = Step {
            node: index,
            source: Step::source_of(leaf),
            change: change.clone(),
            actors: Vec::new(),
            bystanders: Vec::new(),
        };
        let piece = leaf.target.zip(shape).and_then(|(target, shape)| match context.turn {
            Some((whole, piece, _)) if whole == target => Some((shape, piece)),
            Some((_, _, false)) => None,
            _ => Some((shape, Piece::of(target.part, shape))),
        });
        match (piece, &leaf.behavior) {
            (_, Behavior::Media(_)) => {}
            (Some((shape, piece)), Behavior::Physics(effect)) => {
                let bodies = bodies(shape, piece, effect.bodies);
                step.actors = bodies.into_iter().map(|body| self.score.actor(body)).collect();
            }
            (Some((shape, piece)), _) => step.actors = vec![self.score.actor(Actor { shape: shape.id, piece })],
            (None, _) if shape.is_some() => {}
            (None, _) => {
                let message = "an effect is left out: its target is not on the slide";
                self.score.warnings.insert(Warning::dropped("missing-target", message).on_shape(name));
            }
        }
        self.score.leaves.push(step);
        self.close(index)
    }

    fn open(&mut self, kind: Kind, timing: &Timing, context: &Context) -> usize {
        let index = self.score.nodes.len();
        let is_leaf = matches!(kind, Kind::Leaf(_));
        let mut clock = Clock::new(timing, if is_leaf && timing.end.is_empty() { INSTANT } else { Ticks::MAX });
        if clock.is_absurd() {
            self.warn_of_absurd_time(context);
            clock = Clock::plain(if is_leaf { INSTANT } else { Ticks::MAX });
        }
        if is_leaf {
            clock.easing = (clock.easing.0.max(context.easing.0), clock.easing.1.max(context.easing.1));
        } else if timing.eases_each_leaf {
            clock.easing = (0.0, 0.0);
        }
        if timing.begin.iter().chain(&timing.end).any(|condition| condition.delay > MOST_DELAY) {
            self.warn_of_absurd_time(context);
        }
        let sane = |delay: Ticks| if delay > MOST_DELAY { Ticks::ZERO } else { delay.max(Ticks::ZERO) };
        for (conditions, starts) in [(&timing.begin, true), (&timing.end, false)] {
            let waiting = conditions.iter().filter(|condition| condition.event != Event::Offset);
            self.conditions.extend(waiting.map(|own| (index, starts, Condition { delay: sane(own.delay), ..*own })));
        }
        let is_timed = timing.duration.is_some()
            || !timing.end.is_empty()
            || timing.repeat_count.is_some()
            || timing.repeat_duration.is_some();
        let deadlines = timing.end.iter().filter(|end| end.event == Event::Offset);
        self.score.nodes.push(Entry {
            parent: context.parent,
            end: index + 1,
            kind,
            lasts: is_leaf || clock.pass < Ticks::MAX || timing.duration == Some(Span::Indefinite),
            clock,
            inside: None,
            offset: length::offset(timing).map(sane),
            deadline: deadlines.map(|end| sane(end.delay)).min(),
            removes: match timing.fill.or(context.fill).unwrap_or(FillMode::Auto) {
                FillMode::Auto => is_timed,
                fill => fill == FillMode::Remove,
            },
            restart: timing.restart.or(context.restart).unwrap_or(Restart::Always),
            end_sync: timing.end_sync.unwrap_or(EndSync::Last),
            triggered: context.triggered,
            gate_before: None,
            effect: context.effect.unwrap_or(index),
        });
        index
    }

    fn inside(&self, container: usize, timing: &Timing, mut context: Context<'a>) -> Context<'a> {
        if timing.eases_each_leaf {
            context.easing = (context.easing.0.max(timing.accelerate), context.easing.1.max(timing.decelerate));
        }
        Context { parent: Some(container), ..context }
    }

    fn close(&mut self, index: usize) -> usize {
        self.score.nodes[index].end = self.score.nodes.len();
        index
    }

    fn warn_of_absurd_time(&mut self, context: &Context) {
        self.score.warnings.insert(absurd_time().on_shape(context.about));
    }

    /// Turns conditions into signals. One that nothing can meet is left out.
    fn listen(&mut self) {
        let mut gates = BTreeMap::new();
        for (node, starts, condition) in std::mem::take(&mut self.conditions) {
            let Some(signal) = self.signal(condition.event, node) else { continue };
            self.score.listeners.entry(signal).or_default().push(Listener { node, starts, delay: condition.delay });
            if starts && signal.is_from_presenter() && gates.get(&self.score.nodes[node].parent) != Some(&node) {
                self.score.nodes[node].gate_before = gates.insert(self.score.nodes[node].parent, node);
            }
        }
    }

    fn signal(&self, event: Event, listener: usize) -> Option<Signal> {
        let gesture = |gesture, shape| self.shapes.get(shape).map(|_| Signal::Gesture(gesture, shape));
        // From outside, a container that bends time speaks for all that is in it.
        let source = |id| {
            let (named, nodes) = (*self.named.get(&id)?, &self.score.nodes);
            let around = std::iter::successors(nodes[named].parent, |node| nodes[*node].parent);
            let apart = around.take_while(|node| !(*node..nodes[*node].end).contains(&listener));
            Some(apart.filter(|node| nodes[*node].clock.bends_time()).last().unwrap_or(named))
        };
        match event {
            Event::Next => Some(Signal::Next),
            Event::Begin(id) => source(id).map(Signal::Begin),
            Event::End(id) => source(id).map(Signal::End),
            Event::Click(shape) => gesture(Gesture::Click, shape),
            Event::DoubleClick(shape) => gesture(Gesture::DoubleClick, shape),
            Event::MouseOver(shape) => gesture(Gesture::Enter, shape),
            Event::MouseOut(shape) => gesture(Gesture::Leave, shape),
            Event::Offset | Event::Never | Event::Previous | Event::StopAudio => None,
        }
    }
}

fn for_the_slide() -> Timing {
    Timing { duration: Some(Span::Indefinite), ..Timing::default() }
}

pub fn absurd_time() -> Warning {
    Warning::dropped("absurd-time", "an effect's duration, delay or repeat count is absurd, and is ignored")
}

/// What a physics effect's target falls apart into.
fn bodies(shape: &Shape, piece: Piece, bodies: Bodies) -> Vec<Actor> {
    let unit = match bodies {
        Bodies::Pieces if piece == Piece::Whole && !shape.members().is_empty() => {
            return shape.members().iter().map(|member| Actor { shape: member.id, piece }).collect();
        }
        Bodies::Whole => None,
        Bodies::Paragraphs => Some(TextUnit::Paragraph),
        Bodies::Words => Some(TextUnit::Word),
        Bodies::Letters | Bodies::Pieces => Some(TextUnit::Letter),
    };
    let units = unit.map(|unit| piece.units(shape, unit)).filter(|units| (1..=MOST_UNITS).contains(&units.len()));
    units.unwrap_or_else(|| vec![piece]).into_iter().map(|piece| Actor { shape: shape.id, piece }).collect()
}
