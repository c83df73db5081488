use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use kinedeck_export::{Monitor, Output, SlideWarning};
use kinedeck_formats::Format;
use kinedeck_model::{Deck, SlideCell};
use rayon::prelude::*;

use crate::{Error, Presentation, RenderOptions, impress, powerpoint};

impl Presentation {
    /// The deck as a file, with a list of what that format cannot hold.
    ///
    /// In the format that it was read from, all that was not edited keeps its bytes.
    pub fn to_bytes(&self, format: Format) -> Result<(Vec<u8>, Vec<SlideWarning>), Error> {
        self.written(format, &RenderOptions::default())
    }

    fn written(&self, format: Format, options: &RenderOptions) -> Result<(Vec<u8>, Vec<SlideWarning>), Error> {
        let (opened, now) = (&self.opened, self.editor().preview()?);
        options.on_threads(&now, || {
            // A patch copies the slides that it has not read, but a conversion would lose them.
            if (opened.format == Format::Pptx) != (format == Format::Pptx) {
                crate::render::require_whole(&now, &Vec::from_iter(0..now.slides.len()))?;
            }
            let (baked, mut losses) = self.baked(&now, format);
            let saved = (opened.format == Format::Pptx).then_some(&opened.as_read);
            let deck = &match (opened.format, format) {
                (_, Format::Pptx) => powerpoint::prepared(&baked, saved, &|| self.fonts()),
                (Format::Pptx, _) => impress::prepared(&baked, &self.fonts()),
                _ => impress::with_fills_cropped(&baked, &opened.as_read, &|| self.fonts(), &mut losses),
            };
            let (bytes, lost) = kinedeck_formats::write(&opened.bytes, opened.format, &opened.as_read, deck, format)?;
            losses.extend(lost.into_iter().map(|lost| SlideWarning { slide: lost.slide, warning: lost.warning }));
            Ok((bytes, losses))
        })
    }

    /// The deck as the writers need it. Where a file is patched, its untouched slides are neither loaded nor baked.
    fn baked(&self, now: &Deck, format: Format) -> (Deck, Vec<SlideWarning>) {
        let opened = &self.opened;
        let is_patch = (opened.format == Format::Pptx) == (format == Format::Pptx);
        let sources: BTreeMap<_, _> =
            opened.folded.iter().zip(&opened.as_read.slides).map(|cells| (cells.0.id(), cells)).collect();
        let bake = |(index, cell): (usize, &Arc<SlideCell>)| {
            let is_same = |folded: &Arc<SlideCell>| Arc::ptr_eq(folded, cell) || folded.get() == cell.get();
            if let Some((_, as_read)) = sources.get(&cell.id()).filter(|(folded, _)| is_patch && is_same(folded)) {
                (Arc::clone(as_read), Vec::new())
            } else if let Some(baked) = kinedeck_bake::bake(now, index, || self.fonts(), format != Format::Pptx) {
                let losses = baked.losses.into_iter().map(|warning| SlideWarning { slide: Some(index + 1), warning });
                (SlideCell::loaded(baked.slide), losses.collect())
            } else {
                (cell.clone(), Vec::new())
            }
        };
        let (slides, losses): (_, Vec<_>) = now.slides.par_iter().enumerate().map(bake).unzip();
        (Deck { slides, ..now.clone() }, losses.concat())
    }

    /// Saves in the format that the extension names, and returns what that cannot hold.
    ///
    /// Whenever it is stopped, the path holds either the old file or the new one.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<SlideWarning>, Error> {
        let monitor = Monitor::default();
        self.save_with(path.as_ref(), &RenderOptions::default(), &monitor).map(|()| monitor.warnings())
    }

    /// As [`Presentation::save`], but never over the file that was opened. Of `options`, `strict` and `threads` apply.
    pub fn convert(&self, path: impl AsRef<Path>, options: &RenderOptions, monitor: &Monitor) -> Result<(), Error> {
        self.spare_source(path.as_ref())?;
        self.save_with(path.as_ref(), options, monitor)
    }

    fn save_with(&self, path: &Path, options: &RenderOptions, monitor: &Monitor) -> Result<(), Error> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = match extension.as_str() {
            "pptx" | "ppsx" | "potx" | "pptm" | "ppsm" | "potm" => Format::Pptx,
            "odp" | "otp" => Format::Odp,
            "fodp" => Format::FlatOdp,
            _ => return Err(Error::BadCall(format!("{} must end in .pptx, .odp or .fodp", path.display()))),
        };
        let (bytes, losses) = self.written(format, options)?;
        let bytes = kinedeck_formats::retype(bytes, &extension)?;
        for loss in losses {
            loss.tolerate(options.strict)?;
            monitor.warn(loss);
        }
        let mut output = Output::create(path)?;
        // On disk before the rename, or a power cut could leave the name on an empty file.
        let stored = output.file().write_all(&bytes).and_then(|()| output.file().sync_all());
        stored.map_err(|cause| output.error(cause))?;
        monitor.check()?;
        output.finish()?;
        Ok(())
    }
}
