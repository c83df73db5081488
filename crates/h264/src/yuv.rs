//! What the encoder is given.

/// An 8-bit 4:2:0 frame of even size. Each plane has its rows from the top, with no padding.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Yuv {
    pub width: usize,
    pub height: usize,
    pub luma: Vec<u8>,
    pub blue: Vec<u8>,
    pub red: Vec<u8>,
}

impl Yuv {
    /// All samples are zero.
    pub fn new(width: usize, height: usize) -> Self {
        let samples = width * height;
        Self { width, height, luma: vec![0; samples], blue: vec![0; samples / 4], red: vec![0; samples / 4] }
    }

    pub fn planes(&self) -> [&[u8]; 3] {
        [&self.luma, &self.blue, &self.red]
    }
}

/// A box of pixels; `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

/// Much of what `area` shows now was `(dx, dy)` pixels further left and up in the frame before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shift {
    pub area: Area,
    pub dx: f32,
    pub dy: f32,
}
