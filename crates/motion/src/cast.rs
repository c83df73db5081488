//! Finds each actor of a score on the laid-out slide.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use kinedeck_layout::{Restyle, Stage, StagedShape};
use kinedeck_picture::kurbo::{Point, Rect, Size};
use kinedeck_picture::{Color, Layer, Picture};

use crate::rig::Live;
use crate::score::{Actor, ActorId, Piece, Score, TextRange};

/// Points. A level line still needs a height for effects to scale.
const LEAST_SIDE: f64 = 1.0;

pub struct Cast {
    pub stage: Arc<Stage>,
    pub score: Arc<Score>,
    /// One for each of the stage's shapes.
    pub roles: Vec<Role>,
    pub rig: Option<Live>,
    /// The forms of its pictures, for every simulation of it.
    pub tracer: kinedeck_physics::Tracer,
    figures: Vec<Option<Figure>>,
}

/// An actor as authored, in points.
pub struct Figure {
    pub shape: Arc<StagedShape>,
    pub center: Point,
    /// Before rotation.
    pub size: Size,
    pub rotation: f64,
    /// All that it draws.
    pub pictures: Vec<Arc<Picture>>,
    /// What wipes cross.
    pub area: Rect,
    pub text_color: Option<Color>,
    /// The actors that hold it, from the outside in.
    pub enclosing: Vec<ActorId>,
}

/// The actors in one shape.
pub struct Role {
    pub shape: Arc<StagedShape>,
    pub whole: Option<ActorId>,
    pub body: Option<ActorId>,
    /// One for each piece of a chart.
    pub pieces: Vec<Option<ActorId>>,
    /// Every actor in this shape, but not those of its members.
    pub actors: Vec<ActorId>,
    pub paragraphs: Vec<ParagraphRole>,
    pub members: Vec<Role>,
    /// Some leaf aims at it, or at something in it.
    pub is_animated: bool,
    /// What was made for the last frame, so that an unchanged shape keeps its pictures.
    pub restyled: Mutex<Option<(Restyle, Arc<StagedShape>)>>,
    pub merged: Mutex<Option<(Vec<Layer>, Arc<Picture>)>>,
}

/// Lists of actors run from the outside in.
#[derive(Default)]
pub struct ParagraphRole {
    /// Those that hold the whole paragraph.
    pub around: Vec<ActorId>,
    /// Those that hold only a part of it.
    pub within: Vec<ActorId>,
    /// For each letter, which of `within` hold it. Empty if that is.
    pub letters: Vec<Vec<ActorId>>,
}

impl Cast {
    pub fn new(stage: Arc<Stage>, score: Arc<Score>) -> Self {
        let mut caster = Caster {
            score: &score,
            aimed_at: vec![false; score.actors.len()],
            figures: score.actors.iter().map(|_| None).collect(),
            boxes: BTreeMap::new(),
        };
        for actor in score.leaves.iter().flat_map(|step| step.actors.iter().chain(&step.bystanders)) {
            caster.aimed_at[*actor] = true;
        }
        for actor in stage.slide.rig.clone().shapes_mut().filter_map(|shape| score.whole(*shape)) {
            caster.aimed_at[actor] = true;
        }
        let roles = stage.shapes.iter().map(|shape| caster.role(shape, &[])).collect();
        let figures = caster.figures;
        let cast = Self { stage, score, roles, rig: None, tracer: Default::default(), figures };
        Self { rig: Live::new(&cast), ..cast }
    }

    /// Whether the rig may move it.
    pub fn is_driven(&self, actor: ActorId) -> bool {
        self.rig.as_ref().is_some_and(|rig| rig.drives.contains(&actor))
    }

    /// `None` if nothing of it is on the stage.
    pub fn figure(&self, actor: ActorId) -> Option<&Figure> {
        self.figures[actor].as_ref()
    }
}

struct Caster<'a> {
    score: &'a Score,
    aimed_at: Vec<bool>,
    figures: Vec<Option<Figure>>,
    /// Of the text in each actor that is only text.
    boxes: BTreeMap<ActorId, Rect>,
}

