//! Finds an adapter, and keeps what every painter on it shares.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use kinedeck_render::scene::SceneError;
pub use wgpu::Backends;

use crate::meshes::MeshPipelines;
use crate::shader::Programs;
use crate::target::{COLOR, DEPTH, SAMPLES};

const NO_ADAPTER: &str = if cfg!(target_os = "linux") {
    "no graphics adapter was found; install a Vulkan driver, such as the package mesa-vulkan-drivers, which needs no GPU"
} else {
    "no graphics adapter was found; install the driver for your graphics card"
};

/// An open adapter.
pub struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) sampler: wgpu::Sampler,
    pub(crate) meshes: OnceLock<MeshPipelines>,
    pub(crate) programs: Programs,
    info: wgpu::AdapterInfo,
    /// Why the device can no longer be used.
    failure: Arc<Mutex<Option<String>>>,
}

/// What differs from one of our pipelines to the next.
pub(crate) struct Pipeline<'a> {
    pub layout: &'a wgpu::BindGroupLayout,
    pub vertex: (&'a wgpu::ShaderModule, &'a str),
    pub fragment: (&'a wgpu::ShaderModule, &'a str),
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub blend: Option<wgpu::BlendState>,
    /// For a pass with samples and depth: whether depth hides anything.
    pub solid: Option<bool>,
}

/// The best adapter of the first of these that has any. `WGPU_BACKEND` narrows the choice.
fn best_adapter(backends: Backends, software: bool) -> Option<wgpu::Adapter> {
    let rank = |adapter: &wgpu::Adapter| match adapter.get_info().device_type {
        wgpu::DeviceType::DiscreteGpu => Some(0),
        wgpu::DeviceType::IntegratedGpu => Some(1),
        wgpu::DeviceType::VirtualGpu | wgpu::DeviceType::Other => Some(2),
        wgpu::DeviceType::Cpu => software.then_some(3),
    };
    [Backends::PRIMARY, Backends::SECONDARY].into_iter().find_map(|tier| {
        let backends = backends & tier;
        let flags = wgpu::InstanceFlags::empty();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            flags,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let adapters = pollster::block_on(instance.enumerate_adapters(backends));
        adapters.into_iter().filter(|adapter| rank(adapter).is_some()).min_by_key(rank)
    })
}

/// Loading Mesa only to find that it is software takes a server a tenth of a second.
fn may_have_a_card() -> bool {
    !cfg!(target_os = "linux") || ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].iter().any(|node| Path::new(node).exists())
}

