//! PresentationML, transitional and strict.
//!
//! Opening a deck reads only its list of slides. A slide is read on first use, with its layout, master and theme,
//! which are read once and shared. Each subject has a file here, and one of the same name under `write`.

mod action;
mod alternate;
pub mod blank;
mod chart;
mod diagram;
mod drawing;
mod equation;
mod escape;
mod extension;
mod frame;
mod ink;
mod layouts;
mod page;
mod part;
mod placeholder;
mod presentation;
mod recording;
mod relationships;
mod shape;
mod slide;
mod source;
mod table;
mod table_style;
mod theme;
mod timing;
mod transition;
mod units;
pub mod write;

pub use presentation::read;
