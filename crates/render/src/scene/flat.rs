//! Shortcuts for strips in which whole slides lie flat, as in wipes and fades.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use kinedeck_picture::glam::IVec2;

use super::facet::{Batch, Facet, Tone};
use super::shade::{BLACK, Channels, Source, over, share, toned};
use super::strip::SIDE;
use crate::damage::CELL;
use crate::{Area, Pixels};

/// Strips with more polygons are not worth looking into.
pub const MOST_FACETS: usize = 16;

/// What a block shows, if that is one texture or colour, untouched. A block with the same label needs no drawing.
pub type Label = u64;
pub const UNKNOWN: Label = 0;

/// Whether the polygon is a colour, or has a texel for each pixel.
pub fn is_flat((batch, facet): &(&Batch, &Facet)) -> bool {
    !batch.solid && (facet.aligned.is_some() || matches!(batch.source, Source::Color(_)))
}

/// Of the blocks that a flat polygon covers.
pub fn label(batch: &Batch, facet: &Facet) -> Label {
    let IVec2 { x, y } = facet.aligned.unwrap_or_default();
    match (batch.material, &facet.tone) {
        (Some(material), Tone::Untouched) => {
            1 << 63 | u64::from(material) << 32 | u64::from(x as u16) << 16 | u64::from(y as u16)
        }
        _ => UNKNOWN,
    }
}

/// Draws a strip in which one whole slide fades in over another, and tells which blocks it drew. Slides share most of
/// their backdrop, and where they agree is drawn only once. `None` if the polygons, which each cover all of the strip,
/// are not of that kind.
#[inline(always)]
pub fn cross_fade<S: Simd>(
    simd: S,
    top: usize,
    width: usize,
    facets: &[(&Batch, &Facet)],
    shown: &mut [Label],
    rows: &mut [[u8; 4]],
) -> Option<Range<usize>> {
    let [.., (under, lower), (above, upper)] = *facets else { return None };
    let (Tone::Untouched, Tone::Even([1.0, 0.0, opacity])) = (&lower.tone, &upper.tone) else { return None };
    let (Source::Texels(old), Source::Texels(new)) = (&under.source, &above.source) else { return None };
    let agreed = 1 << 62 | u64::from(under.material?) << 32 | u64::from(above.material?);
    if width < 16 || [lower.aligned, upper.aligned] != [Some(IVec2::ZERO); 2] {
        return None;
    }
    let strip = top * width..top * width + rows.len();
    let (old, new) = (old.data.get(strip.clone())?, new.data.get(strip)?);
    let (share, mut drawn) = (share(f32x16::splat(simd, *opacity)), None::<Range<usize>>);
    for (run, labels) in shown.chunks_mut(16 / SIDE).enumerate() {
        if labels.iter().all(|label| *label == agreed) {
            continue;
        }
        // The last run may overlap the one before.
        let (left, mut differences) = ((16 * run).min(width - 16), u32x16::splat(simd, 0));
        for start in (left..rows.len()).step_by(width) {
            let old = u32x16::load_array(simd, bytemuck::cast(*old[start..].first_chunk::<16>()?));
            let new = u32x16::load_array(simd, bytemuck::cast(*new[start..].first_chunk::<16>()?));
            differences |= old ^ new;
            let mixed = Channels::new(old).mixed(Channels::new(new), share).packed() | BLACK;
            *rows[start..].first_chunk_mut::<16>()? = bytemuck::cast(mixed.to_array());
        }
        labels.fill(if differences.simd_eq(0).all_true() { agreed } else { UNKNOWN });
        drawn = Some(drawn.map_or(16 * run / SIDE, |drawn| drawn.start)..16 * run / SIDE + labels.len());
    }
    Some(drawn.unwrap_or_default())
}

/// Blends flat polygons that each cover all of `rows`, which start at this pixel of the frame. False if they are not
/// of that kind.
#[inline(always)]
pub fn blend<S: Simd>(simd: S, start: usize, facets: &[(&Batch, &Facet)], rows: &mut [[u8; 4]]) -> bool {
    let (runs, []) = rows.as_chunks_mut::<16>() else { return false };
    let mut layers = Vec::new();
    for (batch, facet) in facets {
        let texels = match &batch.source {
            Source::Texels(texels) if facet.aligned == Some(IVec2::ZERO) => {
                texels.data.get(start..).unwrap_or_default()
            }
            _ => &[],
        };
        let (color, texels) = match (&batch.source, batch.material) {
            (Source::Color([red, green, blue]), Some(_)) => (u32::from_le_bytes([*red, *green, *blue, 255]), &[][..]),
            (_, Some(_)) if texels.len() >= 16 * runs.len() => (0, texels.as_chunks::<16>().0),
            _ => return false,
        };
        match facet.tone {
            Tone::Untouched => layers.push((color, texels, None)),
            Tone::Even(tone) => layers.push((color, texels, Some(tone))),
            Tone::Graded(_) => return false,
        }
    }
    for (at, run) in runs.iter_mut().enumerate() {
        let mut sum = u32x16::splat(simd, BLACK);
        for (color, texels, tone) in &layers {
            let own = match texels.get(at) {
                Some(texels) => u32x16::load_array(simd, bytemuck::cast::<_, [u32; 16]>(*texels)),
                None => u32x16::splat(simd, *color),
            };
            sum = match *tone {
                Some([light, glow, opacity]) => {
                    let (light, glow) = (f32x16::splat(simd, light), f32x16::splat(simd, glow));
                    over(toned(own, light, glow, f32x16::splat(simd, opacity)), sum)
                }
                None => own,
            };
        }
        *run = bytemuck::cast((sum | BLACK).to_array());
    }
    true
}

/// From the pixels of each strip that were drawn, where a strip has so many rows.
pub fn damage(drawn: &[Range<u32>], rows: u32, frame: &Pixels) -> Vec<Area> {
    let bands = (0..).step_by(CELL as usize).zip(drawn.chunks((CELL / rows) as usize));
    let areas = bands.filter_map(|(top, strips)| {
        let strips = strips.iter().filter(|strip| !strip.is_empty());
        let (left, right) = (strips.clone().map(|strip| strip.start).min()?, strips.map(|strip| strip.end).max()?);
        let (right, bottom) = (right.next_multiple_of(CELL).min(frame.width), (top + CELL).min(frame.height));
        Some(Area { left: left / CELL * CELL, top, right, bottom })
    });
    areas.collect()
}
