//! Polygons as they lie in the frame: edges to test, and planes that give their values at any pixel.

use std::ops::Range;
use std::sync::Arc;

use kinedeck_picture::glam::{IVec2, Vec2, Vec3};
use kinedeck_picture::scene::{Camera, Mesh, Scene, Texture, Vertex, cut, grain_bits};

use super::shade::{Source, Texels};
use crate::Pixels;

/// Polygons are cut this many half frames from the centre, beyond which `f32` would misplace their edges.
const GUARD: f32 = 4.0;
/// Corners snap to this fraction of a pixel, as on a GPU.
const SUBPIXELS: f32 = 256.0;

/// Some polygons of one mesh.
pub struct Batch<'a> {
    pub source: Source<'a>,
    /// Names the source if it is opaque, and the same from frame to frame.
    pub material: Option<u32>,
    pub solid: bool,
    pub sieve: Option<f32>,
    pub seed: u32,
    pub grain_bits: u32,
    pub facets: Vec<Facet>,
    pub edges: Vec<Edge>,
}

pub struct Facet {
    pub top: f32,
    pub bottom: f32,
    pub edges: Range<usize>,
    /// Planes count pixels from here.
    pub origin: Vec2,
    /// 1 / w, which is also the depth: more is nearer. The other planes are multiplied by it.
    pub nearness: Plane,
    /// In texels.
    pub u: Plane,
    pub v: Plane,
    pub tone: Tone,
    pub opaque: bool,
    /// Texels map one to one onto pixels, and lie this far from them.
    pub aligned: Option<IVec2>,
}

/// Light, glow and opacity.
pub enum Tone {
    Untouched,
    Even([f32; 3]),
    Graded([Plane; 3]),
}

#[derive(Clone, Copy)]
pub struct Plane {
    pub at_origin: f32,
    pub slope: Vec2,
}

/// A point is inside when `normal.dot(point - start) > threshold`.
#[derive(Clone, Copy)]
pub struct Edge {
    /// The upper end, whichever way the polygon runs, so that neighbours compute exactly opposite distances.
    pub start: Vec2,
    pub bottom: f32,
    pub normal: Vec2,
    /// Gives a sample that lies on the edge to just one of two neighbours.
    pub threshold: f32,
    /// x for each unit of y.
    pub lean: f32,
}

pub fn to_pixels(projected: Vec3, size: Vec2) -> Vec2 {
    (Vec2::new(projected.x, -projected.y) / projected.z + 1.0) * size * 0.5
}

impl<'a> Batch<'a> {
    pub fn new(
        scene: &Scene,
        mesh: &'a Mesh,
        polygons: &[Range<u32>],
        textures: &'a [Arc<Pixels>],
        width: u32,
        height: u32,
    ) -> Self {
        let (camera, surface) = (scene.camera, &mesh.surface);
        let source = match &surface.texture {
            Texture::Black => Source::Color([0; 3]),
            Texture::Color(color) => Source::Color(*color),
            Texture::Noise => Source::Noise,
            Texture::Raster(raster) => Source::Texels(Texels::new(&raster.data, raster.width, raster.height)),
            Texture::Sheet(index) => textures.get(*index).map_or(Source::Color([0; 3]), |pixels| {
                Source::Texels(Texels::new(&pixels.data, pixels.width, pixels.height))
            }),
        };
        let material = match (&source, &surface.texture) {
            (Source::Color([red, green, blue]), _) => Some(u32::from_le_bytes([*red, *green, *blue, 1])),
            (_, Texture::Sheet(index)) if scene.is_opaque(*index) => Some(*index as u32),
            _ => None,
        };
        let mut batch = Self {
            source,
            material: material.filter(|_| surface.sieve.is_none()),
            solid: surface.solid,
            sieve: surface.sieve,
            seed: surface.seed,
            grain_bits: grain_bits(height),
            facets: Vec::with_capacity(polygons.len()),
            edges: Vec::with_capacity(polygons.len() * 4),
        };
        let (size, shift) = (Vec2::new(width as f32, height as f32), surface.shift_in_pixels(width, height));
        let (mut corners, mut points) = (Vec::new(), Vec::new());
        for polygon in polygons {
            let projected = |vertex: &Vertex| Vertex { position: camera.project(vertex.position), ..*vertex };
            corners.clear();
            corners.extend(mesh.corners(polygon).iter().map(projected));
            keep_in_view(&mut corners);
            points.clear();
            points.extend(corners.iter().map(|corner| to_pixels(corner.position, size) + shift));
            batch.add(&corners, &points, size);
        }
        batch
    }

