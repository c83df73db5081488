//! Bits, Exp-Golomb codes and the escaping of NAL units.

#[derive(Default)]
pub struct BitWriter {
    bytes: Vec<u8>,
    /// The low `pending` bits wait for a full word.
    word: u64,
    pending: u32,
}

/// A place to which a writer can go back.
#[derive(Clone, Copy)]
pub struct Mark {
    length: usize,
    word: u64,
    pending: u32,
}

impl BitWriter {
    /// `value` must fit in `count` bits, of which there are 32 at most.
    #[inline(always)]
    pub fn put(&mut self, count: u32, value: u32) {
        self.word = self.word << count | u64::from(value);
        self.pending += count;
        if self.pending >= 32 {
            self.pending -= 32;
            self.bytes.extend_from_slice(&((self.word >> self.pending) as u32).to_be_bytes());
        }
    }

    #[inline(always)]
    pub fn flag(&mut self, value: bool) {
        self.put(1, value.into());
    }

    #[inline(always)]
    pub fn unsigned(&mut self, value: u32) {
        let zeros = (value + 1).ilog2();
        if zeros < 16 {
            self.put(2 * zeros + 1, value + 1);
        } else {
            self.put(zeros, 0);
            self.put(zeros + 1, value + 1);
        }
    }

    #[inline(always)]
    pub fn signed(&mut self, value: i32) {
        self.unsigned(2 * value.unsigned_abs() - u32::from(value > 0));
    }

    /// Pads with zeros to a whole byte.
    pub fn align(&mut self) {
        self.put(self.pending.wrapping_neg() % 8, 0);
    }

    pub fn mark(&self) -> Mark {
        Mark { length: self.bytes.len(), word: self.word, pending: self.pending }
    }

    pub fn bits_since(&self, mark: Mark) -> usize {
        (self.bytes.len() - mark.length) * 8 + self.pending as usize - mark.pending as usize
    }

    pub fn rewind(&mut self, mark: Mark) {
        self.bytes.truncate(mark.length);
        (self.word, self.pending) = (mark.word, mark.pending);
    }

    /// Ends the NAL unit, moves it to `out` and leaves the writer empty.
    pub fn finish(&mut self, out: &mut Vec<u8>) {
        self.flag(true);
        self.align();
        self.bytes.extend_from_slice(&self.word.to_be_bytes()[8 - self.pending as usize / 8..]);
        escape(&self.bytes, out);
        self.bytes.clear();
        self.pending = 0;
    }

    /// As [`BitWriter::finish`], with the length in front.
    pub fn finish_sample(&mut self, out: &mut Vec<u8>) {
        with_length(out, |out| self.finish(out));
    }
}

/// Puts the length of what `write` appends in front of it.
pub fn with_length(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len();
    out.extend([0; 4]);
    write(out);
    let length = (out.len() - start - 4) as u32;
    out[start..start + 4].copy_from_slice(&length.to_be_bytes());
}

/// Breaks up whatever would look like a start code (7.4.1).
pub fn escape(bytes: &[u8], out: &mut Vec<u8>) {
    let (mut copied, mut at) = (0, 2);
    while let Some(&byte) = bytes.get(at) {
        if byte > 3 {
            at += 3;
        } else if bytes[at - 2..at] == [0, 0] {
            out.extend_from_slice(&bytes[copied..at]);
            out.push(3);
            copied = at;
            at += 2;
        } else {
            at += 1;
        }
    }
    out.extend_from_slice(&bytes[copied..]);
    if bytes.last() == Some(&0) {
        out.push(3);
    }
}

pub fn unescape(unit: &[u8]) -> Vec<u8> {
    let is_escape = |at: usize| at >= 2 && unit[at - 2..=at] == [0, 0, 3];
    (0..unit.len()).filter(|&at| !is_escape(at)).map(|at| unit[at]).collect()
}

/// Each method gives `None` past the end.
pub struct BitReader<'a> {
    pub bytes: &'a [u8],
    pub position: usize,
}

impl BitReader<'_> {
    pub fn get(&mut self, count: u32) -> Option<u32> {
        (0..count).try_fold(0, |value, _| {
            let bit = self.bytes.get(self.position / 8)? >> (7 - self.position % 8) & 1;
            self.position += 1;
            Some(value << 1 | u32::from(bit))
        })
    }

    pub fn unsigned(&mut self) -> Option<u32> {
        for zeros in 0..31 {
            if self.get(1)? == 1 {
                return Some((1 << zeros) - 1 + self.get(zeros)?);
            }
        }
        None
    }
}
