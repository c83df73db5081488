//! OpenDocument presentations, packaged and flat.

mod transition;

use std::sync::Arc;

use kinedeck_model::{Deck, Limits};

use crate::ReadError;
use crate::package::Package;

pub fn read(_package: Arc<Package>) -> Result<Deck, ReadError> {
    Err(ReadError::Unrecognised)
}

pub fn read_flat(_text: String, _limits: Limits) -> Result<Deck, ReadError> {
    Err(ReadError::Unrecognised)
}
