//! Places every sound of a show on one clock.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use kinedeck_model::{Deck, MediaCommand, Slide, Ticks};
use kinedeck_motion::Pace;
use kinedeck_sound::Voice;

use super::playing::{Cue, Playing, State, cues, recordings};
use crate::Job;
use crate::video::narration::Narration;
use crate::video::timeline::{Rate, Turn};

/// How long music goes on past the end of a part that is not the deck's last. Encoders look a little ahead.
const OVERRUN: Ticks = Ticks::from_millis(1000);

/// The slides before the job's first, from the earliest whose sound may still be playing then.
pub fn earlier_slides(job: &Job) -> Vec<usize> {
    let slide = |index: &usize| job.deck.slides[*index].get();
    let before = if job.deck.may_hold_sound { 0..job.slides[0] } else { 0..0 };
    let mut shown: Vec<_> = before.filter(|index| !slide(index).hidden).collect();
    let first = (0..shown.len()).find(|at| reach(slide(&shown[*at])) as usize > shown.len() - at);
    shown.split_off(first.unwrap_or(shown.len()))
}

/// For how many slides a sound of this one may go on.
fn reach(slide: &Slide) -> u32 {
    recordings(slide).into_iter().map(|recording| recording.slides).max().unwrap_or(0)
}

/// One stay on a slide, on the clock of the show.
pub struct Span {
    /// How many slides on from some first one it is. It falls as a show goes back.
    pub place: i64,
    /// When its transition ends, which is where `cues` and `playing` count from, and when it is left.
    pub zero: Ticks,
    pub end: Ticks,
    pub cues: Vec<Cue>,
    pub playing: Vec<Playing>,
}

/// Of one recording on the first of `spans`. The others are those that follow.
pub fn voices_of(own: &Playing, spans: &[Span]) -> Vec<Voice> {
    stretches(own, spans).into_iter().filter_map(|(during, offset)| own.voice(during, offset)).collect()
}

/// Each time that it runs, with the place in it that it runs from. `spans` are as for [`voices_of`].
pub fn stretches(own: &Playing, spans: &[Span]) -> Vec<(Range<Ticks>, Ticks)> {
    let (recording, [span, later @ ..]) = (&own.recording, spans) else { return Vec::new() };
    let first_after = |start: Ticks, is_wanted: fn(&MediaCommand) -> bool| {
        let cues = spans.iter().flat_map(|span| span.cues.iter().map(|cue| (span.zero + cue.0, &cue.2)));
        cues.filter(|(time, command)| *time > start && is_wanted(command)).map(|(time, _)| time).next()
    };
    let places = span.place..span.place + i64::from(recording.slides);
    let within = later.iter().take_while(|next| recording.slides > 1 && places.contains(&next.place));
    let leaves = within.last().unwrap_or(span).end;
    // A show that comes to the slide again may start it again, and it is never heard twice at once.
    let again = later.iter().filter(|next| next.place == span.place).find_map(|next| {
        let same = next.playing.iter().find(|other| Arc::ptr_eq(&other.recording, recording))?;
        Some(next.zero + same.changes.first()?.0)
    });

    let mut stretches = Vec::new();
    for (at, &(time, state)) in own.changes.iter().enumerate() {
        let State::Running(offset) = state else { continue };
        let start = span.zero + time;
        let ends = [
            Some(span.zero + own.end(time, offset)),
            own.changes.get(at + 1).map(|(next, _)| span.zero + *next),
            again,
            first_after(start, |command| *command == MediaCommand::StopSounds).filter(|_| !recording.is_video),
            first_after(start, |command| matches!(command, MediaCommand::Sound(_)))
                .filter(|_| recording.looping && own.shape.is_none()),
        ];
        stretches.push((start..ends.into_iter().flatten().fold(leaves, Ticks::min), offset));
    }
    stretches
}

pub fn all_voices(spans: &[Span]) -> Vec<Voice> {
    let of_span = |at: usize| spans[at].playing.iter().flat_map(move |own| voices_of(own, &spans[at..]));
    (0..spans.len()).flat_map(of_span).collect()
}

/// Of a video. `paces` has one for each of `turns`.
pub fn voices(
    deck: &Deck,
    rate: Rate,
    turns: &[Turn],
    paces: &[Pace],
    playing: &BTreeMap<usize, Vec<Playing>>,
    narrations: &BTreeMap<usize, Narration>,
) -> Vec<Voice> {
    let span = |((turn, pace), place): ((&Turn, &Pace), i64)| Span {
        place,
        zero: rate.time(turn.own_start()),
        end: rate.time(turn.end()),
        cues: cues(deck.slides[turn.index].get().transition_sound.as_ref(), pace.transition, &pace.media),
        playing: playing.get(&turn.index).cloned().unwrap_or_default(),
    };
    let mut spans: Vec<_> = turns.iter().zip(paces).zip(0..).map(span).collect();
    if let Some(last) = spans.last().filter(|_| turns.last().is_some_and(|last| last.index + 1 < deck.slides.len())) {
        let (place, zero) = (last.place + 1, last.end);
        spans.push(Span { place, zero, end: zero + OVERRUN, cues: Vec::new(), playing: Vec::new() });
    }
    let mut voices = all_voices(&spans);
    for (turn, span) in turns.iter().zip(&spans) {
        for (time, sound) in narrations.get(&turn.index).into_iter().flat_map(|narration| &narration.sounds) {
            voices.push(Voice { is_speech: true, ..Voice::once(sound.clone(), span.zero + *time) });
        }
    }
    voices
}
