//! The symbols on the points of lines.

use kinedeck_model::chart::{Marker, Symbol};
use kinedeck_picture::Item;
use kinedeck_picture::kurbo::{Affine, BezPath, Circle, Point, Rect, Shape as _};

use super::canvas::{painted, segments};
use crate::context::Context;
use crate::paint::polygon;

const PLUS: [[(f64, f64); 2]; 2] = [[(0.0, -1.0), (0.0, 1.0)], [(-1.0, 0.0), (1.0, 0.0)]];
const CROSS: [[(f64, f64); 2]; 2] = [[(-1.0, -1.0), (1.0, 1.0)], [(-1.0, 1.0), (1.0, -1.0)]];

/// Within the square from -1 to 1.
fn outline(symbol: Symbol) -> BezPath {
    let corners = |corners: &[(f64, f64)]| polygon(corners.iter().copied().map(Point::from));
    let strokes = |strokes: &[[(f64, f64); 2]]| segments(strokes.iter().map(|ends| ends.map(Point::from)));
    match symbol {
        Symbol::Circle => Circle::new(Point::ZERO, 1.0).to_path(0.001),
        Symbol::Square => Rect::new(-1.0, -1.0, 1.0, 1.0).to_path(0.0),
        Symbol::Dash => Rect::new(-1.0, -0.2, 1.0, 0.2).to_path(0.0),
        Symbol::Dot => Rect::new(0.0, -0.2, 1.0, 0.2).to_path(0.0),
        Symbol::Diamond => corners(&[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]),
        Symbol::Triangle => corners(&[(0.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]),
        Symbol::TriangleDown => corners(&[(0.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]),
        Symbol::Plus => strokes(&PLUS),
        Symbol::Cross => strokes(&CROSS),
        Symbol::Star => strokes(&[CROSS[0], CROSS[1], PLUS[0]]),
    }
}

pub fn draw(marker: &Marker, center: Point, context: Context) -> Vec<Item> {
    let placing = Affine::translate(center.to_vec2()) * Affine::scale(marker.size / 2.0);
    painted(placing * outline(marker.symbol), &marker.style, context)
}
