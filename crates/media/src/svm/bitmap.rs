//! Bitmaps in a metafile: BMP files, perhaps deflated, perhaps followed by a second that holds transparency.

use std::io::{Cursor, Read};

use base64::Engine;
use image::{DynamicImage, ImageFormat};

use super::stream::Stream;
use crate::raster;

const FILE_HEADER_BYTES: usize = 14;
const DEFLATED: u32 = 0x0100_4453;
const TRANSPARENCY_MARK: &[u8] = b"\x62\x19\x09\x25\x01\x02\xB2\xAC";
const TRANSPARENCY_BITMAP: &[u8] = &[2];

/// A `data:` address, and the size in pixels. The pixels are taken off `pixels_left`.
pub fn read(stream: &mut Stream, pixels_left: &mut u64) -> Option<(String, (u32, u32))> {
    let mut image = one(stream, pixels_left)?.into_rgba8();
    if stream.rest.starts_with(TRANSPARENCY_MARK) && stream.take(9)?.ends_with(TRANSPARENCY_BITMAP) {
        let transparency = one(stream, pixels_left)?.into_luma8();
        image.pixels_mut().zip(transparency.pixels()).for_each(|(pixel, clear)| pixel[3] = 255 - clear[0]);
    }
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png).ok()?;
    let text = base64::engine::general_purpose::STANDARD.encode(png.get_ref());
    Some((format!("data:image/png;base64,{text}"), image.dimensions()))
}

fn one(stream: &mut Stream, pixels_left: &mut u64) -> Option<DynamicImage> {
    let bytes = stream.rest;
    let long_at = |offset: usize| Stream::new(bytes.get(offset..)?).long();
    let file = if long_at(30)? == DEFLATED {
        let mut file = stream.take(FILE_HEADER_BYTES + long_at(FILE_HEADER_BYTES)? as usize)?.to_vec();
        let (packed, unpacked, compression) = (stream.long()?, stream.long()?, stream.long()?);
        file.get_mut(30..34)?.copy_from_slice(&compression.to_le_bytes());
        let most = u64::from(unpacked).min(pixels_left.saturating_mul(4));
        flate2::read::ZlibDecoder::new(stream.take(packed as usize)?).take(most).read_to_end(&mut file).ok()?;
        file
    } else {
        // The offset of the pixels plus their size; the file's own length field is not reliable.
        stream.take(long_at(10)? as usize + long_at(34)? as usize)?.to_vec()
    };
    let header =
        raster::header(&file.into(), &kinedeck_model::Limits { pixels: *pixels_left, ..Default::default() }).ok()?;
    *pixels_left -= u64::from(header.width) * u64::from(header.height);
    image::load_from_memory_with_format(&header.encoded, ImageFormat::Bmp).ok()
}
