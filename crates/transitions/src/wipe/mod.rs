//! SMIL's wipes, for slides and for effects on shapes.

mod cells;
mod edges;
mod figures;
mod region;
mod sweeps;
mod table;

use kinedeck_model::transition::Wipe;
use kinedeck_picture::Clip;
use kinedeck_picture::glam::{Mat2, Vec2};
use kinedeck_picture::kurbo::{BezPath, Point, Rect};
use kinedeck_picture::peniko::Fill;

use self::region::Region;
pub(crate) use self::table::PATTERNS;
use crate::canvas::{Canvas, NEW, OLD, Piece};

/// Beyond this, a wheel's blades are a blur.
const MOST_BLADES: u32 = 360;

/// What a pattern is drawn from.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    progress: f32,
    /// Width over height, for figures that must not stretch.
    aspect: f32,
    seed: u64,
}

/// The region that grows, or for a reversed wipe the one that shrinks.
fn region(wipe: &Wipe, aspect: f32, progress: f32, seed: u64) -> Option<Region> {
    let progress = if wipe.reverse { 1.0 - progress } else { progress };
    if let ("pinWheelWipe", Ok(blades)) = (wipe.kind.as_str(), wipe.subtype.parse::<u32>()) {
        return Some(sweeps::wheel(blades.clamp(1, MOST_BLADES), progress));
    }
    let patterns = PATTERNS.iter().filter(|pattern| pattern.kind == wipe.kind);
    let mut subtypes = patterns.flat_map(|pattern| pattern.subtypes.iter().map(|subtype| (pattern.draw, subtype)));
    let first = subtypes.next()?;
    let (draw, &(_, turn)) = subtypes.find(|(_, (name, _))| *name == wipe.subtype).unwrap_or(first);
    let aspect = if swaps_axes(turn) { aspect.recip() } else { aspect };
    Some(draw(Moment { progress, aspect, seed }).turned(turn))
}

pub(crate) fn swaps_axes(turn: Mat2) -> bool {
    turn.x_axis.x == 0.0
}

/// The part of `area` that `wipe` has revealed at `progress` (0 to 1); `None` if the wipe is unknown.
pub fn mask(wipe: &Wipe, area: Rect, progress: f64, seed: u64) -> Option<Clip> {
    let aspect = (area.width() / area.height()).abs() as f32;
    let aspect = if aspect.is_nan() { 1.0 } else { aspect.clamp(0.01, 100.0) };
    let region = region(wipe, aspect, progress.clamp(0.0, 1.0) as f32, seed)?;
    let mut path = BezPath::new();
    // Pieces that touch must wind the same way, or their shared edge shows.
    let mut add = |region: Region, winding: f32| {
        for mut piece in region.pieces {
            if region::area(&piece) * winding < 0.0 {
                piece.reverse();
            }
            let mut points = piece.iter().map(|point| {
                Point::new(area.x0 + f64::from(point.x) * area.width(), area.y0 + f64::from(point.y) * area.height())
            });
            points.next().into_iter().for_each(|point| path.move_to(point));
            points.for_each(|point| path.line_to(point));
            path.close_path();
        }
    };
    if progress >= 1.0 || (wipe.reverse && progress > 0.0) {
        add(Region::whole(), 1.0);
    }
    if progress > 0.0 && progress < 1.0 {
        add(region, if wipe.reverse { -1.0 } else { 1.0 });
    }
    Some(Clip { path, rule: Fill::NonZero })
}

pub(crate) fn draw(canvas: &mut Canvas, wipe: &Wipe, progress: f32) {
    let (under, over) = if wipe.reverse { (NEW, OLD) } else { (OLD, NEW) };
    canvas.slide(&Piece::still(under));
    let region = region(wipe, canvas.half.x / canvas.half.y, progress, canvas.seed).unwrap_or_default();
    for piece in region.pieces {
        let outline: Vec<Vec2> = piece.into_iter().map(|point| canvas.place(point)).collect();
        canvas.piece(&Piece::still(over.clone()), &outline);
    }
}
