//! Transitions as users name them.

use std::path::Path;

use kinedeck_export::{ExportError, painting};
use kinedeck_model::Ticks;
use kinedeck_model::transition::{Effect, Transition};
use kinedeck_transitions::{Entry, catalogue, lookup};

use crate::{Error, text_file};

const SHADER_ENDINGS: [&str; 3] = ["wgsl", "glsl", "frag"];
const SHADER_DURATION: Ticks = Ticks::from_millis(1500);
/// More than any shader may have.
const MOST_READ_BYTES: u64 = 2 << 20;

/// A built-in transition such as `cube-outside` or `push:left`, or a `.wgsl` or `.glsl` file, which must compile.
pub fn transition(name_or_file: &str) -> Result<Transition, Error> {
    let path = Path::new(name_or_file);
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if !SHADER_ENDINGS.contains(&ending.as_str()) {
        return lookup(name_or_file).map_err(|unknown| match path.is_file() {
            true => Error::BadCall(format!("{name_or_file} must end in .wgsl or .glsl to be a transition")),
            false => Error::BadCall(format!("{unknown}; see kinedeck list transitions")),
        });
    }
    let source = text_file::read(path, MOST_READ_BYTES)?;
    painting::check_shader(name_or_file, &source).map_err(|error| ExportError::Failed(error.0))?;
    // The name may be saved in a deck, where the author's folders have no place.
    let file = path.file_name().unwrap_or_default().to_string_lossy().into();
    let effect = Effect::Shader { file, source: source.into(), fallback: Box::new(Effect::Fade) };
    Ok(Transition { effect, duration: SHADER_DURATION })
}

/// One line for each built-in transition: its name, its look, and its options with the default first.
pub fn transition_list() -> String {
    let line = |entry: &Entry| {
        let options = if entry.options.len() > 1 { format!(" [{}]", entry.option_names()) } else { String::new() };
        format!("{:<22}{}{options}\n", entry.name, entry.summary)
    };
    catalogue().iter().map(line).collect()
}
