//! One PNG a slide, or a click.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kinedeck_layout::Stage;
use kinedeck_picture::{Frame, Sheet};
use kinedeck_png::Band;
use kinedeck_render::{BAND_HEIGHT, Pixels};
use rayon::prelude::*;

use crate::{ExportError, Job, Output};

/// A path whose file name may hold `%d` or `%04d` for a number. In such a name, `%%` is a percent sign.
///
/// Other percent signs are taken as they stand, as in `50%done` or `my%20deck`, and so are all in its folders.
pub struct Pattern {
    path: PathBuf,
    /// The name before the number, the least number of digits, and the rest of the name.
    number: Option<(String, usize, String)>,
}

impl Pattern {
    pub fn new(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let number = |(at, _)| {
            let (before, after): (&str, &str) = (&name[..at], &name[at + 1..]);
            let (digits, tail) = after.split_once('d')?;
            let is_escaped = before.bytes().rev().take_while(|byte| *byte == b'%').count() % 2 == 1;
            let is_width = matches!(digits.as_bytes(), [] | [b'1'..=b'9'] | [b'0', b'1'..=b'9']);
            (is_width && !is_escaped && !tail.starts_with(char::is_alphabetic))
                .then(|| (before.replace("%%", "%"), digits.parse().unwrap_or(0), tail.replace("%%", "%")))
        };
        Self { path: path.to_owned(), number: name.rmatch_indices('%').find_map(number) }
    }

    pub fn is_numbered(&self) -> bool {
        self.number.is_some()
    }

    pub fn path(&self, number: usize) -> PathBuf {
        match &self.number {
            Some((before, digits, after)) => self.path.with_file_name(format!("{before}{number:0digits$}{after}")),
            None => self.path.clone(),
        }
    }
}

/// The slide with this index as authored, or at rest before its first click and after each.
pub(crate) fn sheets(job: &Job, index: usize, each_click: bool) -> Result<(Arc<Stage>, Vec<Arc<Sheet>>), ExportError> {
    if each_click {
        job.clip(index).map(|clip| (clip.stage().clone(), clip.steps()))
    } else {
        job.stage(index).map(|stage| (stage.clone(), vec![Arc::new(stage.sheet())]))
    }
}

/// How many pictures each of the job's slides gives.
pub fn counts(job: &Job, each_click: bool) -> Vec<usize> {
    let clicks = |index: usize| kinedeck_motion::Clip::pace_of(job.deck, job.deck.slides[index].get(), &job.pacing);
    job.slides.par_iter().map(|index| if each_click { clicks(*index).clicks.len() + 1 } else { 1 }).collect()
}

/// The names that [`write`] gives: by slide number, or with `each_click` by a running count.
pub fn paths(job: &Job, pattern: &Pattern, each_click: bool) -> Vec<PathBuf> {
    match each_click {
        true => (1..=counts(job, true).iter().sum()).map(|number| pattern.path(number)).collect(),
        false => job.slides.iter().map(|index| pattern.path(index + 1)).collect(),
    }
}

/// No file takes its name until all are whole.
pub fn write(job: &Job, pattern: &Pattern, each_click: bool) -> Result<Vec<PathBuf>, ExportError> {
    job.monitor.set_total(job.slides.len() as u64);
    let paths = paths(job, pattern, each_click);
    let mut rest = paths.as_slice();
    let paths_by_slide: Vec<_> =
        counts(job, each_click).into_iter().filter_map(|count| rest.split_off(..count)).collect();
    let draft_slide = |(&index, paths): (&usize, &[PathBuf])| {
        let draft =
            |(sheet, path): (_, &PathBuf)| draft_frame(job, &Frame::Sheet(sheet), index, path).map(Output::close);
        let drafts = sheets(job, index, each_click)?.1.into_par_iter().zip(paths).map(draft);
        drafts.collect::<Result<Vec<_>, _>>().inspect(|_| job.monitor.advance(1))
    };
    let drafts = job.slides.par_iter().zip(paths_by_slide).map(draft_slide).collect::<Result<Vec<_>, _>>()?;
    drafts.into_iter().flatten().map(|draft| draft.finish()).collect()
}

/// Draws a frame of the slide with this index into a PNG file.
pub fn draft_frame(job: &Job, frame: &Frame, index: usize, path: &Path) -> Result<Output, ExportError> {
    let Frame::Sheet(sheet) = frame else { return draft_png(&job.pixels(frame, index)?, path) };
    job.monitor.check()?;
    let (bands, broken) = kinedeck_render::in_bands(sheet, job.width, job.height, |rows| Band::new(rows, job.width));
    job.report_broken(index, broken)?;
    draft(job.width, job.height, &bands, path)
}

/// `pixels` are opaque.
pub fn draft_png(pixels: &Pixels, path: &Path) -> Result<Output, ExportError> {
    draft(pixels.width, pixels.height, &bands(pixels), path)
}

fn draft(width: u32, height: u32, bands: &[Band], path: &Path) -> Result<Output, ExportError> {
    let mut output = Output::create(path)?;
    let written = kinedeck_png::encode(width, height, bands).and_then(|png| output.file().write_all(&png));
    written.map_err(|cause| output.error(cause))?;
    Ok(output)
}

fn bands(pixels: &Pixels) -> Vec<Band> {
    let bands = pixels.data.chunks((pixels.width * BAND_HEIGHT).max(1) as usize);
    bands.map(|rows| Band::new(rows, pixels.width)).collect()
}

/// `pixels` are opaque.
pub fn encode_png(pixels: &Pixels) -> io::Result<Vec<u8>> {
    kinedeck_png::encode(pixels.width, pixels.height, &bands(pixels))
}

/// `pixels` may be translucent.
pub fn encode_clear_png(pixels: Pixels) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.width, pixels.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels.into_straight_alpha())?;
    writer.finish()?;
    Ok(bytes)
}
