//! Schedules, effects, physics and the player, through the crate's interface.

#![allow(clippy::unwrap_used, reason = "in a test, a panic is the report")]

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
