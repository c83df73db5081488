//! Shows the right picture of each GIF and clip on a slide.

use std::sync::Arc;

use kinedeck_media::footage::Pictures;
use kinedeck_media::{Animation, Swapper};
use kinedeck_model::{Content, Crop, Ticks, Warning};
use kinedeck_picture::{Frame, Image, Sheet};

use super::playing::{Playing, State};
use crate::Job;
use crate::video::timeline::Rate;

const HUNDREDTH: i64 = Ticks::PER_SECOND / 100;
/// To skip more frames than this, starting ffmpeg again is quicker than reading on.
const MOST_SKIPPED: u64 = 30;

pub struct Moving<'a> {
    screens: Vec<Screen<'a>>,
    /// Every GIF that has shown, since when, and its animation if it has one.
    gifs: Vec<(Arc<[u8]>, Ticks, Option<Animation>)>,
    swapper: Swapper,
    /// The last time asked for. Pictures stay as they were then while the slide leaves.
    time: Ticks,
    /// The sheets of the last scene, as they came and as they went.
    scene: [Vec<Arc<Sheet>>; 2],
    pub warnings: Vec<Warning>,
}

impl<'a> Moving<'a> {
    pub fn new(job: &Job, rate: Rate, playing: &'a [Playing]) -> Self {
        let screens = playing.iter().filter_map(|playing| Screen::new(job, rate, playing)).collect();
        let (swapper, scene) = Default::default();
        Self { screens, gifs: Vec::new(), swapper, time: Ticks::ZERO, scene, warnings: Vec::new() }
    }

    /// Brings `sheet` to `time`, and tells until when its pictures stay as they are.
    pub fn play(&mut self, sheet: &mut Arc<Sheet>, time: Ticks) -> Ticks {
        self.time = time;
        self.swap(std::slice::from_mut(sheet), true)
    }

    /// For a frame of the transition out of the slide.
    pub fn freeze(&mut self, frame: &mut Frame) {
        match frame {
            Frame::Sheet(sheet) => _ = self.swap(std::slice::from_mut(sheet), false),
            Frame::Scene(scene) => {
                if !self.scene[0].iter().map(Arc::as_ptr).eq(scene.sheets.iter().map(Arc::as_ptr)) {
                    let mut sheets = scene.sheets.clone();
                    self.swap(&mut sheets, false);
                    self.scene = [scene.sheets.clone(), sheets];
                }
                scene.sheets.clone_from(&self.scene[1]);
            }
        }
    }

    /// A GIF starts when it first shows, if `starts_gifs`.
    fn swap(&mut self, sheets: &mut [Arc<Sheet>], starts_gifs: bool) -> Ticks {
        let Self { screens, gifs, swapper, time, warnings, .. } = self;
        let mut until = Ticks::MAX;
        swapper.apply(sheets, &mut |image| {
            if let Some(screen) = screens.iter_mut().find(|screen| Arc::ptr_eq(screen.poster, &image.encoded)) {
                until = until.min(screen.still_until(*time));
                return screen.picture(*time).map_err(|warning| warnings.push(warning)).ok()?;
            }
            let is_own = |bytes: &Arc<[u8]>| Arc::ptr_eq(bytes, &image.encoded);
            if starts_gifs && image.encoded.starts_with(b"GIF8") && !gifs.iter().any(|(bytes, ..)| is_own(bytes)) {
                gifs.push((image.encoded.clone(), *time, Animation::of(image)));
            }
            let (_, since, animation) = gifs.iter_mut().find(|(bytes, ..)| is_own(bytes))?;
            let (picture, end) = animation.as_mut()?.at(((*time - *since).0 / HUNDREDTH) as u64)?;
            until = until.min(*since + Ticks(i64::try_from(end).unwrap_or(i64::MAX).saturating_mul(HUNDREDTH)));
            Some(picture)
        });
        until
    }
}

/// A clip, decoded at the size and the rate of the video.
struct Screen<'a> {
    playing: &'a Playing,
    poster: &'a Arc<[u8]>,
    rate: Rate,
    size: (u32, u32),
    /// With the number of the frame that it gives next.
    decoder: Option<(Pictures, u64)>,
    shown: Option<Image>,
    rgba: Vec<u8>,
}

impl<'a> Screen<'a> {
    fn new(job: &Job, rate: Rate, playing: &'a Playing) -> Option<Self> {
        let (poster, shape) = (playing.poster.as_ref()?, playing.shape.as_ref()?);
        let (across, down) = match &shape.content {
            Content::Picture(picture) if let Crop::Fractions(cut) = picture.crop => {
                (1.0 - cut.left - cut.right, 1.0 - cut.top - cut.bottom)
            }
            _ => (1.0, 1.0),
        };
        let side = |share: f64, pixels: u32| ((share * f64::from(pixels)).round() as u32).clamp(16, 16 + 2 * pixels);
        let bounds = shape.placement.bounds;
        let width = side(bounds.width.points() / across / job.deck.width.points(), job.width);
        let height = side(bounds.height.points() / down / job.deck.height.points(), job.height);
        Some(Self { playing, poster, rate, size: (width, height), decoder: None, shown: None, rgba: Vec::new() })
    }

    fn still_until(&self, time: Ticks) -> Ticks {
        let next = self.playing.changes.iter().find(|(since, _)| *since > time);
        if let State::Running(_) = self.playing.state(time) { time } else { next.map_or(Ticks::MAX, |next| next.0) }
    }

    /// `None` while the poster shows. Where the clip ends early, its last picture stays.
    fn picture(&mut self, time: Ticks) -> Result<Option<Image>, Warning> {
        let (rate, part) = (self.rate, self.playing.part());
        let last = rate.frames(self.playing.length()).saturating_sub(1);
        let (wanted, Some((footage, _))) = (self.playing.state(time), &self.playing.opened.clip) else {
            return Ok(None);
        };
        let wanted = match wanted {
            State::Stopped => return Ok(None),
            State::Running(place) | State::Paused(place) => rate.frames(place).min(last),
            State::Ended => last,
        };
        if self.decoder.as_ref().is_none_or(|(_, next)| wanted + 1 < *next || wanted > next + MOST_SKIPPED) {
            let pictures = footage.pictures((part.start + rate.time(wanted)).seconds(), rate.fps(), self.size);
            let failed = |cause| Warning::dropped("damaged-media", format!("a clip is not played: {cause}"));
            self.decoder = Some((pictures.map_err(failed)?, wanted));
        }
        self.rgba.resize(self.size.0 as usize * self.size.1 as usize * 4, 0);
        while let Some((pictures, next)) = self.decoder.as_mut().filter(|(_, next)| *next <= wanted) {
            *next += 1;
            let is_new = pictures.read(&mut self.rgba)
                && !self.shown.as_ref().is_some_and(|shown| shown.encoded.ends_with(&self.rgba));
            if is_new {
                self.shown = Some(kinedeck_media::from_rgba(self.size.0, self.size.1, &self.rgba));
            }
        }
        Ok(self.shown.clone())
    }
}
