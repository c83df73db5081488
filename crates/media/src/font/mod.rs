//! Fonts as decks embed them: plain, or as Embedded OpenType with or without MicroType Express compression.

mod compact;
mod huffman;
mod lzcomp;

use std::sync::Arc;

use crate::MediaError;

/// Of an unpacked font. The largest East Asian fonts are a third of this.
const MOST_BYTES: usize = 64 << 20;
const EOT_MAGIC: &[u8] = b"LP";
const IS_COMPRESSED: usize = 0x4;
const IS_SCRAMBLED: usize = 0x1000_0000;
const SCRAMBLING_KEY: u8 = 0x50;

/// A TrueType or OpenType file. A compressed font comes back without its hints, which nothing here uses.
pub fn open_font(bytes: &Arc<[u8]>) -> Result<Arc<[u8]>, MediaError> {
    if [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"].iter().any(|signature| bytes.starts_with(*signature)) {
        return Ok(bytes.clone());
    }
    if bytes.get(34..36) != Some(EOT_MAGIC) {
        return Err(MediaError::Unknown);
    }
    unwrap_eot(bytes).map(Arc::from).ok_or_else(|| MediaError::damaged("its outlines cannot be unpacked"))
}

fn unwrap_eot(bytes: &[u8]) -> Option<Vec<u8>> {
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
    compact::to_truetype(&lzcomp::unpack(data.get(10..end)?, version > 1)?)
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
