//! Frames in memory, and the parts of them that changed.

use kinedeck_picture::kurbo::Rect;

/// Premultiplied RGBA, in rows from the top with no padding. Whole frames are opaque.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    pub data: Vec<[u8; 4]>,
}

impl Pixels {
    /// Transparent.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, data: vec![[0; 4]; width as usize * height as usize] }
    }

    pub fn bytes(&self) -> &[u8] {
        self.data.as_flattened()
    }

    /// RGBA that is not premultiplied.
    pub fn into_straight_alpha(mut self) -> Vec<u8> {
        for [color @ .., alpha] in self.data.iter_mut().filter(|pixel| !matches!(pixel[3], 0 | 255)) {
            *color = color.map(|channel| (u32::from(channel) * 255 / u32::from(*alpha)).min(255) as u8);
        }
        self.data.into_flattened()
    }

    pub fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.data[y as usize * self.width as usize + x as usize]
    }

    pub fn area(&self) -> Area {
        Area::of_size(self.width, self.height)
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

impl Area {
    pub(crate) fn of_size(width: u32, height: u32) -> Self {
        Self { left: 0, top: 0, right: width, bottom: height }
    }

    pub(crate) fn to_rect(self) -> Rect {
        Rect::new(self.left.into(), self.top.into(), self.right.into(), self.bottom.into())
    }

    pub fn width(self) -> u32 {
        self.right.saturating_sub(self.left)
    }

    pub fn height(self) -> u32 {
        self.bottom.saturating_sub(self.top)
    }

    pub fn pixel_count(self) -> u64 {
        u64::from(self.width()) * u64::from(self.height())
    }

    pub fn is_empty(self) -> bool {
        self.width() == 0 || self.height() == 0
    }
}

/// How a frame differs from the one before.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Damage {
    /// They hold every changed pixel, do not overlap, and have their edges on multiples of 16 or the frame's edge.
    /// Empty if nothing changed.
    pub areas: Vec<Area>,
    /// Hints for an encoder; not a promise.
    pub shifts: Vec<Shift>,
}

/// Much of what `area` shows now was `(dx, dy)` pixels further up and left in the frame before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shift {
    pub area: Area,
    pub dx: f32,
    pub dy: f32,
}
