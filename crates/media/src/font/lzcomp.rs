//! LZCOMP, the compression of MicroType Express: literals and copies under adaptive Huffman codes.

use super::Room;
use super::huffman::{Bits, Code};

const LITERALS: usize = 256;
/// Lengths and distances are written three bits at a time.
const DIGITS: usize = 8;
/// The bit of a length's digit that says another follows.
const CONTINUES: usize = 4;
/// A copy from this far back is at least three bytes long, not two.
const FAR: usize = 512;

/// Only files after the first version `may_have_runs`.
pub fn unpack(packed: &[u8], may_have_runs: bool, room: &Room) -> Option<Vec<u8>> {
    let mut bits = Bits::new(packed);
    let has_runs = may_have_runs && bits.take(1)? == 1;
    let length = bits.take(24)?;
    let distance_digits = (1..).find(|count| DIGITS.pow(*count) >= length)? as usize;
    // The last three symbols repeat the byte that is two, four or six back.
    let first_repeat = LITERALS + DIGITS * distance_digits;
    let common = [LITERALS, LITERALS + 1].into_iter().chain([first_repeat; 12]).chain([first_repeat + 1; 6]);
    let mut symbols = Code::new(first_repeat + 3, common);
    let [mut lengths, mut distances] = [(); 2].map(|()| Code::new(DIGITS, (0..DIGITS).chain(0..DIGITS)));

    let mut bytes = dictionary();
    let start = bytes.len();
    while bytes.len() < start + length {
        match symbols.read(&mut bits)? {
            literal @ ..LITERALS => bytes.push(literal as u8),
            repeat if repeat >= first_repeat => bytes.push(bytes[bytes.len() - 2 * (repeat - first_repeat + 1)]),
            copy => {
                let mut digit = copy % DIGITS;
                let mut count = digit % CONTINUES;
                while digit >= CONTINUES && count <= length {
                    digit = lengths.read(&mut bits)?;
                    count = count * CONTINUES + digit % CONTINUES;
                }
                let mut gap = 0;
                for _ in 0..=(copy - LITERALS) / DIGITS {
                    gap = gap * DIGITS + distances.read(&mut bits)?;
                }
                // The distance is counted to the end of what is copied.
                let end = bytes.len().checked_sub(gap)?;
                bytes.extend_from_within(end.checked_sub(count + 2 + usize::from(gap + 1 >= FAR))?..end);
            }
        }
    }
    let bytes = bytes.split_off(start);
    if has_runs { expand_runs(&bytes, room) } else { Some(bytes) }
}

/// What copies can reach before the first byte.
fn dictionary() -> Vec<u8> {
    let pairs = (0..32).flat_map(|high| (0..96).flat_map(move |low| [high, low]));
    pairs.chain((0..=255).flat_map(|byte| [byte; 4])).collect()
}

/// The first byte is an escape. A count and a byte follow each later one, or a zero for the escape itself.
fn expand_runs(packed: &[u8], room: &Room) -> Option<Vec<u8>> {
    let mut packed = packed.iter().copied();
    let (escape, mut bytes) = (packed.next()?, Vec::new());
    while let Some(byte) = packed.next() {
        match if byte == escape { packed.next()? } else { 0 } {
            0 => bytes.push(byte),
            count => bytes.resize(bytes.len() + usize::from(count), packed.next()?),
        }
        room.holds(bytes.len())?;
    }
    Some(bytes)
}
