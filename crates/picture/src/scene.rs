//! Meshes that are textured with sheets, seen in perspective against black.
//!
//! The stage has its origin at the centre of the frame, x to the right, y up and z towards the viewer.
//! Every painter draws a scene by the same rules: four coverage and depth samples in each pixel, one colour for each
//! pixel of a polygon, and textures averaged over the pixel's footprint.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::Sheet;

#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The textures, which stay the same `Arc`s throughout a transition.
    pub sheets: Vec<Arc<Sheet>>,
    /// How many of the first sheets are not put over white.
    pub transparent_sheets: usize,
    pub camera: Camera,
    /// Drawn in order.
    pub meshes: Vec<Mesh>,
    /// Draws the frame from the first two sheets, in place of the meshes, which hold a fade.
    pub shader: Option<Shader>,
}

impl Scene {
    pub fn is_opaque(&self, sheet: usize) -> bool {
        sheet >= self.transparent_sheets
    }
}

/// One moment of a user's shader.
#[derive(Clone, Debug)]
pub struct Shader {
    pub file: Arc<str>,
    pub source: Arc<str>,
    pub progress: f32,
}

/// Looks down the z axis.
#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    /// Half the width and height of what the frame shows at z = 0.
    pub half: Vec2,
    pub distance: f32,
}

impl Camera {
    /// What is nearer than this share of the distance is cut off.
    pub const NEAR: f32 = 0.02;

    /// Homogeneous `(x, y, w)`: the frame spans `-w..w`, and `w` is 1 at z = 0.
    pub fn project(&self, position: Vec3) -> Vec3 {
        (position.truncate() / self.half).extend(1.0 - position.z / self.distance)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub surface: Surface,
    pub vertices: Vec<Vertex>,
    /// Each is a run of vertices, wound either way. It must be flat and convex, with values that vary evenly across it.
    pub polygons: Vec<Range<u32>>,
}

impl Mesh {
    pub fn push(&mut self, polygon: impl IntoIterator<Item = Vertex>) {
        let start = self.vertices.len() as u32;
        self.vertices.extend(polygon);
        self.polygons.push(start..self.vertices.len() as u32);
    }

    pub fn corners(&self, polygon: &Range<u32>) -> &[Vertex] {
        self.vertices.get(polygon.start as usize..polygon.end as usize).unwrap_or_default()
    }
}

/// What the polygons of a mesh share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    pub texture: Texture,
    /// It hides, and is hidden by, other solid surfaces according to depth. Otherwise it covers all that came before.
    pub solid: bool,
    /// A move across the frame, in fractions of the frame with y down. It is rounded to whole pixels, so that sliding
    /// text stays sharp and a video encoder can follow it.
    pub shift: Vec2,
    /// Only this share of the frame's grains, picked at random, is drawn.
    pub sieve: Option<f32>,
    /// For `sieve` and [`Texture::Noise`].
    pub seed: u32,
}

impl Surface {
    pub fn shift_in_pixels(&self, width: u32, height: u32) -> Vec2 {
        (self.shift * Vec2::new(width as f32, height as f32)).round()
    }
}

/// The side of a grain of noise in a frame of this height, as a power of two pixels.
pub fn grain_bits(height: u32) -> u32 {
    (height / 540).max(1).ilog2()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Texture {
    #[default]
    Black,
    Color([u8; 3]),
    /// By its index in [`Scene::sheets`].
    Sheet(usize),
    /// Grey grains, fixed to the frame.
    Noise,
    Raster(Arc<Raster>),
}

/// A small picture that is made for one frame, such as a soft shadow. Premultiplied RGBA in rows from the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Raster {
    pub width: u32,
    pub height: u32,
    pub data: Vec<[u8; 4]>,
}

/// Its colour is `(texture * light + glow) * opacity`, with each factor held within 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    pub position: Vec3,
    /// 0 to 1 from the texture's top left.
    pub uv: Vec2,
    pub light: f32,
    pub glow: f32,
    pub opacity: f32,
}

impl Vertex {
    #[must_use]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        Self {
            position: self.position.lerp(other.position, share),
            uv: self.uv.lerp(other.uv, share),
            light: mix(self.light, other.light),
            glow: mix(self.glow, other.glow),
            opacity: mix(self.opacity, other.opacity),
        }
    }
}

/// The part of a convex polygon where `distance` is not negative.
pub fn cut<T: Copy>(polygon: &[T], distance: impl Fn(T) -> f32, lerp: impl Fn(T, T, f32) -> T) -> Vec<T> {
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (before, after) = (distance(from), distance(to));
        if before >= 0.0 {
            kept.push(from);
        }
        // Always from the inside out, so that neighbours get the very same point on the edge they share.
        if before > 0.0 && after < 0.0 {
            kept.push(lerp(from, to, before / (before - after)));
        } else if before < 0.0 && after > 0.0 {
            kept.push(lerp(to, from, after / (after - before)));
        }
    }
    kept
}
