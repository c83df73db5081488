//! Puts repeated frames into another encoder's stream, so that it need only see the frames that differ.

use crate::ParameterSets;
use crate::bits::{BitReader, BitWriter, escape, unescape, with_length};
use crate::headers::{KEY_SLICE_UNIT, Kind, PICTURE_UNIT, SEQUENCE_UNIT, SLICE_UNIT, SliceHeader, picture_set};

/// The stream must be progressive, with one reference frame, no reordering, and only picture set 0.
pub struct Splicer {
    frame_number_bits: u32,
    macroblocks: usize,
    frame_number: u32,
    bits: BitWriter,
}

const OWN_PICTURE_SET: u32 = 1;

/// The parameter sets and the slices of a stream with start codes (annex B).
pub fn split_stream(mut stream: &[u8]) -> (ParameterSets, Vec<&[u8]>) {
    let (mut sets, mut slices) = (ParameterSets::default(), Vec::new());
    while !stream.is_empty() {
        let end = stream.array_windows().position(|code| *code == [0, 0, 1]).unwrap_or(stream.len());
        let unit = &stream[..stream[..end].iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
        match unit.first().map(|header| header & 0x1f) {
            Some(SLICE_UNIT | KEY_SLICE_UNIT) => slices.push(unit),
            Some(SEQUENCE_UNIT) => sets.sequence = unit.to_vec(),
            Some(PICTURE_UNIT) => sets.pictures = vec![unit.to_vec()],
            _ => {}
        }
        stream = stream.get(end + 3..).unwrap_or_default();
    }
    (sets, slices)
}

impl Splicer {
    /// Adds the picture set of the repeats to `sets`. `None` if the stream is not of the kind needed.
    pub fn new(sets: &mut ParameterSets) -> Option<Self> {
        let sequence = unescape(&sets.sequence);
        let mut reader = BitReader { bytes: &sequence, position: 32 };
        let require = |value: u32, needed: u32| (value == needed).then_some(());
        require(reader.unsigned()?, 0)?;
        if *sequence.get(1)? >= 100 {
            // 4:2:0 in 8 bits, with no lossless mode or scaling matrices.
            [1, 0, 0].into_iter().try_for_each(|needed| require(reader.unsigned()?, needed))?;
            require(reader.get(2)?, 0)?;
        }
        let frame_number_bits = Some(reader.unsigned()? + 4).filter(|&bits| bits <= 16)?;
        // Shown in decoding order, from one reference frame.
        [2, 1].into_iter().try_for_each(|needed| require(reader.unsigned()?, needed))?;
        reader.get(1)?;
        let macroblocks = (reader.unsigned()? + 1).checked_mul(reader.unsigned()? + 1)? as usize;
        require(reader.get(1)?, 1)?;
        require(sets.pictures.len() as u32, 1)?;
        sets.pictures.push(picture_set(OWN_PICTURE_SET));
        Some(Self { frame_number_bits, macroblocks, frame_number: 0, bits: BitWriter::default() })
    }

    /// Appends a frame of one slice, renumbered to follow the repeats so far, and tells whether it is a key frame.
    /// `None` if it is malformed.
    pub fn pass(&mut self, unit: &[u8], out: &mut Vec<u8>) -> Option<bool> {
        let is_key = unit.first()? & 0x1f == KEY_SLICE_UNIT;
        if is_key {
            self.frame_number = 0;
        }
        let mut slice = unescape(unit);
        self.renumber(&mut slice)?;
        with_length(out, |out| escape(&slice, out));
        self.frame_number += 1;
        Some(is_key)
    }

    fn renumber(&self, slice: &mut [u8]) -> Option<()> {
        let mut reader = BitReader { bytes: slice, position: 8 };
        (0..3).try_for_each(|_| reader.unsigned().map(drop))?;
        for (at, place) in (reader.position..).zip((0..self.frame_number_bits).rev()) {
            let (byte, shift) = (slice.get_mut(at / 8)?, 7 - at % 8);
            *byte = *byte & !(1 << shift) | ((self.frame_number >> place & 1) as u8) << shift;
        }
        Some(())
    }

    /// Appends a frame that shows the last one again.
    pub fn repeat(&mut self, out: &mut Vec<u8>) {
        let header = SliceHeader {
            kind: Kind::Predicted,
            picture_set: OWN_PICTURE_SET,
            frame_number: self.frame_number,
            frame_number_bits: self.frame_number_bits,
            quantizer: 26,
        };
        header.write_repeat(self.macroblocks, &mut self.bits, out);
        self.frame_number += 1;
    }
}
