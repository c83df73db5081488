//! From frame to frame: what changed, and which kind of frame codes that best.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use fearless_simd_macros::simd;

use crate::bits::BitWriter;
use crate::headers::{FRAME_NUMBER_BITS, Kind, SliceHeader};
use crate::history::History;
use crate::macroblock::Writer;
use crate::reference::{Reference, Vector};
use crate::residual::Residual;
use crate::slice::{self, Grades, Note, Slice};
use crate::tile::{self, Grid};
use crate::{Area, Format, Shift, Yuv, fade};

/// H.264's QP: six more doubles the step. Values are brought within 12 to 42.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quantizers {
    /// For what stands still.
    pub still: u8,
    /// For what changes from frame to frame. Once that comes to rest, it is refined.
    pub moving: u8,
}

/// How a frame differs from the one before.
#[derive(Clone, Copy, Debug, Default)]
pub struct Change<'a> {
    /// They hold every changed sample.
    pub areas: &'a [Area],
    /// Where they overlap, the last counts. A wrong one costs bytes, but no quality.
    pub shifts: &'a [Shift],
    pub motion: Motion,
}

/// What comes after a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    /// It stays, so all of it gets the finer quantiser.
    #[default]
    Resting,
    /// The next frames differ again. Parts that stop before the others are refined.
    Moving,
    /// The frames differ until the next key frame, as in a transition. Nothing is refined, and text is coarser still.
    Passing,
}

/// Each method appends one frame to `out`. The first must be a key frame, and all must have the size of the format.
pub struct Encoder {
    format: Format,
    grid: Grid,
    level: Level,
    grades: Grades,
    sources: History,
    decoded: History,
    reference: Reference,
    notes: Vec<Note>,
    bits: BitWriter,
    frame_number: u32,
    /// The number of the older reference frame, once there are two.
    anchor: Option<u32>,
}

impl Encoder {
    pub fn new(format: Format, quantizers: Quantizers) -> Self {
        let grid = Grid::covering(format.width, format.height);
        Self {
            format,
            grid,
            level: Level::new(),
            grades: Grades::new(quantizers),
            sources: History::new(grid.count()),
            decoded: History::new(grid.count()),
            reference: Reference::new(grid),
            notes: vec![Note::default(); grid.count()],
            bits: BitWriter::default(),
            frame_number: 0,
            anchor: None,
        }
    }

    /// A frame at which decoding can start. Nothing that follows depends on what came before, so runs from several
    /// encoders can be joined, as long as key frames that are next to each other differ in `id`.
    pub fn key_frame(&mut self, frame: &Yuv, id: u16, out: &mut Vec<u8>) {
        self.sources.restart();
        self.decoded.restart();
        self.notes.fill(Note::default());
        self.frame_number = 0;
        let whole = Area { right: self.format.width, bottom: self.format.height, ..Area::default() };
        dispatch!(self.level, simd => take_in(simd, &mut self.sources, self.grid, frame, whole, true));
        self.code(Kind::Key { id }, Motion::Resting, out);
    }

    /// Reads only the macroblocks of `frame` that `change` touches.
    pub fn frame(&mut self, frame: &Yuv, change: &Change, out: &mut Vec<u8>) {
        let (grid, count) = (self.grid, self.grid.count());
        for &area in change.areas {
            dispatch!(self.level, simd => take_in(simd, &mut self.sources, grid, frame, area, false));
        }
        self.notes.iter_mut().for_each(|note| note.hint = Vector::ZERO);
        for shift in change.shifts {
            let hint = Vector { x: (-4.0 * shift.dx).round() as i16, y: (-4.0 * shift.dy).round() as i16 };
            grid.within(shift.area).for_each(|(column, row)| self.notes[row * grid.columns + column].hint = hint);
        }
        let anchor_age = self.anchor.map(|anchor| self.frame_number - anchor);
        let fade = anchor_age.filter(|&age| age < (1 << FRAME_NUMBER_BITS) - 1).and_then(|anchor_age| {
            let weight = dispatch!(self.level, simd => fade::detect(simd, &self.sources, &self.decoded, count))?;
            Some(Kind::Fade { weight, anchor_age })
        });
        self.code(fade.unwrap_or(Kind::Predicted), change.motion, out);
    }

    /// Shows the last frame again, in about a dozen bytes.
    pub fn repeat(&mut self, out: &mut Vec<u8>) {
        self.header(Kind::Predicted, Motion::Resting).write_repeat(self.grid.count(), &mut self.bits, out);
        self.advance(Kind::Predicted);
    }

    /// What a decoder shows for the last frame.
    pub fn decoded(&mut self) -> Yuv {
        let padded = self.reference.ready(&self.decoded).frame();
        let (width, height) = (self.format.width as usize, self.format.height as usize);
        let crop = |plane: &[u8], shrink: usize| {
            let rows = plane.chunks(padded.width / shrink).take(height / shrink);
            rows.flat_map(|row| &row[..width / shrink]).copied().collect()
        };
        Yuv { width, height, luma: crop(&padded.luma, 1), blue: crop(&padded.blue, 2), red: crop(&padded.red, 2) }
    }

    fn header(&self, kind: Kind, motion: Motion) -> SliceHeader {
        let quantizer = if motion == Motion::Resting { &self.grades.fine } else { &self.grades.coarse }.quantizer;
        let frame_number = self.frame_number;
        SliceHeader { kind, picture_set: 0, frame_number, frame_number_bits: FRAME_NUMBER_BITS, quantizer }
    }

    fn code(&mut self, kind: Kind, motion: Motion, out: &mut Vec<u8>) {
        let header = self.header(kind, motion);
        header.write(&mut self.bits);
        let mut writer = Writer::new(&mut self.bits, kind, header.quantizer);
        let mut slice = Slice {
            grid: self.grid,
            kind,
            motion,
            grades: &self.grades,
            sources: &self.sources,
            decoded: &mut self.decoded,
            reference: &mut self.reference,
            notes: &mut self.notes,
            residual: Residual::default(),
            search_credit: 256,
        };
        dispatch!(self.level, simd => slice::code(simd, &mut slice, &mut writer));
        writer.finish();
        self.bits.finish_sample(out);
        self.reference.advance(&self.decoded);
        self.advance(kind);
    }

    fn advance(&mut self, kind: Kind) {
        self.anchor = match kind {
            Kind::Key { .. } => None,
            Kind::Predicted => Some(self.frame_number - 1),
            Kind::Fade { .. } => self.anchor,
        };
        let keep_anchor = matches!(kind, Kind::Fade { .. });
        self.sources.advance(keep_anchor);
        self.decoded.advance(keep_anchor);
        self.frame_number += 1;
    }
}

/// Keeps the macroblocks of `area` that differ from the frame before, or all of them.
#[simd]
fn take_in<S: Simd>(_simd: S, sources: &mut History, grid: Grid, frame: &Yuv, area: Area, all: bool) {
    for (column, row) in grid.within(area) {
        let (index, tile) = (row * grid.columns + column, tile::load(frame, column, row));
        if all || !tile::equal(&tile, sources.previous(index)) {
            sources.set(index, &tile);
        }
    }
}
