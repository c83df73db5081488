#![allow(clippy::unwrap_used, reason = "in a test, a panic is the report")]

mod agreement;
mod shaders;
#[path = "../../transitions/tests/slides.rs"]
mod slides;

use std::sync::Arc;

use kinedeck_gpu::{Backends, Gpu, Painter};
use kinedeck_render::Renderer;

const WIDTH: u32 = 256;
const HEIGHT: u32 = 144;

/// A device of the test's own; `None` skips the test.
fn device(backends: Backends) -> Option<Arc<Gpu>> {
    let opened = Gpu::open(backends).inspect_err(|error| eprintln!("skipped on {backends:?}: {}", error.0));
    assert!(opened.is_ok() || std::env::var_os("KINEDECK_TEST_ALL").is_none());
    opened.ok()
}

fn renderer_on(gpu: &Arc<Gpu>) -> Renderer {
    Renderer::new(WIDTH, HEIGHT).with_scene_painter(Box::new(Painter::on(gpu.clone())))
}
