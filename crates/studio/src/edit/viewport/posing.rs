//! Posing a shape at the playhead, which sets a key there.

use std::sync::Arc;

use egui::CursorIcon;
use kinedeck::Ticks;
use kinedeck::edit::view::{self, EffectView};
use kinedeck::edit::{Command, EffectCommand, InstrumentCommand, ShapeCommand, Start};
use kinedeck::model::ShapeId;
use kinedeck::model::instrument::{Instrument, Keys, PoseKey};
use kinedeck::model::resolve::Frame;
use kinedeck::model::timing::NodeId;
use kinedeck::motion::Stance;
use kinedeck_picture::kurbo::Size;

use super::board::{Board, Item};
use super::gesture::{Gesture, Outcome, Pointer};
use super::handles::{Cage, Handle, Hold};
use super::ink::Ink;

/// Seconds. A key that has no time of its own comes this long after the last.
const USUAL_INTERVAL: f64 = 1.0;
/// Seconds. The playhead is on a key that is this near.
const ON_KEY: f64 = 0.02;

fn stance(board: &Board, item: &Item) -> Option<Stance> {
    board.scene.clip().stance(item.id, board.time?.max(Ticks::ZERO))
}

/// The shape's box as effects have it at the playhead.
pub fn cage(board: &Board, item: &Item) -> Cage {
    let own = item.staged.frame();
    let frame = stance(board, item).map_or(own, |[_, _, angle, wider, taller, ..]| Frame {
        center: item.pose * own.center,
        size: Size::new(own.size.width * wider.abs(), own.size.height * taller.abs()),
        rotation: own.rotation + angle,
        ..own
    });
    Cage { frame, turns: true, is_proportional: true }
}

/// Where in the slide's effects a shape's next key goes.
pub struct Keying {
    board: Arc<Board>,
    shape: ShapeId,
    pub effect: NodeId,
    /// The one that is there, or a blank one.
    pub key: PoseKey,
    /// If the effect has yet to be added.
    entry: Option<Entry>,
}

struct Entry {
    start: Start,
    trigger: Option<ShapeId>,
    order: usize,
}

impl Keying {
    /// At the playhead; with `goes_on`, or with no playhead, after the shape's last key. `id` is for a new effect.
    pub fn new(board: &Arc<Board>, shape: ShapeId, goes_on: bool, id: NodeId) -> Self {
        let (clip, now) = (board.scene.clip(), board.time.map(|time| time.max(Ticks::ZERO)));
        let (effects, spans) = (view::effects(&board.scene.deck, board.slide).unwrap_or_default(), clip.effect_spans());
        // Only what the same click has started can reach the playhead.
        let click = now.and_then(|now| clip.cues().iter().map(|(time, _)| *time).rfind(|time| *time <= now));
        let running = |effect: &EffectView| {
            let begin = spans.get(&effect.id)?.begin;
            now.map_or(Some(0.0), |now| (Some(begin) >= click && begin <= now).then(|| (now - begin).seconds()))
        };
        let own = effects.iter().rev().filter(|effect| effect.shape == Some(shape) && effect.paragraph.is_none());
        let keyed = own.into_iter().find_map(|effect| match &effect.instrument {
            Some(Instrument::Keys(keys)) => Some((effect.id, keys, running(effect)?)),
            _ => None,
        });
        let (effect, key, entry) = match keyed {
            Some((effect, keys, _)) if goes_on || now.is_none() => {
                (effect, blank(keys.keys.last().map_or(0.0, |key| key.time) + USUAL_INTERVAL), None)
            }
            Some((effect, keys, seconds)) => {
                let seconds =
                    if keys.cycle.is_some() && seconds > keys.seconds() { seconds % keys.seconds() } else { seconds };
                let known = keys.keys.iter().find(|key| (key.time - seconds).abs() < ON_KEY);
                (effect, known.cloned().unwrap_or_else(|| blank(seconds)), None)
            }
            None => {
                let beside = effects.iter().rev().find_map(|effect| Some((effect, running(effect)? + effect.delay)));
                let (start, trigger, order, seconds) = match (now, beside) {
                    (Some(_), Some((other, seconds))) => (Start::WithPrevious, other.trigger, other.order + 1, seconds),
                    (Some(now), None) if click.is_none() => (Start::WithPrevious, None, 0, now.seconds()),
                    _ => (Start::OnClick, None, usize::MAX, 0.0),
                };
                let key = blank(if seconds < ON_KEY { USUAL_INTERVAL } else { seconds });
                (id, key, Some(Entry { start, trigger, order }))
            }
        };
        Self { board: board.clone(), shape, effect, key, entry }
    }

