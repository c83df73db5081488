//! One deflate block (RFC 1951), with codes made for it.

use fearless_simd::{Level, dispatch};

use crate::huffman::{self, Code};

/// In bytes, as are all lengths and distances here.
pub const WINDOW: usize = 32_768;
const LONGEST_COPY: usize = 258;
const SHORTEST_COPY: usize = 3;
const END_OF_BLOCK: usize = 256;
const SYMBOLS: usize = 286;
const DISTANCES: usize = 30;

#[derive(Clone, Copy)]
enum Token {
    Byte(u8),
    Pixel([u8; 3]),
    /// The length less three, and the distance less one.
    Copy(u8, u16),
}

pub struct Block {
    tokens: Vec<Token>,
    symbol_counts: [u32; SYMBOLS],
    distance_counts: [u32; DISTANCES],
}

impl Default for Block {
    fn default() -> Self {
        Self { tokens: Vec::with_capacity(1 << 14), symbol_counts: [0; SYMBOLS], distance_counts: [0; DISTANCES] }
    }
}

/// Lengths and distances are written as the number of a group, and then their place in it. Groups double in size
/// after each `2^precision` of them.
fn grouped(value: u32, precision: u32) -> (usize, Code) {
    let length = (value | 1 << precision).ilog2() - precision;
    (((length << precision) + (value >> length)) as usize, Code { bits: value & ((1 << length) - 1), length })
}

fn length_symbol(excess: u8) -> (usize, Code) {
    let (group, place) = if excess == u8::MAX { (28, Code::default()) } else { grouped(excess.into(), 2) };
    (END_OF_BLOCK + 1 + group, place)
}

impl Code {
    fn then(self, next: Self) -> Self {
        Self { bits: self.bits | next.bits << self.length, length: self.length + next.length }
    }
}

impl Block {
    #[inline(always)]
    pub fn byte(&mut self, byte: u8) {
        self.symbol_counts[usize::from(byte)] += 1;
        self.tokens.push(Token::Byte(byte));
    }

    /// Its three low bytes.
    #[inline(always)]
    pub fn pixel(&mut self, pixel: u32) {
        let [red, green, blue, _] = pixel.to_le_bytes();
        [red, green, blue].into_iter().for_each(|byte| self.symbol_counts[usize::from(byte)] += 1);
        self.tokens.push(Token::Pixel([red, green, blue]));
    }

    /// Three bytes or more.
    #[inline(always)]
    pub fn copy(&mut self, mut length: usize, distance: usize) {
        let group = grouped(distance as u32 - 1, 1).0;
        while length > 0 {
            let part = if length > LONGEST_COPY { LONGEST_COPY.min(length - SHORTEST_COPY) } else { length };
            let excess = (part - SHORTEST_COPY) as u8;
            self.symbol_counts[length_symbol(excess).0] += 1;
            self.distance_counts[group] += 1;
            self.tokens.push(Token::Copy(excess, (distance - 1) as u16));
            length -= part;
        }
    }

    /// It ends on a whole byte, and is not the last.
    pub fn into_bytes(self) -> Vec<u8> {
        // Processors with wide vectors also shift and count bits faster.
        dispatch!(Level::new(), _simd => self.write())
    }

    #[inline(always)]
    fn write(mut self) -> Vec<u8> {
        self.symbol_counts[END_OF_BLOCK] = 1;
        let (symbols, distances) = (huffman::codes(self.symbol_counts), huffman::codes(self.distance_counts));
        let lengths: [Code; 256] = std::array::from_fn(|excess| {
            let (symbol, place) = length_symbol(excess as u8);
            symbols[symbol].then(place)
        });
        let most_bits = |counts: &[u32], codes: &[Code], extra: u32| {
            counts
                .iter()
                .zip(codes)
                .map(|(count, code)| *count as usize * (code.length + extra) as usize)
                .sum::<usize>()
        };
        let room = most_bits(&self.symbol_counts, &symbols, 0) + most_bits(&self.distance_counts, &distances, 18);
        let mut bytes = vec![0; room / 8 + SYMBOLS + DISTANCES];
        let mut out = Bits { bytes: &mut bytes, written: 0, waiting: 0, count: 0 };

        // The lengths of the codes are themselves coded. Here each of 0 to 15 takes four bits, and runs are not used.
        let sizes = [(0b100, 3), (SYMBOLS as u32 - 257, 5), (DISTANCES as u32 - 1, 5), (15, 4), (0, 9)];
        let four_bits = symbols.iter().chain(&distances).map(|code| (code.length.reverse_bits() >> 28, 4));
        for (bits, length) in sizes.into_iter().chain([(4, 3); 16]).chain(four_bits) {
            out.put([Code { bits, length }]);
        }
        for token in self.tokens {
            match token {
                Token::Byte(byte) => out.put([symbols[usize::from(byte)]]),
                Token::Pixel(pixel) => out.put(pixel.map(|byte| symbols[usize::from(byte)])),
                Token::Copy(excess, distance) => {
                    let (group, place) = grouped(distance.into(), 1);
                    out.put([lengths[usize::from(excess)], distances[group], place]);
                }
            }
        }
        // A stored block with no bytes fills up the last byte.
        out.put([symbols[END_OF_BLOCK], Code { bits: 0, length: 3 }]);
        let length = out.written + usize::from(out.count > 0);
        bytes.truncate(length);
        bytes.extend([0, 0, 0xff, 0xff]);
        bytes
    }
}

struct Bits<'a> {
    bytes: &'a mut [u8],
    written: usize,
    /// Fewer than eight bits, and their number.
    waiting: u64,
    count: u32,
}

impl Bits<'_> {
    /// At most 56 bits.
    #[inline(always)]
    fn put<const COUNT: usize>(&mut self, codes: [Code; COUNT]) {
        for code in codes {
            self.waiting |= u64::from(code.bits) << self.count;
            self.count += code.length;
        }
        self.bytes[self.written..self.written + 8].copy_from_slice(&self.waiting.to_le_bytes());
        self.written += self.count as usize / 8;
        self.waiting >>= self.count & !7;
        self.count &= 7;
    }
}
