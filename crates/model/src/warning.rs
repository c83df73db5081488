use std::fmt;

use crate::PastLimit;

/// What a problem cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Loss {
    /// The slide is past a limit. Whatever needs the slide fails, strict or not.
    Refused,
    /// Content or an effect is left out, or characters have no glyph. Fails a strict run.
    Dropped,
    /// It is shown, but in a simpler form than its own application gives it.
    Approximated,
}

/// A problem that cost part of a slide, never the deck. Whoever holds it knows the slide.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Warning {
    pub loss: Loss,
    /// Stable and in kebab case, such as `missing-picture`, so that runs over many decks can be counted.
    pub code: &'static str,
    /// The name of the shape concerned.
    pub shape: Option<String>,
    pub message: String,
}

impl Warning {
    pub fn dropped(code: &'static str, message: impl Into<String>) -> Self {
        Self { loss: Loss::Dropped, code, shape: None, message: message.into() }
    }

    pub fn approximated(code: &'static str, message: impl Into<String>) -> Self {
        Self { loss: Loss::Approximated, code, shape: None, message: message.into() }
    }

    #[must_use]
    pub fn on_shape(self, name: &str) -> Self {
        Self { shape: (!name.is_empty()).then(|| name.to_owned()), ..self }
    }
}

impl From<PastLimit> for Warning {
    fn from(refusal: PastLimit) -> Self {
        Self { loss: Loss::Refused, code: refusal.limit, shape: None, message: refusal.to_string() }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.shape {
            Some(shape) => write!(formatter, "shape {shape:?}: {}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}
