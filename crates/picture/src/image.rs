use std::fmt;
use std::sync::Arc;

use crate::Color;

/// A raster image that is still encoded. It is decoded when drawn, at the size needed.
#[derive(Clone)]
pub struct Image {
    /// PNG, JPEG, GIF, BMP, TIFF or WebP. Caches know an image by this pointer and `adjustments`.
    pub encoded: Arc<[u8]>,
    pub width: u32,
    pub height: u32,
    pub adjustments: Vec<Adjustment>,
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Image({} x {}, {:?})", self.width, self.height, self.adjustments)
    }
}

/// A change to every pixel's colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Adjustment {
    Grayscale,
    /// Black below this luminance (0 to 1), white above.
    Threshold(f32),
    /// Each -1 to 1.
    Light {
        brightness: f32,
        contrast: f32,
    },
    Duotone {
        dark: Color,
        light: Color,
    },
    Replace {
        from: Color,
        to: Color,
    },
}
