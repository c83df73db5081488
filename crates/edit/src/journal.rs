//! A record of all that an editor has done. Replayed on the deck as opened, it gives the same deck and history.

use serde::{Deserialize, Serialize};

use crate::Command;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Entry {
    /// A transaction that was committed, even one that changed nothing.
    Step { name: String, commands: Vec<Command>, is_nudge: bool, ids_given: u64 },
    /// An undo or a redo, to this position.
    GoTo(usize),
}
