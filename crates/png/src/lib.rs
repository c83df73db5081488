//! A PNG encoder for slides, which spends next to nothing on flat areas.
//!
//! A picture is compressed in bands of rows. No band refers to another, so each can be compressed on any thread, as
//! soon as it is drawn and while it is still in the processor's cache.

mod checksum;
mod deflate;
mod huffman;
mod matches;

use std::io;

use self::checksum::Checksum;
use self::deflate::Block;

/// The zlib header of a stream with the largest window, and a last block that is empty.
const STREAM_START: [u8; 2] = [0x78, 0x01];
const STREAM_END: [u8; 2] = [0x03, 0x00];

/// Some rows of a picture, compressed.
pub struct Band {
    deflated: Vec<u8>,
    checksum: Checksum,
}

impl Band {
    /// `pixels` are whole rows of RGBA, whose alpha is left out. There are at most 65,535 rows, of at most as many pixels.
    pub fn new(pixels: &[[u8; 4]], width: u32) -> Self {
        let mut block = Block::default();
        let checksum = matches::find(pixels, width as usize, &mut block);
        Self { deflated: block.into_bytes(), checksum }
    }
}

/// An RGB file of `bands`, from the top.
pub fn encode(width: u32, height: u32, bands: &[Band]) -> io::Result<Vec<u8>> {
    let checksum = bands.iter().fold(Checksum::default(), |sum, band| sum.followed_by(band.checksum));
    let mut stream = STREAM_START.to_vec();
    bands.iter().for_each(|band| stream.extend(&band.deflated));
    stream.extend(STREAM_END.into_iter().chain(checksum.adler().to_be_bytes()));

    let mut file = Vec::with_capacity(stream.len() + 100);
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_chunk(png::chunk::IDAT, &stream)?;
    writer.finish()?;
    Ok(file)
}
