//! Slide transitions, and the wipes that they share with effects.

use std::sync::Arc;

use crate::Ticks;

#[derive(Clone, Debug, PartialEq)]
pub struct Transition {
    pub effect: Effect,
    pub duration: Ticks,
}

/// What a transition looks like. A [`Direction`] is always the way that things travel.
///
/// `content` marks those that move only the slides' own shapes, over a still background.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Cut,
    CutThroughBlack,
    Fade,
    FadeThrough([u8; 3]),
    Flash,
    Wipe(Wipe),
    Cover(Direction),
    Uncover(Direction),
    Push(Direction),
    Comb(Axis),
    /// One of the flat transitions, chosen by the slide's seed.
    Random,

    Tiles,
    Cube {
        direction: Direction,
        inside: bool,
        content: bool,
    },
    Circles,
    Helix,
    Fall,
    TurnAround,
    Iris,
    TurnDown,
    Rochade,
    /// The axis is that of the slats.
    Venetian(Axis),
    Static,
    FineDissolve,
    Vortex(Direction),
    /// From the centre, or towards a corner.
    Ripple(Option<Direction>),
    Glitter {
        direction: Direction,
        hexagons: bool,
    },
    Honeycomb,
    Newsflash,

    Zoom {
        inward: bool,
    },
    Pan(Direction),
    Switch(Direction),
    Flip(Direction),
    Ferris(Direction),
    Gallery(Direction),
    Conveyor(Direction),
    /// The axis is that of the gap between the leaves.
    Doors(Axis),
    Window(Axis),
    Warp {
        inward: bool,
    },
    FlyThrough {
        inward: bool,
        bounce: bool,
    },
    Shred {
        particles: bool,
        inward: bool,
    },
    Reveal {
        direction: Direction,
        through_black: bool,
    },
    Sheet {
        fate: Fate,
        mirrored: bool,
        upside_down: bool,
    },

    Morph(MorphUnit),
    /// A user's shader. The ending of `file` gives its language. Where it may not run, `fallback` plays.
    Shader {
        file: Arc<str>,
        source: Arc<str>,
        fallback: Box<Effect>,
    },
}

impl Effect {
    /// What plays where users' shaders do not.
    pub fn without_shader(&self) -> &Self {
        if let Self::Shader { fallback, .. } = self { fallback } else { self }
    }
}

/// What becomes of the old slide when it is treated as a sheet of paper, cloth or glass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    FallOver,
    Drape,
    Curtains,
    Wind,
    Prestige,
    Fracture,
    Crush,
    PeelOff,
    PageCurlDouble,
    PageCurlSingle,
    Airplane,
    Origami,
}

/// The smallest thing that Morph moves on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MorphUnit {
    Object,
    Word,
    Letter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Horizontal,
    Vertical,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Direction {
    /// Each part is -1, 0 or 1, with y down.
    pub fn steps(self) -> (i8, i8) {
        match self {
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
            Self::Up => (0, -1),
            Self::Down => (0, 1),
            Self::UpLeft => (-1, -1),
            Self::UpRight => (1, -1),
            Self::DownLeft => (-1, 1),
            Self::DownRight => (1, 1),
        }
    }

    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::UpLeft => Self::DownRight,
            Self::UpRight => Self::DownLeft,
            Self::DownLeft => Self::UpRight,
            Self::DownRight => Self::UpLeft,
        }
    }
}

/// A growing mask, by its SMIL names, such as `barWipe` and `leftToRight`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wipe {
    pub kind: String,
    /// One that the kind lacks stands for its first. That of a `pinWheelWipe` may be any number of blades, in digits.
    pub subtype: String,
    pub reverse: bool,
}

impl Wipe {
    /// Every kind that has a mask, separated by spaces.
    pub const KINDS: &str = "barWipe boxWipe fourBoxWipe barnDoorWipe diagonalWipe bowTieWipe miscDiagonalWipe veeWipe \
        barnVeeWipe zigZagWipe barnZigZagWipe irisWipe triangleWipe arrowHeadWipe pentagonWipe hexagonWipe ellipseWipe \
        eyeWipe roundRectWipe starWipe miscShapeWipe clockWipe pinWheelWipe singleSweepWipe fanWipe doubleFanWipe \
        doubleSweepWipe saloonDoorWipe windshieldWipe snakeWipe spiralWipe parallelSnakesWipe boxSnakesWipe \
        waterfallWipe randomBarWipe checkerBoardWipe blindsWipe dissolve";

    pub fn new(kind: &str, subtype: &str, reverse: bool) -> Self {
        Self { kind: kind.into(), subtype: subtype.into(), reverse }
    }

    /// A straight edge that travels across the slide, or a stepped one that travels to a corner.
    pub fn towards(direction: Direction) -> Self {
        let (kind, subtype) = match direction {
            Direction::Left | Direction::Right => ("barWipe", "leftToRight"),
            Direction::Up | Direction::Down => ("barWipe", "topToBottom"),
            Direction::UpLeft | Direction::DownRight => ("waterfallWipe", "horizontalLeft"),
            Direction::UpRight | Direction::DownLeft => ("waterfallWipe", "horizontalRight"),
        };
        Self::new(kind, subtype, direction == Direction::Left || direction.steps().1 < 0)
    }

    pub fn wheel(spokes: u32, reverse: bool) -> Self {
        let subtype = match spokes {
            0 | 1 => "oneBlade",
            2 => "twoBladeVertical",
            3 => "threeBlade",
            4 => "fourBlade",
            8 => "eightBlade",
            other => &other.to_string(),
        };
        Self::new("pinWheelWipe", subtype, reverse)
    }
}
