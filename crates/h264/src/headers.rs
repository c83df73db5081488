//! Parameter sets and slice headers (7.3.2, 7.3.3).

use crate::bits::BitWriter;
use crate::level;
use crate::tile::Grid;

pub const FRAME_NUMBER_BITS: u32 = 8;
/// Weights of a fade are in sixty-fourths.
pub const WEIGHT_BITS: u32 = 6;
const BASE_QUANTIZER: i32 = 26;

pub const SLICE_UNIT: u8 = 1;
pub const KEY_SLICE_UNIT: u8 = 5;
pub const SEQUENCE_UNIT: u8 = 7;
pub const PICTURE_UNIT: u8 = 8;

/// The size of the frames, which is even, and their rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub width: u32,
    pub height: u32,
    /// Below 2^31.
    pub ticks_per_second: u32,
    pub frame_ticks: u32,
}

/// The NAL units that a decoder needs before the first frame.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ParameterSets {
    pub sequence: Vec<u8>,
    pub pictures: Vec<Vec<u8>>,
}

impl ParameterSets {
    /// The sets for the frames of both streams, which may differ only in level.
    pub fn merged(self, other: Self) -> Option<Self> {
        let without_level = |sets: &Self| Some([sets.sequence.get(..3)?, sets.sequence.get(4..)?].concat());
        let agree = self.pictures == other.pictures && without_level(&self)? == without_level(&other)?;
        agree.then(|| if self.sequence[3] >= other.sequence[3] { self } else { other })
    }
}

impl Format {
    /// Whether any level of the standard allows frames of this size at this rate.
    pub fn is_allowed(&self) -> bool {
        level::lowest(self, &[]).is_some()
    }

    /// For the frames of any [`Encoder`](crate::Encoder)s of this format. Their sizes decide the level.
    pub fn parameter_sets(&self, frame_bytes: &[u32]) -> ParameterSets {
        let level = level::lowest(self, frame_bytes).unwrap_or(62);
        ParameterSets { sequence: self.sequence_set(level), pictures: vec![picture_set(0)] }
    }

    fn sequence_set(&self, level: u8) -> Vec<u8> {
        let grid = Grid::covering(self.width, self.height);
        let mut bits = BitWriter::default();
        start_unit(&mut bits, SEQUENCE_UNIT);
        bits.put(8, 77); // Main profile
        bits.put(8, 0x40); // and its constraint flag
        bits.put(8, level.into());
        bits.unsigned(0); // id
        bits.unsigned(FRAME_NUMBER_BITS - 4);
        bits.unsigned(2); // frames are shown in decoding order
        bits.unsigned(2); // reference frames
        bits.flag(false); // no gaps in frame numbers
        bits.unsigned(grid.columns as u32 - 1);
        bits.unsigned(grid.rows as u32 - 1);
        bits.put(2, 0b11); // progressive; direct_8x8_inference_flag
        let crop = [0, grid.columns as u32 * 16 - self.width, 0, grid.rows as u32 * 16 - self.height];
        bits.flag(crop != [0; 4]);
        if crop != [0; 4] {
            crop.into_iter().for_each(|pixels| bits.unsigned(pixels / 2));
        }
        bits.flag(true);
        self.write_usability(&mut bits);
        finished(bits)
    }

    /// E.1.1.
    fn write_usability(&self, bits: &mut BitWriter) {
        bits.flag(true);
        bits.put(8, 1); // square pixels
        bits.flag(false); // nothing on overscan
        bits.flag(true);
        bits.put(3, 5); // no analogue origin
        bits.flag(false); // limited range
        bits.flag(true);
        bits.put(24, 0x01_01_01); // BT.709 primaries, transfer and matrix
        bits.flag(false); // chroma where it usually is
        bits.flag(true);
        bits.put(32, self.frame_ticks);
        bits.put(32, 2 * self.ticks_per_second); // counted in fields
        bits.flag(true); // constant rate
        bits.put(3, 0); // no buffer models, no picture structure
        bits.put(2, 0b11); // restrictions follow; vectors may cross the edge
        // No limit on bytes or bits; log2 of the longest vectors; no reordering; two frame buffers.
        [0, 0, 13, 11, 0, 2].into_iter().for_each(|value| bits.unsigned(value));
    }
}

