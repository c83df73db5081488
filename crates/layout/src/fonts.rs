/// The fonts to lay text out with. Shared between threads.
pub struct Fonts {}

impl Fonts {
    /// Installed fonts first, then the built-in ones.
    pub fn system() -> Self {
        Self {}
    }

    /// The same on every machine.
    pub fn built_in() -> Self {
        Self {}
    }
}
