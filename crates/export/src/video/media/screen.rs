//! Which picture the shape of a clip shows when.

use std::sync::Arc;

use kinedeck_media::GraphicContent;
use kinedeck_model::{Content, Crop, Limits, Ticks};
use kinedeck_picture::Image;
use kinedeck_picture::kurbo::Size;

use super::playing::{Playing, State};
use super::posters::STAND_IN;
use super::reel::{Decoded, Feed, Reel};
use crate::video::timeline::Rate;

/// A show plays a clip at its own rate, within these. A recording of a screen may average far fewer than it needs.
const LIVE_FPS: (f64, f64) = (24.0, 60.0);
/// How soon a show looks again for a picture that is late.
const LOOK_AGAIN: Ticks = Ticks::from_millis(8);

pub struct Screen {
    pub playing: Playing,
    rate: Rate,
    source: Source,
    /// Of the whole picture before it is cropped, in points.
    size: Size,
    /// Takes the place of a poster that is only a stand-in.
    first_picture: Option<Image>,
}

enum Source {
    Waiting(Reel),
    Live(Feed),
}

impl Screen {
    pub fn waiting(playing: &Playing, rate: Rate) -> Option<Self> {
        Self::new(playing, rate, Source::Waiting)
    }

    pub fn live(playing: &Playing) -> Option<Self> {
        let fps = playing.opened.clip.as_ref()?.pictures_a_second.clamp(LIVE_FPS.0, LIVE_FPS.1);
        Self::new(playing, Rate::new(fps), |reel| Source::Live(Feed::start(reel)))
    }

    fn new(playing: &Playing, rate: Rate, source: fn(Reel) -> Source) -> Option<Self> {
        let (poster, shape, clip) = (playing.poster.as_ref()?, playing.shape.as_ref()?, playing.opened.clip.as_ref()?);
        let (across, down) = match &shape.content {
            Content::Picture(picture) if let Crop::Fractions(cut) = picture.crop => {
                (1.0 - cut.left - cut.right, 1.0 - cut.top - cut.bottom)
            }
            _ => (1.0, 1.0),
        };
        let bounds = shape.placement.bounds;
        let first_picture =
            (**poster == *STAND_IN).then(|| kinedeck_media::open(&clip.first_picture, &Limits::default(), &|_| None));
        Some(Self {
            playing: playing.clone(),
            rate,
            source: source(Reel::new(clip.footage.clone(), playing.part().start, rate)),
            size: Size::new(bounds.width.points() / across, bounds.height.points() / down),
            first_picture: first_picture.and_then(|graphic| match graphic.ok()?.content {
                GraphicContent::Raster(image) => Some(image),
                GraphicContent::Vector(_) => None,
            }),
        })
    }

    pub fn has_poster(&self, bytes: &Arc<[u8]>) -> bool {
        self.playing.poster.as_ref().is_some_and(|poster| Arc::ptr_eq(poster, bytes))
    }

    /// Of the picture that was last asked for.
    pub fn still_until(&self, time: Ticks) -> Ticks {
        let change = self.playing.changes.iter().find(|(since, _)| *since > time).map_or(Ticks::MAX, |next| next.0);
        change.min(match (&self.source, self.playing.state(time)) {
            (Source::Waiting(_), State::Running(_)) => time,
            (Source::Live(feed), _) if feed.is_behind => time + LOOK_AGAIN,
            (Source::Live(_), State::Running(place)) => {
                let halfway_to_next = Ticks(self.rate.time(2 * self.rate.frames(place) + 1).0 / 2 + 1);
                time + halfway_to_next.min(self.playing.length()) - place
            }
            _ => Ticks::MAX,
        })
    }

    /// `None` while the poster shows. The `slide` is so many `pixels`.
    pub fn picture(&mut self, time: Ticks, slide: Size, pixels: (u32, u32)) -> Decoded {
        let side = |share: f64, pixels: u32| ((share * f64::from(pixels)).round() as u32).clamp(16, 16 + 2 * pixels);
        let size = (side(self.size.width / slide.width, pixels.0), side(self.size.height / slide.height, pixels.1));
        let (state, last) = (self.playing.state(time), self.rate.frames(self.playing.length()).saturating_sub(1));
        let wanted = match state {
            State::Stopped => None,
            State::Running(place) | State::Paused(place) => Some(self.rate.frames(place).min(last)),
            State::Ended => Some(last),
        };
        let picture = match &mut self.source {
            Source::Waiting(reel) => wanted.map_or(Ok(None), |frame| reel.picture(frame, size)),
            Source::Live(feed) => {
                let after_last = if self.playing.recording.looping { 0 } else { last };
                let next = wanted.map_or(0, |frame| if frame < last { frame + 1 } else { after_last });
                feed.picture(wanted, next, matches!(state, State::Running(_)), size)
            }
        };
        Ok(picture?.or_else(|| self.first_picture.clone()))
    }
}
