use kinedeck_h264::ParameterSets;
use kinedeck_model::Ticks;

use super::captions::Caption;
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
    /// AAC packets; only for MP4.
    pub sound: Vec<Chunk>,
    pub subtitles: Vec<Caption>,
    pub chapters: Vec<Caption>,
}

impl Movie {
    pub fn frame_count(&self) -> u64 {
        self.frames.iter().map(Chunk::length).sum()
    }

    pub fn length(&self) -> Ticks {
        self.rate.time(self.frame_count())
    }
}
