//! Wipes that fill a grid, cell by cell.

use kinedeck_picture::glam::{IVec2, Vec2, ivec2};

use super::Moment;
use super::region::Region;

const SNAKE_CELLS: i32 = 8;
const WATERFALL_ROWS: u16 = 16;
const CHECKERS: i16 = 10;
const BARS: i32 = 128;
const DISSOLVE_CELLS: i32 = 16;

fn cell(at: IVec2, grid: IVec2) -> Region {
    let (low, high) = (at.as_vec2() / grid.as_vec2(), (at + 1).as_vec2() / grid.as_vec2());
    Region::rectangle(low.x, low.y, high.x, high.y)
}

/// Fills neighbouring cells in turn; the one at the head fills from the side that it was entered by.
fn crawl(path: &[IVec2], grid: IVec2, progress: f32) -> Region {
    let length = progress * path.len() as f32;
    let filled = |(index, &at): (usize, &IVec2)| {
        let heading = index.checked_sub(1).map_or(Vec2::X, |before| (at - path[before]).as_vec2());
        let along = |point: Vec2| (point * grid.as_vec2() - at.as_vec2() - 0.5).dot(heading) + 0.5;
        cell(at, grid).up_to(along, length - index as f32)
    };
    path.iter().take(length.ceil() as usize).enumerate().map(filled).collect()
}

/// To and fro along `rows` rows.
pub fn snake(rows: i32, at: Moment) -> Region {
    let column = |row: i32, step: i32| if row % 2 == 0 { step } else { SNAKE_CELLS - 1 - step };
    let path = (0..rows).flat_map(|row| (0..SNAKE_CELLS).map(move |step| ivec2(column(row, step), row)));
    crawl(&path.collect::<Vec<_>>(), ivec2(SNAKE_CELLS, rows), at.progress)
}

/// Clockwise and inwards from the top left.
pub fn spiral(columns: i32, rows: i32, at: Moment) -> Region {
    let (mut path, mut head, mut heading) = (Vec::new(), IVec2::NEG_X, IVec2::X);
    let (mut run, mut next_run) = (columns, rows - 1);
    while run > 0 {
        path.extend((1..=run).map(|step| head + heading * step));
        (head, heading, run, next_run) = (head + heading * run, heading.perp(), next_run, run - 1);
    }
    crawl(&path, ivec2(columns, rows), at.progress)
}

/// To and fro along diagonal bands, from the top left.
pub fn diagonal_snake(at: Moment) -> Region {
    let (bands, width) = (at.progress * SNAKE_CELLS as f32, 2.0 / SNAKE_CELLS as f32);
    let (near, far) = (bands.floor() * width, (bands.floor() + 1.0) * width);
    let way = if (bands as i32) % 2 == 0 { 1.0 } else { -1.0 };
    let head = Region::whole().within(Vec2::element_sum, near, far);
    let head = head.up_to(|point| (point.x - point.y) * way, far.min(2.0 - near) * (2.0 * bands.fract() - 1.0));
    [Region::whole().up_to(Vec2::element_sum, near), head].into_iter().collect()
}

/// Rows run to the right, the top one first.
pub fn waterfall(at: Moment) -> Region {
    let height = 1.0 / f32::from(WATERFALL_ROWS);
    let row = |top: f32| Region::rectangle(-2.0, top, at.progress * (2.0 - height) - top, top + height);
    (0..WATERFALL_ROWS).map(|index| row(f32::from(index) * height)).collect()
}

pub fn checkers(at: Moment) -> Region {
    let edge = |index: i16, cells: f32| (f32::from(index) + cells) / f32::from(CHECKERS);
    let starts = (0..CHECKERS).flat_map(|row| (-(row % 2)..CHECKERS).step_by(2).map(move |column| (column, row)));
    let square = |(column, row)| {
        Region::rectangle(edge(column, 0.0), edge(row, 0.0), edge(column, 2.0 * at.progress), edge(row, 1.0))
    };
    starts.map(square).collect()
}

fn scatter(grid: IVec2, at: Moment) -> Region {
    let mut order: Vec<i32> = (0..grid.element_product()).collect();
    fastrand::Rng::with_seed(at.seed).shuffle(&mut order);
    order.truncate((at.progress * order.len() as f32).round() as usize);
    order.into_iter().map(|index| cell(ivec2(index % grid.x, index / grid.x), grid)).collect()
}

pub fn random_bars(at: Moment) -> Region {
    scatter(ivec2(BARS, 1), at)
}

pub fn dissolve(at: Moment) -> Region {
    scatter(IVec2::splat(DISSOLVE_CELLS), at)
}
