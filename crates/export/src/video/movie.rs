use kinedeck_h264::ParameterSets;

use super::spool::Chunk;
use super::timeline::Rate;

/// All that a container holds.
#[derive(Default)]
pub struct Movie {
    pub width: u32,
    pub height: u32,
    pub rate: Rate,
    /// Only for H.264.
    pub sets: ParameterSets,
    /// Their durations count frames.
    pub frames: Vec<Chunk>,
}

impl Movie {
    pub fn frame_count(&self) -> u64 {
        self.frames.iter().map(Chunk::length).sum()
    }
}
