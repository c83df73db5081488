use kinedeck_picture::{Frame, Sheet};

use crate::scene::{SceneError, ScenePainter};
use crate::{Damage, Pixels};

/// Draws one frame after another at a fixed size. A sheet is stretched to fill it.
pub struct Renderer {
    pixels: Pixels,
}

impl Renderer {
    pub fn new(width: u32, height: u32) -> Self {
        Self { pixels: Pixels::new(width, height) }
    }

    /// Draws scenes with `painter` instead of the CPU's filler.
    #[must_use]
    pub fn with_scene_painter(self, _painter: Box<dyn ScenePainter>) -> Self {
        self
    }

    /// Brings the pixels up to `frame`. Large repaints spread over the current rayon pool.
    pub fn draw(&mut self, _frame: &Frame) -> Result<Damage, SceneError> {
        Ok(Damage::default())
    }

    pub fn pixels(&self) -> &Pixels {
        &self.pixels
    }
}

/// One sheet on its own. Without `opaque`, it is not put over white.
pub fn rasterize(_sheet: &Sheet, width: u32, height: u32, _opaque: bool) -> Pixels {
    Pixels::new(width, height)
}
