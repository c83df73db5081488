//! Physics effects that run until rest are simulated, and the time that they take is stored.

use std::sync::Arc;

use kinedeck_layout::Stage;
use kinedeck_model::Slide;
use kinedeck_model::timing::Node;

use super::{Work, schedule};

pub(super) fn settle(work: &mut Work) {
    let (slide, old) = (work.slide(), work.old);
    let same_shapes = old.page.shapes.iter().map(Arc::as_ptr).eq(slide.page.shapes.iter().map(Arc::as_ptr));
    let is_settled = || same_shapes && old.timing == slide.timing && old.physics == slide.physics;
    if !kinedeck_motion::needs_settling(&slide) || is_settled() {
        return;
    }
    let stage = Arc::new(Stage::new(work.deck, work.index, &(work.fonts)()));
    let retime = |root: &mut Node| schedule::retime(root, slide.timing.as_deref(), &slide, |_| false);
    if let Some(root) = kinedeck_motion::settle(work.deck, &stage, retime) {
        work.store(Slide { timing: Some(Arc::new(root)), ..Slide::clone(&slide) });
    }
}
