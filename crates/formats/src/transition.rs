//! Transitions that a format lacks are saved twice: as the nearest one that it has, and by name in our namespace.

use kinedeck_model::Warning;
use kinedeck_model::transition::Effect;
use kinedeck_transitions::{lookup, name_of};

/// The nearest effect that a format has: the effect itself, if it can.
pub type Nearest = fn(&Effect) -> Effect;

/// What a file holds for one effect.
pub struct Saved {
    pub effect: Effect,
    /// Of what `effect` stands in for.
    pub name: Option<String>,
    pub loss: Option<Warning>,
}

impl Saved {
    pub fn new(wanted: &Effect, nearest: Nearest, application: &str) -> Self {
        let wanted = wanted.without_shader();
        let effect = nearest(wanted);
        let name = (effect != *wanted).then(|| name_of(wanted));
        let loss = name.as_ref().map(|name| {
            Warning::approximated(
                "transition",
                format!("{application} plays transition {name} as {}", name_of(&effect)),
            )
        });
        Self { effect, name, loss }
    }
}

/// The effect that `name` stands for, unless another application has since changed its stand-in to `read`.
pub fn restored(read: Effect, name: Option<&str>, nearest: Nearest) -> Effect {
    let named = name.and_then(|name| lookup(name).ok()).map(|transition| transition.effect);
    named.filter(|named| nearest(named) == read).unwrap_or(read)
}
