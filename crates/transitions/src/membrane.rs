//! Slides that bend. Seen from behind they are paper, through which the picture shows faintly.

use kinedeck_picture::glam::{Affine3A, Vec2, Vec3, vec2};
use kinedeck_picture::scene::{Texture, Vertex};

use crate::canvas::Canvas;

/// How much of the picture shows on the back, and how white the rest is.
const SHOW_THROUGH: f32 = 0.22;
const PAPER: f32 = 0.72;

/// A point of a bent slide.
#[derive(Clone, Copy)]
pub struct Knot {
    pub rest: Vec2,
    pub position: Vec3,
    /// Of the front; zero to light the polygon as one flat facet.
    pub normal: Vec3,
}

impl Knot {
    pub fn creased(rest: Vec2, position: Vec3) -> Self {
        Self { rest, position, normal: Vec3::ZERO }
    }
}

/// A rectangle of a slide, to be bent on a grid.
pub struct Cloth {
    pub texture: Texture,
    pub low: Vec2,
    pub high: Vec2,
    pub columns: usize,
    pub rows: usize,
    /// Lit facet by facet, like crumpled paper.
    pub creased: bool,
    pub opacity: f32,
}

impl Cloth {
    pub fn whole(canvas: &Canvas, texture: Texture, columns: usize, rows: usize) -> Self {
        Self { texture, low: -canvas.half, high: canvas.half, columns, rows, creased: false, opacity: 1.0 }
    }
}

impl Canvas {
    /// Whether the viewer sees the front of a flat polygon that runs anticlockwise at rest, and its normal.
    pub fn facing(&self, knots: &[Knot]) -> (bool, Vec3) {
        let origin = knots.first().map_or(Vec3::ZERO, |knot| knot.position);
        let area: Vec3 =
            knots.windows(2).map(|pair| (pair[0].position - origin).cross(pair[1].position - origin)).sum();
        (self.faces_viewer(area, origin), area.normalize_or_zero())
    }

    /// A flat, convex polygon that runs anticlockwise at rest.
    pub fn patch(&mut self, texture: &Texture, knots: &[Knot], opacity: f32) {
        let (front, flat) = self.facing(knots);
        let corner = |knot: &Knot| {
            let normal = if knot.normal == Vec3::ZERO { flat } else { knot.normal };
            let (light, glow) = self.lighting(if front { normal } else { -normal });
            let (light, glow) = if front { (light, glow) } else { (light * SHOW_THROUGH, light * PAPER + glow) };
            Vertex { light, glow, opacity, ..self.vertex(knot.rest, knot.position) }
        };
        let corners: Vec<Vertex> = knots.iter().map(corner).collect();
        self.polygon(texture, corners);
    }

    /// A rigid [`Self::patch`].
    pub fn posed_patch(&mut self, texture: &Texture, pose: Affine3A, outline: &[Vec2]) {
        let knot = |&rest: &Vec2| Knot::creased(rest, pose.transform_point3(rest.extend(0.0)));
        self.patch(texture, &outline.iter().map(knot).collect::<Vec<_>>(), 1.0);
    }

    /// `bend` takes a point at rest to where it is now.
    pub fn cloth(&mut self, cloth: &Cloth, bend: impl Fn(Vec2) -> Vec3) {
        let (columns, rows) = (cloth.columns, cloth.rows);
        let at = |column: usize, row: usize| row * (columns + 1) + column;
        let grid = || (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row)));
        let rest = |(column, row): (usize, usize)| {
            cloth.low + (cloth.high - cloth.low) * vec2(column as f32 / columns as f32, row as f32 / rows as f32)
        };
        let mut knots: Vec<Knot> = grid().map(rest).map(|rest| Knot::creased(rest, bend(rest))).collect();
        for (column, row) in grid().filter(|_| !cloth.creased) {
            let position = |column, row| knots[at(column, row)].position;
            let across = position((column + 1).min(columns), row) - position(column.saturating_sub(1), row);
            let up = position(column, (row + 1).min(rows)) - position(column, row.saturating_sub(1));
            knots[at(column, row)].normal = across.cross(up).normalize_or_zero();
        }
        for (column, row) in grid().filter(|&(column, row)| column < columns && row < rows) {
            let mut corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(right, up)| knots[at(column + right, row + up)]);
            // Alternate diagonals keep the grid from showing in creases.
            corners.rotate_left(if cloth.creased { (column + row) % 2 } else { 0 });
            let [a, b, c, d] = corners;
            self.patch(&cloth.texture, &[a, b, c], cloth.opacity);
            self.patch(&cloth.texture, &[a, c, d], cloth.opacity);
        }
    }
}
