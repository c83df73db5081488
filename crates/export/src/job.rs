use std::sync::Arc;

use kinedeck_layout::{Fonts, Stage};
use kinedeck_model::{Deck, Ticks, Warning};
use kinedeck_motion::{Clip, Pacing};
use kinedeck_picture::Frame;
use kinedeck_render::scene::GpuUse;
use kinedeck_render::{Damage, Pixels, Renderer};

use crate::{ExportError, Monitor, SlideWarning};

/// What every kind of output needs. Work spreads over the current rayon pool.
pub struct Job<'a> {
    pub deck: &'a Deck,
    pub fonts: Arc<Fonts>,
    /// Indices into the deck's slides, in the order shown. Never empty.
    pub slides: Vec<usize>,
    /// Pixels; even for MP4 and WebM.
    pub width: u32,
    pub height: u32,
    pub pacing: Pacing,
    pub gpu: GpuUse,
    /// Dropped content is an error.
    pub strict: bool,
    pub monitor: &'a Monitor,
}

impl Job<'_> {
    /// Lays out the slide with this index in the deck, and reports its warnings.
    pub fn stage(&self, index: usize) -> Result<Arc<Stage>, ExportError> {
        self.monitor.check()?;
        let stage = Stage::new(self.deck, index, &self.fonts);
        self.report(index, stage.slide.warnings.iter().chain(&stage.warnings).cloned())?;
        Ok(Arc::new(stage))
    }

    /// The same, scheduled too.
    pub fn clip(&self, index: usize) -> Result<Clip, ExportError> {
        let clip = Clip::new(self.deck, self.stage(index)?, &self.pacing);
        self.report(index, clip.warnings())?;
        Ok(clip)
    }

    /// The slide that a show plays before the one with this index.
    pub fn slide_before(&self, index: usize) -> Option<usize> {
        (0..index).rfind(|before| !self.deck.slides[*before].get().hidden)
    }

    pub fn longest_video(&self) -> Ticks {
        Ticks::from_seconds(self.deck.limits.video_seconds as f64)
    }

    pub fn renderer(&self) -> Renderer {
        crate::painting::renderer(self.width, self.height, self.gpu)
    }

    /// Draws a frame of the slide with this index, unless the job has been stopped.
    pub fn draw(&self, renderer: &mut Renderer, frame: &Frame, index: usize) -> Result<Damage, ExportError> {
        self.monitor.check()?;
        let damage = renderer.draw(frame).map_err(|error| ExportError::Failed(error.0))?;
        self.report_broken(index, renderer.take_broken_pictures())?;
        Ok(damage)
    }

    /// Draws one frame on its own.
    pub fn pixels(&self, frame: &Frame, index: usize) -> Result<Pixels, ExportError> {
        let mut renderer = self.renderer();
        self.draw(&mut renderer, frame, index)?;
        Ok(renderer.into_pixels())
    }

    pub(crate) fn report_broken(&self, index: usize, causes: Vec<String>) -> Result<(), ExportError> {
        self.report(index, causes.into_iter().map(|cause| Warning::dropped("broken-picture", cause)))
    }

    pub fn report(&self, index: usize, warnings: impl IntoIterator<Item = Warning>) -> Result<(), ExportError> {
        self.report_on(Some(index + 1), warnings)
    }

    /// `slide` counts from 1; `None` is the deck as a whole.
    pub fn report_on(
        &self,
        slide: Option<usize>,
        warnings: impl IntoIterator<Item = Warning>,
    ) -> Result<(), ExportError> {
        for warning in warnings {
            let warning = SlideWarning { slide, warning };
            warning.tolerate(self.strict)?;
            self.monitor.warn(warning);
        }
        Ok(())
    }
}
