//! Python's values as commands. They pass through JSON, which is strict about types and has an end.

use kinedeck::edit::PictureData;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyInt, PyMapping, PySequence, PyString};
use serde::de::DeserializeOwned;
use serde_json::{Number, Value};
use serde_path_to_error::Segment;

use crate::errors::{EditError, UnknownNameError};

/// Deeper than any command, so that a list that holds itself is refused before it overflows the stack.
const MOST_DEPTH: usize = 32;

/// Serde's words, and Python's for them.
const WORDS: [(&str, &str); 7] = [
    ("f64", "a number"),
    ("usize", "a whole number from 0"),
    ("u32", "a whole number from 0"),
    ("i32", "a whole number"),
    ("a boolean", "True or False"),
    ("a tuple of size 2", "a pair"),
    ("any variant of untagged enum Setting", "a flag, a number, a pair or a string"),
];

/// Reads a command or an id. An error names the innermost field at fault.
pub fn parse<T: DeserializeOwned>(value: &Bound<PyAny>) -> PyResult<T> {
    serde_path_to_error::deserialize(json(value, "value", 0)?).map_err(|error| {
        let key = error.path().iter().rev().find_map(|segment| match segment {
            Segment::Map { key } | Segment::Enum { variant: key } if key != "solid" => Some(key.as_str()),
            _ => None,
        });
        let mut cause = error.inner().to_string().replace("type: null", "type: None");
        if let Some((rust, python)) = WORDS.iter().find(|(rust, _)| cause.ends_with(rust)) {
            cause.replace_range(cause.len() - rust.len().., python);
        }
        let message = format!("{}: {}", field(key.unwrap_or("value")), cause.replacen(" variant", " name", 1));
        if cause.starts_with("unknown variant") {
            UnknownNameError::new_err(message)
        } else if cause.starts_with("invalid value") {
            EditError::new_err(message)
        } else {
            PyTypeError::new_err(message)
        }
    })
}

/// As the package names it.
fn field(key: &str) -> &str {
    if key == "set" { "text" } else { key.trim_start_matches("set_") }
}

fn json(value: &Bound<PyAny>, key: &str, depth: usize) -> PyResult<Value> {
    let wrong_type = |cause: &str| PyTypeError::new_err(format!("{}: {cause}", field(key)));
    let impossible = |cause: &str| EditError::new_err(format!("{}: {cause}", field(key)));
    Ok(if depth > MOST_DEPTH {
        return Err(wrong_type("it holds itself, or is nested too deeply"));
    } else if value.is_none() {
        Value::Null
    } else if let Ok(text) = value.cast::<PyString>() {
        text.to_str().map_err(|_| impossible("it holds half of a surrogate pair"))?.into()
    } else if let Ok(flag) = value.cast::<PyBool>() {
        flag.is_true().into()
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        serde_json::json!(PictureData(bytes.as_bytes().into()))
    } else if let Ok(whole) = value.cast::<PyInt>()
        && let Some(whole) = whole.extract().ok().and_then(Number::from_i128)
    {
        whole.into()
    } else if let Ok(items) = value.cast::<PySequence>() {
        items.try_iter()?.map(|item| json(&item?, key, depth + 1)).collect::<PyResult<_>>()?
    } else if let Ok(fields) = value.cast::<PyMapping>() {
        let entry = |pair: Bound<PyAny>| {
            let (key, item): (String, Bound<PyAny>) = pair.extract()?;
            json(&item, &key, depth + 1).map(|item| (key, item))
        };
        fields.items()?.iter().map(entry).collect::<PyResult<_>>()?
    } else if value.hasattr("tolist")? {
        // NumPy's numbers and arrays.
        json(&value.call_method0("tolist")?, key, depth + 1)?
    } else if let Ok(number) = value.extract() {
        Number::from_f64(number).ok_or_else(|| impossible("it is not a finite number"))?.into()
    } else {
        return Err(wrong_type(&format!("this {} will not do here", value.get_type().name()?)));
    })
}
