//! Meshes that are textured with sheets.

use std::sync::Arc;

use crate::Sheet;

#[derive(Clone, Debug)]
pub struct Scene {
    /// The textures, which stay the same `Arc`s throughout a transition.
    pub sheets: Vec<Arc<Sheet>>,
}
