mod bad_input;
mod commands;
mod desk;
mod manual;
mod stopping;
#[cfg(feature = "studio")]
mod window;
