//! Users' own transitions: WGSL by our interface, and GLSL by that of gl-transitions.

mod budget;
mod glsl;
mod macros;
mod translate;

use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use kinedeck_picture::scene::Shader;
use kinedeck_render::Pixels;
use kinedeck_render::scene::SceneError;

use self::translate::{Translated, translate};
use crate::Gpu;
use crate::device::{Pipeline, on_one_line};
use crate::target::{PATIENCE, Target};

/// Vertices in the grid of `grid.wgsl`.
const GRID_VERTICES: u32 = 128 * 72 * 6;
/// The side of the frame on which a shader is tried first, so that a runaway is caught at little cost.
const TRIAL_SIDE: u32 = 16;
/// Compilers recurse as deep as a source is long.
const STACK_PER_SOURCE_BYTE: usize = 4096;
const KEPT_PROGRAMS: usize = 16;

struct Program {
    layout: wgpu::BindGroupLayout,
    /// Covers the frame.
    screen: wgpu::RenderPipeline,
    grid: Option<wgpu::RenderPipeline>,
}

/// The shaders that were used last, by their source.
#[derive(Default)]
pub struct Programs(Mutex<Vec<(Arc<str>, Arc<Program>)>>);

/// Compiles a shader without an adapter. An error gives the file, the line and the cause.
pub fn check_shader(file: &str, source: &str) -> Result<(), SceneError> {
    let (name, source) = (file.to_owned(), source.to_owned());
    watched(file, source.len(), move || translate(&name, &source).map(drop))
}

pub fn adapter_for(file: &str) -> Result<&'static Arc<Gpu>, SceneError> {
    Gpu::any().map_err(|error| SceneError(format!("{file} is a shader, and {}", error.0)))
}

pub fn draw(
    gpu: &Arc<Gpu>,
    target: Arc<Target>,
    shader: &Shader,
    sheets: Vec<wgpu::TextureView>,
) -> Result<Pixels, SceneError> {
    let (gpu, own) = (gpu.clone(), shader.clone());
    watched(&shader.file, shader.source.len(), move || program(&gpu, &own, &sheets)?.draw(&gpu, &target, &own, &sheets))
}

/// Does `work` on a thread of its own, which is abandoned if a compiler or a driver never returns.
fn watched<T: Send + 'static>(
    file: &str,
    source_bytes: usize,
    work: impl FnOnce() -> Result<T, SceneError> + Send + 'static,
) -> Result<T, SceneError> {
    let (sender, outcome) = mpsc::channel();
    let stack = STACK_PER_SOURCE_BYTE * source_bytes.clamp(64 << 10, translate::MOST_SOURCE_BYTES);
    let thread = std::thread::Builder::new().stack_size(stack).spawn(move || drop(sender.send(work())));
    thread.map_err(|cause| SceneError(format!("{file}: cannot start a thread: {cause}")))?;
    outcome.recv_timeout(PATIENCE).unwrap_or_else(|stop| {
        Err(SceneError(match stop {
            mpsc::RecvTimeoutError::Timeout => format!("{file}: gave up after {} seconds", PATIENCE.as_secs()),
            mpsc::RecvTimeoutError::Disconnected => format!("{file}: the shader compiler failed"),
        }))
    })
}

fn program(gpu: &Gpu, shader: &Shader, sheets: &[wgpu::TextureView]) -> Result<Arc<Program>, SceneError> {
    let programs = || gpu.programs.0.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, known)) = programs().iter().find(|(source, _)| *source == shader.source) {
        return Ok(known.clone());
    }
    let translated = translate(&shader.file, &shader.source)?;
    // What the adapter refuses is the shader's fault, and must not count against the device.
    let scopes =
        [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal].map(|filter| gpu.device.push_error_scope(filter));
    let program = Arc::new(Program::new(gpu, translated));
    let refusals: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    if let Some(refusal) = refusals.last() {
        let cause = on_one_line(&refusal.to_string());
        return Err(SceneError(format!("{}: {} cannot run it: {cause}", shader.file, gpu.name())));
    }
    program.draw(gpu, &Target::new(gpu, TRIAL_SIDE, TRIAL_SIDE)?, shader, sheets)?;
    let mut programs = programs();
    programs.insert(0, (shader.source.clone(), program.clone()));
    programs.truncate(KEPT_PROGRAMS);
    Ok(program)
}

impl Program {
    fn new(gpu: &Gpu, Translated { module, has_grid }: Translated) -> Self {
        let source = wgpu::ShaderSource::Naga(Cow::Owned(module));
        let own = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let (screen, layout) =
            (gpu.device.create_shader_module(wgpu::include_wgsl!("screen.wgsl")), gpu.layout(2, true));
        let pipeline = |vertex, fragment, solid| {
            gpu.pipeline(&Pipeline {
                layout: &layout,
                vertex,
                fragment: (&own, fragment),
                buffers: &[],
                blend: None,
                solid,
            })
        };
        let grid = has_grid.then(|| pipeline((&own, "kinedeck_place"), "kinedeck_shade", Some(true)));
        Self { screen: pipeline((&screen, "cover"), "main", has_grid.then_some(false)), grid, layout }
    }

    fn draw(
        &self,
        gpu: &Gpu,
        target: &Target,
        shader: &Shader,
        sheets: &[wgpu::TextureView],
    ) -> Result<Pixels, SceneError> {
        let (width, height) = target.size();
        let moment = [shader.progress, width as f32 / height as f32, width as f32, height as f32];
        let uniform = gpu.buffer(bytemuck::cast_slice(&moment), wgpu::BufferUsages::UNIFORM);
        let (group, mut pixels) = (gpu.bind(&self.layout, sheets, Some(&uniform)), Pixels::new(width, height));
        target.draw(gpu, self.grid.is_some(), &mut pixels, |pass| {
            pass.set_bind_group(0, &group, &[]);
            for (pipeline, vertices) in
                [(&self.screen, 3)].into_iter().chain(self.grid.iter().map(|grid| (grid, GRID_VERTICES)))
            {
                pass.set_pipeline(pipeline);
                pass.draw(0..vertices, 0..1);
            }
        })?;
        // A pixel that ran out of turns is the only kind that is not opaque.
        if pixels.data.iter().any(|pixel| pixel[3] < 255) {
            return Err(SceneError(format!(
                "{}: its loops turn more than {} times for one pixel",
                shader.file,
                budget::TURNS
            )));
        }
        Ok(pixels)
    }
}
