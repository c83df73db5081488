use std::sync::Arc;

use kurbo::Size;

use crate::Layer;
use crate::scene::Scene;

/// One moment of the show.
#[derive(Clone, Debug)]
pub enum Frame {
    Sheet(Arc<Sheet>),
    /// A transition between sheets.
    Scene(Scene),
}

/// A slide as it stands at one moment: layers, back to front, over white.
///
/// Renderers repaint only where the list of layers differs from the last frame's, so whatever can change on its own
/// should be a layer of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    pub size: Size,
    pub layers: Vec<Layer>,
}
