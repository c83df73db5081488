/// Where a node was read from: a byte range of one part, after decoding to UTF-8. Saving patches these ranges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    /// The part's index in the ZIP directory; 0 for a flat file.
    pub part: u32,
    pub start: u32,
    pub end: u32,
}

impl Origin {
    /// Unique in the deck, and independent of the order in which slides load.
    pub fn key(self) -> u64 {
        (u64::from(self.part) << 32) | u64::from(self.start)
    }
}

/// Names a shape. For a shape from a file, this is its [`Origin::key`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct ShapeId(pub u64);

/// Names a slide wherever it is moved. For a slide from a file, this is the [`Origin::key`] of its entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct SlideId(pub u64);
