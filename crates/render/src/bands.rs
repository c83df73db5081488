//! Paints areas of a frame, a band of rows to a task.
//!
//! Bands lie in the same place for a partial repaint as for a full one, so both do the same arithmetic.

use std::cell::RefCell;
use std::ops::Range;

use kinedeck_picture::kurbo::{Affine, Rect};
use kinedeck_picture::{Color, Layer, Sheet};
use rayon::prelude::*;
use vello_cpu::TargetInit;

use crate::canvas::{Canvas, Place, device_bounds};
use crate::damage::Changes;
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
        let (placed, width) = (self.placed(layers), target.width);
        let paint_band = |(band, rows): (usize, &mut [[u8; 4]])| {
            let top = band as u32 * BAND_HEIGHT;
            TOOLS.with_borrow_mut(|(canvas, scratch)| {
                for &area in areas.iter().filter(|area| area.top / BAND_HEIGHT == band as u32) {
                    self.record(&placed, area, width, canvas);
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

    /// Each layer that shows, with its bounds in pixels.
    fn placed(&self, layers: Range<usize>) -> Vec<(&'a Layer, Rect)> {
        let layers = self.sheet.layers[layers].iter();
        layers.filter_map(|layer| Some((layer, device_bounds(layer.bounds()?, self.scale)))).collect()
    }

    /// Puts on the canvas what shows in `area`, which lies within one band of a frame of this width.
    fn record(&self, placed: &[(&Layer, Rect)], area: Area, width: u32, canvas: &mut Canvas) {
        let top = area.top / BAND_HEIGHT * BAND_HEIGHT;
        let window = Rect::new(area.left.into(), area.top.into(), area.right.into(), area.bottom.into());
        canvas.begin(width, BAND_HEIGHT, Area { top: area.top - top, bottom: area.bottom - top, ..area });
        for (layer, _) in placed.iter().filter(|(_, bounds)| bounds.overlaps(window)) {
            canvas.layer(layer, Place::new(self.scale, f64::from(top)));
        }
    }
}

/// Draws `sheet` over white, and hands each band to `take` while it is still in the processor's cache. No frame is
/// ever held, and `take` must not draw. Also tells why any picture was left out.
pub fn in_bands<T: Send>(
    sheet: &Sheet,
    width: u32,
    height: u32,
    take: impl Fn(&[[u8; 4]]) -> T + Sync,
) -> (Vec<T>, Vec<String>) {
    let frame = Area { left: 0, top: 0, right: width, bottom: height };
    let painting = Painting::new(sheet, frame);
    let placed = painting.placed(0..sheet.layers.len());
    let paint_band = |area: Area| {
        TOOLS.with_borrow_mut(|(canvas, scratch)| {
            painting.record(&placed, area, width, canvas);
            let rows = first_pixels(scratch, area);
            canvas.finish(rows, TargetInit::Clear(Color::WHITE));
            (take(rows), canvas.take_broken_pictures())
        })
    };
    let (bands, broken): (_, Vec<_>) = Changes::everything(frame).damage.areas.into_par_iter().map(paint_band).unzip();
    (bands, broken.concat())
}

/// As many as `area` has. What they hold is left from earlier work.
fn first_pixels(scratch: &mut Vec<[u8; 4]>, area: Area) -> &mut [[u8; 4]] {
    let count = area.pixel_count() as usize;
    scratch.resize(count.max(scratch.len()), [0; 4]);
    &mut scratch[..count]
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
    let scratch = first_pixels(scratch, area);
    finish(scratch);
    for (row, painted) in rows.chunks_mut(stride).zip(scratch.chunks(width)) {
        row[columns.clone()].copy_from_slice(painted);
    }
}
