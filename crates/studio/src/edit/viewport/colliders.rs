//! The bodies of physics, drawn over the slide.

use std::sync::Arc;

use kinedeck::Ticks;
use kinedeck_picture::Layer;

use super::board::Board;
use super::lagging::Lagging;
use crate::edit::{Scene, Workspace};

#[derive(Default)]
pub struct Colliders {
    asked_for: Option<(Arc<Scene>, Ticks)>,
    layers: Lagging<Vec<Layer>>,
}

impl Colliders {
    /// With no playhead, those of the slide as it starts.
    pub fn layers(&mut self, board: &Board, workspace: &Workspace) -> Vec<Layer> {
        let (scene, time) = (board.scene.clone(), board.time.unwrap_or_default().max(Ticks::ZERO));
        let has_caught_up = self.layers.tend(workspace);
        match self.asked_for.replace((scene.clone(), time)) {
            Some((old, then)) if Arc::ptr_eq(&old, &scene) && then == time => {}
            // Only tracing the ink is slow, and this scene has done that.
            Some((old, _)) if Arc::ptr_eq(&old, &scene) && has_caught_up => {
                self.layers.value = scene.clip().colliders(time)
            }
            old => {
                if old.is_some_and(|(old, _)| old.stage.slide.id != board.slide) {
                    self.layers.forget();
                }
                self.layers.ask(move || scene.clip().colliders(time));
                self.layers.tend(workspace);
            }
        }
        self.layers.value.clone()
    }
}
