mod converting;
mod files;
pub mod fixture;
pub mod objects;
mod reading;
mod shows;
