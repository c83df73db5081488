//! Three frames that share the macroblocks in which they agree, so that nothing is ever copied between frames.

use crate::tile::Tile;

/// The frame in the making, the one before, and an older one: the anchor, from which fades are measured.
pub struct History {
    /// Three slots for each macroblock. Memory is touched only where a slot is used.
    slots: [Vec<Tile>; 3],
    current: Vec<u8>,
    previous: Vec<u8>,
    anchor: Vec<u8>,
}

impl History {
    pub fn new(count: usize) -> Self {
        let slots = std::array::from_fn(|_| bytemuck::zeroed_vec(count));
        Self { slots, current: vec![0; count], previous: vec![0; count], anchor: vec![0; count] }
    }

    #[inline(always)]
    pub fn current(&self, index: usize) -> &Tile {
        &self.slots[usize::from(self.current[index])][index]
    }

    #[inline(always)]
    pub fn previous(&self, index: usize) -> &Tile {
        &self.slots[usize::from(self.previous[index])][index]
    }

    #[inline(always)]
    pub fn anchor(&self, index: usize) -> &Tile {
        &self.slots[usize::from(self.anchor[index])][index]
    }

    /// Whether the macroblock has been set in this frame.
    #[inline(always)]
    pub fn is_new(&self, index: usize) -> bool {
        self.current[index] != self.previous[index]
    }

    /// Whether it was set between the anchor and this frame.
    #[inline(always)]
    pub fn has_left_anchor(&self, index: usize) -> bool {
        self.previous[index] != self.anchor[index]
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, tile: &Tile) {
        let taken = 1u8 << self.previous[index] | 1 << self.anchor[index];
        let free = taken.trailing_ones() as usize;
        self.slots[free][index] = *tile;
        self.current[index] = free as u8;
    }

    /// Forgets all frames. Each macroblock must then be set, and lands in the first slot.
    pub fn restart(&mut self) {
        self.previous.fill(1);
        self.anchor.fill(1);
    }

    /// Ends the frame. Unless the anchor is kept, the frame before takes its place.
    pub fn advance(&mut self, keep_anchor: bool) {
        if !keep_anchor {
            std::mem::swap(&mut self.anchor, &mut self.previous);
        }
        self.previous.copy_from_slice(&self.current);
    }
}
