//! Schedules, effects, physics and the player, through the crate's interface.

mod physics;
