//! The six-stage scene update: commands, history and events.
