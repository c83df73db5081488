//! Soft shadows that lifted pieces cast on the slide beneath them.
//!
//! A shadow is a small blurred picture of what casts it, so every painter draws it as one more texture.

use std::sync::Arc;

use kinedeck_picture::glam::{Vec2, Vec3, vec2};
use kinedeck_picture::scene::{Camera, Mesh, Raster, Surface, Texture, Vertex};

use crate::canvas::{Canvas, rectangle};
use crate::curves::span;

/// Texels along the frame's longer side.
const TEXELS: f32 = 128.0;
/// How far a shadow falls for each unit of height, with y up.
const SLANT: Vec2 = vec2(0.16, -0.22);
/// The height from which a shadow has its full darkness.
const FULL_HEIGHT: f32 = 0.06;
const DARKNESS: f32 = 0.5;
const BLUR_PASSES: usize = 5;

/// How dark each texel is, in rows from the top.
struct Shade {
    width: usize,
    height: usize,
    values: Vec<f32>,
}

impl Canvas {
    /// Draws `casters` over their shadow, which is gone at both ends of the transition.
    pub fn shadowed(&mut self, t: f32, casters: impl FnOnce(&mut Self)) {
        let first = self.seal();
        casters(self);
        let size = (self.camera.half / self.camera.half.max_element() * TEXELS).ceil();
        let (width, height) = (size.x as usize, size.y as usize);
        let mut shade = Shade { width, height, values: vec![0.0; width * height] };
        for mesh in &self.meshes[first..] {
            for corners in mesh.polygons.iter().map(|polygon| mesh.corners(polygon)) {
                for pair in corners.windows(2).skip(1) {
                    shade.cast([corners[0], pair[0], pair[1]].map(|corner| fallen(self.camera, corner, size)));
                }
            }
        }
        shade.blur();
        let darkness = DARKNESS * span(t.min(1.0 - t), 0.0, 0.1);
        self.meshes.splice(first..first, shade.mesh(self.camera, darkness));
        self.seal();
    }
}

/// Where a corner's shadow lies, in texels, with its height for z.
fn fallen(camera: Camera, corner: Vertex, size: Vec2) -> Vec3 {
    let (projected, height) = (camera.project(corner.position), corner.position.z);
    let place = projected.truncate() / projected.z.max(0.1) + SLANT * height.clamp(0.0, 1.0) / camera.half;
    ((place * vec2(0.5, -0.5) + 0.5) * size).extend(height.min(2.0 * FULL_HEIGHT) * corner.opacity)
}

impl Shade {
    fn cast(&mut self, [a, b, c]: [Vec3; 3]) {
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let area = (b - a).cross(c - a).z;
        if high.z <= 0.0 || area == 0.0 {
            return;
        }
        for y in low.y.round() as usize..(high.y.round() as usize).min(self.height) {
            for x in low.x.round() as usize..(high.x.round() as usize).min(self.width) {
                let point = vec2(x as f32, y as f32) + 0.5;
                let share = |from: Vec3, to: Vec3| (to - from).truncate().perp_dot(point - from.truncate()) / area;
                let shares = Vec3::new(share(b, c), share(c, a), share(a, b));
                if shares.min_element() >= -1e-4 {
                    let value = &mut self.values[y * self.width + x];
                    *value = value.max(span(shares.dot(Vec3::new(a.z, b.z, c.z)), 0.0, FULL_HEIGHT));
                }
            }
        }
    }

    fn blur(&mut self) {
        let (width, height) = (self.width, self.height);
        for _ in 0..BLUR_PASSES {
            for row in self.values.chunks_exact_mut(width) {
                let mut before = row[0];
                for x in 0..width {
                    let blurred = (before + row[x] + row[(x + 1).min(width - 1)]) / 3.0;
                    before = std::mem::replace(&mut row[x], blurred);
                }
            }
            let mut above = self.values[..width].to_vec();
            for y in 0..height {
                let below = (y + 1).min(height - 1) * width;
                for (x, above) in above.iter_mut().enumerate() {
                    let blurred = (*above + self.values[y * width + x] + self.values[below + x]) / 3.0;
                    *above = std::mem::replace(&mut self.values[y * width + x], blurred);
                }
            }
        }
    }

    /// Covers only the box that holds any shadow.
    fn mesh(&self, camera: Camera, darkness: f32) -> Option<Mesh> {
        let data: Vec<[u8; 4]> = self.values.iter().map(|value| [0, 0, 0, (value * darkness * 255.0) as u8]).collect();
        let dark = data.iter().enumerate().filter(|(_, texel)| texel[3] > 0);
        let places = dark.map(|(index, _)| vec2((index % self.width) as f32, (index / self.width) as f32));
        let (low, high) = places.map(|place| (place, place)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let size = vec2(self.width as f32, self.height as f32);
        let raster = Raster { width: self.width as u32, height: self.height as u32, data };
        let surface = Surface { texture: Texture::Raster(Arc::new(raster)), ..Surface::default() };
        let mut mesh = Mesh { surface, ..Mesh::default() };
        mesh.push(rectangle((low - 0.5).max(Vec2::ZERO) / size, (high + 1.5).min(size) / size).map(|uv| {
            let position = ((uv - 0.5) * vec2(2.0, -2.0) * camera.half).extend(0.0);
            Vertex { position, uv, light: 1.0, glow: 0.0, opacity: 1.0 }
        }));
        Some(mesh)
    }
}
