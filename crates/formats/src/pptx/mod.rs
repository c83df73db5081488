//! PresentationML, transitional and strict.
//!
//! Opening a deck reads only its list of slides. A slide is read on first use, with its layout, master and theme,
//! which are read once and shared. Each subject has a file, so that its writer can sit beside its reader.

mod action;
mod alternate;
mod chart;
mod diagram;
mod drawing;
mod equation;
mod frame;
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

pub use presentation::read;
