mod bad_input;
mod commands;
mod desk;
mod stopping;
#[cfg(feature = "studio")]
mod window;
