//! PresentationML.

mod transition;

use std::sync::Arc;

use kinedeck_model::Deck;

use crate::ReadError;
use crate::package::Package;

pub fn read(_package: Arc<Package>) -> Result<Deck, ReadError> {
    Err(ReadError::Unrecognised)
}
