//! Paints areas of a frame, a band of rows to a task.
//!
//! Bands lie in the same place for a partial repaint as for a full one, so both do the same arithmetic.

use std::cell::RefCell;
use std::ops::Range;

use kinedeck_picture::kurbo::{Affine, Rect};
use kinedeck_picture::{Color, Sheet};
use rayon::prelude::*;
use vello_cpu::TargetInit;

use crate::canvas::{Canvas, Place, device_bounds};
use crate::{Area, Pixels};

/// Tall enough that few shapes are drawn twice, and short enough to stay in the processor's cache.
pub const BAND_HEIGHT: u32 = 128;

/// Below this many pixels, waking another thread costs more than it saves.
const LEAST_PARALLEL_PIXELS: u64 = 150_000;

thread_local! {
    /// Kept for its glyph outlines and buffers.
    static TOOLS: RefCell<(Canvas, Vec<[u8; 4]>)> = RefCell::new((Canvas::new(), Vec::new()));
}

#[derive(Clone, Copy)]
pub enum Backdrop<'a> {
    Color(Color),
    Pixels(&'a Pixels),
}

/// A sheet, placed on a frame.
pub struct Painting<'a> {
    sheet: &'a Sheet,
    /// Points to pixels.
    pub scale: Affine,
}

impl<'a> Painting<'a> {
    pub fn new(sheet: &'a Sheet, frame: Area) -> Self {
        let (width, height) = (f64::from(frame.right), f64::from(frame.bottom));
        Self { sheet, scale: Affine::scale_non_uniform(width / sheet.size.width, height / sheet.size.height) }
    }

    /// Draws `layers` over `backdrop` within `areas`, and tells why any picture was left out.
    pub fn paint(&self, layers: Range<usize>, backdrop: Backdrop, areas: &[Area], target: &mut Pixels) -> Vec<String> {
        if areas.is_empty() || target.data.is_empty() {
            return Vec::new();
        }
        let placed: Vec<_> = (self.sheet.layers[layers].iter())
            .filter_map(|layer| Some((layer, device_bounds(layer.bounds()?, self.scale))))
            .collect();
        let width = target.width;
        let paint_band = |(band, rows): (usize, &mut [[u8; 4]])| {
            let top = band as u32 * BAND_HEIGHT;
            let place = Place::new(self.scale, f64::from(top));
            TOOLS.with_borrow_mut(|(canvas, scratch)| {
                for &area in areas.iter().filter(|area| area.top / BAND_HEIGHT == band as u32) {
                    let window = Rect::new(area.left.into(), area.top.into(), area.right.into(), area.bottom.into());
                    canvas.begin(width, BAND_HEIGHT, Area { top: area.top - top, bottom: area.bottom - top, ..area });
                    for (layer, _) in placed.iter().filter(|(_, bounds)| bounds.overlaps(window)) {
                        canvas.layer(layer, place);
                    }
                    let rows = &mut rows[((area.top - top) * width) as usize..((area.bottom - top) * width) as usize];
                    finish_area(canvas, backdrop, area, rows, scratch);
                }
                canvas.take_broken_pictures()
            })
        };
        let band_length = (width * BAND_HEIGHT) as usize;
        let mut broken: Vec<_> = if areas.iter().map(|area| area.pixel_count()).sum::<u64>() < LEAST_PARALLEL_PIXELS {
            target.data.chunks_mut(band_length).enumerate().flat_map(paint_band).collect()
        } else {
            target.data.par_chunks_mut(band_length).enumerate().flat_map_iter(paint_band).collect()
        };
        broken.dedup();
        broken
    }
}

/// Rasterises the canvas into `area`, whose whole rows are `rows`.
fn finish_area(canvas: &mut Canvas, backdrop: Backdrop, area: Area, rows: &mut [[u8; 4]], scratch: &mut Vec<[u8; 4]>) {
    let (stride, width) = (rows.len() / area.height() as usize, area.width() as usize);
    let columns = area.left as usize..area.right as usize;
    let mut finish = |packed: &mut [[u8; 4]]| match backdrop {
        Backdrop::Color(color) => canvas.finish(packed, TargetInit::Clear(color)),
        Backdrop::Pixels(under) => {
            for (row, under) in packed.chunks_mut(width).zip(under.data.chunks(stride).skip(area.top as usize)) {
                row.copy_from_slice(&under[columns.clone()]);
            }
            canvas.finish(packed, TargetInit::SrcOver);
        }
    };
    if width == stride {
        return finish(rows);
    }
    scratch.resize(area.pixel_count() as usize, [0; 4]);
    finish(scratch);
    for (row, painted) in rows.chunks_mut(stride).zip(scratch.chunks(width)) {
        row[columns.clone()].copy_from_slice(painted);
    }
}
