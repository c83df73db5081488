use kinedeck_model::{PastLimit, Warning};

/// Why a file, or one part of it, cannot be read. Each message is one line that says what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("the file is empty; copy or download it again")]
    Empty,
    #[error("the file is cut short or damaged ({0}); copy or download it again")]
    DamagedArchive(String),
    #[error("the deck is encrypted; save a copy without a password")]
    Encrypted,
    #[error("this is an old binary PowerPoint file (.ppt); save it as .pptx or .odp first")]
    BinaryPowerPoint,
    #[error("this is a Keynote file; export it as PowerPoint (.pptx) first")]
    Keynote,
    #[error("this is {0}, not a deck; give a .pptx, .odp or .fodp file")]
    Foreign(&'static str),
    #[error("this is not a deck; give a .pptx, .odp or .fodp file")]
    Unrecognised,
    #[error("the deck's text is in a legacy encoding; save it as UTF-8")]
    LegacyEncoding,
    #[error("the part {0:?} is missing; save the deck again from its application")]
    MissingPart(String),
    #[error("the part {part:?} is damaged ({cause}); save the deck again from its application")]
    DamagedPart { part: String, cause: String },
    #[error(transparent)]
    PastLimit(#[from] PastLimit),
}

impl ReadError {
    /// For a slide that needs the part. Damage costs the part, under this `code`; a limit refuses the slide.
    pub(crate) fn into_warning(self, code: &'static str) -> Warning {
        match self {
            Self::PastLimit(refusal) => refusal.into(),
            other => Warning::dropped(code, other.to_string()),
        }
    }
}