impl Caster<'_> {
    fn role(&mut self, shape: &Arc<StagedShape>, groups: &[ActorId]) -> Role {
        let id = shape.shape.id;
        let own = self.score.actor_ids.range(Actor { shape: id, piece: Piece::Whole }..);
        let actors: Vec<_> = own.take_while(|(actor, _)| actor.shape == id).map(|(_, actor)| *actor).collect();
        let find = |piece| self.score.actor_ids.get(&Actor { shape: id, piece }).copied();
        let (whole, body) = (find(Piece::Whole), find(Piece::Body));
        let pieces: Vec<_> = shape.pieces.iter().map(|piece| find(Piece::Graphic(piece.part))).collect();
        let mut texts: Vec<_> = (actors.iter())
            .filter_map(|&actor| match self.score.actors[actor].piece {
                Piece::Text(range) => Some((range, actor)),
                _ => None,
            })
            .collect();
        texts.sort_by_key(|(range, _)| (range.start, Reverse(range.end)));

        let outer = [groups, whole.as_slice()].concat();
        self.add(shape, &[&outer, body.as_slice()].concat(), &shape.body, None);
        for (piece, actor) in shape.pieces.iter().zip(&pieces) {
            self.add(shape, &[&outer, actor.as_slice()].concat(), &piece.picture, None);
        }
        let paragraphs =
            (0..shape.paragraphs.len()).map(|index| self.paragraph(shape, index, &texts, &outer)).collect();
        let members: Vec<_> = shape.members.iter().map(|member| self.role(member, &outer)).collect();
        let is_animated =
            actors.iter().any(|actor| self.aimed_at[*actor]) || members.iter().any(|role| role.is_animated);
        let (restyled, merged) = Default::default();
        Role { shape: shape.clone(), whole, body, pieces, actors, paragraphs, members, is_animated, restyled, merged }
    }

    fn paragraph(
        &mut self,
        shape: &Arc<StagedShape>,
        index: usize,
        texts: &[(TextRange, ActorId)],
        outer: &[ActorId],
    ) -> ParagraphRole {
        let (paragraph, range) = (&shape.paragraphs[index], TextRange::paragraph(index as u32));
        let overlapping = texts.iter().filter(|(text, _)| text.overlaps(range));
        let (around, within): (Vec<_>, Vec<_>) = overlapping.partition(|(text, _)| text.covers(range));
        let ids = |texts: &[&(TextRange, ActorId)]| texts.iter().map(|(_, actor)| *actor).collect();
        let mut role = ParagraphRole { around: ids(&around), within: ids(&within), letters: Vec::new() };
        let outer = [outer, &role.around].concat();
        if paragraph.picture.bounds().is_none() {
            return role;
        }
        if within.is_empty() {
            self.add(shape, &outer, &paragraph.picture, Some((paragraph.bounds, paragraph.color)));
            return role;
        }
        for letter in paragraph.letters() {
            let holding = within.iter().filter(|(text, _)| text.contains((index as u32, letter.offset)));
            let holding: Vec<_> = holding.map(|(_, actor)| *actor).collect();
            self.add(shape, &[&outer[..], &holding].concat(), &letter.picture, Some((letter.bounds, letter.color)));
            role.letters.push(holding);
        }
        role
    }

    /// Gives a picture to each of the `actors` that hold it.
    fn add(
        &mut self,
        shape: &Arc<StagedShape>,
        actors: &[ActorId],
        picture: &Arc<Picture>,
        text: Option<(Rect, Color)>,
    ) {
        for (depth, &actor) in actors.iter().enumerate() {
            let figure = self.figures[actor].get_or_insert_with(|| Figure {
                shape: shape.clone(),
                center: shape.center,
                size: thickened(shape.size),
                rotation: shape.rotation,
                pictures: Vec::new(),
                area: Rect::ZERO,
                text_color: None,
                enclosing: actors[..depth].to_vec(),
            });
            if let Some(ink) = picture.bounds() {
                figure.area = if figure.pictures.is_empty() { ink } else { figure.area.union(ink) };
                figure.pictures.push(picture.clone());
            }
            let Some((bounds, color)) = text else { continue };
            figure.text_color.get_or_insert(color);
            if matches!(self.score.actors[actor].piece, Piece::Text(_)) {
                let bounds = *self.boxes.entry(actor).and_modify(|all| *all = all.union(bounds)).or_insert(bounds);
                (figure.center, figure.size, figure.rotation) = (bounds.center(), thickened(bounds.size()), 0.0);
            }
        }
    }
}

fn thickened(size: Size) -> Size {
    Size::new(size.width.max(LEAST_SIDE), size.height.max(LEAST_SIDE))
}
