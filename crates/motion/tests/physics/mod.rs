//! Physics effects on whole slides.

mod bad_input;
mod catalogue;
mod laws;
mod rules;
mod scene;
mod settings;
mod weaknesses;
