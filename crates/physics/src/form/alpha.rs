//! The opaque part of a raster image.

use i_triangle::i_overlay::core::fill_rule::FillRule;
use kinedeck_picture::Image;
use kinedeck_picture::kurbo::Affine;

use super::region::Region;

/// Pixels along the longer side of the mask that is traced.
const RESOLUTION: u32 = 256;
const JPEG_SIGNATURE: [u8; 2] = [0xff, 0xd8];

/// Where the image is at least half as opaque as at its most, in the unit square.
/// `None` if that is everywhere, or if it cannot be decoded.
pub fn opaque_part(image: &Image) -> Option<Region> {
    if image.encoded.starts_with(&JPEG_SIGNATURE) && image.adjustments.is_empty() {
        return None;
    }
    let longer = u64::from(image.width.max(image.height).max(RESOLUTION));
    let [width, height] =
        [image.width, image.height].map(|side| (u64::from(side) * u64::from(RESOLUTION) / longer).max(1));
    let pixels = kinedeck_media::decode(image, width as u32, height as u32).ok()?;
    let alphas: Vec<u8> = pixels.iter().skip(3).step_by(4).copied().collect();
    let threshold = alphas.iter().max()? / 2;
    if alphas.iter().all(|alpha| *alpha > threshold) {
        return None;
    }
    let mut runs = Vec::new();
    for (row, alphas) in alphas.chunks(width as usize).enumerate() {
        let (top, mut left) = (row as f64, 0.0);
        for run in alphas.chunk_by(|a, b| (*a > threshold) == (*b > threshold)) {
            let right = left + run.len() as f64;
            if run[0] > threshold {
                runs.push(vec![[left, top], [right, top], [right, top + 1.0], [left, top + 1.0]]);
            }
            left = right;
        }
    }
    // A tolerance of nearly a pixel turns stairs into slopes.
    let region = Region::from_contours(&runs, FillRule::NonZero).smoothed(0.9);
    Some(region.transformed(Affine::scale_non_uniform(1.0 / width as f64, 1.0 / height as f64)))
}
