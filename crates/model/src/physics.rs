//! Physics settings of effects, shapes and slides. Lengths are points, and angles are degrees clockwise.

use serde::{Deserialize, Serialize};

use crate::{ShapeId, Sides, Ticks};

/// A leaf of the timing tree that lets its target move freely.
///
/// The leaf's easing, speed, repeats and reversal act on the recorded motion, as they would on a film of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PhysicsEffect {
    pub bodies: Bodies,
    pub material: Material,
    /// A factor on the slide's gravity: 0 floats, and -1 rises.
    pub gravity_scale: f64,
    /// Speed and spin die away at this rate, per second: 0 is a vacuum, and 3 is syrup.
    pub damping: f64,
    pub launch: Launch,
    pub support: Support,
    /// Whether other shapes stop it, and are pushed by it.
    pub hits_shapes: bool,
    /// Whether the slide's closed edges stop it.
    pub hits_edges: bool,
    /// The leaf's duration is worked out again after each edit, as the time that its bodies take to settle.
    pub until_rest: bool,
    /// It gives its slide Impress's gravity, unless the slide names its own.
    pub impress_gravity: bool,
}

impl Default for PhysicsEffect {
    fn default() -> Self {
        Self {
            bodies: Bodies::Whole,
            material: Material { bounce: 0.35, friction: 0.5, ..Material::default() },
            gravity_scale: 1.0,
            damping: 0.0,
            launch: Launch::default(),
            support: Support::None,
            hits_shapes: true,
            hits_edges: true,
            until_rest: false,
            impress_gravity: false,
        }
    }
}

impl PhysicsEffect {
    /// Impress's `animatePhysics`, from its attributes as written: velocity in 1/100 mm a second.
    pub fn impress(velocity: (f64, f64), density: Option<f64>, bounciness: Option<f64>) -> Self {
        let points = |hundredth_mm: f64| hundredth_mm * 72.0 / 2540.0;
        let usual = Material::default();
        Self {
            material: Material {
                density: density.unwrap_or(usual.density).max(0.0),
                bounce: bounciness.unwrap_or(usual.bounce).clamp(0.0, 1.0),
                ..usual
            },
            launch: Launch {
                velocity: (points(velocity.0), points(velocity.1)),
                keeps_momentum: false,
                ..Launch::default()
            },
            impress_gravity: true,
            ..Self::default()
        }
    }
}

/// What an effect's target falls apart into. A target that has no such parts stays whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bodies {
    #[default]
    Whole,
    /// For these three, the shape's own fill and line stay where they are.
    Paragraphs,
    Words,
    Letters,
    /// The members of a group, or the letters of text that has no fill or line around it.
    Pieces,
}

/// The default is what Impress gives every shape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Material {
    /// Matters only relative to other bodies.
    pub density: f64,
    /// 0 is ice, and 1 is rubber. A contact takes the geometric mean of its two.
    pub friction: f64,
    /// Share of speed kept after a bounce: 0 is clay, 0.8 is rubber. A contact takes the larger of its two.
    pub bounce: f64,
}

impl Default for Material {
    fn default() -> Self {
        Self { density: 1.0, friction: 0.3, bounce: 0.1 }
    }
}

/// How an effect's bodies set off. The speeds add up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Launch {
    /// Points a second, right and down.
    pub velocity: (f64, f64),
    /// Degrees a second.
    pub spin: f64,
    /// Adds the speed and spin that the shape had just before the effect.
    pub keeps_momentum: bool,
    /// Points a second, away from the middle of the target.
    pub burst: f64,
    /// Each body gets a random speed and a random spin of up to these.
    pub random_speed: f64,
    pub random_spin: f64,
    /// The bodies are let go one by one over this time, roughly in reading order.
    pub stagger: Ticks,
    /// Another seed gives another fall.
    pub seed: u64,
}

impl Default for Launch {
    fn default() -> Self {
        Self {
            velocity: (0.0, 0.0),
            spin: 0.0,
            keeps_momentum: true,
            burst: 0.0,
            random_speed: 0.0,
            random_spin: 0.0,
            stagger: Ticks::ZERO,
            seed: 0,
        }
    }
}

/// What holds each body of an effect to the slide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Support {
    #[default]
    None,
    /// A hinge at these fractions of the body's box, from its top left.
    Hinge(f64, f64),
    /// A hinge above its centre of mass, so that it hangs as it was laid out.
    Nail {
        /// It is knocked hard enough to swing about this many degrees.
        swing: f64,
    },
    /// It is tipped over its lower corner on this side, and let go once it is past its balance.
    Tipping { to_the_right: bool },
}

/// How a shape takes part in a simulation that is not its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ShapePhysics {
    /// Members that are obstacles take their group's role.
    pub role: ShapeRole,
    pub material: Material,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ShapeRole {
    /// It stops bodies, and only its own effects move it.
    #[default]
    Obstacle,
    /// Bodies pass through it.
    Ignored,
    /// It is an obstacle until something hits it, and then free for as long as any physics effect runs.
    WokenByHit,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SlidePhysics {
    /// Points a second squared, downwards. `None` is [`Self::GRAVITY`], or Impress's on a slide with its effects.
    pub gravity: Option<f64>,
    /// Edges that bodies may leave by.
    pub open_edges: Sides<bool>,
    pub joints: Vec<Joint>,
}

impl SlidePhysics {
    /// Points a second squared.
    pub const GRAVITY: f64 = 2000.0;
    /// Lengths of the slide's longer side, a second squared.
    pub const IMPRESS_GRAVITY: f64 = 0.3;

    /// Points a second squared, on a slide whose longer side is this many points.
    pub fn gravity_on(&self, longer_side: f64, has_impress_effects: bool) -> f64 {
        self.gravity.unwrap_or(if has_impress_effects { Self::IMPRESS_GRAVITY * longer_side } else { Self::GRAVITY })
    }
}

/// Ties a shape to another, or to the slide, while physics runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Joint {
    pub kind: JointKind,
    pub shape: ShapeId,
    /// Where it holds `shape`: a point on the slide as authored.
    pub at: (f64, f64),
    /// `None` is the slide.
    pub other: Option<ShapeId>,
    /// Where a rope or a spring holds `other`, in the same terms as `at`.
    #[serde(default)]
    pub other_at: (f64, f64),
}

/// A `length` of `None` is the distance between the two ends as authored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum JointKind {
    /// The two move as one.
    Pin,
    /// They turn about a shared point.
    Hinge,
    /// The ends are never further apart than `length`.
    Rope { length: Option<f64> },
    Spring {
        length: Option<f64>,
        /// Swings a second, whatever the mass: 1 is slack, and 5 is stiff.
        frequency: f64,
        /// 0 swings for ever, and 1 settles without overshooting.
        damping: f64,
    },
}
