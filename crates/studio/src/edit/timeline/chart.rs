//! All that the Timeline draws of a slide, in seconds from the end of its transition.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use kinedeck::Ticks;
use kinedeck::edit::Start;
use kinedeck::edit::view::{self, EffectView};
use kinedeck::model::instrument::{Instrument, Keys};
use kinedeck::model::timing::NodeId;
use kinedeck::model::{Shape, ShapeId};
use kinedeck::motion::Cue;

use crate::edit::Scene;
use crate::edit::outliner::names;
use crate::edit::widgets::title;

/// Seconds. An effect that is no longer happens at once.
const INSTANT: f64 = 0.0015;
/// What a bar takes of its lane at least, in seconds, so that those that happen at once do not hide each other.
const LEAST_ROOM: f64 = 0.15;

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub span: Range<f64>,
    /// The rest before each step.
    pub pause: f64,
    /// The slide's start, then each click, then each trigger.
    pub steps: Vec<Step>,
    /// In the order of their sequences.
    pub bars: Vec<Bar>,
    /// Those with effects first, by their first.
    pub tracks: Vec<Track>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub time: f64,
    pub opener: Opener,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Opener {
    Slide,
    /// Counted from 1.
    Click(usize),
    /// The name of the shape that is clicked.
    Trigger(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub effect: EffectView,
    pub title: String,
    /// With its shape's.
    pub name: String,
    /// The start of the text that it moves.
    pub excerpt: String,
    pub begin: f64,
    pub end: f64,
    pub is_endless: bool,
    /// Nothing starts it, or it has nothing to move.
    pub is_idle: bool,
    pub step: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// `None` holds the effects that have no shape.
    pub shape: Option<ShapeId>,
    pub name: String,
    pub icon: &'static str,
    pub has_recording: bool,
    /// Indices of bars. Those of one lane do not overlap.
    pub lanes: Vec<Vec<usize>>,
}

impl Chart {
    pub fn of(scene: &Scene) -> Self {
        let (slide, clip) = (&scene.stage.slide, scene.clip());
        let mut shapes: Vec<&Shape> = names::all_shapes(slide).map(AsRef::as_ref).collect();
        shapes.reverse();
        let by_id: BTreeMap<_, _> = shapes.iter().map(|shape| (shape.id, *shape)).collect();
        let find = |id: Option<ShapeId>| by_id.get(&id?).copied();
        let name_of = |id| find(id).map_or_else(|| "No shape".into(), names::label);

        let mut steps = vec![Step { time: 0.0, opener: Opener::Slide }];
        for (time, cue) in clip.cues() {
            let opener = match cue {
                Cue::Gesture(_, shape) => Opener::Trigger(name_of(Some(*shape))),
                _ => Opener::Click(steps.len()),
            };
            steps.push(Step { time: time.seconds(), opener });
        }

        let (spans, (first, last)) = (clip.effect_spans(), scene.span());
        let mut bars = Vec::<Bar>::new();
        for effect in view::effects(&scene.deck, slide.id).unwrap_or_default() {
            let span = spans.get(&effect.id);
            let begin = span.map_or(bars.last().map_or(0.0, |bar| bar.begin), |span| span.begin.seconds());
            let paragraph = find(effect.shape).zip(effect.paragraph).and_then(|(own, at)| own.text.get(at as usize));
            bars.push(Bar {
                title: title(&effect.name),
                name: format!("{}: {}", title(&effect.name), name_of(effect.shape)),
                excerpt: match paragraph {
                    Some(paragraph) => paragraph.plain_text().split_whitespace().take(8).collect::<Vec<_>>().join(" "),
                    None => find(effect.shape).map(names::excerpt).unwrap_or_default(),
                },
                begin,
                end: span.map_or(begin, |span| span.end.min(last).seconds()),
                is_endless: span.is_some_and(|span| span.end == Ticks::MAX),
                is_idle: span.is_none() || (effect.class != "media" && find(effect.shape).is_none()),
                step: steps.partition_point(|step| step.time <= begin).saturating_sub(1),
                effect,
            });
        }

        let mut owned = BTreeMap::<_, Vec<usize>>::new();
        for (index, bar) in bars.iter().enumerate() {
            owned.entry(find(bar.effect.shape).map(|shape| shape.id)).or_default().push(index);
        }
        let ungrouped: BTreeSet<_> = slide.page.shapes.iter().map(|shape| shape.id).collect();
        let owners = shapes.iter().map(|shape| Some(*shape)).chain([None]);
        let track = |shape: Option<&Shape>| {
            let id = shape.map(|shape| shape.id);
            let lanes = lanes(&bars, owned.get(&id).map_or(&[], Vec::as_slice));
            let has_recording = shape.is_some_and(|shape| shape.recording.is_some());
            let is_listed = !lanes.is_empty() || has_recording || id.is_some_and(|id| ungrouped.contains(&id));
            is_listed.then(|| Track {
                shape: id,
                name: shape.map_or_else(|| "No shape".into(), names::label),
                icon: shape.map_or(egui_phosphor::regular::QUESTION, |shape| names::icon_and_kind(shape).0),
                has_recording,
                lanes,
            })
        };
        let mut tracks: Vec<_> = owners.filter_map(track).collect();
        tracks.sort_by_key(|track| (track.lanes.first().map_or(usize::MAX, |lane| lane[0]), !track.has_recording));
        Self { span: first.seconds()..last.seconds(), pause: Scene::PAUSE.seconds(), steps, bars, tracks }
    }

    pub fn bar(&self, id: NodeId) -> Option<&Bar> {
        self.bars.iter().find(|bar| bar.effect.id == id)
    }

    /// The bars of a step, in runs that start together.
    pub fn groups(&self, step: usize) -> Vec<Vec<&Bar>> {
        let bars: Vec<_> = self.bars.iter().filter(|bar| bar.step == step).collect();
        bars.chunk_by(|_, next| next.effect.start == Start::WithPrevious).map(<[_]>::to_vec).collect()
    }

    /// The moment at which each step has played.
    pub fn rests(&self) -> impl DoubleEndedIterator<Item = f64> {
        self.steps[1..].iter().map(|next| next.time).chain([self.span.end]).map(|next| next - self.pause)
    }

    /// What a dragged time snaps to, apart from the bars that are being changed.
    pub fn marks(&self, changed: &[NodeId]) -> Vec<f64> {
        let bars = self.bars.iter().filter(|bar| !changed.contains(&bar.effect.id));
        let own = bars.flat_map(|bar| bar.key_times().chain([bar.begin, bar.end]));
        self.steps.iter().map(|step| step.time).chain(own).collect()
    }
}

impl Bar {
    /// When it would begin with no delay.
    pub fn anchor(&self) -> f64 {
        self.begin - self.effect.delay
    }

    pub fn can_stretch(&self) -> bool {
        self.effect.duration > INSTANT && !self.is_endless && !self.is_idle && self.effect.class != "media"
    }

    pub fn keys(&self) -> Option<&Keys> {
        if let Some(Instrument::Keys(keys)) = &self.effect.instrument { Some(keys) } else { None }
    }

    pub fn key_times(&self) -> impl Iterator<Item = f64> {
        self.keys().into_iter().flat_map(|keys| &keys.keys).map(|key| self.begin + key.time)
    }
}

fn lanes(bars: &[Bar], own: &[usize]) -> Vec<Vec<usize>> {
    let mut lanes = Vec::<Vec<usize>>::new();
    for (index, bar) in own.iter().map(|index| (*index, &bars[*index])) {
        let is_over = |last: &usize| bars[*last].end.max(bars[*last].begin + LEAST_ROOM) <= bar.begin + INSTANT;
        match lanes.iter_mut().find(|lane| lane.last().is_some_and(is_over)) {
            Some(lane) => lane.push(index),
            None => lanes.push(vec![index]),
        }
    }
    lanes
}

pub fn start_name(start: Start) -> &'static str {
    match start {
        Start::OnClick => "On click",
        Start::WithPrevious => "With previous",
        Start::AfterPrevious => "After previous",
    }
}
