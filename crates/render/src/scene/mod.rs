//! Draws scenes: meshes textured with sheets.

use std::sync::Arc;

use kinedeck_picture::scene::Scene;

use crate::{Pixels, Shift};

/// Why a scene cannot be drawn, in one line for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SceneError(pub String);

/// The CPU's filler, or a GPU.
pub trait ScenePainter: Send {
    /// Replaces every pixel of `target`, and may say how things moved since the last call.
    ///
    /// `textures` are the scene's sheets at the size of `target`, and stay the same `Arc`s from frame to frame.
    fn paint(&mut self, scene: &Scene, textures: &[Arc<Pixels>], target: &mut Pixels)
    -> Result<Vec<Shift>, SceneError>;
}

#[derive(Default)]
pub struct Filler {}

impl ScenePainter for Filler {
    fn paint(&mut self, _: &Scene, _: &[Arc<Pixels>], _: &mut Pixels) -> Result<Vec<Shift>, SceneError> {
        Ok(Vec::new())
    }
}
