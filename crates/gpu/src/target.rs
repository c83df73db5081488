//! Pixels on their way to a device and back.

use std::sync::{OnceLock, mpsc};
use std::time::Duration;

use kinedeck_render::Pixels;
use kinedeck_render::scene::SceneError;
use wgpu::TextureUsages as Usage;

use crate::Gpu;

pub const COLOR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub const SAMPLES: u32 = 4;
/// The longest that one frame may take, on the slowest software driver.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// Where frames of one size are drawn.
pub struct Target {
    color: wgpu::Texture,
    /// Colour and depth with several samples, made when first needed.
    samples: OnceLock<[wgpu::TextureView; 2]>,
    readback: wgpu::Buffer,
}

fn texture(
    gpu: &Gpu,
    (width, height): (u32, u32),
    format: wgpu::TextureFormat,
    sample_count: u32,
    usage: Usage,
) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    })
}

fn rows_of(bytes: u32) -> wgpu::TexelCopyBufferLayout {
    wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes), ..Default::default() }
}

fn padded_row(width: u32) -> u32 {
    (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

pub fn upload(gpu: &Gpu, width: u32, height: u32, data: &[[u8; 4]]) -> wgpu::TextureView {
    let texture = texture(gpu, (width, height), COLOR, 1, Usage::TEXTURE_BINDING | Usage::COPY_DST);
    gpu.queue.write_texture(texture.as_image_copy(), data.as_flattened(), rows_of(4 * width), texture.size());
    texture.create_view(&Default::default())
}

impl Target {
    pub fn new(gpu: &Gpu, width: u32, height: u32) -> Result<Self, SceneError> {
        let (limits, size) = (gpu.device.limits(), u64::from(padded_row(width)) * u64::from(height));
        if width.max(height) > limits.max_texture_dimension_2d || size > limits.max_buffer_size {
            return Err(SceneError(format!("{width} x {height} is too large for {}", gpu.name())));
        }
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        Ok(Self {
            color: texture(gpu, (width, height), COLOR, 1, Usage::RENDER_ATTACHMENT | Usage::COPY_SRC),
            samples: OnceLock::new(),
            readback: gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            }),
        })
    }

    pub fn size(&self) -> (u32, u32) {
        (self.color.width(), self.color.height())
    }

    /// Draws over black, with samples and depth if `deep`, and reads the result into `pixels`, which are of its size.
    pub fn draw(
        &self,
        gpu: &Gpu,
        deep: bool,
        pixels: &mut Pixels,
        record: impl FnOnce(&mut wgpu::RenderPass),
    ) -> Result<(), SceneError> {
        let view = self.color.create_view(&Default::default());
        let sampled = |format| {
            texture(gpu, self.size(), format, SAMPLES, Usage::RENDER_ATTACHMENT).create_view(&Default::default())
        };
        let samples = deep.then(|| self.samples.get_or_init(|| [COLOR, DEPTH].map(sampled)));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let store = if deep { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        record(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: samples.map_or(&view, |[color, _]| color),
                depth_slice: None,
                resolve_target: deep.then_some(&view),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store },
            })],
            depth_stencil_attachment: samples.map(|[_, depth]| wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        }));
        let destination =
            wgpu::TexelCopyBufferInfo { buffer: &self.readback, layout: rows_of(padded_row(pixels.width)) };
        encoder.copy_texture_to_buffer(self.color.as_image_copy(), destination, self.color.size());
        let submitted = gpu.queue.submit([encoder.finish()]);
        gpu.check()?;
        if let Err(cause) = self.read(gpu, submitted, pixels) {
            gpu.fail(cause.to_string());
        }
        gpu.check()
    }

    fn read(
        &self,
        gpu: &Gpu,
        submitted: wgpu::SubmissionIndex,
        pixels: &mut Pixels,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let (sender, mapped) = mpsc::channel();
        self.readback.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        // wgpu panics if the device is lost during the wait.
        let wait =
            || gpu.device.poll(wgpu::PollType::Wait { submission_index: Some(submitted), timeout: Some(PATIENCE) });
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(wait)).map_err(|_| "the device was lost")??;
        mapped.recv_timeout(PATIENCE)??;
        let padded = self.readback.get_mapped_range(..)?;
        let rows = pixels.data.as_flattened_mut().chunks_exact_mut(4 * pixels.width as usize);
        for (row, source) in rows.zip(padded.chunks_exact(padded_row(pixels.width) as usize)) {
            row.copy_from_slice(&source[..row.len()]);
        }
        drop(padded);
        self.readback.unmap();
        Ok(())
    }
}
