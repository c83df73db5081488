//! Writes macroblocks (7.3.4, 7.3.5), and remembers what the codes of later ones depend on.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::bits::BitWriter;
use crate::cavlc::{self, Shape};
use crate::codes::{INTER_PATTERNS, INTRA_PATTERNS};
use crate::headers::Kind;
use crate::intra::Mode;
use crate::intra_small::{MEAN_MODE, Modes};
use crate::reference::Vector;
use crate::residual::{CHROMA_PLANES, QUARTERS, Residual};
use crate::tile::{BLOCKS, LUMA_BLOCKS, Tile};

/// No level allows a larger macroblock (A.3.1).
const MOST_BITS: usize = 3200;

pub enum Prediction {
    Small {
        modes: Modes,
        chroma: Mode,
    },
    Whole {
        luma: Mode,
        chroma: Mode,
    },
    /// From the frame before; in a fade, the vector is zero and the anchor is mixed in.
    Inter(Vector),
}

/// What a macroblock means to its neighbours.
#[derive(Clone, Copy)]
pub struct Context {
    /// `None` for intra macroblocks.
    pub vector: Option<Vector>,
    pub modes: [u8; 16],
    /// How many levels each block has.
    counts: [u8; BLOCKS],
}

impl Context {
    pub const UNCHANGED: Self = Self::skipped(Vector::ZERO);

    const fn skipped(vector: Vector) -> Self {
        Self { vector: Some(vector), modes: [MEAN_MODE; 16], counts: [0; BLOCKS] }
    }
}

/// `None` outside the frame.
pub struct Neighbours<'a> {
    pub left: Option<&'a Context>,
    pub above: Option<&'a Context>,
    /// Above and to the right, or at the frame's edge to the left.
    pub diagonal: Option<&'a Context>,
}

impl Neighbours<'_> {
    #[inline(always)]
    pub fn vectors(&self) -> [Option<Vector>; 3] {
        [self.left, self.above, self.diagonal].map(|context| context?.vector)
    }

    /// 8.4.1.3.
    #[inline(always)]
    pub fn expected_vector(&self) -> Vector {
        match self.vectors() {
            [Some(only), None, None] | [None, Some(only), None] | [None, None, Some(only)] => only,
            vectors => {
                let [a, b, c] = vectors.map(Option::unwrap_or_default);
                let median = |a: i16, b: i16, c: i16| c.clamp(a.min(b), a.max(b));
                Vector { x: median(a.x, b.x, c.x), y: median(a.y, b.y, c.y) }
            }
        }
    }

    /// The vector of a skipped macroblock (8.4.1.1).
    #[inline(always)]
    pub fn skip_vector(&self) -> Vector {
        let pins = |context: Option<&Context>| context.is_none_or(|context| context.vector == Some(Vector::ZERO));
        if pins(self.left) || pins(self.above) { Vector::ZERO } else { self.expected_vector() }
    }

    /// The mean count of the blocks to the left of and above block `index` (9.2.1).
    #[inline(always)]
    fn count_around(&self, counts: &[u8; BLOCKS], index: usize) -> u8 {
        let (side, y) = if index < LUMA_BLOCKS { (4, index / 4) } else { (2, index / 4 - 4) };
        let left = match index % side {
            0 => self.left.map(|left| left.counts[index + side - 1]),
            _ => Some(counts[index - 1]),
        };
        let above = match y {
            0 => self.above.map(|above| above.counts[index + 4 * (side - 1)]),
            _ => Some(counts[index - 4]),
        };
        (left.or(above).unwrap_or(0) + above.or(left).unwrap_or(0)).div_ceil(2)
    }
}

pub struct Macroblock<'a> {
    pub prediction: Prediction,
    pub residual: &'a Residual,
    pub quantizer: u8,
    pub neighbours: &'a Neighbours<'a>,
}

pub struct Writer<'a> {
    bits: &'a mut BitWriter,
    kind: Kind,
    quantizer: u8,
    skipped: u32,
}

impl<'a> Writer<'a> {
    pub fn new(bits: &'a mut BitWriter, kind: Kind, quantizer: u8) -> Self {
        Self { bits, kind, quantizer, skipped: 0 }
    }

    #[inline(always)]
    pub fn skip(&mut self) {
        self.skipped += 1;
    }

    pub fn finish(self) {
        if self.skipped > 0 {
            self.bits.unsigned(self.skipped);
        }
    }

