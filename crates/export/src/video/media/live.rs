//! The sounds, clips and GIFs of a show that is being given. The rules are a video's, but the commands come as the
//! presenter makes them, and nothing here waits for a decoder.

use std::sync::Arc;

use kinedeck_model::{Deck, MediaCommand, Recording, Slide, Ticks, Warning};
use kinedeck_motion::{Player, Stay};
use kinedeck_picture::Frame;
use kinedeck_sound::Voice;

use super::moving::Moving;
use super::playing::{Role, commands, cues, recordings};
use super::posters;
use super::shelf::Shelf;
use super::soundtrack::{Span, all_voices, voices_of};
use crate::SlideWarning;

/// How soon a recording that is being opened is looked for again.
const LOOK_AGAIN: Ticks = Ticks::from_millis(15);

/// Follows a [`Player`] of [`LiveMedia::dressed`]. Times are the player's, and never go back.
pub struct LiveMedia {
    deck: Deck,
    dressed: Deck,
    /// `None` leaves out sounds and clips.
    shelf: Option<Shelf>,
    /// The last is the current stay. The others still have something to be heard.
    spans: Vec<Span>,
    current: Option<Current>,
    /// The slide before, during the transition out of it.
    leaving: Option<Moving>,
    pixels: (u32, u32),
    has_new_voices: bool,
    warnings: Vec<SlideWarning>,
}

struct Current {
    stay: Stay,
    moving: Moving,
    /// Recordings that are still heard from an earlier stay on this slide.
    carried: Vec<Arc<Recording>>,
    /// Recordings that were not open when the slide came, and when they were. None starts before then.
    late: Vec<(Arc<Recording>, Option<Ticks>)>,
}

impl LiveMedia {
    /// With `no_media`, only GIFs move.
    pub fn new(deck: &Deck, no_media: bool) -> Self {
        let slides = deck.slides.iter().cloned().map(posters::dressed_later).collect();
        Self {
            deck: deck.clone(),
            dressed: Deck { slides, ..deck.clone() },
            shelf: (!no_media).then(|| Shelf::new(deck.limits)),
            spans: Vec::new(),
            current: None,
            leaving: None,
            pixels: (1920, 1080),
            has_new_voices: true,
            warnings: Vec::new(),
        }
    }

    /// With a poster of its own for each clip, and without the icons that a show hides.
    pub fn dressed(&self) -> &Deck {
        &self.dressed
    }

    /// The size that the slide is shown at.
    pub fn set_pixels(&mut self, pixels: (u32, u32)) {
        self.pixels = pixels;
    }

    /// Opens the recordings of the slides with these indices, and lets go of all others.
    pub fn prepare(&mut self, slides: impl Iterator<Item = usize>) {
        if let Some(shelf) = &mut self.shelf {
            shelf.stock(slides.flat_map(|index| recordings(self.deck.slides[index].get())));
        }
    }

    /// The player's frame with its GIFs and clips brought to `time`, and until when they stay as they are.
    pub fn frame(&mut self, player: &mut Player, time: Ticks) -> (Frame, Ticks) {
        self.follow(player, time);
        let mut frame = player.frame(time);
        let Some(Current { stay, moving, late, .. }) = &mut self.current else { return (frame, Ticks::MAX) };
        moving.pixels = self.pixels;
        let until = match &mut frame {
            Frame::Sheet(sheet) if time >= stay.zero => {
                self.leaving = None;
                stay.zero + moving.play(sheet, time - stay.zero)
            }
            _ => {
                self.leaving.iter_mut().chain([&mut *moving]).for_each(|moving| moving.freeze(&mut frame));
                time
            }
        };
        self.warnings.extend(moving.warnings.drain(..).map(|warning| located(stay, warning)));
        let is_waiting = late.iter().any(|(_, opened)| opened.is_none());
        (frame, if is_waiting { until.min(time + LOOK_AGAIN) } else { until })
    }

    /// All that is or will be heard if the presenter does nothing more, unless that is as it was at the last call.
    pub fn take_voices(&mut self) -> Option<Vec<Voice>> {
        std::mem::take(&mut self.has_new_voices).then(|| all_voices(&self.spans))
    }

    /// The same one may come again.
    pub fn take_warnings(&mut self) -> Vec<SlideWarning> {
        std::mem::take(&mut self.warnings)
    }

