use std::io::{self, Write};

use kinedeck::{Error, ExportError};

/// A deck's text must not steer the terminal.
fn harmless(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{fffd}")
}

pub fn print(text: &str) -> Result<(), Error> {
    let written = writeln!(io::stdout().lock(), "{}", harmless(text.trim_end()));
    Ok(written.map_err(|cause| ExportError::Write { path: "standard output".into(), cause })?)
}

/// One line on standard error, such as `warning: ...`.
pub fn tell(label: &str, message: impl ToString) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr().lock(), "{label}: {}", harmless(&message.to_string().replace('\n', " ")));
}

/// The exit status of a command that opens windows.
#[cfg(feature = "studio")]
pub fn status(outcome: Result<(), kinedeck_studio::Error>) -> u8 {
    let Err(error) = outcome else { return 0 };
    tell("error", &error);
    if matches!(error, kinedeck_studio::Error::Deck(Error::BadCall(_))) { 2 } else { 1 }
}
