//! Decides how each macroblock of a frame is coded.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::encoder::{Motion, Quantizers};
use crate::fade;
use crate::headers::Kind;
use crate::history::History;
use crate::intra::{self, Around};
use crate::intra_small::{self, Trial};
use crate::macroblock::{Context, Macroblock, Neighbours, Prediction, Writer};
use crate::reference::{Reference, Vector};
use crate::residual::Residual;
use crate::search::{self, Search, vector_bits};
use crate::tile::{self, Grid, Tile};
use crate::transform::{QUANTIZER_RANGE, Quantizer, chroma_quantizer};

/// A coarse macroblock is refined when it has stood still for so many frames, even if others still move.
const SETTLING_FRAMES: u8 = 4;
/// Up to this contrast a macroblock is smooth. Errors show there, and cost little to mend.
const SMOOTH: u8 = 6;
/// From this contrast on a macroblock holds letters or lines, whose edges hide errors that a photograph would show.
const STARK: u8 = 128;

/// How finely a macroblock is coded.
pub struct Grade {
    pub quantizer: u8,
    /// For luma and chroma.
    intra: [Quantizer; 2],
    inter: [Quantizer; 2],
    /// The weight of levels below which an inter block goes without.
    least_weight: i16,
    /// The distance that one bit is worth.
    bit_cost: u32,
    /// The size of a quantisation step, in sixteenths of a sample.
    step: u32,
}

impl Grade {
    fn new(quantizer: u8, inter_rounding: f32, least_weight: i16) -> Self {
        let pair = |rounding| [quantizer, chroma_quantizer(quantizer)].map(|value| Quantizer::new(value, rounding));
        let step = [10, 11, 13, 14, 16, 18][usize::from(quantizer % 6)] << (quantizer / 6);
        let bit_cost = (step / 40).max(1);
        Self { quantizer, intra: pair(0.36), inter: pair(inter_rounding), least_weight, bit_cost, step }
    }
}

pub struct Grades {
    pub fine: Grade,
    pub coarse: Grade,
    /// For stark macroblocks in passing.
    rough: Grade,
}

impl Grades {
    pub fn new(Quantizers { still, moving }: Quantizers) -> Self {
        let still = still.clamp(*QUANTIZER_RANGE.start(), *QUANTIZER_RANGE.end());
        // One macroblock's quantiser may differ from the last one's by 25 at most.
        let coarser = |wanted: u8| Grade::new(wanted.clamp(still, *QUANTIZER_RANGE.end().min(&(still + 25))), 0.17, 3);
        Self { fine: Grade::new(still, 0.33, 1), coarse: coarser(moving), rough: coarser(moving.saturating_add(4)) }
    }
}

/// What is known about a macroblock from frame to frame.
#[derive(Clone, Copy, Default)]
pub struct Note {
    /// Frames until it is refined; 0 if it needs no refining.
    pub unsettled: u8,
    /// From the caller, for this frame.
    pub hint: Vector,
    /// Its last vector.
    pub vector: Vector,
}

pub struct Slice<'a> {
    pub grid: Grid,
    pub kind: Kind,
    pub motion: Motion,
    pub grades: &'a Grades,
    pub sources: &'a History,
    pub decoded: &'a mut History,
    pub reference: &'a mut Reference,
    pub notes: &'a mut [Note],
    pub residual: Residual,
    /// Searching stops paying where nothing moves: failures use this up, and finds restore it.
    pub search_credit: i32,
}

/// One macroblock in the making.
struct Task<'a> {
    index: usize,
    /// Column and row.
    place: (usize, usize),
    source: &'a Tile,
    grade: &'a Grade,
    neighbours: &'a Neighbours<'a>,
}

#[simd]
pub fn code<S: Simd>(simd: S, slice: &mut Slice, writer: &mut Writer) {
    let Grid { columns, rows } = slice.grid;
    let (mut above, mut current) = (vec![Context::UNCHANGED; columns], vec![Context::UNCHANGED; columns]);
    let (sources, grades) = (slice.sources, slice.grades);
    for row in 0..rows {
        for column in 0..columns {
            let index = row * columns + column;
            let neighbours = Neighbours {
                left: column.checked_sub(1).map(|left| &current[left]),
                above: (row > 0).then(|| &above[column]),
                diagonal: above.get(column + 1).or(above.get(column.wrapping_sub(1))).filter(|_| row > 0),
            };
            let grade = slice.grade(index, grades);
            current[column] = if grade.is_none() && neighbours.skip_vector() == Vector::ZERO {
                writer.skip();
                Context::UNCHANGED
            } else {
                let (place, source) = ((column, row), sources.current(index));
                let task = Task { index, place, source, grade: grade.unwrap_or(&grades.fine), neighbours: &neighbours };
                code_macroblock(simd, slice, writer, task, grade.is_some())
            };
        }
        std::mem::swap(&mut above, &mut current);
    }
}

