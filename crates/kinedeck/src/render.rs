use std::path::{Path, PathBuf};
use std::sync::Arc;

use kinedeck_export::stills::{self, Pattern};
use kinedeck_export::video::{self, Container};
use kinedeck_export::{ExportError, Job, Monitor, SlideWarning, painting, pdf};
use kinedeck_model::Deck;
use kinedeck_picture::Frame;
use kinedeck_render::Pixels;
use rayon::prelude::*;

use crate::{Error, GpuUse, Moment, Presentation, RenderOptions, Selection};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Video(Container),
    Png,
    Pdf,
}

impl Kind {
    fn of(path: &Path) -> Result<Self, Error> {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "mp4" | "m4v" => Ok(Self::Video(Container::Mp4)),
            "webm" => Ok(Self::Video(Container::WebM)),
            "gif" => Ok(Self::Video(Container::Gif)),
            "pdf" => Ok(Self::Pdf),
            "png" => Ok(Self::Png),
            _ => Err(Error::BadCall(format!("{} must end in .mp4, .webm, .gif, .pdf or .png", path.display()))),
        }
    }
}

impl Presentation {
    /// Writes MP4, WebM, GIF, PDF or PNG, by the extension of `output`, and returns the files written.
    ///
    /// A PNG's name holds `%d` or `%04d` for the slide's number. Warnings gather in `monitor`.
    pub fn render(
        &self,
        output: impl AsRef<Path>,
        options: &RenderOptions,
        monitor: &Monitor,
    ) -> Result<Vec<PathBuf>, Error> {
        let output = output.as_ref();
        let kind = Kind::of(output)?;
        if options.each_click && matches!(kind, Kind::Video(_)) {
            return Err(Error::BadCall("--each-click is for PNG and PDF; a video plays every click".into()));
        }
        let sound = &options.video.sound;
        let is_misplaced = match kind {
            Kind::Video(container) => container == Container::Gif && sound.needs_tracks(),
            _ => sound.needs_tracks() || !sound.subtitle_files.is_empty(),
        };
        if is_misplaced {
            return Err(Error::BadCall("narration, speech, subtitles and chapters are for .mp4 and .webm".into()));
        }
        sound.subtitle_files.iter().try_for_each(|file| self.spare_source(file))?;
        self.spare_source(output)?;
        let step = if matches!(kind, Kind::Video(Container::Mp4 | Container::WebM)) { 2 } else { 1 };
        options.on_threads(self.deck(), || {
            let job = self.job(&options.slides, step, options, monitor)?;
            match kind {
                Kind::Video(container) => video::write(&job, container, &options.video, output)?,
                Kind::Pdf => pdf::write(&job, options.each_click, output)?,
                Kind::Png => return self.render_stills(&job, &Pattern::new(output), options.each_click),
            }
            Ok(vec![output.to_owned()])
        })
    }

    fn render_stills(&self, job: &Job, pattern: &Pattern, each_click: bool) -> Result<Vec<PathBuf>, Error> {
        let paths = stills::paths(job, pattern, each_click);
        if paths.len() > 1 && !pattern.is_numbered() {
            let count = paths.len();
            return Err(Error::BadCall(format!("{count} pictures need a numbered name, such as out/%04d.png")));
        }
        paths.iter().try_for_each(|path| self.spare_source(path))?;
        Ok(stills::write(job, pattern, each_click)?)
    }

    /// One picture of slide `number`.
    pub fn frame(
        &self,
        number: usize,
        moment: Moment,
        options: &RenderOptions,
        monitor: &Monitor,
    ) -> Result<Pixels, Error> {
        self.with_frame(number, moment, options, monitor, |job, frame| job.pixels(frame, number - 1))
    }

    fn with_frame<T: Send>(
        &self,
        number: usize,
        moment: Moment,
        options: &RenderOptions,
        monitor: &Monitor,
        draw: impl FnOnce(&Job, &Frame) -> Result<T, ExportError> + Send,
    ) -> Result<T, Error> {
        options.on_threads(self.deck(), || {
            let job = self.job(&Selection::single(number), 1, options, monitor)?;
            let index = number - 1;
            let frame = match moment {
                Moment::Authored => Frame::Sheet(Arc::new(job.stage(index)?.sheet())),
                Moment::Time(time) => Frame::Sheet(job.clip(index)?.sheet(time)),
                Moment::Colliders(time) => Frame::Sheet(job.clip(index)?.sheet_with_colliders(time)),
                Moment::Progress(progress) if (0.0..=1.0).contains(&progress) => {
                    let before = job.slide_before(index).map(|before| job.clip(before)).transpose()?;
                    job.clip(index)?.entrance(before.as_ref()).frame(progress)
                }
                Moment::Progress(_) => return Err(Error::BadCall("progress runs from 0 to 1".into())),
            };
            Ok(draw(&job, &frame)?)
        })
    }

    /// [`Presentation::frame`], as a PNG file.
    pub fn save_frame(
        &self,
        number: usize,
        moment: Moment,
        output: impl AsRef<Path>,
        options: &RenderOptions,
        monitor: &Monitor,
    ) -> Result<(), Error> {
        let output = output.as_ref();
        self.spare_source(output)?;
        require_png(output)?;
        let save = |job: &Job, frame: &Frame| stills::draft_frame(job, frame, number - 1, output)?.finish().map(drop);
        self.with_frame(number, moment, options, monitor, save)
    }

    /// `step` is what the sides in pixels must be multiples of.
    pub(crate) fn job<'a>(
        &'a self,
        slides: &Selection,
        step: u32,
        options: &RenderOptions,
        monitor: &'a Monitor,
    ) -> Result<Job<'a>, Error> {
        let deck = self.deck();
        if options.gpu == GpuUse::On && !painting::HAS_GPU {
            return Err(Error::BadCall("this kinedeck was built without its gpu feature".into()));
        }
        let (width, height) = options.size.pixels(deck, step)?;
        let (fonts, slides) = rayon::join(|| self.fonts(), || slides.indices(deck));
        let (pacing, strict) = (options.pacing.clone(), options.strict);
        let job = Job { deck, fonts, slides: slides?, width, height, pacing, gpu: options.gpu, strict, monitor };
        require_whole(deck, &job.slides)?;
        job.report_on(None, deck.warnings.iter().cloned())?;
        Ok(job)
    }

    pub(crate) fn spare_source(&self, output: &Path) -> Result<(), Error> {
        if self.source.is_some() && output.canonicalize().ok() == self.source {
            return Err(Error::BadCall(format!("{} is the deck itself; choose another output", output.display())));
        }
        Ok(())
    }
}

/// Refuses the first of these slides that is past a limit, before any work is spent on the others.
pub(crate) fn require_whole(deck: &Deck, indices: &[usize]) -> Result<(), ExportError> {
    let refusal = |index: &usize| {
        Some(SlideWarning { slide: Some(index + 1), warning: deck.slides[*index].get().refusal()?.clone() })
    };
    indices.par_iter().find_map_first(refusal).map_or(Ok(()), |refusal| Err(ExportError::Refused(refusal)))
}

fn require_png(output: &Path) -> Result<(), Error> {
    if Kind::of(output).ok() != Some(Kind::Png) {
        return Err(Error::BadCall(format!("{} must end in .png", output.display())));
    }
    Ok(())
}

pub fn save_png(pixels: &Pixels, output: &Path) -> Result<(), Error> {
    require_png(output)?;
    stills::draft_png(pixels, output)?.finish()?;
    Ok(())
}
