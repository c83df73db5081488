use std::num::NonZeroUsize;

use kinedeck_export::ExportError;
use kinedeck_export::video::VideoOptions;
use kinedeck_model::{Deck, Limit, Ticks};
use kinedeck_motion::Pacing;

use crate::{Error, GpuUse, Selection};

/// Settings for [`crate::Presentation::render`]; those that apply also serve `frame`, `trace` and `info`.
#[derive(Clone, Debug, Default)]
pub struct RenderOptions {
    pub slides: Selection,
    pub size: OutputSize,
    pub pacing: Pacing,
    pub video: VideoOptions,
    /// What draws transitions.
    pub gpu: GpuUse,
    /// For PNG and PDF: a picture before the first click and after each, not one of the slide as authored.
    pub each_click: bool,
    /// Dropped content and missing glyphs are errors.
    pub strict: bool,
    /// By default, one for each core.
    pub threads: Option<NonZeroUsize>,
}

/// In pixels. The slide's proportions are always kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputSize {
    Width(u32),
    Height(u32),
    Within(u32, u32),
}

impl Default for OutputSize {
    fn default() -> Self {
        Self::Within(1920, 1080)
    }
}

/// Which picture of a slide to take.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Moment {
    /// Every shape where the author put it.
    #[default]
    Authored,
    /// Since the slide's transition ended, paced as the video.
    Time(Ticks),
    /// As `Time`, with the bodies of physics drawn over the slide.
    Colliders(Ticks),
    /// This far, from 0 to 1, through the transition into the slide.
    Progress(f64),
}

const MOST_SIDE: u32 = 16_384;

impl OutputSize {
    /// Each side is a multiple of `step`.
    pub(crate) fn pixels(self, deck: &Deck, step: u32) -> Result<(u32, u32), Error> {
        let (width, height) = (deck.width.points(), deck.height.points());
        let scale = match self {
            Self::Width(pixels) => f64::from(pixels) / width,
            Self::Height(pixels) => f64::from(pixels) / height,
            Self::Within(across, down) => (f64::from(across) / width).min(f64::from(down) / height),
        };
        let side = |points: f64| ((points * scale / f64::from(step)).round() as u32).max(1).saturating_mul(step);
        let (width, height) = (side(width), side(height));
        if width.max(height) > MOST_SIDE {
            return Err(Error::BadCall(format!(
                "{width} x {height} is too large; a side is at most {MOST_SIDE} pixels"
            )));
        }
        let (pixels, what) = (u64::from(width) * u64::from(height), format!("a frame of {width} x {height}"));
        deck.limits.check(Limit::PIXELS, pixels, what).map_err(ExportError::from)?;
        Ok((width, height))
    }
}

impl RenderOptions {
    pub(crate) fn on_threads<T: Send>(
        &self,
        deck: &Deck,
        work: impl FnOnce() -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, NonZeroUsize::get))
            .stack_size(deck.limits.stack_bytes())
            .build();
        pool.map_err(|cause| ExportError::Failed(format!("cannot start threads: {cause}")))?.install(work)
    }
}