#[simd]
fn code_macroblock<S: Simd>(simd: S, slice: &mut Slice, writer: &mut Writer, mut task: Task, is_due: bool) -> Context {
    let mut shown = [[0; 16]; 24];
    let prediction = match slice.kind {
        Kind::Key { .. } => slice.code_intra(simd, &task, u32::MAX, &mut shown),
        _ if is_due => Some(slice.code_change(simd, &mut task, &mut shown)),
        _ => None,
    };
    let prediction = prediction.unwrap_or_else(|| {
        shown = *slice.decoded.previous(task.index);
        slice.unchanged()
    });
    let Task { index, neighbours, .. } = task;
    let macroblock = Macroblock { prediction, residual: &slice.residual, quantizer: task.grade.quantizer, neighbours };
    let context = writer.write(simd, &macroblock, task.source, &mut shown);
    if matches!(slice.kind, Kind::Key { .. }) || !tile::equal(&shown, slice.decoded.previous(index)) {
        slice.decoded.set(index, &shown);
    }
    slice.notes[index].vector = context.vector.unwrap_or_default();
    context
}

impl<'a> Slice<'a> {
    /// How the macroblock is to be coded; `None` if it can stay as it is.
    #[inline(always)]
    fn grade(&mut self, index: usize, grades: &'a Grades) -> Option<&'a Grade> {
        let unsettled = &mut self.notes[index].unsettled;
        // A fade carries on whatever has left the anchor, unless it is told otherwise.
        let is_fade = matches!(self.kind, Kind::Fade { .. });
        let is_changed = self.sources.is_new(index) || (is_fade && self.decoded.has_left_anchor(index));
        let is_time_to_refine = match self.motion {
            Motion::Resting => *unsettled > 0,
            Motion::Moving => *unsettled == 1 && !is_fade,
            Motion::Passing => false,
        };
        if is_changed && self.motion != Motion::Resting {
            *unsettled = SETTLING_FRAMES;
            Some(&grades.coarse)
        } else if is_changed || is_time_to_refine {
            *unsettled = 0;
            Some(&grades.fine)
        } else {
            *unsettled -= u8::from(*unsettled > 1);
            None
        }
    }

    #[inline(always)]
    fn unchanged(&mut self) -> Prediction {
        self.residual.clear_luma();
        self.residual.clear_chroma();
        Prediction::Inter(Vector::ZERO)
    }

    #[inline(always)]
    fn code_change<'b, S: Simd>(&mut self, simd: S, task: &mut Task<'b>, shown: &mut Tile) -> Prediction
    where
        'a: 'b,
    {
        let (index, source) = (task.index, task.source);
        *shown = match self.kind {
            Kind::Fade { weight, .. } => {
                fade::predict(simd, self.decoded.previous(index), self.decoded.anchor(index), weight)
            }
            _ => *self.decoded.previous(index),
        };
        let is_coarse = self.notes[index].unsettled > 0;
        let contrast = tile::contrast(source);
        let tolerance = match (is_coarse, contrast) {
            (false, _) => 0,
            (true, 0..=SMOOTH) => 1,
            // A third of a step.
            (true, _) => (task.grade.step / 48) as u8,
        };
        if tile::largest_gap(source, shown) <= tolerance {
            return self.unchanged();
        }
        if contrast <= SMOOTH {
            task.grade = &self.grades.fine;
        } else if contrast >= STARK && self.motion == Motion::Passing {
            task.grade = &self.grades.rough;
        }

        let grade = task.grade;
        let (mut vector, mut cost) = (Vector::ZERO, tile::distance(&source[..16], &shown[..16]));
        // How far each row is from the one above: about what intra prediction would leave.
        let texture = tile::distance(&source[..15], &source[1..16]);
        if self.kind == Kind::Predicted && contrast > 0 && self.sources.is_new(index) {
            (vector, cost) = self.find_motion(simd, task, cost, texture, shown);
        }
        if (contrast <= SMOOTH || cost > texture * 3 / 4)
            && let Some(prediction) = self.code_intra(simd, task, cost + u32::from(contrast == 0), shown)
        {
            return prediction;
        }
        if vector != Vector::ZERO {
            self.reference.predict_chroma(simd, task.place, vector, shown);
        }
        self.residual.code_luma(simd, &grade.inter[0], grade.least_weight, source, shown);
        self.residual.code_chroma(simd, &grade.inter[1], grade.least_weight, source, shown);
        Prediction::Inter(vector)
    }

