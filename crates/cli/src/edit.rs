//! `kinedeck edit`.

use std::path::PathBuf;

use clap::Args;

#[derive(Args, Clone)]
pub struct Edit {
    /// An ODP, flat ODP or PPTX file [default: a new deck]
    pub deck: Option<PathBuf>,
}

impl Edit {
    pub fn run(&self) -> u8 {
        let talk = self.deck.as_ref().map_or_else(|| Ok(kinedeck::Presentation::blank()), kinedeck::Presentation::open);
        let Err(error) = talk.map_err(Into::into).and_then(kinedeck_studio::edit::edit) else { return 0 };
        crate::console::tell("error", &error);
        1
    }
}
