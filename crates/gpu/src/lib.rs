//! Draws scenes and users' shaders with wgpu: on Vulkan, Metal, DirectX 12 or OpenGL.
//!
//! - Built-in transitions come out as the CPU's filler draws them, within rounding, and fall back to it.
//! - A user's shader is checked before it runs, and is stopped if it takes too long.

mod device;
mod meshes;
mod painter;
mod shader;
mod target;

pub use device::{Backends, Gpu};
pub use painter::Painter;
pub use shader::check_shader;
