//! Fonts as decks embed them: plain, or as Embedded OpenType with or without MicroType Express compression.

mod compact;
mod huffman;
mod lzcomp;

use std::cell::Cell;
use std::sync::Arc;

use kinedeck_model::{Limit, Limits};

use crate::MediaError;

const EOT_MAGIC: &[u8] = b"LP";
const IS_COMPRESSED: usize = 0x4;
const IS_SCRAMBLED: usize = 0x1000_0000;
const SCRAMBLING_KEY: u8 = 0x50;

/// A TrueType or OpenType file. A compressed font comes back without its hints, which nothing here uses.
pub fn open_font(bytes: &Arc<[u8]>, limits: &Limits) -> Result<Arc<[u8]>, MediaError> {
    let room = Room { most: limits.font_bytes, asked: Cell::new(0) };
    let font = if [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"].iter().any(|signature| bytes.starts_with(*signature)) {
        Some(bytes.clone())
    } else if bytes.get(34..36) == Some(EOT_MAGIC) {
        unwrap_eot(bytes, &room).map(Arc::from)
    } else {
        return Err(MediaError::Unknown);
    };
    limits.check(Limit::FONT_BYTES, font.as_ref().map_or(room.asked.get(), |font| font.len() as u64), "it")?;
    font.ok_or_else(|| MediaError::damaged("its outlines cannot be unpacked"))
}

/// Stops the unpacking of a font that grows past its limit.
struct Room {
    most: u64,
    asked: Cell<u64>,
}

impl Room {
    fn holds(&self, bytes: usize) -> Option<()> {
        self.asked.set(bytes as u64);
        (bytes as u64 <= self.most).then_some(())
    }
}

/// A TrueType font as Embedded OpenType 2.2, uncompressed. `None` for any other font.
pub fn wrap_font(font: &[u8], family: &str) -> Option<Vec<u8>> {
    let table = |tag: &[u8]| {
        let count = Reader(font.get(4..)?).number(2)?;
        let entry = font.get(12..)?.chunks_exact(16).take(count).find(|entry| entry.starts_with(tag))?;
        font.get(Reader(&entry[8..]).number(4)?..)
    };
    let (measures, head) = (table(b"OS/2")?.get(..86)?, table(b"head")?.get(..12)?);
    table(b"glyf")?;
    // The header has its low bytes first, and the font its high ones.
    let turned =
        |bytes: &[u8], each: usize| bytes.chunks(each).flat_map(|own| own.iter().rev().copied()).collect::<Vec<_>>();
    let name = |text: &str| {
        let letters: Vec<u8> = text.encode_utf16().take(255).flat_map(u16::to_le_bytes).collect();
        [&[0, 0], &(letters.len() as u16).to_le_bytes(), &letters[..]].concat()
    };
    let (is_italic, is_bold) = (measures[63] & 1, measures[63] >> 5 & 1);
    let style = ["Regular", "Bold", "Italic", "Bold Italic"][usize::from(is_bold + 2 * is_italic)];
    let header = [
        [font.len() as u32, 0x0002_0002, 0].map(u32::to_le_bytes).concat(),
        // The PANOSE numbers, the default character set, the slant, the weight and the rights to embed it.
        [&measures[32..42], &[1, is_italic, measures[5], measures[4], 0, 0, measures[9], measures[8]], EOT_MAGIC]
            .concat(),
        // The ranges of Unicode, the code pages and the checksum.
        [&measures[42..58], &measures[78..86], &head[8..], &[0; 16]].map(|words| turned(words, 4)).concat(),
        [family, style, "", family, ""].map(name).concat(),
        // The checksum of an empty list of sites, then no signature and no characters of the user's own.
        [&b"BSGP"[..], &[0; 16]].concat(),
    ];
    let total = (4 + header.iter().map(Vec::len).sum::<usize>() + font.len()) as u32;
    Some([&total.to_le_bytes(), &header.concat()[..], font].concat())
}

fn unwrap_eot(bytes: &[u8], room: &Room) -> Option<Vec<u8>> {
    let field = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (total, length, flags) = (field(0)?, field(4)?, field(12)?);
    let mut data = bytes.get(total.checked_sub(length)?..total)?.to_vec();
    if flags & IS_SCRAMBLED != 0 {
        data.iter_mut().for_each(|byte| *byte ^= SCRAMBLING_KEY);
    }
    if flags & IS_COMPRESSED == 0 {
        return Some(data);
    }
    // Three blocks follow the header: the tables, then two that hold only the glyphs' hints.
    let mut header = Reader(&data);
    let (version, _window, end) = (header.number(1)?, header.number(3)?, header.number(3)?);
    compact::to_truetype(&lzcomp::unpack(data.get(10..end)?, version > 1, room)?, room)
}

/// Reads from the front of some bytes.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    /// Unsigned, with the high byte first.
    fn number(&mut self, bytes: usize) -> Option<usize> {
        Some(self.take(bytes)?.iter().fold(0, |number, byte| number << 8 | usize::from(*byte)))
    }
}
