//! Schedules, effects, physics and the player, through the crate's interface.

mod bad_input;
mod catalogue;
mod fixture;
mod instruments;
mod laws;
mod morph;
mod pacing;
mod physics;
mod player;
mod powerpoint;
mod rig;
mod shaders;
mod traps;
mod tree;
mod workshop;
