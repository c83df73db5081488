//! Which frames belong to which slide.

use kinedeck_model::{Limit, Limits, Ticks};

use crate::ExportError;

/// A frame rate as a fraction, so that an hour at 29.97 does not drift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rate {
    pub ticks_per_second: u32,
    pub frame_ticks: u32,
}

impl Rate {
    pub fn new(fps: f64) -> Self {
        let whole = fps.round();
        let is_television = whole >= 24.0 && (fps - whole / 1.001).abs() < 0.005;
        let (fps, frame_ticks) = if is_television { (whole, 1001) } else { (fps, 1000) };
        Self { ticks_per_second: (fps * 1000.0).round() as u32, frame_ticks }
    }

    pub fn fps(self) -> f64 {
        f64::from(self.ticks_per_second) / f64::from(self.frame_ticks.max(1))
    }

    /// When this frame starts.
    pub fn time(self, frame: u64) -> Ticks {
        let ticks = u128::from(frame) * self.scaled_period() / u128::from(self.ticks_per_second);
        Ticks(ticks.try_into().unwrap_or(i64::MAX))
    }

    /// The nearest number of frames.
    pub fn frames(self, time: Ticks) -> u64 {
        ((self.scaled(time) + self.scaled_period() / 2) / self.scaled_period()) as u64
    }

    /// The first frame that starts at `time` or later.
    pub fn first_from(self, time: Ticks) -> u64 {
        self.scaled(time).div_ceil(self.scaled_period()) as u64
    }

    fn scaled(self, time: Ticks) -> u128 {
        time.0.max(0) as u128 * u128::from(self.ticks_per_second)
    }

    fn scaled_period(self) -> u128 {
        u128::from(self.frame_ticks) * Ticks::PER_SECOND as u128
    }
}

/// One slide's turn. Its frame counts do not depend on where it stands, so that parts add up to the whole.
pub struct Turn {
    /// In the deck.
    pub index: usize,
    /// The first frame of its transition.
    pub start: u64,
    pub transition_frames: u64,
    pub own_frames: u64,
}

impl Turn {
    pub fn new(rate: Rate, index: usize, start: u64, transition: Ticks, length: Ticks) -> Self {
        Self { index, start, transition_frames: rate.frames(transition), own_frames: rate.frames(length).max(1) }
    }

    /// The first frame after its transition.
    pub fn own_start(&self) -> u64 {
        self.start.saturating_add(self.transition_frames)
    }

    pub fn end(&self) -> u64 {
        self.own_start().saturating_add(self.own_frames)
    }
}

pub struct Timeline {
    pub rate: Rate,
    pub turns: Vec<Turn>,
}

impl Timeline {
    /// The first of `turns` starts the video, wherever it stood.
    pub fn new(rate: Rate, mut turns: Vec<Turn>, limits: Limits) -> Result<Self, ExportError> {
        let origin = turns.first().map_or(0, |first| first.start);
        turns.iter_mut().for_each(|turn| turn.start -= origin);
        let timeline = Self { rate, turns };
        let seconds = timeline.length().seconds().ceil() as u64;
        limits.check(Limit::VIDEO_SECONDS, seconds, format_args!("a video of {seconds} seconds"))?;
        Ok(timeline)
    }

    pub fn frames(&self) -> u64 {
        self.turns.last().map_or(0, Turn::end)
    }

    pub fn length(&self) -> Ticks {
        self.rate.time(self.frames())
    }
}
