//! Shadows, glows, soft edges and bevels, as bitmaps in the picture's own coordinates.

use kinedeck_picture::kurbo::{Affine, Rect};
use kinedeck_picture::peniko::ImageAlphaType;
use kinedeck_picture::{Color, Filter, Picture};
use vello_cpu::{PixelMetadata, Pixmap, TargetInit};

use crate::Area;
use crate::blur::{self, Blur};
use crate::canvas::{Canvas, Place};

/// A blur wider than this many pixels looks the same when made smaller and stretched.
const MOST_SIGMA: f64 = 2.5;
const MOST_SPREAD: f64 = 8.0;
const MOST_SIDE: f64 = 4096.0;

/// The pixels on which a filter is worked out.
#[derive(Clone, Copy, PartialEq)]
pub struct Grid {
    /// Pixels to a unit of the picture.
    scale: f64,
    left: f64,
    top: f64,
    pub width: u16,
    pub height: u16,
}

impl Grid {
    pub fn new(bounds: Rect, filter: Filter, scale: f64) -> Self {
        let (sigma, spread) = blur_of(filter);
        let reach = 3.0 * sigma + spread;
        let bounds = bounds.inflate(reach, reach);
        let longest = bounds.width().max(bounds.height());
        let scale = scale.min(MOST_SIGMA / sigma).min(MOST_SPREAD / spread).min(MOST_SIDE / longest);
        let pixels = bounds.scale_from_origin(scale).expand().inflate(1.0, 1.0);
        let side = |length: f64| (length.min(MOST_SIDE + 4.0) as u16).max(1);
        Self { scale, left: pixels.x0, top: pixels.y0, width: side(pixels.width()), height: side(pixels.height()) }
    }

    pub fn to_pixels(self) -> Affine {
        Affine::translate((-self.left, -self.top)) * Affine::scale(self.scale)
    }

    /// In the picture's coordinates. The outermost pixels are left off, to keep within the layer's bounds.
    pub fn area(self) -> Rect {
        let pixels = Rect::new(0.0, 0.0, self.width.into(), self.height.into()).inflate(-1.0, -1.0);
        self.to_pixels().inverse().transform_rect_bbox(pixels)
    }
}

/// The standard deviation and the spread.
fn blur_of(filter: Filter) -> (f64, f64) {
    let (sigma, spread) = match filter {
        Filter::Blur { sigma } | Filter::InnerShadow { sigma, .. } => (sigma, 0.0),
        Filter::Silhouette { sigma, spread, .. } => (sigma, spread),
        Filter::SoftEdge { radius } | Filter::Bevel { width: radius, .. } => (radius / 2.5, 0.0),
    };
    (sigma.max(1e-9), spread.max(1e-9))
}

/// For a soft edge, the mask; for an inner shadow or a bevel, only its light and shade.
pub fn apply(picture: &Picture, filter: Filter, grid: &Grid) -> Pixmap {
    let (width, height) = (usize::from(grid.width), usize::from(grid.height));
    let offset = if let Filter::InnerShadow { offset, .. } = filter { offset } else { (0.0, 0.0) };
    let mut pixels = vec![[0; 4]; width * height];
    let mut canvas = Canvas::new();
    let whole = Area::of_size(grid.width.into(), grid.height.into());
    canvas.begin(whole.right, whole.bottom, whole);
    canvas.picture(picture, Place::new(grid.to_pixels() * Affine::translate(offset), 0.0));
    canvas.finish(&mut pixels, TargetInit::Clear(Color::TRANSPARENT));

    let (sigma, spread) = blur_of(filter);
    let blur = Blur::new(sigma * grid.scale, spread * grid.scale);
    let blurred = |pixels: &[[u8; 4]], channel: usize| blur.apply(pixels, width, channel);
    let tint = |pixels: &mut [[u8; 4]], color: Color, coverage: fn(f32) -> f32| {
        let color = color.premultiply().components;
        let tints: [_; 256] = std::array::from_fn(|level| {
            let share = coverage(level as f32 / 255.0);
            color.map(|channel| to_byte(channel * share))
        });
        for (level, pixel) in blurred(pixels, 3).into_iter().zip(pixels) {
            *pixel = tints[usize::from(blur::rounded(level))];
        }
    };
    match filter {
        Filter::Blur { .. } => (0..4).for_each(|channel| {
            let plane = blurred(&pixels, channel);
            pixels.iter_mut().zip(plane).for_each(|(pixel, value)| pixel[channel] = blur::rounded(value));
        }),
        Filter::Silhouette { color, .. } => tint(&mut pixels, color, |alpha| alpha),
        Filter::InnerShadow { color, .. } => tint(&mut pixels, color, |alpha| 1.0 - alpha),
        Filter::Bevel { light, .. } => {
            // The blurred outline serves as the height. At a straight edge it falls by 1 / (2.5 sigma) a pixel.
            let (heights, steepest) = (blurred(&pixels, 3), 1.25 * (sigma * grid.scale).max(0.8));
            let at = |index: usize| heights.get(index).map_or(0.0, |level| level / 255.0);
            for (index, pixel) in pixels.iter_mut().enumerate() {
                let fall = |stride: usize| f64::from(at(index.wrapping_sub(stride)) - at(index + stride));
                let lit = ((fall(1) * light.0 + fall(width) * light.1) * steepest) as f32;
                // Faces across the light are a little shaded too.
                let lit = lit - 0.3 * (fall(1) * light.1 - fall(width) * light.0).abs() as f32 * steepest as f32;
                *pixel = [lit, lit, lit, lit.max(-0.65 * lit)].map(to_byte);
            }
        }
        // The blurred outline is half covered on the outline itself.
        Filter::SoftEdge { .. } => tint(&mut pixels, Color::BLACK, |alpha| (2.0 * alpha - 1.0).max(0.0).powi(2)),
    }
    let metadata = PixelMetadata { may_have_transparency: true, alpha_type: ImageAlphaType::AlphaPremultiplied };
    Pixmap::from_parts(pixels.into_flattened(), grid.width, grid.height, metadata)
}

fn to_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
