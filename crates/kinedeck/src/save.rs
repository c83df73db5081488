use std::io::Write;
use std::path::Path;

use kinedeck_export::{Monitor, Output, SlideWarning};
use kinedeck_formats::Format;

use crate::{Error, Presentation, RenderOptions, powerpoint};

impl Presentation {
    /// The deck as a file, with a list of what that format cannot hold.
    ///
    /// In the format that it was read from, all that was not edited keeps its bytes.
    pub fn to_bytes(&self, format: Format) -> Result<(Vec<u8>, Vec<SlideWarning>), Error> {
        self.written(format, &RenderOptions::default())
    }

    fn written(&self, format: Format, options: &RenderOptions) -> Result<(Vec<u8>, Vec<SlideWarning>), Error> {
        let (opened, now) = (&self.opened, self.editor().preview()?);
        let (bytes, losses) = options.on_threads(&now, || {
            let saved = (opened.format == Format::Pptx).then_some(&opened.as_read);
            let prepared = (format == Format::Pptx).then(|| powerpoint::prepared(&now, saved, &|| self.fonts()));
            let deck = prepared.as_ref().unwrap_or(&now);
            Ok(kinedeck_formats::write(&opened.bytes, opened.format, &opened.as_read, deck, format)?)
        })?;
        Ok((bytes, losses.into_iter().map(|lost| SlideWarning { slide: lost.slide, warning: lost.warning }).collect()))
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
            if options.strict {
                loss.refuse_loss()?;
            }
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
