//! The colour of a polygon over one block of sixteen pixels. The GPU's `scene.wgsl` follows the same rules.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u16x32, u32x16};
use kinedeck_picture::glam::{IVec2, Vec2};

use super::facet::{Batch, Facet, Plane, Tone};
use super::strip::SIDE;

/// Opaque. Any colour is made opaque by setting these bits.
pub const BLACK: u32 = 0xFF00_0000;
/// A footprint serves this many pixels along a strip, since perspective changes it slowly.
const FOOTPRINT_REACH: usize = 32;

pub enum Source<'a> {
    Color([u8; 3]),
    Noise,
    Texels(Texels<'a>),
}

pub struct Texels<'a> {
    pub data: &'a [[u8; 4]],
    width: usize,
    pub size: Vec2,
}

/// A block's top left pixel, and the centres of all its pixels.
pub struct Spot<S: Simd> {
    left: usize,
    top: usize,
    pub x: f32x16<S>,
    pub y: f32x16<S>,
}

impl<S: Simd> Spot<S> {
    #[inline(always)]
    pub fn new(simd: S, left: usize, top: usize) -> Self {
        let x = f32x16::from_fn(simd, |lane| (lane % SIDE) as f32 + 0.5) + left as i32 as f32;
        let y = f32x16::from_fn(simd, |lane| (lane / SIDE) as f32 + 0.5) + top as i32 as f32;
        Self { left, top, x, y }
    }

    #[inline(always)]
    pub fn value(&self, plane: Plane, origin: Vec2) -> f32x16<S> {
        (self.x - origin.x).mul_add(plane.slope.x, (self.y - origin.y).mul_add(plane.slope.y, plane.at_origin))
    }
}

/// Sixteen pixels with room to multiply: each channel is in a 16-bit lane.
#[derive(Clone, Copy)]
pub struct Channels<S: Simd> {
    red_blue: u16x32<S>,
    green_alpha: u16x32<S>,
}

/// Two 16-bit values in each lane.
#[inline(always)]
fn pair<S: Simd>(low: u32x16<S>, high: u32x16<S>) -> u16x32<S> {
    (low | (high << 16)).bitcast()
}

/// 0 to 1 as 0 to 256.
#[inline(always)]
fn weight<S: Simd>(share: f32x16<S>) -> u32x16<S> {
    share.max(0.0).min(1.0).mul_add(256.0, 0.5).to_int::<i32x16<S>>().bitcast()
}

/// 0 to 1, for [`Channels::mixed`].
#[inline(always)]
pub fn share<S: Simd>(share: f32x16<S>) -> u16x32<S> {
    pair(weight(share), weight(share))
}

impl<S: Simd> Channels<S> {
    #[inline(always)]
    pub fn new(pixels: u32x16<S>) -> Self {
        let halves: u16x32<S> = pixels.bitcast();
        Self { red_blue: halves & 0xFF, green_alpha: halves >> 8 }
    }

    #[inline(always)]
    pub fn packed(self) -> u32x16<S> {
        (self.red_blue | (self.green_alpha << 8)).bitcast()
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { red_blue: self.red_blue + other.red_blue, green_alpha: self.green_alpha + other.green_alpha }
    }

    /// Rounds to the nearest.
    #[inline(always)]
    pub fn halved(self, times: u32) -> Self {
        let half = (1 << times) >> 1;
        Self { red_blue: (self.red_blue + half) >> times, green_alpha: (self.green_alpha + half) >> times }
    }

    /// Weights are 0 to 256.
    #[inline(always)]
    pub fn scaled(self, color: u32x16<S>, alpha: u32x16<S>) -> Self {
        Self { red_blue: self.red_blue * pair(color, color), green_alpha: self.green_alpha * pair(color, alpha) }
            .halved(8)
    }

    /// The differences may wrap around, and the sums wrap back.
    #[inline(always)]
    pub fn mixed(self, other: Self, share: u16x32<S>) -> Self {
        Self {
            red_blue: (self.red_blue << 8) + (other.red_blue - self.red_blue) * share,
            green_alpha: (self.green_alpha << 8) + (other.green_alpha - self.green_alpha) * share,
        }
        .halved(8)
    }
}

impl<'a> Texels<'a> {
    pub fn new(data: &'a [[u8; 4]], width: u32, height: u32) -> Self {
        Self { data, width: width as usize, size: Vec2::new(width as f32, height as f32) }
    }