    fn follow(&mut self, player: &mut Player, time: Ticks) {
        let Some(stay) = player.stay(time) else {
            self.has_new_voices |= self.current.take().is_some();
            return self.spans.clear();
        };
        let before = self.current.as_ref().map(|current| current.stay);
        if before.is_none_or(|before| before.number != stay.number) {
            self.arrive(stay);
        }
        let (Some(current), Some(shelf), Some(span)) = (&mut self.current, &mut self.shelf, self.spans.last_mut())
        else {
            return;
        };
        let mut is_stale = before != Some(stay);
        for (recording, opened) in current.late.iter_mut().filter(|(_, opened)| opened.is_none()) {
            *opened = shelf.get(recording).map(|_| time);
            is_stale |= opened.is_some();
        }
        if !is_stale {
            return;
        }
        let slide = self.deck.slides[stay.slide].get();
        let transition_sound = slide.transition_sound.as_ref().filter(|_| !stay.is_resumed);
        (current.stay, span.zero, self.has_new_voices) = (stay, stay.zero, true);
        span.cues = cues(transition_sound, stay.zero - stay.entered, &player.media(time));
        span.playing.clear();
        for mut role in Role::all(slide, &span.cues) {
            if !current.direct(&mut role, slide) {
                continue;
            }
            match shelf.get(&role.recording) {
                Some(Ok(opened)) => {
                    let dressed = self.dressed.slides[stay.slide].get();
                    let poster = role.shape.as_ref().and_then(|shape| posters::of(dressed, shape.id));
                    span.playing.push_mut(role.played(opened)).poster = poster;
                }
                Some(Err(warning)) => self.warnings.push(located(&stay, warning.on_shape(role.name()))),
                None => {}
            }
        }
        current.moving.follow(&span.playing);
    }

    fn arrive(&mut self, stay: Stay) {
        let before = self.current.take();
        let mut place = 0;
        if let Some((span, before)) = self.spans.last_mut().zip(before.as_ref()) {
            // What was still to come on it never does.
            let length = stay.entered - span.zero;
            span.cues.retain(|(time, ..)| *time < length);
            span.playing.iter_mut().for_each(|own| own.changes.retain(|(time, _)| *time < length));
            (span.end, place) = (stay.entered, span.place);
            if self.spans.iter().flat_map(|span| &span.playing).any(|own| own.recording.slides > 1) {
                place += distance(&self.deck, before.stay.slide, stay.slide);
            }
        }
        self.spans.push(Span { place, zero: stay.zero, end: Ticks::MAX, cues: Vec::new(), playing: Vec::new() });
        self.forget_ended(stay.entered);

        let wanted = recordings(self.deck.slides[stay.slide].get());
        let heard = self.spans.iter().flat_map(|span| &span.playing).filter(|own| own.shape.is_some());
        let is_late = |recording: &&Arc<Recording>| self.shelf.as_mut().is_some_and(|own| own.get(recording).is_none());
        self.current = Some(Current {
            stay,
            moving: Moving::live(&self.deck, self.pixels),
            carried: heard.map(|own| own.recording.clone()).collect(),
            late: wanted.into_iter().filter(is_late).map(|recording| (recording.clone(), None)).collect(),
        });
        self.leaving = before.map(|before| before.moving);
    }

    /// So that a kiosk does not grow.
    fn forget_ended(&mut self, time: Ticks) {
        for at in 0..self.spans.len() {
            let mut playing = std::mem::take(&mut self.spans[at].playing);
            playing.retain(|own| voices_of(own, &self.spans[at..]).iter().any(|voice| voice.during.end > time));
            self.spans[at].playing = playing;
        }
        self.spans.retain(|span| !span.playing.is_empty() || span.end > time);
    }
}

impl Current {
    /// Suits the commands of `role` to this stay. False while its recording is not open.
    fn direct(&self, role: &mut Role, slide: &Slide) -> bool {
        let id = role.shape.as_ref().map(|shape| shape.id);
        let starts = |&(target, command): &(_, _)| target == id && matches!(command, &MediaCommand::Play(_));
        if role.recording.plays_itself && !commands(slide).iter().any(starts) {
            role.start_with_slide();
        }
        if self.carried.iter().any(|carried| Arc::ptr_eq(carried, &role.recording)) {
            role.commands.retain(|(time, _)| *time > Ticks::ZERO);
        }
        match self.late.iter().find(|(late, _)| Arc::ptr_eq(late, &role.recording)) {
            Some((_, None)) => return false,
            Some((_, Some(opened))) => {
                role.commands.iter_mut().for_each(|(time, _)| *time = (*time).max(*opened - self.stay.zero));
            }
            None => {}
        }
        true
    }
}

/// In slides that are shown. It is negative going back.
fn distance(deck: &Deck, from: usize, to: usize) -> i64 {
    let between = deck.slides[from.min(to)..from.max(to)].iter().skip(1).filter(|slide| !slide.get().hidden);
    (between.count() as i64 + 1) * (to as i64 - from as i64).signum()
}

fn located(stay: &Stay, warning: Warning) -> SlideWarning {
    SlideWarning { slide: Some(stay.slide + 1), warning }
}
