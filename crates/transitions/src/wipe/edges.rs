//! Wipes whose straight edges travel.

use super::Moment;
use super::region::{MIRRORED, Region};

const SLATS: u16 = 6;
/// Rows of a zigzag; two make a tooth.
const ZIGS: u16 = 10;
const TOOTH: f32 = 0.1;

pub fn bar(at: Moment) -> Region {
    Region::rectangle(0.0, 0.0, at.progress, 1.0)
}

pub fn corner_box(at: Moment) -> Region {
    Region::rectangle(0.0, 0.0, at.progress, at.progress)
}

pub fn top_box(at: Moment) -> Region {
    barn_door(at).up_to(|point| point.y, at.progress)
}

pub fn center_box(at: Moment) -> Region {
    barn_door(at).within(|point| 2.0 * point.y - 1.0, -at.progress, at.progress)
}

pub fn barn_door(at: Moment) -> Region {
    Region::rectangle(0.5 - at.progress / 2.0, 0.0, 0.5 + at.progress / 2.0, 1.0)
}

/// Opens from the line between the top left and bottom right corners.
pub fn diagonal_door(at: Moment) -> Region {
    Region::whole().within(|point| point.x - point.y, -at.progress, at.progress)
}

pub fn diagonal(at: Moment) -> Region {
    Region::whole().up_to(|point| point.x + point.y, 2.0 * at.progress)
}

pub fn vee(at: Moment) -> Region {
    Region::whole().up_to(|point| (1.0 - point.x) / 2.0 + point.y, 1.5 * at.progress).doubled(MIRRORED)
}

/// What lies between two zigzag lines, which are given by their leftmost x.
fn between_zigzags(left: f32, right: f32) -> Region {
    let zig = |row: u16| {
        let (top, bottom) = (f32::from(row) / f32::from(ZIGS), f32::from(row + 1) / f32::from(ZIGS));
        let valley = if row.is_multiple_of(2) { top } else { bottom };
        let band = Region::rectangle(0.0, top, 1.0, bottom);
        band.within(|point| point.x - (point.y - valley).abs() * f32::from(ZIGS) * TOOTH, left, right)
    };
    (0..ZIGS).map(zig).collect()
}

pub fn zigzag(at: Moment) -> Region {
    between_zigzags(-1.0, at.progress * (1.0 + TOOTH) - TOOTH)
}

pub fn barn_zigzag(at: Moment) -> Region {
    let (middle, reach) = ((1.0 - TOOTH) / 2.0, at.progress * (1.0 + TOOTH) / 2.0);
    between_zigzags(middle - reach, middle + reach)
}

pub fn blinds(at: Moment) -> Region {
    let edge = |slat: u16, share: f32| (f32::from(slat) + share) / f32::from(SLATS);
    (0..SLATS).map(|slat| Region::rectangle(edge(slat, 0.0), 0.0, edge(slat, at.progress), 1.0)).collect()
}
