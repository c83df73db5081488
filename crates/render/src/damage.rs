//! Finds the pixels in which two lists of layers can differ.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use kinedeck_picture::Layer;
use kinedeck_picture::kurbo::{Affine, Rect};

use crate::bands::{BAND_HEIGHT, whole_bands};
use crate::canvas::device_bounds;
use crate::{Area, Damage, Shift};

/// The side of a video macroblock, on which damage has its edges.
pub const CELL: u32 = 16;
/// Cells of clean gap that are cheaper to repaint than to go round.
const LEAST_GAP: usize = 6;

pub struct Changes {
    /// No area crosses from one band to the next.
    pub damage: Damage,
    /// How many of the first layers are the same.
    pub still_layers: usize,
}

impl Changes {
    pub fn everything(frame: Area) -> Self {
        Self { damage: Damage { areas: whole_bands(frame), shifts: Vec::new() }, still_layers: 0 }
    }

    pub fn between(old: &[Layer], new: &[Layer], scale: Affine, frame: Area) -> Self {
        let still_layers = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let (old, new) = (&old[still_layers..], &new[still_layers..]);
        let mut cells = Cells::new(frame);
        let mut shifts = Vec::new();
        let area_of = |layer: &Layer| Some(cover(device_bounds(layer.bounds()?, scale), frame));

        // Layers that are kept, and in the same order, leave their pixels alone. All others are damage.
        let place_of: HashMap<_, _> =
            old.iter().zip(0..).map(|(layer, at)| (Arc::as_ptr(&layer.picture), at)).collect();
        let mut passed = 0;
        for layer in new {
            let next = old.get(passed).filter(|next| Arc::ptr_eq(&next.picture, &layer.picture)).map(|_| passed);
            let earlier = next.or_else(|| place_of.get(&Arc::as_ptr(&layer.picture)).copied());
            if let Some(at) = earlier.filter(|at| *at >= passed) {
                let kept = old[at] == *layer;
                old[passed..at + usize::from(!kept)].iter().filter_map(area_of).for_each(|area| cells.mark(area));
                passed = at + 1;
                if kept {
                    continue;
                }
            }
            if let Some(area) = area_of(layer) {
                cells.mark(area);
                shifts.extend(earlier.and_then(|at| shift(&old[at], layer, scale, area)));
            }
        }
        old[passed..].iter().filter_map(area_of).for_each(|area| cells.mark(area));
        Self { damage: Damage { areas: cells.areas(), shifts }, still_layers }
    }
}

fn cover(bounds: Rect, frame: Area) -> Area {
    let bounds = bounds.expand();
    Area {
        left: (bounds.x0 as u32).min(frame.right),
        top: (bounds.y0 as u32).min(frame.bottom),
        right: (bounds.x1 as u32).min(frame.right),
        bottom: (bounds.y1 as u32).min(frame.bottom),
    }
}

/// How far the middle of the picture moved.
fn shift(old: &Layer, new: &Layer, scale: Affine, area: Area) -> Option<Shift> {
    let middle = new.picture.bounds()?.center();
    let travel = scale * new.transform * middle - scale * old.transform * middle;
    let moved = travel.is_finite() && travel.hypot2() > 0.0 && !area.is_empty();
    moved.then_some(Shift { area, dx: travel.x as f32, dy: travel.y as f32 })
}

struct Cells {
    frame: Area,
    columns: usize,
    dirty: Vec<bool>,
}

impl Cells {
    fn new(frame: Area) -> Self {
        let columns = frame.right.div_ceil(CELL).max(1) as usize;
        Self { frame, columns, dirty: vec![false; columns * frame.bottom.div_ceil(CELL) as usize] }
    }

    fn mark(&mut self, area: Area) {
        if area.is_empty() {
            return;
        }
        let span = |from: u32, to: u32| (from / CELL) as usize..to.div_ceil(CELL) as usize;
        for row in span(area.top, area.bottom) {
            self.dirty[row * self.columns..][span(area.left, area.right)].fill(true);
        }
    }

    /// In each band, one area for each run of dirty columns.
    fn areas(&self) -> Vec<Area> {
        let band_rows = (BAND_HEIGHT / CELL) as usize;
        let mut areas = Vec::new();
        for (band, cells) in self.dirty.chunks(band_rows * self.columns).enumerate() {
            let rows = || cells.chunks(self.columns);
            let mut runs: Vec<Range<usize>> = Vec::new();
            for column in (0..self.columns).filter(|column| rows().any(|row| row[*column])) {
                match runs.last_mut() {
                    Some(run) if column < run.end + LEAST_GAP => run.end = column + 1,
                    _ => runs.push(column..column + 1),
                }
            }
            for run in runs {
                let touched = |row: &[bool]| row[run.clone()].contains(&true);
                let (first, last) = (rows().position(touched).unwrap_or(0), rows().rposition(touched).unwrap_or(0));
                areas.push(Area {
                    left: run.start as u32 * CELL,
                    top: (band * band_rows + first) as u32 * CELL,
                    right: (run.end as u32 * CELL).min(self.frame.right),
                    bottom: ((band * band_rows + last + 1) as u32 * CELL).min(self.frame.bottom),
                });
            }
        }
        areas
    }
}
