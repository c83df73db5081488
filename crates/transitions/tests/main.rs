mod looks;
mod names;
mod slides;
