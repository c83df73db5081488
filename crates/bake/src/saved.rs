//! The section that holds physics effects, and tells which nodes and shapes stand in for them.

use kinedeck_model::Ticks;
use kinedeck_model::instrument::Instrument;
use kinedeck_model::physics::PhysicsEffect;
use kinedeck_model::timing::{Behavior, FillMode, Leaf, Node, NodeKind, Part, Span, Target, Timing};
use serde::{Deserialize, Serialize};

use crate::extension::Tag;
use crate::marks::Mark;

pub const EFFECTS: &str = "effects";

/// All that was baked for the physics effects on one shape or group. It folds back whole, or not at all.
#[derive(Default, Serialize, Deserialize)]
pub struct Unit {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub helpers: Vec<Tag>,
    /// In the order of the timing tree.
    pub nodes: Vec<Baking>,
}

/// Leaves that were put side by side into one container.
#[derive(Serialize, Deserialize)]
pub struct Baking {
    /// The physics leaf whose place the first of them took.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<SavedLeaf>,
    pub shape: Tag,
    pub leaves: Vec<Mark>,
}

/// Its conditions and its shape are not here, since they stay with the leaf in its place.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedLeaf {
    /// One of these two.
    #[serde(skip_serializing_if = "Option::is_none")]
    physics: Option<PhysicsEffect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    instrument: Option<Box<Instrument>>,
    #[serde(skip_serializing_if = "is_default")]
    part: SavedPart,
    /// `None` is indefinite.
    duration: Option<Ticks>,
    #[serde(skip_serializing_if = "is_default")]
    clock: Clock,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SavedPart {
    #[default]
    Whole,
    Background,
    Text,
    Paragraphs(u32, u32),
    Characters(u32, u32),
    Graphic(Option<u32>, Option<u32>),
}

/// What the leaf in its place leaves out of its timing, or that a format may not hold.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Clock {
    speed: Option<f64>,
    accelerate: f64,
    decelerate: f64,
    auto_reverse: bool,
    /// Negative for ever.
    repeat_count: Option<f64>,
    repeat_duration: Option<Ticks>,
    time_filter: Vec<(f64, f64)>,
    bounce_end: f64,
    is_removed: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl SavedLeaf {
    pub fn new(behavior: &Behavior, part: Part, timing: &Timing) -> Self {
        let time = |span| if let Some(Span::Time(time)) = span { Some(time) } else { None };
        let for_ever = (timing.repeat_duration == Some(Span::Indefinite)).then_some(f64::INFINITY);
        let clock = Clock {
            speed: timing.speed,
            accelerate: timing.accelerate,
            decelerate: timing.decelerate,
            auto_reverse: timing.auto_reverse,
            repeat_count: timing.repeat_count.or(for_ever).map(|count| if count.is_finite() { count } else { -1.0 }),
            repeat_duration: time(timing.repeat_duration),
            time_filter: timing.time_filter.clone(),
            bounce_end: timing.bounce_end,
            is_removed: matches!(timing.fill.or(timing.fill_default), Some(FillMode::Remove | FillMode::Auto)),
        };
        let part = match part {
            Part::Whole => SavedPart::Whole,
            Part::Background => SavedPart::Background,
            Part::Text => SavedPart::Text,
            Part::Paragraphs { first, last } => SavedPart::Paragraphs(first, last),
            Part::Characters { start, end } => SavedPart::Characters(start, end),
            Part::Graphic { series, category } => SavedPart::Graphic(series, category),
        };
        let physics = if let Behavior::Physics(physics) = behavior { Some(physics.clone()) } else { None };
        let instrument = if let Behavior::Instrument(instrument) = behavior { Some(instrument.clone()) } else { None };
        Self { physics, instrument, part, duration: time(timing.duration), clock }
    }

    /// Turns the leaf that took its place back into it.
    pub fn restore(&self, node: &mut Node) {
        let NodeKind::Leaf(leaf) = &mut node.kind else { return };
        let part = match self.part {
            SavedPart::Whole => Part::Whole,
            SavedPart::Background => Part::Background,
            SavedPart::Text => Part::Text,
            SavedPart::Paragraphs(first, last) => Part::Paragraphs { first, last },
            SavedPart::Characters(start, end) => Part::Characters { start, end },
            SavedPart::Graphic(series, category) => Part::Graphic { series, category },
        };
        let target = leaf.target.map(|target| Target { part, ..target });
        **leaf = Leaf {
            target,
            additive: Default::default(),
            accumulate: false,
            behavior: self
                .instrument
                .clone()
                .map_or_else(|| Behavior::Physics(self.physics.clone().unwrap_or_default()), Behavior::Instrument),
        };
        let (clock, Timing { begin, end, .. }) = (&self.clock, std::mem::take(&mut node.timing));
        node.origin = None;
        node.timing = Timing {
            begin,
            end,
            duration: Some(self.duration.map_or(Span::Indefinite, Span::Time)),
            speed: clock.speed,
            accelerate: clock.accelerate,
            decelerate: clock.decelerate,
            auto_reverse: clock.auto_reverse,
            repeat_count: clock.repeat_count.map(|count| if count < 0.0 { f64::INFINITY } else { count }),
            repeat_duration: clock.repeat_duration.map(Span::Time),
            time_filter: clock.time_filter.clone(),
            bounce_end: clock.bounce_end,
            fill: Some(if clock.is_removed { FillMode::Remove } else { FillMode::Hold }),
            ..Timing::default()
        };
    }
}
