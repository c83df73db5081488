//! GIF's compression, fed with runs. It takes a flat area in a few steps, where the usual way takes one for each pixel.

const CLEAR: u16 = 256;
const END: u16 = 257;
const MOST_CODES: u16 = 4096;
const SLOT_BITS: u32 = 14;

/// A frame's data as the `gif` crate takes it: the bits of an index, and then the codes.
pub fn compress(runs: impl Iterator<Item = (u8, usize)>) -> Vec<u8> {
    let mut coder = Coder {
        slots: vec![0; 1 << SLOT_BITS],
        run_codes: vec![Vec::new(); 256],
        next_code: END + 1,
        out: vec![8],
        waiting: (0, 0),
    };
    coder.write(CLEAR);
    let mut phrase = None;
    for (index, mut length) in runs {
        while length > 0 {
            let Some(code) = phrase else {
                let known = &coder.run_codes[usize::from(index)][..];
                let more = known.len().min(length - 1);
                (phrase, length) = (Some(known[..more].last().copied().unwrap_or(index.into())), length - 1 - more);
                continue;
            };
            phrase = coder.extend(code, index);
            length -= usize::from(phrase.is_some());
        }
    }
    if let Some(code) = phrase {
        coder.write(code);
        // A decoder counts this code too.
        coder.next_code = (coder.next_code + 1).min(MOST_CODES);
    }
    coder.write(END);
    coder.out.push(coder.waiting.0 as u8);
    coder.out
}

struct Coder {
    /// A hash table of phrases: the code of all but the last index, that index, and the phrase's code. 0 is empty.
    slots: Vec<u32>,
    /// For each index, the codes of two of it, three of it, and so on.
    run_codes: Vec<Vec<u16>>,
    next_code: u16,
    out: Vec<u8>,
    /// Fewer than eight bits, and their number.
    waiting: (u32, u32),
}

impl Coder {
    /// The code of that phrase and then `index`. If there is none, the phrase is written and one is made.
    fn extend(&mut self, code: u16, index: u8) -> Option<u16> {
        let key = u32::from(code) << 8 | u32::from(index);
        let mut slot = (key.wrapping_mul(0x9e37_79b1) >> (32 - SLOT_BITS)) as usize;
        while self.slots[slot] != 0 {
            if self.slots[slot] >> 12 == key {
                return Some(self.slots[slot] as u16 % MOST_CODES);
            }
            slot = (slot + 1) % (1 << SLOT_BITS);
        }
        self.write(code);
        if self.next_code == MOST_CODES {
            self.write(CLEAR);
            self.slots.fill(0);
            self.run_codes.iter_mut().for_each(Vec::clear);
            self.next_code = END + 1;
            return None;
        }
        self.slots[slot] = key << 12 | u32::from(self.next_code);
        let runs = &mut self.run_codes[usize::from(index)];
        if code == runs.last().copied().unwrap_or(index.into()) {
            runs.push(self.next_code);
        }
        self.next_code += 1;
        None
    }

    fn write(&mut self, code: u16) {
        let (bits, count) = &mut self.waiting;
        *bits |= u32::from(code) << *count;
        *count += (self.next_code - 1).ilog2() + 1;
        while *count >= 8 {
            self.out.push(*bits as u8);
            (*bits, *count) = (*bits >> 8, *count - 8);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn another_decoder_gives_the_runs_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for (count, colors, longest) in (250..262).map(|count| (count, 255, 1)).chain([(30_000, 255, 2), (300, 3, 200)])
        {
            let runs: Vec<_> = (0..count).map(|_| (random.u8(..=colors), random.usize(1..=longest))).collect();
            let indices: Vec<_> = runs.iter().flat_map(|&(index, length)| std::iter::repeat_n(index, length)).collect();
            let (width, buffer) = (indices.len() as u16, super::compress(runs.into_iter()).into());
            let mut encoder = gif::Encoder::new(Vec::new(), width, 1, &[0; 768]).expect("a header");
            let frame = gif::Frame { width, height: 1, buffer, ..gif::Frame::default() };
            encoder.write_lzw_pre_encoded_frame(&frame).expect("a frame");
            let file = encoder.into_inner().expect("an end");
            let mut decoder = gif::Decoder::new(&file[..]).expect("the header");
            assert_eq!(decoder.read_next_frame().expect("valid codes").expect("the frame").buffer, indices);
            assert!(decoder.read_next_frame().expect("a valid end").is_none());
        }
    }
}
