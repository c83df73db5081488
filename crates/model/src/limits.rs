/// Caps on what a deck can make us spend. The defaults are far above what real decks need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Bytes inflated from one file, over all its parts.
    pub inflated_bytes: u64,
    /// Depth of XML elements in one part. Also bounds groups, timing trees and chains of styles.
    pub nesting: u32,
    /// XML nodes in one part.
    pub nodes: u32,
    /// Pixels in one decoded picture or one output frame.
    pub pixels: u64,
    /// Length of one video.
    pub video_seconds: u32,
    /// Simulation steps on one slide.
    pub physics_steps: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            inflated_bytes: 2 << 30,
            nesting: 256,
            nodes: 10_000_000,
            pixels: 150_000_000,
            video_seconds: 12 * 3600,
            physics_steps: 100_000,
        }
    }
}

impl Limits {
    /// For a thread that reads, lays out or draws slides: these recurse as deep as `nesting` allows.
    pub fn stack_bytes(&self) -> usize {
        (64 << 10) * self.nesting.max(256) as usize
    }
}
