//! No file causes a panic, a hang or a blow-up.
//!
//! Every input is a whole deck, so a finding opens with `kinedeck` as it is. `fuzz/run` steers the mutations by
//! coverage; the tests run a few seeded ones.

mod exercise;
mod mutate;
mod package;
mod seeds;
mod vocabulary;

pub use exercise::exercise;
pub use mutate::Mutator;
pub use seeds::Target;
pub use vocabulary::Vocabulary;
