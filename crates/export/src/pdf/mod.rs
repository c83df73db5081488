//! PDF: vectors, selectable text, links and an outline of the slides' titles.

mod artist;
mod bitmaps;
mod convert;
mod links;

use std::io::Write;
use std::path::Path;

use artist::Artist;
use bitmaps::{Filtered, Images};
use krilla::Document;
use krilla::metadata::Metadata;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use links::Pages;
use rayon::prelude::*;

use crate::{ExportError, Job, Output, stills};

/// Slides laid out side by side at a time, which bounds memory.
const BATCH: usize = 32;

/// A page for each slide, or with `each_click` one before the first click and after each.
pub fn write(job: &Job, each_click: bool, path: &Path) -> Result<(), ExportError> {
    let mut output = Output::create(path)?;
    job.monitor.set_total(job.slides.len() as u64);
    let settings = PageSettings::from_wh(job.deck.width.points() as f32, job.deck.height.points() as f32)
        .ok_or_else(|| ExportError::Failed("the slide's size does not make a PDF page".into()))?;
    let pages = Pages::new(job, &stills::counts(job, each_click));
    let images = Images::default();
    let prepare = |index: &usize| {
        stills::sheets(job, *index, each_click).map(|(stage, sheets)| (stage, Filtered::of(&sheets, &images), sheets))
    };
    let (mut document, mut outline, mut artist) = (Document::new(), Outline::new(), Artist::new(&images));
    let mut place = 0;
    for batch in job.slides.chunks(BATCH) {
        let stills: Vec<_> = batch.par_iter().map(prepare).collect();
        for (&index, laid_out) in batch.iter().zip(stills) {
            let (stage, filtered, sheets) = laid_out?;
            artist.filtered = filtered;
            for sheet in &sheets {
                job.monitor.check()?;
                let mut page = document.start_page_with(settings.clone());
                artist.sheet(&mut page.surface(), sheet);
                pages.links(&stage, sheet, place).into_iter().for_each(|link| page.add_annotation(link));
            }
            job.report(index, artist.take_warnings())?;
            let title = stage.slide.title().unwrap_or_else(|| format!("Slide {}", index + 1));
            outline.push_child(OutlineNode::new(title, pages.start_of(place)));
            job.monitor.advance(1);
            place += 1;
        }
    }
    document.set_outline(outline);
    let metadata = Metadata::new().producer("kinedeck".into());
    document.set_metadata(if job.deck.title.is_empty() { metadata } else { metadata.title(job.deck.title.clone()) });
    let bytes = document.finish().map_err(|cause| ExportError::Failed(format!("the PDF cannot be made: {cause}")))?;
    output.file().write_all(&bytes).map_err(|cause| output.error(cause))?;
    output.finish().map(drop)
}
