//! PNG, JPEG, GIF, BMP, TIFF and WebP.

use std::io::Cursor;
use std::sync::Arc;

use fast_image_resize::images::TypedImage;
use fast_image_resize::pixels::U8x4;
use fast_image_resize::{FilterType, MulDiv, ResizeAlg, ResizeOptions, Resizer};
use image::{ImageDecoder, ImageReader, RgbaImage};
use kinedeck_model::{Limit, Limits};
use kinedeck_picture::Image;
use kinedeck_picture::kurbo::Size;

use crate::turn::Turn;
use crate::{Graphic, GraphicContent, MediaError, adjust};

/// Marks pixels that are decoded already. No file that starts so is opened as a picture.
const DECODED: &[u8] = b"\0rgba\0\0\0";

pub fn is_raster(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok()
}

/// An image of these pixels, whose alpha is straight.
pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Image {
    Image { encoded: [DECODED, rgba].concat().into(), width, height, adjustments: Vec::new() }
}

fn reader(bytes: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>, MediaError> {
    let format = image::guess_format(bytes).ok().filter(|format| format.reading_enabled());
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format.ok_or(MediaError::Unknown)?);
    // The library's own cap would overrule a raised pixel limit.
    reader.no_limits();
    Ok(reader)
}

const PNG_END: &[u8] = b"\0\0\0\0IEND\xAE\x42\x60\x82";

/// The size, and how many times each pixel counts: one takes more memory if it is deeper than 32 bits, or if it may
/// be played, which keeps several frames.
fn measure(bytes: &[u8]) -> Result<(u32, u32, u64), MediaError> {
    let decoder = reader(bytes)?.into_decoder().map_err(MediaError::damaged)?;
    let (width, height) = decoder.dimensions();
    let weight = if bytes.starts_with(b"GIF") { 8 } else { decoder.color_type().bytes_per_pixel().div_ceil(4) };
    Ok((width, height, weight.into()))
}

pub fn header(bytes: &Arc<[u8]>, limits: &Limits) -> Result<Image, MediaError> {
    let (width, height, weight) = measure(bytes)?;
    match (u64::from(width) * u64::from(height)).saturating_mul(weight) {
        0 => Err(MediaError::damaged("it has no pixels")),
        pixels if pixels > limits.pixels => {
            let counted = if weight > 1 { format!(", of a kind that counts {weight} times,") } else { String::new() };
            Err(limits.refusal(Limit::PIXELS, format!("a picture of {width} x {height}{counted}")).into())
        }
        _ => Ok(Image { encoded: bytes.clone(), width, height, adjustments: Vec::new() }),
    }
}

pub fn open(bytes: &Arc<[u8]>, limits: &Limits) -> Result<Graphic, MediaError> {
    let image = header(bytes, limits)?;
    let (across, down) = dots_per_inch(bytes).filter(|dots| dots.0 >= 1.0 && dots.1 >= 1.0).unwrap_or((96.0, 96.0));
    let natural_size = Size::new(f64::from(image.width) * 72.0 / across, f64::from(image.height) * 72.0 / down);
    Ok(Graphic { natural_size, content: GraphicContent::Raster(image) })
}

/// ODP crops and tiles are measured at this resolution, which the decoders do not report.
fn dots_per_inch(bytes: &[u8]) -> Option<(f64, f64)> {
    let number = |at: usize, length: usize| {
        Some(bytes.get(at..at + length)?.iter().fold(0.0, |number, byte| number * 256.0 + f64::from(*byte)))
    };
    if bytes.get(6..11) == Some(b"JFIF\0") {
        let per_unit = [None, Some(1.0), Some(2.54)].get(usize::from(*bytes.get(13)?)).copied()??;
        return Some((number(14, 2)? * per_unit, number(16, 2)? * per_unit));
    }
    let mut chunk = bytes.starts_with(b"\x89PNG").then_some(8)?;
    loop {
        match bytes.get(chunk + 4..chunk + 8)? {
            b"pHYs" if number(chunk + 16, 1)? == 1.0 => {
                return Some((number(chunk + 8, 4)? * 0.0254, number(chunk + 12, 4)? * 0.0254));
            }
            b"IDAT" => return None,
            _ => chunk += number(chunk, 4)? as usize + 12,
        }
    }
}

/// The image as RGBA with straight alpha, adjusted, at exactly this size.
pub fn decode(image: &Image, width: u32, height: u32) -> Result<Vec<u8>, MediaError> {
    let _turn = turn_for(image);
    rgba_of(image, width, height)
}

/// What `pack` makes of the same at the image's own size. Other large pictures wait until it has done.
pub fn decode_whole<T>(image: &Image, pack: impl FnOnce(Vec<u8>) -> T) -> Result<T, MediaError> {
    let _turn = turn_for(image);
    rgba_of(image, image.width, image.height).map(pack)
}

fn turn_for(image: &Image) -> Turn {
    let weight = measure(&image.encoded).map_or(1, |(.., weight)| weight);
    Turn::wait((u64::from(image.width) * u64::from(image.height)).saturating_mul(weight))
}

fn rgba_of(image: &Image, width: u32, height: u32) -> Result<Vec<u8>, MediaError> {
    let decoded = match image.encoded.strip_prefix(DECODED) {
        Some(rgba) => RgbaImage::from_raw(image.width, image.height, rgba.to_vec()).ok_or(MediaError::Unknown)?.into(),
        // Some producers leave out a PNG's last chunk, and the office suites do not mind.
        None if image.encoded.starts_with(b"\x89PNG") && !image.encoded.ends_with(PNG_END) => {
            reader(&[&image.encoded[..], PNG_END].concat())?.decode().map_err(MediaError::damaged)?
        }
        None => reader(&image.encoded)?.decode().map_err(MediaError::damaged)?,
    };
    let may_be_clear = decoded.has_alpha() || !image.adjustments.is_empty();
    let (own_width, own_height) = (decoded.width(), decoded.height());
    let mut rgba = decoded.into_rgba8().into_raw();
    for adjustment in &image.adjustments {
        adjust::apply(*adjustment, rgba.as_chunks_mut().0);
    }
    if (own_width, own_height) == (width, height) {
        return Ok(rgba);
    }
    let is_clear = may_be_clear && rgba.as_chunks::<4>().0.iter().fold(255, |least, pixel| pixel[3].min(least)) < 255;
    let mut resized = vec![0; width as usize * height as usize * 4];
    let mut source = TypedImage::<U8x4>::from_buffer(own_width, own_height, &mut rgba).map_err(MediaError::damaged)?;
    let mut target = TypedImage::<U8x4>::from_buffer(width, height, &mut resized).map_err(MediaError::damaged)?;
    // The resizer would multiply by alpha too, but in a copy of the whole picture.
    if is_clear {
        MulDiv::new().multiply_alpha_inplace_typed(&mut source).map_err(MediaError::damaged)?;
    }
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::CatmullRom)).use_alpha(false);
    Resizer::new().resize_typed(&source, &mut target, &options).map_err(MediaError::damaged)?;
    if is_clear {
        MulDiv::new().divide_alpha_inplace_typed(&mut target).map_err(MediaError::damaged)?;
    }
    Ok(resized)
}