    /// The best vector and its cost, given the distance of staying in place. Its luma is left in `shown`.
    #[inline(always)]
    fn find_motion<S: Simd>(
        &mut self,
        simd: S,
        task: &Task,
        distance: u32,
        texture: u32,
        shown: &mut Tile,
    ) -> (Vector, u32) {
        let Task { place, source, grade, neighbours, .. } = *task;
        let (note, expected, bit_cost) = (self.notes[task.index], neighbours.expected_vector(), grade.bit_cost);
        let [left, above, diagonal] = neighbours.vectors().map(Option::unwrap_or_default);
        let candidates = [expected, note.hint, left, above, diagonal, note.vector];
        let may_search = self.motion != Motion::Resting && note.hint == Vector::ZERO && texture > grade.step;
        self.search_credit += i32::from(may_search);
        let may_search = may_search && self.search_credit > 0;
        if !may_search && candidates == [Vector::ZERO; 6] {
            return (Vector::ZERO, distance);
        }

        let cost = distance + bit_cost * vector_bits(Vector::ZERO, expected);
        let reference = self.reference.ready(self.decoded);
        let mut search = Search { reference, source, shown, place, expected, bit_cost, vector: Vector::ZERO, cost };
        let good_enough = grade.step / 2 + texture / 8;
        for (at, &vector) in candidates.iter().enumerate() {
            let is_worth_trying = at < 2 || search.cost > good_enough;
            if is_worth_trying && vector != Vector::ZERO && !candidates[..at].contains(&vector) {
                search::probe(simd, &mut search, vector);
            }
        }
        if may_search && search.cost > 2 * good_enough {
            let before = search.cost;
            if search.cost > texture / 2 {
                search::roam(simd, &mut search);
            }
            if search.cost < 2 * texture {
                search::polish(simd, &mut search);
            }
            let has_paid = search.cost < before * 3 / 4 && search.cost < texture;
            self.search_credit = (self.search_credit + if has_paid { 32 } else { -32 }).min(1024);
        }
        (search.vector, search.cost)
    }

    /// Codes the macroblock from its edges, unless that costs `budget` or more.
    #[inline(always)]
    fn code_intra<S: Simd>(&mut self, simd: S, task: &Task, budget: u32, shown: &mut Tile) -> Option<Prediction> {
        code_intra(simd, self, task, budget, shown)
    }
}

#[simd]
fn code_intra<S: Simd>(simd: S, slice: &mut Slice, task: &Task, budget: u32, shown: &mut Tile) -> Option<Prediction> {
    let Task { index, place: (column, row), source, grade, neighbours } = *task;
    let (decoded, residual, columns) = (&*slice.decoded, &mut slice.residual, slice.grid.columns);
    let around = &Around {
        left: (column > 0).then(|| decoded.current(index - 1)),
        above: (row > 0).then(|| decoded.current(index - columns)),
        above_left: (row > 0 && column > 0).then(|| decoded.current(index - columns - 1)),
        above_right: (row > 0 && column + 1 < columns).then(|| decoded.current(index - columns + 1)),
    };
    let [quantizer, chroma_quantizer] = &grade.intra;
    let mut whole = [[0; 16]; 24];
    let (luma, distance) = intra::predict_luma(simd, around, source, &mut whole);

    // Sixteen modes take at least this many bits more than one.
    let overhead = 24 * grade.bit_cost;
    let mut modes = None;
    if distance.min(budget) > overhead + grade.step && tile::contrast(source) > SMOOTH {
        let [left_modes, above_modes] =
            [neighbours.left, neighbours.above].map(|context| &context.unwrap_or(&Context::UNCHANGED).modes);
        let budget = distance.min(budget) - overhead;
        let trial = Trial { around, left_modes, above_modes, quantizer, bit_cost: grade.bit_cost, budget };
        modes = intra_small::code(simd, &trial, source, residual, shown);
    }
    if modes.is_none() {
        if distance >= budget && tile::contrast(source) > 0 {
            return None;
        }
        shown[..16].copy_from_slice(&whole[..16]);
        match distance {
            0 => residual.clear_luma(),
            _ => residual.code_luma_with_dc(simd, quantizer, source, shown),
        }
    }
    let chroma = intra::predict_chroma(around, source, shown);
    residual.code_chroma(simd, chroma_quantizer, 0, source, shown);
    Some(modes.map_or(Prediction::Whole { luma, chroma }, |modes| Prediction::Small { modes, chroma }))
}
