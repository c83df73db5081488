//! Named effects for authors. Each expands to ordinary timing nodes, which any application can play.

mod emphasis;
mod entrances;
mod instruments;
mod options;
mod paths;
mod physics;
mod recipe;

use kinedeck_model::timing::{Node, PresetClass, Target};
use kinedeck_model::{Deck, Shape};

pub use self::options::{COMMON, EffectOptions, Parameter, ParameterKind, Setting};
pub use self::recipe::Recipe;

const TABLES: &[&[Entry]] = &[
    entrances::ENTRANCES,
    emphasis::EMPHASES,
    entrances::EXITS,
    paths::PATHS,
    physics::SIMULATED,
    instruments::SOLVED,
];
/// How alike two names must be, from 0 to 1, for one to be suggested for the other.
const LEAST_LIKENESS: f64 = 0.8;

pub struct Entry {
    pub name: &'static str,
    pub class: PresetClass,
    pub summary: &'static str,
    /// The usual duration.
    pub seconds: f64,
    /// PowerPoint's number for it, or Impress's name where only Impress has one. Writers translate.
    pub preset: &'static str,
    /// Its own options. One with the name of a [`COMMON`] one changes that one's default.
    pub parameters: &'static [Parameter],
    /// The children of the effect's node.
    pub build: fn(&Recipe) -> Vec<Node>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EffectError {
    #[error("there is no effect {name:?}; {}", advice(.similar))]
    UnknownEffect { name: String, similar: Vec<&'static str> },
    #[error("the effect {effect:?} has no option {name:?}; it has {}", .known.join(", "))]
    UnknownOption { effect: &'static str, name: String, known: Vec<&'static str> },
    #[error("the option {name:?} of the effect {effect:?} must be {expected}")]
    BadOption { effect: &'static str, name: &'static str, expected: String },
}

fn advice(similar: &[&str]) -> String {
    match similar {
        [] => "`kinedeck list effects` shows them all".into(),
        names => format!("did you mean {}?", names.join(" or ")),
    }
}

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    TABLES.iter().copied().flatten()
}

pub fn find(name: &str) -> Result<&'static Entry, EffectError> {
    let wanted = name.trim().to_lowercase().replace(['_', ' '], "-");
    entries().find(|entry| entry.name == wanted).ok_or_else(|| {
        let mut alike: Vec<_> =
            entries().map(|entry| (strsim::jaro_winkler(&wanted, entry.name), entry.name)).collect();
        alike.sort_by(|first, second| second.0.total_cmp(&first.0));
        let similar = alike.into_iter().take(3).filter(|(likeness, _)| *likeness >= LEAST_LIKENESS);
        EffectError::UnknownEffect { name: name.into(), similar: similar.map(|(_, name)| name).collect() }
    })
}

/// One effect, with its role and preset, ready to go into a sequence. Its nodes have no ids yet.
pub fn effect(name: &str, options: &EffectOptions, target: Target, deck: &Deck) -> Result<Node, EffectError> {
    let entry = find(name)?;
    let effect = Recipe::new(entry, options, target, deck)?.effect();
    for instrument in effect.children.iter().filter_map(Node::instrument) {
        instrument.check().map_err(|cause| {
            let expected = format!("from {} to {}", cause.least, cause.most);
            EffectError::BadOption { effect: entry.name, name: cause.field, expected }
        })?;
    }
    Ok(effect)
}

/// The paragraphs of a shape that have something to show, for an effect on each.
pub fn paragraph_targets(shape: &Shape) -> Vec<Target> {
    let filled = shape.text.iter().zip(0..).filter(|(paragraph, _)| !paragraph.plain_text().trim().is_empty());
    let part = |index| kinedeck_model::timing::Part::Paragraphs { first: index, last: index };
    filled.map(|(_, index)| Target { shape: shape.id, part: part(index) }).collect()
}

impl Entry {
    /// Its own options, and then the common ones that it does not redefine.
    pub fn all_parameters(&self) -> impl Iterator<Item = &'static Parameter> {
        let is_own = |common: &&Parameter| self.parameters.iter().any(|own| own.name == common.name);
        self.parameters.iter().chain(COMMON.iter().filter(move |common| !is_own(common)))
    }
}
