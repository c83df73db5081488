mod bad_input;
mod commands;
mod desk;
#[cfg(feature = "studio")]
mod editor;
mod manual;
#[cfg(feature = "studio")]
mod room;
mod stopping;
mod users_files;
#[cfg(feature = "studio")]
mod window;
