//! Rust's errors as the package's exceptions.

use kinedeck::edit::{Fault, Refusal};
use kinedeck::{Error, ExportError};
use pyo3::exceptions::{PyOSError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(kinedeck._errors, BadDeckError);
pyo3::import_exception!(kinedeck._errors, EditError);
pyo3::import_exception!(kinedeck._errors, RenderError);
pyo3::import_exception!(kinedeck._errors, StaleError);
pyo3::import_exception!(kinedeck._errors, UnknownNameError);

pub fn refused(refusal: Refusal) -> PyErr {
    let message = refusal.to_string();
    match refusal.fault {
        Fault::Stale => StaleError::new_err(message),
        Fault::UnknownName => UnknownNameError::new_err(message),
        Fault::PastLimit => BadDeckError::new_err(message),
        Fault::Impossible | Fault::Unsolved | Fault::OutOfTurn => EditError::new_err(message),
    }
}

pub fn failed(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Unreadable { path, cause } | Error::Export(ExportError::Write { path, cause }) => {
            // With a number, Python picks the subclass, such as FileNotFoundError.
            match cause.raw_os_error() {
                Some(number) => PyOSError::new_err((number, cause.kind().to_string(), path.into_os_string())),
                None => PyOSError::new_err(message),
            }
        }
        Error::BadDeck { .. } | Error::Export(ExportError::Refused(_)) => BadDeckError::new_err(message),
        Error::BadCall(_) => PyValueError::new_err(message),
        Error::Refused(refusal) => refused(refusal),
        Error::Export(ExportError::TimedOut) => PyTimeoutError::new_err(message),
        _ => RenderError::new_err(message),
    }
}