    /// The block that lies `offset` from `spot`, unless it crosses the border.
    #[inline(always)]
    fn block<S: Simd>(&self, simd: S, spot: &Spot<S>, offset: IVec2) -> Option<u32x16<S>> {
        let left = spot.left.checked_add_signed(offset.x as isize).filter(|left| left + SIDE <= self.width)?;
        let top = spot.top.checked_add_signed(offset.y as isize)?;
        let texels = self.data.get(top * self.width + left..)?;
        let row = |index: usize| texels.get(index * self.width..)?.first_chunk::<SIDE>().copied();
        let rows: [[u8; 4]; 16] = bytemuck::cast([row(0)?, row(1)?, row(2)?, row(3)?]);
        Some(u32x16::load_array(simd, rows.map(u32::from_le_bytes)))
    }

    #[inline(always)]
    fn bilinear<S: Simd>(&self, simd: S, u: f32x16<S>, v: f32x16<S>) -> Channels<S> {
        // In 256ths of a texel, and short of the last texel, so that there is always one to the right and one below.
        let limit = (self.size - 1.0) * 256.0 - 1.0;
        let x: u32x16<S> = u.mul_add(256.0, -127.5).min(limit.x).max(0.0).to_int::<i32x16<S>>().bitcast();
        let y: u32x16<S> = v.mul_add(256.0, -127.5).min(limit.y).max(0.0).to_int::<i32x16<S>>().bitcast();
        let indices = ((y >> 8) * self.width as u32 + (x >> 8)).to_array();
        let (mut upper, mut lower) = ([[[0u8; 4]; 2]; 16], [[[0u8; 4]; 2]; 16]);
        let below = self.data.get(self.width..).unwrap_or_default();
        if let Some(last) = below.len().checked_sub(2) {
            for lane in 0..16 {
                let index = (indices[lane] as usize).min(last);
                upper[lane].copy_from_slice(&self.data[index..index + 2]);
                lower[lane].copy_from_slice(&below[index..index + 2]);
            }
        }
        let (across, down) = (pair(x & 0xFF, x & 0xFF), pair(y & 0xFF, y & 0xFF));
        Self::between(simd, upper, across).mixed(Self::between(simd, lower, across), down)
    }

    #[inline(always)]
    fn between<S: Simd>(simd: S, neighbours: [[[u8; 4]; 2]; 16], share: u16x32<S>) -> Channels<S> {
        let [first, second]: [[u32; 16]; 2] = bytemuck::cast(neighbours);
        let (left, right) = u32x16::load_array(simd, first).deinterleave(u32x16::load_array(simd, second));
        Channels::new(left).mixed(Channels::new(right), share)
    }
}

/// Taps along one side of the patch of texture that a pixel covers.
///
/// Shrunken polygons take more taps on fewer pixels, so the cost is bounded without mipmaps, and a slide that is
/// squeezed one way stays sharp the other way.
#[derive(Clone, Copy, Default)]
struct Taps {
    /// There are 2 to the power of this.
    doublings: u32,
    first: Vec2,
    step: Vec2,
}

impl Taps {
    /// `side` is in texels.
    #[inline(always)]
    fn along(side: Vec2) -> Self {
        let squared = side.length_squared();
        let doublings = u32::from(squared > 1.7) + u32::from(squared > 9.0) + u32::from(squared > 36.0);
        if doublings == 0 {
            return Self::default();
        }
        // A bilinear tap is already one texel wide.
        let extent = side * (1.0 - squared.recip()).sqrt();
        let step = extent / (1 << doublings) as f32;
        Self { doublings, first: (step - extent) * 0.5, step }
    }
}

pub struct Shader<'a, S: Simd> {
    simd: S,
    batch: &'a Batch<'a>,
    facet: &'a Facet,
    footprint: [Taps; 2],
    footprint_until: usize,
}

