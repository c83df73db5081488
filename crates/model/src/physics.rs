//! Physics settings of effects and shapes.

/// A leaf of the timing tree that lets its target move freely.
#[derive(Clone, Debug, PartialEq)]
pub struct PhysicsEffect {
    /// Points a second, right and down.
    pub velocity: (f64, f64),
    /// Matters only relative to other bodies.
    pub density: f64,
    /// Share of speed kept after a bounce: 0 is clay, 0.8 is rubber.
    pub bounce: f64,
}

impl PhysicsEffect {
    /// Impress's `animatePhysics`, from its attributes as written: velocity in 1/100 mm a second.
    pub fn impress(velocity: (f64, f64), density: Option<f64>, bounciness: Option<f64>) -> Self {
        let points = |hundredth_mm: f64| hundredth_mm * 72.0 / 2540.0;
        Self {
            velocity: (points(velocity.0), points(velocity.1)),
            density: density.unwrap_or(1.0).max(0.0),
            bounce: bounciness.unwrap_or(0.1).clamp(0.0, 1.0),
        }
    }
}

/// How a shape takes part in a simulation that is not its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShapePhysics {}
