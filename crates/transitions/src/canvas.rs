//! Where a transition puts its pieces for one frame.
//!
//! A slide at rest spans `-half..half` at z = 0, with y up. Each transition is written for one direction, travelling
//! left, and the canvas turns it to the others while keeping the slides upright.

use kinedeck_model::transition::{Axis, Direction};
use kinedeck_picture::glam::{Affine3A, Mat2, Vec2, Vec3, vec2};
use kinedeck_picture::scene::{Camera, Mesh, Surface, Texture, Vertex};

use crate::wipe::swaps_axes;

pub const OLD: Texture = Texture::Sheet(0);
pub const NEW: Texture = Texture::Sheet(1);

/// The eye's distance, in halves of the slide's longer side.
const EYE_DISTANCE: f32 = 4.5;
/// The light on a surface that is edge-on.
const AMBIENT: f32 = 0.22;
/// How much tilting up and to the left, towards a side lamp, adds.
const SIDE_LAMP: Vec2 = vec2(-0.16, 0.2);

/// A rigid part of a slide.
#[derive(Clone)]
pub struct Piece {
    pub texture: Texture,
    /// From its place at rest.
    pub pose: Affine3A,
    pub light: f32,
    pub glow: f32,
    pub opacity: f32,
}

impl Piece {
    pub fn still(texture: Texture) -> Self {
        Self::posed(texture, Affine3A::IDENTITY)
    }

    pub fn posed(texture: Texture, pose: Affine3A) -> Self {
        Self { texture, pose, light: 1.0, glow: 0.0, opacity: 1.0 }
    }

    /// Moved on by `pose`.
    pub fn then(self, pose: Affine3A) -> Self {
        Self { pose: pose * self.pose, ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    pub fn lit(self, light: f32) -> Self {
        Self { light, ..self }
    }

    pub fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }
}

pub struct Canvas {
    pub half: Vec2,
    pub seed: u64,
    /// For what is drawn next; the texture is ignored.
    pub surface: Surface,
    pub camera: Camera,
    pub meshes: Vec<Mesh>,
    turn: Mat2,
    /// Meshes before this one take no more polygons.
    sealed: usize,
}

pub fn rectangle(low: Vec2, high: Vec2) -> [Vec2; 4] {
    [low, vec2(high.x, low.y), high, vec2(low.x, high.y)]
}

impl Canvas {
    pub fn new(aspect: f32, seed: u64) -> Self {
        let half = vec2(aspect, 1.0);
        Self {
            half,
            seed,
            surface: Surface { seed: seed as u32, ..Surface::default() },
            camera: Camera { half, distance: EYE_DISTANCE * half.max_element() },
            meshes: Vec::new(),
            turn: Mat2::IDENTITY,
            sealed: 0,
        }
    }

    fn orient(&mut self, turn: Mat2) -> &mut Self {
        self.turn *= turn;
        if swaps_axes(turn) {
            self.half = vec2(self.half.y, self.half.x);
        }
        self
    }

    pub fn mirrored(&mut self, left_to_right: bool, upside_down: bool) -> &mut Self {
        let sign = |flipped| if flipped { -1.0 } else { 1.0 };
        self.orient(Mat2::from_diagonal(vec2(sign(left_to_right), sign(upside_down))))
    }

    /// What is drawn travelling left will travel in `direction`.
    pub fn towards(&mut self, direction: Direction) -> &mut Self {
        match direction.steps() {
            (0, down) => self.along(Axis::Horizontal).mirrored(down > 0, false),
            (right, _) => self.mirrored(right > 0, false),
        }
    }

    /// What is drawn vertical will lie along `axis`, and its left will be the top.
    pub fn along(&mut self, axis: Axis) -> &mut Self {
        if axis == Axis::Vertical { self } else { self.orient(Mat2::from_cols(Vec2::NEG_Y, Vec2::NEG_X)) }
    }

    /// What is drawn at the bottom lies at the bottom.
    pub fn is_upright(&self) -> bool {
        self.turn.y_axis == Vec2::Y
    }

    pub fn eye(&self) -> Vec3 {
        Vec3::Z * self.camera.distance
    }