impl Gpu {
    /// The process's graphics card, if it has one. A software driver is slower than our own filler, so is none.
    pub fn hardware() -> Option<&'static Arc<Self>> {
        static HARDWARE: OnceLock<Option<Arc<Gpu>>> = OnceLock::new();
        let open = || Self::on(best_adapter(Backends::all().with_env(), false)).ok();
        HARDWARE.get_or_init(|| may_have_a_card().then(open).flatten()).as_ref()
    }

    /// The process's graphics card, or else a software driver.
    pub fn any() -> Result<&'static Arc<Self>, SceneError> {
        static SOFTWARE: OnceLock<Result<Arc<Gpu>, SceneError>> = OnceLock::new();
        let software =
            || SOFTWARE.get_or_init(|| Self::open(Backends::all().with_env())).as_ref().map_err(Clone::clone);
        Self::hardware().map_or_else(software, Ok)
    }

    /// A device of its own, on any adapter of these back ends.
    pub fn open(backends: Backends) -> Result<Arc<Self>, SceneError> {
        Self::on(best_adapter(backends, true))
    }

    fn on(adapter: Option<wgpu::Adapter>) -> Result<Arc<Self>, SceneError> {
        let adapter = adapter.ok_or_else(|| SceneError(NO_ADAPTER.into()))?;
        let (info, required_limits) = (adapter.get_info(), adapter.limits());
        let opened = pollster::block_on(
            adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() }),
        );
        let (device, queue) = opened.map_err(|cause| SceneError(format!("cannot open {}: {cause}", info.name)))?;
        let failure: Arc<Mutex<Option<String>>> = Arc::default();
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| record(&on_error, error.to_string())));
        device.set_device_lost_callback(move |_, cause| record(&on_loss, format!("the device was lost {cause}")));
        let linear = wgpu::FilterMode::Linear;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        Ok(Arc::new(Self {
            device,
            queue,
            sampler,
            meshes: OnceLock::new(),
            programs: Programs::default(),
            info,
            failure,
        }))
    }

    /// Such as `llvmpipe on vulkan`.
    pub fn name(&self) -> String {
        format!("{} on {}", self.info.name, self.info.backend)
    }

    /// Gives the device up, as a driver may at any time.
    pub fn destroy(&self) {
        self.device.destroy();
    }

    /// Fails for good once the device has.
    pub fn check(&self) -> Result<(), SceneError> {
        let failure = self.failure.lock().unwrap_or_else(PoisonError::into_inner);
        failure.as_ref().map_or(Ok(()), |cause| Err(SceneError(format!("{} failed: {cause}", self.name()))))
    }

    pub(crate) fn fail(&self, cause: String) {
        record(&self.failure, cause);
    }

    /// A sampler, then `textures` textures, then a uniform buffer if `uniform`.
    pub(crate) fn layout(&self, textures: usize, uniform: bool) -> wgpu::BindGroupLayout {
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let buffer = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let types = [wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)].into_iter();
        let types = types.chain(std::iter::repeat_n(texture, textures)).chain(uniform.then_some(buffer));
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entries: Vec<_> = types
            .zip(0..)
            .map(|(ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
            .collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    }

    /// Fills a [`Self::layout`].
    pub(crate) fn bind(
        &self,
        layout: &wgpu::BindGroupLayout,
        textures: &[wgpu::TextureView],
        uniform: Option<&wgpu::Buffer>,
    ) -> wgpu::BindGroup {
        let resources = [wgpu::BindingResource::Sampler(&self.sampler)].into_iter();
        let resources = resources.chain(textures.iter().map(wgpu::BindingResource::TextureView));
        let resources = resources.chain(uniform.map(wgpu::Buffer::as_entire_binding));
        let entries: Vec<_> =
            resources.zip(0..).map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource }).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub(crate) fn pipeline(&self, wanted: &Pipeline) -> wgpu::RenderPipeline {
        let layout =
            wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(wanted.layout)], ..Default::default() };
        let depth = |solid: bool| wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(solid),
            depth_compare: Some(if solid {
                wgpu::CompareFunction::GreaterEqual
            } else {
                wgpu::CompareFunction::Always
            }),
            stencil: Default::default(),
            bias: Default::default(),
        };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module: wanted.vertex.0,
                entry_point: Some(wanted.vertex.1),
                compilation_options: Default::default(),
                buffers: wanted.buffers,
            },
            primitive: Default::default(),
            depth_stencil: wanted.solid.map(depth),
            multisample: wgpu::MultisampleState { count: wanted.solid.map_or(1, |_| SAMPLES), ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: wanted.fragment.0,
                entry_point: Some(wanted.fragment.1),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend: wanted.blend, ..COLOR.into() })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }

    pub(crate) fn buffer(&self, contents: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        // Mapping at creation would panic on a lost device; a write only reports it.
        let (size, usage) = (contents.len().max(4) as u64, usage | wgpu::BufferUsages::COPY_DST);
        let buffer =
            self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        self.queue.write_buffer(&buffer, 0, contents);
        buffer
    }
}

/// wgpu's messages come as indented trees.
pub(crate) fn on_one_line(message: &str) -> String {
    message.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Keeps the first cause.
fn record(failure: &Mutex<Option<String>>, cause: String) {
    let mut failure = failure.lock().unwrap_or_else(PoisonError::into_inner);
    failure.get_or_insert_with(|| on_one_line(&cause));
}
