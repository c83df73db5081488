//! Draws meshes and users' shaders with wgpu.