    pub fn commands(&self, key: PoseKey) -> Vec<Command> {
        let on_effect = |command| Command::Effect(self.board.slide, self.effect, command);
        let Some(Entry { start, trigger, order }) = self.entry else {
            return vec![on_effect(EffectCommand::Instrument(InstrumentCommand::SetKey(key)))];
        };
        let instrument = Instrument::Keys(Keys { keys: vec![key], ..Keys::default() });
        let add = ShapeCommand::AddInstrument { id: self.effect, instrument, start, trigger, duration: None };
        vec![self.board.on_shape(self.shape, add), on_effect(EffectCommand::Reorder { to: order })]
    }

    /// A key that holds the shape as it is now.
    pub fn hold_still(&self, item: &Item) -> Vec<Command> {
        let home = item.staged.center;
        let [x, y, angle, wider, taller] = match stance(&self.board, item) {
            Some([x, y, angle, wider, taller, ..]) => [x, y, angle, wider.abs(), taller.abs()],
            None => [home.x, home.y, 0.0, 1.0, 1.0],
        };
        self.commands(PoseKey {
            center: Some((x, y)),
            angle: Some(angle),
            scale: Some((wider, taller)),
            ..self.key.clone()
        })
    }
}

/// In whole milliseconds, as files hold times.
fn blank(seconds: f64) -> PoseKey {
    PoseKey { time: Ticks::nearest_millis(seconds).seconds(), ..PoseKey::default() }
}

pub struct Pose {
    keying: Keying,
    authored: Frame,
    hold: Hold,
}

impl Pose {
    pub fn new(board: &Arc<Board>, item: &Item, handle: Handle, pointer: Pointer, id: NodeId) -> Self {
        let keying = Keying::new(board, item.id, pointer.varies && handle == Handle::Body, id);
        let hold = Hold::new(cage(board, item), handle, pointer.at, board.snapper(&[item.id]));
        Self { keying, authored: item.staged.frame(), hold }
    }
}

impl Gesture for Pose {
    fn name(&self) -> &'static str {
        "Pose"
    }

    fn commands(&mut self, pointer: Pointer) -> Vec<Command> {
        let (frame, key, Frame { size, rotation, .. }) =
            (self.hold.drag(pointer), self.keying.key.clone(), self.authored);
        let ratio = |new: f64, old: f64| if old > 0.0 { new / old } else { 1.0 };
        let (center, scale) =
            (Some(frame.center.into()), (ratio(frame.size.width, size.width), ratio(frame.size.height, size.height)));
        self.keying.commands(match self.hold.handle {
            Handle::Body => PoseKey { center, ..key },
            Handle::Side(_) => PoseKey { center, scale: Some(scale), ..key },
            Handle::Turn => PoseKey { angle: Some(frame.rotation - rotation), ..key },
        })
    }

    fn cursor(&self) -> CursorIcon {
        self.hold.cursor()
    }

    fn paint(&self, ink: &Ink) {
        self.hold.paint(ink);
    }

    fn outcome(&self) -> Outcome {
        Outcome::Keyed(self.keying.effect, self.keying.key.time)
    }
}
