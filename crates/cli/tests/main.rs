mod bad_input;
mod commands;
mod desk;
mod manual;
mod stopping;
mod users_files;
#[cfg(feature = "studio")]
mod window;
