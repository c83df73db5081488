//! Paints areas of a frame, a band of rows to a task.
//!
//! Bands lie in the same place for a partial repaint as for a full one, so both do the same arithmetic.
//!
//! Layers with more bitmaps than the cache holds are painted in passes. Every band ends a pass before any starts the
//! next, so that they share each bitmap while it is cached.

use std::cell::RefCell;
use std::ops::Range;

use kinedeck_picture::kurbo::{Affine, Rect};
use kinedeck_picture::{Color, Layer, Sheet};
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
    /// What the target already holds.
    Kept,
}

/// Each band of `frame`, whole.
pub fn whole_bands(frame: Area) -> Vec<Area> {
    let band = |top: u32| Area { top, bottom: (top + BAND_HEIGHT).min(frame.bottom), ..frame };
    (0..frame.bottom).step_by(BAND_HEIGHT as usize).map(band).collect()
}

/// A layer that shows, with its bounds in pixels.
type Placed<'a> = (&'a Layer, Rect);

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

    /// Draws `layers` over `backdrop` within `areas`, and tells why anything was left out.
    pub fn paint(
        &self,
        layers: Range<usize>,
        mut backdrop: Backdrop,
        areas: &[Area],
        target: &mut Pixels,
    ) -> Vec<String> {
        if areas.is_empty() || target.data.is_empty() {
            return Vec::new();
        }
        let (placed, width) = (self.placed(layers), target.width);
        let is_parallel = areas.iter().map(|area| area.pixel_count()).sum::<u64>() >= LEAST_PARALLEL_PIXELS;
        let mut unpainted: Vec<_> = areas.iter().map(|&area| (area, &placed[..])).collect();
        let mut broken = Vec::new();
        while !unpainted.is_empty() {
            let paint_band = |(band, rows): (usize, &mut [[u8; 4]])| {
                let (top, mut left_over) = (band as u32 * BAND_HEIGHT, Vec::new());
                TOOLS.with_borrow_mut(|(canvas, scratch)| {
                    for &(area, layers) in unpainted.iter().filter(|(area, _)| area.top / BAND_HEIGHT == band as u32) {
                        let rest = self.record(layers, area, width, canvas);
                        left_over.extend((!rest.is_empty()).then_some((area, rest)));
                        let rows =
                            &mut rows[((area.top - top) * width) as usize..((area.bottom - top) * width) as usize];
                        finish_area(canvas, backdrop, area, rows, scratch);
                    }
                    (left_over, canvas.take_broken_pictures())
                })
            };
            let band_length = (width * BAND_HEIGHT) as usize;
            let (left_over, causes): (Vec<_>, Vec<_>) = if is_parallel {
                target.data.par_chunks_mut(band_length).enumerate().map(paint_band).unzip()
            } else {
                target.data.chunks_mut(band_length).enumerate().map(paint_band).unzip()
            };
            broken.extend(causes.into_iter().flatten());
            (unpainted, backdrop) = (left_over.concat(), Backdrop::Kept);
        }
        broken.dedup();
        broken
    }

    fn placed(&self, layers: Range<usize>) -> Vec<Placed<'a>> {
        let layers = self.sheet.layers[layers].iter();
        layers.filter_map(|layer| Some((layer, device_bounds(layer.bounds()?, self.scale)))).collect()
    }

    /// Puts on the canvas what shows in `area`, which lies within one band of a frame of this width. Returns the
    /// layers that must wait for the next pass.
    fn record<'p>(&self, placed: &'p [Placed<'a>], area: Area, width: u32, canvas: &mut Canvas) -> &'p [Placed<'a>] {
        let (top, window) = (area.top / BAND_HEIGHT * BAND_HEIGHT, area.to_rect());
        canvas.begin(width, BAND_HEIGHT, Area { top: area.top - top, bottom: area.bottom - top, ..area });
        for (index, (layer, _)) in placed.iter().enumerate().filter(|(_, (_, bounds))| bounds.overlaps(window)) {
            if canvas.is_full() {
                return &placed[index..];
            }
            canvas.layer(layer, Place::new(self.scale, f64::from(top)));
        }
        &[]
    }
}

/// Draws `sheet` over white, and hands each band to `take` while it is still in the processor's cache. No frame is
/// held unless the sheet needs several passes, and `take` must not draw. Also tells why anything was left out.
pub fn in_bands<T: Send>(
    sheet: &Sheet,
    width: u32,
    height: u32,
    take: impl Fn(&[[u8; 4]]) -> T + Sync,
) -> (Vec<T>, Vec<String>) {
    let (frame, layers) = (Area::of_size(width, height), 0..sheet.layers.len());
    let (painting, areas) = (Painting::new(sheet, frame), whole_bands(frame));
    let placed = painting.placed(layers.clone());
    let in_one_pass = |&area: &Area| {
        TOOLS.with_borrow_mut(|(canvas, scratch)| {
            let is_whole = painting.record(&placed, area, width, canvas).is_empty();
            let rows = first_pixels(scratch, area);
            canvas.finish(rows, TargetInit::Clear(Color::WHITE));
            let broken = canvas.take_broken_pictures();
            is_whole.then(|| (take(rows), broken))
        })
    };
    if let Some((bands, broken)) = areas.par_iter().map(in_one_pass).collect::<Option<(_, Vec<_>)>>() {
        return (bands, broken.concat());
    }
    let mut pixels = Pixels::new(width, height);
    let broken = painting.paint(layers, Backdrop::Color(Color::WHITE), &areas, &mut pixels);
    (pixels.data.par_chunks((width * BAND_HEIGHT) as usize).map(&take).collect(), broken)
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
    let pack = |from: &[[u8; 4]], packed: &mut [[u8; 4]]| {
        for (row, from) in packed.chunks_mut(width).zip(from.chunks(stride)) {
            row.copy_from_slice(&from[columns.clone()]);
        }
    };
    let mut finish = |packed: &mut [[u8; 4]]| match backdrop {
        Backdrop::Color(color) => canvas.finish(packed, TargetInit::Clear(color)),
        Backdrop::Pixels(under) => {
            pack(&under.data[area.top as usize * stride..], packed);
            canvas.finish(packed, TargetInit::SrcOver);
        }
        Backdrop::Kept => canvas.finish(packed, TargetInit::SrcOver),
    };
    if width == stride {
        return finish(rows);
    }
    let scratch = first_pixels(scratch, area);
    if matches!(backdrop, Backdrop::Kept) {
        pack(rows, scratch);
    }
    finish(scratch);
    for (row, painted) in rows.chunks_mut(stride).zip(scratch.chunks(width)) {
        row[columns.clone()].copy_from_slice(painted);
    }
}
