//! Rigid bodies from outlines: the one wrapper around the physics engine.
//!
//! - No other crate calls rapier, and none of its types appear in this crate's interface.
//! - Lengths are points with y down, angles are degrees clockwise, and speeds are per second.
//! - The same calls give the same bits on every run and platform, and a clone of a [`World`] goes on as it would.
//! - No number that is passed in can make a pose that is not finite.

mod form;
mod pose;
mod recorder;
mod simulation;
mod world;

pub use form::{Form, Piece, Tracer};
pub use pose::Pose;
pub use recorder::Recorder;
pub use simulation::{
    Ink, InspectedBody, Inspection, Outcomes, Placement, Run, STEP, Scenery, Script, Simulation, Subject, Tie, Touch,
};
pub use world::{Body, BodyId, Freedom, JointId, Reach, STEP_SECONDS, State, World};
