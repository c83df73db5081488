//! Draws the meshes of a scene.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use kinedeck_picture::glam::Vec2;
use kinedeck_picture::scene::{Scene, Surface, Texture, grain_bits};
use kinedeck_render::Pixels;
use kinedeck_render::scene::SceneError;
use wgpu::{BufferUsages, VertexBufferLayout, VertexStepMode, vertex_attr_array};

use crate::Gpu;
use crate::device::Pipeline;
use crate::target::{Target, upload};

pub struct MeshPipelines {
    layout: wgpu::BindGroupLayout,
    layered: wgpu::RenderPipeline,
    solid: wgpu::RenderPipeline,
}

/// The inputs of `scene.wgsl` for each vertex.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Corner {
    projected: [f32; 3],
    uv: [f32; 2],
    tone: [f32; 3],
}

/// Its inputs for each mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Finish {
    /// Whether it is noise.
    noise: u32,
    /// Of 65,536 grains, how many are drawn.
    sieve: u32,
    seed: u32,
    grain_bits: u32,
}

impl MeshPipelines {
    fn new(gpu: &Gpu) -> Self {
        let (module, layout) =
            (gpu.device.create_shader_module(wgpu::include_wgsl!("scene.wgsl")), gpu.layout(1, false));
        let buffers = &[
            Some(VertexBufferLayout {
                array_stride: size_of::<Corner>() as u64,
                step_mode: VertexStepMode::Vertex,
                attributes: &vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Float32x3],
            }),
            Some(VertexBufferLayout {
                array_stride: size_of::<Finish>() as u64,
                step_mode: VertexStepMode::Instance,
                attributes: &vertex_attr_array![3 => Uint32x4],
            }),
        ];
        let [layered, solid] = [false, true].map(|solid| {
            let (vertex, fragment) = ((&module, "place"), (&module, "shade"));
            let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            gpu.pipeline(&Pipeline { layout: &layout, vertex, fragment, buffers, blend, solid: Some(solid) })
        });
        Self { layout, layered, solid }
    }
}

fn texture(gpu: &Gpu, surface: &Surface, sheets: &[wgpu::TextureView]) -> wgpu::TextureView {
    let plain = |[red, green, blue]: [u8; 3]| upload(gpu, 1, 1, &[[red, green, blue, 255]]);
    match &surface.texture {
        Texture::Black | Texture::Noise => plain([0; 3]),
        Texture::Color(color) => plain(*color),
        Texture::Sheet(index) => sheets.get(*index).cloned().unwrap_or_else(|| plain([0; 3])),
        Texture::Raster(raster) => upload(gpu, raster.width, raster.height, &raster.data),
    }
}

pub fn draw(
    gpu: &Gpu,
    target: &Target,
    scene: &Scene,
    sheets: &[wgpu::TextureView],
    pixels: &mut Pixels,
) -> Result<(), SceneError> {
    let pipelines = gpu.meshes.get_or_init(|| MeshPipelines::new(gpu));
    let (width, height) = target.size();
    let (mut corners, mut indices, mut finishes) = (Vec::new(), Vec::<u32>::new(), Vec::new());
    let mut draws: Vec<(&wgpu::RenderPipeline, wgpu::BindGroup, Range<u32>)> = Vec::new();
    for mesh in &scene.meshes {
        let (surface, first_corner, first_index) = (&mesh.surface, corners.len() as u32, indices.len() as u32);
        let shift = surface.shift_in_pixels(width, height) * Vec2::new(2.0 / width as f32, -2.0 / height as f32);
        corners.extend(mesh.vertices.iter().map(|vertex| {
            let projected = scene.camera.project(vertex.position);
            let projected = (projected + (shift * projected.z).extend(0.0)).into();
            Corner { projected, uv: vertex.uv.into(), tone: [vertex.light, vertex.glow, vertex.opacity] }
        }));
        let fan = |polygon: &Range<u32>| {
            let first = polygon.start;
            (first + 2..polygon.end).flat_map(move |last| [first, last - 1, last])
        };
        indices.extend(mesh.polygons.iter().flat_map(fan).map(|index| first_corner + index));
        finishes.push(Finish {
            noise: (surface.texture == Texture::Noise).into(),
            sieve: (surface.sieve.unwrap_or(1.0) * 65536.0) as u32,
            seed: surface.seed,
            grain_bits: grain_bits(height),
        });
        let pipeline = if surface.solid { &pipelines.solid } else { &pipelines.layered };
        let group = gpu.bind(&pipelines.layout, &[texture(gpu, surface, sheets)], None);
        draws.push((pipeline, group, first_index..indices.len() as u32));
    }
    let corners = gpu.buffer(bytemuck::cast_slice(&corners), BufferUsages::VERTEX);
    let finishes = gpu.buffer(bytemuck::cast_slice(&finishes), BufferUsages::VERTEX);
    let indices = gpu.buffer(bytemuck::cast_slice(&indices), BufferUsages::INDEX);
    target.draw(gpu, true, pixels, |pass| {
        pass.set_vertex_buffer(0, corners.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        for ((pipeline, group, indices), offset) in draws.into_iter().zip((0..).step_by(size_of::<Finish>())) {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(1, finishes.slice(offset..));
            pass.set_bind_group(0, &group, &[]);
            pass.draw_indexed(indices, 0, 0..1);
        }
    })
}
