//! DrawingML's two-colour patterns.

use std::sync::{Arc, LazyLock};

use kinedeck_model::{Pattern, Warning};
use kinedeck_picture::kurbo::Affine;
use kinedeck_picture::peniko::Extend;
use kinedeck_picture::{Adjustment, Image, Paint};

use crate::cache::Cache;
use crate::context::Context;

/// Eight dots at 96 to the inch, whatever the shape's size or rotation.
const TILE_POINTS: f64 = 6.0;
/// Each dot is several pixels, so that smoothing leaves it square.
const TILE_PIXELS: u32 = 32;

static TILES: LazyLock<Cache<u64, Arc<[u8]>>> = LazyLock::new(|| Cache::new(64));

pub fn paint(pattern: &Pattern, context: Context) -> Paint {
    let dots = dots(&pattern.name).unwrap_or_else(|| {
        context.warn(Warning::approximated("unknown-pattern", format!("the pattern {:?} is unknown", pattern.name)));
        HALF
    });
    let colors =
        Adjustment::Duotone { dark: context.color(&pattern.foreground), light: context.color(&pattern.background) };
    let encoded = TILES.get(dots, || bitmap(dots));
    let image = Image { encoded, width: TILE_PIXELS, height: TILE_PIXELS, adjustments: vec![colors] };
    Paint::Image { image, transform: Affine::scale(TILE_POINTS), extend: Extend::Repeat }
}

/// A 24-bit BMP file, black where `dots` has a bit.
fn bitmap(dots: u64) -> Arc<[u8]> {
    const HEADER: u32 = 54;
    let (side, planes_and_depth) = (TILE_PIXELS, 1 | (24 << 16));
    let fields = [HEADER + side * side * 3, 0, HEADER, 40, side, side, planes_and_depth, 0, 0, 0, 0, 0, 0];
    let pixels = (0..side * side).flat_map(|index| {
        // Rows run from the bottom, as do the bytes of `dots` from its low end.
        let (column, row) = (index % side * 8 / side, index / side * 8 / side);
        [if (dots >> (row * 8 + 7 - column)) & 1 == 1 { 0 } else { 255 }; 3]
    });
    b"BM".iter().copied().chain(fields.into_iter().flat_map(u32::to_le_bytes)).chain(pixels).collect()
}

const HALF: u64 = 0xAA55_AA55_AA55_AA55;

/// A byte for each row from the top; a set bit is the foreground.
fn dots(name: &str) -> Option<u64> {
    Some(match name {
        "pct5" => 0x8000_0000_0800_0000,
        "pct10" => 0x8000_0800_8000_0800,
        "pct20" => 0x8800_2200_8800_2200,
        "pct25" => 0x8822_8822_8822_8822,
        "pct30" => 0xAA44_AA11_AA44_AA11,
        "pct40" => 0xAA55_AA51_AA55_AA15,
        "pct50" => HALF,
        "pct60" => 0xEE55_BB55_EE55_BB55,
        "pct70" => 0x77DD_77DD_77DD_77DD,
        "pct75" => 0x77FF_DDFF_77FF_DDFF,
        "pct80" => 0xEFFF_FEFF_EFFF_FEFF,
        "pct90" => 0xFFFF_FFF7_FFFF_FF7F,
        "horz" => 0xFF00_0000_0000_0000,
        "vert" => 0x8080_8080_8080_8080,
        "ltHorz" => 0xFF00_0000_FF00_0000,
        "ltVert" => 0x8888_8888_8888_8888,
        "dkHorz" => 0xFFFF_0000_FFFF_0000,
        "dkVert" => 0xCCCC_CCCC_CCCC_CCCC,
        "narHorz" => 0xFF00_FF00_FF00_FF00,
        "narVert" => 0x5555_5555_5555_5555,
        "dashHorz" => 0xF000_0000_0F00_0000,
        "dashVert" => 0x8080_8080_0808_0808,
        "cross" | "lgGrid" => 0xFF80_8080_8080_8080,
        "dnDiag" => 0x8040_2010_0804_0201,
        "upDiag" => 0x0102_0408_1020_4080,
        "ltDnDiag" => 0x8844_2211_8844_2211,
        "ltUpDiag" => 0x1122_4488_1122_4488,
        "dkDnDiag" => 0xCC66_3399_CC66_3399,
        "dkUpDiag" => 0x3366_CC99_3366_CC99,
        "wdDnDiag" => 0xC1E0_7038_1C0E_0783,
        "wdUpDiag" => 0x8307_0E1C_3870_E0C1,
        "dashDnDiag" => 0x0000_8844_2211_0000,
        "dashUpDiag" => 0x0000_1122_4488_0000,
        "diagCross" => 0x8142_2418_1824_4281,
        "smCheck" => 0x9966_6699_9966_6699,
        "lgCheck" => 0xF0F0_F0F0_0F0F_0F0F,
        "smGrid" => 0xFF88_8888_FF88_8888,
        "dotGrid" => 0xAA00_8000_8000_8000,
        "smConfetti" => 0x8008_4002_1001_2004,
        "lgConfetti" => 0xB130_031B_D8C0_0C8D,
        "horzBrick" => 0xFF80_8080_FF08_0808,
        "diagBrick" => 0x0102_0408_1824_4281,
        "solidDmnd" => 0x1038_7CFE_7C38_1000,
        "openDmnd" => 0x8244_2810_2844_8201,
        "dotDmnd" => 0x8000_2200_0800_2200,
        "plaid" => 0xAA55_AA55_F0F0_F0F0,
        "sphere" => 0x7789_8F8F_7798_F8F8,
        "weave" => 0x8854_2245_8814_2251,
        "divot" => 0x0010_0810_0080_0180,
        "shingle" => 0x0384_4830_0C02_0101,
        "wave" => 0x0018_25C0_0018_25C0,
        "trellis" => 0xFF66_FF99_FF66_FF99,
        "zigZag" => 0x8142_2418_8142_2418,
        _ => return None,
    })
}
