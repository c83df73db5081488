//! What shows of a shape's motion: its path with a dot for each frame, its ghosts, and the knobs that steer it.

use std::sync::Arc;

use egui::vec2;
use egui_phosphor::regular as icons;
use kinedeck::Ticks;
use kinedeck::edit::view::{self, EffectView};
use kinedeck::model::ShapeId;
use kinedeck::model::instrument::{Bounce, Instrument, PoseKey, Throw};
use kinedeck::model::physics::ShapeRole;
use kinedeck::model::timing::NodeId;
use kinedeck::motion::ShapePose;
use kinedeck_layout::StagedShape;
use kinedeck_picture::kurbo::{Affine, Point, Rect, Vec2};
use kinedeck_picture::{Item, Layer, Picture};

use super::board::Board;
use super::gesture::Pointer;
use super::ink::Ink;
use super::lagging::Lagging;
use crate::edit::{Scene, Workspace};

const FRAME: Ticks = Ticks(Ticks::PER_SECOND / 30);
/// More would be a tangle, and slow.
const MOST_SHAPES: usize = 12;
const GHOST_OPACITY: f32 = 0.3;
/// Screen points.
const REACH: f64 = 10.0;

/// A point of an instrument that can be dragged.
#[derive(Clone, Debug)]
pub struct Knob {
    pub at: Point,
    pub shape: ShapeId,
    pub effect: NodeId,
    pub kind: KnobKind,
    /// Of the whole effect.
    seconds: f64,
}

#[derive(Clone, Debug)]
pub enum KnobKind {
    Launch(Throw),
    Landing(Throw),
    /// With the y of the higher end.
    Apex(Throw, f64),
    /// With the place where it comes to rest.
    Drop(Bounce, Point),
    Key(PoseKey),
}

struct Trail {
    staged: Arc<StagedShape>,
    picture: Arc<Picture>,
    /// Each stretch through which it shows, with a point for each frame in which it has moved.
    paths: Vec<Vec<(Ticks, Point)>>,
    ghosts: Vec<Affine>,
    knobs: Vec<Knob>,
}

#[derive(Default)]
pub struct Trails {
    made_for: Option<(Arc<Scene>, Vec<ShapeId>)>,
    plain: Vec<Trail>,
    simulated: Lagging<Vec<Trail>>,
}

/// A shape, and its picture for the ghosts.
type Subject = (Arc<StagedShape>, Arc<Picture>);

impl Trails {
    /// For `shapes`, and with `all_instruments` also for each shape that has one.
    pub fn update(&mut self, board: &Board, shapes: &[ShapeId], all_instruments: bool, workspace: &Workspace) {
        let slide = &board.scene.stage.slide;
        let has_motion = (slide.timing.is_some() || !slide.rig.is_empty()) && (!shapes.is_empty() || all_instruments);
        let effects =
            has_motion.then(|| view::effects(&board.scene.deck, board.slide).ok()).flatten().unwrap_or_default();
        let mut shapes = if has_motion && shapes.len() <= MOST_SHAPES { shapes.to_vec() } else { Vec::new() };
        let steered = effects.iter().filter(|effect| all_instruments && effect.instrument.is_some());
        for shape in steered.filter_map(|effect| effect.shape) {
            shapes.extend((!shapes.contains(&shape)).then_some(shape));
        }
        shapes.truncate(MOST_SHAPES);
        let is_simulated = |shape: ShapeId| is_simulated(board, &effects, shape);
        if !self.made_for.as_ref().is_some_and(|(old, known)| Arc::ptr_eq(old, &board.scene) && *known == shapes) {
            let subject = |staged: &Arc<StagedShape>| {
                let known = self.all().find(|trail| Arc::ptr_eq(&trail.staged, staged));
                (staged.clone(), known.map_or_else(|| picture_of(staged), |trail| trail.picture.clone()))
            };
            let subjects = shapes.iter().filter_map(|shape| board.item(*shape)).map(|item| subject(&item.staged));
            let (slow, quick): (Vec<_>, Vec<_>) = subjects.partition(|(staged, _)| is_simulated(staged.shape.id));
            self.plain = trace(&board.scene, quick);
            let scene = board.scene.clone();
            // Old paths stay up only for the same shapes.
            if slow.is_empty() || self.made_for.as_ref().is_some_and(|(_, known)| *known != shapes) {
                self.simulated.forget();
            }
            if !slow.is_empty() {
                self.simulated.ask(move || trace(&scene, slow));
            }
            self.made_for = Some((board.scene.clone(), shapes));
        }
        self.simulated.tend(workspace);
    }

    fn all(&self) -> impl DoubleEndedIterator<Item = &Trail> {
        self.plain.iter().chain(&self.simulated.value)
    }

