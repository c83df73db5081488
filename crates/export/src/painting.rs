//! What draws transitions. Only this file knows whether the `gpu` feature is on.

#[cfg(feature = "gpu")]
mod with_gpu {
    pub use kinedeck_gpu::check_shader;
    use kinedeck_gpu::{Gpu, Painter};
    use kinedeck_render::Renderer;
    use kinedeck_render::scene::GpuUse;

    pub fn renderer(width: u32, height: u32, gpu: GpuUse) -> Renderer {
        Renderer::new(width, height).with_scene_painter(Box::new(Painter::new(gpu)))
    }

    /// Opens the graphics card now, if it would be used, so that no transition has to wait for it.
    pub fn warm_up(gpu: GpuUse) {
        if gpu != GpuUse::Off {
            Gpu::hardware();
        }
    }
}

#[cfg(not(feature = "gpu"))]
mod without_gpu {
    use kinedeck_render::Renderer;
    use kinedeck_render::scene::{GpuUse, SceneError};

    pub fn check_shader(file: &str, _source: &str) -> Result<(), SceneError> {
        Err(SceneError(format!("{file} is a shader, and this kinedeck was built without its gpu feature")))
    }

    pub fn renderer(width: u32, height: u32, _gpu: GpuUse) -> Renderer {
        Renderer::new(width, height)
    }

    pub fn warm_up(_gpu: GpuUse) {}
}

#[cfg(feature = "gpu")]
pub use with_gpu::*;
#[cfg(not(feature = "gpu"))]
pub use without_gpu::*;

pub const HAS_GPU: bool = cfg!(feature = "gpu");