impl<'a, S: Simd> Shader<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, batch: &'a Batch<'a>, facet: &'a Facet) -> Self {
        Self { simd, batch, facet, footprint: Default::default(), footprint_until: 0 }
    }

    /// Premultiplied. Blocks must come from left to right.
    #[inline(always)]
    pub fn shade(&mut self, spot: &Spot<S>) -> u32x16<S> {
        let (simd, facet) = (self.simd, self.facet);
        let color = match &self.batch.source {
            Source::Color([red, green, blue]) => u32x16::splat(simd, u32::from_le_bytes([*red, *green, *blue, 255])),
            Source::Noise => ((self.grain(spot) >> 24) * 0x01_0101) | BLACK,
            Source::Texels(texels) => {
                if let Some(offset) = facet.aligned
                    && let Some(block) = texels.block(simd, spot, offset)
                {
                    block
                } else {
                    self.filtered(texels, spot)
                }
            }
        };
        let color = match facet.tone {
            Tone::Untouched => color,
            Tone::Even([light, glow, opacity]) => {
                toned(color, f32x16::splat(simd, light), f32x16::splat(simd, glow), f32x16::splat(simd, opacity))
            }
            Tone::Graded([light, glow, opacity]) => {
                let w = spot.value(facet.nearness, facet.origin).recip();
                let opacity =
                    if facet.opaque { f32x16::splat(simd, 1.0) } else { spot.value(opacity, facet.origin) * w };
                toned(color, spot.value(light, facet.origin) * w, spot.value(glow, facet.origin) * w, opacity)
            }
        };
        match self.batch.sieve {
            Some(share) => {
                (self.grain(spot) & 0xFFFF).simd_lt((share * 65536.0) as u32).select(color, u32x16::splat(simd, 0))
            }
            None => color,
        }
    }

    #[inline(always)]
    fn filtered(&mut self, texels: &Texels, spot: &Spot<S>) -> u32x16<S> {
        let facet = self.facet;
        if spot.left >= self.footprint_until {
            let center = Vec2::new(spot.left as f32, spot.top as f32) + SIDE as f32 / 2.0 - facet.origin;
            let w = facet.nearness.at(center).recip();
            let [u, v] =
                [facet.u, facet.v].map(|plane| (plane.slope - facet.nearness.slope * plane.at(center) * w) * w);
            self.footprint = [Taps::along(Vec2::new(u.x, v.x)), Taps::along(Vec2::new(u.y, v.y))];
            self.footprint_until = spot.left + FOOTPRINT_REACH;
        }
        let w = spot.value(facet.nearness, facet.origin).recip();
        let (u, v) = (spot.value(facet.u, facet.origin) * w, spot.value(facet.v, facet.origin) * w);
        let [across, down] = self.footprint;
        let doublings = across.doublings + down.doublings;
        let mut sum = Channels::new(u32x16::splat(self.simd, 0));
        for tap in 0..1 << doublings {
            let (column, row) = (tap >> down.doublings, tap & ((1 << down.doublings) - 1));
            let offset = across.first + down.first + across.step * column as f32 + down.step * row as f32;
            sum = sum.plus(texels.bilinear(self.simd, u + offset.x, v + offset.y));
        }
        sum.halved(doublings).packed()
    }

    /// Random bits for the grain that each pixel lies in.
    #[inline(always)]
    fn grain(&self, spot: &Spot<S>) -> u32x16<S> {
        let column: u32x16<S> = (spot.x.to_int::<i32x16<S>>() >> self.batch.grain_bits).bitcast();
        let row: u32x16<S> = (spot.y.to_int::<i32x16<S>>() >> self.batch.grain_bits).bitcast();
        let mut bits = (column | (row << 16)) ^ self.batch.seed;
        for _ in 0..3 {
            bits = (bits ^ (bits >> 15)) * 0x2C1B_3C6D;
        }
        bits ^ (bits >> 16)
    }
}

#[inline(always)]
pub fn toned<S: Simd>(color: u32x16<S>, light: f32x16<S>, glow: f32x16<S>, opacity: f32x16<S>) -> u32x16<S> {
    let lit = Channels::new(color).scaled(weight(light.min(1.0) * opacity), weight(opacity)).packed();
    if glow.simd_le(0.0).all_true() {
        return lit;
    }
    let grey = (weight(glow) * (lit >> 24)) >> 8;
    u32x16::from_bytes(lit.to_bytes().saturating_add((grey * 0x01_0101).to_bytes()))
}

/// Premultiplied `color` over `under`.
#[inline(always)]
pub fn over<S: Simd>(color: u32x16<S>, under: u32x16<S>) -> u32x16<S> {
    let clear = !color >> 24;
    let weight = clear + (clear >> 7);
    let rest = Channels::new(under).scaled(weight, weight).packed();
    u32x16::from_bytes(color.to_bytes().saturating_add(rest.to_bytes()))
}
