//! Shell completions and manual pages, both made from the parser.

use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;
use kinedeck::{Error, ExportError};

use crate::{Arguments, console};

pub fn completions(shell: Shell) -> Result<(), Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "kinedeck", &mut script);
    console::print(&String::from_utf8_lossy(&script))
}

pub fn pages(folder: &Path) -> Result<(), Error> {
    let written = std::fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(Arguments::command(), folder));
    Ok(written.map_err(|cause| ExportError::Write { path: folder.into(), cause })?)
}
