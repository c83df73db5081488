//! A talk in progress, without its windows: keys and the pointer go in, and the two views come out.

mod input;
mod preview;
mod views;

use std::sync::Arc;

use kinedeck::model::Deck;
use kinedeck::motion::{Input, InputLog, Player, Position, Preparation, Request};
use kinedeck::{Error, Fonts, Pacing, Rehearsal, SlideWarning, Ticks};
use kinedeck_export::video::LiveMedia;
use kinedeck_picture::Color;
use kinedeck_picture::kurbo::{Point, Size};
use kinedeck_sound::Voice;

use self::preview::Preview;
use super::PlayOptions;
use super::console::CONSOLE_SIZE;
use super::ink::Ink;
use super::overview::Overview;
use crate::label::Labels;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Audience,
    Presenter,
}

/// Places are in the units of the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    Move(Point),
    Leave,
    Press,
    Release,
    /// The other button.
    Back,
    /// One notch of the wheel: 1 is down.
    Wheel(isize),
}

/// What only the windows can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wish {
    /// A link to the web or to mail, which was clicked.
    Open(String),
    Close,
    ToggleFullScreen,
    SwapDisplays,
}

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Pen,
    Laser,
}

pub struct Show {
    player: Player,
    media: LiveMedia,
    no_media: bool,
    /// When a GIF or a clip next changes, on the player's clock.
    media_still_until: Ticks,
    fonts: Arc<Fonts>,
    pacing: Pacing,
    looping: bool,
    /// The view that has the overview, the help and notices: the presenter's, while there is one.
    pub private: View,
    blank: Option<Color>,
    overview: Option<Overview>,
    shows_help: bool,
    /// The slide number that is being typed.
    typed: Option<usize>,
    tool: Option<Tool>,
    ink: Ink,
    pointer: Option<(View, Point)>,
    is_dragging: bool,
    last_click: Option<Ticks>,
    /// When the player's own clock began, and when the timer did.
    began: Ticks,
    timer_began: Ticks,
    scroll: f64,
    labels: Labels,
    next: Option<Preview>,
}

fn size_of(deck: &Deck) -> Size {
    Size::new(deck.width.points(), deck.height.points())
}

fn player(
    deck: &Deck,
    fonts: &Arc<Fonts>,
    pacing: &Pacing,
    looping: bool,
    first_slide: Option<usize>,
) -> Result<Player, Error> {
    let mut deck = deck.clone();
    deck.show.looping |= looping;
    let mut player = Player::new(deck, fonts.clone(), pacing, InputLog { first_slide, ..InputLog::default() });
    player.position(Ticks::ZERO).map(|_| player).ok_or(Error::NothingToShow("the deck has no slide to show"))
}

/// Times count from the start of the show.
impl Show {
    pub fn new(deck: &Deck, fonts: &Arc<Fonts>, options: &PlayOptions) -> Result<Self, Error> {
        let count = deck.slides.len();
        if let Some(number) = options.slide.filter(|number| !(1..=count).contains(number)) {
            return Err(Error::BadCall(format!("there is no slide {number}; the deck has {count}")));
        }
        let (pacing, looping) = (options.render.pacing.clone(), options.looping);
        let no_media = options.render.video.sound.no_media;
        let media = LiveMedia::new(deck, no_media);
        Ok(Self {
            player: player(media.dressed(), fonts, &pacing, looping, options.slide.map(|number| number - 1))?,
            media,
            no_media,
            media_still_until: Ticks::MAX,
            fonts: fonts.clone(),
            pacing,
            looping,
            private: View::Audience,
            blank: None,
            overview: None,
            shows_help: false,
            typed: None,
            tool: None,
            ink: Ink::new(size_of(deck)),
            pointer: None,
            is_dragging: false,
            last_click: None,
            began: Ticks::ZERO,
            timer_began: Ticks::ZERO,
            scroll: 0.0,
            labels: Labels::new(fonts),
            next: None,
        })
    }

    /// Goes on with a new version of the deck, at rest on the same slide and step.
    pub fn reload(&mut self, now: Ticks, deck: &Deck) -> Result<(), Error> {
        let place = self.position(now);
        let slide = place.slide.min(deck.slides.len().saturating_sub(1));
        let media = LiveMedia::new(deck, self.no_media);
        self.player = player(media.dressed(), &self.fonts, &self.pacing, self.looping, Some(slide))?;
        (self.media, self.began, self.overview, self.next) = (media, now, None, None);
        self.input(now, Input::Finish);
        for _ in 0..place.clicks {
            if self.player.awaits_click(Ticks::ZERO) {
                self.input(now, Input::Next);
                self.input(now, Input::Finish);
            }
        }
        Ok(())
    }

    pub fn position(&mut self, now: Ticks) -> Position {
        self.player.position(now - self.began).unwrap_or(Position {
            slide: 0,
            clicks: 0,
            in_transition: false,
            ended: true,
        })
    }

    pub fn size(&self, view: View) -> Size {
        if view == View::Presenter { CONSOLE_SIZE } else { size_of(self.player.deck()) }
    }

    /// Both views are the same from `now` until just before the result, but for the presenter's clocks.
    pub fn still_until(&mut self, now: Ticks) -> Ticks {
        let preview = self.next.as_ref().and_then(|next| next.look_again(now));
        let until = self.player.still_until(now - self.began).min(self.media_still_until);
        (self.began + until).min(preview.unwrap_or(Ticks::MAX))
    }

    /// When the presenter's timer next changes.
    pub fn next_second(&self, now: Ticks) -> Ticks {
        self.timer_began + Ticks::from_seconds((now - self.timer_began).seconds().floor() + 1.0)
    }

    /// The slides that may come next. Their recordings are opened from now on.
    pub fn preparations(&mut self, now: Ticks) -> Vec<Preparation> {
        let slides = self.player.preparations(now - self.began);
        self.media.prepare(slides.iter().map(|slide| slide.index));
        slides
    }

    /// The size of the slide that the audience sees. Clips are decoded to suit it.
    pub fn set_pixels(&mut self, pixels: (u32, u32)) {
        self.media.set_pixels(pixels);
    }

    /// What is to be heard from the last [`Show::views`] on, if that has changed.
    pub fn take_voices(&mut self) -> Option<Vec<Voice>> {
        let later =
            |voice: Voice| Voice { during: self.began + voice.during.start..self.began + voice.during.end, ..voice };
        Some(self.media.take_voices()?.into_iter().map(later).collect())
    }

    /// Of recordings that cannot play.
    pub fn take_warnings(&mut self) -> Vec<SlideWarning> {
        self.media.take_warnings()
    }

    pub fn rehearsal(&self, now: Ticks) -> Rehearsal {
        Rehearsal::new(self.player.deck(), self.player.log().clone(), now - self.began, &self.pacing)
    }

    fn input(&mut self, now: Ticks, input: Input) -> Option<Wish> {
        match self.player.input(now - self.began, input)? {
            Request::Open(address) => Some(Wish::Open(address)),
            Request::Close => Some(Wish::Close),
        }
    }
}
