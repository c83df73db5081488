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

/// A file name that may hold `%d` or `%04d` for a number. `%%` is a percent sign.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    before: String,
    /// The least number of digits, and the rest of the name.
    number: Option<(usize, String)>,
}

impl Pattern {
    pub fn new(path: &Path) -> Self {
        let text = path.to_string_lossy();
        let (mut before, mut rest) = (String::new(), text.as_ref());
        while let Some((plain, after)) = rest.split_once('%') {
            before.push_str(plain);
            let digits = after.bytes().take(2).take_while(u8::is_ascii_digit).count();
            if let Some(tail) = after[digits..].strip_prefix('d') {
                return Self { before, number: Some((after[..digits].parse().unwrap_or(0), tail.replace("%%", "%"))) };
            }
            before.push('%');
            rest = after.strip_prefix('%').unwrap_or(after);
        }
        Self { before: text.into_owned(), number: None }
    }

    pub fn is_numbered(&self) -> bool {
        self.number.is_some()
    }

    pub fn path(&self, number: usize) -> PathBuf {
        match &self.number {
            Some((digits, after)) => format!("{}{number:0digits$}{after}", self.before).into(),
            None => self.before.clone().into(),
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
