use std::sync::Arc;

use kinedeck_picture::{Adjustment, Color, Item, Paint, Picture};

/// JPEG noise should not stop a colour from matching.
const REPLACE_TOLERANCE: u8 = 9;

/// `pixels` have straight alpha.
pub fn apply(adjustment: Adjustment, pixels: &mut [[u8; 4]]) {
    match adjustment {
        Adjustment::Grayscale => by_luminance(pixels, |level| [level; 3]),
        Adjustment::Threshold(threshold) => by_luminance(pixels, |level| [f32::from(level >= threshold); 3]),
        Adjustment::Duotone { dark, light } => by_luminance(pixels, |level| {
            std::array::from_fn(|channel| dark.components[channel] * (1.0 - level) + light.components[channel] * level)
        }),
        Adjustment::Light { brightness, contrast } => {
            // Half of the brightness goes in before the contrast and half after, as in Office.
            let slope = if contrast > 0.0 { 1.0 / (1.0 - contrast.min(0.99)) } else { 1.0 + contrast };
            let levels = table(|level| to_byte((level + brightness / 2.0 - 0.5) * slope + 0.5 + brightness / 2.0));
            for pixel in pixels {
                pixel[..3].iter_mut().for_each(|channel| *channel = levels[usize::from(*channel)]);
            }
        }
        Adjustment::Replace { from, to } => {
            let (from, to) = (from.to_rgba8().to_u8_array(), to.to_rgba8().to_u8_array());
            for pixel in pixels {
                if (0..3).all(|channel| pixel[channel].abs_diff(from[channel]) <= REPLACE_TOLERANCE) {
                    *pixel = [to[0], to[1], to[2], to[3].min(pixel[3])];
                }
            }
        }
    }
}

/// A vector picture with each of its colours and images adjusted.
pub fn recolored(picture: &Picture, adjustments: &[Adjustment]) -> Arc<Picture> {
    let adjusted = |color: Color| {
        let mut pixel = [color.to_rgba8().to_u8_array()];
        adjustments.iter().for_each(|adjustment| apply(*adjustment, &mut pixel));
        let [[red, green, blue, alpha]] = pixel;
        Color::from_rgba8(red, green, blue, alpha)
    };
    let mut items = picture.items().to_vec();
    for item in &mut items {
        let paint = match item {
            Item::Fill { paint, .. } | Item::Stroke { paint, .. } => paint,
            Item::Glyphs(run) => &mut run.paint,
            Item::Layer(layer) => {
                layer.picture = recolored(&layer.picture, adjustments);
                continue;
            }
        };
        match paint {
            Paint::Solid(color) => *color = adjusted(*color),
            Paint::Gradient { gradient, .. } => {
                for stop in Arc::make_mut(gradient).stops.iter_mut() {
                    stop.color = adjusted(stop.color.to_alpha_color()).into();
                }
            }
            Paint::Image { image, .. } => image.adjustments.extend(adjustments),
        }
    }
    Picture::new(items)
}

fn by_luminance(pixels: &mut [[u8; 4]], color_at: impl Fn(f32) -> [f32; 3]) {
    let colors = table(|level| color_at(level).map(to_byte));
    for pixel in pixels {
        let [red, green, blue, _] = pixel.map(usize::from);
        pixel[..3].copy_from_slice(&colors[(77 * red + 150 * green + 29 * blue) >> 8]);
    }
}

fn table<T>(entry: impl Fn(f32) -> T) -> [T; 256] {
    std::array::from_fn(|level| entry(level as f32 / 255.0))
}

fn to_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
