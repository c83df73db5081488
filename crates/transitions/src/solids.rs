//! Pieces with more to them than a face: backs, rims and reflections.

use std::f32::consts::PI;

use kinedeck_picture::glam::{Affine3A, Vec2, Vec3, vec2};
use kinedeck_picture::scene::{Texture, Vertex};

use crate::canvas::{Canvas, NEW, OLD, Piece};
use crate::curves::about;

const RIM: Texture = Texture::Color([190, 192, 198]);
/// The floor lies this many half heights below the centre.
const FLOOR: f32 = 1.02;
/// The share of a slide's height over which its reflection fades, and the reflection's opacity at the floor.
const REFLECTED: f32 = 0.3;
const SHINE: f32 = 0.5;

/// The old and the new face of a card that has turned `share` of the way over, about an axis through `pivot`.
pub fn card(pivot: Vec3, axis: Vec3, share: f32) -> [Piece; 2] {
    [(OLD, share), (NEW, share - 1.0)]
        .map(|(texture, share)| Piece::posed(texture, about(pivot, Affine3A::from_axis_angle(axis, PI * share))))
}

impl Canvas {
    /// The sides of a slab whose face is `piece`. The outline runs anticlockwise.
    pub fn rim(&mut self, piece: &Piece, outline: &[Vec2], thickness: f32) {
        for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let corners = [from.extend(0.0), from.extend(-thickness), to.extend(-thickness), to.extend(0.0)];
            let corners = corners.map(|corner| piece.pose.transform_point3(corner));
            let normal = (corners[1] - corners[0]).cross(corners[3] - corners[0]).normalize_or_zero();
            if piece.opacity > 0.0 && self.faces_viewer(normal, corners[0]) {
                let (light, opacity) = (self.lighting(normal).0 * piece.light, piece.opacity);
                let corners = corners.map(|corner| Vertex { light, opacity, ..self.vertex(from, corner) });
                self.polygon(&RIM, corners);
            }
        }
    }

    /// The part of a slide from `left` to `right`, standing on a shiny floor.
    pub fn standing_part(&mut self, piece: &Piece, left: f32, right: f32) {
        let (bottom, top) = (-self.half.y, self.half.y);
        let part = |top: f32| crate::canvas::rectangle(vec2(left, bottom), vec2(right, top));
        if let Some(corners) = self.corners(piece, &part(bottom + 2.0 * REFLECTED * top))
            && self.is_upright()
        {
            let mirrored = corners.into_iter().zip([SHINE, SHINE, 0.0, 0.0]).map(|(mut corner, shine)| {
                corner.position.y = 2.0 * FLOOR * bottom - corner.position.y;
                Vertex { opacity: corner.opacity * shine, ..corner }
            });
            self.polygon(&piece.texture, mirrored);
        }
        self.piece(piece, &part(top));
    }

    /// A whole slide on a shiny floor.
    pub fn standing(&mut self, piece: &Piece) {
        self.standing_part(piece, -self.half.x, self.half.x);
    }
}
