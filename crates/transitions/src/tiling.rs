//! Ways to cut a slide into convex cells, each running anticlockwise.

use std::f32::consts::TAU;

use kinedeck_picture::glam::{Vec2, vec2};
use kinedeck_picture::scene::cut;

use crate::curves::either_way;

pub struct Cell {
    pub center: Vec2,
    pub outline: Vec<Vec2>,
}

/// What is left of `outline` on a slide, if anything.
fn cell(half: Vec2, center: Vec2, mut outline: Vec<Vec2>) -> Option<Cell> {
    if outline.iter().any(|point| point.abs().cmpgt(half).any()) {
        for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            outline = cut(&outline, |point| half.dot(side.abs()) - point.dot(side), Vec2::lerp);
        }
    }
    (outline.len() > 2).then_some(Cell { center: center.clamp(-half, half), outline })
}

/// Rows of cells, each row set off by half a cell. `corners` and `pitch`, which is that of the rows, count in `unit`s,
/// so that neighbours have the very same corners.
fn staggered(half: Vec2, unit: Vec2, pitch: i16, corners: &[(i16, i16)]) -> Vec<Cell> {
    let (columns, rows) = ((half.x / unit.x) as i16 / 2 + 2, (half.y / unit.y) as i16 / pitch + 2);
    let place = move |x: i16, y: i16| vec2(x.into(), y.into()) * unit;
    let centers =
        (-rows..=rows).flat_map(|row| (-columns..=columns).map(move |column| (2 * column + row % 2, row * pitch)));
    let outline = |x, y| corners.iter().map(|(right, up)| place(x + right, y + up)).collect();
    centers.filter_map(|(x, y)| cell(half, place(x, y), outline(x, y))).collect()
}

/// `count` of them lie along the longer side.
pub fn hexagons(half: Vec2, count: f32) -> Vec<Cell> {
    let unit = vec2(1.0, 3f32.sqrt().recip()) * half.max_element() / count;
    staggered(half, unit, 3, &[(1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2)])
}

pub fn diamonds(half: Vec2, count: f32) -> Vec<Cell> {
    staggered(half, Vec2::splat(half.max_element() / count), 1, &[(1, 0), (0, 1), (-1, 0), (0, -1)])
}

/// Glass that was struck at `impact`: splinters near it, and plates further out.
pub fn shards(half: Vec2, impact: Vec2, random: &mut fastrand::Rng) -> Vec<Cell> {
    const RAYS: usize = 22;
    const RINGS: [f32; 8] = [0.0, 0.07, 0.16, 0.29, 0.46, 0.68, 0.98, 1.6];
    let reach = (half + impact.abs()).length();
    let ray = |index: usize| {
        let heading = Vec2::from_angle((index as f32 + 0.35 * either_way(random)) * TAU / RAYS as f32);
        RINGS.map(|ring| impact + heading * reach * ring * (1.0 + 0.15 * either_way(random)))
    };
    let rays: Vec<_> = (0..RAYS).map(ray).collect();
    let mut cells = Vec::new();
    for (near, next) in rays.iter().zip(rays.iter().cycle().skip(1)) {
        for ring in 1..RINGS.len() {
            let [a, b, c, d] = [near[ring - 1], near[ring], next[ring], next[ring - 1]];
            let outlines = match random.u8(..3) {
                _ if ring == 1 => vec![vec![a, b, c]],
                0 => vec![vec![a, b, c], vec![a, c, d]],
                1 => vec![vec![a, b, d], vec![b, c, d]],
                _ => vec![vec![a, b, c, d]],
            };
            for Cell { outline, .. } in outlines.into_iter().filter_map(|outline| cell(half, impact, outline)) {
                cells.push(Cell { center: outline.iter().sum::<Vec2>() / outline.len() as f32, outline });
            }
        }
    }
    cells
}
