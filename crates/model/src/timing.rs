//! The SMIL-like timing tree that both formats store.
//!
//! The leaves define what is seen. [`Role`] and [`Preset`] are labels for editors, except for the sequences.

use crate::instrument::Instrument;
use crate::physics::PhysicsEffect;
use crate::transition::Wipe;
use crate::{Color, MediaCommand, Origin, ShapeId, Ticks};

/// Names a node within its slide, for conditions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct NodeId(pub u64);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub id: NodeId,
    pub origin: Option<Origin>,
    pub role: Option<Role>,
    pub preset: Option<Preset>,
    pub timing: Timing,
    pub kind: NodeKind,
    pub children: Vec<Node>,
    /// Leaves that dim or hide the target once this effect is over.
    pub after_effects: Vec<(AfterEffectStart, Node)>,
}

impl Node {
    /// It and all below it. After-effects follow the children.
    pub fn nodes(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            pending.pop().inspect(|node| {
                pending.extend(node.after_effects.iter().map(|(_, after)| after).chain(node.children.iter().rev()));
            })
        })
    }

    pub fn leaves(&self) -> impl Iterator<Item = &Leaf> {
        self.nodes().filter_map(|node| match &node.kind {
            NodeKind::Leaf(leaf) => Some(leaf.as_ref()),
            _ => None,
        })
    }

    /// Whether an author would call it an effect, if no node around it is one.
    pub fn is_effect(&self) -> bool {
        self.preset.is_some()
            || matches!(self.role, Some(Role::OnClick | Role::WithPrevious | Role::AfterPrevious))
            || matches!(self.kind, NodeKind::Leaf(_) | NodeKind::Iterate(_))
    }

    pub fn instrument(&self) -> Option<&Instrument> {
        let NodeKind::Leaf(leaf) = &self.kind else { return None };
        if let Behavior::Instrument(instrument) = &leaf.behavior { Some(instrument) } else { None }
    }

    /// Gives the leaf of an instrument the duration and the repeats that its keys call for.
    pub fn fit_to_instrument(&mut self) {
        let keys = if let Some(Instrument::Keys(keys)) = self.instrument() { Some(keys) } else { None };
        let duration = keys.map(|keys| Span::Time(Ticks::nearest_millis(keys.seconds())));
        let laps = keys.and_then(|keys| keys.cycle).map(|cycle| cycle.laps);
        self.timing.duration = duration.or(self.timing.duration);
        self.timing.repeat_count = laps.map(|laps| laps.map_or(f64::INFINITY, f64::from));
        self.timing.end =
            Vec::from_iter((laps == Some(None)).then_some(Condition { event: Event::Next, delay: Ticks::ZERO }));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterEffectStart {
    EffectEnd,
    NextClick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Root,
    MainSequence,
    /// Its `begin` conditions are the trigger; each firing is a [`Event::Next`] for its children.
    InteractiveSequence,
    OnClick,
    WithPrevious,
    AfterPrevious,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preset {
    pub class: PresetClass,
    /// As the file spells them.
    pub id: String,
    pub subtype: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PresetClass {
    Entrance,
    Emphasis,
    Exit,
    Path,
    Media,
    Other,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timing {
    /// Any one of them starts the node. Empty starts it with its parent, or after its elder sibling in a sequence.
    pub begin: Vec<Condition>,
    pub end: Vec<Condition>,
    pub duration: Option<Span>,
    /// May be fractional or infinite.
    pub repeat_count: Option<f64>,
    pub repeat_duration: Option<Span>,
    /// Shares of the duration, 0 to 1.
    pub accelerate: f64,
    pub decelerate: f64,
    /// A container's easing goes to each leaf in it that has less, as in Impress, and does not bend its own time.
    pub eases_each_leaf: bool,
    pub auto_reverse: bool,
    /// `None` is 1; a negative speed plays backwards.
    pub speed: Option<f64>,
    /// Pairs of time and progress, joined by straight lines.
    pub time_filter: Vec<(f64, f64)>,
    /// Share of the duration spent bouncing at the end.
    pub bounce_end: f64,
    pub fill: Option<FillMode>,
    pub fill_default: Option<FillMode>,
    pub restart: Option<Restart>,
    pub restart_default: Option<Restart>,
    /// Which child's end ends a parallel container.
    pub end_sync: Option<EndSync>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Time(Ticks),
    Indefinite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub event: Event,
    pub delay: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The delay is a plain offset.
    Offset,
    Never,
    /// The sequence is moved on: this is how readers spell a click group's start.
    Next,
    Previous,
    Begin(NodeId),
    End(NodeId),
    Click(ShapeId),
    DoubleClick(ShapeId),
    MouseOver(ShapeId),
    MouseOut(ShapeId),
    StopAudio,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FillMode {
    Remove,
    Freeze,
    Hold,
    Transition,
    Auto,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    Always,
    WhenNotActive,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndSync {
    First,
    Last,
    All,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum NodeKind {
    #[default]
    Parallel,
    Sequence,
    /// A parallel container whose leaves play once for each unit of their target's text.
    Iterate(Iterate),
    Leaf(Box<Leaf>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Iterate {
    pub unit: TextUnit,
    pub interval: Interval,
    pub backwards: bool,
    /// The shape's body takes the first turn and the text starts one interval later, as in Impress.
    pub body_takes_a_turn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextUnit {
    Paragraph,
    Word,
    Letter,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interval {
    Time(Ticks),
    ShareOfDuration(f64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Leaf {
    /// `None` where the file names no target, or one that is not there. Readers copy an iterate's target here.
    pub target: Option<Target>,
    pub additive: Additive,
    /// Each repeat goes on from where the last one ended.
    pub accumulate: bool,
    pub behavior: Behavior,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Target {
    pub shape: ShapeId,
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Whole,
    Background,
    Text,
    /// Indices into the shape's text, both included.
    Paragraphs {
        first: u32,
        last: u32,
    },
    /// Offsets into the shape's text, counting one for each paragraph's end; `end` is excluded.
    Characters {
        start: u32,
        end: u32,
    },
    /// Of a chart: a series, a category or, with both, one point. With neither, its axes, titles and legend.
    Graphic {
        series: Option<u32>,
        category: Option<u32>,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Additive {
    #[default]
    Replace,
    Sum,
    Multiply,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Behavior {
    Set {
        attribute: Attribute,
        to: Value,
    },
    Animate {
        attribute: Attribute,
        values: Values,
        calc_mode: CalcMode,
        color_space: ColorSpace,
    },
    /// SVG path data, in fractions of the slide, as an offset from the authored centre.
    Motion {
        path: String,
        from_slide_origin: bool,
    },
    Filter {
        filter: Filter,
        reveals: bool,
    },
    Physics(PhysicsEffect),
    Instrument(Box<Instrument>),
    /// Starts, pauses or stops sound or video.
    Media(MediaCommand),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Filter {
    Fade,
    Wipe(Wipe),
    /// The target slides into its own box from this side, as a unit vector (`(0, -1)` is the top).
    Slide(f64, f64),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Attribute {
    /// The centre and the size, as fractions of the slide.
    X,
    Y,
    Width,
    Height,
    /// Degrees clockwise, on top of the authored angle.
    Rotation,
    /// Pairs of factors. `by` adds, so readers take 1 off where their format multiplies.
    Scale,
    /// Pairs, as fractions of the slide.
    Translation,
    SkewX,
    SkewY,
    Opacity,
    Visibility,
    FillColor,
    /// Whether there is a fill, or a line.
    Filled,
    Stroked,
    LineColor,
    TextColor,
    /// Recolours the whole target.
    Dim,
    /// A factor.
    FontSize,
    Bold,
    Italic,
    Underline,
    FontFamily,
    Unknown(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    /// For [`crate::formula::Formula::parse`]. `x`, `y`, `width` and `height` are the authored values;
    /// `ppt_x`, `ppt_y`, `ppt_w` and `ppt_h` are those from before the effect. Readers spell `#ppt_x` as `x`.
    Formula(String),
    Pair(f64, f64),
    Flag(bool),
    Text(String),
    Color(Color),
    /// A `by` for colours: red, green and blue as fractions, or hue in degrees with saturation and lightness.
    ColorOffset([f64; 3]),
}

/// `keys` wins over the other three.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values {
    pub keys: Vec<Key>,
    pub from: Option<Value>,
    pub to: Option<Value>,
    pub by: Option<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    /// 0 to 1.
    pub time: f64,
    pub value: Value,
    /// Gives the result over the segment that this key starts, from `$`, the interpolated value.
    pub formula: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CalcMode {
    Discrete,
    #[default]
    Linear,
    Paced,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColorSpace {
    #[default]
    Rgb,
    Hsl {
        clockwise: bool,
    },
}
