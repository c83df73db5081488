mod effects;
mod harness;
mod physics;
mod refusals;
mod scene_update;
mod shapes;
mod slides;
mod text;
