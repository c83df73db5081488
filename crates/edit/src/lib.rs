//! Every change to a deck, whoever makes it, as one scene update in six stages.
//!
//! - A [`Command`] is the only way to change a deck. It applies whole, or is refused and names the field.
//! - An [`Editor`] runs the stages (see [`Stage`]), keeps the history, and sends one [`Event`] for each change.
//! - States share all that an edit left alone, so keeping one costs a pointer.

mod apply;
mod change;
mod command;
mod editor;
mod history;
mod instrument;
mod interpolate;
mod journal;
mod options;
mod refusal;
pub mod scramble;
mod sequence;
mod tree;
mod values;
pub mod view;

pub use change::*;
pub use command::*;
pub use editor::*;
pub use history::Selection;
pub use instrument::*;
pub use journal::Entry;
pub use refusal::*;
pub use sequence::Start;
pub use values::*;
