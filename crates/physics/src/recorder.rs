//! Makes a simulation that only runs forwards into one that can be read in any order.

use std::collections::BTreeMap;
use std::sync::Arc;

/// Beyond this many, every other checkpoint is dropped.
const MOST_CHECKPOINTS: usize = 12;

/// Records the frames of a deterministic `State` on demand, within a budget of memory.
///
/// Frames that no longer fit are forgotten, and made again from the nearest checkpoint when they are next asked for.
pub struct Recorder<State, Value> {
    /// Makes frame number `next`.
    state: State,
    next: usize,
    frames: BTreeMap<usize, Arc<[Value]>>,
    bytes: usize,
    budget: usize,
    /// States by the frame that they make next, in order. The first is the start.
    checkpoints: Vec<(usize, State)>,
    /// Frames that have been made at least once.
    reached: usize,
    /// Both in bytes of frames, so that a small scene needs no checkpoint and a large one has many.
    checkpoint_spacing: usize,
    since_checkpoint: usize,
}

impl<State: Clone, Value> Recorder<State, Value> {
    /// `budget` is in bytes of frames.
    pub fn new(start: State, budget: usize) -> Self {
        Self {
            state: start.clone(),
            next: 0,
            frames: BTreeMap::new(),
            bytes: 0,
            budget,
            checkpoints: vec![(0, start)],
            reached: 0,
            checkpoint_spacing: budget / 2,
            since_checkpoint: 0,
        }
    }

    /// Frame number `index`. `advance` makes the frame whose number it is given, from the state alone.
    pub fn frame(&mut self, index: usize, advance: impl FnMut(&mut State, usize) -> Arc<[Value]>) -> Arc<[Value]> {
        match self.frames.get(&index) {
            Some(frame) => frame.clone(),
            None => self.play_to(index, advance),
        }
    }

    /// The state just after it made frame number `index`.
    pub fn state(&mut self, index: usize, advance: impl FnMut(&mut State, usize) -> Arc<[Value]>) -> &State {
        if self.next != index + 1 {
            self.play_to(index, advance);
        }
        &self.state
    }

    /// Forgets frame number `index` and all after it, because `advance` will now make them differently.
    pub fn forget_from(&mut self, index: usize) {
        self.bytes -= self.frames.split_off(&index).values().map(|frame| Self::cost(frame)).sum::<usize>();
        self.checkpoints.retain(|(next, _)| *next <= index);
        self.reached = self.reached.min(index);
        if let Some((next, state)) = self.checkpoints.last().filter(|_| self.next > index) {
            (self.next, self.state) = (*next, state.clone());
        }
    }

    /// Bytes of frames now held.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    fn play_to(&mut self, index: usize, mut advance: impl FnMut(&mut State, usize) -> Arc<[Value]>) -> Arc<[Value]> {
        if let Some((next, state)) = self.checkpoints.iter().rfind(|(next, _)| *next <= index)
            && !(*next..=index).contains(&self.next)
        {
            (self.next, self.state) = (*next, state.clone());
        }
        loop {
            let frame = advance(&mut self.state, self.next);
            self.keep(&frame, index);
            self.next += 1;
            if self.next > self.reached {
                self.reached = self.next;
                self.count_towards_checkpoint(Self::cost(&frame));
            }
            if self.next > index {
                return frame;
            }
        }
    }

    fn cost(frame: &[Value]) -> usize {
        size_of_val(frame) + 64
    }

    /// Makes room by forgetting the frames that are furthest from `wanted`.
    fn keep(&mut self, frame: &Arc<[Value]>, wanted: usize) {
        if self.frames.insert(self.next, frame.clone()).is_none() {
            self.bytes += Self::cost(frame);
        }
        while self.bytes > self.budget && self.frames.len() > 2 {
            let distance = |entry: Option<(&usize, _)>| entry.map(|(index, _)| index.abs_diff(wanted));
            let from_the_front = distance(self.frames.first_key_value()) >= distance(self.frames.last_key_value());
            let forgotten = if from_the_front { self.frames.pop_first() } else { self.frames.pop_last() };
            self.bytes -= forgotten.map_or(0, |(_, frame)| Self::cost(&frame));
        }
    }

    fn count_towards_checkpoint(&mut self, bytes: usize) {
        self.since_checkpoint += bytes;
        if self.since_checkpoint < self.checkpoint_spacing {
            return;
        }
        self.since_checkpoint = 0;
        self.checkpoints.push((self.next, self.state.clone()));
        if self.checkpoints.len() > MOST_CHECKPOINTS {
            self.checkpoints = std::mem::take(&mut self.checkpoints).into_iter().step_by(2).collect();
            self.checkpoint_spacing = self.checkpoint_spacing.saturating_mul(2);
        }
    }
}