    fn knobs(&self) -> impl DoubleEndedIterator<Item = &Knob> {
        self.all().flat_map(|trail| &trail.knobs)
    }

    /// Faint copies, wherever the shape itself is not.
    pub fn ghosts(&self, board: &Board) -> Vec<Layer> {
        let mut layers = Vec::new();
        for Trail { staged, picture, ghosts, .. } in self.all() {
            let now = board.item(staged.shape.id).map_or(Affine::IDENTITY, |item| item.pose);
            let elsewhere = ghosts.iter().filter(|ghost| !is_same(**ghost, now, staged));
            layers.extend(
                elsewhere.map(|ghost| Layer { opacity: GHOST_OPACITY, ..Layer::placed(picture.clone(), *ghost) }),
            );
        }
        layers
    }

    /// The nearest.
    pub fn knob_at(&self, pointer: Pointer) -> Option<&Knob> {
        let near = self.knobs().rev().filter(|knob| pointer.is_near(knob.at, REACH));
        near.min_by(|a, b| a.at.distance(pointer.at).total_cmp(&b.at.distance(pointer.at)))
    }

    /// The nearest, with its shape.
    pub fn dot_at(&self, pointer: Pointer) -> Option<(ShapeId, Ticks)> {
        let dots = self.all().flat_map(|trail| trail.paths.iter().flatten().map(|dot| (trail.staged.shape.id, dot)));
        let near = dots.filter(|(_, (_, at))| pointer.is_near(*at, REACH));
        let nearest = near.min_by(|(_, a), (_, b)| a.1.distance(pointer.at).total_cmp(&b.1.distance(pointer.at)));
        nearest.map(|(shape, (time, _))| (shape, *time))
    }

    /// That of the ghost under the pointer.
    pub fn ghost_at(&self, board: &Board, pointer: Pointer) -> Option<&Knob> {
        let covers = |knob: &&Knob| {
            let area = board.item(knob.shape).map(|item| Rect::from_center_size(knob.at, item.extent().size()));
            !matches!(knob.kind, KnobKind::Apex(..)) && area.is_some_and(|area| area.contains(pointer.at))
        };
        self.knobs().rfind(covers)
    }

    /// Of the first throw that starts from wherever the shape is.
    pub fn first_landing(&self, shape: ShapeId) -> Option<&Knob> {
        let lands = |knob: &&Knob| matches!(knob.kind, KnobKind::Landing(Throw { from: None, .. }));
        self.knobs().filter(lands).find(|knob| knob.shape == shape)
    }

    pub fn paint(&self, ink: &Ink) {
        let color = ink.colors.motion;
        for path in self.all().flat_map(|trail| &trail.paths) {
            ink.line(path.iter().map(|(_, dot)| *dot), (1.25, color.gamma_multiply(0.7)));
            path.iter().for_each(|(_, dot)| ink.dot(*dot, 2.25, color));
        }
    }

    pub fn paint_knobs(&self, ink: &Ink, board: &Board) {
        let color = ink.colors.motion;
        for Knob { at, shape, kind, seconds, .. } in self.knobs() {
            let timed = |seconds: f64| ink.tag(*at, vec2(0.0, -21.0), &format!("{seconds:.2} s"), color);
            match kind {
                KnobKind::Launch(_) => ink.badge(*at, icons::ARROW_UP_RIGHT, color),
                KnobKind::Landing(_) => ink.badge(*at, icons::CROSSHAIR_SIMPLE, color),
                KnobKind::Apex(..) | KnobKind::Drop(..) => {
                    ink.badge(*at, icons::ARROWS_VERTICAL, color);
                    timed(*seconds);
                }
                KnobKind::Key(key) => {
                    let is_here =
                        board.item(*shape).is_some_and(|item| (item.pose * item.staged.center).distance(*at) < 0.5);
                    ink.diamond(*at, is_here);
                    timed(key.time);
                }
            }
        }
    }
}

/// Whether a simulation may decide where it is.
fn is_simulated(board: &Board, effects: &[EffectView], shape: ShapeId) -> bool {
    let (mut freed, lineage) = (effects.iter().filter(|effect| effect.physics.is_some()), board.lineage(shape));
    let wakes =
        |id: &ShapeId| board.item(*id).is_some_and(|item| item.staged.shape.physics.role == ShapeRole::WokenByHit);
    let may_follow = lineage.iter().any(wakes) || !board.scene.stage.slide.rig.is_empty();
    freed.any(|effect| may_follow || effect.shape.is_some_and(|target| lineage.contains(&target)))
}

