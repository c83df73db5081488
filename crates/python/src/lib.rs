//! `kinedeck._native`: commands in, views out. The package's classes are in `python/kinedeck`.

mod editor;
mod errors;
mod output;
mod values;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::editor::Editor;
    #[pymodule_export]
    use crate::output::Pixels;

    #[pymodule_export]
    const MOST_QUEUED_EDITS: usize = kinedeck::edit::MOST_QUEUED_EDITS;

    #[pymodule_init]
    fn add_version(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }

    #[pyfunction]
    fn main(arguments: Vec<OsString>, interpreter: PathBuf) -> u8 {
        kinedeck_cli::main(arguments, Some(interpreter))
    }

    #[pyfunction]
    fn option_names(command: &str) -> Vec<String> {
        kinedeck_cli::option_names(command)
    }

    #[pyfunction]
    fn join(python: Python, parts: Vec<PathBuf>, output: PathBuf) -> PyResult<()> {
        python.detach(|| kinedeck::join(&parts, output)).map_err(|error| crate::errors::failed(error.into()))
    }

    /// The name and the source of a shader that compiles.
    #[pyfunction]
    fn shader(python: Python, path: &str) -> PyResult<(String, String)> {
        match python.detach(|| kinedeck::transition(path)).map_err(crate::errors::failed)?.effect {
            kinedeck::model::transition::Effect::Shader { file, source, .. } => {
                Ok((file.to_string(), source.to_string()))
            }
            _ => Err(pyo3::exceptions::PyValueError::new_err(format!("{path} must end in .wgsl or .glsl"))),
        }
    }

    #[pyfunction]
    fn effects() -> Vec<(&'static str, &'static str)> {
        kinedeck::motion::catalogue::entries().map(|entry| (entry.name, entry.summary)).collect()
    }

    #[pyfunction]
    fn transitions() -> Vec<(String, String)> {
        let entries = kinedeck::transitions::catalogue().iter();
        let names = |entry: &'static kinedeck::transitions::Entry| {
            let variants = entry.options.iter().map(|variant| entry.full_name(variant));
            std::iter::once(entry.name.clone()).chain(variants).map(|name| (name, entry.summary.clone()))
        };
        entries.flat_map(names).collect()
    }
}
