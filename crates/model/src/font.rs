use std::fmt;
use std::sync::Arc;

use crate::Media;

/// One style of a font that the deck carries. Its file is read only if text needs it.
pub struct EmbeddedFont {
    pub family: String,
    pub bold: bool,
    pub italic: bool,
    /// Gives a TrueType, OpenType or Embedded OpenType file, or why there is none.
    pub load: Box<dyn Fn() -> Result<Arc<Media>, String> + Send + Sync>,
}

impl fmt::Debug for EmbeddedFont {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "EmbeddedFont({:?}, bold: {}, italic: {})", self.family, self.bold, self.italic)
    }
}