    /// Leaves out a polygon that is off the frame, has no area or is not finite.
    fn add(&mut self, corners: &[Vertex], points: &[Vec2], size: Vec2) -> Option<()> {
        let (low, high) = (points.iter().copied().reduce(Vec2::min)?, points.iter().copied().reduce(Vec2::max)?);
        let origin = points[0];
        // The planes come from the largest triangle of the fan, where rounding matters least.
        let areas =
            (2..points.len()).map(|index| (index, (points[index - 1] - origin).perp_dot(points[index] - origin)));
        let (last, area) = areas.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))?;
        if !(area.is_finite() && area.abs() > 1e-3 && high.min_element() > 0.0 && low.cmplt(size).all()) {
            return None;
        }
        let across = [-(points[last] - origin).perp() / area, (points[last - 1] - origin).perp() / area];
        let basis = [corners[0], corners[last - 1], corners[last]];
        let nearness = basis.map(|corner| corner.position.z.recip());
        let plane = |values: [f32; 3]| {
            let [first, second, third] = [0, 1, 2].map(|index| values[index] * nearness[index]);
            Plane { at_origin: first, slope: across[0] * (second - first) + across[1] * (third - first) }
        };

        let tones = basis.map(|corner| [corner.light, corner.glow, corner.opacity]);
        let tone = match tones {
            [first, ..] if tones != [first; 3] => Tone::Graded([0, 1, 2].map(|part| plane(tones.map(|all| all[part])))),
            [[1.0, 0.0, 1.0], ..] => Tone::Untouched,
            [first, ..] => Tone::Even(first),
        };
        let texture_size = if let Source::Texels(texels) = &self.source { texels.size } else { Vec2::ONE };
        let texels = basis.map(|corner| corner.uv * texture_size);
        let offset = (texels[0] - origin).round();
        let aligned = corners.iter().zip(points).all(|(corner, point)| {
            (corner.uv * texture_size - *point).abs_diff_eq(offset, 0.01)
                && (corner.position.z * nearness[0] - 1.0).abs() < 1e-5
        });

        let first_edge = self.edges.len();
        let snap = |point: Vec2| (point * SUBPIXELS).round() / SUBPIXELS;
        let mut from = snap(points[points.len() - 1]);
        for to in points.iter().copied().map(snap) {
            if from != to {
                self.edges.push(Edge::new(from, to, area.signum()));
            }
            from = to;
        }
        self.facets.push(Facet {
            top: snap(low).y,
            bottom: snap(high).y,
            edges: first_edge..self.edges.len(),
            origin,
            nearness: plane([1.0; 3]),
            u: plane(texels.map(|texel| texel.x)),
            v: plane(texels.map(|texel| texel.y)),
            tone,
            opaque: basis.iter().all(|corner| corner.opacity >= 1.0),
            aligned: aligned.then(|| offset.as_ivec2()),
        });
        Some(())
    }
}

impl Edge {
    fn new(from: Vec2, to: Vec2, winding: f32) -> Self {
        let normal = (to - from).perp() * winding;
        let (start, end) = if (from.y, from.x) < (to.y, to.x) { (from, to) } else { (to, from) };
        let owns_ties = normal.x > 0.0 || (normal.x == 0.0 && normal.y > 0.0);
        let threshold = if owns_ties { -f32::MIN_POSITIVE } else { 0.0 };
        Self { start, bottom: end.y, normal, threshold, lean: (end.x - start.x) / (end.y - start.y) }
    }
}

impl Plane {
    pub fn at(self, offset: Vec2) -> f32 {
        self.at_origin + self.slope.dot(offset)
    }
}

/// Cuts projected corners to the near plane and the guard band.
fn keep_in_view(corners: &mut Vec<Vertex>) {
    let inside = |at: Vec3| at.z >= Camera::NEAR && at.x.abs().max(at.y.abs()) <= GUARD * at.z;
    if corners.iter().all(|corner| inside(corner.position)) {
        return;
    }
    *corners = cut(corners, |corner| corner.position.z - Camera::NEAR, Vertex::lerp);
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        *corners = cut(corners, |corner| corner.position.dot(side.extend(GUARD)), Vertex::lerp);
    }
}
