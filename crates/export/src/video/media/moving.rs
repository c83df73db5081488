//! Shows the right picture of each GIF and clip on a slide.

use std::sync::Arc;

use kinedeck_media::{Animation, Swapper};
use kinedeck_model::{Deck, Ticks, Warning};
use kinedeck_picture::kurbo::Size;
use kinedeck_picture::{Frame, Sheet};

use super::playing::Playing;
use super::screen::Screen;
use crate::Job;
use crate::video::timeline::Rate;

const HUNDREDTH: i64 = Ticks::PER_SECOND / 100;

pub struct Moving {
    screens: Vec<Screen>,
    /// Of the whole slide.
    pub pixels: (u32, u32),
    slide: Size,
    /// Every GIF that has shown, since when, and its animation if it has one.
    gifs: Vec<(Arc<[u8]>, Ticks, Option<Animation>)>,
    swapper: Swapper,
    /// The last time asked for. Pictures stay as they were then while the slide leaves.
    time: Ticks,
    /// The sheets of the last scene, as they came and as they went.
    scene: [Vec<Arc<Sheet>>; 2],
    pub warnings: Vec<Warning>,
}

impl Moving {
    /// For a video, which waits for each picture.
    pub fn new(job: &Job, rate: Rate, playing: &[Playing]) -> Self {
        let screens = playing.iter().filter_map(|playing| Screen::waiting(playing, rate)).collect();
        Self { screens, time: Ticks::ZERO, ..Self::live(job.deck, (job.width, job.height)) }
    }

    /// For a show, which never waits. It stands just before the start of the slide.
    pub fn live(deck: &Deck, pixels: (u32, u32)) -> Self {
        let (screens, gifs, swapper, scene, warnings) = Default::default();
        let slide = Size::new(deck.width.points(), deck.height.points());
        Self { screens, pixels, slide, gifs, swapper, time: Ticks(-1), scene, warnings }
    }

    /// Tells a show's clips what they now have to do.
    pub fn follow(&mut self, playing: &[Playing]) {
        for own in playing {
            match self.screens.iter_mut().find(|screen| own.poster.as_ref().is_some_and(|own| screen.has_poster(own))) {
                Some(screen) => screen.playing.changes.clone_from(&own.changes),
                None => self.screens.extend(Screen::live(own)),
            }
        }
    }

    /// Brings `sheet` to `time`, and tells until when its pictures stay as they are.
    pub fn play(&mut self, sheet: &mut Arc<Sheet>, time: Ticks) -> Ticks {
        self.time = time;
        self.swap(std::slice::from_mut(sheet), true)
    }

    /// For a frame of a transition.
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
        let Self { screens, pixels, slide, gifs, swapper, time, warnings, .. } = self;
        let mut until = Ticks::MAX;
        swapper.apply(sheets, &mut |image| {
            if let Some(screen) = screens.iter_mut().find(|screen| screen.has_poster(&image.encoded)) {
                let picture = screen.picture(*time, *slide, *pixels);
                until = until.min(screen.still_until(*time));
                return picture.map_err(|warning| warnings.push(warning)).ok()?;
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
