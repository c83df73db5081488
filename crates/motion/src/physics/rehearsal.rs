//! A slide with every click made and every trigger fired, laid open for baking.

use std::sync::Arc;

use kinedeck_layout::Stage;
use kinedeck_model::timing::Leaf;
use kinedeck_model::{Deck, ShapeId, Ticks, Warning};
use kinedeck_picture::Picture;
use kinedeck_picture::kurbo::Affine;

use crate::cast::{Cast, Role};
use crate::performance::Performance;
use crate::quantity::Channel;
use crate::sampler::Sampler;
use crate::score::{ActorId, Change, Piece, Score, Step};
use crate::timeline::Timeline;

/// Actors are the shapes and the pieces of text that effects aim at. Times are the slide's.
pub struct Rehearsal {
    pub(crate) performance: Performance,
}

/// One playing of a leaf.
#[derive(Clone, Debug)]
pub struct Played {
    /// Tells which leaf it is: see [`Rehearsal::source_of`].
    pub source: usize,
    pub kind: PlayedKind,
    pub actors: Vec<ActorId>,
    /// The shapes that it may wake.
    pub bystanders: Vec<ActorId>,
    /// When the effect that it belongs to begins.
    pub effect_begin: Ticks,
    /// Its first cycle, and how many it plays. They may be fractional or infinite.
    pub begin: Ticks,
    pub cycle: Ticks,
    pub cycles: f64,
    /// It would repeat for ever, but a click ends it.
    pub ends_on_click: bool,
    /// Its last value stays.
    pub holds: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayedKind {
    Physics,
    /// It sets the place or the angle.
    Move,
    Visibility,
    /// A fade, or a wipe.
    Filter {
        reveals: bool,
    },
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// From the slide as authored to the slide as shown.
    pub transform: Affine,
    /// Degrees clockwise, on top of the authored angle. Whole turns count.
    pub angle: f64,
    pub is_visible: bool,
}

/// Text of one paragraph that always moves as one.
pub struct TextPiece {
    pub actor: ActorId,
    pub paragraph: u32,
    pub text: String,
    pub pictures: Vec<Arc<Picture>>,
}

impl Rehearsal {
    pub fn new(deck: &Deck, stage: Arc<Stage>) -> Self {
        let score = Arc::new(Score::new(deck, &stage.slide));
        let plays = Timeline::rehearsed(score.clone()).plays();
        Self { performance: Performance::new(Arc::new(Cast::new(stage, score)), plays) }
    }

    /// For a leaf in the timing tree of the stage's slide.
    pub fn source_of(leaf: &Leaf) -> usize {
        Step::source_of(leaf)
    }

    /// In the order in which they begin.
    pub fn plays(&self) -> Vec<Played> {
        let mut plays: Vec<_> = (0..self.sampler().plays.len()).map(|play| self.played(play)).collect();
        plays.sort_by_key(|played| played.begin);
        plays
    }

    fn played(&self, index: usize) -> Played {
        let sampler = self.sampler();
        let (play, step, nodes) = (&sampler.plays[index], sampler.step(index), &sampler.score().nodes);
        let within_effect = std::iter::successors(Some(step.node), |node| nodes[*node].parent);
        let within_effect = within_effect.take_while(|node| *node > nodes[step.node].effect);
        let delay = within_effect.filter_map(|node| nodes[node].offset).fold(Ticks::ZERO, |sum, offset| sum + offset);
        let run = play.runs[0];
        let (clock, length) = (&nodes[run.node].clock, run.end - run.begin);
        let (cycle, is_endless) = (clock.finite_cycle().min(length).max(Ticks(1)), clock.length() == Ticks::MAX);
        let kind = match (step.change.as_ref(), step.change.channels()) {
            (Change::Physics(_), _) => PlayedKind::Physics,
            (Change::Filter { reveals, .. }, _) => PlayedKind::Filter { reveals: *reveals },
            (_, [Channel::X | Channel::Y | Channel::Rotation | Channel::Translation, ..]) => PlayedKind::Move,
            (_, [Channel::Visibility]) => PlayedKind::Visibility,
            _ => PlayedKind::Other,
        };
        let staged =
            |actors: &[ActorId]| actors.iter().copied().filter(|actor| sampler.cast.figure(*actor).is_some()).collect();
        Played {
            source: step.source,
            kind,
            actors: staged(&step.actors),
            bystanders: staged(&step.bystanders),
            effect_begin: play.begin() - delay,
            begin: run.begin,
            cycle,
            cycles: if is_endless { f64::INFINITY } else { length.seconds() / cycle.seconds() },
            ends_on_click: is_endless && run.end < Ticks::MAX,
            holds: run.removed > run.end || run.end == Ticks::MAX,
        }
    }

    pub fn whole(&self, shape: ShapeId) -> Option<ActorId> {
        self.sampler().score().whole(shape)
    }

    /// The shape that an actor is, or is a part of.
    pub fn shape(&self, actor: ActorId) -> ShapeId {
        self.sampler().score().actors[actor].shape
    }

    pub fn is_text(&self, actor: ActorId) -> bool {
        matches!(self.sampler().score().actors[actor].piece, Piece::Text(_))
    }

    /// The actors that hold it, from the outside in, and then itself.
    pub fn lineage(&self, actor: ActorId) -> impl Iterator<Item = ActorId> {
        let figure = self.sampler().cast.figure(actor);
        figure.into_iter().flat_map(|figure| figure.enclosing.iter().copied()).chain([actor])
    }

    /// All of a shape's own text that has ink.
    pub fn text_pieces(&self, shape: ShapeId) -> Vec<TextPiece> {
        let Some(role) = find(&self.sampler().cast.roles, shape) else { return Vec::new() };
        let mut pieces: Vec<TextPiece> = Vec::new();
        for ((actors, staged), paragraph) in role.paragraphs.iter().zip(&role.shape.paragraphs).zip(0..) {
            let Some(around) = actors.around.last().copied().or(role.whole) else { continue };
            for (index, letter) in staged.letters().iter().enumerate() {
                let actor = actors.letters.get(index).and_then(|holding| holding.last().copied()).unwrap_or(around);
                let piece = match pieces.last_mut() {
                    Some(last) if (last.actor, last.paragraph) == (actor, paragraph) => last,
                    _ => pieces.push_mut(TextPiece { actor, paragraph, text: String::new(), pictures: Vec::new() }),
                };
                piece.text.push_str(&letter.text);
                piece.pictures.push(letter.picture.clone());
            }
        }
        pieces
    }

    pub fn place(&self, actor: ActorId, time: Ticks) -> Place {
        match self.performance.at(time, |moment| moment.placement(actor)) {
            Some(found) => Place {
                transform: found.outer * found.own,
                angle: found.outer_angle + found.angle,
                is_visible: found.visible,
            },
            None => Place { transform: Affine::IDENTITY, angle: 0.0, is_visible: false },
        }
    }

    pub fn warnings(&self) -> Vec<Warning> {
        self.performance.physics.iter().flat_map(super::Physics::warnings).collect()
    }

    fn sampler(&self) -> &Sampler {
        &self.performance.sampler
    }
}

fn find(roles: &[Role], shape: ShapeId) -> Option<&Role> {
    roles.iter().find_map(|role| if role.shape.shape.id == shape { Some(role) } else { find(&role.members, shape) })
}
