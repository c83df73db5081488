//! Named effects for authors. Each expands to ordinary timing nodes, which any application can play.

mod emphasis;
mod entrances;
mod instruments;
mod options;
mod paths;
mod physics;
mod recipe;

use kinedeck_model::timing::{Node, PresetClass, Target};
use kinedeck_model::{Deck, Shape, nearest_names};

pub use self::options::{COMMON, EffectOptions, Parameter, ParameterKind, Setting};
pub use self::recipe::Recipe;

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
    #[error("there is no effect {name:?}; did you mean {}?", .nearest.join(" or "))]
    UnknownEffect { name: String, nearest: Vec<&'static str> },
    #[error("the effect {effect:?} has no option {name:?}; it has {}", .known.join(", "))]
    UnknownOption { effect: &'static str, name: String, known: Vec<&'static str> },
    #[error("the option {name:?} of the effect {effect:?} must be {expected}")]
    BadOption { effect: &'static str, name: &'static str, expected: String },
}

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    let others = [paths::PATHS, physics::SIMULATED, instruments::SOLVED];
    entrances::entrances().chain(emphasis::EMPHASES).chain(entrances::exits()).chain(others.into_iter().flatten())
}

pub fn find(name: &str) -> Result<&'static Entry, EffectError> {
    let wanted = name.trim().to_lowercase().replace(['_', ' '], "-");
    entries().find(|entry| entry.name == wanted).ok_or_else(|| {
        let nearest = nearest_names(&wanted, entries().map(|entry| entry.name));
        EffectError::UnknownEffect { name: name.into(), nearest }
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