pub fn picture_set(id: u32) -> Vec<u8> {
    let mut bits = BitWriter::default();
    start_unit(&mut bits, PICTURE_UNIT);
    bits.unsigned(id);
    bits.unsigned(0); // sequence id
    bits.put(2, 0); // CAVLC; no field order
    (0..3).for_each(|_| bits.unsigned(0)); // one slice group; one reference in each list
    bits.flag(false); // no weights in P slices
    bits.put(2, 1); // explicit weights in B slices
    [BASE_QUANTIZER - 26, 0, 0].into_iter().for_each(|offset| bits.signed(offset)); // luma, switching, chroma
    bits.put(3, 0b100); // slices control deblocking; unconstrained intra; no redundant pictures
    finished(bits)
}

/// Every unit that we write is marked as needed for reference.
fn start_unit(bits: &mut BitWriter, kind: u8) {
    bits.put(8, (0x60 | kind).into());
}

fn finished(mut bits: BitWriter) -> Vec<u8> {
    let mut unit = Vec::new();
    bits.finish(&mut unit);
    unit
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An IDR frame. Two in a row must differ in `id`.
    Key { id: u16 },
    /// A P frame. It pushes the anchor out of the decoder's memory, so the frame before becomes the anchor.
    Predicted,
    /// A B frame whose references are both in the past: `weight` of the frame before, and what is left to one of the
    /// anchor, which is `anchor_age` frames old and stays.
    Fade { weight: i16, anchor_age: u32 },
}

pub struct SliceHeader {
    pub kind: Kind,
    pub picture_set: u32,
    /// Counts from the last key frame.
    pub frame_number: u32,
    pub frame_number_bits: u32,
    pub quantizer: u8,
}

impl SliceHeader {
    pub fn write(&self, bits: &mut BitWriter) {
        let (unit, slice_type) = match self.kind {
            Kind::Key { .. } => (KEY_SLICE_UNIT, 7),
            Kind::Predicted => (SLICE_UNIT, 5),
            Kind::Fade { .. } => (SLICE_UNIT, 6),
        };
        start_unit(bits, unit);
        bits.unsigned(0); // first macroblock
        bits.unsigned(slice_type);
        bits.unsigned(self.picture_set);
        bits.put(self.frame_number_bits, self.frame_number % (1 << self.frame_number_bits));
        match self.kind {
            Kind::Key { id } => {
                bits.unsigned(id.into());
                bits.put(2, 0); // show earlier frames; short-term reference
            }
            // The usual number of references, in the usual order; the oldest is dropped.
            Kind::Predicted => bits.put(3, 0),
            Kind::Fade { weight, anchor_age } => write_fade(bits, weight.into(), anchor_age),
        }
        bits.signed(i32::from(self.quantizer) - BASE_QUANTIZER);
        bits.unsigned(1); // no deblocking
    }

    /// A whole P frame in which all of `macroblocks` are skipped.
    pub fn write_repeat(&self, macroblocks: usize, bits: &mut BitWriter, out: &mut Vec<u8>) {
        self.write(bits);
        bits.unsigned(macroblocks as u32);
        bits.finish_sample(out);
    }
}

fn write_fade(bits: &mut BitWriter, weight: i32, anchor_age: u32) {
    // Spatial direct prediction; the usual number of references; list 0 as usual; list 1 starts with the anchor.
    bits.put(4, 0b1001);
    [0, anchor_age - 1, 3].into_iter().for_each(|value| bits.unsigned(value));

    // The decoder halves the weighted sum once more.
    (0..2).for_each(|_| bits.unsigned(WEIGHT_BITS - 1));
    for weight in [weight, (1 << WEIGHT_BITS) - weight] {
        for planes in [1, 2] {
            bits.flag(true);
            (0..planes).flat_map(|_| [weight, 0]).for_each(|value| bits.signed(value));
        }
    }

    // Drop the frame before instead of the oldest.
    bits.flag(true);
    [1, 0, 0].into_iter().for_each(|value| bits.unsigned(value));
}
