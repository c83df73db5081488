//! Commands for the instruments, the update graph and the links. Stage 3 solves all that follows from them.

use kinedeck_model::instrument::{Instrument, PoseKey};
use kinedeck_model::rig::{GraphNode, Link, RigId};
pub use kinedeck_motion::Toward;
use serde::{Deserialize, Serialize};

/// For an effect that holds an instrument. Keys are counted from 0, in order of time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum InstrumentCommand {
    Set(Instrument),
    /// In place of any key at its time.
    SetKey(PoseKey),
    RemoveKey {
        key: usize,
    },
    /// `amount` is 0 for no change and 1 for all the way, and may go beyond either.
    Tween {
        key: usize,
        toward: Toward,
        amount: f64,
    },
    /// The span between two keys takes `duration`. Later keys move with its end.
    Retime {
        first: usize,
        last: usize,
        duration: f64,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum RigCommand {
    /// Adds it, or replaces the one with its id.
    SetNode(GraphNode),
    /// `None` unplugs the input.
    Wire { node: RigId, input: String, from: Option<RigId> },
    /// Adds it, or replaces the one with its id.
    SetLink(Link),
    /// A node with its wires, or a link.
    Remove(RigId),
    /// Whether the slide's glued connectors follow their shapes through effects and physics.
    SetConnectorsFollow(bool),
}