    /// If the macroblock turns out too large, `source` is written as it is, and replaces `shown`.
    #[inline(always)]
    pub fn write<S: Simd>(&mut self, simd: S, macroblock: &Macroblock, source: &Tile, shown: &mut Tile) -> Context {
        let pattern = macroblock.residual.pattern();
        if let (Prediction::Inter(vector), 0) = (&macroblock.prediction, pattern)
            && *vector == macroblock.neighbours.skip_vector()
        {
            self.skip();
            return Context::skipped(*vector);
        }
        if !matches!(self.kind, Kind::Key { .. }) {
            self.bits.unsigned(std::mem::take(&mut self.skipped));
        }

        let start = self.bits.mark();
        let mut context = self.write_prediction(macroblock, pattern);
        if pattern == 0 && !matches!(macroblock.prediction, Prediction::Whole { .. }) {
            return context;
        }
        let is_empty = pattern == 0 && macroblock.residual.luma_dc.mask == 0;
        let quantizer = if is_empty { self.quantizer } else { macroblock.quantizer };
        self.bits.signed(i32::from(quantizer) - i32::from(self.quantizer));
        context.counts = write_residual(simd, self.bits, macroblock, pattern);
        if self.bits.bits_since(start) > MOST_BITS {
            self.bits.rewind(start);
            *shown = *source;
            return self.write_samples(source);
        }
        self.quantizer = quantizer;
        context
    }

    /// `mb_type` of an intra macroblock, from its number in a key frame.
    #[inline(always)]
    fn write_intra_type(&mut self, number: u32) {
        self.bits.unsigned(match self.kind {
            Kind::Key { .. } => number,
            Kind::Predicted => number + 5,
            Kind::Fade { .. } => number + 23,
        });
    }

    #[inline(always)]
    fn write_prediction(&mut self, macroblock: &Macroblock, pattern: u8) -> Context {
        let intra = Context { vector: None, ..Context::UNCHANGED };
        match macroblock.prediction {
            Prediction::Small { modes, chroma } => {
                self.write_intra_type(0);
                for &index in QUARTERS.as_flattened() {
                    let (mode, expected) = (modes.chosen[index], modes.expected[index]);
                    let (length, code) = if mode == expected { (1, 1) } else { (4, mode - u8::from(mode > expected)) };
                    self.bits.put(length, code.into());
                }
                self.bits.unsigned(chroma.chroma_code());
                self.bits.unsigned(INTRA_PATTERNS[usize::from(pattern)].into());
                Context { modes: modes.chosen, ..intra }
            }
            Prediction::Whole { luma, chroma } => {
                let has_luma = u32::from(!pattern.is_multiple_of(16));
                self.write_intra_type(1 + luma.luma_code() + 4 * u32::from(pattern / 16) + 12 * has_luma);
                self.bits.unsigned(chroma.chroma_code());
                intra
            }
            Prediction::Inter(vector) => {
                // One partition; in a fade, direct prediction.
                self.bits.unsigned(0);
                if self.kind == Kind::Predicted {
                    let expected = macroblock.neighbours.expected_vector();
                    self.bits.signed((vector.x - expected.x).into());
                    self.bits.signed((vector.y - expected.y).into());
                }
                self.bits.unsigned(INTER_PATTERNS[usize::from(pattern)].into());
                Context::skipped(vector)
            }
        }
    }

    fn write_samples(&mut self, source: &Tile) -> Context {
        self.write_intra_type(25);
        self.bits.align();
        let chroma = [0..8, 8..16].map(|plane| source[16..].iter().flat_map(move |row| &row[plane.clone()]));
        for &sample in source[..16].as_flattened().iter().chain(chroma.into_iter().flatten()) {
            self.bits.put(8, sample.into());
        }
        Context { vector: None, counts: [16; BLOCKS], ..Context::UNCHANGED }
    }
}

/// Returns the number of levels in each block.
#[simd]
fn write_residual<S: Simd>(_simd: S, bits: &mut BitWriter, macroblock: &Macroblock, pattern: u8) -> [u8; BLOCKS] {
    let Macroblock { residual, neighbours, .. } = macroblock;
    let is_whole = matches!(macroblock.prediction, Prediction::Whole { .. });
    let mut counts = [0; BLOCKS];
    if is_whole {
        cavlc::write(bits, &residual.luma_dc, Shape::Whole { around: neighbours.count_around(&counts, 0) });
    }
    let quarters = if is_whole && !pattern.is_multiple_of(16) { 15 } else { pattern };
    for (_, quarter) in QUARTERS.iter().enumerate().filter(|(at, _)| quarters >> at & 1 == 1) {
        for &index in quarter {
            let around = neighbours.count_around(&counts, index);
            let shape = if is_whole { Shape::WithoutDc { around } } else { Shape::Whole { around } };
            cavlc::write(bits, &residual.blocks[index], shape);
            counts[index] = residual.blocks[index].mask.count_ones() as u8;
        }
    }
    if pattern >= 16 {
        for levels in &residual.chroma_dc {
            cavlc::write(bits, levels, Shape::ChromaDc);
        }
    }
    if pattern >= 32 {
        for &index in CHROMA_PLANES.as_flattened() {
            let around = neighbours.count_around(&counts, index);
            cavlc::write(bits, &residual.blocks[index], Shape::WithoutDc { around });
            counts[index] = residual.blocks[index].mask.count_ones() as u8;
        }
    }
    counts
}
