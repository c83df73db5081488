//! The lowest level (annex A) that a finished stream keeps to.

use crate::Format;
use crate::tile::Grid;

struct Level {
    code: u8,
    macroblocks_per_second: u32,
    macroblocks: u32,
    kilobits_per_second: u32,
    buffer_kilobits: u32,
    least_compression: u32,
}

const fn level(code: u8, per_second: u32, macroblocks: u32, rate: u32, buffer: u32, compression: u32) -> Level {
    Level {
        code,
        macroblocks_per_second: per_second,
        macroblocks,
        kilobits_per_second: rate,
        buffer_kilobits: buffer,
        least_compression: compression,
    }
}

/// Table A-1, from the first level whose vectors reach as far as ours. Each has room for our two reference frames.
const LEVELS: [Level; 11] = [
    level(31, 108_000, 3600, 14_000, 14_000, 4),
    level(32, 216_000, 5120, 20_000, 20_000, 4),
    level(40, 245_760, 8192, 20_000, 25_000, 4),
    level(41, 245_760, 8192, 50_000, 62_500, 2),
    level(42, 522_240, 8704, 50_000, 62_500, 2),
    level(50, 589_824, 22_080, 135_000, 135_000, 2),
    level(51, 983_040, 36_864, 240_000, 240_000, 2),
    level(52, 2_073_600, 36_864, 240_000, 240_000, 2),
    level(60, 4_177_920, 139_264, 240_000, 240_000, 2),
    level(61, 8_355_840, 139_264, 480_000, 480_000, 2),
    level(62, 16_711_680, 139_264, 800_000, 800_000, 2),
];

impl Level {
    fn holds(&self, format: &Format, frame_bytes: &[u32]) -> bool {
        let grid = Grid::covering(format.width, format.height);
        let (count, longest) = (grid.count() as f64, grid.columns.max(grid.rows) as f64);
        let period = f64::from(format.frame_ticks) / f64::from(format.ticks_per_second);
        let per_frame = f64::from(self.macroblocks_per_second) * period;
        let largest = |index| 384.0 * if index == 0 { count } else { per_frame } / f64::from(self.least_compression);

        let (buffer, inflow) = (f64::from(self.buffer_kilobits), f64::from(self.kilobits_per_second) * period);
        let mut fullness = buffer;
        count <= per_frame.min(self.macroblocks.into())
            && longest * longest <= 8.0 * f64::from(self.macroblocks)
            && frame_bytes.iter().enumerate().all(|(index, &bytes)| {
                fullness = buffer.min(fullness + inflow) - f64::from(bytes) * 8.0 / 1000.0;
                fullness >= 0.0 && f64::from(bytes) <= largest(index)
            })
    }
}

/// `level_idc` for frames of these sizes, or `None` if no level allows them.
pub fn lowest(format: &Format, frame_bytes: &[u32]) -> Option<u8> {
    LEVELS.iter().find(|level| level.holds(format, frame_bytes)).map(|level| level.code)
}
