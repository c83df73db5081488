//! Rigid bodies from outlines: the one wrapper around the physics engine.