    /// The place at rest of a point given as 0 to 1 from the top left.
    pub fn place(&self, unit: Vec2) -> Vec2 {
        vec2(2.0 * unit.x - 1.0, 1.0 - 2.0 * unit.y) * self.half
    }

    /// The inverse of [`Self::place`].
    pub fn unit(&self, place: Vec2) -> Vec2 {
        place / self.half * vec2(0.5, -0.5) + 0.5
    }

    pub fn outline(&self) -> [Vec2; 4] {
        rectangle(-self.half, self.half)
    }

    /// The lower left and upper right corners of each cell of a grid, in rows from the top.
    pub fn cells(&self, columns: u16, rows: u16) -> Vec<(Vec2, Vec2)> {
        let corner = |column: u16, row: u16| {
            self.place(vec2(f32::from(column) / f32::from(columns), f32::from(row) / f32::from(rows)))
        };
        let cell = |column, row| (corner(column, row + 1), corner(column + 1, row));
        (0..rows).flat_map(|row| (0..columns).map(move |column| cell(column, row))).collect()
    }

    /// From now on, depth decides what hides what.
    pub fn solid(&mut self) {
        self.surface.solid = true;
    }

    /// Nothing that is drawn from now on joins an earlier mesh. Returns the index of the next one.
    pub fn seal(&mut self) -> usize {
        self.sealed = self.meshes.len();
        self.sealed
    }

    /// Light and glow on a surface; exactly 1 and 0 on one that faces the viewer.
    pub fn lighting(&self, normal: Vec3) -> (f32, f32) {
        if normal.z > 0.999_999 {
            return (1.0, 0.0);
        }
        let light = AMBIENT + (1.0 - AMBIENT) * normal.z.max(0.0) + (self.turn * normal.truncate()).dot(SIDE_LAMP);
        (light.clamp(0.1, 1.0), (light - 1.0).max(0.0))
    }

    pub fn faces_viewer(&self, normal: Vec3, point: Vec3) -> bool {
        normal.dot(self.eye() - point) > 0.0
    }

    /// The point of a slide that rests at `rest`, put at `position`.
    pub fn vertex(&self, rest: Vec2, position: Vec3) -> Vertex {
        Vertex {
            position: (self.turn * position.truncate()).extend(position.z),
            uv: self.turn * rest / self.camera.half * vec2(0.5, -0.5) + 0.5,
            light: 1.0,
            glow: 0.0,
            opacity: 1.0,
        }
    }

    pub fn polygon(&mut self, texture: &Texture, corners: impl IntoIterator<Item = Vertex>) {
        let surface = Surface { texture: texture.clone(), ..self.surface };
        // The order of solid polygons does not matter, so they share as few meshes as they can.
        let open = if surface.solid { self.sealed } else { self.sealed.max(self.meshes.len().saturating_sub(1)) };
        let index = (open..self.meshes.len()).rfind(|&index| self.meshes[index].surface == surface);
        let index = index.unwrap_or_else(|| {
            self.meshes.push(Mesh { surface, ..Mesh::default() });
            self.meshes.len() - 1
        });
        self.meshes[index].push(corners);
    }

    /// The corners of the part of a slide within `outline`, lit by how it faces. `None` from behind.
    pub fn corners(&self, piece: &Piece, outline: &[Vec2]) -> Option<Vec<Vertex>> {
        let normal = Vec3::from(piece.pose.x_axis.cross(piece.pose.y_axis)).normalize_or_zero();
        if piece.opacity <= 0.0 || !self.faces_viewer(normal, piece.pose.translation.into()) {
            return None;
        }
        let (light, glow) = self.lighting(normal);
        let corner = |&rest: &Vec2| Vertex {
            light: light * piece.light,
            glow: glow + piece.glow,
            opacity: piece.opacity,
            ..self.vertex(rest, piece.pose.transform_point3(rest.extend(0.0)))
        };
        Some(outline.iter().map(corner).collect())
    }

    /// `outline` is convex.
    pub fn piece(&mut self, piece: &Piece, outline: &[Vec2]) {
        if let Some(corners) = self.corners(piece, outline) {
            self.polygon(&piece.texture, corners);
        }
    }

    pub fn slide(&mut self, piece: &Piece) {
        self.piece(piece, &self.outline());
    }
}