fn trace(scene: &Scene, subjects: Vec<Subject>) -> Vec<Trail> {
    if subjects.is_empty() {
        return Vec::new();
    }
    let (clip, effects) = (scene.clip(), view::effects(&scene.deck, scene.stage.slide.id).unwrap_or_default());
    let spans = clip.effect_spans();
    let trail = |(staged, picture): Subject| {
        let (shape, mut knobs) = (staged.shape.id, Vec::new());
        let trajectory = clip.trajectory(shape, FRAME);
        let mut poses: Vec<_> = trajectory.ghosts.into_iter().map(|(_, pose)| pose).collect();
        let own = effects.iter().filter(|effect| effect.shape == Some(shape) && effect.paragraph.is_none());
        for (effect, span) in own.filter_map(|effect| Some((effect, spans.get(&effect.id)?))) {
            let pose_at = |seconds: f64| clip.pose(shape, span.begin + Ticks::from_seconds(seconds));
            for (seconds, at, kind) in knobs_of(effect, staged.center, &|seconds| Some(pose_at(seconds)?.center)) {
                // A later effect may have begun just as this one ends, so the ghost is put on its knob.
                let on_knob = |pose: ShapePose| ShapePose {
                    transform: pose.transform.then_translate(at - pose.center),
                    opacity: 1.0,
                    ..pose
                };
                poses.extend(pose_at(seconds).filter(|_| !matches!(kind, KnobKind::Apex(..))).map(on_knob));
                knobs.push(Knob { at, shape, effect: effect.id, kind, seconds: effect.duration });
            }
        }
        let mut ghosts = vec![Affine::IDENTITY];
        for pose in poses.iter().filter(|pose| pose.opacity > 0.0) {
            let is_new = !ghosts.iter().any(|known| is_same(*known, pose.transform, &staged));
            ghosts.extend(is_new.then_some(pose.transform));
        }
        let stretches = trajectory.dots.split(|(_, pose)| pose.opacity == 0.0).map(|dots| {
            let mut points: Vec<_> = dots.iter().map(|(time, pose)| (*time, pose.center)).collect();
            points.dedup_by(|next, kept| next.1.distance(kept.1) < 0.05);
            points
        });
        Trail { paths: stretches.filter(|points| points.len() > 1).collect(), staged, picture, ghosts, knobs }
    };
    subjects.into_iter().map(trail).collect()
}

fn picture_of(staged: &StagedShape) -> Arc<Picture> {
    let mut layers = Vec::new();
    staged.push_layers(&mut layers);
    Picture::new(layers.into_iter().map(Item::Layer).collect())
}

/// Whether both put the shape's corners within a point of each other.
fn is_same(first: Affine, second: Affine, staged: &StagedShape) -> bool {
    super::ink::corners(&staged.frame()).into_iter().all(|corner| (first * corner).distance(second * corner) < 1.0)
}

/// Each with the seconds into the effect at which the shape is there. `home` is its place in the layout.
fn knobs_of(effect: &EffectView, home: Point, center_at: &dyn Fn(f64) -> Option<Point>) -> Vec<(f64, Point, KnobKind)> {
    let (length, mut knobs) = (effect.duration, Vec::new());
    match &effect.instrument {
        Some(Instrument::Throw(throw)) => {
            let to = throw.to.map_or(home, Point::from);
            let (Some(from), Some(middle)) = (center_at(0.0), center_at(length / 2.0)) else { return knobs };
            let fall = 4.0 * (from.midpoint(to).y - middle.y);
            let share = if fall > 0.0 { (0.5 - (to.y - from.y) / (2.0 * fall)).clamp(0.1, 0.9) } else { 0.5 };
            let top = center_at(length * share);
            knobs.extend(throw.from.map(|from| (0.0, from.into(), KnobKind::Launch(throw.clone()))));
            knobs.extend(top.map(|top| (length * share, top, KnobKind::Apex(throw.clone(), from.y.min(to.y)))));
            knobs.extend(throw.to.map(|_| (length, to, KnobKind::Landing(throw.clone()))));
        }
        Some(Instrument::Bounce(bounce)) => {
            let top = bounce.height.map(|height| home + Vec2::new(bounce.across, -height)).or_else(|| center_at(0.0));
            knobs.extend(top.map(|top| (0.0, top, KnobKind::Drop(bounce.clone(), home))));
        }
        Some(Instrument::Keys(keys)) => {
            let placed = |key: &PoseKey| key.center.map(Point::from).or_else(|| center_at(key.time));
            let moves = keys.keys.iter().any(|key| key.center.is_some());
            let keys = keys.keys.iter().filter(|_| moves);
            knobs.extend(keys.filter_map(|key| Some((key.time, placed(key)?, KnobKind::Key(key.clone())))));
        }
        None => {}
    }
    knobs
}
