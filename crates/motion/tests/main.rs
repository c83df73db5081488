//! Schedules, effects, physics and the player, through the crate's interface.

mod physics;
mod bad_input;
mod catalogue;
mod fixture;
mod laws;
mod pacing;
mod player;
mod powerpoint;
mod traps;
mod tree;
